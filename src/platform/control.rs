//! The things that a player can press.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A key. Left and right modifiers are one key, as are the two of Enter, `+` and `-`.
///
/// `Plus` is also `=`, and `Ctrl` is also Command on macOS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is what its name says")]
#[rustfmt::skip]
pub enum Key {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit0,
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, F1, F2, F3, F4, F5,
    F6, F7, F8, F9, F10, F11, F12, Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace,
    Delete, Insert, Home, End, PageUp, PageDown, Shift, Ctrl, Alt, Plus, Minus, Comma, Period,
    Slash, Backslash, Semicolon, Apostrophe, Backquote, LeftBracket, RightBracket, Numpad0,
    Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum MouseButton {
    /// The main button.
    #[serde(rename = "mouse_left")]
    Left,
    /// The wheel, pressed.
    #[serde(rename = "mouse_middle")]
    Middle,
    /// The second button.
    #[serde(rename = "mouse_right")]
    Right,
}

/// A button of a gamepad. The four on its face are named by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is what its name says")]
#[rustfmt::skip]
pub enum PadButton {
    South, East, West, North, DpadLeft, DpadRight, DpadUp, DpadDown, LeftShoulder, RightShoulder,
    LeftTrigger, RightTrigger, LeftStick, RightStick, Select, Start,
}

/// Anything that can be pressed. It displays as it would be printed on a key cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "this is not the name of a key or button")]
pub enum Control {
    /// On the keyboard.
    Key(Key),
    /// On the mouse.
    Mouse(MouseButton),
    /// On any gamepad.
    Pad(PadButton),
}

impl Control {
    /// Whether it is on a gamepad.
    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Control {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Control {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Key(Key::Left) | Self::Pad(PadButton::DpadLeft) => "←",
            Self::Key(Key::Right) | Self::Pad(PadButton::DpadRight) => "→",
            Self::Key(Key::Up) | Self::Pad(PadButton::DpadUp) => "↑",
            Self::Key(Key::Down) | Self::Pad(PadButton::DpadDown) => "↓",
            Self::Key(Key::Escape) => "Esc",
            Self::Key(Key::Plus) => "+",
            Self::Key(Key::Minus) => "-",
            Self::Key(Key::LeftBracket) => "[",
            Self::Key(Key::RightBracket) => "]",
            Self::Key(key) => return f.write_str(format!("{key:?}").trim_start_matches("Digit")),
            Self::Mouse(MouseButton::Left) => "Click",
            Self::Mouse(MouseButton::Middle) => "Middle click",
            Self::Mouse(MouseButton::Right) => "Right click",
            Self::Pad(PadButton::LeftShoulder) => "LB",
            Self::Pad(PadButton::RightShoulder) => "RB",
            Self::Pad(PadButton::LeftTrigger) => "LT",
            Self::Pad(PadButton::RightTrigger) => "RT",
            Self::Pad(PadButton::LeftStick) => "L3",
            Self::Pad(PadButton::RightStick) => "R3",
            Self::Pad(button) => return write!(f, "{button:?}"),
        })
    }
}
