//! Meshes that a game builds once and draws many times: GameMaker's `d3d_model_*`.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};

use super::Transform;
use super::faces::{Faces, vertex};
use super::unit::{SQUARE, Unit, fitted};
use crate::math::{Bounds, Color};
use crate::raster::Mesh;

/// The fewest and the most sides that a round shape may have.
pub(super) const STEPS: (u32, u32) = (3, 128);
pub(super) const DEFAULT_STEPS: u32 = 12;

/// A finished mesh, drawn by [`Canvas::model`](super::Canvas::model). Clones share it.
///
/// Keep one in a `static` [`LazyLock`](std::sync::LazyLock), so that it is built once.
#[derive(Clone, Debug)]
pub struct Model(pub(super) Arc<Mesh>);

impl Model {
    /// Starts an empty model.
    pub fn builder() -> ModelBuilder {
        ModelBuilder::default()
    }

    /// The box around it.
    pub fn bounds(&self) -> Bounds {
        self.0.bounds()
    }
}

/// Gathers coloured shapes into a [`Model`]. Each takes the colour and transform last set.
#[derive(Clone, Debug)]
pub struct ModelBuilder {
    faces: Faces,
    color: Color,
    transform: Transform,
    steps: u32,
}

impl Default for ModelBuilder {
    fn default() -> Self {
        Self {
            faces: Faces::default(),
            color: Color::WHITE,
            transform: Transform::IDENTITY,
            steps: DEFAULT_STEPS,
        }
    }
}

impl ModelBuilder {
    /// The colour of the shapes that follow.
    pub fn set_color(&mut self, color: Color) -> &mut Self {
        self.color = color;
        self
    }

    /// The transform of the shapes that follow.
    pub fn set_transform(&mut self, transform: Transform) -> &mut Self {
        self.transform = transform;
        self
    }

    /// The number of sides, from 3 to 128, of the round shapes that follow. It starts at 12.
    pub fn set_steps(&mut self, steps: u32) -> &mut Self {
        self.steps = steps.clamp(STEPS.0, STEPS.1);
        self
    }

    /// A box between two corners.
    pub fn block(&mut self, a: DVec3, b: DVec3) -> &mut Self {
        self.unit(Unit::Block, a, b)
    }

    /// An upright, closed cylinder inside the box between two corners.
    pub fn cylinder(&mut self, a: DVec3, b: DVec3) -> &mut Self {
        self.unit(Unit::Cylinder(self.steps), a, b)
    }

    /// A closed cone, tip up, inside the box between two corners.
    pub fn cone(&mut self, a: DVec3, b: DVec3) -> &mut Self {
        self.unit(Unit::Cone(self.steps), a, b)
    }

    /// An ellipsoid inside the box between two corners.
    pub fn ellipsoid(&mut self, a: DVec3, b: DVec3) -> &mut Self {
        self.unit(Unit::Ellipsoid(self.steps), a, b)
    }

    /// A flat, convex polygon that is seen and lit from both sides, so its corners may run either
    /// way round. The first four take the corners of the texture, clockwise from the top left.
    pub fn polygon(&mut self, corners: &[DVec3]) -> &mut Self {
        self.face(corners).flat(corners, area_normal(corners))
    }

    /// A flat, convex polygon that is seen only from the side on which its corners run
    /// counter-clockwise, as directions do from above.
    pub fn face(&mut self, corners: &[DVec3]) -> &mut Self {
        self.flat(corners, -area_normal(corners))
    }

    /// A closed, faceted skin over cross-sections, such as a hull, a robe or a crystal. Each
    /// section is convex and lists its corners in the same order; one of a single point is a tip.
    pub fn loft(&mut self, sections: &[&[DVec3]]) -> &mut Self {
        let sections: Vec<_> = sections.iter().filter(|section| !section.is_empty()).collect();
        let middle = |points: &[DVec3]| points.iter().sum::<DVec3>() / points.len() as f64;
        let mut faces = Faces::default();
        let mut facet = |corners: &[DVec3], inside: DVec3| {
            let normal = area_normal(corners);
            let outwards = normal * normal.dot(middle(corners) - inside).signum();
            faces.polygon(
                &corners.iter().map(|&at| vertex(at, outwards, DVec2::ZERO)).collect::<Vec<_>>(),
            );
        };
        for (link, pair) in sections.windows(2).enumerate() {
            let (near, far) = (*pair[0], *pair[1]);
            let inside = middle(near).midpoint(middle(far));
            let corner = |section: &[DVec3], i: usize| section[i % section.len()];
            for i in 0..near.len().max(far.len()) {
                facet(
                    &[corner(near, i), corner(near, i + 1), corner(far, i + 1), corner(far, i)],
                    inside,
                );
            }
            if link == 0 {
                facet(near, inside);
            }
            if link + 2 == sections.len() {
                facet(far, inside);
            }
        }
        self.add(&faces, self.transform.0)
    }

    /// Adds the mirror image, left to right, of all there is so far. Models face +x, so it mirrors y.
    pub fn mirror(&mut self) -> &mut Self {
        let color = std::mem::replace(&mut self.color, Color::WHITE);
        let half = self.faces.clone();
        self.add(&half, DAffine3::from_scale(DVec3::ONE.with_y(-1.0))).set_color(color)
    }

    /// Shades every triangle so far flat, so that round shapes show their facets.
    pub fn faceted(&mut self) -> &mut Self {
        let smooth = std::mem::take(&mut self.faces);
        for triangle in smooth.triangles {
            let mut corners = triangle.map(|i| smooth.vertices[i as usize]);
            let normal = area_normal(&corners.map(|corner| corner.position.as_dvec3()));
            corners.iter_mut().for_each(|corner| corner.normal = normal.as_vec3());
            self.faces.polygon(&corners);
        }
        self
    }

    /// Turns all there is so far inside out, so that only its far side shows.
    pub fn inside_out(&mut self) -> &mut Self {
        self.faces.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        self.faces.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
        self
    }

    /// The model so far.
    pub fn build(&self) -> Model {
        Model(self.faces.to_mesh())
    }

    fn flat(&mut self, corners: &[DVec3], normal: DVec3) -> &mut Self {
        let mut faces = Faces::default();
        let placed = corners.iter().zip(SQUARE.iter().cycle());
        faces.polygon(&placed.map(|(&at, &uv)| vertex(at, normal, uv)).collect::<Vec<_>>());
        self.add(&faces, self.transform.0)
    }

    fn unit(&mut self, unit: Unit, a: DVec3, b: DVec3) -> &mut Self {
        self.add(&unit.faces(), self.transform.0 * fitted(a, b))
    }

    fn add(&mut self, faces: &Faces, transform: DAffine3) -> &mut Self {
        let first = self.faces.vertices.len() as u32;
        let [x, y, z] = [0, 1, 2].map(|axis| transform.matrix3.col(axis));
        let handedness = transform.matrix3.determinant().signum();
        self.faces.vertices.extend(faces.vertices.iter().map(|source| {
            // The cofactors keep normals upright under uneven scales, even a scale of 0.
            let n = source.normal.as_dvec3() * handedness;
            let normal = y.cross(z) * n.x + z.cross(x) * n.y + x.cross(y) * n.z;
            let position = transform.transform_point3(source.position.as_dvec3());
            vertex(position, normal.normalize_or_zero(), source.uv.as_dvec2())
                .colored(source.color.tinted(self.color))
        }));
        self.faces.triangles.extend(faces.triangles.iter().map(|&[a, b, c]| {
            if handedness < 0.0 { [a, c, b] } else { [a, b, c] }.map(|i| first + i)
        }));
        self
    }
}

/// The normal of a polygon, whose corners need not all differ.
fn area_normal(corners: &[DVec3]) -> DVec3 {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    edges.map(|(a, b)| a.cross(*b)).sum::<DVec3>().normalize_or_zero()
}
