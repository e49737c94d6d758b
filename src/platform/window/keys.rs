//! minifb's keys, taken from its callback, since polling misses a tap shorter than a frame.

use std::cell::RefCell;
use std::rc::Rc;

use crate::platform::{Devices, Key};

/// Writes what the keyboard does into the window's [`Devices`].
pub(super) struct Listener(pub Rc<RefCell<Devices>>);

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(typed) = char::from_u32(code) {
            self.0.borrow_mut().type_char(typed);
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Some(key) = translate(key) {
            self.0.borrow_mut().set(key, down);
        }
    }
}

fn translate(key: minifb::Key) -> Option<Key> {
    use minifb::Key as Theirs;
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident => $ours:ident,)*) => {
            match key {
                $(Theirs::$same => Some(Key::$same),)*
                $(Theirs::$theirs => Some(Key::$ours),)*
                Theirs::LeftSuper | Theirs::RightSuper if cfg!(target_os = "macos") => {
                    Some(Key::Ctrl)
                }
                _ => None,
            }
        };
    }
    table! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11
        F12 Left Right Up Down Space Enter Escape Tab Backspace Delete Insert Home End PageUp
        PageDown Minus Comma Period Slash Backslash Semicolon Apostrophe Backquote LeftBracket
        RightBracket;
        Key0 => Digit0, Key1 => Digit1, Key2 => Digit2, Key3 => Digit3, Key4 => Digit4,
        Key5 => Digit5, Key6 => Digit6, Key7 => Digit7, Key8 => Digit8, Key9 => Digit9,
        NumPad0 => Numpad0, NumPad1 => Numpad1, NumPad2 => Numpad2, NumPad3 => Numpad3,
        NumPad4 => Numpad4, NumPad5 => Numpad5, NumPad6 => Numpad6, NumPad7 => Numpad7,
        NumPad8 => Numpad8, NumPad9 => Numpad9, NumPadEnter => Enter, Equal => Plus,
        NumPadPlus => Plus, NumPadMinus => Minus, LeftShift => Shift, RightShift => Shift,
        LeftCtrl => Ctrl, RightCtrl => Ctrl, LeftAlt => Alt, RightAlt => Alt,
    }
}
