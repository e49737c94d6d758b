//! How a ship moves: under its own power, against asteroids, or carried by another.

use super::super::parts::Orders;
use super::super::plane::{self, Path};
use super::super::{Asteroid, show};
use super::Ship;
use crate::prelude::*;

/// The rate at which the spin closes on what the pilot asks for, a second.
const TURN_RESPONSE: f64 = 9.0;
/// Slower than this many pixels a second, it is at rest.
const REST: f64 = 0.01;
/// The share of its speed into an asteroid with which it comes off.
const BOUNCE: f64 = 0.35;
/// Pixels left between it and an asteroid that has stopped it.
const GAP: f64 = 0.01;
/// Where turrets ride, in radii of their carrier: outside its circle, so that they can be hit.
const HARDPOINTS: [DVec2; 4] =
    [dvec2(0.55, -1.2), dvec2(0.55, 1.2), dvec2(-0.6, -1.3), dvec2(-0.6, 1.3)];

/// A turret's place on its carrier.
#[derive(Clone, Copy, Serialize)]
pub struct Mount {
    carrier: Id,
    offset: DVec2,
}

impl Ship {
    pub(super) fn fly(&mut self, body: &mut Body, orders: Orders) {
        self.spin = lerp(self.spin, orders.turn * self.turn_speed, closing(TURN_RESPONSE));
        body.angle = wrap_direction(body.angle + self.spin * STEP);

        let (ahead, mut velocity) = (lengthdir(1.0, body.angle), plane::velocity(body));
        if let Some(drive) = &mut self.drive {
            velocity += ahead * drive.run(orders.throttle, velocity.dot(ahead)) / self.mass * STEP;
        }
        velocity = (velocity * (1.0 - closing(self.drag))).clamp_length_max(plane::SPEED_LIMIT);
        if velocity.length() < REST && orders.throttle == 0.0 || velocity == DVec2::ZERO {
            body.motion_set(body.angle, 0.0);
        } else {
            plane::set_velocity(body, velocity);
        }
    }

    /// Makes its turrets, once. A turret has none of its own.
    pub(super) fn mount_turrets(&mut self, cx: &mut Context) {
        for (name, hardpoint) in std::mem::take(&mut self.turrets).iter().zip(HARDPOINTS) {
            let (carrier, body) = (cx.id(), *cx.body());
            let offset = hardpoint * plane::radius(&body);
            let place = plane::attached(&body, offset).extend(0.0);
            let made = cx.create_prefab(name, place, |turret| {
                (turret.angle, turret.color) = (body.angle, body.color);
            });
            if let Some(turret) = made.and_then(|id| cx.get_mut::<Ship>(id)) {
                turret.mount = Some(Mount { carrier, offset });
                turret.team.clone_from(&self.team);
                // Either could name the carrier's prefab, and multiply without end.
                turret.turrets.clear();
                turret.drops.take_if(|drops| self.turrets.contains(drops));
            }
        }
    }

    pub(super) fn ride(&mut self, cx: &mut Context, Mount { carrier, offset }: Mount) {
        let Some(&carrier) = cx.body_of(carrier).filter(|_| cx.instance_exists(carrier)) else {
            return self.explode(cx);
        };
        let body = cx.body_mut();
        body.set_position(plane::attached(&carrier, offset).extend(0.0));
        body.set_velocity(carrier.velocity());
    }
}

/// Takes the ship back to the first asteroid that it met in this step, and slides it along that.
pub(super) fn stop_at_asteroids(cx: &mut Context) {
    let (ship, size) = (*cx.body(), plane::radius(cx.body()));
    let is_rock = |id| cx.is(id, Target::of::<Asteroid>());
    let Some((id, met)) = Path::flown(&ship, size).first_hit(cx, is_rock) else { return };
    let Some(&rock) = cx.body_of(id) else { return };

    let out = (met - rock.xy()).normalize_or(DVec2::X);
    let touching = rock.xy() + out * (plane::radius(&rock) + size + GAP);
    // The slide must not take it into a second asteroid, or it would squeeze between the two.
    let slid = touching + (ship.xy() - met).reject_from_normalized(out);
    let wedged =
        Path::line(touching, slid, size).first_hit(cx, |other| other != id && is_rock(other));
    let place = if wedged.is_some() { touching } else { slid };

    let inwards = (plane::velocity(&rock) - plane::velocity(&ship)).dot(out).max(0.0);
    cx.body_mut().set_position(place.extend(0.0));
    plane::set_velocity(cx.body_mut(), plane::velocity(&ship) + out * inwards * (1.0 + BOUNCE));
    show::bump(cx, touching - out * size, inwards);
}
