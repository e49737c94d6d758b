//! What an hour's attempt keeps for rewinding, and what going back costs. Memory needs Linux.

use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zfloor::internals::replay::Attempt;
use zfloor::internals::room::{Room, RoomPath};
use zfloor::prelude::*;

const HOUR: u32 = 60 * 60 * STEPS_PER_SECOND;
/// Steps rewound in a frame, and for how many frames.
const REWIND: (u32, u32) = (4, 2000);
/// Random play soon loses a duel. With no rival it blasts the terrain for the whole hour.
const QUARRY: &str = r#"instance = [{ object = "terrain" }, { object = "wizard" }]"#;

fn resident_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

fn measure(name: &str) {
    let registry = Arc::new(zfloor::games::registry());
    let room = match RoomPath::find(name) {
        Ok(path) => Room::load(&path, &registry),
        Err(_) => Room::parse(QUARRY, &RoomPath::from_file(name), &registry),
    };
    let mut attempt = Attempt::new(&room.expect("the room loads"), 0);
    let (mut random, mut input, before) =
        (Xoshiro256PlusPlus::seed_from_u64(0), Input::default(), resident_mib());
    for step in 0..HOUR {
        if step % 20 == 0 {
            input.buttons =
                Button::ALL.iter().copied().filter(|_| random.random_bool(0.3)).collect();
        }
        // A mouse that never rests is the most input there can be.
        input.pointer =
            Some(Pointer::new(random.random_range(0..480), random.random_range(0..270)));
        attempt.step(input);
    }
    let grown = resident_mib().zip(before).map_or(f64::NAN, |(after, before)| after - before);
    let frame = |_| {
        let start = Instant::now();
        attempt.rewind(REWIND.0);
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..REWIND.1).map(frame).collect();
    times.sort_by(f64::total_cmp);
    println!("room={name} hour_mib={grown:.1} rewind_p99_ms={:.2}", times[times.len() * 99 / 100]);
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        // Under `cargo test` nothing is measured.
        None => {}
        // A process a room, so that none reuses another's memory.
        Some("--bench") => {
            for name in RoomPath::built_in_names().into_iter().chain(["quarry".into()]) {
                let this = std::env::current_exe().expect("the program has a path");
                assert!(Command::new(this).arg(name).status().is_ok_and(|status| status.success()));
            }
        }
        Some(name) => measure(name),
    }
}
