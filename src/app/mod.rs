//! The windowed program.

mod controls;
mod saves;

pub use controls::{Bindings, Mapper};
pub use saves::{Folders, Level, Progress, Record, Saves, Settings};
