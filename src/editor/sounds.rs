//! What editing sounds like: quiet, since it goes on for long.

use crate::audio::Sound;

const C5: f64 = 523.25;

pub const CLICK: Sound = Sound::pulse(C5 * 2.0, 0.25).lasting(0.03).volume(0.2);
pub const PLACE: Sound = Sound::triangle(C5 / 2.0).slide_to(C5).lasting(0.06).volume(0.5);
pub const ERASE: Sound = Sound::noise(2400.0).slide_to(600.0).lasting(0.08).volume(0.25);
pub const CHANGE: Sound = Sound::triangle(C5).lasting(0.04).volume(0.35);
pub const UNDO: Sound = Sound::triangle(C5).notes(&[7, 0]).lasting(0.09).volume(0.4);
pub const SAVE: Sound = Sound::sine(C5).notes(&[0, 4, 7, 12]).lasting(0.24).volume(0.5);
pub const REFUSE: Sound = Sound::saw(C5 / 4.0).notes(&[1, 0]).lasting(0.18).volume(0.35);
