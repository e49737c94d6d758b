use crate::prelude::*;

/// A dome, `height` high, carved out over a flat floor at its z. Where it breaks the surface it makes
/// a grotto or a pit.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Cave {
    /// Its length along its direction and its width, in pixels.
    #[schemars(inner(range(min = 1, max = 100_000)))]
    size: [f64; 2],
    /// The depth of the lumps and dents in its walls, in pixels.
    #[schemars(range(min = 0, max = 1000))]
    roughness: f64,
}

impl Default for Cave {
    fn default() -> Self {
        Self { size: [400.0, 400.0], roughness: 10.0 }
    }
}

impl Object for Cave {
    fn setup(cave: &mut Setup) {
        cave.height(160.0);
    }

    fn shape_terrain(&self, body: &Body, terrain: &mut Terrain) -> Result<(), TerrainError> {
        let dome = Shape::ball(body.position(), DVec2::from(self.size).extend(2.0 * body.height));
        let dome = dome.floored(0.0).turned(body.direction()).rough(self.roughness);
        terrain.carve(&dome.with_soil(Soil::Dirt))
    }
}
