use crate::prelude::*;

/// Rolling hills around its position, ringed by mountains. They are solid, and can be blown apart.
/// Its z is the hills' mean height.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Ground {
    /// Its length along x and y, in pixels.
    #[schemars(inner(range(min = 16, max = 1_000_000)))]
    extent: [f64; 2],
    /// The edge of a voxel, in pixels. Nothing much smaller can be shaped.
    #[schemars(range(min = 1, max = 256))]
    voxel: f64,
    /// Chooses the hills.
    #[schemars(range(max = 4_294_967_295_u32))]
    seed: u32,
    /// The most that hills rise and valleys sink, in pixels. With 0 the ground is flat.
    #[schemars(range(min = 0, max = 10_000))]
    hills: f64,
    /// About how far it is from a hilltop to a valley, in pixels.
    #[schemars(range(min = 1, max = 100_000))]
    hill_width: f64,
    /// The height of the mountains along the edge, in pixels. Below 0 the edge sinks instead.
    #[schemars(range(min = -10_000, max = 10_000))]
    rim: f64,
    /// Pixels of rock under the deepest valley.
    #[schemars(range(min = 1, max = 10_000))]
    bedrock: f64,
    /// The colours of all the room's terrain.
    theme: Theme,
}

impl Default for Ground {
    fn default() -> Self {
        let Land { extent, voxel, seed, hills, hill_width, rim, depth, theme, .. } =
            Land::default();
        Self {
            extent: extent.to_array(),
            voxel,
            seed,
            hills,
            hill_width,
            rim,
            bedrock: depth,
            theme,
        }
    }
}

impl Object for Ground {
    fn shape_terrain(&self, body: &Body, terrain: &mut Terrain) -> Result<(), TerrainError> {
        let mut land = Land::default();
        (land.centre, land.extent, land.voxel) = (body.position(), self.extent.into(), self.voxel);
        (land.seed, land.hills, land.hill_width) = (self.seed, self.hills, self.hill_width);
        (land.rim, land.depth, land.theme) = (self.rim, self.bedrock, self.theme);
        terrain.add_land(&land)
    }
}
