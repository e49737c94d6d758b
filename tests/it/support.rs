//! What the tests of every game share.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zfloor::Harness;
use zfloor::internals::assets::encode_png;
use zfloor::internals::raster::{Picture, Size};
use zfloor::internals::replay::{Attempt, Replay};
use zfloor::internals::room::{Room, RoomPath};
use zfloor::internals::world::Renderer;
use zfloor::prelude::*;

/// Steps that a pilot gets to win in: ten minutes.
const PILOT_LIMIT: u32 = 36_000;
/// Steps recorded after a win, so that a replay shows its celebration.
const AFTERMATH: u32 = 45;
/// A pixel differs from a reference picture's if a channel is off by more than this.
const CHANNEL_TOLERANCE: u8 = 12;
/// The share of pixels that may differ.
const PIXEL_TOLERANCE: f64 = 0.01;

pub fn registry() -> Arc<Registry> {
    static REGISTRY: LazyLock<Arc<Registry>> =
        LazyLock::new(|| Arc::new(zfloor::games::registry()));
    REGISTRY.clone()
}

/// The room with this text, started.
#[track_caller]
pub fn start(room: &str) -> Harness {
    Harness::new(registry(), room)
}

/// A shipped room, started.
#[track_caller]
pub fn open(name: &str) -> Harness {
    Harness::open(registry(), name)
}

pub fn room(name: &str) -> Room {
    Room::load(&RoomPath::find(name).unwrap(), &registry())
        .unwrap_or_else(|errors| panic!("{errors}"))
}

/// The replay beside a shipped room.
pub fn replay(name: &str) -> Replay {
    let path =
        RoomPath::find(name).unwrap().replay().unwrap_or_else(|| panic!("{name} has no replay"));
    Replay::load(&path, &registry()).unwrap_or_else(|errors| panic!("{errors}"))
}

/// Lets `pilot` win a shipped room, and writes the replay beside it.
pub fn record(name: &str, mut pilot: impl FnMut(&World) -> Input) {
    let room = room(name);
    let mut attempt = Attempt::new(&room, room.seed().unwrap_or(0));
    while attempt.world().outcome() == Outcome::Playing && attempt.world().steps() < PILOT_LIMIT {
        attempt.step(pilot(attempt.world()));
    }
    let world = attempt.world();
    assert_eq!(world.outcome(), Outcome::Won, "{name}, after {} steps", world.steps());
    (0..AFTERMATH).for_each(|_| attempt.step(Input::default()));
    attempt.recording().unwrap().save(&project(&format!("rooms/{name}.replay.toml"))).unwrap();
}

/// Compares a step of a shipped room's replay with `tests/pictures/<picture>.png`. With
/// `ZFLOOR_BLESS` set, it writes that file instead.
#[track_caller]
pub fn compare_picture(name: &str, step: u32, picture: &str) {
    let replay = replay(name);
    let mut world = replay.room.start(replay.seed);
    (0..step).for_each(|step| world.step(replay.script.after(step)));
    let drawn = Renderer::default().render(&world, Size::scaled_view(1)).clone();
    let path = project(&format!("tests/pictures/{picture}.png"));
    if std::env::var_os("ZFLOOR_BLESS").is_some() {
        std::fs::write(&path, encode_png(&drawn)).unwrap();
    }
    let difference = drawn.difference(&read_png(&path), CHANNEL_TOLERANCE);
    assert!(
        difference <= PIXEL_TOLERANCE,
        "{:.1}% of {picture} has changed; if it should, run this test with ZFLOOR_BLESS=1",
        difference * 100.0
    );
}

pub fn read_png(path: &Path) -> Picture {
    let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut samples).unwrap();
    let mut picture = Picture::new(Size::new(info.width, info.height).unwrap());
    for (pixel, rgb) in
        picture.pixels_mut().iter_mut().zip(samples.chunks(info.color_type.samples()))
    {
        *pixel = u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]);
    }
    picture
}

/// A path in the checkout.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn generator(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// Endless input that uses the whole pad, and holds each choice for a while as a player does.
pub fn random_input(seed: u64) -> impl Iterator<Item = Input> {
    let mut random = generator(seed);
    let choices = std::iter::repeat_with(move || {
        let mut input = Input::default();
        input.buttons = Button::ALL.iter().copied().filter(|_| random.random_bool(0.25)).collect();
        let mut lean = |most: i32| {
            Axes::new(random.random_range(-most..=most), random.random_range(-most..=most))
        };
        let (movement, look) = (lean(100), lean(30));
        input.movement = if random.random_bool(0.4) { movement } else { Axes::default() };
        input.look = if random.random_bool(0.2) { look } else { Axes::default() };
        let pointer = Pointer::new(random.random_range(0..=480), random.random_range(0..=270));
        input.pointer = random.random_bool(0.3).then_some(pointer);
        std::iter::repeat_n(input, random.random_range(1..30))
    });
    choices.flatten()
}
