//! The input is a room file.

#![no_main]

use std::iter::repeat;

use zfloor::internals::room::{Room, RoomPath};
use zfloor_fuzz::{REGISTRY, busy_input, play, read_out, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Room::load(&RoomPath::from_file(write("room.toml", bytes)), &REGISTRY) {
        Ok(room) => {
            read_out(room.warnings());
            play(room.start(0), repeat(busy_input()));
        }
        Err(errors) => read_out(&errors),
    }
});
