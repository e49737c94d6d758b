//! A wizard's figure: a pose made from what it is doing, and the joints that show it.

use super::legs::Legs;
use super::model::{ARM, CAPE, CHEST, HAT, HEAD, LEG, SKIRT, STAFF};
use crate::prelude::*;

/// Pixels of ground in one cycle of the walk.
const STRIDE: f64 = 72.0;
// Where each joint is on the part that carries it, in pixels.
const HIP: DVec3 = dvec3(0.0, 4.0, 24.0);
const WAIST: DVec3 = dvec3(0.0, 0.0, 28.0);
const NAPE: DVec3 = dvec3(-8.6, 0.0, 11.0);
const NECK: DVec3 = dvec3(0.5, 0.0, 15.0);
const BROW: DVec3 = dvec3(0.0, 0.0, 8.2);
const SHOULDER: DVec3 = dvec3(0.0, 8.0, 11.5);
const HAND: DVec3 = dvec3(0.0, 0.0, -16.0);
const ORB: DVec3 = dvec3(0.0, 0.0, 28.5);
/// Where the hat rolls to when its owner falls.
const HAT_REST: DVec3 = dvec3(-66.0, 16.0, 3.0);
/// Pixels that the drawn ground may lie above the true one.
const SHADOW_LIFT: f64 = 2.0;
const MIRROR: DVec3 = dvec3(1.0, -1.0, 1.0);

/// The angles of the joints, in degrees. Limbs swing forwards, and the rest leans backwards.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    bounce: f64,
    lean: f64,
    twist: f64,
    step: f64,
    cape: f64,
    free_arm: f64,
    staff_arm: f64,
    staff: f64,
    /// How brightly the orb burns, from 0 to 1.
    charge: f64,
    /// How far it has toppled, from 0 to 1.
    fallen: f64,
    is_flashing: bool,
}

impl Pose {
    /// Walking as far as the legs have gone, and breathing when they stop.
    pub fn walking(legs: &Legs, time: f64) -> Self {
        let phase = legs.distance / STRIDE * 360.0;
        let (swing, breath) = (dsin(phase) * legs.effort, dsin(time * 140.0));
        let flail = if legs.is_grounded { 0.0 } else { 70.0 };
        Self {
            bounce: 2.0 * dcos(phase).abs() * legs.effort + 0.4 * breath,
            lean: -7.0 * legs.effort,
            twist: 9.0 * swing,
            step: 34.0 * swing,
            cape: 20.0 * legs.effort
                + 3.0 * breath
                + 5.0 * dsin(2.0 * phase) * legs.effort
                + flail / 2.0,
            free_arm: 8.0 + 36.0 * swing + flail,
            staff_arm: 48.0 - 14.0 * swing + flail,
            staff: -5.0 - 8.0 * swing,
            ..Self::default()
        }
    }

    /// Raising the staff, as `share` of a cast goes from 0 to 1.
    pub fn casting(self, share: f64) -> Self {
        let raised = 1.0 - (1.0 - share) * (1.0 - share);
        Self { charge: share, ..self.towards(raised, [12.0, -24.0, 75.0, 150.0, 28.0]) }
    }

    /// Thrusting the staff after the spell, as `share` falls from 1 to 0.
    pub fn thrusting(self, share: f64) -> Self {
        self.towards(share, [-16.0, 26.0, -35.0, 85.0, -68.0])
    }

    /// Reeling from a hit, as `share` falls from 1 to 0.
    pub fn reeling(self, share: f64) -> Self {
        Self { is_flashing: share > 0.75, ..self.towards(share, [30.0, 0.0, 110.0, 100.0, 40.0]) }
    }

    /// Waving the staff in triumph.
    pub fn cheering(self, time: f64) -> Self {
        let wave = dsin(time * 420.0);
        let pose = self.towards(1.0, [8.0, 8.0 * wave, 150.0, 160.0, 14.0 * wave]);
        Self { bounce: 5.0 * wave.abs(), charge: 0.6, ..pose }
    }

    /// Reeling and then toppling backwards, as `share` goes from 0 to 1.
    pub fn dying(share: f64) -> Self {
        let fall = ((share - 0.25) / 0.5).clamp(0.0, 1.0);
        let rebound = 0.07 * dsin(((share - 0.75) / 0.25).max(0.0) * 180.0);
        let reeling = Self::default().reeling(1.0 - share);
        Self {
            fallen: fall * fall - rebound,
            step: 14.0,
            ..reeling.towards(fall, [0.0, 0.0, 165.0, 10.0, 0.0])
        }
    }

    fn towards(mut self, share: f64, goals: [f64; 5]) -> Self {
        let joints = [
            &mut self.lean,
            &mut self.twist,
            &mut self.free_arm,
            &mut self.staff_arm,
            &mut self.staff,
        ];
        joints.into_iter().zip(goals).for_each(|(joint, goal)| *joint = lerp(*joint, goal, share));
        self
    }

    /// Draws a wizard with that body, whose staff holds an orb of the colour `magic`.
    pub fn draw(&self, body: &Body, legs: &Legs, magic: Color, canvas: &mut Canvas) {
        if let Some((ground, normal)) = legs.ground {
            canvas.shadow_on(ground + normal * SHADOW_LIFT, normal, 18.0);
        }
        let color = if self.is_flashing { palette::PAPER } else { body.color };
        // The fallen lie along the slope.
        let slope = legs.ground.map_or(0.0, |(_, normal)| {
            darctan2(-normal.truncate().dot(lengthdir(1.0, body.direction())), normal.z)
        });
        canvas.set_lighting(!self.is_flashing).scale(DVec3::splat(body.height / super::HEIGHT));
        canvas.rotate_y(slope * self.fallen).rotate_z(body.direction()).translate(body.position());
        canvas.nested(|canvas| {
            canvas
                .rotate_y(86.0 * self.fallen)
                .translate(DVec3::Z * (self.bounce + 5.0 * self.fallen));
            for (hip, step) in [(HIP, self.step), (HIP * MIRROR, -self.step)] {
                canvas.nested(|canvas| LEG.draw(canvas.rotate_y(step).translate(hip), color));
            }
            canvas.nested(|canvas| {
                SKIRT.draw(canvas.rotate_z(self.step / 2.0).translate(WAIST), color)
            });
            canvas.nested(|canvas| {
                canvas.rotate_y(self.lean).rotate_z(self.twist).translate(WAIST);
                self.draw_upper_body(color, magic, canvas);
            });
        });
        if self.fallen > 0.0 {
            let flight = (WAIST + NECK + BROW).lerp(HAT_REST, self.fallen);
            let arc = DVec3::Z * 22.0 * dsin(self.fallen * 180.0);
            canvas.nested(|canvas| {
                HAT.draw(canvas.rotate_y(372.0 * self.fallen).translate(flight + arc), color)
            });
        }
    }

    fn draw_upper_body(&self, color: Color, magic: Color, canvas: &mut Canvas) {
        CHEST.draw(canvas, color);
        canvas.nested(|canvas| {
            CAPE.draw(canvas.rotate_y(-self.cape - self.lean.max(0.0)).translate(NAPE), color)
        });
        canvas.nested(|canvas| {
            HEAD.draw(canvas.translate(NECK), color);
            if self.fallen <= 0.0 {
                canvas.nested(|canvas| HAT.draw(canvas.rotate_y(9.0).translate(BROW), color));
            }
        });
        canvas.nested(|canvas| {
            ARM.draw(
                canvas.rotate_x(20.0).rotate_y(self.free_arm).translate(SHOULDER * MIRROR),
                color,
            );
        });
        canvas.nested(|canvas| {
            ARM.draw(canvas.rotate_x(-30.0).rotate_y(self.staff_arm).translate(SHOULDER), color);
            canvas.nested(|canvas| {
                canvas.rotate_y(self.staff - self.staff_arm).rotate_x(35.0).translate(HAND);
                STAFF.draw(canvas, color);
                if self.fallen <= 0.0 {
                    self.draw_orb(magic, canvas);
                }
            });
        });
    }

    fn draw_orb(&self, magic: Color, canvas: &mut Canvas) {
        canvas
            .set_lighting(false)
            .set_steps(6)
            .set_color(magic.merge(palette::PAPER, 0.5))
            .sphere(ORB, 2.8);
        let strength = (0.6 + 0.6 * self.charge) * gloom(canvas);
        canvas.light(ORB, magic.merge(palette::PAPER, 0.4), 130.0 + 110.0 * self.charge, strength);
        canvas.set_depth(Depth::Normal).set_blend(Blend::Add).set_color(magic);
        canvas.billboard("glow", 0, ORB, 16.0 + 40.0 * self.charge);
        if self.charge > 0.0 {
            canvas.set_alpha(self.charge).billboard("halo", 0, ORB, 40.0 - 30.0 * self.charge);
        }
    }
}

/// How dark the room is, from 0 to 1. A wizard's own lights would only bleach a sunny day.
pub fn gloom(canvas: &Canvas) -> f64 {
    1.0 - canvas.look().sunlight.shares().iter().sum::<f64>() / 3.0
}
