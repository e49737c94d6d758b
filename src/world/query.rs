//! Finding instances. Where several match, the first in the order of events is given.

use std::ops::Deref;

use super::instances::Slot;
use super::{Body, Id, Kind, Scope, Target, World};
use crate::collision::Collider;
use crate::math::{Bounds, DVec2, DVec3};

/// All the space over and under a part of the map, with a pixel to spare for rounding.
pub(super) fn column(a: DVec2, b: DVec2) -> Bounds {
    Bounds::between(a.extend(f64::NEG_INFINITY), b.extend(f64::INFINITY)).grown(1.0)
}

/// Queries. The `collision_` ones are GameMaker's, on the map and whatever the z.
impl World {
    /// The instances that match, in the order of events.
    pub fn instances<'a, T: Into<Target<'a>>>(
        &self,
        target: T,
    ) -> impl Iterator<Item = Id> + use<'a, '_, T> {
        target.into().slots(self).map(|slot| slot.id)
    }

    /// The active instances of exactly one object.
    pub(crate) fn instances_of(&self, kind: Kind) -> impl Iterator<Item = Id> {
        self.instances
            .of_kind(kind)
            .iter()
            .copied()
            .filter(|&id| self.instances.active(id).is_some())
    }

    /// The first instance that matches.
    pub fn instance_find<'a>(&self, target: impl Into<Target<'a>>) -> Option<Id> {
        self.instances(target).next()
    }

    /// Whether any instance matches.
    pub fn instance_exists<'a>(&self, target: impl Into<Target<'a>>) -> bool {
        self.instance_find(target).is_some()
    }

    /// How many match.
    pub fn instance_number<'a>(&self, target: impl Into<Target<'a>>) -> usize {
        self.instances(target).count()
    }

    /// The one whose position is nearest to `point`.
    pub fn instance_nearest<'a>(&self, point: DVec3, target: impl Into<Target<'a>>) -> Option<Id> {
        let distance = |slot: &Slot| slot.body.position().distance_squared(point);
        let nearest = target.into().slots(self).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map(|slot| slot.id)
    }

    /// An instance that `point` is inside, z included.
    pub fn instance_position<'a>(&self, point: DVec3, target: impl Into<Target<'a>>) -> Option<Id> {
        self.first(Bounds::between(point, point).grown(1.0), target.into(), |other| {
            (other.bottom..other.top).contains(&point.z)
                && other.meets_point(point.truncate(), true)
        })
    }

    /// An instance whose footprint has `point`.
    pub fn collision_point<'a>(&self, point: DVec2, target: impl Into<Target<'a>>) -> Option<Id> {
        let target = target.into();
        self.first(column(point, point), target, |other| {
            other.meets_point(point, target.is_precise)
        })
    }

    /// An instance whose footprint the line from `a` to `b` crosses.
    pub fn collision_line<'a>(
        &self,
        a: DVec2,
        b: DVec2,
        target: impl Into<Target<'a>>,
    ) -> Option<Id> {
        let target = target.into();
        self.first(column(a, b), target, |other| other.meets_line(a, b, target.is_precise))
    }

    /// An instance whose footprint overlaps the rectangle with corners `a` and `b`, both included.
    pub fn collision_rectangle<'a>(
        &self,
        a: DVec2,
        b: DVec2,
        target: impl Into<Target<'a>>,
    ) -> Option<Id> {
        let target = target.into();
        self.first(column(a, b), target, |other| other.meets_rectangle(a, b, target.is_precise))
    }

    /// An instance whose footprint overlaps a circle.
    pub fn collision_circle<'a>(
        &self,
        centre: DVec2,
        radius: f64,
        target: impl Into<Target<'a>>,
    ) -> Option<Id> {
        let target = target.into();
        let area = column(centre - radius, centre + radius);
        self.first(area, target, |other| other.meets_circle(centre, radius, target.is_precise))
    }

    /// The instances that have a part inside `space`, in order.
    pub fn instances_in<'a>(&self, space: Bounds, target: impl Into<Target<'a>>) -> Vec<Id> {
        self.all(space, target.into(), |other| other.meets_bounds(space))
    }

    /// Whether nothing that matches, terrain included, has a part inside `space`.
    pub fn space_free<'a>(&self, space: Bounds, target: impl Into<Target<'a>>) -> bool {
        let target = target.into();
        !(target.includes_terrain() && self.terrain.overlaps(space))
            && self.first(space, target, |other| other.meets_bounds(space)).is_none()
    }

    /// The highest solid top at a place on the map, terrain included.
    pub fn ground(&self, place: DVec2) -> Option<f64> {
        let mut highest = self.terrain.top(place);
        let pixel = place.floor().as_ivec2();
        self.colliders(column(place, place), Target::SOLID, |_, other| {
            if other.covers(pixel.x, pixel.y) {
                highest = Some(highest.map_or(other.top, |top| top.max(other.top)));
            }
        });
        highest
    }

    /// Whether an instance overlaps a solid other than itself, or the terrain.
    pub fn is_stuck(&self, id: Id) -> bool {
        self.body_of(id).is_some_and(|body| !Scope { world: self, id }.place_free(body.position()))
    }

    /// Visits the colliders that match and may touch `area`, in no promised order.
    pub(super) fn colliders<'w>(
        &'w self,
        area: Bounds,
        target: Target,
        mut visit: impl FnMut(Id, Collider<'w>),
    ) {
        self.near(area, |slot| {
            if target.matches(slot, self)
                && let Some(collider) = slot.body.collider(&self.room.sprites)
            {
                visit(slot.id, collider);
            }
        });
    }

    fn first(&self, area: Bounds, target: Target, test: impl Fn(&Collider) -> bool) -> Option<Id> {
        let mut first = Id::NOONE;
        self.colliders(area, target, |id, collider| {
            if id < first && test(&collider) {
                first = id;
            }
        });
        Some(first).filter(|&id| id != Id::NOONE)
    }

    fn all(&self, area: Bounds, target: Target, test: impl Fn(&Collider) -> bool) -> Vec<Id> {
        let mut found = Vec::new();
        self.colliders(area, target, |id, collider| found.extend(test(&collider).then_some(id)));
        found.sort_unstable();
        found
    }
}

/// Queries that use this instance's own mask and height as the probe. They never find it.
impl<W: Deref<Target = World>> Scope<W> {
    /// The instances that it would overlap at `position`, in order.
    pub fn instance_place_list<'a>(
        &self,
        position: DVec3,
        target: impl Into<Target<'a>>,
    ) -> Vec<Id> {
        let Some(own) = self.collider_at(position) else { return Vec::new() };
        let mut found = self.all(own.bounds(), target.into(), |other| own.meets(other));
        found.retain(|&id| id != self.id);
        found
    }

    /// An instance that it would overlap at `position`.
    pub fn instance_place<'a>(&self, position: DVec3, target: impl Into<Target<'a>>) -> Option<Id> {
        self.instance_place_list(position, target).first().copied()
    }

    /// Whether it would overlap something that matches at `position`, terrain included.
    pub fn place_meeting<'a>(&self, position: DVec3, target: impl Into<Target<'a>>) -> bool {
        let target = target.into();
        let in_terrain = |own: Collider| self.terrain.overlaps(own.bounds());
        self.instance_place(position, target).is_some()
            || target.includes_terrain() && self.collider_at(position).is_some_and(in_terrain)
    }

    /// Whether it would be clear of solids at `position`.
    pub fn place_free(&self, position: DVec3) -> bool {
        !self.place_meeting(position, Target::SOLID)
    }

    /// Whether it would be clear of everything at `position`.
    pub fn place_empty(&self, position: DVec3) -> bool {
        !self.place_meeting(position, Target::ALL)
    }

    /// The instances over, under or in it if it stood at `place`, in order: the form that ignores z.
    pub fn footprint_list<'a>(&self, place: DVec2, target: impl Into<Target<'a>>) -> Vec<Id> {
        let Some(own) = self.collider_at(place.extend(0.0)) else { return Vec::new() };
        let area = column(own.bounds().min.truncate(), own.bounds().max.truncate());
        let mut found = self.all(area, target.into(), |other| own.footprints_meet(other));
        found.retain(|&id| id != self.id);
        found
    }

    /// The gap between its box and the nearest box that matches; 0 if they touch.
    pub fn distance_to_object<'a>(&self, target: impl Into<Target<'a>>) -> Option<f64> {
        let own = self.bounds_of(self.id)?;
        let others =
            self.instances(target).filter(|&id| id != self.id).filter_map(|id| self.bounds_of(id));
        let gap = |other: Bounds| (other.min - own.max).max(own.min - other.max).max(DVec3::ZERO);
        others.map(|other| gap(other).length()).min_by(f64::total_cmp)
    }

    fn collider_at(&self, position: DVec3) -> Option<Collider<'_>> {
        let mut probe: Body = *self.body();
        probe.set_position(position);
        probe.collider(&self.room.sprites)
    }
}
