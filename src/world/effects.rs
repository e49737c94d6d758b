//! What is only seen or heard: sounds, particles, floating text, shake and flashes.
//!
//! They ride in the world, so that rewinding takes them back too, but nothing in a step reads them.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Burst, Context, View, World};
use crate::audio::Sound;
use crate::draw::{Align, Canvas, TextEdge};
use crate::math::{Camera, Color, DVec3, STEP, dsin, dvec2};

/// The most sounds started in a step.
const MAX_SOUNDS: usize = 16;
/// The most bursts and texts at once. The oldest makes way.
const MAX_MARKS: usize = 256;
/// A sound this many pixels from what the camera looks at is half as loud.
const HALF_VOLUME_DISTANCE: f64 = 600.0;
/// Seconds that a text floats for.
const TEXT_LIFE: f64 = 0.9;
/// View pixels that it rises.
const TEXT_RISE: f64 = 22.0;
/// View pixels of a shake at full strength.
const SHAKE_SIZE: f64 = 4.0;
/// Opacity of a flash at full strength.
const FLASH_ALPHA: f64 = 0.5;

/// A sound that a step started.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The sound.
    pub sound: Sound,
    /// From -1, left, to 1.
    pub pan: f64,
    /// From 0 to 1.
    pub volume: f64,
}

#[derive(Clone)]
enum Look {
    Burst(Burst),
    Text(Arc<str>, Color),
}

/// Something shown at a place for a while.
#[derive(Clone)]
struct Mark {
    look: Look,
    at: DVec3,
    step: u32,
    seed: u32,
}

impl Mark {
    fn age(&self, step: u32) -> f64 {
        f64::from(step - self.step) * STEP
    }

    fn is_over(&self, step: u32) -> bool {
        self.age(step) >= if let Look::Burst(burst) = &self.look { burst.life } else { TEXT_LIFE }
    }
}

/// A strength that runs down evenly.
#[derive(Clone, Copy, Default)]
struct Fading {
    strength: f64,
    loss: f64,
}

impl Fading {
    /// Starts afresh unless it is already stronger, and says whether it did.
    fn raise(&mut self, strength: f64, seconds: f64) -> bool {
        let (strength, is_stronger) = (strength.min(1.0), strength >= self.strength);
        if is_stronger {
            *self = Self { strength, loss: strength * STEP / seconds.max(STEP) };
        }
        is_stronger
    }
}

#[derive(Clone, Default)]
pub(super) struct Effects {
    sounds: Vec<Played>,
    marks: Arc<VecDeque<Arc<Mark>>>,
    made: u32,
    shake: Fading,
    flash: Fading,
    flash_color: Color,
}

impl Effects {
    pub fn advance(&mut self, step: u32) {
        self.sounds.clear();
        if self.marks.iter().any(|mark| mark.is_over(step)) {
            Arc::make_mut(&mut self.marks).retain(|mark| !mark.is_over(step));
        }
        for fading in [&mut self.shake, &mut self.flash] {
            fading.strength = (fading.strength - fading.loss).max(0.0);
        }
    }
}

/// Sound and show.
impl Context<'_> {
    /// Plays a sound where this instance is.
    pub fn sound(&mut self, sound: Sound) {
        self.sound_at(sound, self.body().centre());
    }

    /// Plays a sound at a place: to one side if that is, and quieter if it is far off.
    pub fn sound_at(&mut self, sound: Sound, at: DVec3) {
        let [right, ..] = self.camera.axes();
        let pan = (at - self.camera.position).normalize_or_zero().dot(right);
        let distance = at.distance(self.camera.target).min(at.distance(self.camera.position));
        self.play(Played { sound, pan, volume: 1.0 / (1.0 + distance / HALF_VOLUME_DISTANCE) });
    }

    /// Plays a sound that comes from nowhere, such as a jingle.
    pub fn sound_everywhere(&mut self, sound: Sound) {
        self.play(Played { sound, pan: 0.0, volume: 1.0 });
    }

    /// Starts a burst of particles.
    pub fn burst(&mut self, burst: Burst, at: DVec3) {
        self.mark(Look::Burst(burst), at);
    }

    /// Shows a few words that float up from a place, such as the points for a hit.
    pub fn float_text(&mut self, text: &str, at: DVec3, color: Color) {
        self.mark(Look::Text(text.into(), color), at);
    }

    /// Shakes the picture, but not the HUD, with a strength from 0 to 1. Players can turn it off.
    pub fn shake(&mut self, strength: f64, seconds: f64) {
        self.world.effects.shake.raise(strength, seconds);
    }

    /// Tints the picture for a moment, with a strength from 0 to 1. Players can turn it off.
    pub fn flash(&mut self, color: Color, strength: f64, seconds: f64) {
        if self.world.effects.flash.raise(strength, seconds) {
            self.world.effects.flash_color = color;
        }
    }

    fn play(&mut self, played: Played) {
        if self.effects.sounds.len() < MAX_SOUNDS {
            self.world.effects.sounds.push(played);
        }
    }

    fn mark(&mut self, look: Look, at: DVec3) {
        let (step, effects) = (self.step, &mut self.world.effects);
        effects.made = effects.made.wrapping_add(1);
        let marks = Arc::make_mut(&mut effects.marks);
        if marks.len() == MAX_MARKS {
            marks.pop_front();
        }
        marks.push_back(Arc::new(Mark { look, at, step, seed: effects.made }));
    }
}

impl View<'_> {
    /// Draws a burst that starts afresh `rate` times a second for ever, as a torch or a chimney does.
    pub fn draw_stream(&self, canvas: &mut Canvas, burst: &Burst, at: DVec3, rate: f64) {
        let beats = self.seconds() * rate + f64::from(self.id.serial) * 0.37;
        for back in 0..(burst.life * rate).ceil().min(MAX_MARKS as f64) as u32 {
            let seed = (beats as u32).wrapping_sub(back) ^ self.id.serial << 16;
            burst.draw(
                canvas,
                &self.room.sprites,
                at,
                (beats.fract() + f64::from(back)) / rate,
                seed,
            );
        }
    }
}

impl World {
    /// The sounds that the last step started.
    pub fn sounds(&self) -> &[Played] {
        &self.effects.sounds
    }

    pub(super) fn draw_marks(&self, canvas: &mut Canvas) {
        for mark in self.effects.marks.iter() {
            let age = mark.age(self.step);
            match &mark.look {
                Look::Burst(burst) => {
                    burst.draw(canvas.reset(), &self.room.sprites, mark.at, age, mark.seed)
                }
                Look::Text(text, color) => {
                    let Some(at) = canvas.camera().screen(mark.at) else { continue };
                    let left = 1.0 - age / TEXT_LIFE;
                    let at = at - dvec2(0.0, TEXT_RISE * (1.0 - left * left * left));
                    canvas.reset().set_color(*color).set_alpha(left * 4.0);
                    canvas
                        .set_align(Align::Centre)
                        .set_text_edge(TextEdge::Outline)
                        .text(at.round(), text);
                }
            }
        }
    }

    pub(super) fn draw_flash(&self, canvas: &mut Canvas) {
        let Effects { flash, flash_color, .. } = self.effects;
        if flash.strength > 0.0 {
            canvas.reset().set_color(flash_color).set_alpha(flash.strength * FLASH_ALPHA).fill();
        }
    }

    /// The camera, turned a little by two waves whose rates share no beat.
    pub(super) fn shaken_camera(&self) -> Camera {
        let (mut camera, time) = (self.camera, f64::from(self.step));
        let [right, top, _] = camera.axes();
        let view_pixel = camera.position.distance(camera.target) / camera.focal_length();
        let size = self.effects.shake.strength * SHAKE_SIZE * view_pixel;
        camera.target += (right * dsin(time * 97.0) + top * dsin(time * 131.0 + 40.0)) * size;
        camera
    }
}
