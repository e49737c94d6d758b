//! An arcade of retro 3D games and the GameMaker-style engine under them.

// A module imports only from those listed after it.
pub mod cli;

#[cfg(feature = "window")]
pub mod app;

pub mod editor;

pub mod platform;

pub mod games;

pub mod prelude;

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
mod files;
pub mod math;

pub use cli::main;
pub use raster::Picture;
pub use replay::Harness;
pub use world::{Event, Fault, Fired};

/// The manual's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/testing.md")]
#[doc = include_str!("../docs/making-a-game.md")]
#[doc = include_str!("../docs/gamemaker.md")]
struct Manual;

/// The engine's insides, for its own tests, benchmarks and fuzzers. They may change in any version.
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident)*) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )*};
    }

    expose!(platform replay room world terrain draw assets audio collision raster diagnostic math);
    #[cfg(feature = "window")]
    expose!(app);
    expose!(editor);
}
