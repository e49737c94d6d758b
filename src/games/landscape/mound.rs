use crate::prelude::*;

/// The share of a ball's radius that shows above the ground as a mound, which gives it a gentle foot.
const SHOWING: f64 = 0.5;

/// A round, grown-over hill that rises `height` above the ground.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Mound {
    /// Its length along its direction and its width, in pixels.
    #[schemars(inner(range(min = 1, max = 100_000)))]
    size: [f64; 2],
    /// The depth of its lumps and dents, in pixels.
    #[schemars(range(min = 0, max = 1000))]
    roughness: f64,
}

impl Default for Mound {
    fn default() -> Self {
        Self { size: [400.0, 400.0], roughness: 0.0 }
    }
}

impl Object for Mound {
    fn setup(mound: &mut Setup) {
        mound.height(64.0).on_ground();
    }

    fn shape_terrain(&self, body: &Body, terrain: &mut Terrain) -> Result<(), TerrainError> {
        let (radius, buried) = (body.height / SHOWING, 1.0 - SHOWING);
        let size = (DVec2::from(self.size) / (1.0 - buried * buried).sqrt()).extend(2.0 * radius);
        let ball = Shape::ball(body.position().with_z(body.top() - radius), size);
        terrain.add(&ball.turned(body.direction()).rough(self.roughness))
    }
}
