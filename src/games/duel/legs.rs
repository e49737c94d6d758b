//! How a wizard walks. Only a small body around the hips collides, so bumps pass under it and it
//! glides along walls. A ray from the hips keeps the feet on the ground.

use super::with_obstacles;
use crate::prelude::*;

/// The underside of the hips and their height, as shares of the wizard's.
const HIPS: f64 = 0.3;
const HIP_HEIGHT: f64 = 0.4;
/// The farthest that the feet follow the ground down in one step, in pixels.
const STICK: f64 = 10.0;
/// The pull on a falling wizard in pixels a step each step, and the fastest fall in pixels a step.
const GRAVITY: f64 = 0.3;
const FASTEST_FALL: f64 = 12.0;
/// How far down the ray looks, in pixels. The shadow lies where it hits.
const REACH: f64 = 400.0;
/// The share of a shove that is left after a step.
const SHOVE_KEPT: f64 = 0.86;
/// The speed at which the walk is at its fullest, in pixels a step.
const FULL_PACE: f64 = 1.3;

const DUST: Burst = Burst::new(8)
    .ring()
    .radius(8.0)
    .speed(20.0, 50.0)
    .size(5.0, 1.0)
    .life(0.4)
    .colors(&[palette::MIST]);
const LAND: Sound = Sound::noise(900.0).lasting(0.12).volume(0.7);

#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Legs {
    /// Pixels walked so far, which drive the animation.
    pub distance: f64,
    /// How hard they are working, from 0 to 1.
    pub effort: f64,
    pub is_grounded: bool,
    /// The point of ground under the feet, and its normal.
    #[schemars(skip)]
    pub ground: Option<(DVec3, DVec3)>,
    /// Pixels a step, downwards.
    fall: f64,
    /// Pixels a step, from a hit.
    #[schemars(skip)]
    shove: DVec2,
}

impl Legs {
    /// Knocks the wizard along at so many pixels a step, which soon die away.
    pub fn shove(&mut self, velocity: DVec2) {
        self.shove = velocity;
    }

    /// Tries to go `way` pixels, and follows the ground or falls. Call it once a step.
    pub fn walk(&mut self, cx: &mut Context, way: DVec2) {
        let from = cx.body().xy();
        move_hips(cx, (way + self.shove).extend(0.0));
        self.shove = if self.shove.length() > 0.05 { self.shove * SHOVE_KEPT } else { DVec2::ZERO };
        self.find_footing(cx);
        let covered = if self.is_grounded { from.distance(cx.body().xy()) } else { 0.0 };
        self.distance += covered;
        self.effort = approach(self.effort, (covered / FULL_PACE).min(1.0), 0.12);
    }

    fn find_footing(&mut self, cx: &mut Context) {
        let (feet, lift) = (cx.body().position(), HIPS * cx.body().height);
        let hit = cx.cast_ray(
            Ray::new(feet + DVec3::Z * lift, DVec3::NEG_Z),
            lift + REACH,
            Target::SOLID.except(cx.id()),
        );
        self.ground = hit.map(|hit| (hit.point, hit.normal));
        let fall = (self.fall + GRAVITY).min(FASTEST_FALL);
        let reach = if self.is_grounded { STICK } else { fall };
        let rise = hit.map(|hit| hit.point.z - feet.z).filter(|&rise| rise >= -reach);
        let moved = move_hips(cx, DVec3::Z * rise.unwrap_or(-fall));
        // The hips can also come to rest on the lip of a narrow hole.
        self.is_grounded = rise.is_some() || moved.floor.is_some();
        if self.is_grounded && fall > FASTEST_FALL / 3.0 {
            cx.burst(DUST, cx.body().position());
            cx.sound(LAND);
        }
        self.fall = if self.is_grounded { 0.0 } else { fall };
    }
}

fn move_hips(cx: &mut Context, way: DVec3) -> Moved {
    let mut hips = *cx.body();
    hips.z += HIPS * hips.height;
    hips.height *= HIP_HEIGHT;
    let moved =
        with_obstacles(cx.id(), |obstacles| cx.sweep(&hips, Motion::by(way).against(obstacles)));
    let feet = cx.body().position() + (moved.position - hips.position());
    cx.body_mut().set_position(feet);
    moved
}
