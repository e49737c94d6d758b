//! What an event is given: the world, as one instance sees it.

use std::any::{Any, TypeId, type_name};
use std::ops::Deref;
use std::sync::Arc;

use rand::RngExt;
use serde::Serialize;

use super::instances::Life;
use super::object::unshared;
use super::{
    Body, Event, Fault, Id, MAX_INSTANCES, Object, Outcome, Prefab, PrefabName, Target, World,
};
use crate::math::{Camera, DVec3};
use crate::terrain::Terrain;

/// The world and one instance in it. It is met as a [`Context`] or a [`View`], and has all the
/// queries of [`World`] too.
pub struct Scope<W> {
    pub(super) world: W,
    pub(super) id: Id,
}

/// What an event that may change the world is given.
pub type Context<'a> = Scope<&'a mut World>;
/// What a Draw event is given. It can only look.
pub type View<'a> = Scope<&'a World>;

impl<W: Deref<Target = World>> Deref for Scope<W> {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl<W: Deref<Target = World>> Scope<W> {
    /// This instance.
    pub fn id(&self) -> Id {
        self.id
    }

    /// Its body.
    pub fn body(&self) -> &Body {
        self.body_of(self.id).expect("a slot is freed only between events")
    }

    /// The same instance, for code that only looks.
    pub fn view(&self) -> View<'_> {
        Scope { world: &self.world, id: self.id }
    }
}

/// Instances.
impl Context<'_> {
    /// Its body, to change.
    pub fn body_mut(&mut self) -> &mut Body {
        self.world.body_of_mut(self.id).expect("a slot is freed only between events")
    }

    /// Another instance's body, to change.
    pub fn body_of_mut(&mut self, id: Id) -> Option<&mut Body> {
        self.world.body_of_mut(id)
    }

    /// Another instance's object, to change, if it is a `T` and none of its events is running.
    pub fn get_mut<T: Object>(&mut self, id: Id) -> Option<&mut T> {
        self.get::<T>(id)?;
        let object = self.world.instances.get_mut(id)?.object.as_mut()?;
        (unshared(object) as &mut dyn Any).downcast_mut()
    }

    /// Changes its sprite. The frame stays, unless the new sprite has too few.
    pub fn set_sprite(&mut self, name: &'static str) {
        let Some(sprite) = self.sprite(name) else {
            return self.world.note_fault(super::Fault::NoSprite(name));
        };
        let frames = self.room.sprites.get(sprite).frames();
        let body = self.body_mut();
        body.sprite = Some(sprite);
        if body.image_index >= frames as f64 {
            body.image_index = 0.0;
        }
    }

    /// Makes an instance and runs its Create event. At a [`Fault`] it gives [`Id::NOONE`].
    pub fn create<T: Object + Clone + Serialize>(&mut self, object: T, position: DVec3) -> Id {
        self.create_with(object, position, |_| {})
    }

    /// The same, with the body set up by `prepare` before the Create event.
    pub fn create_with<T>(
        &mut self,
        object: T,
        position: DVec3,
        prepare: impl FnOnce(&mut Body),
    ) -> Id
    where
        T: Object + Clone + Serialize,
    {
        let Some(info) = self.room.registry.find_type(TypeId::of::<T>()) else {
            self.world.note_fault(Fault::NotRegistered(type_name::<T>()));
            return Id::NOONE;
        };
        let body = self.room.bodies[info.kind.index()];
        self.world.spawn(Prefab::new(info, Arc::new(object), body), position, prepare)
    }

    /// Makes an instance of one of the room's prefabs, or of an object by its name.
    pub fn create_prefab(
        &mut self,
        name: &PrefabName,
        position: DVec3,
        prepare: impl FnOnce(&mut Body),
    ) -> Option<Id> {
        let prefab = self.prefab(name)?;
        Some(self.world.spawn(prefab, position, prepare)).filter(|&id| id != Id::NOONE)
    }

    /// Destroys this instance. The rest of the event still runs, and then its Destroy event.
    pub fn destroy(&mut self) {
        self.destroy_instance(self.id);
    }

    /// Destroys an instance, and runs its Destroy event.
    pub fn destroy_instance(&mut self, id: Id) {
        if self.change_life(id, |_| true, Life::Destroyed) {
            self.world.instances.mark_destroyed(id);
            self.world.fire(id, Event::Destroy.into());
        }
    }

    /// Takes an instance out of events, queries and the picture. False if it was not active.
    pub fn deactivate(&mut self, id: Id) -> bool {
        self.change_life(id, |life| life == Life::Active, Life::Inactive)
    }

    /// Brings back an instance that was deactivated. False if it was not.
    pub fn activate(&mut self, id: Id) -> bool {
        self.change_life(id, |life| life == Life::Inactive, Life::Active)
    }

    /// Sends a value to every instance that matches, as a Message event.
    pub fn send<'a>(&mut self, to: impl Into<Target<'a>>, message: impl Any + Send + Sync) {
        let message: Arc<dyn Any + Send + Sync> = Arc::new(message);
        for id in self.instances(to).collect::<Vec<_>>() {
            self.world.send(self.id, id, message.clone());
        }
    }

    /// GameMaker's `with`: runs `act` as each instance that matches and is a `T`. One whose own
    /// event is running, as this one's is, is left out.
    pub fn with<'a, T: Object>(
        &mut self,
        target: impl Into<Target<'a>>,
        mut act: impl FnMut(&mut T, &mut Context),
    ) {
        for id in self.instances(target).collect::<Vec<_>>() {
            if self.instance_exists(id) && self.get::<T>(id).is_some() {
                self.world.lift(id, &mut |object, cx| {
                    (object as &mut dyn Any)
                        .downcast_mut()
                        .into_iter()
                        .for_each(|object| act(object, cx));
                });
            }
        }
    }

    /// Runs `act` as another active instance, of any object: to carry or push it, say.
    pub fn as_instance<R>(&mut self, id: Id, act: impl FnOnce(&mut Context) -> R) -> Option<R> {
        self.instance_exists(id).then(|| act(&mut Context { world: self.world, id }))
    }

    fn change_life(&mut self, id: Id, allows: fn(Life) -> bool, life: Life) -> bool {
        let from = self.world.instances.get(id).map(|slot| slot.life);
        let is_allowed = from.is_some_and(|from| from != Life::Destroyed && allows(from));
        if is_allowed && let Some(slot) = self.world.disturb(id) {
            slot.life = life;
        }
        is_allowed
    }
}

/// The room.
impl Context<'_> {
    /// Adds to the score.
    pub fn add_score(&mut self, points: u32) {
        self.world.score = self.score.saturating_add(points.into());
    }

    /// Wins the room, unless it has already ended.
    pub fn win(&mut self) {
        self.finish(Outcome::Won);
    }

    /// Loses the room, unless it has already ended.
    pub fn lose(&mut self) {
        self.finish(Outcome::Lost);
    }

    /// Moves the camera.
    pub fn set_camera(&mut self, camera: Camera) {
        self.world.camera = camera;
    }

    /// The terrain, to dig or build.
    pub fn terrain_mut(&mut self) -> &mut Terrain {
        &mut self.world.terrain
    }

    fn finish(&mut self, outcome: Outcome) {
        if self.outcome == Outcome::Playing {
            (self.world.outcome, self.world.ended_at) = (outcome, Some(self.step));
        }
    }
}

/// Chance. It comes from the world's own generator, so a seed repeats it.
impl Context<'_> {
    /// A number from 0 up to `limit`.
    pub fn random(&mut self, limit: f64) -> f64 {
        self.world.random.random::<f64>() * limit
    }

    /// A number between two others.
    pub fn random_range(&mut self, from: f64, to: f64) -> f64 {
        from + self.random(to - from)
    }

    /// A whole number from 0 to `most`, both included.
    pub fn irandom(&mut self, most: u32) -> u32 {
        self.world.random.random_range(0..=most)
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.random(1.0) < probability
    }

    /// One of `choices`, if there are any.
    pub fn choose<'c, T>(&mut self, choices: &'c [T]) -> Option<&'c T> {
        choices.get(self.irandom(choices.len().checked_sub(1)? as u32) as usize)
    }
}

impl World {
    /// The world as an instance, which must exist, sees it.
    pub(crate) fn context(&mut self, id: Id) -> Context<'_> {
        Context { world: self, id }
    }

    fn spawn(&mut self, prefab: Prefab, position: DVec3, prepare: impl FnOnce(&mut Body)) -> Id {
        let serial =
            self.instances.made.checked_add(1).filter(|_| self.instances.count < MAX_INSTANCES);
        let Some(serial) = serial else {
            self.note_fault(Fault::TooManyInstances);
            return Id::NOONE;
        };
        let mut slot = prefab.slot(serial, position);
        prepare(&mut slot.body);
        let id = self.instances.insert(slot);
        self.disturb(id);
        self.fire(id, Event::Create.into());
        id
    }
}
