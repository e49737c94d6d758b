//! Turns a frame of devices into one step's [`Input`].

use super::navigation::{BACK, CONFIRM};
use super::{LOOK, STICK_ZOOM, repeats};
use crate::app::Settings;
use crate::math::{DVec2, dvec2};
use crate::platform::{Control, Devices, MouseButton, Stick};
use crate::world::{Axes, Button, Buttons, Input, Pointer};

/// The share of a stick's reach that does nothing.
const DEAD_ZONE: f64 = 0.2;
/// Units of `look` for each view pixel dragged. A unit is a fifth of a degree.
const DRAG_LOOK: f64 = 3.0;
/// Units of `look` a step with the right stick at its edge: 180 degrees a second.
const STICK_LOOK: f64 = 15.0;
/// How far the pressed right stick must lean to zoom.
const ZOOM_LEAN: f64 = 0.5;
/// The most notches of the wheel that wait their turn.
const MOST_NOTCHES: i32 = 12;

/// What must be remembered between steps so that nothing the player does is lost.
#[derive(Clone, Debug, Default)]
pub struct Mapper {
    held: Buttons,
    /// Pressed again so soon that the world must first see them released.
    waiting: Buttons,
    /// Ignored until they are pressed again.
    stale: Vec<Control>,
    /// The part of a turn that was too small or too large for its step.
    look: DVec2,
    notches: i32,
    zoom_steps: u32,
}

impl Mapper {
    /// A mapper that ignores the press with which a menu was left.
    pub fn after_menu() -> Self {
        let stale = CONFIRM.into_iter().chain(BACK).chain([MouseButton::Left.into()]).collect();
        Self { stale, ..Self::default() }
    }

    /// The input for the next step.
    pub fn input(&mut self, devices: &Devices, settings: &Settings) -> Input {
        self.stale.retain(|&control| !devices.pressed(control));
        let mut buttons = self.buttons(devices, settings);
        let zoom = self.zoom(devices, buttons);
        buttons.set(Button::ZoomIn, zoom > 0);
        buttons.set(Button::ZoomOut, zoom < 0);
        // A click says where it is too, as the crosshair may have been moved by other means.
        let pointed = devices.motion() != DVec2::ZERO || devices.pressed(MouseButton::Left);
        Input {
            buttons,
            movement: axes((lean(devices, Stick::Left) * f64::from(Axes::MAX)).round()),
            look: self.look(devices, settings),
            pointer: pointed.then(|| Pointer::from(devices.pointer().floor())),
        }
    }

    fn buttons(&mut self, devices: &Devices, settings: &Settings) -> Buttons {
        for &button in Button::ALL {
            let controls = settings.controls.controls(button).iter().copied();
            let mut live = controls.filter(|control| !self.stale.contains(control));
            let steady = live.clone().any(|c| devices.held(c) && !devices.pressed(c));
            let fresh = live.any(|c| devices.pressed(c)) || self.waiting.contains(button);
            let wait = fresh && !steady && self.held.contains(button);
            self.waiting.set(button, wait);
            self.held.set(button, steady || fresh && !wait);
        }
        self.held
    }

    /// Notches to zoom in by in this step: -1, 0 or 1.
    fn zoom(&mut self, devices: &Devices, held: Buttons) -> i32 {
        let push = if devices.held(STICK_ZOOM) { -devices.stick(Stick::Right).y } else { 0.0 };
        let way = i32::from(held.contains(Button::ZoomIn) || push > ZOOM_LEAN)
            - i32::from(held.contains(Button::ZoomOut) || push < -ZOOM_LEAN);
        self.zoom_steps = if way == 0 { 0 } else { self.zoom_steps + 1 };
        let turned = devices.wheel() + way * i32::from(repeats(self.zoom_steps));
        self.notches = (self.notches + turned).clamp(-MOST_NOTCHES, MOST_NOTCHES);
        let notch = self.notches.signum();
        self.notches -= notch;
        notch
    }

    fn look(&mut self, devices: &Devices, settings: &Settings) -> Axes {
        let mut turn = DVec2::ZERO;
        if devices.held(LOOK) && !devices.pressed(LOOK) {
            turn += devices.motion() * DRAG_LOOK;
        }
        if !devices.held(STICK_ZOOM) {
            // Squared, for fine aim near the middle.
            let lean = lean(devices, Stick::Right);
            turn += lean * lean.length() * STICK_LOOK;
        }
        let sign = |inverted| if inverted { -1.0 } else { 1.0 };
        self.look += turn * dvec2(sign(settings.invert_x), sign(settings.invert_y));
        let look = axes(self.look);
        self.look -= dvec2(look.x().into(), look.y().into());
        look
    }
}

/// A stick's lean past its dead zone, from 0 to 1 long.
fn lean(devices: &Devices, stick: Stick) -> DVec2 {
    let lean = devices.stick(stick);
    lean.normalize_or_zero() * ((lean.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}

fn axes(value: DVec2) -> Axes {
    Axes::new(value.x as i32, value.y as i32)
}
