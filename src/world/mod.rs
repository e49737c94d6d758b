//! The world.

mod input;

pub use input::{Axes, Button, Buttons, Input, Pointer};
