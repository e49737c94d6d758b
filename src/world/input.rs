//! The virtual pad: all that the world learns of the player in one step.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::math::{DVec2, VIEW_HEIGHT, VIEW_WIDTH, dvec2};

/// How far the stick must lean, of 100, to hold a direction button.
const STICK_AS_BUTTON: i8 = 40;

/// A button of the virtual pad.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Button {
    /// Left arrow, A or the d-pad.
    Left,
    /// Right arrow, D or the d-pad.
    Right,
    /// Up arrow, W or the d-pad.
    Up,
    /// Down arrow, S or the d-pad.
    Down,
    /// Space, or the south button.
    Jump,
    /// The left mouse button, F, the west button or the right trigger.
    Fire,
    /// Y, Z or the north button.
    Rise,
    /// X or the east button.
    Sink,
    /// Q or the left shoulder.
    TurnLeft,
    /// E or the right shoulder.
    TurnRight,
    /// Shift, or the left stick pressed.
    Action,
    /// C or Select.
    Alt,
    /// A notch of the wheel, or +.
    ZoomIn,
    /// A notch of the wheel, or -.
    ZoomOut,
}

impl Button {
    /// Every button, in the order in which their events fire.
    pub const ALL: &[Self] = &[
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Jump,
        Self::Fire,
        Self::Rise,
        Self::Sink,
        Self::TurnLeft,
        Self::TurnRight,
        Self::Action,
        Self::Alt,
        Self::ZoomIn,
        Self::ZoomOut,
    ];

    /// Its name in input text.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Up => "up",
            Self::Down => "down",
            Self::Jump => "jump",
            Self::Fire => "fire",
            Self::Rise => "rise",
            Self::Sink => "sink",
            Self::TurnLeft => "turn_left",
            Self::TurnRight => "turn_right",
            Self::Action => "action",
            Self::Alt => "alt",
            Self::ZoomIn => "zoom_in",
            Self::ZoomOut => "zoom_out",
        }
    }
}

/// A set of buttons.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u16);

impl Buttons {
    /// Whether `button` is in the set.
    pub fn contains(self, button: Button) -> bool {
        self.0 >> button as u16 & 1 == 1
    }

    /// Puts `button` in the set or takes it out.
    pub fn set(&mut self, button: Button, held: bool) {
        self.0 = self.0 & !(1 << button as u16) | u16::from(held) << button as u16;
    }

    /// The buttons of this set that are not in `other`.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The buttons in the set.
    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::ALL.iter().copied().filter(move |&button| self.contains(button))
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        Self(buttons.into_iter().fold(0, |set, button| set | 1 << button as u16))
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The lean of a stick: whole numbers from -100 to 100, with up as negative y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Axes {
    x: i8,
    y: i8,
}

impl Axes {
    /// The most that an axis reads, either way.
    pub const MAX: i32 = 100;

    /// A lean, with each axis cut to its range.
    pub fn new(x: i32, y: i32) -> Self {
        let [x, y] = [x, y].map(|axis| axis.clamp(-Self::MAX, Self::MAX) as i8);
        Self { x, y }
    }

    /// The lean to the right.
    pub fn x(self) -> i32 {
        self.x.into()
    }

    /// The lean downwards.
    pub fn y(self) -> i32 {
        self.y.into()
    }

    /// Both axes, each from -1 to 1.
    pub fn shares(self) -> DVec2 {
        dvec2(self.x.into(), self.y.into()) / f64::from(Self::MAX)
    }
}

/// A pixel of the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pointer {
    x: u16,
    y: u16,
}

impl Pointer {
    /// The place in the view nearest to (`x`, `y`).
    pub fn new(x: i32, y: i32) -> Self {
        Self { x: x.clamp(0, VIEW_WIDTH as i32) as u16, y: y.clamp(0, VIEW_HEIGHT as i32) as u16 }
    }

    /// Pixels from the left edge.
    pub fn x(self) -> i32 {
        self.x.into()
    }

    /// Pixels from the top edge.
    pub fn y(self) -> i32 {
        self.y.into()
    }

    /// The place as a vector.
    pub fn position(self) -> DVec2 {
        dvec2(self.x.into(), self.y.into())
    }
}

impl Default for Pointer {
    fn default() -> Self {
        Self::new(VIEW_WIDTH as i32 / 2, VIEW_HEIGHT as i32 / 2)
    }
}

impl From<DVec2> for Pointer {
    fn from(position: DVec2) -> Self {
        Self::new(position.x.round() as i32, position.y.round() as i32)
    }
}

/// What the player holds during one step. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Input {
    /// The buttons held.
    pub buttons: Buttons,
    /// The left stick: `move` in input text.
    pub movement: Axes,
    /// The right stick or a drag of the mouse; 100 is 20 degrees a step.
    pub look: Axes,
    /// Where the pointer is put. With `None` it stays where it was.
    pub pointer: Option<Pointer>,
}

impl Input {
    /// The same input with `button` held as well.
    pub fn with(mut self, button: Button) -> Self {
        self.buttons.set(button, true);
        self
    }

    /// The input with the direction buttons and the stick each implying the other.
    pub(crate) fn completed(mut self) -> Self {
        let Axes { x, y } = self.movement;
        let axis = |lean: i8, less, more| match lean {
            0 => {
                let [less, more] = [less, more].map(|b| i32::from(self.buttons.contains(b)));
                (more - less) * Axes::MAX
            }
            _ => lean.into(),
        };
        self.movement =
            Axes::new(axis(x, Button::Left, Button::Right), axis(y, Button::Up, Button::Down));
        let leans = [(-x, Button::Left), (x, Button::Right), (-y, Button::Up), (y, Button::Down)];
        for (_, button) in leans.into_iter().filter(|&(lean, _)| lean >= STICK_AS_BUTTON) {
            self.buttons.set(button, true);
        }
        self
    }
}

impl From<Button> for Input {
    fn from(button: Button) -> Self {
        Self::default().with(button)
    }
}

impl<const N: usize> From<[Button; N]> for Input {
    fn from(buttons: [Button; N]) -> Self {
        Self { buttons: buttons.into_iter().collect(), ..Self::default() }
    }
}
