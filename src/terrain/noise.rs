//! Smooth seeded noise from whole-number arithmetic, the same on every system.

use glam::{DVec2, DVec3, IVec3};

use super::octree::corner;
use crate::math::lerp;

/// A number from -1 to 1 that depends only on the arguments.
pub fn scatter(seed: u32, at: IVec3) -> f64 {
    let at = at.as_uvec3();
    let mut bits = seed.wrapping_mul(0x9e37_79b9)
        ^ at.x.wrapping_mul(0x85eb_ca6b)
        ^ at.y.wrapping_mul(0xc2b2_ae35)
        ^ at.z.wrapping_mul(0x27d4_eb2f);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 13).wrapping_mul(0x297a_2d39);
    f64::from((bits ^ bits >> 16).cast_signed()) / f64::from(i32::MAX)
}

/// The lattice cell of `point`, and eased shares of the way across it.
fn locate(point: DVec3) -> (IVec3, DVec3) {
    let cell = super::floor(point);
    let share = point - cell.as_dvec3();
    (cell, share * share * (3.0 - 2.0 * share))
}

fn layer(seed: u32, cell: IVec3, share: DVec3) -> f64 {
    let [a, b, c, d] = [0, 1, 2, 3].map(|index| scatter(seed, cell.wrapping_add(corner(index))));
    lerp(lerp(a, b, share.x), lerp(c, d, share.x), share.y)
}

/// Lumps in space, about 1 across, from -1 to 1.
pub fn lumps(seed: u32, point: DVec3) -> f64 {
    let (cell, share) = locate(point);
    lerp(layer(seed, cell, share), layer(seed, cell.wrapping_add(IVec3::Z), share), share.z)
}

/// Hills on a plane, about 1 across with smaller ones on top, from -1 to 1.
pub fn hills(seed: u32, mut point: DVec2) -> f64 {
    /// Each layer is turned against the last, which hides the lattice, and is twice as fine.
    const NEXT: DVec2 = DVec2::new(1.6, 1.2);
    let mut sum = 0.0;
    for (octave, weight) in (0..).zip([0.66, 0.25, 0.09]) {
        let (cell, share) = locate(point.extend(0.0));
        sum += weight * layer(seed, cell.with_z(octave), share);
        point = NEXT.rotate(point) + 0.37;
    }
    sum
}
