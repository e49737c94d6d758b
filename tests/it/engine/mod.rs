//! The engine, with no game: small objects are made up for each test.

mod collision;
mod effects;
mod events;
mod instances;
mod layers;
mod motion;
mod properties;
mod queries;
mod registry;
mod sweep;

use std::sync::Arc;

use zfloor::Harness;
use zfloor::games::common::Block;
use zfloor::prelude::*;

type Handler = Arc<dyn Fn(&mut Context, zfloor::Event) + Send + Sync>;

/// An object whose events do whatever a test gives it.
trait Actor: Object {
    fn doing(handler: impl Fn(&mut Context, zfloor::Event) + Send + Sync + 'static) -> Self;
}

macro_rules! handle {
    ($($method:ident($($argument:ident: $type:ty)?) => $event:expr;)*) => {$(
        fn $method(&mut self, cx: &mut Context $(, $argument: $type)?) {
            use zfloor::Event::*;
            self.handler.iter().for_each(|handler| handler(cx, $event));
        }
    )*};
}

macro_rules! actor {
    ($name:ident $(: $parent:ident)?) => {
        #[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        struct $name {
            #[serde(skip)]
            handler: Option<Handler>,
        }

        impl Actor for $name {
            fn doing(handler: impl Fn(&mut Context, zfloor::Event) + Send + Sync + 'static) -> Self {
                Self { handler: Some(Arc::new(handler)) }
            }
        }

        impl Object for $name {
            fn setup(actor: &mut Setup) {
                actor.mask_box(16, 16).collides_with_object::<B>()$(.parent::<$parent>())?;
            }

            handle! {
                create() => Create;
                room_start() => RoomStart;
                animation_end() => AnimationEnd;
                begin_step() => BeginStep;
                alarm(alarm: Alarm) => Alarm(alarm);
                button_pressed(button: Button) => ButtonPressed(button);
                button_released(button: Button) => ButtonReleased(button);
                step() => Step;
                outside_room() => OutsideRoom;
                collision(other: Id) => Collision(other);
                end_step() => EndStep;
                message(message: &Message) => Message(message.sender());
                destroy() => Destroy;
                room_end() => RoomEnd;
            }
        }
    };
}

actor!(A);
actor!(B);
actor!(C: A);
actor!(Stranger);

/// A room of the objects `a`, `b` and `c`, which all collide with `b`, and `block`. The parent of
/// `c` is `a`.
fn start(instances: &str) -> Harness {
    let mut registry = Registry::new();
    registry.add::<Block>("block").add::<A>("a").add::<B>("b").add::<C>("c");
    Harness::new(registry, &format!("instance = [{instances}]"))
}

/// Gives the instance of that name a handler for all its events.
fn script<T: Actor>(
    test: &mut Harness,
    name: &str,
    handler: impl Fn(&mut Context, zfloor::Event) + Send + Sync + 'static,
) {
    test.act(name, |cx| *cx.get_mut(cx.id()).unwrap() = T::doing(handler));
}

/// The numbers of the instances that got an event which passes `test`, in order.
fn who_got(test: &Harness, is_wanted: impl Fn(zfloor::Event) -> bool) -> Vec<u32> {
    test.events()
        .iter()
        .filter(|fired| is_wanted(fired.event))
        .map(|fired| fired.id.number())
        .collect()
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N]) {
    let is_near =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-6);
    assert!(is_near, "expected {expected:?}, found {found:?}");
}
