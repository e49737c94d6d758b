//! The draw list: all that one frame shows, as plain data.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};

use super::lens::Frustum;
use super::paint::{Ink, Paint, Pass, Primitive};
use super::texture::Opacity;
use super::{Atmosphere, Depth, Material, Mesh, PointLight, Texture, Vertex};
use crate::math::{Bounds, Camera, Color};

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
pub(super) enum MeshRef {
    Shared(Arc<Mesh>),
    /// One of the list's own, by index.
    Loose(usize),
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Mesh(MeshRef, DAffine3),
    Billboard(Billboard),
    Line { ends: [DVec3; 2], width: f64 },
    OverlayRect { rect: Rect, uv: Rect },
    OverlayTriangle([OverlayVertex; 3]),
}

/// A shape and its material, taken apart into what vertices and pixels need.
#[derive(Clone, Debug)]
pub(super) struct Draw {
    pub shape: Shape,
    pub pass: Pass,
    pub ink: Ink,
    /// An index into the list's paints.
    pub paint: u32,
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
    pub(super) frustum: Frustum,
    pub(super) lights: Vec<PointLight>,
    /// Whether any solid shape is lit.
    pub(super) has_lit_surfaces: bool,
    pub(super) draws: Vec<Draw>,
    pub(super) paints: Vec<Paint>,
    pub(super) textures: Vec<Arc<Texture>>,
    /// Meshes made by [`DrawList::triangles`]. Those from `loose_count` on are spare.
    loose: Vec<Mesh>,
    loose_count: usize,
    slots: Vec<Option<u16>>,
}

impl DrawList {
    /// Starts a frame seen by `camera`: no shapes, no lights and the default atmosphere.
    pub fn begin(&mut self, camera: Camera) {
        self.camera = camera;
        self.frustum = Frustum::new(camera);
        self.atmosphere = Atmosphere::default();
        self.lights.clear();
        self.draws.clear();
        self.paints.clear();
        self.textures.clear();
        self.loose_count = 0;
        self.has_lit_surfaces = false;
    }

    /// The camera that it began with.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// False if nothing in `bounds` can show, being out of view or lost in the fog. Meshes are
    /// checked anyway; this lets a caller skip the work of making them.
    pub fn may_show(&self, bounds: Bounds) -> bool {
        let far = self.atmosphere.finite_fog().map_or(f64::INFINITY, |fog| fog.end);
        self.frustum.sees(bounds.centre(), bounds.size() / 2.0, far)
    }

    /// Adds a lamp.
    pub fn light(&mut self, light: PointLight) {
        self.lights.push(light);
    }

    /// Adds a mesh, placed by `transform`.
    pub fn mesh(&mut self, mesh: &Arc<Mesh>, transform: DAffine3, material: &Material) {
        self.push(Shape::Mesh(MeshRef::Shared(Arc::clone(mesh)), transform), material);
    }

    /// Adds triangles that change from frame to frame. See [`Mesh::new`].
    pub fn triangles(
        &mut self,
        vertices: &[Vertex],
        triangles: &[[u32; 3]],
        transform: DAffine3,
        material: &Material,
    ) {
        let index = self.loose_count;
        self.loose_count += 1;
        if index == self.loose.len() {
            self.loose.push(Mesh::default());
        }
        self.loose[index].rebuild(vertices, triangles, &mut self.slots);
        self.push(Shape::Mesh(MeshRef::Loose(index), transform), material);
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

    pub(super) fn mesh_of<'a>(&'a self, mesh: &'a MeshRef) -> &'a Mesh {
        match mesh {
            MeshRef::Shared(mesh) => mesh,
            MeshRef::Loose(index) => &self.loose[*index],
        }
    }

    fn push(&mut self, shape: Shape, material: &Material) {
        if material.alpha.is_nan() || material.alpha <= 0.0 || material.fade >= 1.0 {
            return;
        }
        let pass = match &shape {
            Shape::Mesh(mesh, _) => Pass::of(material, self.mesh_of(mesh).opacity),
            Shape::Billboard(_) | Shape::Line { .. } => Pass::of(material, Opacity::Solid),
            Shape::OverlayRect { .. } | Shape::OverlayTriangle(_) => Pass::Overlay,
        };
        if matches!(material.depth, Depth::Silhouette(_)) && pass != Pass::Overlay {
            self.push_in(Pass::Silhouette, shape.clone(), material);
        }
        self.push_in(pass, shape, material);
    }

    /// Neighbours that look alike share a paint, and are then drawn without a break.
    fn push_in(&mut self, pass: Pass, shape: Shape, material: &Material) {
        let texture = material.texture.as_ref().map(|texture| {
            if !self.textures.last().is_some_and(|last| Arc::ptr_eq(last, texture)) {
                self.textures.push(Arc::clone(texture));
            }
            self.textures.len() as u32 - 1
        });
        let primitive = match shape {
            Shape::Billboard(Billboard { angle: 0.0, .. }) | Shape::OverlayRect { .. } => {
                Primitive::Rectangle
            }
            _ => Primitive::Triangle,
        };
        let paint = Paint::new(material, pass, primitive, texture);
        if self.paints.last() != Some(&paint) {
            self.paints.push(paint);
        }
        let paint = self.paints.len() as u32 - 1;
        let mut ink = Ink::new(material, pass);
        ink.outline &= !matches!(shape, Shape::Line { .. });
        self.has_lit_surfaces |= ink.lit && pass.is_surface();
        self.draws.push(Draw { shape, pass, ink, paint });
    }
}
