//! Triangles that are built once and drawn many times.

use std::fmt;
use std::ops::Range;

use glam::{DVec3, Vec2, Vec3};

use super::lanes::LANES;
use super::texture::Opacity;
use crate::math::{Bounds, Color};

/// Triangles in a cluster: enough to share most vertices, few enough to cull and share out.
const CLUSTER_TRIANGLES: usize = 2048;
/// Anchors are multiples of this, so that subtracting one loses nothing.
const ANCHOR_GRID: f64 = 1024.0;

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

/// Sixteen vertices, field by field.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct Group {
    /// From the mesh's anchor.
    pub position: [[f32; LANES]; 3],
    pub normal: [[f32; LANES]; 3],
    pub uv: [[f32; LANES]; 2],
    /// `0xAARRGGBB`.
    pub color: [u32; LANES],
}

/// A run of triangles with vertices of its own.
#[derive(Clone)]
pub(super) struct Cluster {
    pub groups: Range<usize>,
    pub triangles: Range<usize>,
    pub bounds: Bounds,
}

/// Indexed triangles, with the box around them.
#[derive(Clone, Default)]
pub struct Mesh {
    pub(super) groups: Vec<Group>,
    /// Indices count from the first vertex of the triangle's cluster.
    pub(super) triangles: Vec<[u16; 3]>,
    pub(super) clusters: Vec<Cluster>,
    /// A point near the mesh. Far from the origin, it keeps single precision precise.
    pub(super) anchor: DVec3,
    pub(super) opacity: Opacity,
    bounds: Bounds,
}

impl Mesh {
    /// A mesh of `triangles`, each three indices into `vertices`. A triangle is left out if an
    /// index is out of range or a position is not finite.
    pub fn new(vertices: &[Vertex], triangles: &[[u32; 3]]) -> Self {
        let mut mesh = Self::default();
        mesh.rebuild(vertices, triangles, &mut Vec::new());
        mesh
    }

    /// The box around it.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// How many triangles it has.
    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    /// Becomes [`Mesh::new`] in the memory that it has. `slots` is scratch space.
    pub(super) fn rebuild(
        &mut self,
        vertices: &[Vertex],
        triangles: &[[u32; 3]],
        slots: &mut Vec<Option<u16>>,
    ) {
        self.groups.clear();
        self.triangles.clear();
        self.clusters.clear();
        self.groups.reserve(vertices.len().div_ceil(LANES));
        self.opacity = Opacity::Solid;
        self.bounds =
            around(vertices.iter().map(|vertex| vertex.position).filter(|p| p.is_finite()));
        self.anchor = (self.bounds.centre() / ANCHOR_GRID).round() * ANCHOR_GRID;
        slots.clear();
        slots.resize(vertices.len(), None);
        for run in triangles.chunks(CLUSTER_TRIANGLES) {
            self.add_cluster(vertices, run, slots);
        }
    }

    /// `slots` says where in the cluster each vertex went. It starts and ends empty.
    fn add_cluster(
        &mut self,
        vertices: &[Vertex],
        triangles: &[[u32; 3]],
        slots: &mut [Option<u16>],
    ) {
        let (first_group, first_triangle) = (self.groups.len(), self.triangles.len());
        let usable = |&i: &u32| vertices.get(i as usize).is_some_and(|v| v.position.is_finite());
        let (mut count, mut min, mut max) = (0, Vec3::MAX, Vec3::MIN);
        for triangle in triangles.iter().filter(|triangle| triangle.iter().all(usable)) {
            let corners = triangle.map(|index| {
                *slots[index as usize].get_or_insert_with(|| {
                    let vertex = &vertices[index as usize];
                    (min, max) = (min.min(vertex.position), max.max(vertex.position));
                    self.add_vertex(usize::from(count) % LANES, vertex);
                    count += 1_u16;
                    count - 1
                })
            });
            self.triangles.push(corners);
        }
        for &index in triangles.as_flattened() {
            slots.get_mut(index as usize).map(Option::take);
        }
        if count > 0 {
            self.clusters.push(Cluster {
                groups: first_group..self.groups.len(),
                triangles: first_triangle..self.triangles.len(),
                bounds: Bounds { min: min.into(), max: max.into() },
            });
        }
    }

    fn add_vertex(&mut self, lane: usize, vertex: &Vertex) {
        if lane == 0 {
            self.groups.push(Group::default());
        }
        let last = self.groups.len() - 1;
        let (group, position) = (&mut self.groups[last], vertex.position - self.anchor.as_vec3());
        for axis in 0..3 {
            group.position[axis][lane] = position[axis];
            group.normal[axis][lane] = vertex.normal[axis];
        }
        (group.uv[0][lane], group.uv[1][lane]) = vertex.uv.into();
        group.color[lane] = u32::from(vertex.alpha) << 24 | vertex.color.to_hex();
        if vertex.alpha < u8::MAX {
            self.opacity = Opacity::Soft;
        }
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Mesh({} triangles)", self.triangle_count())
    }
}

fn around(points: impl Iterator<Item = Vec3>) -> Bounds {
    let ends = points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    ends.map(|(min, max)| Bounds { min: min.into(), max: max.into() }).unwrap_or_default()
}
