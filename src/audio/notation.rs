//! Reads note text, as [`Tune`](super::Tune) describes it.

use thiserror::Error;

/// A mistake in a tune's text. Bars count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum TuneError {
    #[error("`{word}` in bar {bar} is not something that its track can play")]
    Word { word: &'static str, bar: usize },
    #[error("the bar `{text}` has {found} sixteenths, but the first bar has {expected}")]
    Bar { text: &'static str, found: u32, expected: u32 },
    #[error("a track of {track} sixteenths does not fit evenly into the tune's {tune}")]
    Length { track: u32, tune: u32 },
}

/// The longest track, in sixteenths: 1024 bars of four beats.
const MOST_TICKS: u32 = 16_384;

/// Things that begin together.
#[derive(Debug)]
pub(super) struct Chord<T> {
    pub start: u32,
    pub ticks: u32,
    /// Empty for a rest.
    pub notes: Vec<T>,
}

/// A track's text, with each word's place in time, in sixteenths.
#[derive(Debug)]
pub(super) struct Phrase<T> {
    pub chords: Vec<Chord<T>>,
    pub ticks: u32,
}

impl<T> Phrase<T> {
    /// Reads `text`, in which `note` knows the names of what can be played.
    pub fn read(
        text: &'static str,
        note: fn(&str) -> Option<T>,
        mistakes: &mut Vec<TuneError>,
    ) -> Self {
        let mut phrase = Self { chords: Vec::new(), ticks: 0 };
        let mut first_bar = None;
        let bars = text.split('|').map(str::trim).filter(|bar| !bar.is_empty());
        for (index, text) in bars.enumerate() {
            let start = phrase.ticks;
            for word in text.split_whitespace() {
                if phrase.add(word, note).is_none() {
                    mistakes.push(TuneError::Word { word, bar: index + 1 });
                }
            }
            let found = phrase.ticks - start;
            let expected = *first_bar.get_or_insert(found);
            if found != expected {
                mistakes.push(TuneError::Bar { text, found, expected });
            }
        }
        phrase
    }

    /// Adds a word. One with a wrong name still takes its time, so that the rest stays in step.
    fn add(&mut self, word: &str, note: fn(&str) -> Option<T>) -> Option<()> {
        let (name, length) = word.split_once(':').unwrap_or((word, "1"));
        let ticks = length.parse().ok().filter(|n| (1..=MOST_TICKS - self.ticks).contains(n))?;
        let start = self.ticks;
        self.ticks += ticks;
        if name == "-" {
            self.chords.last_mut()?.ticks += ticks;
            return Some(());
        }
        let notes =
            if name == "." { Some(Vec::new()) } else { name.split('+').map(note).collect() };
        let known = notes.is_some();
        self.chords.push(Chord { start, ticks, notes: notes.unwrap_or_default() });
        known.then_some(())
    }

    /// The notes that sound at `tick`, if the phrase repeats for ever.
    pub fn at(&self, tick: u32) -> &[T] {
        let tick = tick % self.ticks.max(1);
        let begun = &self.chords[..self.chords.partition_point(|chord| chord.start <= tick)];
        begun.last().map_or(&[], |chord| &chord.notes)
    }
}

/// A note such as `f#3`, in semitones above the A of 440 hertz.
pub(super) fn pitch(name: &str) -> Option<i32> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let above_c = [9, 11, 0, 2, 4, 5, 7].get(usize::from(letter.checked_sub(b'a')?))?;
    let octave = char::from(octave).to_digit(10)? as i32;
    Some(12 * (octave - 4) + above_c + accidental - 9)
}

/// A figure's `1` to `9`, counted from 0.
pub(super) fn degree(name: &str) -> Option<usize> {
    name.parse::<usize>().ok()?.checked_sub(1).filter(|&degree| degree < 9)
}
