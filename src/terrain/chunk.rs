//! A cube of the field. It is kept as an octree and spread out into a grid only to be edited.
//!
//! The field is a distance to the surface at each corner of each voxel, negative in rock, and is
//! blended linearly in between. Only voxels that the surface crosses keep their distances; the rest
//! merge into ever larger leaves of air or rock.

use glam::{DVec3, IVec3, dvec3};
use xxhash_rust::xxh3::xxh3_64;

use super::Soil;
use super::octree::{Cell, DEPTH, Octree, SIDE, corner};

/// A distance to the surface in 64ths of a voxel, cut off at `REACH`.
pub type Distance = i8;
/// Voxels from the surface at which distances are cut off.
pub const REACH: f64 = 2.0;
/// Corners along a chunk's edge. Those on a face are also held by the chunk next door.
pub const CORNERS: usize = SIDE as usize + 1;

/// The key of the chunk that holds a voxel.
pub fn chunk_of(voxel: IVec3) -> IVec3 {
    voxel >> i32::from(DEPTH)
}

/// The stored form of a distance in voxels.
pub fn quantize(voxels: f64) -> Distance {
    // The cast saturates, and rounds towards 0.
    ((voxels * 64.0 + 0.5_f64.copysign(voxels)) as Distance).max(-Distance::MAX)
}

/// What a leaf of the field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voxel {
    Air,
    Rock,
    /// One voxel with corners on both sides of the surface.
    Surface(Corners, Soil),
}

/// The distances at a voxel's corners, in the order of `corner`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corners(pub [Distance; 8]);

impl Corners {
    /// A bit for each corner that is in rock.
    pub fn signs(self) -> u8 {
        let sign_bits = u64::from_le_bytes(self.0.map(i8::cast_unsigned)) & 0x8080_8080_8080_8080;
        (sign_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
    }

    /// The field at a place in the voxel, whose coordinates run from 0 to 1.
    pub fn at(self, place: DVec3) -> f64 {
        let mix = |a: f64, b: f64, share: f64| a + (b - a) * share;
        let [a, b, c, d] =
            [0, 2, 4, 6].map(|i| mix(self.0[i].into(), self.0[i + 1].into(), place.x));
        mix(mix(a, b, place.y), mix(c, d, place.y), place.z)
    }

    /// The way in which the field grows at a place in the voxel.
    pub fn gradient(self, place: DVec3) -> DVec3 {
        dvec3(
            self.at(place.with_x(1.0)) - self.at(place.with_x(0.0)),
            self.at(place.with_y(1.0)) - self.at(place.with_y(0.0)),
            self.at(place.with_z(1.0)) - self.at(place.with_z(0.0)),
        )
    }
}

/// `SIDE` voxels a side, never changed once made.
#[derive(Debug)]
pub struct Chunk {
    pub voxels: Octree<Voxel>,
    /// The same for the same contents: it stands for the chunk in hashes and in the mesh cache.
    pub digest: u64,
}

impl Chunk {
    /// What fills the whole chunk, if the surface does not cross it.
    pub fn filling(&self) -> Option<Voxel> {
        let (cell, &voxel) = self.voxels.leaves().next()?;
        (cell == Cell::ROOT).then_some(voxel)
    }

    /// Spreads it out for editing.
    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::air();
        for (cell, _) in self.voxels.leaves().filter(|(_, voxel)| **voxel == Voxel::Rock) {
            let size = cell.size();
            for (y, z) in (0..=size).flat_map(|z| (0..=size).map(move |y| (y, z))) {
                let start = Grid::index(cell.origin() + IVec3::new(0, y, z));
                grid.distances[start..=start + size as usize].fill(-Distance::MAX);
            }
        }
        for (cell, voxel) in self.voxels.leaves() {
            if let Voxel::Surface(corners, soil) = *voxel {
                let first = Grid::index(cell.origin());
                grid.soils[first] = soil;
                for (index, distance) in corners.0.into_iter().enumerate() {
                    grid.distances[first + Grid::index(corner(index))] = distance;
                }
            }
        }
        grid
    }
}

/// A chunk spread out, with x counting fastest.
pub struct Grid {
    pub distances: Vec<Distance>,
    /// Each voxel's soil, at the index of its first corner.
    pub soils: Vec<Soil>,
}

impl Grid {
    /// Nothing but air.
    pub fn air() -> Self {
        let count = CORNERS.pow(3);
        Self { distances: vec![Distance::MAX; count], soils: vec![Soil::default(); count] }
    }

    /// Where a corner is kept.
    pub const fn index(at: IVec3) -> usize {
        at.x as usize + CORNERS * (at.y as usize + CORNERS * at.z as usize)
    }

    /// Packs it into an octree.
    pub fn to_chunk(&self) -> Chunk {
        let rows: Vec<u64> = self.distances.as_chunks().0.iter().map(row_signs).collect();
        let voxels = Octree::subdividing(|cell| match cell.size() {
            1 => Some(self.voxel(cell.origin())),
            _ => filling(&rows, cell),
        });
        Chunk { digest: digest(&voxels), voxels }
    }

    fn voxel(&self, at: IVec3) -> Voxel {
        let first = Self::index(at);
        let corners =
            Corners(std::array::from_fn(|i| self.distances[first + Self::index(corner(i))]));
        match corners.signs() {
            0 => Voxel::Air,
            u8::MAX => Voxel::Rock,
            _ => Voxel::Surface(corners, self.soils[first]),
        }
    }
}

fn digest(voxels: &Octree<Voxel>) -> u64 {
    let mut bytes = Vec::with_capacity(voxels.leaves().len() * size_of::<Voxel>());
    for (cell, voxel) in voxels.leaves() {
        // A leaf's first byte tells its kind and its size, and so where the next one begins.
        match *voxel {
            Voxel::Air => bytes.push(cell.size() as u8),
            Voxel::Rock => bytes.push(0x40 | cell.size() as u8),
            Voxel::Surface(corners, soil) => {
                bytes.push(0x80 | soil as u8);
                bytes.extend(corners.0.map(i8::cast_unsigned));
            }
        }
    }
    xxh3_64(&bytes)
}

/// A bit for each corner of a row that is in rock.
fn row_signs(row: &[Distance; CORNERS]) -> u64 {
    let last = u64::from(row[CORNERS - 1] < 0);
    row.as_chunks()
        .0
        .iter()
        .rfold(last, |bits, &eight| bits << 8 | u64::from(Corners(eight).signs()))
}

/// Air or rock, if every corner in the cell agrees.
fn filling(rows: &[u64], cell: Cell) -> Option<Voxel> {
    let (origin, size) = (cell.origin().as_usizevec3(), cell.size() as usize);
    let mask = ((2 << size) - 1) << origin.x;
    let (mut some, mut all) = (0, mask);
    for z in origin.z..=origin.z + size {
        for row in &rows[z * CORNERS + origin.y..][..=size] {
            (some, all) = (some | row & mask, all & row);
        }
        if some != 0 && all != mask {
            return None;
        }
    }
    Some(if some == 0 { Voxel::Air } else { Voxel::Rock })
}
