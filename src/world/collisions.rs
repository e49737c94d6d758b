//! Collision events: which pairs are looked for, and the order in which they are told.
//!
//! Pairs go in the order of their ids. Each is tested where the bodies are when its turn comes, and
//! a pair that has had its turn is not tested again in that step.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::instances::Slot;
use super::{Event, Fault, Id, Kind, Registry, Role, World};
use crate::collision::{Aabb, PairFinder};

/// The most overlapping pairs that one step looks at.
pub(super) const MAX_PAIRS: usize = 500_000;

const ROLES: [Option<Role>; 4] =
    [None, Some(Role::Hero), Some(Role::Collectable), Some(Role::Goal)];

/// An object and a role: all that decides who collides with an instance.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Class(Kind, Option<Role>);

impl Class {
    fn of(slot: &Slot) -> Self {
        Self(slot.id.kind, slot.role)
    }

    fn index(self) -> usize {
        self.0.index() * ROLES.len() + self.1.map_or(0, |role| role as usize + 1)
    }

    fn listens_for(self, other: Self, registry: &Registry) -> bool {
        registry.object(self.0).listens_for(registry.object(other.0), other.1)
    }

    fn pairs_with(self, other: Self, registry: &Registry) -> bool {
        self.listens_for(other, registry) || other.listens_for(self, registry)
    }
}

/// What the instances of one class need.
#[derive(Clone, Copy, Default)]
struct Needs {
    /// It is one side of some collision event.
    is_involved: bool,
    /// It never sleeps, so that no event is between two sleepers.
    stays_awake: bool,
    /// The other side of one of its events may be asleep.
    meets_sleepers: bool,
}

/// The needs of each class, worked out when the room starts.
#[derive(Clone, Default)]
pub(super) struct CollisionPlan(Arc<[Needs]>);

impl CollisionPlan {
    fn needs(&self, class: Class) -> Needs {
        self.0[class.index()]
    }

    pub fn keeps_awake(&self, slot: &Slot) -> bool {
        self.needs(Class::of(slot)).stays_awake
    }
}

/// Buffers kept between steps. A clone starts with none.
#[derive(Default)]
pub(super) struct Scratch {
    finder: PairFinder,
    boxes: Vec<Aabb>,
    /// With its class, so that a pair is judged without fetching two far-apart slots.
    ids: Vec<(Id, Class)>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    pub(super) fn plan_collisions(&mut self) {
        let registry = &self.room.registry;
        let classes: Vec<Class> =
            self.instances.kinds().flat_map(|kind| ROLES.map(|role| Class(kind, role))).collect();
        let mut counts = vec![0usize; classes.len()];
        self.instances.iter().for_each(|slot| counts[Class::of(slot).index()] += 1);
        let present = || classes.iter().filter(|class| counts[class.index()] > 0);
        // Of two classes that pair, the smaller stays awake: one hero rather than all its gems.
        let stays_awake = |class: Class| {
            let count = counts[class.index()];
            present()
                .any(|&other| counts[other.index()] >= count && class.pairs_with(other, registry))
        };
        let sleepers: Vec<Class> =
            present().copied().filter(|&class| !stays_awake(class)).collect();
        let needs = classes.iter().map(|&class| Needs {
            is_involved: registry.object(class.0).has_collision_events()
                || registry
                    .objects()
                    .iter()
                    .any(|other| Class(other.kind, None).listens_for(class, registry)),
            stays_awake: !sleepers.contains(&class),
            meets_sleepers: sleepers.iter().any(|&other| class.pairs_with(other, registry)),
        });
        self.collision_plan = CollisionPlan(needs.collect());
    }

    pub(super) fn fire_collision_events(&mut self) {
        self.refile_pending();
        let mut found = self.find_pairs().into_iter().peekable();
        // Pairs that arise because an event moved or made something.
        let mut arisen = BTreeSet::new();
        self.index.moved = Some(Vec::new());
        for turn in 0.. {
            let next = found.peek().into_iter().chain(arisen.first()).min().copied();
            let Some(pair) = next else { break };
            if turn + arisen.len() >= MAX_PAIRS {
                self.note_fault(Fault::TooManyCollisions);
                break;
            }
            found.next_if_eq(&pair);
            arisen.remove(&pair);
            self.fire_pair(pair);
            self.refile_pending();
            for id in self.index.moved.replace(Vec::new()).into_iter().flatten() {
                self.pairs_of(id, |later| _ = later > pair && arisen.insert(later));
            }
        }
        self.index.moved = None;
    }

    /// The pairs whose boxes touch and that have an event, in order.
    fn find_pairs(&mut self) -> Vec<(Id, Id)> {
        let Scratch { mut finder, mut boxes, mut ids } = std::mem::take(&mut self.scratch);
        let mut pairs = Vec::new();
        boxes.clear();
        ids.clear();
        for (aabb, id) in self.index.awake.iter() {
            let class = Class(id.kind, self.instances.role_of(id));
            let needs = self.collision_plan.needs(class);
            if needs.is_involved {
                boxes.push(*aabb);
                ids.push((id, class));
            }
            if needs.meets_sleepers && pairs.len() < MAX_PAIRS {
                self.index.asleep.query(aabb, |other| pairs.extend(self.pair(id, other)));
            }
        }
        let is_whole = finder.find(&boxes, MAX_PAIRS, |a, b| {
            let ((a, first), (b, second)) = (ids[a as usize], ids[b as usize]);
            if first.pairs_with(second, &self.room.registry) {
                pairs.push((a.min(b), a.max(b)));
            }
        });
        if !is_whole {
            self.note_fault(Fault::TooManyCollisions);
        }
        self.scratch = Scratch { finder, boxes, ids };
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    fn pairs_of(&self, id: Id, mut visit: impl FnMut((Id, Id))) {
        if let Some(bounds) = self.bounds_of(id) {
            self.near(bounds, |other| self.pair(id, other.id).into_iter().for_each(&mut visit));
        }
    }

    /// Two instances in order, if one has an event for the other.
    fn pair(&self, a: Id, b: Id) -> Option<(Id, Id)> {
        let [first, second] = [self.instances.active(a)?, self.instances.active(b)?].map(Class::of);
        (a != b && first.pairs_with(second, &self.room.registry)).then(|| (a.min(b), a.max(b)))
    }

    /// If they meet, both sides get their events, even if the first destroys one of them.
    fn fire_pair(&mut self, (a, b): (Id, Id)) -> Option<()> {
        let (first, second) = (self.instances.active(a)?, self.instances.active(b)?);
        let sprites = &self.room.sprites;
        first.body.collider(sprites)?.meets(&second.body.collider(sprites)?).then_some(())?;
        let (first, second) = (Class::of(first), Class::of(second));
        for (id, class, other, other_class) in [(a, first, b, second), (b, second, a, first)] {
            if class.listens_for(other_class, &self.room.registry) {
                self.fire(id, Event::Collision(other).into());
            }
        }
        Some(())
    }
}
