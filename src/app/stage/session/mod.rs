//! A room being played or watched: stepping, rewinding, retrying and reloading it.

mod edits;
mod overlay;

use std::hash::{BuildHasher, RandomState};

use super::viewer::{BACKWARD, TAKE_OVER, Viewer};
use crate::app::controls::{Move, Navigation, PAUSE, RETRY, REWIND};
use crate::app::library::{NO_GAME, record_key, watched};
use crate::app::screens::{Aid, Go, Pause, Results, Verdict};
use crate::app::ui::{self, Icon, sounds};
use crate::app::{Mapper, Shared};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::math::STEPS_PER_SECOND;
use crate::platform::{Devices, Key, Watched};
use crate::replay::{Attempt, Replay, Script};
use crate::room::Room;
use crate::world::{Game, Outcome, Played};

/// Steps that R must be held.
const RETRY_STEPS: u32 = 20;
/// Steps from the end of a room to its results, for the game's own celebration.
const AFTERMATH: u32 = 75;
/// Steps for which the controls are listed.
const HINT_STEPS: u32 = 6 * STEPS_PER_SECOND;
/// Rewinding doubles its speed after each stretch of this many steps, so many times.
const REWIND_STRETCH: u32 = 50;
const REWIND_DOUBLINGS: u32 = 7;

/// What the command line asks of a session.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    /// The seed, in place of the file's or a fresh one.
    pub seed: Option<u32>,
    /// The step at which to close. Until then nothing but the player's pause stops the world.
    pub steps: Option<u32>,
}

impl Terms {
    /// The seed that `room` must be played with, if there is one.
    fn seed_in(self, room: &Room) -> Option<u32> {
        self.seed.or(room.seed())
    }

    fn start(self, room: &Room) -> Attempt {
        let fresh = || RandomState::new().hash_one(()) as u32;
        Attempt::new(room, self.seed_in(room).unwrap_or_else(fresh))
    }
}

/// Where the input comes from.
enum Pilot {
    Player(Mapper),
    Replay(Viewer),
}

/// One visit to a room, over any number of attempts.
pub struct Session {
    attempt: Attempt,
    terms: Terms,
    pilot: Pilot,
    /// Whether a replay played a part of this attempt.
    taken_over: bool,
    verdict: Option<Verdict>,
    /// The errors of the last save, or the limit that the world has met.
    errors: Option<Diagnostics>,
    watched: Watched,
    rewind_held: u32,
    /// The step at which this rewind began.
    rewound_from: u32,
    /// `None` until R is pressed afresh.
    retry_held: Option<u32>,
    hint_steps: u32,
    away: bool,
    /// Whether the room has edits that no file holds yet.
    pub draft: bool,
    pub moved: bool,
}

impl Session {
    pub fn new(room: &Room, terms: Terms) -> Self {
        Self {
            watched: watched(room.path()),
            attempt: terms.start(room),
            terms,
            pilot: Pilot::Player(Mapper::default()),
            taken_over: false,
            verdict: None,
            errors: None,
            rewind_held: 0,
            rewound_from: 0,
            retry_held: None,
            hint_steps: 0,
            away: false,
            draft: false,
            moved: true,
        }
    }

    pub fn watching(replay: Replay, terms: Terms) -> Self {
        let terms = Terms { seed: terms.seed.or(Some(replay.seed)), ..terms };
        Self { pilot: Pilot::Replay(Viewer::new(replay.script)), ..Self::new(&replay.room, terms) }
    }

    /// The same, with the controls listed for a while, for a player who saw no card of them.
    pub fn with_hints(self) -> Self {
        Self { hint_steps: HINT_STEPS, ..self }
    }

    pub fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    /// The seed and input that F5 would run.
    pub fn to_repeat(&self) -> (u32, &Script) {
        let (seed, script) = self.attempt.to_repeat();
        (self.terms.seed_in(self.attempt.room()).unwrap_or(seed), script)
    }

    pub fn watched(&self) -> &Watched {
        &self.watched
    }

    pub fn game(&self) -> Game {
        self.attempt.room().game().copied().unwrap_or(NO_GAME)
    }

    /// Whether the player is in control of a running world.
    pub fn is_live(&self) -> bool {
        matches!(self.pilot, Pilot::Player(_)) && !self.is_held()
    }

    /// What the window's title should say of it, if it is not simply being played.
    pub fn status(&self) -> Option<&'static str> {
        match &self.pilot {
            _ if self.errors.is_some() => Some("Error"),
            Pilot::Player(_) => None,
            Pilot::Replay(viewer) if self.attempt.world().steps() < viewer.script.len() => {
                Some("Replay")
            }
            Pilot::Replay(_) => Some("End of replay"),
        }
    }

    /// Whether the room's file has errors.
    pub fn is_broken(&self) -> bool {
        self.errors.is_some() && self.attempt.world().fault().is_none()
    }

    pub fn has_ended(&self) -> bool {
        self.verdict.is_some()
    }

    /// Whether the steps asked for have run, or never will.
    pub fn is_over(&self) -> bool {
        let world = self.attempt.world();
        self.terms.steps.is_some_and(|steps| world.steps() >= steps || world.fault().is_some())
    }

    /// Runs one step, and adds the world's sounds to `heard`.
    pub fn update(
        &mut self,
        input: &Navigation,
        shared: &mut Shared,
        heard: &mut Vec<Played>,
    ) -> Option<Go> {
        let devices = input.devices;
        self.away = !devices.focused() && matches!(self.pilot, Pilot::Player(_));
        if let Some(go) = self.program_keys(devices, shared) {
            return Some(go);
        }
        if input.made == Some(Move::Confirm) && self.errors.take().is_some() {
            self.resume();
        } else if !self.rewind(devices, shared) && !self.is_held() {
            self.advance(devices, shared, heard);
        }
        self.judge(shared)
    }

    /// Goes on after a menu.
    pub fn resume(&mut self) {
        if let Pilot::Player(mapper) = &mut self.pilot {
            *mapper = Mapper::after_menu();
        }
        self.retry_held = None;
    }

    pub fn retry(&mut self) {
        self.restart(self.terms.start(self.attempt.room()).following(&self.attempt));
        self.resume();
    }

    /// Runs the last input again from the start.
    pub fn repeat(&mut self, shared: &mut Shared) {
        let room = self.attempt.room();
        self.restart(self.attempt.repeated_in(room, self.terms.seed_in(room)));
        let length = ui::clock(self.attempt.world().steps());
        shared.notices.show(Icon::Fast, format!("Ran {length} of your input again from the start"));
        shared.sounds.push(sounds::RELOAD);
    }

    /// Whether time stands still, as it does while the player is in their text editor.
    fn is_held(&self) -> bool {
        self.terms.steps.is_none() && (self.away || self.errors.is_some())
    }

    fn program_keys(&mut self, devices: &Devices, shared: &mut Shared) -> Option<Go> {
        if devices.any_pressed(&PAUSE) || devices.pressed(Key::F1) {
            shared.sounds.push(sounds::PAUSE);
            return Some(Go::to(Pause::new(self.game(), self.attempt.room().title().to_owned())));
        }
        if devices.pressed(Key::F2) {
            return Some(Go::Edit);
        }
        if devices.pressed(Key::F5) {
            self.repeat(shared);
        }
        if matches!(self.pilot, Pilot::Replay(_)) && devices.any_pressed(&TAKE_OVER) {
            (self.pilot, self.taken_over) = (Pilot::Player(Mapper::after_menu()), true);
            self.hint_steps = HINT_STEPS;
            shared.sounds.push(sounds::START);
        }
        let held = self.retry_held.filter(|_| devices.held(RETRY)).map(|steps| steps + 1);
        self.retry_held = if devices.pressed(RETRY) { Some(0) } else { held };
        (self.retry_held >= Some(RETRY_STEPS)).then(|| {
            shared.sounds.push(sounds::START);
            Go::Retry
        })
    }

    /// Goes back if the player asks to, and returns whether they do.
    fn rewind(&mut self, devices: &Devices, shared: &mut Shared) -> bool {
        let watching = matches!(self.pilot, Pilot::Replay(_));
        if !(devices.any_held(&REWIND) || watching && devices.any_held(&BACKWARD)) {
            self.rewind_held = 0;
            return false;
        }
        let now = self.attempt.world().steps();
        if self.rewind_held == 0 {
            self.rewound_from = now;
        }
        let doublings = (self.rewind_held / REWIND_STRETCH).min(REWIND_DOUBLINGS);
        if now > 0 && self.rewind_held.is_multiple_of(6) {
            shared.sounds.push(sounds::REWIND.transposed(2.0 * f64::from(doublings)));
        }
        self.errors.take_if(|_| self.attempt.world().fault().is_some());
        self.attempt.rewind(1 << doublings);
        (self.rewind_held, self.moved) = (self.rewind_held.saturating_add(1), true);
        true
    }

    fn advance(&mut self, devices: &Devices, shared: &Shared, heard: &mut Vec<Played>) {
        let now = self.attempt.world().steps();
        let steps = match &mut self.pilot {
            _ if self.attempt.world().fault().is_some() => return,
            Pilot::Player(mapper) => {
                self.attempt.step(mapper.input(devices, &shared.saves.settings));
                1
            }
            Pilot::Replay(viewer) => {
                let left = self.terms.steps.unwrap_or(viewer.script.len()).saturating_sub(now);
                let steps = viewer.pace(devices).min(left);
                (now..now + steps).for_each(|step| self.attempt.step(viewer.script.after(step)));
                steps
            }
        };
        if steps > 0 {
            heard.extend(self.attempt.world().sounds());
            (self.hint_steps, self.moved) = (self.hint_steps.saturating_sub(1), true);
        }
    }

    /// Saves a result in the step that brings it, and shows it a little later.
    fn judge(&mut self, shared: &mut Shared) -> Option<Go> {
        let (world, room) = (self.attempt.world(), self.attempt.room());
        if let Some(fault) = world.fault().filter(|_| self.errors.is_none()) {
            let message = format!("in step {}: {fault}", world.steps());
            self.errors = Some(Diagnostic::about_file(&room.path().to_string(), message).into());
        }
        let Some(steps) = world.ended_at().filter(|_| matches!(self.pilot, Pilot::Player(_)))
        else {
            self.verdict = None;
            return None;
        };
        let aid = self.aid();
        let verdict = self.verdict.get_or_insert_with(|| {
            let (key, won) = (record_key(room.path()), world.outcome() == Outcome::Won);
            let previous = shared.saves.progress.record(&key);
            let verdict =
                Verdict { won, steps, score: world.score(), par: room.par(), previous, aid };
            shared.saves.add_record(&key, verdict.record());
            verdict
        });
        let due = world.steps() >= steps + AFTERMATH && self.rewind_held == 0;
        let verdict = verdict.clone();
        (due && self.terms.steps.is_none())
            .then(|| Go::to(Results::new(self.game(), verdict, room.next().cloned())))
    }

    fn aid(&self) -> Option<Aid> {
        let practice = self.attempt.is_practice() || self.taken_over || self.draft;
        practice.then_some(Aid::Practice).or(self.attempt.was_rewound().then_some(Aid::Rewind))
    }

    fn restart(&mut self, attempt: Attempt) {
        self.errors.take_if(|_| self.attempt.world().fault().is_some());
        self.taken_over &= attempt.world().steps() > 0;
        (self.attempt, self.verdict, self.moved) = (attempt, None, true);
    }
}
