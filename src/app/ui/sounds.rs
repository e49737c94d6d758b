//! What the menus sound like. They are in F, as the title tune is.

use crate::audio::Sound;

const F4: f64 = 349.23;
const F5: f64 = F4 * 2.0;
const BASS: Sound = Sound::triangle(F4 / 2.0).notes(&[0, 0, 7, 12]).lasting(0.5).volume(0.7);

pub const MOVE: Sound = Sound::pulse(F5, 0.25).transposed(7.0).lasting(0.04).volume(0.3);
pub const CONFIRM: Sound = Sound::pulse(F5, 0.25).notes(&[0, 7]).lasting(0.14).volume(0.45);
pub const BACK: Sound = Sound::pulse(F4, 0.25).notes(&[7, 0]).lasting(0.12).volume(0.4);
pub const ADJUST: Sound = Sound::square(F5).lasting(0.06).volume(0.35);
pub const REFUSE: Sound = Sound::saw(F4 / 3.0).notes(&[1, 0]).lasting(0.22).volume(0.45);
pub const START: Sound = Sound::square(F4).notes(&[0, 4, 7, 12]).lasting(0.28).volume(0.4);
pub const PAUSE: Sound = Sound::triangle(F5).notes(&[7, 0, 7, 0]).lasting(0.26).volume(0.6);
pub const REWIND: Sound = Sound::triangle(F5 * 1.5).slide_to(F4).lasting(0.09).volume(0.35);
pub const RELOAD: Sound = Sound::sine(F5).notes(&[0, 7, 12]).lasting(0.2).volume(0.5);
pub const SHUTTER: Sound = Sound::noise(7000.0).notes(&[0, -7]).lasting(0.12).volume(0.4);
pub const RECORD: Sound =
    Sound::pulse(F5, 0.25).notes(&[0, 4, 7, 12, 7, 12, 16]).lasting(0.6).volume(0.45).with(&BASS);
