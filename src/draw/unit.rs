//! The d3d shapes, each filling the cube from (0, 0, 0) to (1, 1, 1). Side textures are upright.

use glam::{DAffine3, DVec2, DVec3, dvec2, dvec3};

use super::faces::{Faces, vertex};
use crate::math::{dcos, dsin};

/// The corners of the unit square, in order.
pub(super) const SQUARE: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];

/// A shape, with the number of sides of those that are round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Unit {
    Block,
    /// The square at z 0, seen from both sides.
    Sheet,
    Cylinder(u32),
    Cone(u32),
    Ellipsoid(u32),
}

/// Takes the unit cube to the box between two corners.
pub(super) fn fitted(a: DVec3, b: DVec3) -> DAffine3 {
    DAffine3::from_translation(a.min(b)) * DAffine3::from_scale((b - a).abs())
}

impl Unit {
    /// Its faces, each showing the whole texture.
    pub fn faces(self) -> Faces {
        let mut faces = Faces::default();
        match self {
            Self::Block => block(&mut faces),
            Self::Sheet => {
                for normal in [DVec3::Z, DVec3::NEG_Z] {
                    faces.polygon(&SQUARE.map(|at| vertex(at.extend(0.0), normal, at)));
                }
            }
            Self::Cylinder(steps) => {
                lathe(&mut faces, steps, &[(dvec2(0.5, 1.0), 0.0), (dvec2(0.5, 0.0), 0.0)]);
                lid(&mut faces, steps, 0.0, DVec3::NEG_Z);
                lid(&mut faces, steps, 1.0, DVec3::Z);
            }
            Self::Cone(steps) => {
                let slope = 26.57;
                lathe(&mut faces, steps, &[(dvec2(0.0, 1.0), slope), (dvec2(0.5, 0.0), slope)]);
                lid(&mut faces, steps, 0.0, DVec3::NEG_Z);
            }
            Self::Ellipsoid(steps) => {
                let bands = steps.div_ceil(2);
                let rings = (0..=bands).map(|band| {
                    let latitude = 90.0 - 180.0 * f64::from(band) / f64::from(bands);
                    (dvec2(dcos(latitude), 1.0 + dsin(latitude)) / 2.0, latitude)
                });
                lathe(&mut faces, steps, &rings.collect::<Vec<_>>());
            }
        }

        faces
    }
}

fn block(faces: &mut Faces) {
    for (z, normal) in [(0.0, DVec3::NEG_Z), (1.0, DVec3::Z)] {
        faces.polygon(&SQUARE.map(|at| vertex(at.extend(z), normal, at)));
    }
    for side in 0..4 {
        let (left, right) = (SQUARE[(side + 1) % 4], SQUARE[side]);
        let normal = (right - left).perp().extend(0.0);
        faces.polygon(
            &SQUARE.map(|uv| vertex(left.lerp(right, uv.x).extend(1.0 - uv.y), normal, uv)),
        );
    }
}

/// The unit vector `step` of `steps` of the way round, from +x towards +y.
fn spoke(step: u32, steps: u32) -> DVec2 {
    let degrees = 360.0 * f64::from(step) / f64::from(steps);
    dvec2(dcos(degrees), dsin(degrees))
}

/// Spins a profile, given from the top down as (radius, z) and the latitude of its normal.
fn lathe(faces: &mut Faces, steps: u32, profile: &[(DVec2, f64)]) {
    let first = faces.vertices.len() as u32;
    for (ring, &(point, latitude)) in profile.iter().enumerate() {
        for step in 0..=steps {
            let out = spoke(step, steps);
            let uv = dvec2(
                1.0 - f64::from(step) / f64::from(steps),
                ring as f64 / (profile.len() - 1) as f64,
            );
            let normal = (out * dcos(latitude)).extend(dsin(latitude));
            faces.vertices.push(vertex((out * point.x + 0.5).extend(point.y), normal, uv));
        }
    }
    for ring in 0..profile.len() as u32 - 1 {
        for step in 0..steps {
            let upper = first + ring * (steps + 1) + step;
            let lower = upper + steps + 1;
            faces.triangles.extend([[upper, lower, lower + 1], [upper, lower + 1, upper + 1]]);
        }
    }
}

fn lid(faces: &mut Faces, steps: u32, z: f64, normal: DVec3) {
    let rim = (0..steps).map(|step| spoke(step, steps) / 2.0 + 0.5);
    faces.polygon(&rim.map(|at| vertex(dvec3(at.x, at.y, z), normal, at)).collect::<Vec<_>>());
}
