//! How a wizard aims and casts.

use super::figure::Pose;
use super::spell::{Launch, Spell};
use super::{chest, senses};
use crate::prelude::*;

/// A foe within so many degrees of the heading, and so many pixels, decides the aim.
const LOCK_ANGLE: f64 = 14.0;
const LOCK_RANGE: f64 = 1400.0;
/// Pixels ahead at which the slope is measured.
const SLOPE_REACH: f64 = 160.0;
/// The steepest ground that the aim follows, in pixels of rise to one along.
const STEEPEST: f64 = 0.6;
/// Ground is a wall or a rock, to be shot at and not over, if its normal points up less than this.
const WALKABLE: f64 = 0.75;
/// Steps that the thrust after a cast takes to fade.
const FOLLOW_THROUGH: u32 = 18;

const CHARGE: Sound =
    Sound::triangle(260.0).slide_to(880.0).vibrato(1.0, 22.0).attack(0.1).hold(0.8).volume(0.6);

#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Staff {
    /// Steps since the cast began, and the steps that it takes.
    casting: Option<(u32, u32)>,
    /// Steps left of the thrust after it.
    thrust: u32,
    /// The colour of its spells.
    pub magic: Color,
}

impl Staff {
    pub fn new(world: &World, spell: &PrefabName) -> Self {
        Self {
            magic: world.prefab_values::<Spell>(spell).unwrap_or_default().glow(),
            ..Self::default()
        }
    }

    pub fn is_casting(&self) -> bool {
        self.casting.is_some()
    }

    pub fn begin(&mut self, cx: &mut Context, seconds: f64) {
        self.casting = Some((0, steps(seconds).max(1)));
        cx.sound(CHARGE.lasting(seconds));
    }

    pub fn interrupt(&mut self) {
        self.casting = None;
    }

    /// Lets a step pass, and says whether a cast ends in it.
    pub fn advance(&mut self) -> bool {
        self.thrust = self.thrust.saturating_sub(1);
        let Some((done, length)) = self.casting else { return false };
        self.casting = Some((done + 1, length)).filter(|(done, length)| done < length);
        self.casting.is_none()
    }

    /// Makes the spell at chest height, and sends it along `aim`.
    pub fn release(&mut self, cx: &mut Context, spell: &PrefabName, aim: DVec3) {
        self.thrust = FOLLOW_THROUGH;
        let (origin, direction) = (chest(cx.body()), point_direction(DVec2::ZERO, aim.truncate()));
        let made = cx.create_prefab(spell, origin, |body| {
            body.z -= body.height / 2.0;
            body.set_direction(direction);
        });
        made.into_iter().for_each(|spell| cx.send(spell, Launch(aim)));
    }

    /// Adds the raising and the thrust of the staff to a pose.
    pub fn pose(&self, pose: Pose) -> Pose {
        let pose = pose.thrusting(f64::from(self.thrust) / f64::from(FOLLOW_THROUGH));
        self.casting
            .map_or(pose, |(done, length)| pose.casting(f64::from(done) / f64::from(length)))
    }
}

/// Of the living `foes` in plain sight, the one nearest to the heading, if it is near enough.
pub fn lock(cx: &View, foes: Target) -> Option<Id> {
    let off =
        |&id: &Id| cx.body_of(id).map_or(180.0, |foe| senses::bearing(cx.body(), foe.xy()).abs());
    let seen = cx.instances(foes).filter(|&id| senses::sees(cx, id, LOCK_ANGLE, LOCK_RANGE));
    seen.min_by(|a, b| off(a).total_cmp(&off(b)))
}

/// The way that a spell would go: along the heading, but up to `assist` degrees towards `target`,
/// and up or down to meet it. With no target it follows the slope of the ground.
pub fn aim(cx: &View, target: Option<DVec3>, assist: f64) -> DVec3 {
    let (body, origin) = (cx.body(), chest(cx.body()));
    let Some(target) = target else {
        return lengthdir(1.0, body.direction()).extend(slope_ahead(cx)).normalize();
    };
    let bend = senses::bearing(body, target.truncate()).clamp(-assist, assist);
    let level =
        lengthdir(origin.truncate().distance(target.truncate()).max(1.0), body.direction() + bend);
    level.extend(target.z - origin.z).normalize()
}

fn slope_ahead(cx: &View) -> f64 {
    let (feet, heading) = (cx.body().position(), lengthdir(1.0, cx.body().direction()));
    let slope_at = |reach: f64| {
        let above = feet + (heading * reach).extend(STEEPEST * reach);
        let hit =
            cx.cast_ray(Ray::new(above, DVec3::NEG_Z), 2.0 * STEEPEST * reach, Target::TERRAIN)?;
        (hit.distance > 0.0 && hit.normal.z > WALKABLE).then(|| (hit.point.z - feet.z) / reach)
    };
    // The gentler of two readings, so that the top of a boulder or one crater does not count.
    let [near, far] = [SLOPE_REACH / 2.0, SLOPE_REACH].map(|reach| slope_at(reach).unwrap_or(0.0));
    if near.abs() < far.abs() { near } else { far }
}
