//! Shortening a win.
//!
//! Cutting a stretch out of the input shifts every later jump, so the route is searched again
//! instead: its situations become waypoints, and from the cheapest way to each in turn, rollouts
//! look for a cheaper way to a later one.

use std::collections::HashMap;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::moves::Moves;
use super::situation::{Fact, Place, Stage, Survey};
use super::{Random, Route};
use crate::replay::Script;

/// What a change of input costs, in steps.
const CHANGE_COST: u32 = 4;
/// Rollouts from a waypoint at a time.
const BATCH: u64 = 16;
/// The most batches spent on carrying a saving on past one waypoint.
const MAX_BATCHES: u32 = 12;
/// Steps in a rollout.
const ROLLOUT_STEPS: u32 = 70;
/// The most waypoints, each of which holds a world.
const MAX_WAYPOINTS: usize = 3000;

type Situation = (Stage, Place, Vec<Fact>);

struct Waypoint {
    best: Route,
    /// The step at which the old route was here.
    old_step: u32,
    is_improved: bool,
}

fn cost(route: &Route) -> u32 {
    route.script.len() + CHANGE_COST * route.script.runs().count() as u32
}

/// The cheapest win found by `deadline`, which is `win` itself if there is none better.
pub(super) fn shorten(
    start: &Route,
    mut win: Script,
    survey: &Survey,
    moves: &Moves,
    deadline: Instant,
) -> Script {
    let mut random = Random::seed_from_u64(1);
    while survey.has_aims() && Instant::now() < deadline {
        let shorter = Pass::new(start, &win, survey).run(moves, &mut random, deadline);
        if std::mem::replace(&mut win, shorter) == win {
            break;
        }
    }
    win
}

struct Pass<'a> {
    survey: &'a Survey,
    old: &'a Script,
    /// The last is the win.
    waypoints: Vec<Waypoint>,
    /// The last waypoint with each situation, so that loops are cut.
    numbers: HashMap<Situation, usize>,
}

impl<'a> Pass<'a> {
    fn new(start: &Route, old: &'a Script, survey: &'a Survey) -> Self {
        let mut pass = Self { survey, old, waypoints: Vec::new(), numbers: HashMap::new() };
        let (mut route, mut last) = (start.clone(), None);
        let waypoint = |route: &Route| Waypoint {
            best: route.clone(),
            old_step: route.script.len(),
            is_improved: false,
        };
        pass.waypoints.push(waypoint(&route));
        for input in old.iter() {
            route.step(input);
            let now = pass.situation(&route).filter(|now| Some(now) != last.as_ref());
            if let Some(now) =
                now.filter(|_| pass.waypoints.len() < MAX_WAYPOINTS && !route.is_over())
            {
                pass.numbers.insert(now.clone(), pass.waypoints.len());
                pass.waypoints.push(waypoint(&route));
                last = Some(now);
            }
        }
        pass.waypoints.push(waypoint(&route));
        pass
    }

    fn situation(&self, route: &Route) -> Option<Situation> {
        let place = Place::of_hero(&route.world)?;
        Some((self.survey.stage(&route.world), place, self.survey.changes(&route.world).collect()))
    }

    fn run(mut self, moves: &Moves, random: &mut Random, deadline: Instant) -> Script {
        let last = self.waypoints.len() - 1;
        for number in (0..last).take_while(|_| Instant::now() < deadline) {
            let is_ahead =
                |pass: &Self| pass.waypoints[number + 1..].iter().any(|later| later.is_improved);
            // A waypoint that a saving has jumped over is not worth a try.
            if !self.waypoints[number].is_improved && is_ahead(&self) {
                continue;
            }
            for batch in 0..MAX_BATCHES {
                let seed: u64 = random.random();
                let roll_out = |index| {
                    self.roll_out(number, batch == 0 && index == 0, moves, seed.wrapping_add(index))
                };
                let arrivals: Vec<_> = (0..BATCH).into_par_iter().flat_map_iter(roll_out).collect();
                for (later, route) in arrivals {
                    let waypoint = &mut self.waypoints[later];
                    if cost(&route) < cost(&waypoint.best) {
                        (waypoint.best, waypoint.is_improved) = (route, true);
                    }
                }
                if !self.waypoints[number].is_improved || is_ahead(&self) {
                    break;
                }
            }
        }
        self.waypoints.swap_remove(last).best.script
    }

    /// Cheaper arrivals at later waypoints. The old route's own input often still gets there.
    fn roll_out(
        &self,
        from: usize,
        repeats_old: bool,
        moves: &Moves,
        seed: u64,
    ) -> Vec<(usize, Route)> {
        let Waypoint { best, old_step, .. } = &self.waypoints[from];
        let (mut route, mut arrivals) = (best.clone(), Vec::new());
        let (random, mut held) = (&mut Random::seed_from_u64(seed), (Default::default(), 0));
        let (mut place, mut step) = (Place::of_hero(&route.world), 0);
        while !route.is_over()
            && step < ROLLOUT_STEPS * if repeats_old || place.is_none() { 3 } else { 1 }
        {
            if held.1 == 0 {
                let chosen = moves.choose(&route.world, random);
                held = (chosen.input, chosen.steps);
            }
            route.step(if repeats_old { self.old.after(old_step + step) } else { held.0 });
            (held.1, step) = (held.1 - 1, step + 1);
            let has_moved = std::mem::replace(&mut place, Place::of_hero(&route.world)) != place;
            let reached = match route.is_won() {
                true => Some(self.waypoints.len() - 1),
                false if has_moved => {
                    self.situation(&route).and_then(|now| self.numbers.get(&now).copied())
                }
                false => None,
            };
            let is_cheaper =
                |&later: &usize| later > from && cost(&route) < cost(&self.waypoints[later].best);
            arrivals.extend(reached.filter(is_cheaper).map(|later| (later, route.clone())));
        }
        arrivals
    }
}
