//! The input is a replay file, beside a small room called `room.toml`.

#![no_main]

use zfloor::internals::replay::Replay;
use zfloor::internals::room::RoomPath;
use zfloor_fuzz::{REGISTRY, play, read_out, write};

const ROOM: &str = r#"instance = [
    { object = "block", xscale = 8, yscale = 8 },
    { object = "climber", name = "hero", z = "ground" },
    { object = "gem", x = 24, z = "ground" },
]"#;
/// A longer replay is legal, but only its first steps are run.
const MOST_STEPS: u32 = 200;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Without separators or escapes, its `room` cannot lead out of the temporary folder.
    if bytes.iter().any(|byte| b"/\\".contains(byte)) {
        return;
    }
    write("room.toml", ROOM);
    match Replay::load(&RoomPath::from_file(write("fuzz.replay.toml", bytes)), &REGISTRY) {
        Ok(replay) => {
            if replay.script.len() <= MOST_STEPS {
                read_out(&replay.test().err().unwrap_or_default());
            }
            play(replay.room.start(replay.seed), replay.script.iter());
        }
        Err(errors) => read_out(&errors),
    }
});
