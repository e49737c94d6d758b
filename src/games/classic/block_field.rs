use crate::games::common::Gem;
use crate::prelude::*;

/// Blocks stand on a grid of this many pixels, and their heights are multiples of the second.
const CELL: f64 = 16.0;
const COURSE: f64 = 8.0;
/// Fields after this many in a room stay empty.
const MOST_FIELDS: usize = 64;

/// Scatters blocks around itself as the room starts, differently for each seed, and puts gems on
/// some. It leaves out places where anything but a hero stands. A room may have up to 64.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BlockField {
    /// The prefabs or objects to choose from.
    blocks: Vec<PrefabName>,
    /// How many places it tries.
    #[schemars(range(max = 2000))]
    count: u32,
    /// The width of the square that it fills, in pixels.
    #[schemars(range(min = 16, max = 10_000))]
    size: f64,
    /// The least and greatest height of a block, in pixels.
    #[schemars(inner(range(min = 1, max = 1000)))]
    heights: [f64; 2],
    /// How many of the blocks carry a gem.
    #[schemars(range(max = 2000))]
    gems: u32,
}

impl Default for BlockField {
    fn default() -> Self {
        Self { blocks: vec!["block".into()], count: 60, size: 320.0, heights: [8.0, 48.0], gems: 0 }
    }
}

impl Object for BlockField {
    // Create, so that the blocks are there when the player's Room Start looks for them.
    fn create(&mut self, cx: &mut Context) {
        if !cx.instances(Target::of::<Self>()).take(MOST_FIELDS).any(|field| field == cx.id()) {
            return;
        }
        let mut gems = self.gems;
        for _ in 0..self.count {
            let place =
                DVec2::from([(); 2].map(|()| cx.random_range(-0.5, 0.5) * self.size / CELL))
                    .round()
                    * CELL;
            let [lowest, highest] = self.heights;
            let height = (cx.random_range(lowest, highest) / COURSE).round() * COURSE;
            let height = height.clamp(lowest.min(highest), lowest.max(highest));
            let foot = cx.body().position() + place.extend(0.0);
            let Some(name) = cx.choose(&self.blocks) else { return };
            if is_vacant(cx, foot, height)
                && cx.create_prefab(name, foot, |block| block.height = height).is_some()
                && gems > 0
            {
                cx.create(Gem::default(), foot + DVec3::Z * height);
                gems -= 1;
            }
        }
    }

    fn route(&self, body: &Body) -> Vec<DVec3> {
        let corner =
            |quarter: u32| lengthdir(self.size / 2f64.sqrt(), 45.0 + 90.0 * f64::from(quarter));
        (0..=4).map(|quarter| body.position() + corner(quarter).extend(0.0)).collect()
    }
}

fn is_vacant(cx: &Context, foot: DVec3, height: f64) -> bool {
    let half = dvec3(CELL, CELL, 0.0) / 2.0 - dvec3(1.0, 1.0, 0.0);
    let taken =
        cx.instances_in(Bounds::between(foot - half, foot + half + DVec3::Z * height), Target::ALL);
    taken.into_iter().all(|other| cx.is(other, Role::Hero))
}
