//! Searching for input that wins, knowing no game's rules.
//!
//! The idea is Go-Explore's: keep a clone of the world for each novel situation, go back to one and
//! play a little at random. Two searches share it. `explore` maps a room and gathers what is in it;
//! `survive` plays forward in time for score, where a room has nothing to gather or reach.

mod archive;
mod atlas;
mod explore;
mod moves;
mod situation;
mod survive;
mod trim;

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;

use self::explore::Explorer;
use self::moves::Moves;
use self::situation::Survey;
use self::survive::Survivor;
use super::Script;
use crate::world::{Id, Input, Outcome, World};

/// The most time given to shortening a win, as a share of the time allowed.
const TRIM_SHARE: u32 = 6;
/// The longest that shortening takes in any case.
const MAX_TRIM: Duration = Duration::from_secs(4);

/// A world, and the input that led to it from the start.
#[derive(Clone)]
struct Route {
    world: World,
    script: Script,
    /// In a slow room even one rollout can outlast the time allowed.
    deadline: Option<Instant>,
}

impl Route {
    fn step(&mut self, input: Input) {
        self.world.step(input);
        self.script.push(input, 1);
    }

    fn is_won(&self) -> bool {
        self.world.outcome() == Outcome::Won && self.world.fault().is_none()
    }

    fn is_over(&self) -> bool {
        self.world.outcome() != Outcome::Playing
            || self.world.fault().is_some()
            || self.script.len() >= super::MAX_STEPS
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Time since it began.
    pub elapsed: Duration,
    /// Steps simulated.
    pub steps: u64,
    /// Places that the hero has been in.
    pub places: usize,
    /// The most collectables taken on one route, and how many there are.
    pub collected: (usize, usize),
    /// The best score.
    pub score: u64,
}

/// What a search came to.
pub enum Verdict {
    /// This input wins.
    Won(Script),
    /// No win was found, which does not show that there is none.
    NotFound {
        /// The collectables and goals that no route reached.
        unreached: Vec<Id>,
    },
}

/// Searches from `start` for about as long as `allowed`, telling `report` how it goes.
///
/// The search is seeded, so only where time cuts it short depends on the machine.
pub fn solve(start: &World, allowed: Duration, mut report: impl FnMut(Progress)) -> Verdict {
    let began = Instant::now();
    let start =
        Route { world: start.clone(), script: Script::default(), deadline: Some(began + allowed) };
    let (survey, mut moves) = (Survey::new(&start), Moves::default());
    let mut random = Random::seed_from_u64(0);
    let mut explorer = Explorer::new(&start, &survey);
    let mut survivor = (!survey.has_aims()).then(|| Survivor::new(&start));
    let mut win = start.is_won().then(|| start.clone());
    while win.is_none() && !start.is_over() {
        let survived = survivor.as_ref().map_or(u64::MAX, |survivor| survivor.steps);
        win = match &mut survivor {
            Some(survivor) if survived <= explorer.steps * 4 => {
                survivor.advance(&mut moves, &mut random)
            }
            _ => explorer.advance(&mut moves, &mut random),
        };
        let mut progress = explorer.progress(began.elapsed());
        if let Some(survivor) = &survivor {
            progress.steps += survivor.steps;
            progress.score = progress.score.max(survivor.best_score);
        }
        report(progress);
    }
    let Some(win) = win else { return Verdict::NotFound { unreached: explorer.unreached() } };
    let deadline = Instant::now() + (allowed / TRIM_SHARE).min(MAX_TRIM);
    let start = Route { deadline: None, ..start };
    Verdict::Won(trim::shorten(&start, win.script, &survey, &moves, deadline))
}
