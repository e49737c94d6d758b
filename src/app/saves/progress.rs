//! Which rooms the player has cleared, and how well. Records only improve, so any two merge.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::store::Saved;

/// The best that was done in one room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// Whether it was ever won, with or without rewinding.
    pub cleared: bool,
    /// The highest score.
    pub score: Option<u64>,
    /// The fewest steps to a win.
    pub steps: Option<u32>,
}

impl Record {
    /// The better of each part.
    pub fn best(self, other: Self) -> Self {
        Self {
            cleared: self.cleared || other.cleared,
            score: self.score.max(other.score),
            steps: self.steps.into_iter().chain(other.steps).min(),
        }
    }
}

/// All that `progress.toml` holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    rooms: BTreeMap<String, Record>,
}

impl Progress {
    /// The record in a room.
    pub fn record(&self, room: &str) -> Record {
        self.rooms.get(room).copied().unwrap_or_default()
    }

    pub(super) fn add(&mut self, room: &str, result: Record) {
        self.rooms.insert(room.to_owned(), self.record(room).best(result));
    }
}

impl Saved for Progress {
    fn merge(&mut self, _base: &Self, theirs: Self) {
        for (room, record) in theirs.rooms {
            self.add(&room, record);
        }
    }
}
