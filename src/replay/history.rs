//! Snapshots for rewinding, thinned with age.
//!
//! A snapshot is kept while its step is a multiple of a spacing that grows with its age, so there
//! are a few for each doubling of the attempt's length. Going back makes old ones young again, and
//! the gaps between them are filled a little at a time, well before they are reached.

use super::Script;
use crate::world::World;

/// The least steps between snapshots.
const FINEST_SPACING: u32 = 4;
/// A snapshot's age is at least this many times its distance from the next.
const AGE_OVER_SPACING: u32 = 3;
/// Steps simulated to fill gaps, for each step rewound.
const REFILL_RATE: u32 = 16;
/// Each this many awake instances put another step between snapshots, which are then larger.
const AWAKE_A_STEP: usize = 64;

#[derive(Clone)]
pub(super) struct History {
    /// Oldest first. The first is the start, and is always kept.
    snapshots: Vec<World>,
    finest: u32,
}

impl History {
    pub fn new(start: &World) -> Self {
        let (_, awake) = start.population();
        let finest = ((awake / AWAKE_A_STEP) as u32).next_power_of_two().max(FINEST_SPACING);
        Self { snapshots: vec![start.clone()], finest }
    }

    /// Notes a world that has just stepped.
    pub fn record(&mut self, world: &World) {
        let (now, finest) = (world.steps(), self.finest);
        if now.is_multiple_of(finest) {
            self.snapshots.retain(|snapshot| is_wanted(snapshot.steps(), now, finest));
            self.snapshots.push(world.clone());
        }
    }

    /// The world after so many steps of `script`.
    pub fn world_at(&self, step: u32, script: &Script) -> World {
        let later = self.snapshots.partition_point(|snapshot| snapshot.steps() <= step);
        let mut world = self.snapshots[later - 1].clone();
        run_to(&mut world, step, script);
        world
    }

    /// Forgets all after `now`, which was reached by going back `rewound` steps.
    pub fn go_back(&mut self, now: u32, rewound: u32, script: &Script) {
        self.snapshots.retain(|snapshot| snapshot.steps() <= now);
        let mut budget = rewound.saturating_mul(REFILL_RATE);
        while let Some((index, wanted)) = self.latest_gap(now).filter(|_| budget > 0) {
            let from = self.snapshots[index].steps();
            if is_wanted(from, now, self.finest) {
                self.snapshots.insert(index, self.snapshots[index].clone());
                continue_from(&mut self.snapshots[index + 1], wanted, &mut budget, script);
            } else {
                // It was left part of the way last time.
                continue_from(&mut self.snapshots[index], wanted, &mut budget, script);
            }
        }
    }

    /// The latest snapshot that a wanted one is missing after, and the step of that one.
    fn latest_gap(&self, now: u32) -> Option<(usize, u32)> {
        (0..self.snapshots.len()).rev().find_map(|index| {
            let from = self.snapshots[index].steps();
            let next = self.snapshots.get(index + 1).map_or(now, World::steps);
            let spacings =
                std::iter::successors(Some(self.finest), |spacing| spacing.checked_mul(2));
            let multiples =
                spacings.map_while(|spacing| (from + 1).checked_next_multiple_of(spacing));
            let wanted = multiples
                .take_while(|&step| step < next)
                .find(|&step| is_wanted(step, now, self.finest));
            Some((index, wanted?))
        })
    }
}

fn is_wanted(step: u32, now: u32, finest: u32) -> bool {
    let spacing = ((now - step) / AGE_OVER_SPACING).max(finest);
    step.is_multiple_of(1 << spacing.ilog2())
}

fn continue_from(world: &mut World, goal: u32, budget: &mut u32, script: &Script) {
    let steps = (goal - world.steps()).min(*budget);
    *budget -= steps;
    run_to(world, world.steps() + steps, script);
}

fn run_to(world: &mut World, step: u32, script: &Script) {
    while world.steps() < step {
        world.step(script.after(world.steps()));
    }
}
