//! `zfloor edit`.

use std::path::PathBuf;
use std::sync::Arc;

use super::Failure;
use crate::app::{App, Folders};
use crate::room::RoomPath;
use crate::world::Registry;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  zfloor new my-room.toml --game towers && zfloor edit my-room.toml
  zfloor edit towers/01-first-steps     saves a copy under rooms/

F2 switches between editing and playing.")]
pub(super) struct Args {
    /// A path or a built-in name
    room: PathBuf,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> Result<(), Failure> {
    let path = RoomPath::find(&args.room)?;
    if path.is_replay() {
        return Err(Failure::message(format_args!(
            "{path} is a replay, and the editor takes a room"
        )));
    }
    super::arcade::show(&mut App::edit(&path, registry, &Folders::of_user(registry))?)
}
