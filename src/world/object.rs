//! Objects: plain structs with a method for each event.

use std::any::Any;
use std::io;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{Alarm, Body, Button, Context, Event, Id, Message, Setup, View};
use crate::draw::Canvas;
use crate::terrain::{Terrain, TerrainError};

/// What an instance is to its game: all that `check`, the solver and the editor know of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// What the player controls.
    Hero,
    /// Something to pick up.
    Collectable,
    /// Where the room is won.
    Goal,
}

/// A kind of thing in a room. Every method is optional.
///
/// The struct's fields are its variables. A field that serde can read is a *property*, which a room
/// may set, and its doc comment and `#[schemars(range(..))]` are its help and its limits. A field
/// marked `#[serde(skip_deserializing)]` is *state*.
///
/// The events of a step are listed here in the order in which they run.
#[expect(unused_variables, reason = "the names document the events")]
pub trait Object: Any + Send + Sync {
    /// Says what is true of every instance: sprite, height, role, what it collides with.
    fn setup(setup: &mut Setup)
    where
        Self: Sized,
    {
    }

    /// This instance's role, where that depends on its properties. Asked once, as it is made.
    fn role(&self) -> Option<Role> {
        None
    }

    /// Fits the body to the properties, before any event. The editor and `check` see the result.
    fn prepare(&self, body: &mut Body) {}

    /// Adds to the room's terrain or carves it, while the room is built.
    fn shape_terrain(&self, body: &Body, terrain: &mut Terrain) -> Result<(), TerrainError> {
        Ok(())
    }

    /// Where it will go or what it covers, as a line through points, for the editor to draw.
    fn route(&self, body: &Body) -> Vec<crate::math::DVec3> {
        Vec::new()
    }

    /// It has been made. In a room, every other instance is already there.
    fn create(&mut self, cx: &mut Context) {
        cx.unhandled::<Self>(Event::Create);
    }

    /// Every placed instance has had its Create event.
    fn room_start(&mut self, cx: &mut Context) {
        cx.unhandled::<Self>(Event::RoomStart);
    }

    /// Its sprite, of several frames, has run past the last.
    fn animation_end(&mut self, cx: &mut Context) {
        cx.unhandled::<Self>(Event::AnimationEnd);
    }

    /// A step begins.
    fn begin_step(&mut self, cx: &mut Context) {
        cx.unhandled::<Self>(Event::BeginStep);
    }

    /// An alarm has counted down.
    fn alarm(&mut self, cx: &mut Context, alarm: Alarm) {
        cx.unhandled::<Self>(Event::Alarm(alarm));
    }

    /// A button is held that was not in the step before.
    fn button_pressed(&mut self, cx: &mut Context, button: Button) {
        cx.unhandled::<Self>(Event::ButtonPressed(button));
    }

    /// A button is no longer held.
    fn button_released(&mut self, cx: &mut Context, button: Button) {
        cx.unhandled::<Self>(Event::ButtonReleased(button));
    }

    /// The middle of a step, just before bodies move by their speeds.
    fn step(&mut self, cx: &mut Context) {
        cx.unhandled::<Self>(Event::Step);
    }

    /// It is wholly outside the room's bounds. This fires in every step that it is.
    fn outside_room(&mut self, cx: &mut Context) {
        cx.unhandled::<Self>(Event::OutsideRoom);
    }

    /// It overlaps something that its [`Setup`] lists. This fires in every step that it does.
    fn collision(&mut self, cx: &mut Context, other: Id) {
        cx.unhandled::<Self>(Event::Collision(other));
    }

    /// A step ends, with everything in its new place.
    fn end_step(&mut self, cx: &mut Context) {
        cx.unhandled::<Self>(Event::EndStep);
    }

    /// Another instance has sent it something.
    fn message(&mut self, cx: &mut Context, message: &Message) {
        cx.unhandled::<Self>(Event::Message(message.sender()));
    }

    /// It has been destroyed. Queries no longer find it, but its body can still be read.
    fn destroy(&mut self, cx: &mut Context) {
        cx.unhandled::<Self>(Event::Destroy);
    }

    /// The room is being left.
    fn room_end(&mut self, cx: &mut Context) {
        cx.unhandled::<Self>(Event::RoomEnd);
    }

    /// The room has been reloaded or entered from the editor, and this hero's body has been put where
    /// `before` was. It can take over whatever else should stay, such as the angle of its camera.
    fn resume(&mut self, cx: &mut Context, before: &Self)
    where
        Self: Sized,
    {
    }

    /// Draws it in the world. The default is [`View::draw_self`].
    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        cx.draw_self(canvas);
    }

    /// Draws over the finished picture, in view pixels.
    fn draw_gui(&self, cx: &View, canvas: &mut Canvas) {}

    /// Draws what F3 shows of it besides its mask, such as rays.
    fn draw_debug(&self, cx: &View, canvas: &mut Canvas) {}
}

/// An object of any type, with what the engine needs of its derived traits.
pub(super) trait AnyObject: Object {
    fn duplicate(&self) -> Arc<dyn AnyObject>;
    fn resume_from(&mut self, cx: &mut Context, before: &dyn Any);
    fn vars(&self) -> Value;
    fn write_vars(&self, out: &mut dyn io::Write);
}

impl<T: Object + Clone + Serialize> AnyObject for T {
    fn duplicate(&self) -> Arc<dyn AnyObject> {
        Arc::new(self.clone())
    }

    fn resume_from(&mut self, cx: &mut Context, before: &dyn Any) {
        if let Some(before) = before.downcast_ref() {
            self.resume(cx, before);
        }
    }

    fn vars(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    fn write_vars(&self, out: &mut dyn io::Write) {
        // What serde cannot write is left out of the hash, as it is out of `vars`.
        serde_json::to_writer(out, self).ok();
    }
}

/// The object, copied first if a clone of the world shares it.
pub(super) fn unshared(object: &mut Arc<dyn AnyObject>) -> &mut dyn AnyObject {
    if Arc::strong_count(object) > 1 {
        *object = object.duplicate();
    }
    Arc::get_mut(object).expect("no weak reference is ever made")
}
