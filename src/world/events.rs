//! Running an event: the object is lifted out of the world, so that it can have both at once.

use std::any::{Any, TypeId};
use std::sync::Arc;

use serde::Serialize;

use super::instances::Life;
use super::object::{AnyObject, unshared};
use super::{Alarm, Button, Context, Id, Kind, World};

/// How deep events may cause events: far less than would overflow the stack.
const MAX_DEPTH: u32 = 200;
/// How many events may be caused by other events in one step.
const MAX_CAUSED: u32 = 1_000_000;
/// How many events may wait for running instances.
const MAX_WAITING: usize = 10_000;

/// An event that an instance can get. Draw events change nothing, so they are not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the method of `Object` with its name")]
pub enum Event {
    Create,
    RoomStart,
    AnimationEnd,
    BeginStep,
    Alarm(Alarm),
    ButtonPressed(Button),
    ButtonReleased(Button),
    Step,
    OutsideRoom,
    /// With the other instance.
    Collision(Id),
    EndStep,
    /// With the sender.
    Message(Id),
    Destroy,
    RoomEnd,
}

impl Event {
    /// Its bit in a set of events.
    fn bit(self) -> u16 {
        1 << match self {
            Self::Create => 0,
            Self::RoomStart => 1,
            Self::AnimationEnd => 2,
            Self::BeginStep => 3,
            Self::Alarm(_) => 4,
            Self::ButtonPressed(_) => 5,
            Self::ButtonReleased(_) => 6,
            Self::Step => 7,
            Self::OutsideRoom => 8,
            Self::Collision(_) => 9,
            Self::EndStep => 10,
            Self::Message(_) => 11,
            Self::Destroy => 12,
            Self::RoomEnd => 13,
        }
    }
}

/// An event that an object handled, as the test harness logs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fired {
    /// The step in which it ran; 0 while the room started.
    pub step: u32,
    /// The instance that got it.
    pub id: Id,
    /// The name of that instance's object.
    pub object: &'static str,
    /// The event.
    pub event: Event,
}

/// A value of any type that one instance has sent to another.
#[derive(Clone)]
pub struct Message {
    sender: Id,
    content: Arc<dyn Any + Send + Sync>,
}

impl Message {
    /// The instance that sent it.
    pub fn sender(&self) -> Id {
        self.sender
    }

    /// What was sent, if it is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.content.downcast_ref()
    }
}

/// A limit that a running room has met. The world drops the excess and goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Events caused events without end.
    #[error(
        "events set each other off without end (the limits are {MAX_DEPTH} deep and {MAX_CAUSED} a step)"
    )]
    EndlessEvents,
    /// No more instances could be made.
    #[error("too many instances (the limit is {} at once)", super::MAX_INSTANCES)]
    TooManyInstances,
    /// Too many bodies overlapped.
    #[error("too many bodies overlap (the limit is {} pairs a step)", super::collisions::MAX_PAIRS)]
    TooManyCollisions,
    /// An object made an instance of a type that is not in the registry.
    #[error("`{0}` is not in the registry, so no instance of it can be made")]
    NotRegistered(&'static str),
    /// An object changed to a sprite that the room does not have.
    #[error("there is no sprite `{0}`; one that is not built in needs `uses_sprites` in `setup`")]
    NoSprite(&'static str),
}

/// An event on its way to an instance.
#[derive(Clone)]
pub(super) struct Delivery(Event, Option<Message>);

impl From<Event> for Delivery {
    fn from(event: Event) -> Self {
        Self(event, None)
    }
}

#[derive(Clone, Default)]
pub(super) struct Events {
    /// For each object, the events it has been found to ignore. It saves time and changes nothing.
    ignored: Vec<u16>,
    /// Events for instances whose own event is running.
    waiting: Vec<(Id, Delivery)>,
    depth: u32,
    pub caused: u32,
    pub log: Option<Vec<Fired>>,
}

impl Events {
    pub fn new(kinds: usize) -> Self {
        Self { ignored: vec![0; kinds], ..Self::default() }
    }

    fn ignores(&self, kind: Kind, event: Event) -> bool {
        self.ignored.get(kind.index()).is_none_or(|ignored| ignored & event.bit() != 0)
    }
}

impl World {
    /// Gives `event` to every active instance, in order. One made meanwhile gets it only if its
    /// object's turn is still to come.
    pub(super) fn fire_for_all(&mut self, event: Event) {
        for kind in self.instances.kinds() {
            for index in 0..self.instances.of_kind(kind).len() {
                if self.events.ignores(kind, event) {
                    break;
                }
                self.fire_if_active(self.instances.of_kind(kind)[index], event);
            }
        }
    }

    /// Gives `event` to those of `ids` that are still active, in order.
    pub(super) fn fire_for(&mut self, mut ids: Vec<Id>, event: Event) {
        ids.sort_unstable();
        ids.into_iter().for_each(|id| self.fire_if_active(id, event));
    }

    pub(super) fn fire_if_active(&mut self, id: Id, event: Event) {
        if self.instances.active(id).is_some() {
            self.fire(id, event.into());
        }
    }

    pub(super) fn send(&mut self, sender: Id, to: Id, content: Arc<dyn Any + Send + Sync>) {
        if self.instances.active(to).is_some() {
            self.fire(to, Delivery(Event::Message(sender), Some(Message { sender, content })));
        }
    }

    /// Runs an event now or, if one of that instance's is running, as soon as that returns.
    pub(super) fn fire(&mut self, id: Id, delivery: Delivery) {
        let event = delivery.0;
        if self.events.ignores(id.kind, event) {
            return;
        }
        if self.instances.get(id).is_some_and(|slot| slot.object.is_none()) {
            if self.events.waiting.len() < MAX_WAITING {
                self.events.waiting.push((id, delivery));
            } else {
                self.note_fault(Fault::EndlessEvents);
            }
            return;
        }
        self.lift(id, &mut |object, cx| {
            if let Some(log) = &mut cx.world.events.log {
                let object = cx.world.room.registry.object(id.kind).name;
                log.push(Fired { step: cx.world.step, id, object, event });
            }
            dispatch(object, cx, &delivery);
        });
    }

    /// Runs `act` as the instance, with its object, and then any events that had to wait for that.
    pub(super) fn lift(&mut self, id: Id, act: &mut dyn FnMut(&mut dyn AnyObject, &mut Context)) {
        self.events.caused += u32::from(self.events.depth > 0 && self.events.caused < MAX_CAUSED);
        if self.events.depth >= MAX_DEPTH
            || self.events.depth > 0 && self.events.caused == MAX_CAUSED
        {
            return self.note_fault(Fault::EndlessEvents);
        }
        let Some(mut object) = self.instances.get_mut(id).and_then(|slot| slot.object.take())
        else {
            return;
        };
        self.events.depth += 1;
        act(unshared(&mut object), &mut Context { world: self, id });
        if let Some(slot) = self.instances.get_mut(id) {
            slot.object = Some(object);
        }
        let waiting: Vec<_> = self.events.waiting.extract_if(.., |(to, _)| *to == id).collect();
        for (_, delivery) in waiting {
            let life = self.instances.get(id).map(|slot| slot.life);
            if delivery.0 == Event::Destroy || life == Some(Life::Active) {
                self.fire(id, delivery);
            }
        }
        self.events.depth -= 1;
    }
}

impl Context<'_> {
    /// Notes that objects of type `T` have no such event, so that they are not asked again.
    pub(super) fn unhandled<T: Any + ?Sized>(&mut self, event: Event) {
        // An object may call the default event of another that it holds.
        if self.room.registry.object(self.id.kind).lineage[0] == TypeId::of::<T>() {
            self.world.events.ignored[self.id.kind.index()] |= event.bit();
            self.world.events.log.as_mut().and_then(Vec::pop);
        }
    }
}

fn dispatch(object: &mut dyn AnyObject, cx: &mut Context, Delivery(event, message): &Delivery) {
    match *event {
        Event::Create => object.create(cx),
        Event::RoomStart => object.room_start(cx),
        Event::AnimationEnd => object.animation_end(cx),
        Event::BeginStep => object.begin_step(cx),
        Event::Alarm(alarm) => object.alarm(cx, alarm),
        Event::ButtonPressed(button) => object.button_pressed(cx, button),
        Event::ButtonReleased(button) => object.button_released(cx, button),
        Event::Step => object.step(cx),
        Event::OutsideRoom => object.outside_room(cx),
        Event::Collision(other) => object.collision(cx, other),
        Event::EndStep => object.end_step(cx),
        Event::Message(_) => message.iter().for_each(|message| object.message(cx, message)),
        Event::Destroy => object.destroy(cx),
        Event::RoomEnd => object.room_end(cx),
    }
}
