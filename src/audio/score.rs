//! A tune laid out as one list of notes in order of time, and the playing of that list.

use super::echo::Echo;
use super::notation::{Phrase, TuneError, degree, pitch};
use super::sound::Sound;
use super::tune::{Part, Track, Tune};
use super::voice::{Voice, panned};
use crate::math::DVec2;

const MOST_VOICES: usize = 32;
/// Sixteenths between a note and its echo.
const ECHO_TICKS: f64 = 3.0;

const CLICK: Sound = Sound::noise(5000.0).lasting(0.015).hold(0.0).volume(0.4);
const KICK: Sound = Sound::sine(150.0).slide_to(38.0).lasting(0.16).volume(1.8).with(&CLICK);
const SKIN: Sound = Sound::triangle(230.0).slide_to(140.0).lasting(0.09).volume(0.9);
const SNARE: Sound = Sound::noise(9000.0).lasting(0.17).hold(0.0).volume(0.9).with(&SKIN);
const RIM: Sound = Sound::triangle(950.0).slide_to(700.0).lasting(0.04).hold(0.0).volume(0.8);
const HAT: Sound = Sound::noise(20_000.0).lasting(0.04).hold(0.0).volume(0.35);
const TOM: Sound = Sound::triangle(220.0).slide_to(110.0).lasting(0.2).volume(1.3).with(&CLICK);
const CRASH: Sound = Sound::noise(16_000.0).lasting(1.3).hold(0.0).low_pass(16_000.0, 5000.0);

fn drum(name: &str) -> Option<Sound> {
    Some(match name {
        "k" => KICK,
        "s" => SNARE,
        "r" => RIM,
        "h" => HAT,
        "o" => HAT.lasting(0.2),
        "t" => TOM,
        "l" => TOM.transposed(-7.0),
        "c" => CRASH.volume(0.55),
        _ => return None,
    })
}

#[derive(Clone, Debug)]
struct Note {
    /// Seconds into the tune.
    time: f64,
    sound: Sound,
    gains: DVec2,
    echo: f64,
}

/// A track's text, read.
enum Line {
    Notes(Sound, Phrase<i32>),
    Figure(Sound, Phrase<i32>, Phrase<usize>),
    Drums(Phrase<Sound>),
}

impl Line {
    fn read(track: &Track, mistakes: &mut Vec<TuneError>) -> Self {
        match track.part {
            Part::Notes(sound) => Self::Notes(sound, Phrase::read(track.text, pitch, mistakes)),
            Part::Figure(sound, chords) => Self::Figure(
                sound,
                Phrase::read(chords, pitch, mistakes),
                Phrase::read(track.text, degree, mistakes),
            ),
            Part::Drums => Self::Drums(Phrase::read(track.text, drum, mistakes)),
        }
    }

    fn lengths(&self) -> [u32; 2] {
        match self {
            Self::Notes(_, notes) => [notes.ticks; 2],
            Self::Figure(_, chords, figure) => [chords.ticks, figure.ticks],
            Self::Drums(beats) => [beats.ticks; 2],
        }
    }
}

/// Each note of `phrase`, repeated to fill `total` sixteenths, with its start and its end.
fn repeated<T>(phrase: &Phrase<T>, total: u32) -> impl Iterator<Item = (u32, u32, &T)> {
    let rounds = (0..total).step_by(phrase.ticks.max(1) as usize);
    let chords = rounds.flat_map(|round| phrase.chords.iter().map(move |c| (round + c.start, c)));
    chords
        .filter(move |&(start, _)| start < total)
        .flat_map(|(start, chord)| chord.notes.iter().map(move |n| (start, start + chord.ticks, n)))
}

#[derive(Clone, Debug)]
pub(super) struct Score {
    tune: Tune,
    notes: Vec<Note>,
    pub ticks: u32,
    pub mistakes: Vec<TuneError>,
}

impl Score {
    pub fn of(tune: &Tune) -> Self {
        let mut mistakes = Vec::new();
        let lines: Vec<_> = tune.tracks.iter().map(|t| Line::read(t, &mut mistakes)).collect();
        let lengths = || lines.iter().flat_map(Line::lengths);
        let ticks = lengths().max().unwrap_or(0);
        let uneven = lengths().filter(|&track| !ticks.is_multiple_of(track));
        mistakes.extend(uneven.map(|track| TuneError::Length { track, tune: ticks }));

        let mut score = Self { tune: *tune, notes: Vec::new(), ticks, mistakes };
        for (track, line) in tune.tracks.iter().zip(&lines) {
            score.add_line(track, line);
        }
        score.notes.sort_by(|a, b| a.time.total_cmp(&b.time));
        score
    }

    fn add_line(&mut self, track: &Track, line: &Line) {
        match line {
            Line::Notes(instrument, notes) => {
                for (start, end, &pitch) in repeated(notes, self.ticks) {
                    self.add(track, instrument.transposed(pitch.into()), start, Some(end));
                }
            }
            Line::Figure(instrument, chords, figure) => {
                for (start, end, &degree) in repeated(figure, self.ticks) {
                    let chord @ [_, ..] = chords.at(start) else { continue };
                    let pitch = chord[degree % chord.len()] + 12 * (degree / chord.len()) as i32;
                    self.add(track, instrument.transposed(pitch.into()), start, Some(end));
                }
            }
            Line::Drums(beats) => {
                for (start, _, &drum) in repeated(beats, self.ticks) {
                    self.add(track, drum, start, None);
                }
            }
        }
    }

    /// Adds a note. Without an `end` it keeps its own length.
    fn add(&mut self, track: &Track, sound: Sound, start: u32, end: Option<u32>) {
        let time = self.time(start);
        let seconds = end.map(|end| self.time(end) - time);
        self.notes.extend(sound.layers().map(|layer| Note {
            time,
            sound: seconds.map_or(layer, |seconds| layer.lasting(seconds)),
            gains: panned(track.pan) * track.volume,
            echo: track.echo,
        }));
    }

    /// Seconds from the start to `tick`, with the swing.
    fn time(&self, tick: u32) -> f64 {
        let lateness = [0.0, 1.0, 2.0, 1.0][tick as usize % 4] * self.tune.swing;
        (f64::from(tick) + lateness) * self.tune.tick()
    }
}

/// A tune being played.
#[derive(Clone, Debug)]
pub(super) struct Performance {
    score: Score,
    rate: f64,
    /// Seconds since the tune last began.
    time: f64,
    next_note: usize,
    /// Each with the share of it that echoes.
    voices: Vec<(Voice, f64)>,
    echo: Echo,
}

impl Performance {
    pub fn new(tune: &Tune, rate: f64) -> Self {
        let echo = Echo::new((ECHO_TICKS * tune.tick() * rate) as usize);
        let voices = Vec::with_capacity(MOST_VOICES);
        Self { score: Score::of(tune), rate, time: 0.0, next_note: 0, voices, echo }
    }

    pub fn tune(&self) -> Tune {
        self.score.tune
    }

    /// The next left and right samples.
    pub fn next(&mut self) -> DVec2 {
        self.begin_notes();
        let (mut dry, mut sent) = (DVec2::ZERO, 0.0);
        self.voices.retain_mut(|(voice, echo)| {
            let sample = voice.next();
            dry += sample;
            sent += sample.element_sum() / 2.0 * *echo;
            !voice.is_finished()
        });
        dry + self.echo.next(sent)
    }

    fn begin_notes(&mut self) {
        while let Some(note) = self.score.notes.get(self.next_note).filter(|n| n.time <= self.time)
        {
            if self.voices.len() < MOST_VOICES {
                self.voices.push((Voice::new(note.sound, note.gains, self.rate), note.echo));
            }
            self.next_note += 1;
        }
        self.time += 1.0 / self.rate;
        let length = self.score.time(self.score.ticks);
        if self.time >= length {
            self.time -= length;
            self.next_note = 0;
        }
    }
}
