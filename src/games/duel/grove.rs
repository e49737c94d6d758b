use super::{Prop, PropKind, Rival, Wizard};
use crate::prelude::*;

/// Places tried for each prop.
const TRIES: u32 = 3;
/// Nothing grows where the ground's normal points up less than this.
const FLAT: f64 = 0.8;
/// Pixels that are left clear around a wizard, for each pixel of a prop's height.
const CLEARING: f64 = 1.2;

/// Scatters props over the terrain around it, by the room's seed. They keep off paths, bare rock
/// and steep ground, and away from wizards.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Grove {
    /// What they are.
    kind: PropKind,
    /// How many, if there is room for them.
    #[schemars(range(max = 500))]
    count: u32,
    /// The least and the greatest distance from its position, in pixels.
    #[schemars(inner(range(min = 0, max = 100_000)))]
    radius: [f64; 2],
}

impl Default for Grove {
    fn default() -> Self {
        Self { kind: PropKind::Fir, count: 20, radius: [0.0, 600.0] }
    }
}

impl Grove {
    fn find_place(&self, cx: &mut Context) -> Option<DVec3> {
        // Squares spread them evenly over the area.
        let [near, far] = self.radius.map(|radius| radius * radius);
        let offset = lengthdir(cx.random_range(near, far).sqrt(), cx.random(360.0));
        let sky = (cx.body().xy() + offset).extend(cx.terrain().bounds()?.max.z);
        let (drop, normal) = cx.terrain().cast(Ray::new(sky, DVec3::NEG_Z), f64::INFINITY)?;
        let place = sky - DVec3::Z * drop;
        let around = Bounds::between(place, place).grown(CLEARING * self.kind.height());
        let is_clear =
            cx.space_free(around, Target::any(&[Target::of::<Wizard>(), Target::of::<Rival>()]));
        (is_clear && normal.z >= FLAT && cx.terrain().soil(place) == Some(Soil::Natural))
            .then_some(place)
    }
}

impl Object for Grove {
    fn create(&mut self, cx: &mut Context) {
        let color = cx.body().color;
        for _ in 0..self.count {
            if cx.fault().is_some() {
                break;
            }
            if let Some(place) = (0..TRIES).find_map(|_| self.find_place(cx)) {
                let prop = Prop::new(self.kind, cx.random_range(0.75, 1.25));
                cx.create_with(prop, place, |body| {
                    body.color = if color == Color::WHITE { body.color } else { color }
                });
            }
        }
        cx.destroy();
    }

    fn route(&self, body: &Body) -> Vec<DVec3> {
        let edge = |corner| {
            body.position() + lengthdir(self.radius[1], f64::from(corner) * 15.0).extend(0.0)
        };
        (0..=24).map(edge).collect()
    }
}
