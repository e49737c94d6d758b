//! `zfloor run`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::Failure;
use super::output::check_picture;
use crate::assets::encode_png;
use crate::diagnostic::printable;
use crate::files::write_atomically;
use crate::raster::Size;
use crate::replay::{MAX_STEPS, Replay, Script, write_gif};
use crate::room::{Room, RoomPath};
use crate::world::{Registry, Renderer, World};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  zfloor run classic/tutorial --input '60 up; 10 up left' --json
  zfloor run towers/01-first-steps.replay --steps 300 --shot picture.png --size 960x540")]
pub(super) struct Args {
    /// A room or a replay: a path or a built-in name
    room: PathBuf,
    /// Lines of a number of steps and what is held, with `;` between them. It replaces a replay's own
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<Script>,
    /// Steps to run; past the end of the input nothing is held [default: the input's length]
    #[arg(long, value_name = "N", value_parser = parse_steps)]
    steps: Option<u32>,
    /// The seed [default: the file's, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Print the last state as JSON
    #[arg(long, conflicts_with = "trace")]
    json: bool,
    /// Print every state as a line of JSON, from step 0
    #[arg(long)]
    trace: bool,
    /// Write a picture of the last step
    #[arg(long, value_name = "PNG")]
    shot: Option<PathBuf>,
    /// Write an animation of all the steps
    #[arg(long, value_name = "GIF")]
    gif: Option<PathBuf>,
    /// The size of those pictures
    #[arg(long, value_name = "WxH", default_value = "480x270")]
    size: Size,
}

/// The value of a `--steps` option.
pub(super) fn parse_steps(text: &str) -> Result<u32, String> {
    let steps = text.parse().ok().filter(|&steps| steps <= MAX_STEPS);
    steps.ok_or_else(|| {
        format!("steps are a whole number from 0 to the limit of {MAX_STEPS}, which is 24 hours")
    })
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> Result<(), Failure> {
    args.shot.iter().chain(&args.gif).try_for_each(|file| check_picture(file))?;
    let path = RoomPath::find(&args.room)?;
    let (room, seed, script) = if path.is_replay() {
        let Replay { room, seed, script, .. } = Replay::load(&path, registry)?;
        (room, Some(seed), script)
    } else {
        (Room::load(&path, registry)?, None, Script::default())
    };
    let script = args.input.as_ref().unwrap_or(&script);
    let steps = args.steps.unwrap_or(script.len());
    let inputs = script.iter().chain(std::iter::repeat(Default::default())).take(steps as usize);
    let mut world = room.start(args.seed.or(seed).or(room.seed()).unwrap_or(0));
    let start = args.gif.as_ref().map(|path| (path, world.clone()));

    let mut left = inputs.clone();
    loop {
        if let Some(fault) = world.fault() {
            return Err(Failure::message(format_args!(
                "{path}, in step {}: {fault}",
                world.steps()
            )));
        }
        if args.trace {
            print_state(&world, &room)?;
        }
        let Some(input) = left.next() else { break };
        world.step(input);
    }

    if let Some(path) = &args.shot {
        let png = encode_png(Renderer::default().render(&world, args.size));
        write_atomically(path, &png).map_err(Failure::writing(path))?;
    }
    if let Some((path, start)) = start {
        write_gif(path, &start, inputs, args.size).map_err(Failure::writing(path))?;
    }
    if args.json {
        print_state(&world, &room)?;
    } else if !args.trace {
        let (name, outcome, score) = (printable(room.name()), world.outcome(), world.score());
        writeln!(io::stdout(), "{name}: step {steps}, {outcome}, score {score}")?;
    }
    Ok(())
}

/// Prints a world as one line of JSON.
pub(super) fn print_state(world: &World, room: &Room) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, &world.state(room.name()))?;
    writeln!(out)?;
    out.flush()
}
