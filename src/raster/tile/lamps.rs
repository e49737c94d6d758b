//! Point lights. A pixel's place comes from its depth and its normal from its neighbours', so a
//! lamp lights the largest face as well as the smallest, and costs nothing per vertex.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};

use crate::raster::DrawList;
use crate::raster::lanes::*;
use crate::raster::lens::Lens;

pub(super) const MAX_LAMPS: usize = 32;
/// How many times its own colour a surface shows right beside a white lamp of strength 1.
const BRIGHTNESS: f64 = 1.3;
/// The share of a lamp's light on a face that is edge on to it, so that low lamps light the ground.
const GRAZING: f32 = 0.45;

/// A point light in the view's terms: x to the right, y down and z ahead.
pub(super) struct Lamp {
    position: Vec3,
    range: f32,
    color: [f32; 3],
}

impl Lamp {
    /// The lamps that reach into the view.
    pub fn all(list: &DrawList, lens: &Lens) -> Vec<Self> {
        let shines = list.lights.iter().filter(|light| {
            let seen = list.may_show(
                crate::math::Bounds::between(light.position, light.position).grown(light.range),
            );
            seen && light.range > 0.0 && light.strength > 0.0
        });
        let lamps = shines.map(|light| Self {
            position: (lens.to_view * (light.position - lens.eye)).as_vec3(),
            range: light.range as f32,
            color: light
                .color
                .shares()
                .map(|share| (share * light.strength.min(1e3) * BRIGHTNESS) as f32),
        });
        let mut lamps: Vec<Self> = lamps.collect();
        lamps.sort_by(|a, b| {
            (a.position.length() - a.range).total_cmp(&(b.position.length() - b.range))
        });
        lamps.truncate(MAX_LAMPS);
        lamps
    }

    /// Whether it may reach between the rays whose x and y at a depth of 1 are `min` and `max`.
    pub fn reaches(&self, min: Vec2, max: Vec2) -> bool {
        let Vec3 { x, y, z } = self.position;
        let sides = [(x, min.x), (-x, -max.x), (y, min.y), (-y, -max.y)];
        sides.iter().all(|&(at, ray)| at - ray * z >= -self.range * (1.0 + ray * ray).sqrt())
    }
}

/// The light on a block from the lamps whose bits are set in `chosen`.
///
/// `ray` is each pixel's x and y at a depth of 1, and `slope` the change of nearness with those.
#[inline(always)]
pub(super) fn lamplight<S: Simd>(
    lamps: &[Lamp],
    chosen: u64,
    ray: [Floats<S>; 2],
    nearness: Floats<S>,
    slope: [Floats<S>; 2],
) -> [Floats<S>; 3] {
    let depth = Floats::splat(nearness.simd, 1.0) / nearness;
    let place = [ray[0] * depth, ray[1] * depth, depth];
    // The face's plane is where the product with this is 1, so it points away from the camera.
    let away = [slope[0], slope[1], nearness - ray[0] * slope[0] - ray[1] * slope[1]];
    let to_unit = inverse_root(dot(away, away)) * (1.0 - GRAZING / 2.0);
    let mut sum = [Floats::splat(depth.simd, 0.0); 3];
    for index in set_bits(chosen) {
        let lamp = &lamps[index];
        let from_lamp = each!(i in [0, 1, 2] => place[i] - lamp.position[i]);
        let squared = dot(from_lamp, from_lamp);
        if squared.simd_lt(lamp.range * lamp.range).any_true() {
            let per_distance = inverse_root(squared);
            let left = (squared * per_distance).mul_add(-1.0 / lamp.range, 1.0).max(0.0);
            let facing = saturate((dot(away, from_lamp) * per_distance).mul_add(to_unit, GRAZING));
            let light = left * left * facing;
            each!(i in [0, 1, 2] => sum[i] = light.mul_add(lamp.color[i], sum[i]));
        }
    }
    sum
}
