use crate::prelude::*;

/// Pixels that it reaches below its z, so that it stands firm on a slope.
const FOOTING: f64 = 24.0;
/// The width of a spire's top, as a share of its foot's.
const TAPER: f64 = 0.45;

/// Bare rock that rises `height` above the ground: cover, until it is blown away.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rock {
    /// Its shape.
    form: RockForm,
    /// Its length along its direction and its width, in pixels. A spire takes the first for both.
    #[schemars(inner(range(min = 1, max = 100_000)))]
    size: [f64; 2],
    /// The depth of its lumps and dents, in pixels.
    #[schemars(range(min = 0, max = 1000))]
    roughness: f64,
}

/// The shape of a rock.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RockForm {
    /// Round.
    Boulder,
    /// Square: a wall, a standing stone or a table.
    Slab,
    /// Tall and tapering.
    Spire,
}

impl Default for Rock {
    fn default() -> Self {
        Self { form: RockForm::Boulder, size: [96.0, 96.0], roughness: 7.0 }
    }
}

impl Object for Rock {
    fn setup(rock: &mut Setup) {
        rock.height(80.0).on_ground();
    }

    fn shape_terrain(&self, body: &Body, terrain: &mut Terrain) -> Result<(), TerrainError> {
        let (foot, top) =
            (body.position() - DVec3::Z * FOOTING, body.position().with_z(body.top()));
        let size = DVec2::from(self.size).extend(top.z - foot.z);
        let shape = match self.form {
            RockForm::Boulder => Shape::ball(foot.lerp(top, 0.35), size.with_z(1.3 * size.z)),
            RockForm::Slab => Shape::block(foot.midpoint(top), size),
            RockForm::Spire => {
                let radii = [size.x / 2.0, TAPER * size.x / 2.0];
                Shape::tube(foot, top - DVec3::Z * radii[1], radii)
            }
        };
        terrain.add(&shape.turned(body.direction()).rough(self.roughness).with_soil(Soil::Rock))
    }
}
