//! The only code that names a window, a gamepad, a sound device or a file watcher.
//!
//! What they report leaves here as plain data, [`Devices`], which a test can fill in as well.

mod control;
mod devices;
#[cfg(feature = "window")]
mod pacer;
#[cfg(feature = "gamepad")]
mod pads;
#[cfg(feature = "sound")]
mod speaker;
#[cfg(feature = "window")]
mod viewport;
#[cfg(feature = "window")]
mod watch;
#[cfg(feature = "window")]
mod window;

pub use control::{Control, Key, MouseButton, PadButton};
pub use devices::{Devices, Stick};
#[cfg(feature = "sound")]
pub(crate) use speaker::Speaker;
#[cfg(feature = "window")]
pub use {
    pacer::Pacer,
    viewport::Viewport,
    watch::{Touched, Watched, Watcher},
    window::{Window, WindowError},
};
