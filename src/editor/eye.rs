//! The editor's camera: it circles a focus, or looks straight down at it.

use crate::math::{
    Bounds, Camera, DVec2, DVec3, MAX_COORDINATE, VIEW_HEIGHT, dcos, dsin, lengthdir,
    wrap_direction,
};

/// Vertical fields of view, in degrees. The map's is so narrow that walls hardly lean.
const LENS: f64 = 40.0;
const MAP_LENS: f64 = 8.0;
/// Degrees that it turns for a view pixel of dragging.
const TURN: f64 = 0.6;
/// How far it may look up and down, in degrees.
const PITCHES: (f64, f64) = (-60.0, 89.0);
/// The least and the most of the room that the view's height spans, in pixels.
const SPANS: (f64, f64) = (32.0, 20_000.0);
/// Fog comes no nearer than it is at this span.
const FOG_SPAN: f64 = 300.0;
/// View pixels by which a room is first shown above the middle.
const PALETTE_LIFT: f64 = 26.0;
/// What a notch of the wheel multiplies the span by.
const NOTCH: f64 = 0.85;

/// Where the room is seen from.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub focus: DVec3,
    /// Whether it looks straight down, with the map the way up that it is written.
    pub is_overhead: bool,
    direction: f64,
    /// Degrees below the horizon.
    pitch: f64,
    /// Pixels of the room in the view's height, at the focus.
    span: f64,
}

impl Eye {
    /// An eye that takes in `bounds` from the foot of the map.
    pub fn on(bounds: Bounds) -> Self {
        let mut eye = Self {
            focus: DVec3::ZERO,
            is_overhead: false,
            direction: 105.0,
            pitch: 38.0,
            span: 0.0,
        };
        eye.frame(bounds);
        // The palette covers the foot of the view, where the near end of a room looms large.
        eye.pan(DVec2::NEG_Y * PALETTE_LIFT);
        eye
    }

    /// Moves to take in `bounds`.
    pub fn frame(&mut self, bounds: Bounds) {
        let size = bounds.size();
        self.focus = bounds.centre();
        self.span = if self.is_overhead { size.y.max(size.x * 0.6) * 1.4 } else { size.length() };
        self.span = self.span.clamp(4.0 * SPANS.0, SPANS.1);
    }

    pub fn camera(&self) -> Camera {
        let (ahead, lens) = match self.is_overhead {
            true => (DVec3::NEG_Z, MAP_LENS),
            false => (lengthdir(dcos(self.pitch), self.direction).extend(-dsin(self.pitch)), LENS),
        };
        let distance = self.span / 2.0 * dcos(lens / 2.0) / dsin(lens / 2.0);
        Camera::looking(self.focus - ahead * distance, self.focus).with_fov(lens)
    }

    /// Where fog starts and ends: beyond what is being looked at, whatever the room's own distances.
    pub fn fog(&self) -> [f64; 2] {
        let distance = self.camera().position.distance(self.focus);
        [2.0, 7.0].map(|spans| distance + spans * self.span.max(FOG_SPAN))
    }

    /// Pixels of the room in the view's height, at the focus.
    pub fn span(&self) -> f64 {
        self.span
    }

    /// Circles the focus as a drag of so many view pixels asks. That ends the overhead view.
    pub fn orbit(&mut self, drag: DVec2) {
        if drag != DVec2::ZERO && std::mem::take(&mut self.is_overhead) {
            (self.direction, self.pitch) = (90.0, PITCHES.1);
        }
        self.direction = wrap_direction(self.direction - drag.x * TURN);
        self.pitch = (self.pitch + drag.y * TURN).clamp(PITCHES.0, PITCHES.1);
    }

    /// Slides over the map, so that the room follows a drag of so many view pixels.
    pub fn pan(&mut self, drag: DVec2) {
        let slant = if self.is_overhead { 1.0 } else { dsin(self.pitch).abs().max(0.4) };
        let heading = self.heading();
        let slide = lengthdir(drag.y / slant, heading) + lengthdir(drag.x, heading + 90.0);
        self.move_to(self.focus + slide.extend(0.0) * self.span / f64::from(VIEW_HEIGHT));
    }

    /// Comes nearer by so many notches, keeping `anchor` where it is in the view.
    pub fn zoom(&mut self, notches: f64, anchor: DVec3) {
        let span = (self.span * libm::pow(NOTCH, notches)).clamp(SPANS.0, SPANS.1);
        self.move_to(anchor + (self.focus - anchor) * (span / self.span));
        self.span = span;
    }

    /// The direction on the map that is up in the view.
    pub fn heading(&self) -> f64 {
        if self.is_overhead { 90.0 } else { self.direction }
    }

    fn move_to(&mut self, focus: DVec3) {
        self.focus = focus.clamp(DVec3::splat(-MAX_COORDINATE), DVec3::splat(MAX_COORDINATE));
    }
}
