//! From the world to the picture, and the picture's division into tiles.
//!
//! Everything is measured from the camera in double precision before it becomes single, so a scene
//! looks the same anywhere in the world.

use glam::{DMat3, DVec2, DVec3, dvec2, dvec3};

use super::Size;
use crate::math::{Camera, VIEW_HEIGHT, VIEW_WIDTH};

/// Corners are snapped to this many bits of a pixel, and edges are exact from there on.
pub(super) const SUBPIXEL_BITS: u32 = 8;
pub(super) const SUBPIXELS: f64 = (1 << SUBPIXEL_BITS) as f64;
/// How far from the picture's centre a corner may lie, in pixels. Edges then fit 32 bits.
pub(super) const GUARD: f64 = 4095.0;
/// Pixels along a tile's side.
pub(super) const TILE: i32 = 64;
/// Pixels on each side of a tile that belong to its neighbours, where tiles overlap.
pub(super) const MARGIN: i32 = 2;

const VIEW: DVec2 = dvec2(VIEW_WIDTH as f64, VIEW_HEIGHT as f64);

/// The part of the world that a camera sees.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frustum {
    pub eye: DVec3,
    pub forward: DVec3,
    /// The inward normals of its four sides.
    sides: [DVec3; 4],
}

impl Frustum {
    pub fn new(camera: Camera) -> Self {
        let [right, top, forward] = camera.axes();
        // Outlines look at pixels just outside the picture.
        let slope = (VIEW / 2.0 + 3.0) / camera.focal_length();
        let (x, y) = (forward * slope.x, forward * slope.y);
        Self { eye: camera.position, forward, sides: [x + right, x - right, y + top, y - top] }
    }

    pub fn depth(&self, point: DVec3) -> f64 {
        self.forward.dot(point - self.eye)
    }

    /// Whether the box that reaches `half` from `centre` may be in view, no deeper than `far`.
    pub fn sees(&self, centre: DVec3, half: DVec3, far: f64) -> bool {
        let reach = |normal: DVec3| normal.dot(centre - self.eye) + normal.abs().dot(half);
        self.sides.iter().all(|&side| reach(side) >= 0.0) && -reach(-self.forward) <= far
    }
}

impl Default for Frustum {
    fn default() -> Self {
        Self::new(Camera::default())
    }
}

/// A camera fitted to a picture.
///
/// *Clip space* is x and y in pixels from the picture's centre, times the depth; and the depth.
pub(super) struct Lens {
    pub eye: DVec3,
    /// Turns an offset from the eye so that x is to the right, y down and z ahead.
    pub to_view: DMat3,
    /// Takes an offset from the eye to clip space.
    pub to_clip: DMat3,
    /// Pixels covered by a length of 1 at a depth of 1.
    pub focal: DVec2,
    /// Pixels in a view pixel.
    pub scale: DVec2,
    /// The picture's centre, where pixel (0, 0) has its own centre at (0, 0).
    pub centre: DVec2,
}

impl Lens {
    pub fn new(camera: Camera, size: Size) -> Self {
        let [right, top, forward] = camera.axes();
        let pixels = dvec2(size.width().into(), size.height().into());
        let scale = pixels / VIEW;
        let focal = scale * camera.focal_length();
        let to_view = DMat3::from_cols(right, -top, forward).transpose();
        let to_clip = DMat3::from_diagonal(focal.extend(1.0)) * to_view;
        Self { eye: camera.position, to_view, to_clip, focal, scale, centre: pixels / 2.0 - 0.5 }
    }

    pub fn clip(&self, point: DVec3) -> DVec3 {
        self.to_clip * (point - self.eye)
    }

    /// A place in the overlay, in clip space.
    pub fn overlay(&self, view_pixel: DVec2) -> DVec3 {
        let offset = (view_pixel - VIEW / 2.0) * self.scale;
        dvec3(offset.x, offset.y, 1.0)
    }
}

/// The tiles of a picture.
///
/// Outlines and lamps compare a pixel with its neighbours. For them tiles overlap by a margin that
/// is drawn twice and shown once, which costs less than making all tiles wait for each other.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub margin: i32,
    /// Pixels from one tile to the next.
    pub stride: i32,
    /// Columns and rows.
    pub tiles: [i32; 2],
    /// The picture's width and height.
    pub pixels: [i32; 2],
}

impl Grid {
    pub fn new(size: Size, needs_neighbours: bool) -> Self {
        let margin = if needs_neighbours { MARGIN } else { 0 };
        let (stride, pixels) = (TILE - 2 * margin, [size.width() as i32, size.height() as i32]);
        Self { margin, stride, tiles: pixels.map(|side| (side + stride - 1) / stride), pixels }
    }

    pub fn count(&self) -> usize {
        (self.tiles[0] * self.tiles[1]) as usize
    }

    /// The column or row of the tile that shows a pixel. Constants divide faster.
    #[inline(always)]
    pub fn tile_at(&self, pixel: i32) -> i32 {
        if self.margin == 0 { pixel / TILE } else { pixel / (TILE - 2 * MARGIN) }
    }

    /// The first pixel of the tile with that column or row.
    pub fn origin(&self, tile: i32) -> i32 {
        tile * self.stride - self.margin
    }
}
