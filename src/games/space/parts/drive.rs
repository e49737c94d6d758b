use super::Pilot;
use crate::prelude::*;

const THRUST: f64 = 1000.0;
/// Pixels a second gained each second, for each unit of thrust on a mass of 1.
const PUSH: f64 = 16.0 / 60.0;
/// Below this many pixels a second, a ship is left to drift to rest.
const DRIFT_SPEED: f64 = 16.0;

/// An engine. With no orders it brings the ship to rest.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Drive {
    /// The most thrust ahead: 1000, or 500 for an AI. 1000 gives about 265 pixels a second.
    #[schemars(range(min = 0, max = 100_000))]
    thrust: Option<f64>,
    /// The most thrust astern; by default half of `thrust`.
    #[schemars(range(min = 0, max = 100_000))]
    reverse: Option<f64>,
    /// How much the thrust can change in a second.
    #[schemars(range(min = 1, max = 1_000_000))]
    ramp: f64,
    /// The thrust now.
    #[serde(skip_deserializing)]
    output: f64,
}

impl Default for Drive {
    fn default() -> Self {
        Self { thrust: None, reverse: None, ramp: 1000.0, output: 0.0 }
    }
}

impl Drive {
    /// Settles the defaults that depend on the pilot.
    pub fn fit(&mut self, pilot: Option<Pilot>) {
        let usual = if pilot == Some(Pilot::Ai) { THRUST / 2.0 } else { THRUST };
        let thrust = *self.thrust.get_or_insert(usual);
        self.reverse.get_or_insert(thrust / 2.0);
    }

    /// Runs for a step, and gives the acceleration of a mass of 1.
    pub fn run(&mut self, throttle: f64, forward_speed: f64) -> f64 {
        if throttle == 0.0 && forward_speed.abs() <= DRIFT_SPEED {
            self.output = 0.0;
            return 0.0;
        }
        let wish = if throttle == 0.0 { -forward_speed } else { throttle };
        let limit = if wish > 0.0 { self.thrust } else { self.reverse }.unwrap_or_default();
        self.output = approach(self.output, limit.copysign(wish), self.ramp * STEP);
        self.output * PUSH
    }

    /// The thrust now as a share of the most ahead; negative astern.
    pub fn effort(&self) -> f64 {
        (self.output / self.thrust.unwrap_or(THRUST).max(1.0)).max(-1.0)
    }
}
