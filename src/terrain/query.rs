//! What collision asks of the field. The answers are exact for the blended field, so boxes and rays
//! agree on where the surface is.

use glam::{DVec2, DVec3, IVec3};

use super::chunk::{Corners, Voxel, chunk_of};
use super::octree::{Cell, SIDE, corner};
use super::{Soil, Terrain, floor, lattice};
use crate::math::{Bounds, Ray};

/// Halvings in the search for a crossing. They leave it within a billionth of the first interval.
const HALVINGS: u32 = 30;

impl Terrain {
    /// Whether there is rock inside a box. One that only rests on the surface is clear.
    pub fn overlaps(&self, bounds: Bounds) -> bool {
        let Some(all) = self.bounds.filter(|all| all.touches(bounds)) else { return false };
        let min = bounds.min.max(all.min) / self.voxel;
        let max = bounds.max.min(all.max) / self.voxel;
        let first = floor(min);
        let last = (-floor(-max) - 1).max(first);
        let within = |key: IVec3| {
            let Some(chunk) = self.chunk(key) else { return false };
            let origin = key * SIDE;
            let [first, last] =
                [first, last].map(|at| (at - origin).clamp(IVec3::ZERO, IVec3::splat(SIDE - 1)));
            chunk.voxels.any(first, last, &|cell, voxel| match *voxel {
                Voxel::Air => false,
                Voxel::Rock => true,
                Voxel::Surface(corners, _) => {
                    let origin = (origin + cell.origin()).as_dvec3();
                    rock_within(corners, min - origin, max - origin)
                }
            })
        };
        let (low, high) = (chunk_of(first), chunk_of(last));
        if (high - low + 1).as_dvec3().element_product() <= self.chunks.len() as f64 {
            return lattice(low, high).any(within);
        }
        self.keys().filter(|key| key.clamp(low, high) == *key).any(within)
    }

    /// The distance along a ray to the first rock within `reach`, and the surface's normal there.
    /// A ray that starts in rock hits at once.
    pub fn cast(&self, ray: Ray, reach: f64) -> Option<(f64, DVec3)> {
        if !(ray.origin.is_finite() && ray.direction.is_normalized() && reach >= 0.0) {
            return None;
        }
        let (enter, leave, _) = self.bounds?.crossing(ray)?;
        let (start, way) = (enter.max(0.0), ray.direction);
        let end = (leave.min(reach) - start) / self.voxel;
        let all = self.bounds?;
        let ray =
            Ray { origin: ray.at(start).clamp(all.min, all.max) / self.voxel, direction: way };
        let (mut along, mut at) = (0.0, floor(ray.origin));
        while along <= end {
            let (origin, size, voxel) = self.leaf(at);
            let far = IVec3::select(way.cmpgt(DVec3::ZERO), origin + size, origin);
            let exits = (far.as_dvec3() - ray.origin) / way;
            let exits = DVec3::select(way.cmpeq(DVec3::ZERO), DVec3::INFINITY, exits);
            let exit = exits.min_element().max(along);
            let hit = match voxel {
                Voxel::Air => None,
                Voxel::Rock => Some((0.0, -way)),
                Voxel::Surface(corners, _) => {
                    let entry = Ray { origin: ray.at(along) - origin.as_dvec3(), direction: way };
                    first_rock(corners, entry, exit.min(end) - along).map(|inside| {
                        (inside, corners.gradient(entry.at(inside)).normalize_or(-way))
                    })
                }
            };
            if let Some((inside, normal)) = hit {
                return Some((start + (along + inside) * self.voxel, normal));
            }
            // Whole numbers choose the next leaf, and never turn back, so rounding cannot stall it.
            let here = floor(ray.at(exit)).clamp(origin, origin + size - 1);
            at = IVec3::select(way.cmpgt(DVec3::ZERO), at.max(here), at.min(here));
            let axis = exits.min_position();
            at[axis] = far[axis] - i32::from(way[axis] < 0.0);
            along = exit;
        }
        None
    }

    /// The height of the highest rock at a place on the map.
    pub fn top(&self, at: DVec2) -> Option<f64> {
        let sky = self.bounds?.max.z;
        let (drop, _) = self.cast(Ray::new(at.extend(sky), DVec3::NEG_Z), f64::INFINITY)?;
        Some(sky - drop)
    }

    /// The height at which a level rectangle, lowered from the sky, comes to rest on rock.
    pub fn top_within(&self, min: DVec2, max: DVec2) -> Option<f64> {
        let all = self.bounds?;
        let blocked = |z| self.overlaps(Bounds { min: min.extend(z), max: max.extend(all.max.z) });
        blocked(all.min.z).then(|| last_clear(all.max.z, all.min.z, blocked))
    }

    /// What the surface is made of at a point on it, such as where a ray hit.
    pub fn soil(&self, point: DVec3) -> Option<Soil> {
        let all = self.bounds?;
        // A point on a voxel's face may belong to the voxel on either side.
        let [min, max] =
            [-1e-3, 1e-3].map(|nudge| floor(point.max(all.min).min(all.max) / self.voxel + nudge));
        lattice(min, max).find_map(|at| match self.leaf(at) {
            (_, _, Voxel::Surface(_, soil)) => Some(soil),
            _ => None,
        })
    }

    /// The first corner, the size and the contents of the leaf that holds a voxel.
    fn leaf(&self, at: IVec3) -> (IVec3, i32, Voxel) {
        let key = chunk_of(at);
        let (cell, &voxel) = match self.chunk(key) {
            Some(chunk) => chunk.voxels.leaf(at - key * SIDE),
            None => (Cell::ROOT, &Voxel::Air),
        };
        (key * SIDE + cell.origin(), cell.size(), voxel)
    }
}

/// Whether the part of a box that is inside a voxel holds rock. The field is linear along each
/// axis, so it is least at one of that part's corners.
fn rock_within(corners: Corners, min: DVec3, max: DVec3) -> bool {
    let [min, max] = [min, max].map(|at| at.clamp(DVec3::ZERO, DVec3::ONE));
    (0..8).any(|index| corners.at(DVec3::select(corner(index).cmpeq(IVec3::ONE), max, min)) < 0.0)
}

/// How far a ray goes through a voxel before it is in rock, if that is within `length`.
fn first_rock(corners: Corners, ray: Ray, length: f64) -> Option<f64> {
    let field = |share: f64| corners.at(ray.at(share * length));
    let [f0, f1, f2, f3] = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0].map(field);
    if f0 < 0.0 {
        return Some(0.0);
    }
    // Along a line the field is the cubic through those four values. It can dip into rock and come
    // out again only around its one local minimum.
    let a = 4.5 * (f3 - f0) + 13.5 * (f1 - f2);
    let b = 9.0 * f0 - 22.5 * f1 + 18.0 * f2 - 4.5 * f3;
    let c = f3 - f0 - a - b;
    let root = (b * b - 3.0 * a * c).sqrt();
    let dip = if b > 0.0 { -c / (b + root) } else { (root - b) / (3.0 * a) };
    let rock = [dip, 1.0].into_iter().find(|&at| at > 0.0 && at <= 1.0 && field(at) < 0.0)?;
    Some(length * last_clear(0.0, rock, |at| ((a * at + b) * at + c) * at + f0 < 0.0))
}

/// The value between `clear` and `rock` that is nearest to the rock and not `blocked`.
fn last_clear(mut clear: f64, mut rock: f64, blocked: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..HALVINGS {
        let middle = clear.midpoint(rock);
        *(if blocked(middle) { &mut rock } else { &mut clear }) = middle;
    }
    clear
}
