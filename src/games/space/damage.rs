//! Who may hurt whom, and the message that does it.

use std::borrow::Cow;

use super::{Asteroid, Ship};
use crate::prelude::*;

/// A side in the fight. Any name will do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Team(Cow<'static, str>);

pub static HOME: Team = Team(Cow::Borrowed("a"));
pub static AWAY: Team = Team(Cow::Borrowed("b"));

impl Team {
    /// Whether `id` is a ship of another team.
    pub fn opposes(&self, world: &World, id: Id) -> bool {
        world.instance_exists(id) && world.get::<Ship>(id).is_some_and(|ship| ship.team() != self)
    }

    /// Whether this team's shots stop at `id`.
    pub fn can_hit(&self, world: &World, id: Id) -> bool {
        world.is(id, Target::of::<Asteroid>()) || self.opposes(world, id)
    }
}

/// The message that hurts a ship or an asteroid. A ship's parts may reduce it before it lands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Damage {
    /// What is hurt.
    pub target: Id,
    /// Health that it loses, if nothing protects it.
    pub amount: f64,
    /// The ship to blame.
    pub instigator: Id,
    /// Where it struck, if anywhere.
    pub place: Option<DVec2>,
    /// The knock-back: pixels a second for a target of mass 1.
    pub impulse: DVec2,
}

impl Damage {
    /// Damage with no place and no knock-back.
    pub fn new(target: Id, amount: f64, instigator: Id) -> Self {
        Self { target, amount, instigator, place: None, impulse: DVec2::ZERO }
    }

    /// The same as a blow at `place`.
    pub fn striking(self, place: DVec2, impulse: DVec2) -> Self {
        Self { place: Some(place), impulse, ..self }
    }

    /// Sends it to its target.
    pub fn deal(self, cx: &mut Context) {
        cx.send(self.target, self);
    }
}
