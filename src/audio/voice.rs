//! One sound being played: an oscillator, a filter and an envelope.
//!
//! Pitch, loudness and brightness are worked out about once a millisecond, and the loudness glides
//! between those moments, so that it never jumps.

use std::f64::consts::{FRAC_PI_4, TAU};

use super::sound::{Melody, RAMP, Sound, Wave, within};
use crate::math::{DVec2, dvec2, lerp};

/// The peak of a sound at volume 1, of full scale.
const LEVEL: f64 = 0.3;
const UPDATES_PER_SECOND: f64 = 1000.0;
/// Seconds in which vibrato reaches its depth, as a singer's does.
const VIBRATO_ONSET: f64 = 0.12;
/// Seconds in which a voice that is cut short fades.
const RELEASE: f64 = 0.01;

/// The left and right gains that keep the power the same, from -1 (left) to 1 (right).
pub(super) fn panned(pan: f64) -> DVec2 {
    let pan = if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) };
    let angle = (pan + 1.0) * FRAC_PI_4;
    dvec2(libm::cos(angle), libm::sin(angle))
}

#[derive(Clone, Debug)]
pub(super) struct Voice {
    sound: Sound,
    gains: DVec2,
    rate: f64,
    /// Seconds since it began to sound; negative while it waits.
    time: f64,
    released_at: Option<f64>,
    until_update: u32,
    level: f64,
    level_step: f64,
    phase: f64,
    phase_step: f64,
    noise: u32,
    filter: [f64; 2],
    openness: f64,
    finished: bool,
}

impl Voice {
    pub fn new(sound: Sound, gains: DVec2, rate: f64) -> Self {
        Self {
            sound,
            gains: gains * sound.volume * LEVEL,
            rate,
            time: -sound.delay,
            released_at: None,
            until_update: 0,
            level: 0.0,
            level_step: 0.0,
            phase: 0.0,
            phase_step: 0.0,
            noise: 0x9e37_79b9,
            filter: [0.0; 2],
            openness: 1.0,
            finished: false,
        }
    }

    /// Fades it out quickly.
    pub fn release(&mut self) {
        self.released_at.get_or_insert(self.time);
        self.finished |= self.level == 0.0;
    }

    pub fn is_released(&self) -> bool {
        self.released_at.is_some()
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// How much of it is still to be heard, for choosing a voice to give up.
    pub fn importance(&self) -> f64 {
        (self.sound.seconds - self.time) * self.gains.length()
    }

    /// The next left and right samples.
    pub fn next(&mut self) -> DVec2 {
        if self.until_update == 0 {
            self.update();
        }
        self.until_update -= 1;
        self.level += self.level_step;
        let raw = self.oscillate();
        self.filter[0] += (raw - self.filter[0]) * self.openness;
        self.filter[1] += (self.filter[0] - self.filter[1]) * self.openness;
        self.gains * (self.filter[1] * self.level)
    }

    fn update(&mut self) {
        let end = self.released_at.map_or(self.sound.seconds, |at| at + RELEASE);
        self.finished |= self.time >= end.min(self.sound.seconds);
        let samples = (self.rate / UPDATES_PER_SECOND).ceil();
        self.until_update = samples as u32;
        self.time += samples / self.rate;

        let progress = within(self.time / self.sound.seconds, 0.0, 1.0);
        let (semitones, articulation) = self.note(progress);
        let release =
            self.released_at.map_or(1.0, |_| within((end - self.time) / RELEASE, 0.0, 1.0));
        self.level_step = (self.envelope() * articulation * release - self.level) / samples;

        let octaves = (self.sound.semitones + semitones + self.vibrato()) / 12.0;
        let hertz = self.sound.hertz * libm::pow(self.sound.slide, progress) * libm::exp2(octaves);
        let fastest = if self.sound.wave == Wave::Noise { 1.0 } else { 0.45 };
        self.phase_step = (hertz / self.rate).min(fastest);
        if let Some((from, to)) = self.sound.cutoff {
            let cutoff = from * libm::pow(to / from, progress);
            self.openness = 1.0 - libm::exp(-TAU * cutoff / self.rate);
        }
    }

    fn envelope(&self) -> f64 {
        let Sound { seconds, attack, hold, .. } = self.sound;
        let rise = within(self.time / attack.min(seconds - RAMP), 0.0, 1.0);
        let fall =
            within((seconds - self.time) / (seconds * (1.0 - hold)).max(2.0 * RAMP), 0.0, 1.0);
        rise * fall * fall
    }

    fn vibrato(&self) -> f64 {
        let depth = self.sound.vibrato_depth * within(self.time / VIBRATO_ONSET, 0.0, 1.0);
        depth * libm::sin(TAU * self.sound.vibrato_rate * self.time)
    }

    /// The melody's semitones, and the dip in loudness that parts one note from the next.
    fn note(&self, progress: f64) -> (f64, f64) {
        match self.sound.melody {
            Melody::Notes(notes @ [_, ..]) => {
                let place = progress * notes.len() as f64;
                let index = (place as usize).min(notes.len() - 1);
                let changes = notes.get(index + 1).is_some_and(|&next| next != notes[index]);
                let left = (1.0 - place.fract()) * self.sound.seconds / notes.len() as f64;
                let before = index.checked_sub(1).is_some_and(|last| notes[last] != notes[index]);
                let gone = place.fract() * self.sound.seconds / notes.len() as f64;
                let dip = |at_edge: bool, seconds: f64| match at_edge {
                    true => lerp(0.4, 1.0, within(seconds / (2.0 * RAMP), 0.0, 1.0)),
                    false => 1.0,
                };
                (notes[index].into(), dip(changes, left).min(dip(before, gone)))
            }
            Melody::Arpeggio(notes @ [_, ..], rate) => {
                (notes[(self.time * rate) as usize % notes.len()].into(), 1.0)
            }
            _ => (0.0, 1.0),
        }
    }

    /// One sample of the wave. The harsher ones are scaled down, to be about as loud as the rest.
    fn oscillate(&mut self) -> f64 {
        self.phase += self.phase_step;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.noise ^= self.noise << 13;
            self.noise ^= self.noise >> 17;
            self.noise ^= self.noise << 5;
        }
        let (phase, step) = (self.phase, self.phase_step);
        match self.sound.wave {
            Wave::Pulse(duty) => {
                let fallen = if phase < duty { phase - duty + 1.0 } else { phase - duty };
                0.55 * (saw(fallen, step) - saw(phase, step))
            }
            Wave::Saw => 0.75 * saw(phase, step),
            Wave::Triangle => 1.0 - 4.0 * (phase - 0.5).abs(),
            Wave::Sine => libm::sin(TAU * phase),
            Wave::Noise => f64::from(self.noise as i32) / f64::from(i32::MAX),
        }
    }
}

/// A rising ramp whose drop is spread over two samples (polyBLEP), so that high notes stay clean.
fn saw(phase: f64, step: f64) -> f64 {
    let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}
