//! The shipped arenas, played through.

use zfloor::prelude::*;

use super::pilot::Pilot;
use crate::support::{compare_picture, open, record};

const ARENAS: [&str; 5] = [
    "duel/01-forest-path",
    "duel/02-standing-stones",
    "duel/03-red-arches",
    "duel/04-crystal-cave",
    "duel/05-winter-summit",
];

/// How an arena ends within three minutes.
fn outcome(arena: &str, mut player: impl FnMut(&World) -> Input) -> Outcome {
    let mut duel = open(arena);
    while duel.outcome() == Outcome::Playing && duel.seconds() < 180.0 {
        let input = player(&duel);
        duel.step(input);
    }
    duel.outcome()
}

#[test]
fn the_pilot_wins_every_arena() {
    for arena in ARENAS {
        let mut pilot = Pilot::default();
        assert_eq!(outcome(arena, |world| pilot.input(world)), Outcome::Won, "{arena}");
    }
}

#[test]
fn standing_still_and_firing_loses_every_arena() {
    let firing =
        |world: &World| if world.steps() % 4 == 0 { Button::Fire.into() } else { Input::default() };
    for arena in ARENAS {
        assert_eq!(outcome(arena, firing), Outcome::Lost, "{arena}");
    }
}

#[test]
#[ignore = "rewrites the replays"]
fn regenerate_replays() {
    for arena in ARENAS {
        let mut pilot = Pilot::default();
        record(arena, |world| pilot.input(world));
    }
}

#[test]
fn fights_look_as_they_did() {
    compare_picture(ARENAS[0], 420, "duel-day");
    compare_picture(ARENAS[3], 420, "duel-night");
}
