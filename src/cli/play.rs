//! `zfloor play`.

use std::path::PathBuf;
use std::sync::Arc;

use super::Failure;
use super::output::check_replay;
use super::run::{parse_steps, print_state};
use crate::app::{App, Folders, Terms};
use crate::room::RoomPath;
use crate::world::Registry;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  zfloor play my-room.toml
  zfloor play towers/01-first-steps --record best.replay.toml
  zfloor play best.replay.toml

Saving the room's file reloads it. Esc pauses, and lists the keys.")]
pub(super) struct Args {
    /// A room or a replay: a path or a built-in name
    room: PathBuf,
    /// The seed [default: the file's, or a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Write the last attempt at the room as a replay, named NAME.replay.toml
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Close when the room has run this many steps
    #[arg(long, value_name = "N", value_parser = parse_steps)]
    steps: Option<u32>,
    /// On closing, print the last state as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> Result<(), Failure> {
    let terms = Terms { seed: args.seed, steps: args.steps };
    let mut app =
        App::play(&RoomPath::find(&args.room)?, terms, registry, &Folders::of_user(registry))?;
    if let Some(file) = &args.record {
        check_replay(file)?;
        app.record_to(file);
    }
    super::arcade::show(&mut app)?;
    let Some(attempt) = app.last_attempt() else { return Ok(()) };
    let (world, room) = (attempt.world(), attempt.room());
    if let Some(fault) = world.fault() {
        return Err(Failure::message(format_args!(
            "{}, in step {}: {fault}",
            room.path(),
            world.steps()
        )));
    }
    if args.json {
        print_state(world, room)?;
    }
    Ok(())
}
