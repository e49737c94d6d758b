//! The draw list: all that one frame shows, as plain data.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, dvec2};

use super::{Atmosphere, Material, Mesh, PointLight, Vertex};
use crate::math::{Bounds, Camera, Color, VIEW_HEIGHT, VIEW_WIDTH};

/// A rectangle along the axes. As part of a texture, `min` beyond `max` mirrors it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: DVec2,
    /// The bottom right corner.
    pub max: DVec2,
}

impl Rect {
    /// From (0, 0) to (1, 1): the whole of a texture.
    pub const UNIT: Self = Self { min: DVec2::ZERO, max: DVec2::ONE };

    /// The rectangle of that size with its top left corner at `min`.
    pub fn sized(min: DVec2, size: DVec2) -> Self {
        Self { min, max: min + size }
    }
}

/// A flat picture in the world that always faces the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Billboard {
    /// The point that it hangs on, which also gives all of it its depth.
    pub position: DVec3,
    /// Its extent around that point in world pixels, x to the right of the view and y down it.
    pub rect: Rect,
    /// Degrees counter-clockwise around that point.
    pub angle: f64,
    /// The part of the texture that it shows.
    pub uv: Rect,
}

impl Billboard {
    /// An upright billboard that shows a whole texture around `position`.
    pub fn centred(position: DVec3, size: DVec2) -> Self {
        Self { position, rect: Rect::sized(-size / 2.0, size), angle: 0.0, uv: Rect::UNIT }
    }
}

/// A corner of a triangle in the overlay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OverlayVertex {
    /// Where it is, in view pixels.
    pub position: DVec2,
    /// Its place in the texture.
    pub uv: DVec2,
    /// Its colour.
    pub color: Color,
    /// From 0, unseen, to 255.
    pub alpha: u8,
}

impl OverlayVertex {
    /// A white, solid corner.
    pub const fn new(position: DVec2, uv: DVec2) -> Self {
        Self { position, uv, color: Color::WHITE, alpha: u8::MAX }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Mesh(Arc<Mesh>, DAffine3),
    Billboard(Billboard),
    Line { ends: [DVec3; 2], width: f64 },
    OverlayRect { rect: Rect, uv: Rect },
    OverlayTriangle([OverlayVertex; 3]),
}

/// What one frame shows. Keep it between frames, and it keeps its memory.
///
/// The world's shapes may come in any order. The overlay is drawn over them in the order given, and
/// of a material it heeds only the texture, tint, alpha, blend and fade.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    /// Sky, fog, sun and outlines.
    pub atmosphere: Atmosphere,
    camera: Camera,
    pub(super) lights: Vec<PointLight>,
    pub(super) draws: Vec<(Shape, Material)>,
}

impl DrawList {
    /// Starts a frame seen by `camera`: no shapes, no lights and the default atmosphere.
    pub fn begin(&mut self, camera: Camera) {
        self.camera = camera;
        self.atmosphere = Atmosphere::default();
        self.lights.clear();
        self.draws.clear();
    }

    /// The camera that it began with.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// False if nothing in `bounds` can show, being out of view or lost in the fog. Meshes are
    /// checked anyway; this lets a caller skip the work of making them.
    pub fn may_show(&self, bounds: Bounds) -> bool {
        let [right, top, forward] = self.camera.axes();
        let slope = dvec2(VIEW_WIDTH.into(), VIEW_HEIGHT.into()) / 2.0 / self.camera.focal_length();
        let (centre, half) = (bounds.centre() - self.camera.position, bounds.size() / 2.0);
        let reach = |normal: DVec3| normal.dot(centre) + normal.abs().dot(half);
        let (x, y) = (forward * slope.x, forward * slope.y);
        [x + right, x - right, y + top, y - top].into_iter().all(|side| reach(side) >= 0.0)
            && self.atmosphere.fog.is_none_or(|fog| -reach(-forward) <= fog.end)
    }

    /// Adds a lamp.
    pub fn light(&mut self, light: PointLight) {
        self.lights.push(light);
    }

    /// Adds a mesh, placed by `transform`.
    pub fn mesh(&mut self, mesh: &Arc<Mesh>, transform: DAffine3, material: &Material) {
        self.push(Shape::Mesh(Arc::clone(mesh), transform), material);
    }

    /// Adds triangles that change from frame to frame. See [`Mesh::new`].
    pub fn triangles(
        &mut self,
        vertices: &[Vertex],
        triangles: &[[u32; 3]],
        transform: DAffine3,
        material: &Material,
    ) {
        self.push(Shape::Mesh(Arc::new(Mesh::new(vertices, triangles)), transform), material);
    }

    /// Adds a billboard. Upright ones are the cheapest thing to draw.
    pub fn billboard(&mut self, billboard: Billboard, material: &Material) {
        self.push(Shape::Billboard(billboard), material);
    }

    /// Adds a line through the world that is `width` view pixels wide at any distance.
    pub fn line(&mut self, from: DVec3, to: DVec3, width: f64, material: &Material) {
        self.push(Shape::Line { ends: [from, to], width }, material);
    }

    /// Adds a rectangle to the overlay, in view pixels, showing the part `uv` of the texture.
    pub fn overlay_rect(&mut self, rect: Rect, uv: Rect, material: &Material) {
        self.push(Shape::OverlayRect { rect, uv }, material);
    }

    /// Adds a triangle to the overlay. Its corners may run either way round.
    pub fn overlay_triangle(&mut self, corners: [OverlayVertex; 3], material: &Material) {
        self.push(Shape::OverlayTriangle(corners), material);
    }

    fn push(&mut self, shape: Shape, material: &Material) {
        self.draws.push((shape, material.clone()));
    }
}
