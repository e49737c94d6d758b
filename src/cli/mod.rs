//! The command line, one file a command.

#[cfg(feature = "window")]
mod arcade;
mod check;
#[cfg(feature = "window")]
mod edit;
mod failure;
mod new;
mod objects;
mod output;
#[cfg(feature = "window")]
mod play;
mod rooms;
mod run;
mod solve;
mod test;

use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::failure::Failure;
use crate::world::Registry;

const EXAMPLES: &str = "\
Examples:
  zfloor                                     open the arcade
  zfloor play towers/01-first-steps          play one room
  zfloor new my-room.toml --game towers      start a room of your own
  zfloor edit my-room.toml                   edit it in 3D
  zfloor run my-room.toml --input '60 up; 1 jump; 30' --shot jump.png
  zfloor solve my-room.toml                  find out whether it can be won
  zfloor test rooms                          run every replay in a folder

Exit status: 0 if all is well, 1 for a bad file or a failed check, 2 for a wrong call.";

/// An arcade of retro 3D games, and the tools to make rooms for them.
///
/// With no command, it opens the arcade. A ROOM is a path or a built-in name.
#[derive(Parser)]
#[command(after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a room, or watch a replay, in a window
    #[cfg(feature = "window")]
    Play(play::Args),
    /// Run a room or a replay without a window, as fast as it can
    Run(run::Args),
    /// Check rooms, replays and folders of them
    Check(check::Args),
    /// Run replays and their expectations
    Test(test::Args),
    /// Search for input that wins a room, and write it as a replay
    Solve(solve::Args),
    /// Open a room in the editor
    #[cfg(feature = "window")]
    Edit(edit::Args),
    /// Write a commented starter room
    New(new::Args),
    /// List the built-in rooms
    Rooms,
    /// List the objects and their properties
    Objects(objects::Args),
}

/// Runs the program's command line with the objects of `registry`: the whole of a game's `main`.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     zfloor::main(zfloor::games::registry())
/// }
/// ```
pub fn main(registry: Registry) -> ExitCode {
    let program = registry.program();
    let arguments = Cli::command().name(program.name).version(program.version).get_matches();
    let cli = Cli::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit());
    let result = match registry.errors().first() {
        Some(error) => Err(Failure::message(error)),
        None => dispatch(cli.command, &Arc::new(registry)),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn dispatch(command: Option<Command>, registry: &Arc<Registry>) -> Result<(), Failure> {
    match command {
        #[cfg(feature = "window")]
        None => arcade::run(registry),
        #[cfg(not(feature = "window"))]
        None => Err(Failure::usage(
            "this program was built without a window; `--help` lists its commands",
        )),
        #[cfg(feature = "window")]
        Some(Command::Play(args)) => play::run(&args, registry),
        #[cfg(feature = "window")]
        Some(Command::Edit(args)) => edit::run(&args, registry),
        Some(Command::Run(args)) => run::run(&args, registry),
        Some(Command::Check(args)) => check::run(&args, registry),
        Some(Command::Test(args)) => test::run(&args, registry),
        Some(Command::Solve(args)) => solve::run(&args, registry),
        Some(Command::New(args)) => new::run(&args, registry),
        Some(Command::Rooms) => rooms::run(registry),
        Some(Command::Objects(args)) => objects::run(&args, registry),
    }
}
