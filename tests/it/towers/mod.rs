//! Towers, and the third-person camera that it is played through.

mod camera;
mod climber;
mod pieces;
mod pilot;
mod platforms;
mod promises;
mod rooms;
mod routes;

use zfloor::Harness;
use zfloor::internals::games::Climber;
use zfloor::prelude::*;

use crate::support;

/// A wide floor whose top is at z = 0.
const FLOOR: &str = "object = 'block', z = -16, xscale = 100, yscale = 100";
/// A climber at the origin, for whom `up` is +x and `right` is +y.
const HERO: &str = "object = 'climber', name = 'hero'";

/// A room of these instances, each given as the inside of an inline table.
#[track_caller]
fn room(instances: &[&str]) -> Harness {
    let tables: Vec<String> = instances.iter().map(|keys| format!("{{ {keys} }}")).collect();
    support::start(&format!("instance = [\n{}\n]", tables.join(",\n")))
}

/// A climber on a floor, among these instances.
#[track_caller]
fn yard(instances: &[&str]) -> Harness {
    room(&[&[FLOOR, HERO], instances].concat())
}

fn hero(world: &World) -> &Body {
    world.body_of(world.hero().unwrap()).unwrap()
}

fn climber(world: &World) -> &Climber {
    world.get(world.hero().unwrap()).unwrap()
}

/// The highest that the hero gets while `input` is held for so many steps.
fn peak(game: &mut Harness, input: impl Into<Input> + Copy, steps: u32) -> f64 {
    (0..steps).map(|_| hero(game.step(input)).z).fold(f64::MIN, f64::max)
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
