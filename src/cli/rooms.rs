//! `zfloor rooms`.

use std::io::{self, Write};

use super::Failure;
use crate::room::RoomPath;
use crate::world::Registry;

pub(super) fn run(registry: &Registry) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    let is_playable = |name: &String| {
        registry.games().iter().any(|game| name.split('/').next() == Some(game.name))
    };
    let mut names = RoomPath::built_in_names().into_iter().filter(is_playable);
    Ok(names.try_for_each(|name| writeln!(out, "{name}"))?)
}
