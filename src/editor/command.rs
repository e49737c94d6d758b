//! All that a key or a button can ask for, and the keys.

use super::saving::Answer;
use crate::platform::Key;

/// What a click in the room does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Place,
    Erase,
    Pick,
}

/// One of two opposite ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Less,
    More,
}

impl Way {
    pub fn sign(self) -> f64 {
        if self == Self::More { 1.0 } else { -1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Use(Tool),
    Undo,
    Redo,
    Save,
    Play,
    PlayHere,
    Help,
    /// Lets go of the tool, then of the selection, and then leaves.
    Back,
    Overhead,
    HideAbove,
    HideTrail,
    Frame,
    Snap,
    Level(Way),
    /// Raises or lowers the selection, or with none the grid.
    Raise(Way),
    /// Moves the selection a step, at so many degrees from up in the view.
    Nudge(f64),
    Rotate(f64),
    Heighten(Way),
    Duplicate,
    Delete,
    SelectAll,
    SelectBehind,
    /// Takes a brush, by its place in the palette.
    Brush(usize),
    /// Takes a brush, by its place on the palette's page.
    Slot(usize),
    Page(Way),
    FoldForm,
    /// These three name a row of the form.
    Open(usize),
    Step(usize, Way),
    Reset(usize),
    /// Takes one of the values offered for the open row.
    Choose(usize),
    ShowFinding(usize),
    Answer(Answer),
}

/// The modifier keys that are down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modifiers {
    pub ctrl: bool,
    pub shift: bool,
}

/// Degrees of a turn with Shift.
const FINE_TURN: f64 = 15.0;

#[rustfmt::skip]
const DIGITS: [Key; 9] = {
    use Key::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

impl Command {
    /// What a key asks for.
    pub fn of_key(key: Key, Modifiers { ctrl, shift }: Modifiers) -> Option<Self> {
        Some(match (key, ctrl, shift) {
            (Key::Z, true, false) => Self::Undo,
            (Key::Z, true, true) | (Key::Y, true, _) => Self::Redo,
            (Key::S, true, _) => Self::Save,
            (Key::D, true, _) => Self::Duplicate,
            (Key::A, true, _) => Self::SelectAll,
            (_, true, _) => return None,
            (Key::V, ..) => Self::Use(Tool::Select),
            (Key::B, ..) => Self::Use(Tool::Place),
            (Key::X, ..) => Self::Use(Tool::Erase),
            (Key::I, ..) => Self::Use(Tool::Pick),
            (Key::F1, ..) => Self::Help,
            (Key::F2, ..) => Self::Play,
            (Key::P, ..) => Self::PlayHere,
            (Key::Escape, ..) => Self::Back,
            (Key::T, ..) => Self::Overhead,
            (Key::H, ..) => Self::HideAbove,
            (Key::L, ..) => Self::HideTrail,
            (Key::F, ..) => Self::Frame,
            (Key::G, ..) => Self::Snap,
            (Key::PageUp, ..) | (Key::Up, _, true) => Self::Raise(Way::More),
            (Key::PageDown, ..) | (Key::Down, _, true) => Self::Raise(Way::Less),
            (Key::RightBracket, ..) | (Key::Right, _, true) => Self::Heighten(Way::More),
            (Key::LeftBracket, ..) | (Key::Left, _, true) => Self::Heighten(Way::Less),
            (Key::Up, ..) => Self::Nudge(0.0),
            (Key::Left, ..) => Self::Nudge(90.0),
            (Key::Down, ..) => Self::Nudge(180.0),
            (Key::Right, ..) => Self::Nudge(270.0),
            (Key::R, _, false) => Self::Rotate(90.0),
            (Key::R, _, true) => Self::Rotate(FINE_TURN),
            (Key::Delete | Key::Backspace, ..) => Self::Delete,
            (Key::Tab, ..) => Self::SelectBehind,
            _ => Self::Slot(DIGITS.iter().position(|&digit| digit == key)?),
        })
    }

    /// The keys whose commands go on while they are held.
    #[rustfmt::skip]
    pub const REPEATING: [Key; 10] = {
        use Key::*;
        [Z, Y, Up, Down, Left, Right, PageUp, PageDown, LeftBracket, RightBracket]
    };
}
