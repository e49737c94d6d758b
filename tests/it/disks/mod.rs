//! Disks.

mod flight;
mod ranges;
mod rounds;
mod shooting;

use serde_json::Value;
use zfloor::Harness;
use zfloor::internals::games::Disk;
use zfloor::prelude::*;

use crate::support::start;

/// A room with a launcher called `hero`, given as the keys of an inline table.
fn range(keys: &str) -> Harness {
    start(&format!("instance = [{{ object = 'disk_launcher', name = 'hero', {keys} }}]"))
}

fn flying(world: &World) -> Vec<Id> {
    world.instances(Target::of::<Disk>()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// One of the launcher's vars.
fn var(test: &Harness, name: &str) -> u32 {
    number(&test.vars("hero")[name]) as u32
}

fn on_screen(world: &World, disk: Id) -> Option<DVec2> {
    world.camera().screen(world.body_of(disk)?.centre())
}

fn pointing(at: DVec2) -> Input {
    let mut input = Input::default();
    input.pointer = Some(at.into());
    input
}

/// Runs one step that shoots at a place, and one that lets the trigger go.
fn shoot(test: &mut Harness, at: DVec2) {
    test.step(pointing(at).with(Button::Fire)).wait(1);
}

/// Waits for a disk and then for `steps` more, and gives the first in the air.
fn await_disk(test: &mut Harness, steps: u32) -> Id {
    test.until(400, Input::default(), |test| !flying(test).is_empty());
    flying(test.wait(steps))[0]
}

/// Plays one round, hitting only its first `hits` disks.
fn play_round(test: &mut Harness, hits: u32) {
    let round = var(test, "round");
    for _ in 0..hits {
        let disk = await_disk(test, 0);
        shoot(test, on_screen(test, disk).unwrap());
    }
    test.until(9000, Input::default(), |test| {
        var(test, "round") != round || test.outcome() != Outcome::Playing
    });
}
