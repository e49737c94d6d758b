//! A tune is a tempo and some tracks of note text, played round and round.

use super::notation::TuneError;
use super::score::Score;
use super::sound::{Sound, within};

/// A looping piece of music.
///
/// Its tracks are written as words, each a sixteenth note long unless `:n` makes it n sixteenths:
///
/// | Word | Means |
/// |---|---|
/// | `c4`, `f#3`, `bb5` | a note and its octave; `c4` is middle C |
/// | `a3+c4+e4` | several at once |
/// | `.` | a rest |
/// | `-` | the word before goes on |
/// | `\|` | a bar line, which [`check`](Self::check) uses to find a miscounted bar |
///
/// The tune is as long as its longest track, and the shorter ones repeat.
///
/// ```
/// use zfloor::prelude::{Sound, Track, Tune};
///
/// const CHORDS: &str = "a2+c3+e3:16 | g2+b2+d3:16";
/// const TUNE: Tune = Tune::new(120.0, &[
///     Track::notes(Sound::square(440.0), "a4:6 c5:2 e5:8 | d5:4 b4:4 g4:4 .:4").echo(0.3),
///     Track::figure(Sound::triangle(440.0), CHORDS, "1:4 3:2 4:2"),
///     Track::drums("k:2 h:2 s:2 h:2"),
/// ]);
/// assert_eq!(TUNE.check(), Ok(()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Tune {
    tempo: f64,
    pub(super) swing: f64,
    pub(super) tracks: &'static [Track],
}

impl Tune {
    /// A tune of `tempo` quarter notes a minute, from 20 to 400.
    pub const fn new(tempo: f64, tracks: &'static [Track]) -> Self {
        Self { tempo: within(tempo, 20.0, 400.0), swing: 0.0, tracks }
    }

    /// Plays every second eighth note late by this share of its length; 0.33 is a shuffle.
    pub const fn swing(self, share: f64) -> Self {
        Self { swing: within(share, 0.0, 0.5), ..self }
    }

    /// Finds the first mistake in the note text. In playing, a word that is wrong is a rest.
    pub fn check(&self) -> Result<(), TuneError> {
        Score::of(self).mistakes.into_iter().next().map_or(Ok(()), Err)
    }

    /// Seconds until it repeats.
    pub fn seconds(&self) -> f64 {
        f64::from(Score::of(self).ticks) * self.tick()
    }

    /// Seconds in a sixteenth note.
    pub(super) fn tick(&self) -> f64 {
        15.0 / self.tempo
    }
}

/// What a track plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Notes(Sound),
    Figure(Sound, &'static str),
    Drums,
}

/// One player's part in a [`Tune`].
///
/// An instrument is a [`Sound`] made at 440 hertz; at 220 it plays an octave below what is written.
/// Each note gives it its length.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Track {
    pub(super) part: Part,
    pub(super) text: &'static str,
    pub(super) volume: f64,
    pub(super) pan: f64,
    pub(super) echo: f64,
}

impl Track {
    const fn new(part: Part, text: &'static str) -> Self {
        Self { part, text, volume: 1.0, pan: 0.0, echo: 0.0 }
    }

    /// Plays the notes as written.
    pub const fn notes(instrument: Sound, notes: &'static str) -> Self {
        Self::new(Part::Notes(instrument), notes)
    }

    /// Repeats a figure over changing chords: an arpeggio or a bass line. In the figure, `1` is the
    /// chord's first note, `2` its second, and so on up to `9`, starting again an octave higher.
    pub const fn figure(instrument: Sound, chords: &'static str, figure: &'static str) -> Self {
        Self::new(Part::Figure(instrument, chords), figure)
    }

    /// Plays the kit: `k` kick, `s` snare, `r` rim, `h` hi-hat, `o` open hi-hat, `t` high tom,
    /// `l` low tom and `c` crash.
    pub const fn drums(beats: &'static str) -> Self {
        Self::new(Part::Drums, beats)
    }

    /// Its loudness, up to 4; the default is 1.
    pub const fn volume(self, volume: f64) -> Self {
        Self { volume: within(volume, 0.0, 4.0), ..self }
    }

    /// Its place, from -1 (left) to 1 (right).
    pub const fn pan(self, pan: f64) -> Self {
        Self { pan: within(pan, -1.0, 1.0), ..self }
    }

    /// How loudly it echoes, a dotted eighth note later, from 0 to 1.
    pub const fn echo(self, share: f64) -> Self {
        Self { echo: within(share, 0.0, 1.0), ..self }
    }
}
