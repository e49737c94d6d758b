//! Adds effects and a tune together into stereo samples.

use super::score::Performance;
use super::sound::{Sound, within};
use super::tune::Tune;
use super::voice::{Voice, panned};
use crate::math::{DVec2, approach};

/// Effects that sound at once, layers included. A new one replaces the least important.
const MOST_VOICES: usize = 24;
/// A tune's level beside the effects, which must be heard over it.
const MUSIC_LEVEL: f64 = 0.4;
/// Seconds that a volume takes over its whole range, and that a tune takes to make way.
const FADE: f64 = 0.2;
/// Samples pass unchanged up to this level; above it they bend towards full scale.
const KNEE: f64 = 0.6;

/// A volume that moves smoothly.
#[derive(Clone, Copy, Debug)]
struct Fader {
    level: f64,
    target: f64,
}

impl Fader {
    const FULL: Self = Self { level: 1.0, target: 1.0 };

    fn next(&mut self, rate: f64) -> f64 {
        self.level = approach(self.level, self.target, 1.0 / (FADE * rate));
        self.level
    }
}

/// Turns sounds and a tune into samples. What it gives depends only on the calls made to it, and
/// not on how the samples are divided among calls of [`fill`](Self::fill).
#[derive(Clone, Debug)]
pub struct Mixer {
    rate: f64,
    voices: Vec<Voice>,
    /// The tune that is wanted. The one being performed fades out first if it is another.
    tune: Option<Tune>,
    performance: Option<Performance>,
    presence: Fader,
    effects: Fader,
    music: Fader,
    started: bool,
}

impl Mixer {
    /// A silent mixer that makes `rate` stereo frames a second, from 1,000 to 768,000.
    pub fn new(rate: u32) -> Self {
        Self {
            rate: rate.clamp(1000, 768_000).into(),
            voices: Vec::with_capacity(2 * MOST_VOICES),
            tune: None,
            performance: None,
            presence: Fader::FULL,
            effects: Fader::FULL,
            music: Fader::FULL,
            started: false,
        }
    }

    /// Starts `sound` at `pan`, from -1 (left) to 1 (right), and `volume`, from 0 to 1.
    pub fn play(&mut self, sound: Sound, pan: f64, volume: f64) {
        let gains = panned(pan) * within(volume, 0.0, 1.0);
        for layer in sound.layers() {
            self.voices.push(Voice::new(layer, gains, self.rate));
            self.shed_a_voice();
        }
    }

    /// Changes to `tune` after a short fade. The tune that is already playing carries on.
    pub fn set_tune(&mut self, tune: Option<Tune>) {
        self.tune = tune;
        let carries_on = self.performance.as_ref().map(Performance::tune) == tune;
        self.presence.target = if carries_on { 1.0 } else { 0.0 };
        if self.performance.is_none() {
            self.begin_tune();
        }
    }

    /// Sets the volumes of the effects and of the music, each from 0 to 1.
    pub fn set_volumes(&mut self, effects: f64, music: f64) {
        for (fader, volume) in [(&mut self.effects, effects), (&mut self.music, music)] {
            fader.target = within(volume, 0.0, 1.0);
            if !self.started {
                fader.level = fader.target;
            }
        }
    }

    /// Writes the next samples, left and right in turn, each from -1 to 1.
    pub fn fill(&mut self, samples: &mut [f32]) {
        self.started = true;
        let (frames, odd) = samples.as_chunks_mut();
        for frame in frames {
            let mixed = self.next_of_effects() + self.next_of_music();
            *frame = mixed.to_array().map(|sample| limited(sample) as f32);
        }
        odd.fill(0.0);
    }

    fn shed_a_voice(&mut self) {
        let sounding = |voice: &&mut Voice| !voice.is_released();
        if self.voices.iter_mut().filter(sounding).count() > MOST_VOICES {
            let least = |a: &&mut Voice, b: &&mut Voice| a.importance().total_cmp(&b.importance());
            if let Some(voice) = self.voices.iter_mut().filter(sounding).min_by(least) {
                voice.release();
            }
            self.voices.retain(|voice| !voice.is_finished());
        }
    }

    fn begin_tune(&mut self) {
        self.performance = self.tune.map(|tune| Performance::new(&tune, self.rate));
        self.presence = Fader::FULL;
    }

    fn next_of_effects(&mut self) -> DVec2 {
        let mut sum = DVec2::ZERO;
        self.voices.retain_mut(|voice| {
            sum += voice.next();
            !voice.is_finished()
        });
        sum * self.effects.next(self.rate)
    }

    fn next_of_music(&mut self) -> DVec2 {
        if self.presence.level == 0.0 {
            self.begin_tune();
        }
        let level = self.music.next(self.rate) * self.presence.next(self.rate) * MUSIC_LEVEL;
        self.performance.as_mut().map_or(DVec2::ZERO, |performance| performance.next() * level)
    }
}

fn limited(sample: f64) -> f64 {
    let excess = sample.abs() - KNEE;
    if excess <= 0.0 {
        return sample;
    }
    (KNEE + (1.0 - KNEE) * libm::tanh(excess / (1.0 - KNEE))).copysign(sample)
}
