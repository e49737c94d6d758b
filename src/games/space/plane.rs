//! The plane of the fight, on which every ship and asteroid is a circle.

use crate::prelude::*;

/// The z at which everything is drawn: halfway up a body that stands at 0.
const ALTITUDE: f64 = 8.0;
/// Pixels across the mask of a ship or an asteroid, before scaling.
pub const MASK: u32 = 32;
/// The fastest that a ship or an asteroid moves, in pixels a second.
pub const SPEED_LIMIT: f64 = 1920.0;

/// A place on the plane, in space.
pub fn lifted(place: DVec2) -> DVec3 {
    place.extend(ALTITUDE)
}

pub fn radius(body: &Body) -> f64 {
    body.xscale.abs() * f64::from(MASK) / 2.0
}

pub fn set_radius(body: &mut Body, radius: f64) {
    body.xscale = 2.0 * radius / f64::from(MASK);
    body.yscale = body.xscale;
}

/// In pixels a second.
pub fn velocity(body: &Body) -> DVec2 {
    body.velocity().truncate() / STEP
}

pub fn set_velocity(body: &mut Body, velocity: DVec2) {
    body.set_velocity((velocity * STEP).extend(0.0));
}

pub fn heading_of(vector: DVec2) -> f64 {
    point_direction(DVec2::ZERO, vector)
}

/// Where something is that is `offset` from a body as its model has it, with the nose along +x.
pub fn attached(body: &Body, offset: DVec2) -> DVec2 {
    body.xy() + lengthdir(1.0, body.angle).rotate(offset)
}

/// Where to aim at a target `offset` away that gains `drift` pixels a second on the shooter.
pub fn lead(offset: DVec2, drift: DVec2, shot_speed: f64) -> DVec2 {
    // A target that outruns the shot cannot be met, so it is led as if it were a little slower.
    let drift = drift.clamp_length_max(0.9 * shot_speed);
    let (margin, away) = (shot_speed * shot_speed - drift.length_squared(), offset.dot(drift));
    let seconds = (away + (away * away + margin * offset.length_squared()).sqrt()) / margin;
    offset + drift * seconds
}

/// A circle on its way along a line.
#[derive(Clone, Copy)]
pub struct Path {
    from: DVec2,
    to: DVec2,
    radius: f64,
    /// Whether it took this step to get there, while the others moved too.
    takes_a_step: bool,
}

impl Path {
    /// The way that a body has come in this step.
    pub fn flown(body: &Body, radius: f64) -> Self {
        Self { from: body.previous().truncate(), to: body.xy(), radius, takes_a_step: true }
    }

    /// A line crossed in no time.
    pub fn line(from: DVec2, to: DVec2, radius: f64) -> Self {
        Self { from, to, radius, takes_a_step: false }
    }

    /// The first instance on it that `accepts`, and the place on the path where they touch.
    pub fn first_hit(self, world: &World, accepts: impl Fn(Id) -> bool) -> Option<(Id, DVec2)> {
        let reach = self.radius + SPEED_LIMIT * STEP;
        let area = Bounds::between(lifted(self.from), lifted(self.to)).grown(reach);
        let near = world.instances_in(area, Target::ALL).into_iter().filter(|&id| accepts(id));
        let touches = near.filter_map(|id| Some((id, self.share_until(world.body_of(id)?)?)));
        let (id, share) = touches.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((id, self.from.lerp(self.to, share)))
    }

    /// The share of the way at which it first touches `other`.
    fn share_until(self, other: &Body) -> Option<f64> {
        let other_from = if self.takes_a_step { other.previous().truncate() } else { other.xy() };
        let (start, end) = (self.from - other_from, self.to - other.xy());
        let (way, reach) = (end - start, self.radius + radius(other));
        let clearance = start.length_squared() - reach * reach;
        if clearance < 0.0 {
            return Some(0.0);
        }
        let closing = -start.dot(way);
        let square = closing * closing - way.length_squared() * clearance;
        let share = (closing - square.max(0.0).sqrt()) / way.length_squared();
        (closing > 0.0 && square >= 0.0 && share <= 1.0).then_some(share)
    }
}

/// Puts a body on the plane, whatever z and height the room gave it.
pub fn settle(body: &mut Body) {
    (body.z, body.height) = (0.0, 2.0 * ALTITUDE);
}
