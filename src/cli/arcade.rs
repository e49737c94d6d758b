//! `zfloor`.

use std::sync::Arc;

use super::Failure;
use crate::world::Registry;

pub(super) fn run(_registry: &Arc<Registry>) -> Result<(), Failure> {
    Err(Failure::usage("this command is not built yet"))
}
