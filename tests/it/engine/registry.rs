//! What the registry makes of an object's struct.

use zfloor::Harness;
use zfloor::prelude::*;

macro_rules! object {
    ($name:ident { $($fields:tt)* }) => {
        #[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        struct $name { $($fields)* }
    };
}

object!(Tall {
    #[serde(skip_deserializing)]
    seen: f64
});
object!(Fast {
    #[schemars(range(max = 9))]
    speed: u32
});
object!(Wild { sizes: Vec<Option<f64>> });

impl Object for Fast {}
impl Object for Wild {}
impl Object for Tall {
    fn setup(tall: &mut Setup) {
        tall.height(16.0);
    }

    fn create(&mut self, cx: &mut Context) {
        self.seen = cx.body().height;
    }
}

#[test]
fn create_sees_the_rooms_values_in_place_of_the_defaults() {
    let mut registry = Registry::new();
    registry.add::<Tall>("tall");
    let test = Harness::new(registry, "instance = [{ object = 'tall', name = 'it', height = 48 }]");
    assert_eq!(test.object::<Tall>("it").seen, 48.0);
}

#[test]
fn mistakes_in_objects_are_named() {
    let mut registry = Registry::new();
    registry.add::<Fast>("fast").add::<Wild>("wild").add::<Tall>("FAST");
    assert_eq!(
        registry.errors().iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "the object `fast` has a property `speed`, but that name is reserved",
            "the property `sizes` of `wild` needs `#[schemars(range(min = .., max = ..))]`",
            "the object `FAST` is registered twice",
        ]
    );
}

#[test]
fn the_shipped_objects_have_no_mistakes() {
    assert_eq!(zfloor::games::registry().errors(), []);
}
