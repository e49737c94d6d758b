//! Angles, colours, boxes and the camera: arithmetic that gives the same bits on every system.
//!
//! Space is GameMaker's: pixels, x to the right, y down the map and z up. Angles are degrees,
//! counter-clockwise, with 0 along +x and 90 along -y.

mod angle;
mod bounds;
mod camera;
mod color;
pub mod palette;

pub use angle::{
    angle_difference, darctan2, dcos, dsin, lengthdir, point_direction, wrap_direction,
};
pub use bounds::Bounds;
pub use camera::{Camera, Ray, VIEW_HEIGHT, VIEW_WIDTH};
pub use color::{Color, NotAColor};
pub use glam::{DVec2, DVec3, dvec2, dvec3};

/// Steps in a second of play.
pub const STEPS_PER_SECOND: u32 = 60;
/// Seconds in a step. Times a speed in pixels a second, it gives pixels a step.
pub const STEP: f64 = 1.0 / STEPS_PER_SECOND as f64;
/// The largest coordinate, height or scaled size, in pixels.
pub const MAX_COORDINATE: f64 = 1_000_000.0;

/// The whole number of steps nearest to `seconds`.
pub fn steps(seconds: f64) -> u32 {
    (seconds * f64::from(STEPS_PER_SECOND)).round() as u32
}

/// The value `share` of the way from `from` to `to`.
pub fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// `value` moved towards `target` by at most `change`.
pub fn approach(value: f64, target: f64, change: f64) -> f64 {
    if value < target { (value + change).min(target) } else { (value - change).max(target) }
}

/// The share of a gap that one step closes, when closing at `rate` a second.
pub fn closing(rate: f64) -> f64 {
    1.0 - libm::exp(-rate * STEP)
}
