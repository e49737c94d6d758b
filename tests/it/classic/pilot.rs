//! Plays a maze as a person would: the shortest way to the nearest gem, in straight lines.

use std::collections::{HashMap, VecDeque};

use zfloor::prelude::*;

/// The pixels between the places that the search tries.
const GRID: DVec3 = dvec3(8.0, 8.0, 2.0);
/// Half the width of the player, with a little to spare.
const HALF: DVec3 = dvec3(10.0, 10.0, 0.0);

pub struct Pilot {
    max_z: f64,
    path: VecDeque<DVec3>,
    gems: usize,
}

impl Pilot {
    pub fn new(max_z: f64) -> Self {
        Self { max_z, path: VecDeque::new(), gems: usize::MAX }
    }

    pub fn play(&mut self, world: &World) -> Input {
        let hero = world.body_of(world.hero().unwrap()).unwrap();
        let (at, gems) = (hero.position(), world.instance_number(Role::Collectable));
        if gems != self.gems || self.path.is_empty() {
            let role = if gems > 0 { Role::Collectable } else { Role::Goal };
            (self.gems, self.path) = (gems, self.search(world, at, role));
        }
        // Places on the way that lie in a straight, clear line need no visit of their own.
        while self.path.len() > 1
            && (is_clear(world, at, self.path[1]) || at.distance(self.path[0]) < 2.0)
        {
            self.path.pop_front();
        }
        let next = self.path[0];
        let turn = angle_difference(point_direction(hero.xy(), next.truncate()), hero.direction());
        let is_far = hero.xy().distance(next.truncate()) > 1.5;
        let mut input = Input::default();
        input.buttons.set(Button::Left, is_far && turn > 6.0);
        input.buttons.set(Button::Right, is_far && turn < -6.0);
        input.buttons.set(Button::Up, is_far && turn.abs() < 45.0);
        input.buttons.set(Button::Rise, next.z > at.z);
        input.buttons.set(Button::Sink, next.z < at.z);
        input
    }

    fn search(&self, world: &World, from: DVec3, role: Role) -> VecDeque<DVec3> {
        let start = (from / GRID).round().as_ivec3();
        let (mut came_from, mut queue) = (HashMap::from([(start, start)]), VecDeque::from([start]));
        while let Some(mut cell) = queue.pop_front() {
            if !world.space_free(space(cell.as_dvec3() * GRID).grown(-5.0), role) {
                let mut path = VecDeque::from([cell.as_dvec3() * GRID]);
                while cell != start {
                    cell = came_from[&cell];
                    path.push_front(cell.as_dvec3() * GRID);
                }
                return path;
            }
            for step in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                let next = cell + step.as_ivec3();
                let at = next.as_dvec3() * GRID;
                if (0.0..=self.max_z).contains(&at.z)
                    && !came_from.contains_key(&next)
                    && world.space_free(space(at), Target::SOLID)
                {
                    came_from.insert(next, cell);
                    queue.push_back(next);
                }
            }
        }
        panic!("there is no way from {from} to a {role:?}");
    }
}

fn space(at: DVec3) -> Bounds {
    Bounds::between(at - HALF, at + HALF + DVec3::Z * 16.0)
}

/// Whether it can take the height of `to` where it is, and then drive straight there.
fn is_clear(world: &World, from: DVec3, to: DVec3) -> bool {
    let (corner, samples) = (from.with_z(to.z), from.distance(to).ceil() as u32 / 2 + 1);
    let on_the_way = (0..=samples).map(|i| corner.lerp(to, f64::from(i) / f64::from(samples)));
    world.space_free(space(from).union(space(corner)), Target::SOLID)
        && on_the_way.map(space).all(|space| world.space_free(space, Target::SOLID))
}
