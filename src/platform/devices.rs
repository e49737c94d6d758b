//! What the keyboard, the mouse and the gamepads did during one frame.
//!
//! A press is latched: however short it was, the control counts as held for the whole frame.

use std::collections::BTreeSet;

use super::Control;
use crate::math::{DVec2, VIEW_HEIGHT, VIEW_WIDTH, dvec2};

/// A stick of a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    /// It moves the hero.
    Left,
    /// It turns the camera.
    Right,
}

/// The state of every device, and what happened to it since the last frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Devices {
    down: BTreeSet<Control>,
    pointer: DVec2,
    sticks: [DVec2; 2],
    focused: bool,
    news: News,
}

/// The part of [`Devices`] that lasts one frame.
#[derive(Clone, Debug, Default, PartialEq)]
struct News {
    pressed: Vec<Control>,
    repeated: Vec<Control>,
    released: Vec<Control>,
    motion: DVec2,
    wheel: i32,
    text: String,
}

impl Default for Devices {
    fn default() -> Self {
        Self {
            down: BTreeSet::new(),
            pointer: dvec2(VIEW_WIDTH.into(), VIEW_HEIGHT.into()) / 2.0,
            sticks: [DVec2::ZERO; 2],
            focused: true,
            news: News::default(),
        }
    }
}

/// Reading.
impl Devices {
    /// Whether it is down, or was at any time in this frame after being pressed in it.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.down.contains(&control) || self.pressed(control)
    }

    /// Whether it went down in this frame.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.news.pressed.contains(&control.into())
    }

    /// Whether it went down in this frame, or the keyboard repeated it: for typing and nudging.
    pub fn repeated(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.pressed(control) || self.news.repeated.contains(&control)
    }

    /// Whether it came up in this frame. A quick click is pressed, held and released at once.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.news.released.contains(&control.into())
    }

    /// Whether any of them is [held](Self::held).
    pub fn any_held(&self, controls: &[Control]) -> bool {
        controls.iter().any(|&control| self.held(control))
    }

    /// Whether any of them went down in this frame.
    pub fn any_pressed(&self, controls: &[Control]) -> bool {
        controls.iter().any(|&control| self.pressed(control))
    }

    /// All that went down in this frame, in order.
    pub fn presses(&self) -> &[Control] {
        &self.news.pressed
    }

    /// Where the mouse is, in view pixels. It may be outside the view.
    pub fn pointer(&self) -> DVec2 {
        self.pointer
    }

    /// How far the mouse moved in this frame, in view pixels.
    pub fn motion(&self) -> DVec2 {
        self.news.motion
    }

    /// Notches that the wheel turned in this frame. Away from the player is positive.
    pub fn wheel(&self) -> i32 {
        self.news.wheel
    }

    /// What was typed in this frame, in the player's layout, without control characters.
    pub fn text(&self) -> &str {
        &self.news.text
    }

    /// A stick's lean, each axis from -1 to 1, with up as negative y.
    pub fn stick(&self, stick: Stick) -> DVec2 {
        self.sticks[stick as usize]
    }

    /// False from when the player turns to another window until they come back.
    pub fn focused(&self) -> bool {
        self.focused
    }

    /// Whether nothing was pressed, released, moved or typed in this frame.
    pub fn is_quiet(&self) -> bool {
        self.news == News::default()
    }
}

/// Writing, by the window or a test.
impl Devices {
    /// Puts a control down or lets it up. Putting it down again is the keyboard's repeat.
    pub fn set(&mut self, control: impl Into<Control>, down: bool) {
        let control = control.into();
        if !down {
            if self.down.remove(&control) {
                self.news.released.push(control);
            }
        } else if self.down.insert(control) {
            self.news.pressed.push(control);
            self.focused |= matches!(control, Control::Key(_));
        } else if matches!(control, Control::Key(_)) {
            self.news.repeated.push(control);
        }
    }

    /// Presses a control and lets it go within the frame.
    pub fn tap(&mut self, control: impl Into<Control>) {
        let control = control.into();
        self.set(control, true);
        self.set(control, false);
    }

    /// Moves the mouse to a place in view pixels.
    pub fn move_pointer(&mut self, to: DVec2) {
        self.news.motion += to - self.pointer;
        self.pointer = to;
    }

    /// Puts the mouse somewhere without its having moved, as when the window opens under it.
    pub fn place_pointer(&mut self, at: DVec2) {
        self.pointer = at;
    }

    /// Turns the wheel.
    pub fn scroll(&mut self, notches: i32) {
        self.news.wheel += notches;
    }

    /// Types a character.
    pub fn type_char(&mut self, typed: char) {
        if !typed.is_control() {
            self.news.text.push(typed);
        }
    }

    /// Leans a stick.
    pub fn lean(&mut self, stick: Stick, lean: DVec2) {
        self.sticks[stick as usize] = lean;
    }

    /// Gives or takes the focus. Losing it lets go of the keys, whose release will not be seen.
    pub fn set_focus(&mut self, focused: bool) {
        self.focused = focused;
        if !focused {
            self.release_where(|control| !control.is_pad());
        }
    }

    /// Lets go of every control that passes `test`.
    pub fn release_where(&mut self, test: impl Fn(Control) -> bool) {
        self.news.released.extend(self.down.extract_if(.., |&control| test(control)));
    }

    /// Ends the frame: returns it, and keeps only what is still down.
    pub fn take_frame(&mut self) -> Self {
        let news = std::mem::take(&mut self.news);
        Self { news, ..self.clone() }
    }
}
