use super::line_through;
use crate::prelude::*;

/// A round passage whose floor runs from its position through `points`.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Tunnel {
    /// The places that it leads through, each as x, y and z from its position.
    #[schemars(length(min = 1, max = 64), inner(inner(range(min = -1_000_000, max = 1_000_000))))]
    points: Vec<[f64; 3]>,
    /// Its width, in pixels. It is about four fifths as high.
    #[schemars(range(min = 1, max = 10_000))]
    width: f64,
    /// The depth of the lumps and dents in its walls, in pixels.
    #[schemars(range(min = 0, max = 1000))]
    roughness: f64,
}

impl Default for Tunnel {
    fn default() -> Self {
        Self { points: vec![[400.0, 0.0, 0.0]], width: 180.0, roughness: 8.0 }
    }
}

impl Object for Tunnel {
    fn setup(tunnel: &mut Setup) {
        tunnel.on_ground();
    }

    fn shape_terrain(&self, body: &Body, terrain: &mut Terrain) -> Result<(), TerrainError> {
        let axis = DVec3::Z * 0.3 * self.width;
        self.route(body).windows(2).try_for_each(|ends| {
            let bore = Shape::tube(ends[0] + axis, ends[1] + axis, [self.width / 2.0; 2]);
            terrain.carve(&bore.floored(axis.z).rough(self.roughness).with_soil(Soil::Dirt))
        })
    }

    fn route(&self, body: &Body) -> Vec<DVec3> {
        line_through(body, &self.points)
    }
}
