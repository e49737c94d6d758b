//! `zfloor check`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Failure;
use crate::diagnostic::{Diagnostic, Diagnostics, plural};
use crate::replay::Replay;
use crate::room::{Room, RoomPath};
use crate::world::Registry;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Rooms, replays, and folders to search for both
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(Default)]
struct Tally {
    rooms: usize,
    replays: usize,
    errors: usize,
    warnings: usize,
    /// A replay brings its room's errors with it, which need saying only once.
    told: BTreeSet<(String, String)>,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> Result<(), Failure> {
    let mut tally = Tally::default();
    for file in args.paths.iter().flat_map(|path| files_at(path)) {
        let found = file.map_or_else(|errors| errors, |file| tally.check(&file, registry));
        tally.tell(&found);
    }
    // The verdict stands even if nobody reads it.
    let written = writeln!(io::stdout(), "{}", tally.summary());
    if tally.errors > 0 { Err(Failure::Reported) } else { Ok(written?) }
}

fn files_at(path: &Path) -> Vec<Result<RoomPath, Diagnostics>> {
    if !path.is_dir() {
        return vec![RoomPath::find(path)];
    }
    let mut files = RoomPath::under(path);
    if files.is_empty() {
        let error = Diagnostic::about_file(
            &path.display().to_string(),
            "the folder has no rooms or replays",
        );
        files.push(Err(error.help("their names end in `.toml`")));
    }
    files.into_iter().map(|file| Ok(file?)).collect()
}

impl Tally {
    fn check(&mut self, file: &RoomPath, registry: &Arc<Registry>) -> Diagnostics {
        if file.is_replay() {
            self.replays += 1;
            return Replay::load(file, registry).err().unwrap_or_default();
        }
        self.rooms += 1;
        Room::load(file, registry).map_or_else(|errors| errors, |room| findings(&room))
    }

    fn tell(&mut self, found: &Diagnostics) {
        let mut news = Diagnostics::default();
        let is_new =
            |each: &&Diagnostic| self.told.insert((each.place(), each.message().to_owned()));
        found.iter().filter(is_new).for_each(|each| news.push(each.clone()));
        news.print();
        self.errors += news.errors();
        self.warnings += news.warnings();
    }

    /// Such as "ok: 2 rooms, 1 replay, 1 warning".
    fn summary(&self) -> String {
        let counts = [
            (self.rooms, "room"),
            (self.replays, "replay"),
            (self.errors, "error"),
            (self.warnings, "warning"),
        ];
        let counts = counts
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| plural(count, noun));
        let verdict = if self.errors == 0 { "ok" } else { "FAILED" };
        format!("{verdict}: {}", counts.collect::<Vec<_>>().join(", "))
    }
}

/// A room's warnings, and any limit that its Create events meet.
fn findings(room: &Room) -> Diagnostics {
    let mut found = room.warnings().clone();
    if let Some(fault) = room.start(room.seed().unwrap_or(0)).fault() {
        found.push(Diagnostic::about_file(
            room.source().name(),
            format!("as the room starts: {fault}"),
        ));
    }
    found
}
