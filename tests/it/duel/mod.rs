//! Terrain, and the duel that is fought on it.

mod arenas;
mod field;
mod landscape;
mod pilot;
mod rival;
mod spell;
mod wizard;

use zfloor::Harness;
use zfloor::prelude::*;

use crate::support::start;

/// Flat terrain at height 0 with `instances` on it, each the inside of an inline table.
fn field(instances: &[&str]) -> Harness {
    let ground = "object = 'terrain', hills = 0, rim = 0, extent = [1500, 700], bedrock = 60";
    let tables: Vec<_> =
        [ground].iter().chain(instances).map(|keys| format!("{{ {keys} }}")).collect();
    start(&format!("instance = [{}]", tables.join(",\n")))
}

/// The player's wizard at the origin, facing +x.
const HERO: &str = "object = 'wizard', name = 'hero'";

/// An instance's `state`, as its vars give it.
fn state(duel: &Harness, name: &str) -> String {
    duel.vars(name)["state"].as_str().unwrap().to_owned()
}

/// Waits for an instance to reach a state, and gives the steps that took.
#[track_caller]
fn reach(duel: &mut Harness, name: &str, wanted: &str, limit: u32) -> u32 {
    for steps in 1..=limit {
        if state(duel.wait(1), name) == wanted {
            return steps;
        }
    }
    panic!("{name} is in {}, not {wanted}", state(duel, name));
}

/// Makes a spell that hits an instance from the -x side in the next step.
fn strike(duel: &mut Harness, name: &str) {
    let at = duel.body(name).centre() - DVec3::X * 25.0;
    duel.act(name, |cx| cx.create(zfloor::internals::games::Spell::default(), at));
    duel.wait(1);
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not {wanted}");
}
