//! Trigonometry in degrees.

use glam::{DVec2, dvec2};

/// The same direction, from 0 up to but not including 360.
pub fn wrap_direction(degrees: f64) -> f64 {
    let wrapped = degrees.rem_euclid(360.0);
    // A tiny negative angle rounds up to 360, and adding 0 turns -0 into 0.
    if wrapped >= 360.0 { 0.0 } else { wrapped + 0.0 }
}

/// The sine of an angle in degrees, exact at quarter turns.
pub fn dsin(degrees: f64) -> f64 {
    match wrap_direction(degrees) {
        0.0 | 180.0 => 0.0,
        90.0 => 1.0,
        270.0 => -1.0,
        other => libm::sin(other.to_radians()),
    }
}

/// The cosine of an angle in degrees, exact at quarter turns.
pub fn dcos(degrees: f64) -> f64 {
    match wrap_direction(degrees) {
        0.0 => 1.0,
        90.0 | 270.0 => 0.0,
        180.0 => -1.0,
        other => libm::cos(other.to_radians()),
    }
}

/// The angle whose tangent is `y / x`, from -180 to 180 degrees.
pub fn darctan2(y: f64, x: f64) -> f64 {
    libm::atan2(y, x).to_degrees()
}

/// The direction from one point to another; 0 if they are the same.
pub fn point_direction(from: DVec2, to: DVec2) -> f64 {
    wrap_direction(darctan2(from.y - to.y, to.x - from.x))
}

/// GameMaker's `lengthdir_x` and `lengthdir_y` together.
pub fn lengthdir(length: f64, direction: f64) -> DVec2 {
    dvec2(length * dcos(direction), 0.0 - length * dsin(direction))
}

/// The shortest turn that leads from `from` to `to`, from -180 to 180 degrees.
pub fn angle_difference(to: f64, from: f64) -> f64 {
    wrap_direction(to - from + 180.0) - 180.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_count_counter_clockwise_with_y_down() {
        let towards = |x, y| point_direction(DVec2::ZERO, dvec2(x, y));
        assert_eq!([towards(0.0, -1.0), towards(1.0, 1.0), towards(0.0, 0.0)], [90.0, 315.0, 0.0]);
        assert!((lengthdir(10.0, 30.0).y + 5.0).abs() < 1e-6);
    }

    #[test]
    fn turns_take_the_short_way_round() {
        assert_eq!(angle_difference(10.0, 350.0), 20.0);
        assert_eq!(angle_difference(350.0, 10.0), -20.0);
        assert_eq!(wrap_direction(-1e-20), 0.0);
    }
}
