//! The count of a round.

use crate::prelude::*;

/// Points for each disk of a round in which none got away.
const PERFECT_BONUS: u32 = 10;

/// What became of a disk.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mark {
    Waiting,
    Flying,
    Hit,
    Missed,
}

/// A mark for each disk of a round, and the hits that pass it.
#[derive(Clone, Default, Serialize)]
pub(super) struct Card {
    pub marks: Vec<Mark>,
    pub quota: u32,
}

impl Card {
    pub fn new(disks: u32, quota: u32) -> Self {
        Self { marks: vec![Mark::Waiting; disks as usize], quota }
    }

    pub fn mark(&mut self, disk: u32, mark: Mark) {
        if let Some(slot) = self.marks.get_mut(disk as usize) {
            *slot = mark;
        }
    }

    pub fn hits(&self) -> u32 {
        self.marks.iter().filter(|&&mark| mark == Mark::Hit).count() as u32
    }

    pub fn passes(&self) -> bool {
        self.hits() >= self.quota
    }

    pub fn bonus(&self) -> u32 {
        let disks = self.marks.len() as u32;
        if self.hits() == disks { PERFECT_BONUS * disks } else { 0 }
    }
}
