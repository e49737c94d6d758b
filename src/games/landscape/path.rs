use super::line_through;
use crate::prelude::*;

/// A dirt road from its position through `points`. It cuts through hills and is banked up over
/// valleys.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Path {
    /// The places that it leads through, each as x, y and z from its position.
    #[schemars(length(min = 1, max = 64), inner(inner(range(min = -1_000_000, max = 1_000_000))))]
    points: Vec<[f64; 3]>,
    /// Its width, in pixels.
    #[schemars(range(min = 1, max = 10_000))]
    width: f64,
    /// The deepest that it cuts and the highest that it banks up, in pixels.
    #[schemars(range(min = 0, max = 10_000))]
    banks: f64,
}

impl Default for Path {
    fn default() -> Self {
        Self { points: vec![[400.0, 0.0, 0.0]], width: 80.0, banks: 120.0 }
    }
}

impl Object for Path {
    fn setup(path: &mut Setup) {
        path.on_ground();
    }

    fn shape_terrain(&self, body: &Body, terrain: &mut Terrain) -> Result<(), TerrainError> {
        let line = self.route(body);
        let ramps =
            |rise| line.windows(2).map(move |ends| Shape::ramp(ends[0], ends[1], self.width, rise));
        ramps(-self.banks).try_for_each(|bank| terrain.add(&bank))?;
        ramps(self.banks).try_for_each(|cutting| terrain.carve(&cutting))?;
        let mut treads =
            line.windows(2).map(|ends| Shape::tube(ends[0], ends[1], [self.width / 2.0; 2]));
        treads.try_for_each(|tread| terrain.cover(&tread.with_soil(Soil::Dirt)))
    }

    fn route(&self, body: &Body) -> Vec<DVec3> {
        line_through(body, &self.points)
    }
}
