//! Which instances a query is about.

use std::any::TypeId;

use super::instances::Slot;
use super::{Body, Id, Kind, Link, Object, Role, World};

#[derive(Clone, Copy)]
enum Who<'a> {
    All,
    Solid,
    Terrain,
    Object(TypeId),
    Role(Role),
    Instance(Id),
    Link(&'a str),
    Matching(&'a dyn Fn(Id, &Body) -> bool),
    Any(&'a [Target<'a>]),
}

/// The instances that a query looks for. A [`Role`], an [`Id`] or a [`Link`] converts to one.
///
/// Only active instances ever match. Terrain counts as solid.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    who: Who<'a>,
    except: Id,
    pub(super) is_precise: bool,
}

impl<'a> Target<'a> {
    /// Every instance, and the terrain.
    pub const ALL: Self = Self::new(Who::All);
    /// Solid instances, and the terrain.
    pub const SOLID: Self = Self::new(Who::Solid);
    /// The terrain alone.
    pub const TERRAIN: Self = Self::new(Who::Terrain);

    const fn new(who: Who<'a>) -> Self {
        Self { who, except: Id::NOONE, is_precise: true }
    }

    /// Instances of `T`, and of objects whose parent `T` is.
    pub fn of<T: Object>() -> Self {
        Self::new(Who::Object(TypeId::of::<T>()))
    }

    /// The instances with this name or tag.
    pub fn named(name: &'a str) -> Self {
        Self::new(Who::Link(name))
    }

    /// The instances that pass a test.
    pub fn matching(test: &'a dyn Fn(Id, &Body) -> bool) -> Self {
        Self::new(Who::Matching(test))
    }

    /// Whatever one of several targets matches.
    pub fn any(targets: &'a [Self]) -> Self {
        Self::new(Who::Any(targets))
    }

    /// The same without one instance: GameMaker's `notme`. It replaces an earlier exception.
    pub fn except(self, id: Id) -> Self {
        Self { except: id, ..self }
    }

    /// Makes the `collision_` queries test bounding boxes only: GameMaker's `prec` set to false.
    pub fn by_box(self) -> Self {
        Self { is_precise: false, ..self }
    }

    pub(super) fn includes_terrain(&self) -> bool {
        match self.who {
            Who::All | Who::Solid | Who::Terrain => true,
            Who::Any(targets) => targets.iter().any(Self::includes_terrain),
            _ => false,
        }
    }

    pub(super) fn matches(&self, slot: &Slot, world: &World) -> bool {
        slot.id != self.except
            && match self.who {
                Who::All => true,
                Who::Solid => slot.body.solid,
                Who::Terrain => false,
                Who::Object(_) => self.may_match(slot.id.kind, world),
                Who::Role(role) => slot.role == Some(role),
                Who::Instance(id) => slot.id == id,
                Who::Link(name) => slot.label.as_deref().is_some_and(|label| {
                    [&label.name, &label.tag].iter().any(|own| own.as_deref() == Some(name))
                }),
                Who::Matching(test) => test(slot.id, &slot.body),
                Who::Any(targets) => targets.iter().any(|target| target.matches(slot, world)),
            }
    }

    fn may_match(&self, kind: Kind, world: &World) -> bool {
        match self.who {
            Who::Object(type_id) => world.room.registry.object(kind).lineage.contains(&type_id),
            Who::Role(role) => world.instances.may_have_role(kind, role),
            Who::Any(targets) => targets.iter().any(|target| target.may_match(kind, world)),
            _ => true,
        }
    }

    /// What it matches, in order, without looking at objects that cannot.
    pub(super) fn slots<'w>(
        self,
        world: &'w World,
    ) -> impl Iterator<Item = &'w Slot> + use<'a, 'w> {
        let known: Option<(Option<Id>, &[Id])> = match self.who {
            Who::Instance(id) => Some((Some(id), &[])),
            Who::Link(name) => Some((None, world.room.links.get(name).map_or(&[], Vec::as_slice))),
            _ => None,
        };
        let (one, listed) = known.unwrap_or_default();
        let kinds = world.instances.kinds().take(if known.is_some() { 0 } else { usize::MAX });
        let searched = kinds
            .filter(move |&kind| {
                !world.instances.of_kind(kind).is_empty() && self.may_match(kind, world)
            })
            .flat_map(|kind| world.instances.of_kind(kind));
        one.into_iter()
            .chain(listed.iter().chain(searched).copied())
            .filter_map(|id| world.instances.active(id))
            .filter(move |slot| self.matches(slot, world))
    }
}

impl From<Role> for Target<'_> {
    fn from(role: Role) -> Self {
        Self::new(Who::Role(role))
    }
}

impl From<Id> for Target<'_> {
    fn from(id: Id) -> Self {
        Self::new(Who::Instance(id))
    }
}

impl<'a> From<&'a Link> for Target<'a> {
    fn from(link: &'a Link) -> Self {
        Self::named(link.as_str())
    }
}

impl<'a> From<&'a str> for Target<'a> {
    fn from(name: &'a str) -> Self {
        Self::named(name)
    }
}
