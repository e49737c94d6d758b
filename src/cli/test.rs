//! `zfloor test`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::Failure;
use crate::diagnostic::{Diagnostics, plural, printable};
use crate::replay::Replay;
use crate::room::RoomPath;
use crate::world::Registry;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Replays, rooms with a replay beside them, and folders to search for replays
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> Result<(), Failure> {
    let mut replays = Vec::new();
    for path in &args.paths {
        replays.extend(replays_at(path)?);
    }
    let run = |path| Replay::load(path, registry)?.test().map(drop);
    let results: Vec<Result<(), Diagnostics>> = replays.par_iter().map(run).collect();
    // The verdict stands even if nobody reads to the end.
    let reported = report(&replays, &results);
    if results.iter().any(Result::is_err) { Err(Failure::Reported) } else { Ok(reported?) }
}

fn replays_at(path: &Path) -> Result<Vec<RoomPath>, Failure> {
    let found: Vec<RoomPath> = if path.is_dir() {
        let files: Result<Vec<_>, _> = RoomPath::under(path).into_iter().collect();
        files.map_err(Diagnostics::from)?.into_iter().filter(RoomPath::is_replay).collect()
    } else {
        let file = RoomPath::find(path)?;
        if file.is_replay() { vec![file] } else { file.replay().into_iter().collect() }
    };
    if found.is_empty() {
        let path = path.display();
        return Err(Failure::message(format_args!(
            "no replays found at {path}; a replay is named `<name>.replay.toml`"
        )));
    }
    Ok(found)
}

fn report(replays: &[RoomPath], results: &[Result<(), Diagnostics>]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let verdict = |is_ok| if is_ok { "ok" } else { "FAILED" };
    let named = || replays.iter().map(|path| printable(&path.to_string())).zip(results);
    writeln!(out, "running {}", plural(replays.len(), "replay"))?;
    for (name, result) in named() {
        writeln!(out, "test {name} ... {}", verdict(result.is_ok()))?;
    }
    let failures: Vec<_> =
        named().filter_map(|(name, result)| Some((name, result.as_ref().err()?))).collect();
    if !failures.is_empty() {
        writeln!(out, "\nfailures:")?;
    }
    for (name, errors) in &failures {
        writeln!(out, "\n---- {name} ----\n{errors}")?;
    }
    let (passed, failed) = (replays.len() - failures.len(), failures.len());
    writeln!(out, "\ntest result: {}. {passed} passed; {failed} failed", verdict(failed == 0))
}
