//! Objects with one property of each sort, so that these tests do not change when the games do.

use std::sync::{Arc, LazyLock};

use zfloor::internals::draw::Look;
use zfloor::prelude::*;

pub const HERO_SKY: [Color; 2] = [Color::hex(0x102030), Color::hex(0x405060)];

pub fn registry() -> Arc<Registry> {
    static REGISTRY: LazyLock<Arc<Registry>> = LazyLock::new(|| {
        let mut registry = Registry::new();
        registry.add::<Block>("block").add::<Player>("player").add::<Gem>("gem");
        registry.add::<Switch>("switch").add::<Ship>("ship").add::<Wizard>("wizard");
        assert_eq!(registry.errors(), []);
        Arc::new(registry)
    });
    REGISTRY.clone()
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Block {}

impl Object for Block {
    fn setup(block: &mut Setup) {
        block.sprite("block").mask_box(16, 16).solid().scenery().fills_cell();
    }
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Player {}

impl Object for Player {
    fn setup(player: &mut Setup) {
        let mut look = Look::default();
        (look.sky, look.stars) = (HERO_SKY, 0.75);
        player.mask_box(8, 8).role(Role::Hero).look(look);
    }
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Gem {
    #[schemars(range(max = 1000))]
    value: u32,
}

impl Object for Gem {
    fn setup(gem: &mut Setup) {
        gem.mask_box(8, 8).height(8.0).role(Role::Collectable);
    }
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Switch {
    opens: Option<Link>,
    calls: Vec<PrefabName>,
    #[schemars(inner(range(min = -1000, max = 1000)))]
    route: Vec<f64>,
    #[serde(skip_deserializing)]
    presses: u32,
}

impl Object for Switch {}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Ship {
    pilot: Option<Pilot>,
    hull: Part,
    shield: Option<Part>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Pilot {
    Player,
    Ai,
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Part {
    #[schemars(range(min = 0, max = 500))]
    capacity: u32,
    #[schemars(range(min = 0, max = 10))]
    regain: f64,
}

impl Default for Ship {
    fn default() -> Self {
        Self { pilot: None, hull: Part { capacity: 100, regain: 2.0 }, shield: None }
    }
}

impl Object for Ship {}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Wizard {}

impl Object for Wizard {
    fn setup(wizard: &mut Setup) {
        wizard.mask_box(8, 8).on_ground();
    }
}
