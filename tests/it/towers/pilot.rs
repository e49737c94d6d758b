//! A player that follows a route. For each leg it tries a few plain moves on a copy of the world,
//! such as "wait, run, and jump when this near", and makes the first that arrives unharmed.

use zfloor::internals::games::Crate;
use zfloor::prelude::*;

use super::{climber, hero};

/// The side of a cell of the shipped rooms' maps, in pixels.
const CELL: f64 = 32.0;
/// How near the target a jump starts, in pixels, in order of preference. With 0 there is none.
const TAKE_OFFS: [f64; 7] = [0.0, 62.0, 50.0, 72.0, 38.0, 84.0, 26.0];
/// Steps between the waits that are tried, and the longest.
const WAIT_GAP: usize = 8;
const MAX_WAIT: usize = 640;
/// Steps for which a move may get no nearer before it is given up.
const PATIENCE: u32 = 45;
/// When the next leg cannot be done after it, a leg is tried again with these least waits.
const RETRIES: [usize; 4] = [0, 32, 96, 240];
/// A crate that has dropped this many pixels is lost.
const CRATE_DROP: f64 = 30.0;
/// The stick's lean is a multiple of this, which keeps replays short.
const STICK_NOTCH: f64 = 20.0;

/// A part of a route. A cell is a column and a row of the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leg {
    /// Stand on the highest ground in this cell.
    To(f64, f64),
    /// Stand in this cell at this height.
    At(f64, f64, f64),
    /// Be thrown up by the spring in this cell.
    Spring(f64, f64),
    /// Be thrown up by the spring or beetle of this name.
    Bounce(&'static str),
    /// Stand on the platform of this name.
    Board(&'static str),
    /// Walk straight to this cell, pushing whatever is in the way.
    Push(f64, f64),
    /// Stand still for so many steps.
    Wait(usize),
    /// Turn the camera a quarter.
    Turn(Button),
    /// Run into the goal.
    Goal,
}

/// The input that takes `world` along `route`, or the last leg that it could not do.
pub fn fly(world: &World, route: &[Leg]) -> Result<Vec<Input>, Leg> {
    let Some((&leg, rest)) = route.split_first() else { return Ok(Vec::new()) };
    let mut failure = leg;
    for (after, inputs) in RETRIES.into_iter().map_while(|wait| leg.first_way(world, wait)) {
        match fly(&after, rest) {
            Ok(later) => return Ok([inputs, later].concat()),
            // Only the leg before a failure is tried again, or the search would never end.
            Err(failed) if rest.first() != Some(&failed) => return Err(failed),
            Err(failed) => failure = failed,
        }
    }
    Err(failure)
}

fn centre(column: f64, row: f64) -> DVec2 {
    (dvec2(column, row) + 0.5) * CELL
}

fn is_well(world: &World) -> bool {
    climber(world).falls() == 0
        && world.each::<Crate>().all(|(_, body, _)| body.z > body.start.z - CRATE_DROP)
}

fn named<'w>(world: &'w World, name: &str) -> &'w Body {
    world.body_of(world.instance_find(name).unwrap()).unwrap()
}

impl Leg {
    /// The way of doing it with the shortest wait from `least_wait` on.
    fn first_way(self, start: &World, least_wait: usize) -> Option<(World, Vec<Input>)> {
        let mut world = start.clone();
        let least_wait = least_wait + if let Self::Wait(steps) = self { steps } else { 0 };
        let waits = (0..MAX_WAIT).step_by(WAIT_GAP).map_while(move |waited| {
            (0..waited.min(WAIT_GAP)).for_each(|_| world.step(Input::default()));
            is_well(&world).then(|| (waited, world.clone()))
        });
        waits.filter(|&(waited, _)| waited >= least_wait).find_map(|(waited, world)| {
            let (after, inputs) = match self {
                Self::Push(..) | Self::Turn(_) => self.attempt(&world, 0.0)?,
                _ => TAKE_OFFS.iter().find_map(|&take_off| self.attempt(&world, take_off))?,
            };
            Some((after, [vec![Input::default(); waited], inputs].concat()))
        })
    }

    fn attempt(self, start: &World, take_off: f64) -> Option<(World, Vec<Input>)> {
        let (mut world, mut inputs) = (start.clone(), Vec::new());
        let (mut nearest, mut idle, mut has_jumped) = (f64::INFINITY, 0, false);
        while idle < PATIENCE && is_well(&world) {
            let (way, on_ground) =
                (self.target(&world) - hero(&world).xy(), climber(&world).is_on_ground());
            let jumps = !has_jumped && on_ground && way.length() < take_off;
            has_jumped |= jumps;
            let mut input = match self {
                Self::Turn(button) => button.into(),
                _ => steer(&world, way),
            };
            input.buttons.set(Button::Jump, jumps || has_jumped && hero(&world).zspeed > 0.0);
            let zspeed = hero(&world).zspeed;
            world.step(input);
            inputs.push(input);
            if self.is_done(&world, !jumps && hero(&world).zspeed > zspeed + 1.0) {
                return Some((world, inputs));
            }
            idle = if way.length() < nearest - 0.2 { 0 } else { idle + u32::from(on_ground) };
            nearest = nearest.min(way.length());
            // Bouncing on the spot is not on the ground, but is no progress either.
            idle += u32::from(inputs.len() > 400);
        }
        None
    }

    fn target(self, world: &World) -> DVec2 {
        match self {
            Self::To(x, y) | Self::At(x, y, _) | Self::Spring(x, y) | Self::Push(x, y) => {
                centre(x, y)
            }
            Self::Bounce(name) | Self::Board(name) => named(world, name).xy(),
            Self::Goal => world.body_of(world.instance_find(Role::Goal).unwrap()).unwrap().xy(),
            Self::Wait(_) | Self::Turn(_) => hero(world).xy(),
        }
    }

    fn is_done(self, world: &World, was_thrown: bool) -> bool {
        let (target, body) = (self.target(world), hero(world));
        let distance = target.distance(body.xy());
        let stands_at =
            |z: f64| climber(world).is_on_ground() && (body.z - z).abs() < 1.0 && distance < 8.0;
        match self {
            Self::To(..) => world.ground(target).is_some_and(stands_at),
            Self::At(.., z) => stands_at(z),
            Self::Board(name) => stands_at(named(world, name).top()),
            Self::Spring(..) | Self::Bounce(_) => was_thrown && distance < 20.0,
            Self::Push(..) => distance < 2.0,
            Self::Goal => world.outcome() == Outcome::Won,
            Self::Wait(_) | Self::Turn(_) => true,
        }
    }
}

/// The stick that covers `way`, easing off so as not to overshoot.
fn steer(world: &World, way: DVec2) -> Input {
    let lead = if climber(world).is_on_ground() { 1.0 } else { 4.0 };
    let wish = ((way - hero(world).velocity().truncate() * lead) / 5.0).clamp_length_max(1.0);
    let ahead = climber(world).orbit().direction();
    let lean = |direction| {
        ((wish.dot(lengthdir(100.0, direction)) / STICK_NOTCH).round() * STICK_NOTCH) as i32
    };
    let mut input = Input::default();
    input.movement = Axes::new(lean(ahead - 90.0), -lean(ahead));
    input
}
