//! From devices to meaning: the virtual pad for a world, and a few moves for a menu.

mod bindings;
mod mapper;
mod navigation;

pub use bindings::Bindings;
pub use mapper::Mapper;
pub(super) use navigation::{Device, Move, Navigation, Navigator};

use crate::platform::{Control, Key, MouseButton, PadButton};

/// These pause the game.
pub(super) const PAUSE: [Control; 3] = [
    Control::Key(Key::Escape),
    Control::Pad(PadButton::Start),
    Control::Mouse(MouseButton::Middle),
];
/// Held, these rewind.
pub(super) const REWIND: [Control; 2] =
    [Control::Key(Key::Backspace), Control::Pad(PadButton::LeftTrigger)];
/// Held briefly, this starts the room again.
pub(super) const RETRY: Control = Control::Key(Key::R);
/// Dragging with this turns the camera.
pub(super) const LOOK: Control = Control::Mouse(MouseButton::Right);
/// While this is held the right stick zooms.
pub(super) const STICK_ZOOM: Control = Control::Pad(PadButton::RightStick);

/// Whether the program keeps `control` for itself, so that it cannot be bound.
pub(super) fn is_reserved(control: Control) -> bool {
    let function_keys = Control::Key(Key::F1)..=Control::Key(Key::F12);
    PAUSE.contains(&control)
        || REWIND.contains(&control)
        || [RETRY, LOOK, STICK_ZOOM].contains(&control)
        || function_keys.contains(&control)
}

/// Whether something held for this many steps acts again: at once, then slowly over and over.
fn repeats(steps_held: u32) -> bool {
    const DELAY: u32 = 18;
    const INTERVAL: u32 = 6;
    steps_held == 1 || steps_held >= DELAY && steps_held.is_multiple_of(INTERVAL)
}
