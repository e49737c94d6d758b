//! `move_and_collide`: moving a body as far as it can go.
//!
//! Masks meet on whole pixels, so a body goes a pixel at a time along x and then y, and only heads
//! for a pixel that is free. That is why it never tunnels, and rests on a whole number against a
//! wall. What a slanted wall takes from one axis is given to the other. Along z it stops exactly.

use std::ops::Deref;

use super::ray::bisect;
use super::{Body, Context, Id, Scope, Target, World};
use crate::collision::{Collider, Z_SLACK};
use crate::math::{DVec3, MAX_COORDINATE};
use crate::terrain::Terrain;

/// Obstacles are looked up for this many pixels of the way at a time.
const STRETCH: f64 = 32.0;
/// How far aside a way past is looked for, in pixels. A wall within 7 degrees of head-on has none.
const MAX_SIDESTEP: i32 = 8;
/// The steepest terrain that can be walked up, in pixels of rise to one along.
const MAX_TERRAIN_SLOPE: f64 = 1.5;
/// How far a body that starts inside terrain is lifted to free it, in pixels.
const MAX_LIFT: u32 = 64;

/// How a body is to move.
#[derive(Clone, Copy)]
pub struct Motion<'a> {
    delta: DVec3,
    against: Target<'a>,
    step_up: f64,
}

impl<'a> Motion<'a> {
    /// By so many pixels, stopped by solids.
    pub fn by(delta: DVec3) -> Self {
        Self { delta, against: Target::SOLID, step_up: 0.0 }
    }

    /// Stopped by `target` instead.
    pub fn against(self, target: impl Into<Target<'a>>) -> Self {
        Self { against: target.into(), ..self }
    }

    /// Climbing steps up to so many pixels high, and slopes of terrain.
    pub fn stepping_up(self, step_up: f64) -> Self {
        Self { step_up, ..self }
    }
}

impl From<DVec3> for Motion<'_> {
    fn from(delta: DVec3) -> Self {
        Self::by(delta)
    }
}

/// Something that stopped a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// What it was; `None` for the terrain.
    pub instance: Option<Id>,
    /// The axis along which it pushed back.
    pub normal: DVec3,
}

/// Where a moving body ended, and what it met.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Its new position.
    pub position: DVec3,
    /// What stopped it going down.
    pub floor: Option<Contact>,
    /// What stopped it going up.
    pub ceiling: Option<Contact>,
    /// What last stopped or turned it along the map.
    pub wall: Option<Contact>,
    /// Whether it was stopped along x, and along y, with no way round.
    pub blocked: [bool; 2],
    /// Pixels of steps that it climbed.
    pub climbed: f64,
}

impl Context<'_> {
    /// Moves this instance as far as it can go, sliding along what is in the way. It takes a
    /// distance as a `DVec3`, or a [`Motion`]. Whatever it overlaps to begin with does not stop it.
    pub fn move_and_collide<'a>(&mut self, motion: impl Into<Motion<'a>>) -> Moved {
        let moved = self.sweep(self.body(), motion);
        self.body_mut().set_position(moved.position);
        moved
    }
}

impl<W: Deref<Target = World>> Scope<W> {
    /// What `move_and_collide` would do if this instance had the body `probe`. Nothing moves.
    pub fn sweep<'a>(&self, probe: &Body, motion: impl Into<Motion<'a>>) -> Moved {
        let Motion { delta, against, step_up } = motion.into();
        let limit = DVec3::splat(2.0 * MAX_COORDINATE);
        let delta = if delta.is_nan() { DVec3::ZERO } else { delta.clamp(-limit, limit) };
        let start = probe.position();
        let Some(own) = probe.collider(&self.room.sprites).filter(|_| start.is_finite()) else {
            return Moved { position: start + delta, ..Moved::default() };
        };
        let terrain =
            Some(&self.terrain).filter(|terrain| against.includes_terrain() && !terrain.is_empty());
        let moved = Moved { position: start, ..Moved::default() };
        let mut sweep =
            Sweep { own, terrain, obstacles: Vec::new(), step_up: step_up.max(0.0), moved };
        sweep.leave_terrain();
        let stretches = (delta.abs().max_element() / STRETCH).ceil().max(1.0);
        for _ in 0..stretches as u32 {
            let (from, way) = (sweep.moved.position, delta / stretches);
            let here = own.moved_to(from).bounds();
            // A slide may turn all of the way sideways, and each pixel of it may climb.
            let along = way.truncate().abs().element_sum();
            let spare = along + f64::from(MAX_SIDESTEP) + 2.0;
            let mut area = here.union(here.moved(way.with_x(0.0).with_y(0.0)));
            area.min -= DVec3::new(spare, spare, 0.0);
            area.max += DVec3::new(spare, spare, sweep.step_up * (along + 2.0));
            sweep.obstacles.clear();
            self.colliders(area, against, |id, other| {
                if id != self.id && !own.meets(&other) {
                    sweep.obstacles.push((id, other));
                }
            });
            sweep.obstacles.sort_unstable_by_key(|&(id, _)| id);
            sweep.travel(way);
            if sweep.moved.position == from {
                break;
            }
        }
        sweep.moved
    }
}

/// What is in the way at some place.
#[derive(Clone, Copy)]
struct Obstacle {
    instance: Option<Id>,
    is_box: bool,
    top: f64,
}

/// A move under way.
struct Sweep<'w> {
    own: Collider<'w>,
    terrain: Option<&'w Terrain>,
    obstacles: Vec<(Id, Collider<'w>)>,
    step_up: f64,
    moved: Moved,
}

impl Sweep<'_> {
    fn leave_terrain(&mut self) {
        let at = self.moved.position;
        let is_buried = |z: f64| self.in_terrain(at.with_z(z));
        if !is_buried(at.z) {
            return;
        }
        match (1..=MAX_LIFT).map(|lift| at.z + f64::from(lift)).find(|&z| !is_buried(z)) {
            Some(z) => self.moved.position.z = bisect(z, z - 1.0, is_buried),
            None => self.terrain = None,
        }
    }

    fn travel(&mut self, way: DVec3) {
        let (start, mut is_straight) = (self.moved.position, [true; 3]);
        let pixels = way.truncate().abs().max_element().ceil().max(1.0);
        for pixel in 1..=pixels as u32 {
            for axis in (0..3).filter(|&axis| way[axis] != 0.0) {
                // Measured from the start while nothing interferes, so that no error adds up.
                let straight = |pixel: u32| start[axis] + way[axis] * (f64::from(pixel) / pixels);
                let at = self.moved.position[axis];
                is_straight[axis] &= at == straight(pixel - 1);
                let goal =
                    if is_straight[axis] { straight(pixel) } else { at + way[axis] / pixels };
                match axis {
                    2 => self.go_vertically(goal),
                    _ => self.go_or_slide(axis, goal, way),
                }
            }
        }
    }

    fn go_or_slide(&mut self, axis: usize, goal: f64, way: DVec3) {
        let Some((obstacle, pixel)) = self.go(axis, goal) else { return };
        let normal = DVec3::AXES[axis] * -way[axis].signum();
        self.moved.wall = Some(Contact { instance: obstacle.instance, normal });
        let sidestep = (!obstacle.is_box).then(|| self.find_sidestep(axis, pixel, way)).flatten();
        match sidestep {
            Some(aside) => {
                let lost = (goal - self.moved.position[axis]).abs();
                // The odd numbers up to 2n - 1 add up to n squared. So a stair n pixels long is passed
                // in the time that projecting the way onto the wall would give.
                let share = aside.signum() / (2.0 * aside.abs() - 1.0);
                self.go(1 - axis, self.moved.position[1 - axis] + lost * share);
            }
            None => self.moved.blocked[axis] = true,
        }
    }

    /// The fewest pixels aside, with their sign, from which `pixel` is free and the way leads on.
    fn find_sidestep(&self, axis: usize, pixel: f64, way: DVec3) -> Option<f64> {
        let (side, mut is_open) = (1 - axis, [true; 2]);
        let preferred = if way[side] < 0.0 { -1 } else { 1 };
        for distance in 1..=MAX_SIDESTEP {
            for (is_open, sign) in is_open.iter_mut().zip([preferred, -preferred]) {
                let aside = f64::from(distance * sign);
                let mut at = self.moved.position;
                at[side] = at[side].round_ties_even() + aside;
                *is_open = *is_open
                    && way[axis].abs() + way[side] * aside > 0.0
                    && self.obstacle(at).is_none();
                at[axis] = pixel;
                if *is_open && self.obstacle(at).is_none() {
                    return Some(aside);
                }
            }
        }
        None
    }

    /// Goes up to a pixel along x or y. If it is stopped, it gives the obstacle and the pixel barred.
    fn go(&mut self, axis: usize, goal: f64) -> Option<(Obstacle, f64)> {
        let from = self.moved.position[axis];
        let sign = (goal - from).signum();
        let last = (goal * sign).ceil() * sign;
        let pixels = [1.0, 2.0].map(|ahead| from.round_ties_even() + ahead * sign);
        for pixel in pixels.into_iter().filter(|pixel| (last - pixel) * sign >= 0.0) {
            let mut ahead = self.moved.position;
            ahead[axis] = pixel;
            let Some(obstacle) = self.obstacle(ahead) else { continue };
            match self.step_onto(obstacle, ahead) {
                // It rises only once it is over the step, or it would hop at low speeds.
                Some(_) if (goal.round_ties_even() - pixel) * sign < 0.0 => {}
                Some(z) => {
                    self.moved.climbed += z - self.moved.position.z;
                    self.moved.position.z = z;
                }
                None => {
                    self.moved.position[axis] = (from * sign).max(pixel * sign - 1.0) * sign + 0.0;
                    return Some((obstacle, pixel));
                }
            }
        }
        self.moved.position[axis] = goal;
        None
    }

    /// The z at which it could stand at `ahead`, on top of `obstacle`.
    fn step_onto(&self, obstacle: Obstacle, ahead: DVec3) -> Option<f64> {
        let slope_top = ahead.z + self.step_up.min(MAX_TERRAIN_SLOPE);
        let is_buried = |z: f64| self.in_terrain(ahead.with_z(z));
        let z = match obstacle.instance {
            Some(_) => obstacle.top,
            None if is_buried(slope_top) => return None,
            None => bisect(slope_top, ahead.z, is_buried),
        };
        let is_free = |at: DVec3| self.obstacle(at.with_z(z)).is_none();
        (z - ahead.z <= self.step_up + Z_SLACK && is_free(ahead) && is_free(self.moved.position))
            .then_some(z)
    }

    fn go_vertically(&mut self, goal: f64) {
        let at = self.moved.position;
        let (own, sign) = (self.own.moved_to(at), (goal - at.z).signum());
        let (mut end, mut stop) = (goal, None);
        for (id, other) in &self.obstacles {
            let touch = if sign < 0.0 {
                other.top
            } else {
                other.bottom - (self.own.top - self.own.bottom)
            };
            let is_ahead = (touch - at.z) * sign >= -Z_SLACK && other.top - other.bottom > Z_SLACK;
            let is_sooner = (end - touch) * sign > 0.0 || end == touch && stop.is_none();
            if is_ahead && is_sooner && own.footprints_meet(other) {
                (end, stop) = (touch, Some(Some(*id)));
            }
        }
        let is_buried = |z: f64| self.in_terrain(at.with_z(z));
        let probes = if self.terrain.is_some() { (end - at.z).abs().ceil() } else { 0.0 };
        let probe = |index: u32| at.z + (end - at.z) * (f64::from(index) / probes);
        if let Some(index) = (1..=probes as u32).find(|&index| is_buried(probe(index))) {
            (end, stop) = (bisect(probe(index - 1), probe(index), is_buried), Some(None));
        }
        self.moved.position.z = end;
        // Carried past the edge of a floor, it is no longer on it.
        let side = if sign < 0.0 { &mut self.moved.floor } else { &mut self.moved.ceiling };
        *side = stop.map(|instance| Contact { instance, normal: DVec3::Z * -sign });
    }

    /// Of what it would overlap at `position`, the highest.
    fn obstacle(&self, position: DVec3) -> Option<Obstacle> {
        let own = self.own.moved_to(position);
        let met = self.obstacles.iter().rev().filter(|(_, other)| own.meets(other));
        let highest = met.max_by(|(_, a), (_, b)| a.top.total_cmp(&b.top));
        let body = highest.map(|(id, other)| Obstacle {
            instance: Some(*id),
            is_box: own.is_box() && other.is_box(),
            top: other.top,
        });
        let terrain = Obstacle { instance: None, is_box: false, top: f64::INFINITY };
        body.or_else(|| self.in_terrain(position).then_some(terrain))
    }

    fn in_terrain(&self, position: DVec3) -> bool {
        self.terrain.is_some_and(|terrain| terrain.overlaps(self.own.moved_to(position).bounds()))
    }
}
