//! Shipped rooms, damaged at random: each must be refused with a message, or load, run and draw.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use zfloor::internals::raster::Size;
use zfloor::internals::room::{Room, RoomPath};
use zfloor::internals::world::Renderer;
use zfloor::prelude::Target;

use crate::support::{generator, random_input, registry};

/// Mutants of each room.
const MUTANTS: u64 = 6;
const STEPS: usize = 30;

#[rustfmt::skip]
const NUMBERS: [&str; 14] = [
    "0", "-0.0", "1", "-1", "0.001", "1e-300", "1000", "4096", "62500", "999999", "-1000000", "1e308", "nan",
    "4294967295",
];
#[rustfmt::skip]
const FRAGMENTS: [&str; 20] = [
    "\"", "'''", "[", "]", "{", "}", "=", ",", ".", "#", "\\", "\t", "\r", "\n", "\0", "\x1b", "\u{feff}", "é",
    "\u{301}", "[[instance]]\n",
];
const KEYS: [&str; 8] = ["x", "y", "z", "height", "xscale", "yscale", "angle", "direction"];

fn mutate(text: &mut String, random: &mut Xoshiro256PlusPlus) {
    let at = text.floor_char_boundary(random.random_range(0..=text.len()));
    let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line_end = text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
    let number = *NUMBERS.choose(random).unwrap();
    // The first three mostly leave a room that loads, so that they reach the objects' own code.
    match random.random_range(0..9) {
        0..3 => {
            let is_number = |c: char| c.is_ascii_digit() || c == '.' || c == '-';
            let starts = text
                .match_indices("= ")
                .map(|(at, _)| at + 2)
                .filter(|&at| text[at..].starts_with(is_number));
            if let Some(&start) = starts.collect::<Vec<_>>().choose(random) {
                let end =
                    text[start..].find(|c| !is_number(c)).map_or(text.len(), |end| start + end);
                text.replace_range(start..end, number);
            }
        }
        3 | 4 => {
            let tables: Vec<_> = text.match_indices("object = ").map(|(at, _)| at).collect();
            if let Some(&at) = tables.choose(random) {
                let separator = if text[..at].ends_with('\n') { '\n' } else { ',' };
                text.insert_str(
                    at,
                    &format!("{} = {number}{separator}", KEYS.choose(random).unwrap()),
                );
            }
        }
        5 => text.replace_range(line_start..line_end, ""),
        6 => text.insert_str(line_start, &text[line_start..line_end].repeat(2)),
        7 => text.insert_str(at, FRAGMENTS.choose(random).unwrap()),
        _ => text.truncate(at),
    }
}

/// The `usual` number of tries, unless `ZFLOOR_MUTANTS` asks for a longer run.
pub fn rounds(usual: u64) -> u64 {
    std::env::var("ZFLOOR_MUTANTS").map_or(usual, |count| count.parse().unwrap())
}

/// Loads, runs and draws a room, or reads out its errors. Says whether it loaded.
pub fn exercise(text: &str, seed: u64) -> bool {
    let room = match Room::parse(text, &RoomPath::from_file("/mutant.toml"), &registry()) {
        Ok(room) => room,
        Err(errors) => {
            let said = errors.to_string();
            assert!(
                said.contains("error: ") && !said.contains(|c: char| c.is_control() && c != '\n'),
                "{said}"
            );
            return false;
        }
    };
    let mut world = room.start(0);
    random_input(seed).take(STEPS).for_each(|input| world.step(input));
    Renderer::default().render(&world, Size::new(64, 36).unwrap());
    for id in world.instances(Target::ALL) {
        let position = world.body_of(id).unwrap().position();
        assert!(position.is_finite(), "a {:?} is at {position}", world.object_name(id));
    }
    true
}

#[test]
fn no_damaged_room_causes_a_panic() {
    let mut outcomes = Vec::new();
    for (index, name) in (0u64..).zip(RoomPath::built_in_names()) {
        let source = RoomPath::find(&name).unwrap().read().unwrap();
        for seed in (0..rounds(MUTANTS)).map(|mutant| mutant << 16 | index) {
            let (mut text, mut random) = (source.text().to_owned(), generator(seed));
            (0..random.random_range(1..=2)).for_each(|_| mutate(&mut text, &mut random));
            let outcome = catch_unwind(AssertUnwindSafe(|| exercise(&text, seed)));
            outcomes.push(outcome.unwrap_or_else(|_| panic!("{name} with seed {seed}:\n{text}")));
        }
    }
    let loaded = outcomes.iter().filter(|&&loaded| loaded).count();
    let share = loaded as f64 / outcomes.len() as f64;
    assert!(
        (0.1..0.9).contains(&share),
        "{loaded} of {} loaded, which tries one side too little",
        outcomes.len()
    );
}
