//! Sixty steps a second by absolute deadlines, so that oversleeping never adds up.

use std::time::{Duration, Instant};

use crate::math::STEPS_PER_SECOND;

/// The most steps run between two pictures. Time lost beyond that is not made up.
const MOST_CATCH_UP: u32 = 6;
const PERIOD: Duration = Duration::from_nanos(1_000_000_000 / STEPS_PER_SECOND as u64);

/// Says how many steps are due, and when the next one will be.
#[derive(Clone, Copy, Debug)]
pub struct Pacer {
    deadline: Instant,
}

impl Pacer {
    /// A pacer whose first step is due at `start`.
    pub fn new(start: Instant) -> Self {
        Self { deadline: start }
    }

    /// When the next step is due.
    pub fn deadline(&self) -> Instant {
        self.deadline
    }

    /// Takes the steps that are due at `now`.
    pub fn take_steps(&mut self, now: Instant) -> u32 {
        let mut steps = 0;
        while self.deadline <= now && steps < MOST_CATCH_UP {
            self.deadline += PERIOD;
            steps += 1;
        }
        if self.deadline <= now {
            self.deadline = now + PERIOD;
        }
        steps
    }
}
