//! `zfloor`.

use std::sync::Arc;

use super::Failure;
use crate::app::{App, Folders, run_in_window};
use crate::world::Registry;

pub(super) fn run(registry: &Arc<Registry>) -> Result<(), Failure> {
    show(&mut App::arcade(registry, &Folders::of_user(registry))?)
}

/// Runs an app in a window to its end.
pub(super) fn show(app: &mut App) -> Result<(), Failure> {
    run_in_window(app).map_err(Failure::message)?;
    app.finish()
        .map_err(|error| Failure::message(format_args!("cannot write the recording: {error}")))
}
