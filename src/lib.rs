//! An arcade of retro 3D games and the GameMaker-style engine under them.

// A module imports only from those listed after it.
pub mod cli;

#[cfg(feature = "window")]
pub mod app;

pub mod editor;

pub mod platform;

pub mod games;

pub mod replay;

pub mod room;

pub mod world;

pub mod terrain;

pub mod draw;

pub mod assets;
pub mod audio;

pub mod collision;
pub mod raster;

pub mod diagnostic;
pub mod math;
