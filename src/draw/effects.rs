//! Flat things in the world, which the sun does not shade: billboards, lines, ribbons, shadows. And lamps.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, dvec2, dvec3};

use super::canvas::share;
use super::faces::{Faces, vertex};
use super::unit::{SQUARE, Unit};
use super::{Canvas, Cull, Depth, SpriteKey};
use crate::assets::Sprite;
use crate::math::{Bounds, Color, dcos, dsin, palette};
use crate::raster::{Billboard, Material, PointLight, Rect};

/// How much of the ground a blob shadow hides.
const SHADOW_ALPHA: f64 = 0.45;
/// Straight pieces in a circle drawn with lines.
const HOOP_PIECES: u32 = 24;

impl Canvas<'_> {
    /// A sprite that faces the camera, `width` pixels of the world wide, with its origin at `at`.
    pub fn billboard(
        &mut self,
        sprite: impl SpriteKey,
        frame: usize,
        at: DVec3,
        width: f64,
    ) -> &mut Self {
        let Some(id) = sprite.resolve(self.sprites) else { return self };
        let scale = width / f64::from(self.sprites.get(id).size().x);
        self.billboard_ext(id, frame, at, DVec2::splat(scale), 0.0)
    }

    /// A sprite that faces the camera, with each texel `scale` pixels of the world, turned by `angle`.
    pub fn billboard_ext(
        &mut self,
        sprite: impl SpriteKey,
        frame: usize,
        at: DVec3,
        scale: DVec2,
        angle: f64,
    ) -> &mut Self {
        let Some(sprite) = self.find(sprite) else { return self };
        let (rect, uv) = extent(sprite, scale);
        let material = Material { texture: Some(Arc::clone(sprite.texture(frame))), ..self.ink() };
        self.list
            .billboard(Billboard { position: self.transformed(at), rect, angle, uv }, &material);
        self
    }

    /// A plain square that faces the camera, `width` pixels of the world wide: a particle.
    pub fn dot(&mut self, at: DVec3, width: f64) -> &mut Self {
        self.list
            .billboard(Billboard::centred(self.transformed(at), DVec2::splat(width)), &self.ink());
        self
    }

    /// A line that is `width` view pixels wide at any distance.
    pub fn line(&mut self, from: DVec3, to: DVec3, width: f64) -> &mut Self {
        self.list.line(self.transformed(from), self.transformed(to), width, &self.ink());
        self
    }

    /// The twelve edges of a box, as lines `width` view pixels wide.
    pub fn wire_box(&mut self, bounds: Bounds, width: f64) -> &mut Self {
        let corner = |i: usize, z| bounds.min + bounds.size() * SQUARE[i % 4].extend(z);
        for i in 0..4 {
            self.line(corner(i, 0.0), corner(i + 1, 0.0), width);
            self.line(corner(i, 1.0), corner(i + 1, 1.0), width);
            self.line(corner(i, 0.0), corner(i, 1.0), width);
        }
        self
    }

    /// A level circle, as a line `width` view pixels wide.
    pub fn hoop(&mut self, centre: DVec3, radius: f64, width: f64) -> &mut Self {
        let point = |piece: u32| {
            let degrees = 360.0 * f64::from(piece) / f64::from(HOOP_PIECES);
            centre + dvec3(dcos(degrees), dsin(degrees), 0.0) * radius
        };
        for piece in 0..HOOP_PIECES {
            self.line(point(piece), point(piece + 1), width);
        }
        self
    }

    /// A band through `points` that faces the camera, such as a trail. Its width in pixels of the
    /// world and its alpha each run from the first value at the first point to the second at the last.
    pub fn ribbon(&mut self, points: &[DVec3], widths: [f64; 2], alphas: [f64; 2]) -> &mut Self {
        let Some(last @ 1..) = points.len().checked_sub(1) else { return self };
        let point = |i: usize| self.transformed(points[i.min(last)]);
        let mut faces = Faces::default();
        for i in 0..=last {
            let along = i as f64 / last as f64;
            let blend = |[from, to]: [f64; 2]| from + (to - from) * along;
            let heading = point(i + 1) - point(i.saturating_sub(1));
            let across = heading.cross(point(i) - self.camera().position).normalize_or_zero();
            for side in [0.0, 1.0] {
                let position = point(i) + across * (side - 0.5) * blend(widths);
                let mut corner = vertex(position, DVec3::ZERO, dvec2(along, side));
                corner.alpha = (255.0 * share(blend(alphas))) as u8;
                faces.vertices.push(corner);
            }
        }
        for i in (0..last as u32).map(|i| 2 * i) {
            faces.triangles.extend([[i, i + 1, i + 3], [i, i + 3, i + 2]]);
        }
        let material = Material { lit: false, cull: Cull::None, ..self.surface() };
        self.list.triangles(&faces.vertices, &faces.triangles, DAffine3::IDENTITY, &material);
        self
    }

    /// A sprite laid on a surface that faces `normal`, reaching `radius` pixels each way from `at`.
    pub fn decal(
        &mut self,
        sprite: impl SpriteKey,
        at: DVec3,
        normal: DVec3,
        radius: f64,
    ) -> &mut Self {
        let Some(sprite) = self.find(sprite) else { return self };
        let texture = Some(Arc::clone(sprite.texture(0)));
        let material = Material { texture, depth: Depth::Decal, cull: Cull::Back, ..self.ink() };
        let normal = normal.normalize_or(DVec3::Z);
        let across = DVec3::Y.cross(normal).normalize_or(DVec3::X) * radius;
        let down = normal.cross(across);
        let placed = DAffine3::from_cols(across * 2.0, down * 2.0, normal, at - across - down);
        let mesh = self.unit_mesh(Unit::Sheet);
        self.list.mesh(&mesh, self.placement() * placed, &material);
        self
    }

    /// A round shadow on level ground at `at`. Of the state it heeds only the transform and alpha.
    pub fn shadow(&mut self, at: DVec3, radius: f64) -> &mut Self {
        self.shadow_on(at, DVec3::Z, radius)
    }

    /// A round shadow on the [`ground`](Self::ground) under `from`, if the frame has or gets one.
    pub fn ground_shadow(&mut self, from: DVec3, radius: f64) -> &mut Self {
        let from = self.transformed(from);
        match self.ground.as_ref().map(|ground| ground.z) {
            Some(z) if z <= from.z => {
                _ = self.nested(|canvas| _ = canvas.reset().shadow(from.with_z(z), radius))
            }
            Some(_) => {}
            None => self.falling_shadows.push((from, radius)),
        }
        self
    }

    /// A round shadow on a slope that faces `normal`.
    pub fn shadow_on(&mut self, at: DVec3, normal: DVec3, radius: f64) -> &mut Self {
        self.nested(|canvas| {
            let alpha = canvas.state.material.alpha * SHADOW_ALPHA;
            canvas.state.material = Material { tint: palette::NIGHT, alpha, ..Material::LIT };
            canvas.decal("shadow", at, normal, radius);
        })
    }

    /// A lamp that fades to nothing at `range` pixels. A `strength` of 1 is bright.
    pub fn light(&mut self, at: DVec3, color: Color, range: f64, strength: f64) -> &mut Self {
        self.list.light(PointLight { position: self.transformed(at), color, range, strength });
        self
    }
}

/// The rectangle that a sprite covers around its origin, and its texture, mirrored as `scale` asks.
pub(super) fn extent(sprite: &Sprite, scale: DVec2) -> (Rect, Rect) {
    let start = -sprite.origin().as_dvec2() * scale;
    let end = start + sprite.size().as_dvec2() * scale;
    let flipped = DVec2::select(scale.cmplt(DVec2::ZERO), DVec2::ONE, DVec2::ZERO);
    (Rect { min: start.min(end), max: start.max(end) }, Rect { min: flipped, max: 1.0 - flipped })
}
