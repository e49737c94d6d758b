//! What the devices mean in a menu. These are fixed, so no choice of bindings locks a player out.

use super::repeats;
use crate::math::DVec2;
use crate::platform::{Control, Devices, Key, MouseButton, PadButton, Stick};

pub(super) const CONFIRM: [Control; 4] = [
    Control::Key(Key::Enter),
    Control::Key(Key::Space),
    Control::Pad(PadButton::South),
    Control::Pad(PadButton::Start),
];
pub(super) const BACK: [Control; 3] =
    [Control::Key(Key::Escape), Control::Pad(PadButton::East), Control::Mouse(MouseButton::Right)];
/// How far the stick must lean to move through a menu.
const STICK_LEAN: f64 = 0.6;

/// A move through a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Left,
    Right,
    Up,
    Down,
    Confirm,
    Back,
}

/// What the player asked of a menu in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Navigation<'a> {
    pub devices: &'a Devices,
    pub made: Option<Move>,
    /// Where the mouse is, if it moved or clicked.
    pub pointer: Option<DVec2>,
    pub clicked: bool,
}

/// Reads menu moves, and repeats a direction that is held.
#[derive(Debug, Default)]
pub struct Navigator {
    direction: Option<Move>,
    steps_held: u32,
    /// Whether a gamepad was used more recently than the keyboard and the mouse.
    pub on_pad: bool,
}

impl Navigator {
    pub fn read<'a>(&mut self, devices: &'a Devices) -> Navigation<'a> {
        if let Some(control) = devices.presses().last() {
            self.on_pad = control.is_pad();
        }
        let pressed = |controls: &[Control], made| devices.any_pressed(controls).then_some(made);
        let direction = self.direction(devices);
        let clicked = devices.pressed(MouseButton::Left);
        Navigation {
            made: pressed(&CONFIRM, Move::Confirm).or(pressed(&BACK, Move::Back)).or(direction),
            pointer: (clicked || devices.motion() != DVec2::ZERO).then(|| devices.pointer()),
            clicked,
            devices,
        }
    }

    /// Keeps a direction that is held now, by a player in mid-run, from repeating in a new menu.
    pub fn ignore_held(&mut self) {
        self.steps_held = 0;
    }

    fn direction(&mut self, devices: &Devices) -> Option<Move> {
        let stick = devices.stick(Stick::Left);
        let ways = [
            (Move::Up, [Key::Up, Key::W], PadButton::DpadUp, -stick.y),
            (Move::Down, [Key::Down, Key::S], PadButton::DpadDown, stick.y),
            (Move::Left, [Key::Left, Key::A], PadButton::DpadLeft, -stick.x),
            (Move::Right, [Key::Right, Key::D], PadButton::DpadRight, stick.x),
        ]
        .map(|(way, [arrow, letter], pad, lean)| {
            (way, [Control::Key(arrow), Control::Key(letter), Control::Pad(pad)], lean > STICK_LEAN)
        });
        let pressed = ways.iter().find(|(_, all, _)| devices.any_pressed(all));
        let held = || ways.iter().find(|(_, all, leans)| *leans || devices.any_held(all));
        let way = pressed.or_else(held);
        let direction = way.map(|&(way, ..)| way);
        if pressed.is_some() || direction != self.direction {
            self.on_pad |= way.is_some_and(|&(.., leans)| leans);
            (self.direction, self.steps_held) = (direction, 1);
        } else if self.steps_held > 0 {
            self.steps_held += 1;
        }
        direction.filter(|_| repeats(self.steps_held))
    }
}
