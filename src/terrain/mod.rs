//! Smooth ground that can be built from shapes and blown apart.
//!
//! Terrain is a signed field in chunks, each an octree. Collision reads the field. Meshes are made
//! from it for drawing and are kept outside the world, so their detail cannot change a replay.

mod chunk;
mod contour;
mod edit;
mod land;
mod meshes;
mod noise;
mod octree;
mod patch;
mod query;
mod shape;
mod skin;
mod soil;
#[cfg(test)]
mod tests;
mod theme;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{DVec3, IVec3};

use crate::math::Bounds;
use chunk::Chunk;
pub use edit::TerrainError;
pub use land::Land;
pub use meshes::TerrainMeshes;
use octree::lattice;
pub use shape::Shape;
pub use soil::Soil;
pub use theme::Theme;

/// The edge of a voxel in pixels, unless a `Land` says otherwise.
const DEFAULT_VOXEL: f64 = 12.0;

/// All the rock of a room. A clone shares every chunk until one of the two is edited there.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// Chunks of nothing but air are left out.
    chunks: Arc<BTreeMap<[i32; 3], Arc<Chunk>>>,
    /// The edge of a voxel in pixels.
    voxel: f64,
    bounds: Option<Bounds>,
    theme: Theme,
    /// The height from which the theme's bands of colour are counted.
    level: f64,
    // What has been used of each limit.
    land_chunks: u64,
    shapes: u32,
    shaped_voxels: u64,
}

impl Default for Terrain {
    fn default() -> Self {
        Self {
            chunks: Arc::default(),
            voxel: DEFAULT_VOXEL,
            bounds: None,
            theme: Theme::default(),
            level: 0.0,
            land_chunks: 0,
            shapes: 0,
            shaped_voxels: 0,
        }
    }
}

impl Terrain {
    /// Whether there is no rock at all.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// A box around all the rock that was ever added.
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }

    fn chunk(&self, key: IVec3) -> Option<&Chunk> {
        self.chunks.get(&key.to_array()).map(Arc::as_ref)
    }

    fn keys(&self) -> impl Iterator<Item = IVec3> {
        self.chunks.keys().copied().map(IVec3::from_array)
    }
}

impl Hash for Terrain {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.voxel.to_bits(), self.land_chunks, self.shapes, self.shaped_voxels).hash(state);
        for (&[x, y, z], chunk) in self.chunks.iter() {
            (x, y, z, chunk.digest).hash(state);
        }
    }
}

/// Rounds down without the library call that `f64::floor` is on the oldest x86-64 processors.
fn floor(point: DVec3) -> IVec3 {
    let cut = point.as_ivec3();
    cut.saturating_sub(IVec3::from(point.cmplt(cut.as_dvec3())))
}
