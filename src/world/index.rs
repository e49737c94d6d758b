//! Keeps the grids true to the bodies, at no cost for those that never change.
//!
//! When a room starts, bodies at rest go to sleep in a grid that never changes and that all clones
//! share. The first write to one wakes it: it is passed over in that grid from then on, and filed
//! in a second, small one. A body being written to is *pending*: it is refiled when the next one
//! is, and until then queries look at it directly.

use std::sync::Arc;

use super::instances::{Life, Slot};
use super::{Body, Id, World};
use crate::assets::Sprites;
use crate::collision::{Aabb, Grid};
use crate::math::Bounds;

#[derive(Clone, Default)]
pub(super) struct Index {
    pub asleep: Arc<Grid<Id>>,
    pub awake: Arc<Grid<Id>>,
    pending: Option<Id>,
    /// Those refiled at a new place, while collision events are watching for that.
    pub moved: Option<Vec<Id>>,
    /// Whether a body with an alarm may be among them. It saves a pass over a crowd that has none.
    pub has_seen_alarm: bool,
    /// Replaced whenever the sleeping scenery changes, so that a renderer can tell.
    pub scenery_token: Arc<()>,
}

impl Index {
    /// Files an awake instance by where its body now is.
    pub fn refile(&mut self, slot: &mut Slot, sprites: &Sprites) {
        self.has_seen_alarm |= slot.body.has_alarm();
        let collider = slot.body.collider(sprites).filter(|_| slot.life == Life::Active);
        let aabb = collider.map(|collider| Aabb::from(collider.bounds()));
        match (slot.handle, aabb) {
            (None, None) => return,
            (Some(handle), Some(aabb)) if *self.awake.aabb(handle) == aabb => return,
            (Some(handle), Some(aabb)) => Arc::make_mut(&mut self.awake).update(handle, aabb),
            (None, Some(aabb)) => {
                slot.handle = Some(Arc::make_mut(&mut self.awake).insert(aabb, slot.id))
            }
            (Some(handle), None) => {
                Arc::make_mut(&mut self.awake).remove(handle);
                slot.handle = None;
            }
        }
        if let Some(moved) = &mut self.moved {
            moved.push(slot.id);
        }
    }
}

impl World {
    /// An instance, to change its body or its life.
    pub(super) fn disturb(&mut self, id: Id) -> Option<&mut Slot> {
        if self.index.pending != Some(id) {
            self.refile_pending();
            if !self.instances.get(id)?.is_awake {
                self.instances.add_awake(id);
                if self.room.registry.object(id.kind).is_scenery() {
                    self.index.scenery_token = Arc::default();
                }
            }
            self.index.pending = Some(id);
        }
        let slot = self.instances.get_mut(id)?;
        slot.is_awake = true;
        Some(slot)
    }

    /// The body of an instance, to change from outside the room's own events.
    pub(crate) fn body_of_mut(&mut self, id: Id) -> Option<&mut Body> {
        self.disturb(id).map(|slot| &mut slot.body)
    }

    pub(super) fn refile_pending(&mut self) {
        if let Some(slot) = self.index.pending.take().and_then(|id| self.instances.get_mut(id)) {
            self.index.refile(slot, &self.room.sprites);
        }
    }

    /// Visits, in no promised order, every active instance whose box touches `area`, and maybe one more.
    pub(super) fn near<'a>(&'a self, area: Bounds, mut visit: impl FnMut(&'a Slot)) {
        let (area, pending) = (Aabb::from(area), self.index.pending);
        let mut offer = |id, is_awake| {
            self.instances.active(id).filter(|slot| slot.is_awake == is_awake).map(&mut visit);
        };
        self.index.asleep.query(&area, |id| offer(id, false));
        self.index.awake.query(&area, |id| {
            if Some(id) != pending {
                offer(id, true);
            }
        });
        if let Some(id) = pending {
            offer(id, true);
        }
    }

    /// Puts to sleep every body for which a step would do nothing.
    pub(super) fn settle(&mut self) {
        self.refile_pending();
        self.instances.remove_destroyed();
        self.instances.put_all_to_sleep();
        self.plan_collisions();
        let (mut asleep, mut restless) = (Grid::default(), Vec::new());
        for slot in self.instances.iter() {
            let bounds = slot.body.collider(&self.room.sprites).map(|collider| collider.bounds());
            if self.is_restless(slot, bounds) {
                restless.push(slot.id);
            } else if let Some(bounds) = bounds {
                asleep.insert(bounds.into(), slot.id);
            }
        }
        self.index = Index { asleep: Arc::new(asleep), ..Index::default() };
        for id in restless {
            self.disturb(id);
        }
        self.refile_pending();
    }

    fn is_restless(&self, slot: &Slot, bounds: Option<Bounds>) -> bool {
        let body = &slot.body;
        let point = Bounds { min: body.position(), max: body.position() };
        slot.life != Life::Active
            || body.is_moving()
            || body.previous() != body.position()
            || body.has_alarm()
            || body.animation_length(&self.room.sprites).is_some()
            || !bounds.unwrap_or(point).touches(self.room.bounds)
            || self.collision_plan.keeps_awake(slot)
    }
}
