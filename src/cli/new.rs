//! `zfloor new`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Failure;
use crate::diagnostic::{did_you_mean, listed, printable, quoted};
use crate::room::RoomPath;
use crate::world::{Game, Registry};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The file to write, such as rooms/my-room.toml. Rooms under rooms/ appear in the arcade
    path: PathBuf,
    /// The game that it is for [default: the first]
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> Result<(), Failure> {
    let game = choose_game(args.game.as_deref(), registry)?;
    let path = file_for(&args.path)?;
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(Failure::writing(&path))?;
    let mut file = File::create_new(&path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Failure::message(format_args!(
            "{} already exists, and was left as it is",
            path.display()
        )),
        _ => Failure::writing(&path)(error),
    })?;
    if let Err(error) = file.write_all(game.starter.as_bytes()) {
        // Half a room would only be in the way of the next try.
        fs::remove_file(&path).ok();
        return Err(Failure::writing(&path)(error));
    }

    let name = printable(&path.display().to_string());
    let is_one_word = name.chars().all(|c| c.is_alphanumeric() || "/\\._-:".contains(c));
    let typed = if is_one_word { name.clone() } else { format!("\"{name}\"") };
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "Wrote {name}, a {} room. Play it with\n\n    zfloor play {typed}\n",
        game.title
    )?;
    Ok(writeln!(out, "and edit the file meanwhile: the window follows each save.")?)
}

fn choose_game<'a>(name: Option<&str>, registry: &'a Registry) -> Result<&'a Game, Failure> {
    let mut games = registry.games().iter().filter(|game| !game.starter.is_empty());
    let names: Vec<_> = games.clone().map(|game| game.name).collect();
    let is_meant = |game: &&Game| name.is_none_or(|name| game.name.eq_ignore_ascii_case(name));
    games.find(is_meant).ok_or_else(|| match name {
        Some(name) if !names.is_empty() => {
            let meant = did_you_mean(name, names.clone()).map(|meant| format!("; {meant}"));
            let (name, names) = (quoted(name), listed(names, "and"));
            Failure::usage(format_args!(
                "there is no game {name} among {names}{}",
                meant.unwrap_or_default()
            ))
        }
        _ => Failure::message("no game of this program has a starter room"),
    })
}

/// The path as typed, with `.toml` added if it has no extension.
fn file_for(typed: &Path) -> Result<PathBuf, Failure> {
    let name = typed.display().to_string();
    if typed.is_dir() || typed.file_name().is_none() || name.ends_with(std::path::is_separator) {
        let example = typed.join("my-room.toml");
        return Err(Failure::message(format_args!(
            "{name} is a folder; name a file, such as {}",
            example.display()
        )));
    }
    let needs_extension = typed.extension().is_none() && !typed.exists();
    let path = if needs_extension { typed.with_extension("toml") } else { typed.to_owned() };
    if RoomPath::from_file(&path).is_replay() {
        return Err(Failure::usage(format_args!(
            "{name} is named as a replay is; leave `.replay` out"
        )));
    }
    Ok(path)
}
