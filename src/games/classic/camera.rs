//! The view from above and to the south, which can be turned and zoomed.

use crate::prelude::*;

/// Degrees that it looks down.
const PITCH: f64 = 54.0;
const FIELD_OF_VIEW: f64 = 45.0;
/// Its distance in pixels: at first, the least, the most, and the change for a notch of the wheel.
const DISTANCE: f64 = 240.0;
const NEAREST: f64 = 140.0;
const FARTHEST: f64 = 440.0;
const NOTCH: f64 = 20.0;
/// The rate at which it closes on its place, a second.
const EAGERNESS: f64 = 7.0;

#[derive(Clone, Default, Serialize)]
pub(super) struct ObliqueCamera {
    focus: DVec3,
    /// The direction that it looks in and its distance, as they are and as they are wanted.
    view: DVec2,
    wanted: DVec2,
}

impl ObliqueCamera {
    pub fn start(&mut self, cx: &mut Context) {
        let view = dvec2(90.0, DISTANCE);
        *self = Self { focus: cx.body().centre(), view, wanted: view };
        self.apply(cx);
    }

    /// Takes over the turn and zoom of the camera from before a reload.
    pub fn resume(&mut self, cx: &mut Context, before: &Self) {
        *self = Self { focus: cx.body().centre(), ..*before };
        self.apply(cx);
    }

    pub fn follow(&mut self, cx: &mut Context) {
        let quarters = f64::from(
            i8::from(cx.pressed(Button::TurnLeft)) - i8::from(cx.pressed(Button::TurnRight)),
        );
        self.wanted.x += 90.0 * quarters - cx.looking().x;
        self.wanted.y = (self.wanted.y + NOTCH * cx.axis(Button::ZoomIn, Button::ZoomOut))
            .clamp(NEAREST, FARTHEST);
        self.view = self.view.lerp(self.wanted, closing(EAGERNESS));
        self.focus = self.focus.lerp(cx.body().centre(), closing(EAGERNESS));
        self.apply(cx);
    }

    fn apply(&self, cx: &mut Context) {
        let ahead = lengthdir(dcos(PITCH), self.view.x).extend(-dsin(PITCH));
        cx.set_camera(
            Camera::looking(self.focus - ahead * self.view.y, self.focus).with_fov(FIELD_OF_VIEW),
        );
    }
}
