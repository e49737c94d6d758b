//! The input is a sprite's TOML file and, after a zero byte if it has one, the sprite's PNG.

#![no_main]

use std::iter::repeat;

use zfloor::internals::room::{Room, RoomPath};
use zfloor_fuzz::{REGISTRY, busy_input, play, read_out, write};

const PNG: &[u8] = include_bytes!("../../sprites/common/horseshoe.png");
/// It uses the sprite as a texture, a wall's shape, a billboard and a mover's mask.
const ROOM: &str = r#"instance = [
    { object = "block", sprite = "fuzzed", xscale = 8, yscale = 8 },
    { object = "block", mask = "fuzzed", y = -20, z = 16, angle = 30, xscale = -1.5 },
    { object = "gem", sprite = "fuzzed", mask = "fuzzed", z = "ground" },
    { object = "climber", mask = "fuzzed", y = 40, z = "ground", direction = 90 },
]"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    write("sprites/fuzzed.toml", parts.next().unwrap_or_default());
    write("sprites/fuzzed.png", parts.next().unwrap_or(PNG));
    match Room::load(&RoomPath::from_file(write("room.toml", ROOM)), &REGISTRY) {
        Ok(room) => play(room.start(0), repeat(busy_input())),
        Err(errors) => read_out(&errors),
    }
});
