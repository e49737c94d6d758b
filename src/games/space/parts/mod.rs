//! What a ship is assembled from. Each part is a table in the room file.

mod ai;
mod defence;
mod drive;
mod weapon;

pub use ai::Ai;
pub use defence::{Armor, Shield};
pub use drive::Drive;
pub use weapon::Weapon;

use crate::prelude::*;

/// Who flies a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pilot {
    /// The player.
    Player,
    /// The computer, as the ship's `ai` table says.
    Ai,
}

/// What a pilot asks of a ship in one step. Parts obey it without knowing who gave it.
#[derive(Clone, Copy, Default)]
pub struct Orders {
    /// From -1, to the right, to 1.
    pub turn: f64,
    /// 1 for ahead, -1 for astern and 0 to come to rest.
    pub throttle: f64,
    pub fire: bool,
}

impl Orders {
    pub fn from_pad(world: &World) -> Self {
        Self {
            turn: -world.movement().x,
            throttle: world.axis(Button::Down, Button::Up),
            fire: world.held(Button::Fire) || world.held(Button::Jump),
        }
    }
}
