//! Solid shapes in the world: GameMaker's `d3d_draw_*`. Each is a cached unit mesh, stretched.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, dvec3};

use super::prism::TILE;
use super::scenery::{GROUND_SINK, Ground};
use super::unit::{Unit, fitted};
use super::{Canvas, Model, SpriteKey};
use crate::raster::{Material, Mesh};

/// The farthest that the ground reaches from the camera, in pixels.
const GROUND_REACH: f64 = 16_384.0;

impl Canvas<'_> {
    /// A box between two corners.
    pub fn block(&mut self, a: DVec3, b: DVec3) -> &mut Self {
        self.unit(Unit::Block, fitted(a, b))
    }

    /// A level rectangle between two corners. If their z differ, it is a ramp along x.
    pub fn floor(&mut self, a: DVec3, b: DVec3) -> &mut Self {
        let size = b - a;
        self.sheet(a, size.with_y(0.0), DVec3::Y * size.y)
    }

    /// An upright rectangle between two corners.
    pub fn wall(&mut self, a: DVec3, b: DVec3) -> &mut Self {
        self.sheet(a.with_z(a.z.max(b.z)), (b - a).with_z(0.0), DVec3::NEG_Z * (b.z - a.z).abs())
    }

    /// An upright, closed cylinder inside the box between two corners.
    pub fn cylinder(&mut self, a: DVec3, b: DVec3) -> &mut Self {
        self.unit(Unit::Cylinder(self.state.steps), fitted(a, b))
    }

    /// A closed cone, tip up, inside the box between two corners.
    pub fn cone(&mut self, a: DVec3, b: DVec3) -> &mut Self {
        self.unit(Unit::Cone(self.state.steps), fitted(a, b))
    }

    /// An ellipsoid inside the box between two corners.
    pub fn ellipsoid(&mut self, a: DVec3, b: DVec3) -> &mut Self {
        self.unit(Unit::Ellipsoid(self.state.steps), fitted(a, b))
    }

    /// A ball.
    pub fn sphere(&mut self, centre: DVec3, radius: f64) -> &mut Self {
        self.ellipsoid(centre - radius, centre + radius)
    }

    /// A cylinder from one point to another, such as a limb or a staff.
    pub fn rod(&mut self, from: DVec3, to: DVec3, radius: f64) -> &mut Self {
        let Some(along) = (to - from).try_normalize() else { return self };
        let (x, y) = along.any_orthonormal_pair();
        let (x, y) = (x * radius, y * radius);
        let placed = DAffine3::from_cols(x * 2.0, y * 2.0, to - from, from - x - y);
        self.unit(Unit::Cylinder(self.state.steps), placed)
    }

    /// A model, at the origin of the transform.
    pub fn model(&mut self, model: &Model) -> &mut Self {
        self.list.mesh(&model.0, self.placement(), &self.surface());
        self
    }

    /// An endless plane at height `z`, tiled with `sprite` in the draw colour. Scenery casts its
    /// shadows on it. It ignores the transform, and a frame has only one.
    pub fn ground(&mut self, z: f64, sprite: impl SpriteKey) -> &mut Self {
        let (None, Some(sprite)) = (&self.ground, self.find(sprite)) else { return self };
        let texture = Arc::clone(sprite.texture(0));
        let material = Material { texture: Some(Arc::clone(&texture)), ..self.surface() };
        self.ground = Some(Ground { z, texture, color: material.tint });

        // The corners of a wide view are about half as far again as the fog's end.
        let reach = (1.5 * self.look.fog[0].max(self.look.fog[1])).min(GROUND_REACH);
        let tiles = (reach / TILE).ceil();
        let corner = ((self.camera().position.truncate() / TILE).round() - tiles) * TILE;
        let side = 2.0 * tiles * TILE;
        let placed = DAffine3::from_translation(corner.extend(z - GROUND_SINK))
            * DAffine3::from_scale(dvec3(side, side, 1.0));
        let mesh = self.unit_mesh(Unit::Sheet);
        self.list.mesh(&mesh, placed, &Material { repeat: DVec2::splat(2.0 * tiles), ..material });
        self.nested(|canvas| {
            for (from, radius) in std::mem::take(&mut canvas.falling_shadows) {
                canvas.reset().ground_shadow(from, radius);
            }
        })
    }

    pub(super) fn unit_mesh(&mut self, unit: Unit) -> Arc<Mesh> {
        Arc::clone(self.cache.units.entry(unit).or_insert_with(|| unit.faces().to_mesh()))
    }

    fn sheet(&mut self, corner: DVec3, across: DVec3, down: DVec3) -> &mut Self {
        let Some(normal) = across.cross(down).try_normalize() else { return self };
        self.unit(Unit::Sheet, DAffine3::from_cols(across, down, normal, corner))
    }

    fn unit(&mut self, unit: Unit, placed: DAffine3) -> &mut Self {
        let mesh = self.unit_mesh(unit);
        self.list.mesh(&mesh, self.placement() * placed, &self.surface());
        self
    }
}
