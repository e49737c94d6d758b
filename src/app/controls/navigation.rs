//! What the devices mean in a menu. These are fixed, so no choice of bindings locks a player out.

use std::collections::VecDeque;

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
/// The directions come first.
const MEANINGS: [(Move, &[Control]); 6] = [
    (Move::Up, &way(Key::Up, Key::W, PadButton::DpadUp)),
    (Move::Down, &way(Key::Down, Key::S, PadButton::DpadDown)),
    (Move::Left, &way(Key::Left, Key::A, PadButton::DpadLeft)),
    (Move::Right, &way(Key::Right, Key::D, PadButton::DpadRight)),
    (Move::Confirm, &CONFIRM),
    (Move::Back, &BACK),
];
/// How far the stick must lean to move through a menu.
const STICK_LEAN: f64 = 0.6;

const fn way(arrow: Key, letter: Key, pad: PadButton) -> [Control; 3] {
    [Control::Key(arrow), Control::Key(letter), Control::Pad(pad)]
}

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

/// What the player has in their hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Mouse,
    Pad,
}

/// Reads menu moves, one a step, and repeats a direction that is held.
#[derive(Debug, Default)]
pub struct Navigator {
    /// On a slow machine, one frame can bring several.
    waiting: VecDeque<Move>,
    direction: Option<Move>,
    steps_held: u32,
    /// The device last pressed.
    pub device: Device,
}

impl Navigator {
    pub fn read<'a>(&mut self, devices: &'a Devices) -> Navigation<'a> {
        for &control in devices.presses() {
            self.device = match control {
                Control::Key(_) => Device::Keyboard,
                Control::Mouse(_) => Device::Mouse,
                Control::Pad(_) => Device::Pad,
            };
            let meaning = MEANINGS.iter().find(|(_, controls)| controls.contains(&control));
            self.waiting.extend(meaning.map(|&(made, _)| made));
        }
        self.repeat_direction(devices);
        let clicked = devices.pressed(MouseButton::Left);
        let pointer = (clicked || devices.motion() != DVec2::ZERO).then(|| devices.pointer());
        Navigation { devices, made: self.waiting.pop_front(), pointer, clicked }
    }

    /// Keeps what a player in mid-run has pressed or holds from acting in a new menu.
    pub fn forget(&mut self) {
        self.waiting.clear();
        self.steps_held = 0;
    }

    fn repeat_direction(&mut self, devices: &Devices) {
        let stick = devices.stick(Stick::Left);
        let mut leans = [-stick.y, stick.y, -stick.x, stick.x].into_iter().zip(MEANINGS);
        let leaning = leans.find(|&(lean, _)| lean > STICK_LEAN).map(|(_, (way, _))| way);
        let held = MEANINGS[..4].iter().find(|(_, controls)| devices.any_held(controls));
        let direction = leaning.or(held.map(|&(way, _)| way));
        if direction != self.direction || !devices.presses().is_empty() {
            if direction != self.direction && leaning.is_some() {
                self.waiting.extend(leaning);
                self.device = Device::Pad;
            }
            (self.direction, self.steps_held) = (direction, 1);
        } else if self.steps_held > 0 {
            self.steps_held += 1;
            self.waiting.extend(direction.filter(|_| repeats(self.steps_held)));
        }
    }
}
