//! The parts that reduce damage: first the shield, then the armor.

use crate::prelude::*;

/// Absorbs damage until its charge is spent, and slowly charges again.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Shield {
    /// The most charge it holds.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub capacity: f64,
    /// Charge regained each second.
    #[schemars(range(min = 0, max = 1_000_000))]
    recharge: f64,
}

impl Default for Shield {
    fn default() -> Self {
        Self { capacity: 20.0, recharge: 1.0 }
    }
}

impl Shield {
    /// What `charge` has grown to after a step.
    pub fn recharged(self, charge: f64) -> f64 {
        approach(charge, self.capacity, self.recharge * STEP)
    }
}

/// Plates that take a share off whatever gets past the shield.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Armor {
    /// The share of damage that it stops.
    #[schemars(range(min = 0, max = 1))]
    share: f64,
}

impl Default for Armor {
    fn default() -> Self {
        Self { share: 0.25 }
    }
}

impl Armor {
    pub fn reduce(self, amount: f64) -> f64 {
        amount * (1.0 - self.share)
    }
}
