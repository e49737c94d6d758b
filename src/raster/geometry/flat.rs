//! Shapes that lie flat on the picture: billboards, lines and the overlay.

use glam::{DVec2, DVec3, dvec2};

use super::clip::{Corner, NEAR, snap};
use super::{Batch, Stage};
use crate::math::{Camera, dcos, dsin};
use crate::raster::lens::GUARD;
use crate::raster::list::Draw;
use crate::raster::paint::FULL_SUN;
use crate::raster::{Billboard, Cull, OverlayVertex, Rect};

const WHITE: [u8; 4] = [u8::MAX; 4];

impl Stage<'_> {
    /// The colour of a point that faces the sun, from its red, green, blue and alpha.
    fn sunny(&self, draw: &Draw, rgba: [u8; 4]) -> u32 {
        let (ink, surface) = (&draw.ink, draw.pass.is_surface());
        let [r, g, b] = if ink.lit && !surface { self.sunlight } else { [1.0; 3] };
        let light = [r, g, b, 1.0];
        let [r, g, b, alpha] =
            each!(i in [0, 1, 2, 3] => (f32::from(rgba[i]) * ink.tint[i] * light[i] + 0.5) as u32);
        let top = if surface { ink.surface_flags() + FULL_SUN * u32::from(ink.lit) } else { alpha };
        top << 24 | r << 16 | g << 8 | b
    }
}

impl Batch {
    pub(super) fn add_billboard(&mut self, stage: &Stage, draw: &Draw, billboard: &Billboard) {
        let Billboard { position, rect, angle, uv } = *billboard;
        let (anchor, focal) = (stage.lens.clip(position), stage.lens.focal);
        if anchor.z < Camera::NEAR {
            return;
        }
        if angle == 0.0 {
            let nearness = 1.0 / anchor.z;
            let [min, max] =
                each!(p in [rect.min, rect.max] => (anchor.truncate() + p * focal) * nearness);
            return self.add_rectangle(stage, draw, Rect { min, max }, uv, nearness);
        }
        let (turn, color) = (dvec2(dcos(angle), -dsin(angle)), stage.sunny(draw, WHITE));
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|share| {
            let [offset, uv] = [rect, uv].map(|rect| rect.min + (rect.max - rect.min) * share);
            Corner::new(anchor + (turn.rotate(offset) * focal).extend(0.0), uv, color)
        });
        self.add_polygon(stage, draw, &corners, Cull::None);
    }

    pub(super) fn add_line(&mut self, stage: &Stage, draw: &Draw, ends: [DVec3; 2], width: f64) {
        let color = stage.sunny(draw, WHITE);
        let [a, b] = each!(i in [0, 1] => Corner::new(stage.lens.clip(ends[i]), dvec2(i as f64, 0.5), color));
        let (mut near, far) = if a.position.z < b.position.z { (a, b) } else { (b, a) };
        if far.position.z < NEAR {
            return;
        }
        if near.position.z < NEAR {
            near = far.towards(near, (far.position.z - NEAR) / (far.position.z - near.position.z));
        }
        let [from, to] = [near, far].map(|end| end.position.truncate() / end.position.z);
        // A line thinner than a pixel would have gaps.
        let across = (to - from).normalize_or_zero().perp()
            * (stage.lens.scale * width).max(DVec2::ONE)
            / 2.0;
        let corners = [(near, -1.0), (far, -1.0), (far, 1.0), (near, 1.0)].map(|(end, side)| {
            Corner { position: end.position + (across * side * end.position.z).extend(0.0), ..end }
        });
        self.add_polygon(stage, draw, &corners, Cull::None);
    }

    pub(super) fn add_overlay_rect(&mut self, stage: &Stage, draw: &Draw, rect: Rect, uv: Rect) {
        let [min, max] = each!(p in [rect.min, rect.max] => stage.lens.overlay(p).truncate());
        self.add_rectangle(stage, draw, Rect { min, max }, uv, 1.0);
    }

    pub(super) fn add_overlay_triangle(
        &mut self,
        stage: &Stage,
        draw: &Draw,
        corners: &[OverlayVertex; 3],
    ) {
        let repeat = glam::Vec2::from(draw.ink.repeat).as_dvec2();
        let corners = corners.map(|OverlayVertex { position, uv, color, alpha }| {
            let color = stage.sunny(draw, [color.r, color.g, color.b, alpha]);
            Corner::new(stage.lens.overlay(position), uv * repeat, color)
        });
        self.add_polygon(stage, draw, &corners, Cull::None);
    }

    /// `rect` is in pixels from the picture's centre, and may be mirrored.
    fn add_rectangle(&mut self, stage: &Stage, draw: &Draw, rect: Rect, uv: Rect, nearness: f64) {
        let uv_per_pixel = (uv.max - uv.min) / (rect.max - rect.min);
        if !(uv_per_pixel.is_finite() && rect.min.is_finite() && rect.max.is_finite()) {
            return;
        }
        let color = stage.sunny(draw, WHITE);
        let corners = each!(corner in [rect.min.min(rect.max), rect.min.max(rect.max)] => {
            let corner = corner.clamp(DVec2::splat(-GUARD), DVec2::splat(GUARD));
            let uv = uv.min + (corner - rect.min) * uv_per_pixel;
            self.add_point(snap(stage.lens, corner, nearness, color), uv.as_vec2().into())
        });
        self.file_rectangle(&stage.grid, draw, corners);
    }
}
