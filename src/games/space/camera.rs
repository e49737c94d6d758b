//! The camera that trails a ship from above and turns with it.

use super::plane;
use crate::prelude::*;

/// Pixels from the ship.
const DISTANCE: f64 = 320.0;
/// Degrees above the plane.
const PITCH: f64 = 70.0;
/// Degrees, from top to bottom.
const LENS: f64 = 60.0;
/// The rate at which it closes on its place and its heading, a second.
const CLOSING: f64 = 5.0;
/// Pixels ahead of a ship at rest that it looks.
const LOOK_AHEAD: f64 = 30.0;
/// Seconds of the ship's flight that it looks ahead besides, which more than makes up for its lag.
const ANTICIPATION: f64 = 0.28;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Chase {
    /// The place that it is centred on.
    pub place: DVec2,
    pub heading: f64,
    velocity: DVec2,
}

impl Chase {
    pub fn behind(ship: &Body) -> Self {
        Self { place: ship.xy(), heading: ship.angle, velocity: DVec2::ZERO }
    }

    /// Closes on `ship` for a step. With no ship it glides to a halt.
    pub fn follow(&mut self, ship: Option<&Body>) {
        let coasting = (self.place + self.velocity / CLOSING, self.heading, DVec2::ZERO);
        let (place, heading, velocity) =
            ship.map_or(coasting, |ship| (ship.xy(), ship.angle, plane::velocity(ship)));
        let share = closing(CLOSING);
        self.place = self.place.lerp(place, share);
        self.velocity = self.velocity.lerp(velocity, share);
        self.heading =
            wrap_direction(self.heading + angle_difference(heading, self.heading) * share);
    }

    pub fn camera(&self) -> Camera {
        let (centre, ahead) = (plane::lifted(self.place), lengthdir(1.0, self.heading));
        let eye = centre + (-ahead * dcos(PITCH)).extend(dsin(PITCH)) * DISTANCE;
        let target = centre + (ahead * LOOK_AHEAD + self.velocity * ANTICIPATION).extend(0.0);
        let mut camera = Camera::looking(eye, target).with_fov(LENS);
        // With z as up, the view would spin whenever it looked straight down.
        camera.up = ahead.extend(0.0);
        camera
    }
}
