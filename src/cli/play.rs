//! `zfloor play`.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use super::Failure;
use super::failure::tell;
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
    let mut app = App::play(&RoomPath::find(&args.room)?, terms, registry, &Folders::of_user())?;
    if let Some(file) = &args.record {
        check_recordable(file)?;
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

/// Finds out before the attempt is played, not after, that it could not be kept.
fn check_recordable(file: &Path) -> Result<(), Failure> {
    if !RoomPath::from_file(file).is_replay() {
        let (name, rule) =
            (file.display(), "only a name that ends in `.replay.toml` is read as a replay");
        // It might be a room.
        if file.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
            return Err(Failure::usage(format_args!("{name} is left as it is, since {rule}")));
        }
        tell(format_args!("warning: {rule}"));
    }
    let probe = || {
        if file.exists() && !file.is_file() {
            return File::options().write(true).open(file).map(drop);
        }
        let folder = path::absolute(file)?.with_file_name("");
        fs::create_dir_all(&folder)?;
        tempfile::tempfile_in(folder).map(drop)
    };
    probe().map_err(Failure::writing(file))
}
