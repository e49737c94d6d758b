//! A sound is a recipe: a wave, and how its pitch, loudness and brightness change.

/// The shape of one cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wave {
    /// High for this share of the cycle.
    Pulse(f64),
    Triangle,
    Saw,
    Sine,
    Noise,
}

/// Steps in pitch, in semitones above the sound's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Melody {
    Steady,
    /// Once through, each note struck anew.
    Notes(&'static [i8]),
    /// Round and round, at this many notes a second.
    Arpeggio(&'static [i8], f64),
}

/// A sound effect, or an instrument of a [`Tune`](super::Tune). Values out of range are cut to it.
///
/// ```
/// use zfloor::prelude::Sound;
///
/// const JUMP: Sound = Sound::square(220.0).slide_to(660.0).lasting(0.15);
/// const GEM: Sound = Sound::pulse(880.0, 0.25).notes(&[0, 4, 7, 12]).lasting(0.3);
/// const THUMP: Sound = Sound::sine(110.0).slide_to(30.0).lasting(0.4);
/// const BOOM: Sound = Sound::noise(4000.0).low_pass(5000.0, 150.0).lasting(0.8).with(&THUMP);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sound {
    pub(super) wave: Wave,
    pub(super) hertz: f64,
    /// The last pitch over the first.
    pub(super) slide: f64,
    pub(super) semitones: f64,
    pub(super) melody: Melody,
    pub(super) vibrato_depth: f64,
    pub(super) vibrato_rate: f64,
    pub(super) delay: f64,
    pub(super) seconds: f64,
    pub(super) attack: f64,
    pub(super) hold: f64,
    pub(super) cutoff: Option<(f64, f64)>,
    pub(super) volume: f64,
    pub(super) layer: Option<&'static Sound>,
}

/// The shortest rise or fall in loudness, in seconds. A faster one is heard as a click.
pub(super) const RAMP: f64 = 0.003;
const LONGEST: f64 = 30.0;

/// Like `clamp`, but NaN becomes `least`.
pub(super) const fn within(value: f64, least: f64, most: f64) -> f64 {
    value.max(least).min(most)
}

const fn audible(hertz: f64) -> f64 {
    within(hertz, 10.0, 20_000.0)
}

impl Sound {
    const fn new(wave: Wave, hertz: f64) -> Self {
        Self {
            wave,
            hertz: audible(hertz),
            slide: 1.0,
            semitones: 0.0,
            melody: Melody::Steady,
            vibrato_depth: 0.0,
            vibrato_rate: 0.0,
            delay: 0.0,
            seconds: 0.2,
            attack: RAMP,
            hold: 0.2,
            cutoff: None,
            volume: 1.0,
            layer: None,
        }
    }

    /// A hollow tone: the classic beep. Like every wave, it fades over 0.2 seconds unless changed.
    pub const fn square(hertz: f64) -> Self {
        Self::pulse(hertz, 0.5)
    }

    /// A square wave that is high for `duty` of each cycle: 0.25 is bright and 0.125 thin.
    pub const fn pulse(hertz: f64, duty: f64) -> Self {
        Self::new(Wave::Pulse(within(duty, 0.05, 0.95)), hertz)
    }

    /// A soft tone, for basses and flutes.
    pub const fn triangle(hertz: f64) -> Self {
        Self::new(Wave::Triangle, hertz)
    }

    /// A buzzing tone, for lasers, engines and brass.
    pub const fn saw(hertz: f64) -> Self {
        Self::new(Wave::Saw, hertz)
    }

    /// A pure tone, for thumps and bells.
    pub const fn sine(hertz: f64) -> Self {
        Self::new(Wave::Sine, hertz)
    }

    /// Noise that changes `hertz` times a second: 500 rumbles, 3000 crunches and 15000 hisses.
    pub const fn noise(hertz: f64) -> Self {
        Self::new(Wave::Noise, hertz)
    }

    /// Its whole length, up to 30 seconds.
    pub const fn lasting(self, seconds: f64) -> Self {
        Self { seconds: within(seconds, 4.0 * RAMP, LONGEST), ..self }
    }

    /// Glides evenly, to end at this pitch.
    pub const fn slide_to(self, hertz: f64) -> Self {
        Self { slide: audible(hertz) / self.hertz, ..self }
    }

    /// Higher by `semitones`, or lower if negative; 12 make an octave. Layers move with it.
    pub const fn transposed(self, semitones: f64) -> Self {
        Self { semitones: within(self.semitones + semitones, -96.0, 96.0), ..self }
    }

    /// A jingle: these notes share its length, each in semitones above its pitch. A repeated
    /// number holds the note.
    pub const fn notes(self, semitones: &'static [i8]) -> Self {
        Self { melody: Melody::Notes(semitones), hold: 0.7, ..self }
    }

    /// A shimmering chord: it cycles through these semitones, at `rate` notes a second.
    pub const fn arpeggio(self, semitones: &'static [i8], rate: f64) -> Self {
        Self { melody: Melody::Arpeggio(semitones, within(rate, 0.0, 200.0)), ..self }
    }

    /// Wavers by `semitones` either way, `rate` times a second.
    pub const fn vibrato(self, semitones: f64, rate: f64) -> Self {
        let (depth, rate) = (within(semitones, 0.0, 24.0), within(rate, 0.0, 200.0));
        Self { vibrato_depth: depth, vibrato_rate: rate, ..self }
    }

    /// Swells for this long instead of starting at once.
    pub const fn attack(self, seconds: f64) -> Self {
        Self { attack: within(seconds, RAMP, LONGEST), ..self }
    }

    /// The share of its length before it begins to fade: 0 is plucked and 1 is an organ.
    pub const fn hold(self, share: f64) -> Self {
        Self { hold: within(share, 0.0, 1.0), ..self }
    }

    /// Muffles what lies above a frequency, which sweeps from `from` to `to` hertz.
    pub const fn low_pass(self, from: f64, to: f64) -> Self {
        Self { cutoff: Some((audible(from), audible(to))), ..self }
    }

    /// Its loudness, up to 4. At the usual 1, several sounds fit together without distortion.
    pub const fn volume(self, volume: f64) -> Self {
        Self { volume: within(volume, 0.0, 4.0), ..self }
    }

    /// Starts this many seconds late, which suits a layer.
    pub const fn after(self, seconds: f64) -> Self {
        Self { delay: within(seconds, 0.0, LONGEST), ..self }
    }

    /// Plays `layer` as well. For a third sound, give the layer a layer.
    pub const fn with(self, layer: &'static Sound) -> Self {
        Self { layer: Some(layer), ..self }
    }

    /// The sound and its layers, each moved by the transpositions above it.
    pub(super) fn layers(self) -> impl Iterator<Item = Self> {
        // A static can be its own layer.
        const MOST: usize = 8;
        let next = |above: &Self| above.layer.map(|layer| layer.transposed(above.semitones));
        std::iter::successors(Some(self), next).take(MOST)
    }
}
