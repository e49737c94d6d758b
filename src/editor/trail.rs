//! The hero's path in the last attempt, played again in the edited room on a thread of its own.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::{mem, thread};

use crate::math::{DVec3, STEP, STEPS_PER_SECOND};
use crate::replay::{Replay, Script};
use crate::room::Room;
use crate::world::{Outcome, World};

/// The most steps that are followed: ten minutes.
const MAX_STEPS: u32 = 600 * STEPS_PER_SECOND;
/// Steps between reports. The thread learns at a report that the room has been edited again.
const STEPS_PER_REPORT: u32 = 60;
/// A hero that moves more pixels than this in a step was put somewhere, as after a fall.
const LEAP: f64 = 48.0;

/// Whose input is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Player,
    Replay,
}

/// Where a hero went, and how that ended.
#[derive(Clone, Default, PartialEq)]
pub struct Path {
    /// Its place at each step, in stretches between which it was put somewhere.
    pub stretches: Vec<Vec<DVec3>>,
    pub outcome: Outcome,
    pub seconds: f64,
    pub score: u64,
}

impl Path {
    fn extend(&mut self, report: Report) {
        for point in report.points {
            let goes_on = |stretch: &&mut Vec<DVec3>| {
                stretch.last().is_some_and(|last| last.distance(point) < LEAP)
            };
            match self.stretches.last_mut().filter(goes_on) {
                Some(stretch) => stretch.push(point),
                None => self.stretches.push(vec![point]),
            }
        }
        (self.outcome, self.score) = (report.outcome, report.score);
        self.seconds = f64::from(report.steps) * STEP;
    }
}

struct Report {
    points: Vec<DVec3>,
    steps: u32,
    outcome: Outcome,
    score: u64,
}

#[derive(Default)]
pub struct Trail {
    input: Option<(Author, u32, Script)>,
    /// The latest whole path.
    pub path: Path,
    /// The path in the room as it was when the input was handed over, to compare with.
    pub first: Option<Path>,
    pub is_hidden: bool,
    /// The path that is being worked out.
    coming: Option<(Receiver<Report>, Path)>,
}

impl Trail {
    pub fn of_attempt(room: &Room, seed: u32, script: &Script) -> Self {
        Self::following(room, (Author::Player, seed, script.clone()))
    }

    /// It is empty if there is no such replay, or a broken one.
    pub fn of_replay_beside(room: &Room) -> Self {
        let replay = room
            .path()
            .replay()
            .and_then(|path| Replay::load(&path, room.unstarted().registry()).ok());
        replay
            .map(|replay| Self::following(room, (Author::Replay, replay.seed, replay.script)))
            .unwrap_or_default()
    }

    fn following(room: &Room, input: (Author, u32, Script)) -> Self {
        let mut trail = Self { input: Some(input), ..Self::default() };
        trail.follow(room);
        trail
    }

    pub fn author(&self) -> Option<Author> {
        self.input.as_ref().map(|&(author, ..)| author)
    }

    /// Whether `path` is for an earlier room.
    pub fn is_stale(&self) -> bool {
        self.coming.is_some()
    }

    /// Starts again in `room`.
    pub fn follow(&mut self, room: &Room) {
        let Some((_, seed, script)) = self.input.clone() else { return };
        let (room, (reports, receiver)) = (room.clone(), mpsc::channel());
        let started =
            thread::Builder::new().spawn(move || play(room.start(seed), &script, &reports));
        self.coming = started.is_ok().then(|| (receiver, Path::default()));
    }

    /// Takes what the thread has found so far.
    pub fn catch_up(&mut self) {
        while let Some((reports, path)) = &mut self.coming {
            match reports.try_recv() {
                Ok(report) => path.extend(report),
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => {
                    self.path = mem::take(path);
                    self.first.get_or_insert_with(|| self.path.clone());
                    self.coming = None;
                }
            }
        }
    }
}

fn play(mut world: World, script: &Script, reports: &Sender<Report>) {
    let place = |world: &World| Some(world.body_of(world.hero()?)?.centre());
    let mut points = Vec::from_iter(place(&world));
    let last = script.len().min(MAX_STEPS);
    for (input, steps) in script.iter().zip(1..=last) {
        world.step(input);
        points.extend(place(&world));
        let (outcome, score) = (world.outcome(), world.score());
        let is_over = steps == last || outcome != Outcome::Playing;
        if is_over || steps % STEPS_PER_REPORT == 0 {
            let is_wanted = reports
                .send(Report { points: mem::take(&mut points), steps, outcome, score })
                .is_ok();
            if is_over || !is_wanted {
                return;
            }
        }
    }
}
