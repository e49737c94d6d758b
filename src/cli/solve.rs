//! `zfloor solve`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::Failure;
use super::failure::tell;
use super::output::check_replay;
use crate::diagnostic::{grouped, printable, quoted};
use crate::replay::{Progress, Recording, Verdict, solve};
use crate::room::{Room, RoomPath};
use crate::world::{Id, Outcome, Registry, Role, World};

/// Time between lines of progress.
const REPORT_INTERVAL: Duration = Duration::from_secs(2);
/// The most unreached instances that are named.
const MAX_NAMED: usize = 40;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A path or a built-in name
    room: PathBuf,
    /// Where to write the replay [default: beside the room, unless one is there]
    #[arg(long, value_name = "REPLAY")]
    out: Option<PathBuf>,
    /// How long to search
    #[arg(long, value_name = "N", default_value = "60", value_parser = parse_seconds)]
    seconds: Duration,
    /// The seed [default: the room's, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("seconds are a number from 0 to 86400")
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> Result<(), Failure> {
    let path = RoomPath::find(&args.room)?;
    if path.is_replay() {
        return Err(Failure::usage(format_args!("{path} is a replay, and `solve` takes a room")));
    }
    let room = Room::load(&path, registry)?;
    let out = args.out.clone().unwrap_or_else(|| unused_path(&room));
    check_replay(&out)?;
    let seed = args.seed.or(room.seed()).unwrap_or(0);
    let start = room.start(seed);
    if start.hero().is_none() {
        return Err(Failure::message(format_args!(
            "no win was found: {} has no hero to play",
            room.name()
        )));
    }

    tell(format_args!("searching {} for up to {} s", room.name(), args.seconds.as_secs_f64()));
    let mut next_report = REPORT_INTERVAL;
    let verdict = solve(&start, args.seconds, |progress| {
        if progress.elapsed >= next_report {
            next_report = progress.elapsed + REPORT_INTERVAL;
            report(progress);
        }
    });
    let script = match verdict {
        Verdict::Won(script) => script,
        Verdict::NotFound { unreached } => return Err(not_found(&start, &unreached)),
    };

    let mut world = room.start(seed);
    script.iter().for_each(|input| world.step(input));
    if world.outcome() != Outcome::Won {
        return Err(Failure::message(
            "the win does not repeat: an object depends on something outside the world",
        ));
    }
    let recording =
        Recording { room: &room, seed, script: &script, end: Some((Outcome::Won, world.score())) };
    recording.save(&out).map_err(Failure::writing(&out))?;
    let (steps, seconds, out) =
        (world.steps(), world.seconds(), printable(&out.display().to_string()));
    Ok(writeln!(
        io::stdout(),
        "won in {steps} steps ({seconds:.1} s) with a score of {}: {out}",
        world.score()
    )?)
}

/// `<name>.replay.toml` beside the room, or in the working directory for a built-in one. A replay
/// that is already there may have been played or typed, so a number is added.
fn unused_path(room: &Room) -> PathBuf {
    let (stem, beside) = (room.path().stem(), room.path().file().unwrap_or("room".as_ref()));
    let names = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
    let mut paths = names.map(|name| beside.with_file_name(format!("{name}.replay.toml")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

fn report(Progress { elapsed, steps, places, collected: (taken, all), score }: Progress) {
    let (seconds, steps, places) = (elapsed.as_secs(), grouped(steps), grouped(places));
    tell(format_args!(
        "{seconds:>4} s: {steps} steps, {places} places, {taken} of {all} collected, best score {score}"
    ));
}

fn not_found(start: &World, unreached: &[Id]) -> Failure {
    let mut message =
        "no win was found, though there may be one; `--seconds` searches for longer".to_owned();
    if start.instance_exists(Role::Collectable) && !start.instance_exists(Role::Goal) {
        message += "\nthe room has things to collect, but no goal";
    }
    if !unreached.is_empty() {
        message += "\nnever reached:";
    }
    for (&id, body) in
        unreached.iter().filter_map(|id| Some((id, start.body_of(*id)?))).take(MAX_NAMED)
    {
        let name = start.name_of(id).map(|name| format!(" {}", quoted(name))).unwrap_or_default();
        let object = start.object_name(id).unwrap_or_default();
        message += &format!("\n  {object}{name} at x {}, y {}, z {}", body.x, body.y, body.z);
    }
    if unreached.len() > MAX_NAMED {
        message += &format!("\n  and {} more", unreached.len() - MAX_NAMED);
    }
    Failure::Message(message)
}
