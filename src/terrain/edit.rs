//! Changing the field. An edit replaces the chunks that it alters and shares all the others.
//!
//! No chunk's result depends on another's, so they are made on every core.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{DVec3, IVec3};
use rayon::prelude::*;

use super::chunk::{Chunk, Distance, Grid, REACH, Voxel, chunk_of, quantize};
use super::octree::SIDE;
use super::{Land, Shape, Soil, Terrain, floor, lattice};
use crate::math::{Bounds, MAX_COORDINATE};

/// The least and greatest edge of a voxel, in pixels.
const VOXEL_SIZES: std::ops::RangeInclusive<f64> = 1.0..=256.0;
/// The most chunks that a terrain holds.
const MAX_CHUNKS: usize = 4096;
/// The most octree leaves in the chunks of all lands. Jagged hills have many more than smooth ones.
const MAX_LEAVES: usize = 8_000_000;
/// The most lands and shapes that go into a terrain. Blasts do not count.
const MAX_SHAPES: u32 = 1000;
/// The most voxels in the boxes around those shapes, all together.
const MAX_SHAPED_VOXELS: u64 = 32_000_000;
/// The greatest radius of a blast, in voxels.
const MAX_BLAST: f64 = 32.0;

/// Why terrain refused a change. It is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TerrainError {
    /// Part of the shape is too far away, or is not a number.
    #[error("terrain must lie within {MAX_COORDINATE} pixels of the origin")]
    OutOfRange,
    /// The voxel size is outside its range.
    #[error("a voxel must be {} to {} pixels across", VOXEL_SIZES.start(), VOXEL_SIZES.end())]
    VoxelSize,
    /// The terrain already has voxels of this other size.
    #[error("all the terrain of a room has one voxel size, and here it is already {0}")]
    MixedVoxels(f64),
    /// The terrain would have too many chunks.
    #[error(
        "terrain is limited to {MAX_CHUNKS} chunks of {SIDE} voxels a side; make it smaller or its voxels larger"
    )]
    TooLarge,
    /// The land's surface is too intricate.
    #[error(
        "terrain is limited to {MAX_LEAVES} cells; make its hills lower or wider, or its voxels larger"
    )]
    TooRough,
    /// There are too many shapes.
    #[error("terrain is limited to {MAX_SHAPES} shapes")]
    TooManyShapes,
    /// The shapes are too large, taken together.
    #[error(
        "the shapes of a terrain are limited to {MAX_SHAPED_VOXELS} voxels in all; make them smaller or the voxels larger"
    )]
    ShapesTooLarge,
}

#[derive(Clone, Copy, PartialEq)]
enum Edit {
    Add,
    Carve,
    Cover,
}

/// The corners that an edit can reach, in voxels, with both ends included.
#[derive(Clone, Copy)]
struct Region {
    min: IVec3,
    max: IVec3,
}

impl Region {
    fn around(bounds: Bounds, voxel: f64) -> Result<Self, TerrainError> {
        let near = |corner: DVec3| corner.abs().cmple(DVec3::splat(MAX_COORDINATE)).all();
        if !near(bounds.min) || !near(bounds.max) {
            return Err(TerrainError::OutOfRange);
        }
        Ok(Self {
            min: floor(bounds.min / voxel - REACH) + 1,
            max: floor(bounds.max / voxel + REACH),
        })
    }

    /// The chunks that hold any of it. A corner on a face belongs to the chunks on both sides.
    fn chunks(self) -> Self {
        Self { min: chunk_of(self.min - 1), max: chunk_of(self.max) }
    }

    fn count(self) -> u64 {
        (self.max - self.min + 1).as_dvec3().element_product() as u64
    }
}

impl Terrain {
    /// Adds a slab of hills. The first one sets the voxel size and the colours.
    pub fn add_land(&mut self, land: &Land) -> Result<(), TerrainError> {
        if !VOXEL_SIZES.contains(&land.voxel) {
            return Err(TerrainError::VoxelSize);
        }
        if !self.is_empty() && land.voxel != self.voxel {
            return Err(TerrainError::MixedVoxels(self.voxel));
        }
        let chunks = Region::around(land.bounds(), land.voxel)?.chunks();
        // Lands that overlap add no chunks, yet each takes its time.
        let land_chunks = self.land_chunks.saturating_add(chunks.count());
        if land_chunks > MAX_CHUNKS as u64 {
            return Err(TerrainError::TooLarge);
        }
        self.check_room(chunks)?;
        let filled = self.filled_with(land, chunks).ok_or(TerrainError::TooRough)?;
        self.count_shape(0)?;
        if self.land_chunks == 0 {
            (self.voxel, self.theme, self.level) = (land.voxel, land.theme, land.centre.z);
        }
        self.land_chunks = land_chunks;
        self.grow(land.bounds());
        self.store(filled);
        Ok(())
    }

    /// Fills a shape with rock.
    pub fn add(&mut self, shape: &Shape) -> Result<(), TerrainError> {
        let region = Region::around(shape.bounds(), self.voxel)?;
        self.check_room(region.chunks())?;
        self.count_shape(region.count())?;
        self.grow(shape.bounds());
        self.apply(Edit::Add, shape, region);
        Ok(())
    }

    /// Empties a shape of rock.
    pub fn carve(&mut self, shape: &Shape) -> Result<(), TerrainError> {
        self.alter(Edit::Carve, shape)
    }

    /// Gives the surface inside a shape the shape's soil, and moves nothing.
    pub fn cover(&mut self, shape: &Shape) -> Result<(), TerrainError> {
        self.alter(Edit::Cover, shape)
    }

    /// Blows a scorched, round hole of up to 32 voxels' radius. There may be any number of these.
    pub fn blast(&mut self, centre: DVec3, radius: f64) {
        let size = DVec3::splat(2.0 * radius.min(MAX_BLAST * self.voxel));
        let ball = Shape::ball(centre, size).with_soil(Soil::Scorched);
        if radius > 0.0
            && let Ok(region) = Region::around(ball.bounds(), self.voxel)
        {
            self.apply(Edit::Carve, &ball, region);
        }
    }

    fn alter(&mut self, edit: Edit, shape: &Shape) -> Result<(), TerrainError> {
        let region = Region::around(shape.bounds(), self.voxel)?;
        self.count_shape(region.count())?;
        self.apply(edit, shape, region);
        Ok(())
    }

    fn check_room(&self, chunks: Region) -> Result<(), TerrainError> {
        let missing = || lattice(chunks.min, chunks.max).filter(|&key| self.chunk(key).is_none());
        let fits = chunks.count() <= MAX_CHUNKS as u64
            && self.chunks.len() + missing().count() <= MAX_CHUNKS;
        if fits { Ok(()) } else { Err(TerrainError::TooLarge) }
    }

    fn count_shape(&mut self, voxels: u64) -> Result<(), TerrainError> {
        if self.shapes == MAX_SHAPES {
            return Err(TerrainError::TooManyShapes);
        }
        if voxels > MAX_SHAPED_VOXELS - self.shaped_voxels {
            return Err(TerrainError::ShapesTooLarge);
        }
        self.shapes += 1;
        self.shaped_voxels += voxels;
        Ok(())
    }

    fn grow(&mut self, added: Bounds) {
        // Blending between corners can put the surface a little outside the shape.
        let added = added.grown(self.voxel);
        self.bounds = Some(self.bounds.map_or(added, |bounds| bounds.union(added)));
    }

    /// These chunks with the land in them. It gives up as soon as they have too many leaves.
    fn filled_with(&self, land: &Land, chunks: Region) -> Option<Vec<(IVec3, Chunk)>> {
        let count = |chunk: &Chunk| chunk.voxels.leaves().len();
        let leaves = &AtomicUsize::new(self.chunks.values().map(|chunk| count(chunk)).sum());
        let fill_column = |column: IVec3| {
            let survey = land.survey(column * SIDE);
            let top = chunks.max.z.min((survey.ceiling() / f64::from(SIDE)).floor() as i32);
            lattice(column, column.with_z(top)).map(move |key| {
                let mut grid = self.grid(key);
                survey.fill(&mut grid, key.z * SIDE);
                let chunk = grid.to_chunk();
                let total = leaves.fetch_add(count(&chunk), Ordering::Relaxed) + count(&chunk);
                (total <= MAX_LEAVES).then_some((key, chunk))
            })
        };
        let columns: Vec<_> = lattice(chunks.min, chunks.max.with_z(chunks.min.z)).collect();
        columns.into_par_iter().flat_map_iter(fill_column).collect()
    }

    fn apply(&mut self, edit: Edit, shape: &Shape, region: Region) {
        let chunks = region.chunks();
        let keys: Vec<_> = lattice(chunks.min, chunks.max)
            .filter(|&key| edit == Edit::Add || self.chunk(key).is_some())
            .collect();
        let edited = |key| Some((key, self.edited(key, edit, shape, region)?));
        self.store(keys.into_par_iter().filter_map(edited).collect());
    }

    /// A chunk after an edit, if that changes it.
    fn edited(&self, key: IVec3, edit: Edit, shape: &Shape, region: Region) -> Option<Chunk> {
        let (origin, mut grid) = (key * SIDE, self.grid(key));
        let min = (region.min - origin).max(IVec3::ZERO);
        let max = (region.max - origin).min(IVec3::splat(SIDE));
        let distance = |at: DVec3| shape.distance(at * self.voxel, REACH * self.voxel) / self.voxel;
        let mut changed = false;
        for at in lattice(min, max) {
            let corner = (origin + at).as_dvec3();
            let (index, from_corner) = (Grid::index(at), distance(corner));
            let old = (grid.distances[index], grid.soils[index]);
            let is_soiled = from_corner < -REACH
                || from_corner < REACH && distance(corner + 0.5) < edit.soil_reach();
            let new = (
                edit.combine(old.0, quantize(from_corner)),
                if is_soiled { shape.soil } else { old.1 },
            );
            (grid.distances[index], grid.soils[index]) = new;
            changed |= new != old;
        }
        changed.then(|| grid.to_chunk())
    }

    fn grid(&self, key: IVec3) -> Grid {
        self.chunk(key).map_or_else(Grid::air, |chunk| chunk.to_grid())
    }

    fn store(&mut self, made: Vec<(IVec3, Chunk)>) {
        for (key, chunk) in made {
            if self.chunk(key).is_some_and(|old| old.digest == chunk.digest) {
                continue;
            }
            let chunks = Arc::make_mut(&mut self.chunks);
            match chunk.filling() {
                Some(Voxel::Air) => chunks.remove(&key.to_array()),
                _ => chunks.insert(key.to_array(), Arc::new(chunk)),
            };
        }
    }
}

impl Edit {
    fn combine(self, field: Distance, shape: Distance) -> Distance {
        match self {
            Self::Add => field.min(shape),
            Self::Carve => field.max(-shape),
            Self::Cover => field,
        }
    }

    /// How far outside the shape a voxel's middle may be, in voxels, and still take its soil.
    fn soil_reach(self) -> f64 {
        /// Half a voxel's diagonal, which takes in every voxel that the new surface crosses.
        const CROSSED: f64 = 0.87;
        if self == Self::Cover { 0.0 } else { CROSSED }
    }
}
