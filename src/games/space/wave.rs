use super::damage::Team;
use super::{Mission, Ship};
use crate::prelude::*;

const KLAXON: Sound =
    Sound::saw(330.0).notes(&[0, 5, 0, 5]).lasting(0.7).low_pass(2500.0, 1200.0).volume(0.8);

/// Ships that warp in around the player. Waves come in the order in which the room makes them, each
/// when the enemies of the one before are gone. Where a wave is placed does not matter.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Wave {
    /// The prefabs that it brings: enemies, and perhaps wingmen, pickups or asteroids.
    #[schemars(length(max = 256))]
    ships: Vec<PrefabName>,
    /// Seconds from its announcement to its arrival.
    #[schemars(range(min = 0, max = 3600))]
    delay: f64,
    /// Pixels from the player at which they arrive.
    #[schemars(range(min = 0, max = 10_000))]
    distance: f64,
    /// Degrees to the left of the player's nose at which they arrive; 180 is behind.
    #[schemars(range(min = -360, max = 360))]
    bearing: f64,
    /// Degrees that they are spread over; 360 surrounds the player.
    #[schemars(range(min = 0, max = 360))]
    arc: f64,
    /// A few words for its announcement.
    pub(super) title: String,
    /// Steps since its turn came.
    #[serde(skip_deserializing)]
    pub(super) age: u32,
    #[serde(skip_deserializing)]
    arrived: Vec<Id>,
}

impl Default for Wave {
    fn default() -> Self {
        Self {
            ships: Vec::new(),
            delay: 1.0,
            distance: 400.0,
            bearing: 0.0,
            arc: 120.0,
            title: String::new(),
            age: 0,
            arrived: Vec::new(),
        }
    }
}

impl Wave {
    /// Runs a step of its turn, around a ship of `side` at `centre`. Says whether it is beaten.
    pub(super) fn run(
        &mut self,
        cx: &mut Context,
        side: &Team,
        centre: DVec2,
        facing: f64,
    ) -> bool {
        if self.age == 0 {
            cx.sound_everywhere(KLAXON);
        }
        if self.age == steps(self.delay) {
            self.arrive(cx, centre, facing);
        }
        self.age = self.age.saturating_add(1);
        self.age > steps(self.delay) && !self.arrived.iter().any(|&id| side.opposes(cx, id))
    }

    fn arrive(&mut self, cx: &mut Context, centre: DVec2, facing: f64) {
        for (index, name) in self.ships.iter().enumerate() {
            let across = (index as f64 + 0.5) / self.ships.len() as f64 - 0.5;
            let bearing = facing + self.bearing + self.arc * across;
            let place = centre + lengthdir(self.distance, bearing);
            let made = cx.create_prefab(name, place.extend(0.0), |body| {
                body.angle = wrap_direction(bearing + 180.0);
                body.set_direction(body.angle);
            });
            self.arrived.extend(made.filter(|&id| cx.is(id, Target::of::<Ship>())));
        }
    }
}

impl Object for Wave {
    fn room_start(&mut self, cx: &mut Context) {
        Mission::ensure(cx);
    }
}
