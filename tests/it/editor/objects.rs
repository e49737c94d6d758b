//! Objects that the editor has never heard of, as an outside crate would register them.

use std::sync::{Arc, LazyLock};

use zfloor::internals::editor::{Document, PieceId};
use zfloor::internals::room::{Room, RoomPath};
use zfloor::prelude::*;

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Brick {}

impl Object for Brick {
    fn setup(brick: &mut Setup) {
        brick.sprite("brick").mask_box(16, 16).solid().scenery().fills_cell();
    }
}

/// Something to pick up.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Coin {
    /// Points it is worth.
    #[schemars(range(max = 1000))]
    pub value: u32,
    pub spin: Spin,
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Spin {
    #[schemars(range(max = 100))]
    pub rate: u32,
    pub backwards: bool,
}

impl Object for Coin {
    fn setup(coin: &mut Setup) {
        coin.sprite("star").mask_box(8, 8).height(8.0).role(Role::Collectable);
    }
}

/// It goes right while that is held and nothing is in its way, and wins at x = 100.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Walker {}

impl Object for Walker {
    fn setup(walker: &mut Setup) {
        walker.sprite("heart").mask_box(8, 8).role(Role::Hero);
    }

    fn step(&mut self, cx: &mut Context) {
        let ahead = cx.body().position() + DVec3::X;
        if cx.held(Button::Right) && cx.place_free(ahead) {
            cx.body_mut().set_position(ahead);
        }
        if ahead.x > 100.0 {
            cx.win();
        }
    }
}

/// It has no mask and no picture.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Lever {
    /// What it opens.
    pub opens: Link,
}

impl Object for Lever {}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Post {}

impl Object for Post {
    fn setup(post: &mut Setup) {
        post.mask_box(4, 4).on_ground();
    }
}

pub fn registry() -> Arc<Registry> {
    static REGISTRY: LazyLock<Arc<Registry>> = LazyLock::new(|| {
        let mut registry = Registry::new();
        registry.add::<Brick>("brick").add::<Coin>("coin").add::<Walker>("walker");
        registry.add::<Lever>("lever").add::<Post>("post");
        assert_eq!(registry.errors(), []);
        Arc::new(registry)
    });
    REGISTRY.clone()
}

#[track_caller]
pub fn room(text: &str) -> Room {
    // A folder of its own, since an editor leaves recovery copies beside the room.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let room =
        Room::parse(text, &RoomPath::from_file(folder.path().join("room.toml")), &registry());
    room.unwrap_or_else(|errors| panic!("{errors}\n{text}"))
}

/// The lowest piece at a place on the map.
#[track_caller]
pub fn at(document: &Document, x: f64, y: f64) -> Vec<PieceId> {
    let index = document.pieces().iter().position(|piece| piece.position.truncate() == dvec2(x, y));
    vec![PieceId(index.expect("there is a piece there"))]
}
