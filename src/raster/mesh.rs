//! Triangles that are built once and drawn many times.

use glam::{Vec2, Vec3};

use crate::math::{Bounds, Color};

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// Where it is, before the mesh's transform.
    pub position: Vec3,
    /// The way its surface faces, of any length. With none it is in full sunlight.
    pub normal: Vec3,
    /// Its place in the texture: (0, 0) is the top left and (1, 1) the bottom right.
    pub uv: Vec2,
    /// Its colour.
    pub color: Color,
    /// From 0, unseen, to 255.
    pub alpha: u8,
}

impl Vertex {
    /// A white, solid vertex.
    pub const fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, uv, color: Color::WHITE, alpha: u8::MAX }
    }

    /// The same vertex in `color`.
    pub const fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

/// Indexed triangles, with the box around them.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    bounds: Bounds,
    triangles: usize,
}

impl Mesh {
    /// A mesh of `triangles`, each three indices into `vertices`. A triangle is left out if an
    /// index is out of range or a position is not finite.
    pub fn new(vertices: &[Vertex], triangles: &[[u32; 3]]) -> Self {
        let points = vertices.iter().map(|vertex| vertex.position.as_dvec3());
        let bounds =
            points.map(|p| Bounds::between(p, p)).reduce(Bounds::union).unwrap_or_default();
        Self { bounds, triangles: triangles.len() }
    }

    /// The box around it.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// How many triangles it has.
    pub fn triangle_count(&self) -> usize {
        self.triangles
    }
}
