//! The world: one value that holds everything that can affect a later step.
//!
//! An instance is a [`Body`], which stays in the world where queries see it, and an [`Object`], a
//! plain struct that is lifted out while one of its events runs. `step.rs` has the order of a step.
//! There are no globals and no clock, so the same room, seed and input give the same bits, and a
//! clone, which shares whatever has not changed, goes on exactly like its original.

mod body;
mod builder;
mod burst;
mod collisions;
mod context;
mod debug;
mod effects;
mod events;
mod game;
mod id;
mod index;
mod input;
mod instances;
mod names;
mod object;
pub mod orbit;
mod pad;
mod prefab;
mod query;
mod ray;
mod registry;
mod render;
mod setup;
mod state;
mod step;
mod sweep;
mod target;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use body::{Alarm, Body};
pub(crate) use builder::{Elevation, Placement, WorldBuilder};
pub use burst::Burst;
pub use context::{Context, Scope, View};
pub use effects::Played;
pub use events::{Event, Fault, Fired, Message};
pub use game::{Control, Game, Record};
pub use id::Id;
pub(crate) use id::Kind;
pub use input::{Axes, Button, Buttons, Input, Pointer};
pub(crate) use instances::Label;
pub use names::{Link, PrefabName, SpriteName};
pub use object::{Object, Role};
pub(crate) use prefab::{BodyKeys, Prefab};
pub use ray::Hit;
pub(crate) use registry::ObjectInfo;
pub use registry::{Registry, RegistryError};
pub use render::{RenderOptions, Renderer};
pub use setup::Setup;
pub use sweep::{Contact, Motion, Moved};
pub use target::Target;

use crate::assets::{SpriteId, Sprites};
use crate::draw::Look;
use crate::math::{Bounds, Camera, DVec3};
use crate::terrain::Terrain;

/// The most instances at once in a running room: twice what a room file may place.
pub(crate) const MAX_INSTANCES: usize = 500_000;

/// How a room stands. The first end reached stays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It has not ended.
    #[default]
    Playing,
    /// The player has won.
    Won,
    /// The player has lost.
    Lost,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// What never changes while a room runs.
#[derive(Clone)]
struct RoomData {
    registry: Arc<Registry>,
    sprites: Sprites,
    /// The default body of each object.
    bodies: Vec<Body>,
    /// By their names in lower case.
    prefabs: BTreeMap<String, Prefab>,
    /// The instances with each name or tag.
    links: BTreeMap<String, Vec<Id>>,
    look: Look,
    bounds: Bounds,
    title: String,
    par: Option<f64>,
}

/// A running room.
#[derive(Clone)]
pub struct World {
    room: Arc<RoomData>,
    instances: instances::Instances,
    terrain: Terrain,
    random: Xoshiro256PlusPlus,
    camera: Camera,
    pad: pad::Pad,
    step: u32,
    score: u64,
    outcome: Outcome,
    ended_at: Option<u32>,
    // The rest is outside the hash: it follows from the above, or cannot affect it.
    index: index::Index,
    collision_plan: collisions::CollisionPlan,
    scratch: collisions::Scratch,
    events: events::Events,
    effects: effects::Effects,
    fault: Option<Fault>,
}

impl World {
    fn new(room: RoomData) -> Self {
        let kinds = room.registry.objects().len();
        Self {
            room: Arc::new(room),
            instances: instances::Instances::new(kinds),
            terrain: Terrain::default(),
            random: Xoshiro256PlusPlus::seed_from_u64(0),
            camera: Camera::default(),
            pad: pad::Pad::default(),
            step: 0,
            score: 0,
            outcome: Outcome::Playing,
            ended_at: None,
            index: index::Index::default(),
            collision_plan: collisions::CollisionPlan::default(),
            scratch: collisions::Scratch::default(),
            events: events::Events::new(kinds),
            effects: effects::Effects::default(),
            fault: None,
        }
    }

    /// Steps run so far, the one now running included.
    pub fn steps(&self) -> u32 {
        self.step
    }

    /// Seconds since the room started.
    pub fn seconds(&self) -> f64 {
        f64::from(self.step) * crate::math::STEP
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// Whether the room has been won or lost.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The step in which it was won or lost.
    pub fn ended_at(&self) -> Option<u32> {
        self.ended_at
    }

    /// Where the world is seen from.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// The terrain, which is empty in most rooms.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Where the Outside Room event begins.
    pub fn room_bounds(&self) -> Bounds {
        self.room.bounds
    }

    /// The room's title.
    pub fn room_title(&self) -> &str {
        &self.room.title
    }

    /// The room's par time, in seconds.
    pub fn par(&self) -> Option<f64> {
        self.room.par
    }

    /// The room's sky, fog and light.
    pub fn look(&self) -> &Look {
        &self.room.look
    }

    /// The first limit that it has met while running.
    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }

    /// The sprite of that name, in any letter case.
    pub fn sprite(&self, name: &str) -> Option<SpriteId> {
        self.room.sprites.find(name)
    }

    /// The first hero.
    pub fn hero(&self) -> Option<Id> {
        self.instance_find(Role::Hero)
    }

    /// An instance's body. That of an inactive one can be read, and so can that of a destroyed one
    /// until the step ends.
    pub fn body_of(&self, id: Id) -> Option<&Body> {
        self.instances.get(id).map(|slot| &slot.body)
    }

    /// An instance's object, if it is a `T` and none of its events is running.
    pub fn get<T: Object>(&self, id: Id) -> Option<&T> {
        self.instances.get(id)?.object()
    }

    /// Every active instance of `T` but one whose event is running, in creation order.
    pub fn each<T: Object>(&self) -> impl Iterator<Item = (Id, &Body, &T)> {
        Target::of::<T>().slots(self).filter_map(|slot| Some((slot.id, &slot.body, slot.object()?)))
    }

    /// Whether `id` is an active instance that `target` matches.
    pub fn is<'a>(&self, id: Id, target: impl Into<Target<'a>>) -> bool {
        self.instances.active(id).is_some_and(|slot| target.into().matches(slot, self))
    }

    /// An instance's role.
    pub fn role_of(&self, id: Id) -> Option<Role> {
        self.instances.get(id)?.role
    }

    /// The name that the room gave an instance.
    pub fn name_of(&self, id: Id) -> Option<&str> {
        self.instances.get(id)?.label.as_ref()?.name.as_deref()
    }

    /// The name of an instance's object.
    pub fn object_name(&self, id: Id) -> Option<&'static str> {
        Some(self.room.registry.objects().get(id.kind.index())?.name)
    }

    /// The space that an instance's bounding box takes up, if it has a mask.
    pub fn bounds_of(&self, id: Id) -> Option<Bounds> {
        Some(self.body_of(id)?.collider(&self.room.sprites)?.bounds())
    }

    /// The game of its hero, or else of the first instance that has one.
    pub(crate) fn game(&self) -> Option<&Game> {
        let present =
            self.instances.kinds().filter(|&kind| !self.instances.of_kind(kind).is_empty());
        let mut kinds = self.hero().map(|id| id.kind).into_iter().chain(present);
        kinds.find_map(|kind| self.room.registry.game_of(kind))
    }

    pub(crate) fn registry(&self) -> &Arc<Registry> {
        &self.room.registry
    }

    pub(crate) fn sprites(&self) -> &Sprites {
        &self.room.sprites
    }

    /// What [`Object::route`] gives for an instance.
    pub(crate) fn route_of(&self, id: Id) -> Vec<DVec3> {
        let slot = self.instances.get(id);
        slot.and_then(|slot| Some(slot.object.as_ref()?.route(&slot.body))).unwrap_or_default()
    }

    /// How many instances there are, and how many of them are looked at in each step.
    pub(crate) fn population(&self) -> (usize, usize) {
        (self.instances.count, self.instances.awake().len())
    }

    /// The active instances that have moved or changed, or may.
    pub(crate) fn awake_instances(&self) -> impl Iterator<Item = Id> {
        self.instances.awake().iter().copied().filter(|&id| self.instances.active(id).is_some())
    }

    pub(crate) fn instances_made(&self) -> u32 {
        self.instances.made
    }

    pub(crate) fn is_scenery(&self, id: Id) -> bool {
        self.room.registry.object(id.kind).is_scenery()
    }

    /// Roughly the bytes that a clone comes to have of its own, terrain aside.
    pub(crate) fn clone_size(&self) -> usize {
        let (all, awake) = self.population();
        (awake + 96) * 2 * size_of::<instances::Slot>() + all
    }

    /// Starts to keep a log of the events that objects handle.
    pub(crate) fn keep_log(&mut self) {
        self.events.log.get_or_insert_default();
    }

    pub(crate) fn log(&self) -> &[Fired] {
        self.events.log.as_deref().unwrap_or_default()
    }

    fn is_destroyed(&self, id: Id) -> bool {
        self.instances.get(id).is_none_or(|slot| slot.life == instances::Life::Destroyed)
    }

    fn note_fault(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }
}
