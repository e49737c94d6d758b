//! Times whole frames: every shipped replay, rooms of many blocks, and crowds of moving instances.

use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;
use std::time::Instant;

use clap::Parser;
use rayon::ThreadPoolBuilder;
use zfloor::internals::raster::Size;
use zfloor::internals::replay::{Replay, Script};
use zfloor::internals::room::{Room, RoomPath};
use zfloor::internals::world::Renderer;
use zfloor::prelude::*;

/// The scales of the view that are drawn, each with its number of threads.
const SETTINGS: [(u32, usize); 2] = [(1, 1), (4, 2)];

#[derive(Parser)]
struct Options {
    /// Only the rooms whose names contain this. `blocks` and `crowd` are made here.
    #[arg(default_value = "")]
    room: String,
    /// Times to play each room. Each frame counts with its best time, which drops the pauses that
    /// other programs cause and keeps the game's own.
    #[arg(long, default_value = "2")]
    rounds: NonZeroU32,
    /// The one size to draw: 480x270, on one thread, or 1920x1080, on two.
    #[arg(long, value_parser = ["480x270", "1920x1080"])]
    size: Option<String>,
    /// Draw and time only one step in so many.
    #[arg(long, default_value = "1")]
    every: NonZeroUsize,
    /// Set by `cargo bench`. Under `cargo test` nothing is timed.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Milliseconds, shortest first.
struct Times(Vec<f64>);

impl Times {
    /// The least of each time over the rounds.
    fn best_of(rounds: NonZeroU32, round: impl Fn() -> Vec<f64>) -> Self {
        let mut best = round();
        for _ in 1..rounds.get() {
            best.iter_mut().zip(round()).for_each(|(best, time)| *best = best.min(time));
        }
        best.sort_by(f64::total_cmp);
        Self(best)
    }

    fn percentile(&self, percent: usize) -> f64 {
        self.0[(self.0.len() * percent).div_ceil(100) - 1]
    }
}

fn since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

/// Times step, draw and raster together, at each of the [`SETTINGS`].
fn frames(options: &Options, name: &str, room: &Room, seed: u32, script: &Script) {
    for (scale, threads) in SETTINGS {
        let (size, every) = (Size::scaled_view(scale), options.every.get());
        if options.size.as_ref().is_some_and(|only| *only != size.to_string()) {
            continue;
        }
        let play = || {
            let (mut world, mut renderer) = (room.start(seed), Renderer::default());
            let frame = |(step, input)| {
                let start = Instant::now();
                world.step(input);
                (step % every == 0).then(|| renderer.render(&world, size)).map(|_| since(start))
            };
            script.iter().enumerate().filter_map(frame).collect()
        };
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
        let times = pool.install(|| Times::best_of(options.rounds, play));
        let [median, p99, max] = [50, 99, 100].map(|percent| times.percentile(percent));
        let frames = times.0.len();
        println!(
            "room={name} size={size} threads={threads} median_ms={median:.3} p99_ms={p99:.3} max_ms={max:.3} frames={frames}"
        );
    }
}

/// Times the step alone.
fn steps_alone(options: &Options, name: &str, room: &Room, script: &Script) {
    let times = Times::best_of(options.rounds, || {
        let mut world = room.start(0);
        let step = |input| {
            let start = Instant::now();
            world.step(input);
            since(start)
        };
        script.iter().map(step).collect()
    });
    let [median, p99] = [50, 99].map(|percent| times.percentile(percent));
    println!("room={name} step_median_ms={median:.4} step_p99_ms={p99:.4}");
}

/// Drifts about a square, and turns back from whatever it touches.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Drifter {
    #[serde(skip_deserializing)]
    side: f64,
}

impl Object for Drifter {
    fn setup(drifter: &mut Setup) {
        drifter.mask_box(20, 20).height(20.0).collides_with_object::<Self>().spawned();
    }

    fn step(&mut self, cx: &mut Context) {
        let body = cx.body_mut();
        if body.xy().min_element() < 0.0 || body.xy().max_element() > self.side {
            body.move_towards_point(DVec2::splat(self.side / 2.0), 2.0);
        }
    }

    fn collision(&mut self, cx: &mut Context, other: Id) {
        let Some(other) = cx.body_of(other).map(Body::xy) else { return };
        cx.body_mut().move_towards_point(other, -2.0);
    }
}

/// Scatters drifters, one to each 48x48 pixels.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Crowd {
    /// How many.
    #[schemars(range(max = 100_000))]
    count: u32,
}

impl Object for Crowd {
    fn setup(_: &mut Setup) {}

    fn room_start(&mut self, cx: &mut Context) {
        let side = 48.0 * f64::from(self.count).sqrt();
        for _ in 0..self.count {
            let (position, direction) =
                (DVec3::from([side, side, 64.0].map(|most| cx.random(most))), cx.random(360.0));
            let drifter = cx.create(Drifter { side }, position);
            cx.body_of_mut(drifter).expect("it was just made").motion_set(direction, 2.0);
        }
    }
}

/// A climber in the middle of a square of `count` blocks with random heights, under the usual fog.
fn block_field(count: usize) -> String {
    let side = count.isqrt();
    let cell = |i: usize| match xxhash_rust::xxh3::xxh3_64(&i.to_le_bytes()) % 16 {
        _ if i == side / 2 * side + side / 2 => '@',
        0 => 'H',
        1..=3 => 'h',
        _ => '#',
    };
    let cells: Vec<char> = (0..count).map(cell).collect();
    let rows: Vec<String> = cells.chunks(side).map(String::from_iter).collect();
    let legend = r##"[legend]
        "#" = { object = "block", sprite = "grass" }
        "h" = { object = "block", sprite = "grass", height = 20 }
        "H" = { object = "block", sprite = "brick", height = 48 }
        "@" = [{ object = "block" }, { object = "climber" }]"##;
    format!("{legend}\n[[layer]]\nmap = '''\n{}\n'''", rows.join("\n"))
}

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    let mut registry = zfloor::games::registry();
    registry.add::<Drifter>("drifter").add::<Crowd>("crowd");
    let registry = Arc::new(registry);
    let wanted = |name: &str| name.contains(&options.room);
    let room = |text: &str| {
        Room::parse(text, &RoomPath::from_file("bench.toml"), &registry)
            .unwrap_or_else(|errors| panic!("{errors}"))
    };

    for name in RoomPath::built_in_names().iter().filter(|name| wanted(name)) {
        let Some(path) = RoomPath::find(name).ok().and_then(|path| path.replay()) else { continue };
        let replay = Replay::load(&path, &registry).unwrap_or_else(|errors| panic!("{errors}"));
        frames(&options, name, &replay.room, replay.seed, &replay.script);
    }
    let circling: Script =
        "20 up jump look=6,0; 20 up look=6,0;".repeat(10).parse().expect("it is a script");
    for (name, count) in [("blocks-1k", 1_000), ("blocks-100k", 100_000)]
        .into_iter()
        .filter(|(name, _)| wanted(name))
    {
        let room = room(&block_field(count));
        steps_alone(&options, name, &room, &circling);
        frames(&options, name, &room, 0, &circling);
    }
    for (name, count) in [("crowd-10k", 10_000), ("crowd-100k", 100_000)]
        .into_iter()
        .filter(|(name, _)| wanted(name))
    {
        let room = room(&format!(
            "instance = [{{ object = 'crowd', count = {count} }}]\nbounds = {{ min = [-99, -99, -99], max = [1e5, 1e5, 999] }}"
        ));
        steps_alone(&options, name, &room, &"100".parse().expect("it is a script"));
    }
}
