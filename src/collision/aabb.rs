//! The compact box that the broad phase sorts.

use crate::math::Bounds;

/// A box along the axes, in single precision. Rounding keeps order, so boxes that touched still do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    /// The least x, y and z.
    pub min: [f32; 3],
    /// The greatest x, y and z.
    pub max: [f32; 3],
}

impl Aabb {
    /// Whether the boxes overlap or touch.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        // `&` in place of `&&`: most tests fail, each on an axis that no predictor can guess.
        let along = |i: usize| (self.min[i] <= other.max[i]) & (other.min[i] <= self.max[i]);
        along(0) & along(1) & along(2)
    }

    /// The longer side of its footprint.
    #[inline]
    pub(super) fn breadth(&self) -> f32 {
        (self.max[0] - self.min[0]).max(self.max[1] - self.min[1])
    }
}

impl From<Bounds> for Aabb {
    fn from(bounds: Bounds) -> Self {
        Self { min: bounds.min.as_vec3().into(), max: bounds.max.as_vec3().into() }
    }
}
