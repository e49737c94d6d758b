//! `zfloor edit`.

use std::sync::Arc;

use super::Failure;
use crate::world::Registry;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: &Args, _registry: &Arc<Registry>) -> Result<(), Failure> {
    Err(Failure::usage("this command is not built yet"))
}
