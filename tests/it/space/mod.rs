//! Space, and the synthesiser.

mod ai;
mod audio;
mod flight;
mod mission;
mod missions;
mod pilot;
mod weapons;

use zfloor::Harness;
use zfloor::internals::games::{Damage, Ship, Shot};
use zfloor::prelude::*;

/// The pixels in a unit, in which the rules are easiest to state.
const UNIT: f64 = 16.0;

/// The text of an instance of `object`. Its keys are written as in an inline table.
fn placed(object: &str, name: &str, keys: &str) -> String {
    format!("{{ object = '{object}', name = '{name}', {keys} }},\n")
}

fn ship(name: &str, keys: &str) -> String {
    placed("ship", name, keys)
}

/// The player's ship, of team `a`, at the origin and facing along +x unless `keys` say otherwise.
fn hero(keys: &str) -> String {
    ship("hero", &format!("pilot = 'player', {keys}"))
}

fn fight(instances: &[String]) -> Harness {
    fight_with(instances, "")
}

fn fight_with(instances: &[String], prefabs: &str) -> Harness {
    crate::support::start(&format!("instance = [\n{}]\n{prefabs}", instances.concat()))
}

fn health(t: &Harness, name: &str) -> f64 {
    t.object::<Ship>(name).health()
}

/// In units a second.
fn velocity(t: &Harness, name: &str) -> DVec2 {
    t.body(name).velocity().truncate() / STEP / UNIT
}

fn shots(t: &Harness) -> usize {
    t.instance_number(Target::of::<Shot>())
}

fn hurt(t: &mut Harness, target: &str, amount: f64, instigator: &str) {
    let damage = Damage::new(t.id(target), amount, t.id(instigator));
    t.act(instigator, |cx| damage.deal(cx));
}

/// Holds `input` for so many steps, and gives the step at which each shot was fired.
fn firing_steps(t: &mut Harness, input: impl Into<Input> + Copy, steps: u32) -> Vec<u32> {
    let mut fired = Vec::new();
    for _ in 0..steps {
        let newest = t.instances(Target::of::<Shot>()).last();
        t.step(input);
        let new = t.instances(Target::of::<Shot>()).filter(|&shot| Some(shot) > newest);
        fired.extend(new.map(|_| t.steps()));
    }
    fired
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
