//! Placing shapes, as GameMaker's `d3d_transform_add_*` functions do.

use glam::{DAffine3, DMat3, DVec3, dvec3};

use crate::math::{dcos, dsin};

/// Moves, turns and scales that act in the order of the calls: turning and then moving spins a
/// shape in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Transform(pub(super) DAffine3);

impl Transform {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self(DAffine3::IDENTITY);

    /// Then moves by `offset`.
    pub fn translate(self, offset: DVec3) -> Self {
        Self(DAffine3::from_translation(offset) * self.0)
    }

    /// Then stretches along each axis, from the origin.
    pub fn scale(self, factors: DVec3) -> Self {
        Self(DAffine3::from_scale(factors) * self.0)
    }

    /// Then turns about the x axis. A quarter turn takes +y to -z: a roll to the right.
    pub fn rotate_x(self, degrees: f64) -> Self {
        let (c, s) = (dcos(degrees), dsin(degrees));
        self.turned(DVec3::X, dvec3(0.0, c, -s), dvec3(0.0, s, c))
    }

    /// Then turns about the y axis. A quarter turn takes +x to +z: the nose goes up.
    pub fn rotate_y(self, degrees: f64) -> Self {
        let (c, s) = (dcos(degrees), dsin(degrees));
        self.turned(dvec3(c, 0.0, s), DVec3::Y, dvec3(-s, 0.0, c))
    }

    /// Then turns about the z axis, as `direction` does. A quarter turn takes +x to -y.
    pub fn rotate_z(self, degrees: f64) -> Self {
        let (c, s) = (dcos(degrees), dsin(degrees));
        self.turned(dvec3(c, -s, 0.0), dvec3(s, c, 0.0), DVec3::Z)
    }

    /// Where it puts `point`.
    pub fn apply(self, point: DVec3) -> DVec3 {
        self.0.transform_point3(point)
    }

    fn turned(self, x: DVec3, y: DVec3, z: DVec3) -> Self {
        Self(DAffine3::from_mat3(DMat3::from_cols(x, y, z)) * self.0)
    }
}
