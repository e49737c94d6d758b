use crate::prelude::*;

/// An arch of rock, to be walked through along its direction. Its opening is `height` high.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Arch {
    /// The width of its opening, in pixels. Its feet reach the ground if this is more than `height`.
    #[schemars(range(min = 1, max = 100_000))]
    span: f64,
    /// The thickness of the rock, in pixels.
    #[schemars(range(min = 1, max = 10_000))]
    thickness: f64,
    /// The depth of its lumps and dents, in pixels.
    #[schemars(range(min = 0, max = 1000))]
    roughness: f64,
}

impl Default for Arch {
    fn default() -> Self {
        Self { span: 220.0, thickness: 56.0, roughness: 8.0 }
    }
}

impl Object for Arch {
    fn setup(arch: &mut Setup) {
        arch.height(150.0).on_ground();
    }

    fn shape_terrain(&self, body: &Body, terrain: &mut Terrain) -> Result<(), TerrainError> {
        let centre = body.position().with_z(body.top() - self.span / 2.0);
        let ring = Shape::ring(centre, self.span, self.thickness).turned(body.direction());
        terrain.add(&ring.rough(self.roughness).with_soil(Soil::Rock))
    }
}
