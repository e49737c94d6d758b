//! The meshes of a terrain, kept from frame to frame.

/// A cache of a terrain's meshes, which lives outside the world.
#[derive(Default)]
pub struct TerrainMeshes {}
