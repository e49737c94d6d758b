//! Classic, the objects that games share, and the canvas that they are drawn on.

mod canvas;
mod common;
mod pilot;
mod player;
mod rooms;
mod scenery;
mod text;
mod tutorial;

use zfloor::Harness;

use crate::support::start;

/// A room with a player called `hero` and some blocks, each given as the keys of an inline table.
fn room(player: &str, blocks: &[&str]) -> Harness {
    let blocks: String =
        blocks.iter().map(|keys| format!("{{ object = 'block', {keys} }},")).collect();
    start(&format!("instance = [{blocks} {{ object = 'player', name = 'hero', {player} }}]"))
}

#[track_caller]
fn assert_at(test: &Harness, expected: [f64; 3]) {
    let at = test.body("hero").position();
    assert!(at.abs_diff_eq(expected.into(), 1e-4), "it is at {at}, not {expected:?}");
}

fn z_floor(test: &Harness) -> f64 {
    test.vars("hero")["z_floor"].as_f64().unwrap()
}
