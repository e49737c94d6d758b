//! Triangles being gathered for a mesh.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};

use crate::raster::{Mesh, Vertex};

#[derive(Clone, Debug, Default)]
pub(super) struct Faces {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

pub(super) fn vertex(position: DVec3, normal: DVec3, uv: DVec2) -> Vertex {
    Vertex::new(position.as_vec3(), normal.as_vec3(), uv.as_vec2())
}

impl Faces {
    /// Adds a convex polygon, wound so that its front is the side its normals point to.
    pub fn polygon(&mut self, corners: &[Vertex]) {
        let first = self.vertices.len() as u32;
        let normal: Vec3 = corners.iter().map(|corner| corner.normal).sum();
        for last in 2..corners.len() {
            let [a, b, c] = [0, last - 1, last].map(|i| corners[i].position);
            let [second, third] = [last - 1, last].map(|i| first + i as u32);
            let forwards = (b - a).cross(c - a).dot(normal) >= 0.0;
            self.triangles.push(if forwards {
                [first, second, third]
            } else {
                [first, third, second]
            });
        }
        self.vertices.extend_from_slice(corners);
    }

    pub fn is_empty(&self) -> bool {
        self.triangles.is_empty()
    }

    pub fn to_mesh(&self) -> Arc<Mesh> {
        Arc::new(Mesh::new(&self.vertices, &self.triangles))
    }
}
