//! From a frame's devices to commands, gestures and moves of the eye.

use super::command::{Command, Modifiers, Way};
use super::saving::Answer;
use super::ui::Area;
use super::{Editor, Modal, sounds};
use crate::math::{DVec2, dvec2};
use crate::platform::{Control, Devices, Key, MouseButton};

/// View pixels of dragging that a held key is worth in a frame.
const KEY_PAN: f64 = 4.0;
const KEY_ORBIT: f64 = 3.0;
/// Notches of the wheel that a held key is worth in a frame.
const KEY_ZOOM: f64 = 0.2;

/// A modifier that came up in this frame still counts, since a quick chord ends within one.
pub fn modifiers(devices: &Devices) -> Modifiers {
    let is_down = |key| devices.held(key) || devices.released(key);
    Modifiers { ctrl: is_down(Key::Ctrl), shift: is_down(Key::Shift) }
}

impl Editor {
    pub(super) fn take_input(&mut self, devices: &Devices) {
        let clicked = devices
            .pressed(MouseButton::Left)
            .then(|| self.screen.command_at(self.pointer))
            .flatten();
        match &mut self.modal {
            Some(Modal::Help) if !devices.presses().is_empty() => self.modal = None,
            Some(Modal::Help) => {}
            Some(Modal::Question(question)) => {
                let answer = match clicked {
                    Some(Command::Answer(answer)) => Some(answer),
                    _ if devices.pressed(Key::Escape) => Some(Answer::Cancel),
                    _ => question.steer(devices),
                };
                answer.into_iter().for_each(|answer| self.answer(answer));
            }
            Some(Modal::Typing(_)) => self.type_on(devices, clicked),
            None => {
                self.move_eye(devices);
                self.use_mouse(devices, clicked);
                self.use_keys(devices);
            }
        }
    }

    fn use_mouse(&mut self, devices: &Devices, clicked: Option<Command>) {
        if let Some(command) = clicked {
            self.sounds.push(sounds::CLICK);
            self.run(command);
        } else if devices.pressed(MouseButton::Left)
            && !self.screen.covers(self.pointer)
            && !devices.held(Key::Space)
        {
            self.release();
            self.press(modifiers(devices));
        }
        self.drag();
        if devices.released(MouseButton::Left) || !devices.held(MouseButton::Left) {
            self.release();
        }
    }

    fn use_keys(&mut self, devices: &Devices) {
        if self.gesture.is_some() {
            if devices.pressed(Key::Escape) {
                self.gesture = None;
                self.document.cancel_gesture();
            }
            return;
        }
        let pressed = devices.presses().iter().filter_map(|&control| match control {
            Control::Key(key) => Some(key),
            _ => None,
        });
        let repeated = Command::REPEATING
            .into_iter()
            .filter(|&key| devices.repeated(key) && !devices.pressed(key));
        for command in
            pressed.chain(repeated).filter_map(|key| Command::of_key(key, modifiers(devices)))
        {
            if self.modal.is_none() {
                self.run(command);
            }
        }
    }

    fn move_eye(&mut self, devices: &Devices) {
        let (keys, motion) = (modifiers(devices), devices.motion());
        // The motion of the frame in which a button goes down came before it.
        let drags = |button| devices.held(button) && !devices.pressed(button);
        let slides = drags(MouseButton::Middle)
            || drags(MouseButton::Left) && devices.held(Key::Space) && self.gesture.is_none()
            || drags(MouseButton::Right) && (keys.shift || self.eye.is_overhead);
        if slides {
            self.eye.pan(motion);
        } else if drags(MouseButton::Right) {
            self.eye.orbit(motion);
        }
        self.use_wheel(devices.wheel(), keys);
        if !keys.ctrl {
            let axis =
                |less, more| f64::from(i8::from(devices.held(more)) - i8::from(devices.held(less)));
            self.eye.pan(dvec2(axis(Key::D, Key::A), axis(Key::S, Key::W)) * KEY_PAN);
            self.eye.orbit(DVec2::X * axis(Key::E, Key::Q) * KEY_ORBIT);
            self.eye.zoom(axis(Key::Minus, Key::Plus) * KEY_ZOOM, self.eye.focus);
        }
    }

    fn use_wheel(&mut self, notches: i32, keys: Modifiers) {
        let (up, down) = if notches > 0 { (Way::More, Way::Less) } else { (Way::Less, Way::More) };
        match self.screen.area_at(self.pointer) {
            _ if notches == 0 => {}
            Some(Area::Form) => self.form.scroll_by(-notches),
            Some(Area::Palette) => self.palette.turn(down),
            Some(Area::Other) => {}
            None if keys.ctrl => self.run(Command::Level(up)),
            None => {
                let anchor = self
                    .solid_under_pointer()
                    .map(|hit| hit.point)
                    .or(self.pointer_on(self.grid.level));
                self.eye.zoom(notches.into(), anchor.unwrap_or(self.eye.focus));
            }
        }
    }
}
