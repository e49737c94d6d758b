//! The shipped arenas, played through.

use zfloor::prelude::*;

use super::pilot::Pilot;
use crate::support::{compare_picture, open, record, room};

const ARENAS: [&str; 5] = [
    "duel/01-forest-path",
    "duel/02-standing-stones",
    "duel/03-red-arches",
    "duel/04-crystal-cave",
    "duel/05-winter-summit",
];

#[test]
fn standing_still_and_firing_loses_every_arena() {
    for arena in ARENAS {
        let room = room(arena);
        for seed in 1..=6 {
            let mut duel = room.start(seed);
            while duel.outcome() == Outcome::Playing && duel.seconds() < 120.0 {
                let fires = duel.steps().is_multiple_of(4);
                duel.step(if fires { Button::Fire.into() } else { Input::default() });
            }
            assert_eq!(duel.outcome(), Outcome::Lost, "{arena}, seed {seed}");
        }
    }
}

/// The step at which a pilot with that rhythm wins, if it does within par.
fn winning_step(arena: &str, rhythm: u32) -> Option<u32> {
    let (mut duel, mut pilot) = (open(arena), Pilot::new(rhythm));
    while duel.outcome() == Outcome::Playing && duel.seconds() < duel.par()? {
        let input = pilot.input(&duel);
        duel.step(input);
    }
    duel.ended_at().filter(|_| duel.outcome() == Outcome::Won)
}

#[test]
#[ignore = "rewrites the replays"]
fn regenerate_replays() {
    for arena in ARENAS {
        let wins =
            (36..54).step_by(3).filter_map(|rhythm| Some((winning_step(arena, rhythm)?, rhythm)));
        let mut pilot = Pilot::new(wins.min().expect(arena).1);
        record(arena, |world| pilot.input(world));
    }
}

#[test]
fn fights_look_as_they_did() {
    compare_picture(ARENAS[0], 420, "duel-day");
    compare_picture(ARENAS[3], 420, "duel-night");
}

#[test]
fn a_hidden_wizard_shows_as_a_silhouette() {
    let room = "instance = [
        { object = 'terrain', hills = 0 },
        { object = 'wizard' },
        { object = 'block', x = -60, yscale = 30, height = 200, solid = false, color = 'lime' },
    ]";
    let mut game = zfloor::Harness::new(zfloor::games::registry(), room);
    let game = game.wait(30);
    let wizard = game.body_of(game.hero().unwrap()).unwrap();
    let (picture, at) = (game.picture(), game.camera().screen(wizard.centre()).unwrap());
    let is_red = |x: f64| picture.get(x as u32, at.y as u32).is_some_and(|it| it.r > it.g);
    assert!(is_red(at.x) && !is_red(at.x + 80.0));
}
