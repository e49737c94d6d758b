//! The careful way for a polygon: cut to the near plane and the guard band in double precision.
//!
//! Few triangles need it, since the guard band is far wider than the picture.

use glam::{DVec2, DVec3, DVec4, dvec4};

use super::{Batch, Point, Stage};
use crate::math::Camera;
use crate::raster::Cull;
use crate::raster::lens::{GUARD, Lens, SUBPIXELS};
use crate::raster::list::Draw;

/// A little nearer than the fast way's limit, so that what it accepted is never cut here.
pub(super) const NEAR: f64 = Camera::NEAR * 0.999;

/// Inside is where the product with (x, y, depth, 1) is not negative.
const PLANES: [DVec4; 5] = [
    dvec4(0.0, 0.0, 1.0, -NEAR),
    dvec4(1.0, 0.0, GUARD, 0.0),
    dvec4(-1.0, 0.0, GUARD, 0.0),
    dvec4(0.0, 1.0, GUARD, 0.0),
    dvec4(0.0, -1.0, GUARD, 0.0),
];

/// A polygon's corner.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// In clip space.
    pub position: DVec3,
    pub uv: DVec2,
    pub color: u32,
    /// The point that it already has. Sharing it with unclipped neighbours leaves no cracks.
    pub point: Option<u32>,
}

impl Corner {
    pub fn new(position: DVec3, uv: DVec2, color: u32) -> Self {
        Self { position, uv, color, point: None }
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        let [from, to] = [self.color, other.color].map(u32::to_le_bytes);
        let channel = |i: usize| crate::math::lerp(from[i].into(), to[i].into(), share) + 0.5;
        let color = u32::from_le_bytes(each!(i in [0, 1, 2, 3] => channel(i) as u8));
        Self::new(self.position.lerp(other.position, share), self.uv.lerp(other.uv, share), color)
    }
}

/// The point for a place that is `offset` pixels from the picture's centre.
pub(super) fn snap(lens: &Lens, offset: DVec2, nearness: f64, color: u32) -> Point {
    let place =
        (offset.clamp(DVec2::splat(-GUARD), DVec2::splat(GUARD)) + lens.centre) * SUBPIXELS + 0.5;
    [place.x as i32 as u32, place.y as i32 as u32, (nearness as f32).to_bits(), color]
}

impl Batch {
    /// Clips a convex polygon and files its triangles.
    pub(super) fn add_polygon(
        &mut self,
        stage: &Stage,
        draw: &Draw,
        corners: &[Corner],
        cull: Cull,
    ) {
        let [mut polygon, mut spare] = std::mem::take(&mut self.polygons);
        polygon.clear();
        polygon.extend_from_slice(corners);
        for plane in PLANES {
            if polygon.iter().any(|corner| distance(plane, corner) < 0.0) {
                cut(&polygon, plane, &mut spare);
                std::mem::swap(&mut polygon, &mut spare);
            }
        }
        if polygon.iter().all(|corner| corner.position.is_finite()) {
            self.add_fan(stage, draw, &mut polygon, cull);
        }
        self.polygons = [polygon, spare];
    }

    fn add_fan(&mut self, stage: &Stage, draw: &Draw, polygon: &mut [Corner], cull: Cull) {
        // A triangle's values are most exact by its first corner, and the nearest shows the most.
        let depth = |&i: &usize| polygon[i].position.z;
        let Some(nearest) = (0..polygon.len()).min_by(|a, b| depth(a).total_cmp(&depth(b))) else {
            return;
        };
        polygon.rotate_left(nearest);
        let mut triangle = [0; 3];
        for (i, corner) in polygon.iter().enumerate() {
            let point = corner.point.unwrap_or_else(|| {
                let nearness = 1.0 / corner.position.z.max(NEAR);
                let point =
                    snap(stage.lens, corner.position.truncate() * nearness, nearness, corner.color);
                self.add_point(point, corner.uv.as_vec2().into())
            });
            triangle = [if i == 0 { point } else { triangle[0] }, triangle[2], point];
            if i >= 2 {
                self.file_triangle(&stage.grid, draw, triangle, cull);
            }
        }
    }
}

fn distance(plane: DVec4, corner: &Corner) -> f64 {
    plane.dot(corner.position.extend(1.0))
}

/// Leaves the part of `polygon` that is inside `plane` in `kept`.
fn cut(polygon: &[Corner], plane: DVec4, kept: &mut Vec<Corner>) {
    // Always from the inside out, so that both polygons on an edge get the same corner.
    let crossing = |inside: &Corner, outside: &Corner| {
        let (from, to) = (distance(plane, inside), distance(plane, outside));
        inside.towards(*outside, from / (from - to))
    };
    kept.clear();
    for (i, corner) in polygon.iter().enumerate() {
        let next = &polygon[(i + 1) % polygon.len()];
        match (distance(plane, corner) >= 0.0, distance(plane, next) >= 0.0) {
            (true, true) => kept.push(*corner),
            (true, false) => kept.extend([*corner, crossing(corner, next)]),
            (false, true) => kept.push(crossing(next, corner)),
            (false, false) => {}
        }
    }
}
