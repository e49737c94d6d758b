//! The search for rooms that are won by playing well for long enough: a beam search through time.
//!
//! Each generation plays half a second on from the best few worlds of the last. When all of them
//! have lost, or none has scored for long, it backs up, and further each time it sticks.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::moves::Moves;
use super::{Random, Route};

/// Steps in a generation.
const SPAN: u32 = 30;
/// Worlds kept of each.
const WIDTH: usize = 6;
/// Worlds tried in each.
const TRIES: usize = 48;
/// Generations without a better score after which a line is given up: a minute.
const PATIENCE: usize = 120;
/// The most generations kept to back up to, besides the start.
const MEMORY: usize = 400;

pub(super) struct Survivor {
    generations: Vec<Vec<Route>>,
    /// Generations to back up by next time.
    retreat: usize,
    pub best_score: u64,
    pub steps: u64,
}

impl Survivor {
    pub fn new(start: &Route) -> Self {
        Self { generations: vec![vec![start.clone()]], retreat: 1, best_score: 0, steps: 0 }
    }

    /// Plays one generation, and gives a win if one came of it.
    pub fn advance(&mut self, moves: &mut Moves, random: &mut Random) -> Option<Route> {
        let parents = self.generations.last()?;
        if self.generations.len() < 16 || self.generations.len().is_multiple_of(16) {
            moves.probe(&parents[0], random);
        }
        let tries: Vec<(&Route, u64)> =
            parents.iter().cycle().take(TRIES).map(|parent| (parent, random.random())).collect();
        let play = |&(parent, seed): &(&Route, u64)| {
            play_on(parent, moves, &mut Random::seed_from_u64(seed))
        };
        let mut children: Vec<Route> = tries.par_iter().map(play).collect();
        self.steps += TRIES as u64 * u64::from(SPAN);
        if let Some(win) = children.iter().find(|child| child.is_won()) {
            return Some(win.clone());
        }
        children.retain(|child| !child.is_over());
        // Between equal scores, doing less: it saves ammunition, and reads better.
        children.sort_by_cached_key(|child| {
            (Reverse(child.world.score()), child.script.runs().count())
        });
        let spare = children.split_off(children.len().min(WIDTH / 2));
        let score = children.first().map(|best| best.world.score());
        let others = spare.len().div_ceil(WIDTH / 2).max(1);
        children.extend(spare.into_iter().step_by(others));

        let long_ago = self
            .generations
            .len()
            .checked_sub(PATIENCE)
            .map(|index| self.generations[index][0].world.score());
        match score.filter(|&score| Some(score) != long_ago) {
            Some(score) => self.push(children, score),
            None => self.back_up(),
        }
        None
    }

    fn push(&mut self, generation: Vec<Route>, score: u64) {
        if score > self.best_score {
            (self.best_score, self.retreat) = (score, 1);
        }
        self.generations.push(generation);
        if self.generations.len() > MEMORY {
            self.generations.remove(1);
        }
    }

    fn back_up(&mut self) {
        self.generations.truncate(self.generations.len().saturating_sub(self.retreat).max(1));
        self.retreat = (self.retreat * 2).min(MEMORY);
    }
}

fn play_on(parent: &Route, moves: &Moves, random: &mut Random) -> Route {
    let (mut route, end) = (parent.clone(), parent.script.len() + SPAN);
    while route.script.len() < end && !route.is_over() {
        let chosen = moves.choose(&route.world, random);
        for _ in 0..chosen.steps.min(end - route.script.len()) {
            if !route.is_over() {
                route.step(chosen.input);
            }
        }
    }
    route
}
