//! Moving a solid together with what stands on it and what it runs into.
//!
//! Riders are carried as far as walls let them go, and climbers and crates in the way are shoved.
//! If that would leave any of them inside a solid, nothing moves at all.

use super::{Beetle, Climber, Crate};
use crate::prelude::*;

/// The most instances that move together. A heavier load stays where it is.
const MAX_LOAD: usize = 64;
/// Something this near a top, in pixels, stands on it.
const TOUCH: f64 = 0.05;

/// Moves this instance by `delta`, whatever fixed solids are in its own way. False if it cannot.
pub(super) fn haul(cx: &mut Context, delta: DVec3) -> bool {
    // Masks meet on whole pixels, so two riders that touch can round into each other. Carrying
    // them from whole pixel to whole pixel cannot do that, but is less smooth.
    [Carry::Smoothly, Carry::ByPixels].into_iter().any(|carry| {
        let mut load = Load { carry, members: Vec::new() };
        let is_done = load.join(cx) && load.shift(cx, delta) && load.is_clear(cx);
        if !is_done {
            load.put_back(cx);
        }
        is_done
    })
}

/// The instances that stand on this one.
pub(super) fn standing_on(cx: &View) -> Vec<Id> {
    let top = cx.body().top();
    let is_level = |_, other: &Body| (other.z - top).abs() < TOUCH;
    cx.instance_place_list(
        cx.body().position() + DVec3::Z * 2.0 * TOUCH,
        Target::matching(&is_level),
    )
}

/// Whether an instance has weight and can be pushed about.
pub(super) fn is_loose(world: &World, id: Id) -> bool {
    world.is(id, Target::of::<Climber>()) || world.is(id, Target::of::<Crate>())
}

/// The climbers and crates that this instance would overlap at `position`.
pub(super) fn loose_at(cx: &View, position: DVec3) -> Vec<Id> {
    cx.instance_place_list(position, Target::any(&[Target::of::<Climber>(), Target::of::<Crate>()]))
}

#[derive(Clone, Copy)]
enum Carry {
    Smoothly,
    ByPixels,
}

struct Member {
    id: Id,
    from: DVec3,
    was_stuck: bool,
    riders: Vec<Id>,
}

/// All that moves, the hauler first.
struct Load {
    carry: Carry,
    members: Vec<Member>,
}

impl Load {
    fn has(&self, id: Id) -> bool {
        self.members.iter().any(|member| member.id == id)
    }

    /// Adds this instance and, in turn, what it carries. False if that is too much.
    fn join(&mut self, cx: &mut Context) -> bool {
        let (id, place, from) = (cx.id(), self.members.len(), cx.body().position());
        if place >= MAX_LOAD {
            return false;
        }
        let was_stuck = place == 0 || cx.is_stuck(id);
        self.members.push(Member { id, from, was_stuck, riders: Vec::new() });
        for rider in if cx.body().solid { standing_on(&cx.view()) } else { Vec::new() } {
            // A wide trigger on the land alongside may only overhang it.
            let is_aside = |body: &Body| cx.collision_point(body.xy(), cx.id()).is_none();
            let stays = |body: &Body| body.solid || is_aside(body);
            let is_fixed = !is_loose(cx, rider) && cx.body_of(rider).is_some_and(stays);
            if !is_fixed && !self.has(rider) {
                self.members[place].riders.push(rider);
                if cx.as_instance(rider, |cx| self.join(cx)) == Some(false) {
                    return false;
                }
            }
        }
        true
    }

    /// Moves this member by exactly `delta`, and then its riders and whatever it strikes.
    fn shift(&mut self, cx: &mut Context, delta: DVec3) -> bool {
        let from = cx.body().position();
        let by_pixels = on_pixel(from + delta) - on_pixel(from);
        let Some(struck) = self.strike(cx, from + delta) else { return false };
        cx.body_mut().set_position(from + delta);
        let own = self.members.iter_mut().find(|member| member.id == cx.id());
        let riders = own.map(|member| std::mem::take(&mut member.riders)).unwrap_or_default();
        let carried = riders.into_iter().map(|id| (id, self.carry));
        let moves: Vec<_> =
            carried.chain(struck.into_iter().map(|id| (id, Carry::ByPixels))).collect();
        moves.into_iter().all(|(id, carry)| {
            let follow = |cx: &mut Context| {
                let at = cx.body().position();
                match carry {
                    Carry::Smoothly => self.slide(cx, delta),
                    Carry::ByPixels => self.slide(cx, on_pixel(at) - at + by_pixels),
                }
            };
            cx.as_instance(id, follow) != Some(false)
        })
    }

    /// Adds what this member would run into at `to`, and gives it. `None` if that is too much.
    fn strike(&mut self, cx: &mut Context, to: DVec3) -> Option<Vec<Id>> {
        let mut struck = Vec::new();
        for id in if cx.body().solid { loose_at(&cx.view(), to) } else { Vec::new() } {
            if !self.has(id) && !cx.place_meeting(cx.body().position(), id) {
                cx.as_instance(id, |cx| self.join(cx))?.then(|| struck.push(id))?;
            }
        }
        Some(struck)
    }

    /// Moves this member as far along `delta` as the solids that stay behind allow.
    fn slide(&mut self, cx: &mut Context, delta: DVec3) -> bool {
        let stays = |id, body: &Body| body.solid && !self.has(id);
        let walls = [Target::matching(&stays), Target::TERRAIN];
        let to = cx.sweep(cx.body(), Motion::by(delta).against(Target::any(&walls))).position;
        self.shift(cx, to - cx.body().position())
    }

    fn is_clear(&self, cx: &Context) -> bool {
        let is_crushed = |member: &Member| {
            let has_bulk = is_loose(cx, member.id) || cx.is(member.id, Target::of::<Beetle>());
            !member.was_stuck && has_bulk && cx.is_stuck(member.id)
        };
        !self.members.iter().any(is_crushed)
    }

    fn put_back(&self, cx: &mut Context) {
        for member in &self.members {
            cx.as_instance(member.id, |cx| cx.body_mut().set_position(member.from));
        }
    }
}

/// Where masks take `position` to be.
fn on_pixel(position: DVec3) -> DVec3 {
    position.truncate().map(f64::round_ties_even).extend(position.z)
}
