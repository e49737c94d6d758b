//! Rays against masks. A ray is carried into the mask's own pixels and walked through them.

use glam::IVec2;

use super::Collider;
use crate::math::{Bounds, DVec2, DVec3, Ray, dvec2};

impl Collider<'_> {
    /// How far along `ray` it is first met, within `reach`, and the normal there. A ray that starts
    /// inside meets it at once.
    pub fn cast(&self, ray: Ray, reach: f64) -> Option<(f64, DVec3)> {
        let (distance, normal) =
            if self.is_box() { self.cast_at_box(ray) } else { self.cast_at_pixels(ray, reach) }?;
        (distance <= reach)
            .then(|| if distance < 0.0 { (0.0, -ray.direction) } else { (distance, normal) })
    }

    /// GameMaker's `collision_line`, whatever the z.
    pub fn meets_line(&self, a: DVec2, b: DVec2, precise: bool) -> bool {
        let wall = Self::with_all_z(*self);
        let (ray, length) = (Ray::new(a.extend(0.0), (b - a).extend(0.0)), a.distance(b));
        if precise {
            wall.cast(ray, length).is_some()
        } else {
            wall.cast_at_box(ray).is_some_and(|(distance, _)| distance <= length)
        }
    }

    fn with_all_z(mut self) -> Self {
        (self.bottom, self.top) = (-1.0, 1.0);
        self
    }

    fn cast_at_box(&self, ray: Ray) -> Option<(f64, DVec3)> {
        self.bounds().crossing(ray).map(|(enter, _, normal)| (enter, normal))
    }

    fn cast_at_pixels(&self, ray: Ray, reach: f64) -> Option<(f64, DVec3)> {
        let area = self.mask.pixel_box();
        let (first, last) = (IVec2::new(area.left, area.top), IVec2::new(area.right, area.bottom));
        let from = self.to_mask(ray.origin.truncate() - self.at.as_dvec2());
        // Not normalised, so that distances along it are still the room's.
        let local = Ray {
            origin: (from + self.mask.origin().as_dvec2()).extend(ray.origin.z),
            direction: self.to_mask(ray.direction.truncate()).extend(ray.direction.z),
        };
        if !(local.origin + local.direction).is_finite() {
            return None;
        }
        let (min, max) = (first.as_dvec2(), (last + 1).as_dvec2());
        let solid = Bounds { min: min.extend(self.bottom), max: max.extend(self.top) };
        let (mut distance, leave, mut normal) = solid.crossing(local)?;
        let mut cell = local.at(distance.max(0.0)).truncate().floor().as_ivec2().clamp(first, last);
        while !self.mask.get(cell.x, cell.y) {
            let exit = |axis: usize| match local.direction[axis] {
                0.0 => f64::INFINITY,
                along => {
                    (f64::from(cell[axis] + i32::from(along > 0.0)) - local.origin[axis]) / along
                }
            };
            let axis = usize::from(exit(1) < exit(0));
            let way = local.direction[axis].signum();
            (distance, normal) = (exit(axis), DVec3::AXES[axis] * -way);
            cell[axis] += way as i32;
            if distance > leave.min(reach) || !area.contains(cell.x, cell.y) {
                return None;
            }
        }
        let side = dvec2(self.turn.x, -self.turn.y).rotate(normal.truncate() * self.scale.signum());
        Some((distance, side.extend(normal.z)))
    }
}
