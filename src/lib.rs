//! An arcade of retro 3D games and the GameMaker-style engine under them, drawn on the CPU.
//!
//! A game is some objects and some room files. An object is a struct with event methods:
//!
//! ```
//! use zfloor::Harness;
//! use zfloor::prelude::*;
//!
//! /// Rises for as long as `jump` is held.
//! #[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
//! #[serde(default)]
//! struct Balloon {}
//!
//! impl Object for Balloon {
//!     fn setup(balloon: &mut Setup) {
//!         balloon.mask_box(8, 8).height(8.0).role(Role::Hero);
//!     }
//!
//!     fn step(&mut self, cx: &mut Context) {
//!         if cx.held(Button::Jump) {
//!             cx.move_and_collide(DVec3::Z);
//!         }
//!     }
//! }
//!
//! let mut registry = zfloor::games::registry();
//! registry.add::<Balloon>("balloon");
//! let mut test = Harness::new(registry, r#"instance = [{ object = "balloon", name = "red" }]"#);
//! assert_eq!(test.play("10 jump; 5").body("red").z, 10.0);
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Write an object | [`prelude::Object`], then [`prelude::Context`] and [`prelude::Canvas`] |
//! | Test it without a window | [`Harness`] |
//! | Make a program with a window, an editor and a solver | [`main`] |
//! | Use the arcade's objects | [`games`] |

// A module imports only from those listed after it.
mod cli;

#[cfg(feature = "window")]
mod app;

mod editor;

mod platform;

pub mod games;

pub mod prelude;

mod replay;

mod room;

mod world;

mod terrain;

mod draw;

mod assets;
mod audio;

mod collision;
mod raster;

mod diagnostic;
mod files;
mod math;

pub use cli::main;
pub use math::NotAColor;
pub use raster::{BadSize, Picture, Size};
pub use replay::Harness;
pub use world::{Event, Fault, Fired, Played, RegistryError};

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

    expose!(editor platform replay room world terrain draw assets audio collision raster diagnostic math);
    #[cfg(feature = "window")]
    expose!(app);

    pub mod games {
        pub use crate::games::{disks::*, duel::*, space::*, towers::*};
    }
}
