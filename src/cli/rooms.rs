//! `zfloor rooms`.

use std::io::{self, Write};

use super::Failure;
use crate::room::RoomPath;

pub(super) fn run() -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    Ok(RoomPath::built_in_names().iter().try_for_each(|name| writeln!(out, "{name}"))?)
}
