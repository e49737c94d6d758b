//! What the solver can tell about a world: where the hero is, what is left, and what has changed.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};

use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::Route;
use crate::math::DVec3;
use crate::world::{Id, Input, Role, Target, World};

/// Width of a place, in pixels.
pub(super) const PLACE_SIZE: f64 = 16.0;
/// Steps for which the room is watched with no input, to learn what it does by itself.
const IDLE_STEPS: u32 = 1800;
/// The most instances whose changes are followed.
const MAX_WATCHED: usize = 200;

/// A cube of the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place(pub [i32; 3]);

impl Place {
    pub fn of(position: DVec3) -> Self {
        Self((position / PLACE_SIZE).floor().as_ivec3().to_array())
    }

    pub fn centre(self) -> DVec3 {
        (glam::IVec3::from(self.0).as_dvec3() + 0.5) * PLACE_SIZE
    }

    /// Where the hero is, unless it is in the air: a place passed in a fall is no place to start from.
    pub fn of_hero(world: &World) -> Option<Self> {
        let body = world.body_of(world.hero()?)?;
        (body.zspeed == 0.0).then(|| Self::of(body.position()))
    }
}

/// Something true of one instance: where it is and whether it is solid, or that it is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Fact {
    id: Id,
    place: Option<Place>,
    solid: bool,
}

impl Fact {
    /// How many places away it is. What is gone is near everywhere.
    pub fn gap(self, from: Place) -> f64 {
        self.place.map_or(0.0, |place| place.centre().distance(from.centre()) / PLACE_SIZE)
    }
}

/// Which collectables are left. More progress sorts later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Stage {
    pub collected: usize,
    left: u64,
}

fn digest(value: impl Hash) -> u64 {
    Xxh3DefaultBuilder::new().hash_one(value)
}

/// What was in a room as it started.
pub(super) struct Survey {
    pub collectables: Vec<Id>,
    pub goals: Vec<Id>,
    watched: Vec<Id>,
    /// What comes about whatever the player does, such as each place on a patrol.
    natural: HashSet<Fact>,
}

impl Survey {
    pub fn new(route: &Route) -> Self {
        let start = &route.world;
        let is_prop = |id: &Id| {
            start.role_of(*id).is_none() && !start.is_scenery(*id) && start.bounds_of(*id).is_some()
        };
        let mut survey = Self {
            collectables: start.instances(Role::Collectable).collect(),
            goals: start.instances(Role::Goal).collect(),
            watched: start.instances(Target::ALL).filter(is_prop).take(MAX_WATCHED).collect(),
            natural: HashSet::new(),
        };
        let mut idle = route.clone();
        while !survey.watched.is_empty() && idle.script.len() < IDLE_STEPS && !idle.is_over() {
            let facts: Vec<Fact> = survey.changes(&idle.world).collect();
            survey.natural.extend(facts);
            idle.step(Input::default());
        }
        survey
    }

    /// Whether the room has anything to gather or reach.
    pub fn has_aims(&self) -> bool {
        !(self.collectables.is_empty() && self.goals.is_empty())
    }

    pub fn stage(&self, world: &World) -> Stage {
        let left = self.collectables.iter().filter(|&&id| world.instance_exists(id));
        let (count, left) =
            left.fold((0, 0), |(count, all), id| (count + 1, all ^ digest(id.number())));
        Stage { collected: self.collectables.len() - count, left }
    }

    /// The collectables that are left or, with none, the goals.
    pub fn aims(&self, world: &World) -> Vec<Id> {
        let left: Vec<Id> = world.instances(Role::Collectable).collect();
        if left.is_empty() { self.goals.clone() } else { left }
    }

    /// What the player has brought about: a door opened, a crate pushed, an enemy beaten.
    pub fn changes(&self, world: &World) -> impl Iterator<Item = Fact> {
        // What is falling is on its way to a change, or out of the room.
        let is_falling = |id| world.body_of(id).is_some_and(|body| body.z < body.previous().z);
        let facts = self.watched.iter().filter(move |&&id| !is_falling(id)).map(|&id| {
            let body = world.body_of(id).filter(|_| world.instance_exists(id));
            let place = body.map(|body| Place::of(body.position()));
            Fact { id, place, solid: body.is_some_and(|body| body.solid) }
        });
        facts.filter(|fact| !self.natural.contains(fact))
    }
}
