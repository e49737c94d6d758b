//! Going back, and going on in an edited room.

use rand::RngExt;
use zfloor::internals::replay::{Attempt, Replay};
use zfloor::internals::room::{Room, RoomPath};
use zfloor::prelude::*;

use super::LANE;
use super::determinism::one_room_a_game;
use crate::support::{generator, random_input, registry, room};

fn parsed(text: &str) -> Room {
    Room::parse(text, &RoomPath::from_file("lane.toml"), &registry()).unwrap()
}

fn walked(steps: u32) -> Attempt {
    let mut attempt = Attempt::new(&parsed(LANE), 0);
    (0..steps).for_each(|_| attempt.step(Button::Up.into()));
    attempt
}

fn hero_x(attempt: &Attempt) -> f64 {
    attempt.world().body_of(attempt.world().hero().unwrap()).unwrap().x
}

#[test]
fn rewinding_passes_back_through_every_state_to_the_start() {
    let mut attempt = Attempt::new(&parsed(LANE), 0);
    let mut hashes = Vec::new();
    for input in random_input(4).take(3000) {
        hashes.push(attempt.world().hash());
        attempt.step(input);
    }
    while let Some(hash) = hashes.pop() {
        attempt.rewind(1);
        assert_eq!(attempt.world().hash(), hash, "at step {}", hashes.len());
    }
    attempt.rewind(5);
    assert!(attempt.script().is_empty() && attempt.was_rewound());
}

#[test]
fn a_recording_with_rewinds_in_it_ends_in_the_same_hash() {
    let folder = tempfile::tempdir().unwrap();
    for name in one_room_a_game() {
        let (mut attempt, mut inputs, mut random) =
            (Attempt::new(&room(&name), 5), random_input(5), generator(5));
        for _ in 0..6 {
            inputs
                .by_ref()
                .take(random.random_range(50..200))
                .for_each(|input| attempt.step(input));
            (0..random.random_range(1..30)).for_each(|_| attempt.rewind(2));
        }
        let path = folder.path().join("a.replay.toml");
        attempt.recording().unwrap().save(&path).unwrap();
        let replayed =
            Replay::load(&RoomPath::from_file(path), &registry()).unwrap().test().unwrap();
        assert_eq!(replayed.hash(), attempt.world().hash(), "{name}");
    }
}

#[test]
fn rewinding_takes_an_ending_back() {
    let mut attempt = walked(90);
    assert_eq!(attempt.world().outcome(), Outcome::Won);
    attempt.rewind(80);
    assert_eq!((attempt.world().outcome(), attempt.world().score()), (Outcome::Playing, 0));
}

#[test]
fn after_a_reload_the_hero_stays_if_its_place_is_free() {
    let with_block_at = |x| {
        parsed(&LANE.replace(
            "{ object = \"goal\"",
            &format!("{{ object = 'block', x = {x} }}, {{ object = 'goal'"),
        ))
    };
    let stayed = walked(50).reloaded(&with_block_at(30), 0);
    assert!(hero_x(&stayed) == 50.0 && stayed.recording().is_none());
    assert!(stayed.world().camera().position.distance(walked(50).world().camera().position) < 10.0);
    let sent_back = walked(50).reloaded(&with_block_at(50), 0);
    assert!(hero_x(&sent_back) == 0.0 && !sent_back.is_practice());

    // The real attempt's input outlasts any number of reloads, and runs into the new block.
    let repeated = stayed.reloaded(&parsed(LANE), 0).repeated_in(&with_block_at(30), None);
    assert_eq!((hero_x(&repeated), repeated.world().steps()), (14.0, 50));
}
