//! Where the world is seen from, and the way between its points and the view's pixels.

use glam::{DVec2, DVec3, dvec2, dvec3};

use super::{dcos, dsin};

/// Width of the view in pixels. The HUD and the pointer use it whatever size is rendered.
pub const VIEW_WIDTH: u32 = 480;
/// Height of the view in pixels.
pub const VIEW_HEIGHT: u32 = 270;

const VIEW_CENTRE: DVec2 = dvec2(VIEW_WIDTH as f64 / 2.0, VIEW_HEIGHT as f64 / 2.0);

/// A half line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// The way it goes, of length 1.
    pub direction: DVec3,
}

impl Ray {
    /// A ray from `origin` along `direction`, which may have any length. With none it points down.
    pub fn new(origin: DVec3, direction: DVec3) -> Self {
        Self { origin, direction: direction.normalize_or(DVec3::NEG_Z) }
    }

    /// The point `distance` along it.
    pub fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }
}

/// A point of view and its lens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub position: DVec3,
    /// A point that it shows in the middle of the view.
    pub target: DVec3,
    /// The way that is up in the view.
    pub up: DVec3,
    /// Vertical field of view in degrees.
    pub fov: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self::looking(dvec3(0.0, 160.0, 160.0), DVec3::ZERO)
    }
}

impl Camera {
    /// Nothing nearer than this many pixels is drawn.
    pub const NEAR: f64 = 1.0;

    /// An upright camera at `position` with a lens of 50 degrees.
    pub fn looking(position: DVec3, target: DVec3) -> Self {
        Self { position, target, up: DVec3::Z, fov: 50.0 }
    }

    /// The same camera with a vertical field of view of `fov` degrees.
    pub fn with_fov(self, fov: f64) -> Self {
        Self { fov, ..self }
    }

    /// Unit vectors to the right, to the top and ahead. Looking straight down shows the map.
    pub fn axes(&self) -> [DVec3; 3] {
        let forward = (self.target - self.position).normalize_or(DVec3::X);
        let right = self.up.cross(forward).normalize_or(DVec3::X);
        [right, forward.cross(right), forward]
    }

    /// View pixels covered by a length of 1 at a depth of 1.
    pub fn focal_length(&self) -> f64 {
        let half = self.fov.clamp(1.0, 170.0) / 2.0;
        VIEW_CENTRE.y * dcos(half) / dsin(half)
    }

    /// Where `point` appears in view pixels, which may be outside the view. `None` if it is behind.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let [x, y, depth] = self.axes().map(|axis| axis.dot(point - self.position));
        (depth >= Self::NEAR).then(|| VIEW_CENTRE + dvec2(x, -y) * (self.focal_length() / depth))
    }

    /// Where `point` appears, if that is inside the view.
    pub fn screen(&self, point: DVec3) -> Option<DVec2> {
        self.project(point).filter(|at| (*at - VIEW_CENTRE).abs().cmple(VIEW_CENTRE).all())
    }

    /// The ray from the camera through a place in the view.
    pub fn ray(&self, pixel: DVec2) -> Ray {
        let [right, top, forward] = self.axes();
        let offset = (pixel - VIEW_CENTRE) / self.focal_length();
        Ray::new(self.position, forward + right * offset.x - top * offset.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::darctan2;

    #[test]
    fn game_makers_default_lens_puts_a_point_where_game_maker_does() {
        // At 640x480 that lens shows the point at (384, 208): 64 right of the centre and 32 above.
        let camera = Camera::looking(DVec3::ZERO, DVec3::X).with_fov(2.0 * darctan2(240.0, 640.0));
        let offset = camera.project(dvec3(100.0, 10.0, 5.0)).unwrap() - VIEW_CENTRE;
        assert!((offset * 480.0 / 270.0).abs_diff_eq(dvec2(64.0, -32.0), 1e-6));
    }

    #[test]
    fn the_ray_through_a_pixel_projects_back_onto_it() {
        let (camera, pixel) = (Camera::default(), dvec2(31.0, 200.0));
        assert!(camera.screen(camera.ray(pixel).at(90.0)).unwrap().abs_diff_eq(pixel, 1e-6));
        assert_eq!(camera.project(camera.ray(pixel).at(-90.0)), None);
    }
}
