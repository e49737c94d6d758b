//! Boxes in space.

use glam::DVec3;

use super::Ray;

/// A box along the axes, from `min` to `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The corner with the least x, y and z.
    pub min: DVec3,
    /// The corner with the greatest x, y and z.
    pub max: DVec3,
}

impl Bounds {
    /// The box between two opposite corners, given in any order.
    pub fn between(a: DVec3, b: DVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The middle of the box.
    pub fn centre(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// Its length along each axis.
    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    /// The box with `margin` added on every side.
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box shifted by `offset`.
    pub fn moved(self, offset: DVec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the boxes overlap or touch.
    pub fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Where a ray is inside the box: the distances at which it enters and leaves, and the normal
    /// of the face it enters by. A ray that starts inside enters at a negative distance.
    pub(crate) fn crossing(self, ray: Ray) -> Option<(f64, f64, DVec3)> {
        let (mut enter, mut leave, mut normal) = (f64::NEG_INFINITY, f64::INFINITY, DVec3::ZERO);
        for axis in 0..3 {
            let (from, along) = (ray.origin[axis], ray.direction[axis]);
            if along == 0.0 {
                if !(self.min[axis]..self.max[axis]).contains(&from) {
                    return None;
                }
                continue;
            }
            let (a, b) = ((self.min[axis] - from) / along, (self.max[axis] - from) / along);
            if a.min(b) > enter {
                (enter, normal) = (a.min(b), DVec3::AXES[axis] * -along.signum());
            }
            leave = leave.min(a.max(b));
        }
        (enter <= leave && leave > 0.0).then_some((enter, leave, normal))
    }
}
