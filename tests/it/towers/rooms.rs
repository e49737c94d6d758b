//! The shipped rooms can be won, in their par time and with reach to spare.

use zfloor::prelude::*;

use super::climber;
use super::pilot::{Leg, fly};
use super::routes::ROUTES;
use crate::support;

/// The most of a par time that flawless play may need.
const FLAWLESS_SHARE: f64 = 0.85;

#[test]
fn each_replay_wins_well_inside_par_without_a_fall() {
    for (name, _) in ROUTES {
        let replay = support::replay(name);
        let mut world = replay.room.start(replay.seed);
        let par = world.par().unwrap();
        while world.outcome() == Outcome::Playing && world.seconds() < par * FLAWLESS_SHARE {
            world.step(replay.script.after(world.steps()));
        }
        assert_eq!((world.outcome(), climber(&world).falls()), (Outcome::Won, 0), "{name}");
    }
}

#[test]
fn the_three_looks_are_drawn_as_they_were() {
    support::compare_picture("towers/01-first-steps", 130, "towers-meadow");
    support::compare_picture("towers/05-the-aqueduct", 100, "towers-ruins");
    support::compare_picture("towers/08-spike-walk", 420, "towers-frost");
}

/// Flies every route with a climber that has `handicap` among its properties.
fn assert_all_are_won_with(handicap: &str) {
    let failure = |(name, route): (&str, &[Leg])| {
        let text =
            std::fs::read_to_string(support::project(&format!("rooms/{name}.toml"))).unwrap();
        let weakened = text.replace("name = \"hero\"", &format!("name = \"hero\", {handicap}"));
        assert_ne!(weakened, text);
        let world = support::start(&weakened.replace("\nnext =", "\n# next ="));
        fly(&world, route).err().map(|leg| format!("{name}: {leg:?}"))
    };
    assert_eq!(ROUTES.into_iter().filter_map(failure).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_jump_needs_more_than_four_fifths_of_the_climbers_length() {
    assert_all_are_won_with("run_speed = 84");
}

#[test]
fn no_jump_needs_more_than_four_fifths_of_the_climbers_height() {
    assert_all_are_won_with("jump_height = 32.8");
}

#[test]
#[ignore = "writes the replays beside the rooms"]
fn regenerate_replays() {
    let failure = |(name, route): (&str, &[Leg])| match fly(&support::open(name), route) {
        Ok(inputs) => {
            support::record(name, |world| inputs[world.steps() as usize]);
            None
        }
        Err(leg) => Some(format!("{name}: {leg:?}")),
    };
    assert_eq!(ROUTES.into_iter().filter_map(failure).collect::<Vec<_>>(), [""; 0]);
}
