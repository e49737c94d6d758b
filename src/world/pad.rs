//! The virtual pad over time: what is held, and what has just changed.

use super::{Button, Buttons, Input, Pointer, World};
use crate::math::DVec2;

/// Degrees a step that `look` turns at full lean.
const FULL_LOOK: f64 = 20.0;

#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Pad {
    now: Input,
    before: Input,
    pointer: Pointer,
}

impl Pad {
    pub fn advance(&mut self, input: Input) {
        (self.before, self.now) = (self.now, input.completed());
        self.pointer = input.pointer.unwrap_or(self.pointer);
    }

    pub fn pressed(&self) -> Buttons {
        self.now.buttons.without(self.before.buttons)
    }

    pub fn released(&self) -> Buttons {
        self.before.buttons.without(self.now.buttons)
    }
}

/// Input.
impl World {
    /// Whether a button is down in this step.
    pub fn held(&self, button: Button) -> bool {
        self.pad.now.buttons.contains(button)
    }

    /// Whether it is down in this step, and was not in the last.
    pub fn pressed(&self, button: Button) -> bool {
        self.pad.pressed().contains(button)
    }

    /// Whether it was down in the last step, and is not in this.
    pub fn released(&self, button: Button) -> bool {
        self.pad.released().contains(button)
    }

    /// 1 if only `more` is held, -1 if only `less` is, and otherwise 0.
    pub fn axis(&self, less: Button, more: Button) -> f64 {
        f64::from(i8::from(self.held(more)) - i8::from(self.held(less)))
    }

    /// The left stick or the direction buttons. Each axis is from -1 to 1, and up is negative y.
    pub fn movement(&self) -> DVec2 {
        self.pad.now.movement.shares()
    }

    /// Degrees to turn the view by in this step: x to the right, and y downwards.
    pub fn looking(&self) -> DVec2 {
        self.pad.now.look.shares() * FULL_LOOK
    }

    /// Where the pointer is, in view pixels.
    pub fn pointer(&self) -> DVec2 {
        self.pad.pointer.position()
    }

    /// Whether the pointer was put somewhere in this step.
    pub fn pointer_moved(&self) -> bool {
        self.pad.now.pointer.is_some() && self.pad.now.pointer != self.pad.before.pointer
    }
}
