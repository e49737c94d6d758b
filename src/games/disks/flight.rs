//! Where disks are thrown from, and how. Places are in the stand's frame: x ahead, y to the right.

use super::UNIT;
use crate::prelude::*;

/// Pixels a step, each step.
pub(super) const GRAVITY: f64 = 9.8 * UNIT * STEP * STEP;
/// The slowest and fastest launch in the easiest round and in the hardest, in units a second.
const SPEEDS: [[f64; 2]; 2] = [[11.0, 15.0], [21.0, 30.0]];
/// A throw is taken only if it stays clear of the view's edges for this many steps on end.
const STEPS_IN_VIEW: usize = 60;
const CLEARANCE: f64 = 8.0;
const TRIES: usize = 12;

/// The eye's height in pixels, and the degrees that it looks up.
const EYE_HEIGHT: f64 = 30.0;
const EYE_PITCH: f64 = 10.0;

/// The mouths of the traps.
pub(super) const BUNKER: DVec3 = dvec3(225.0, 0.0, 8.0);
pub(super) const TOWERS: [DVec3; 2] = [dvec3(340.0, -235.0, 58.0), dvec3(340.0, 235.0, 58.0)];
pub(super) const PITS: [DVec3; 2] = [dvec3(390.0, -110.0, 6.0), dvec3(390.0, 110.0, 6.0)];
pub(super) const FAR_TOWER: DVec3 = dvec3(760.0, 0.0, 58.0);

/// A way of throwing a disk.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Flight {
    /// From the bunker in front, into the distance.
    Away,
    /// From a tower at one side, across the view.
    Across,
    /// From a pit, almost straight up.
    Up,
    /// From the far tower, towards the stand.
    Incoming,
}

/// A place and a velocity, in pixels a step.
#[derive(Clone, Copy)]
pub(super) struct Throw {
    pub from: DVec3,
    pub velocity: DVec3,
}

/// From the stand's frame to the room.
pub(super) fn placed(stand: &Body) -> Transform {
    Transform::IDENTITY.rotate_z(stand.direction()).translate(stand.position())
}

/// The view from the stand.
pub(super) fn camera(stand: &Body) -> Camera {
    let eye = stand.position() + DVec3::Z * EYE_HEIGHT;
    Camera::looking(eye, eye + towards(stand.direction(), EYE_PITCH) * TOWERS[0].x)
}

fn towards(direction: f64, elevation: f64) -> DVec3 {
    lengthdir(dcos(elevation), direction).extend(dsin(elevation))
}

impl Flight {
    /// A random throw from the stand that `cx` is, at a `difficulty` from 0 to 1. Odd and even
    /// numbers go to opposite sides, so that the disks of a volley part.
    pub fn throw(self, cx: &mut Context, number: u32, difficulty: f64) -> Throw {
        let stand = *cx.body();
        let fair = (0..TRIES)
            .map(|_| self.attempt(cx, number as usize % 2, difficulty))
            .find(|throw| throw.is_fair(camera(&stand)));
        fair.unwrap_or_else(|| Throw::new(&stand, BUNKER, 0.0, 45.0, SPEEDS[0][1]))
    }

    fn attempt(self, cx: &mut Context, side: usize, difficulty: f64) -> Throw {
        let [slowest, fastest] = [0, 1].map(|end| lerp(SPEEDS[0][end], SPEEDS[1][end], difficulty));
        let speed = cx.random_range(slowest, fastest);

        let inwards = if side == 0 { -1.0 } else { 1.0 };
        let swerve = cx.random_range(-1.0, 1.0);
        let fan = inwards * (0.55 + 0.45 * swerve);
        // Fast disks fly lower, or they would leave by the top of the view.
        let lift = cx.random_range(0.8, 1.2) * SPEEDS[0][1] / speed.max(SPEEDS[0][1]);
        let (from, direction, elevation, speed) = match self {
            Self::Away => (BUNKER - DVec3::Y * 12.0 * fan, 40.0 * fan, 48.0 * lift, speed),
            Self::Across => (TOWERS[side], inwards * (88.0 + 14.0 * swerve), 42.0 * lift, speed),
            Self::Up => (PITS[side], inwards * 90.0, 86.0 + 16.0 * swerve, lerp(speed, 16.0, 0.7)),
            Self::Incoming => (FAR_TOWER, 180.0 + 20.0 * fan, 44.0 * lift, speed),
        };
        Throw::new(cx.body(), from, direction, elevation, speed)
    }
}

impl Throw {
    /// `speed` is in units a second.
    fn new(stand: &Body, from: DVec3, direction: f64, elevation: f64, speed: f64) -> Self {
        let velocity = towards(stand.direction() + direction, elevation) * speed * UNIT * STEP;
        Self { from: placed(stand).apply(from), velocity }
    }

    /// Whether it is in view and above the ground from its launch for long enough to be shot.
    fn is_fair(mut self, camera: Camera) -> bool {
        let ground = camera.position.z - EYE_HEIGHT;
        let view = dvec2(VIEW_WIDTH.into(), VIEW_HEIGHT.into());
        (0..STEPS_IN_VIEW).all(|_| {
            self.velocity.z -= GRAVITY;
            self.from += self.velocity;
            let inside = |at: DVec2| at.min(view - at).min_element() > CLEARANCE;
            self.from.z > ground && camera.project(self.from).is_some_and(inside)
        })
    }
}
