//! The fast way for a mesh: sixteen vertices, then sixteen triangles, at a time.

use fearless_simd::prelude::*;
use glam::{DAffine3, DMat3, DVec3, dvec2};

use super::bins::{LARGE_AREA, Tiles};
use super::clip::Corner;
use super::{Batch, GRAZING_LIGHT, LIGHT_PER_COSINE, Layer, Piece, Stage};
use crate::math::Camera;
use crate::raster::lanes::*;
use crate::raster::lens::{GUARD, Grid, SUBPIXEL_BITS, SUBPIXELS};
use crate::raster::list::Draw;
use crate::raster::mesh::Group;
use crate::raster::paint::{FULL_SUN, Pass};
use crate::raster::{Cull, Mesh};

/// In place of a point's nearness: it is nearer than the near plane.
const BEHIND: f32 = -1.0;
/// In place of a point's nearness: it is outside the guard band.
const ASIDE: f32 = 0.0;

/// A cluster of a mesh, placed before the camera.
struct Placed<'a> {
    stage: &'a Stage<'a>,
    draw: &'a Draw,
    groups: &'a [Group],
    to_clip: DAffine3,
    /// Turns normals, up to a positive factor.
    to_normal: DMat3,
    mirrored: bool,
    first_point: u32,
}

impl Batch {
    #[inline(never)]
    pub(super) fn add_cluster<S: Simd>(
        &mut self,
        simd: S,
        stage: &Stage,
        draw: &Draw,
        mesh: &Mesh,
        cluster: usize,
        transform: &DAffine3,
    ) {
        let cluster = &mesh.clusters[cluster];
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = transform.matrix3;
        let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let mirrored = cofactors.x_axis.dot(x) < 0.0;
        let largest = (cofactors.abs() * DVec3::ONE).max_element().max(f64::MIN_POSITIVE);
        let placed = Placed {
            stage,
            draw,
            groups: &mesh.groups[cluster.groups.clone()],
            to_clip: DAffine3::from_mat3_translation(
                stage.lens.to_clip * transform.matrix3,
                stage.lens.clip(transform.transform_point3(mesh.anchor)),
            ),
            to_normal: cofactors * (if mirrored { -1.0 } else { 1.0 } / largest),
            mirrored,
            first_point: self.points.len() as u32,
        };
        vectorized!(simd, {
            self.add_vertices(simd, &placed);
            for triangles in mesh.triangles[cluster.triangles.clone()].chunks(LANES) {
                self.add_triangles(simd, &placed, triangles);
            }
        });
    }

    #[inline(always)]
    fn add_vertices<S: Simd>(&mut self, simd: S, placed: &Placed) {
        let (to_clip, to_normal) = (rows(placed.to_clip.matrix3), rows(placed.to_normal));
        let shift = placed.to_clip.translation.as_vec3().to_array();
        let centre = (placed.stage.lens.centre * SUBPIXELS + 0.5).as_vec2().to_array();
        for group in placed.groups {
            let position =
                each!(i in [0, 1, 2] => Floats::load_array_ref(simd, &group.position[i]));
            let [x, y, depth] = each!(i in [0, 1, 2] => weigh(position, to_clip[i], shift[i]));
            let nearness = Floats::splat(simd, 1.0) / depth;
            let offset = [x * nearness, y * nearness];
            let [in_x, in_y] = each!(i in [0, 1] => offset[i].abs().simd_lt(GUARD as f32 - 8.0));
            let nearness = (in_x & in_y).select(nearness, Floats::splat(simd, ASIDE));
            let nearness =
                depth.simd_ge(Camera::NEAR as f32).select(nearness, Floats::splat(simd, BEHIND));
            let [x, y] = each!(i in [0, 1] => ints(offset[i].mul_add(SUBPIXELS as f32, centre[i])).bitcast());
            let points =
                to_records([x, y, nearness.bitcast(), colors(simd, placed, group, to_normal)]);
            self.points.extend_from_slice(points.as_flattened().as_chunks().0);
        }
        if placed.stage.list.paints[placed.draw.paint as usize].texture.is_some() {
            self.uvs.resize(placed.first_point as usize, [0; 2]);
            for group in placed.groups {
                let repeat = placed.draw.ink.repeat;
                let [u, v] =
                    each!(i in [0, 1] => Floats::load_array_ref(simd, &group.uv[i]) * repeat[i]);
                let (low, high) = u.to_bits().interleave(v.to_bits());
                self.uvs.extend_from_slice([*low, *high].as_flattened().as_chunks().0);
            }
        }
    }

    /// Culls and files up to sixteen triangles.
    #[inline(always)]
    fn add_triangles<S: Simd>(&mut self, simd: S, placed: &Placed, triangles: &[[u16; 3]]) {
        let Placed { stage, draw, first_point, .. } = *placed;
        let (points, mut gathered) = (&self.points[first_point as usize..], [[[0; 4]; LANES]; 3]);
        for (lane, triangle) in triangles.iter().take(LANES).enumerate() {
            each!(i in [0, 1, 2] => gathered[i][lane] = points[usize::from(triangle[i])]);
        }
        let corners = each!(i in [0, 1, 2] => to_fields(simd, &gathered[i]));
        let [x, y] =
            each!(axis in [0, 1] => each!(i in [0, 1, 2] => corners[i][axis].bitcast::<Ints<S>>()));
        let [a, b, c] = each!(i in [0, 1, 2] => corners[i][2].bitcast::<Floats<S>>());
        let projected = a.min(b).min(c).simd_gt(ASIDE).to_bitmask();
        let to_clip = a.max(b).max(c).simd_gt(BEHIND).to_bitmask() & !projected;

        let area =
            floats(x[1] - x[0]) * floats(y[2] - y[0]) - floats(y[1] - y[0]) * floats(x[2] - x[0]);
        let (clockwise, anticlockwise) =
            (area.simd_gt(0.0).to_bitmask(), area.simd_lt(0.0).to_bitmask());
        let facing = match (draw.ink.cull, placed.mirrored) {
            (Cull::Back, false) => clockwise,
            (Cull::Back, true) => anticlockwise,
            (Cull::None, _) => clockwise | anticlockwise,
        };
        let (across, down) = (Span::new(&stage.grid, 0, x), Span::new(&stage.grid, 1, y));
        let seen =
            projected & facing & (across.pixels.simd_gt(0) & down.pixels.simd_gt(0)).to_bitmask();
        let in_one_tile =
            seen & (across.first.simd_eq(across.last) & down.first.simd_eq(down.last)).to_bitmask();
        let large = (across.pixels * down.pixels).simd_ge(LARGE_AREA).to_bitmask();
        let tile = down.first * stage.grid.tiles[0] + across.first;
        let layers = [Layer::of(draw.pass, false), Layer::of(draw.pass, true)];

        self.triangles += (in_one_tile | seen & !large).count_ones() as usize;
        for lane in set_bits((seen | to_clip) & ((1 << triangles.len()) - 1)) {
            let lane = lane % LANES;
            let [a, b, c] = each!(i in [0, 1, 2] => first_point + u32::from(triangles[lane][i]));
            let corners = if anticlockwise >> lane & 1 == 1 { [a, c, b] } else { [a, b, c] };
            if in_one_tile >> lane & 1 == 1 {
                let layer = layers[(large >> lane & 1) as usize];
                self.bins[tile[lane] as usize][layer as usize]
                    .push(Piece { corners, paint: draw.paint });
            } else if (seen & !large) >> lane & 1 == 1 {
                let tiles = Tiles {
                    first: [across.first[lane], down.first[lane]],
                    last: [across.last[lane], down.last[lane]],
                };
                self.file(
                    &stage.grid,
                    tiles,
                    layers[0],
                    Piece { corners, paint: draw.paint },
                    |_, _| true,
                );
            } else if seen >> lane & 1 == 1 {
                self.file_triangle(&stage.grid, draw, corners, Cull::None);
            } else {
                self.clip_triangle(placed, triangles[lane]);
            }
        }
    }

    #[inline(never)]
    fn clip_triangle(&mut self, placed: &Placed, triangle: [u16; 3]) {
        let mut corners = triangle.map(|index| {
            let (group, lane) =
                (&placed.groups[usize::from(index) / LANES], usize::from(index) % LANES);
            let point = placed.first_point + u32::from(index);
            let [_, _, nearness, color] = self.points[point as usize];
            let position = DVec3::from(each!(i in [0, 1, 2] => f64::from(group.position[i][lane])));
            let [u, v] =
                each!(i in [0, 1] => f64::from(group.uv[i][lane] * placed.draw.ink.repeat[i]));
            Corner {
                point: (f32::from_bits(nearness) > ASIDE).then_some(point),
                ..Corner::new(placed.to_clip.transform_point3(position), dvec2(u, v), color)
            }
        });
        if placed.mirrored {
            corners.swap(1, 2);
        }
        self.add_polygon(placed.stage, placed.draw, &corners, placed.draw.ink.cull);
    }
}

/// The extent of sixteen triangles along one axis.
struct Span<S: Simd> {
    /// How many pixel centres lie in it.
    pixels: Ints<S>,
    /// The first and last tile that it touches.
    first: Ints<S>,
    last: Ints<S>,
}

impl<S: Simd> Span<S> {
    #[inline(always)]
    fn new(grid: &Grid, axis: usize, [a, b, c]: [Ints<S>; 3]) -> Self {
        let from = (((a.min(b).min(c) - 1) >> SUBPIXEL_BITS) + 1).max(-grid.margin);
        let to = ((a.max(b).max(c) - 1) >> SUBPIXEL_BITS).min(grid.pixels[axis] - 1 + grid.margin);
        let [first, last] = each!(pixel in [from - grid.margin, to + grid.margin] => {
            ints((floats(pixel) + 0.5) * (1.0 / grid.stride as f32)).min(grid.tiles[axis] - 1)
        });
        Self { pixels: to - from + 1, first, last }
    }
}

/// The colours of a group's points.
#[inline(always)]
fn colors<S: Simd>(simd: S, placed: &Placed, group: &Group, to_normal: [[f32; 3]; 3]) -> Words<S> {
    let Placed { stage, draw: Draw { ink, pass, .. }, .. } = placed;
    let own = if *pass == Pass::Silhouette { &[u32::MAX; LANES] } else { &group.color };
    let own = unpack(Words::load_array_ref(simd, own));
    let mut color = each!(i in [0, 1, 2, 3] => own[i] * ink.tint[i]);
    let mut sun = Floats::splat(simd, 0.0);
    if ink.lit {
        let normal = each!(i in [0, 1, 2] => Floats::load_array_ref(simd, &group.normal[i]));
        let normal = each!(i in [0, 1, 2] => weigh(normal, to_normal[i], 0.0));
        let squared = dot(normal, normal);
        let cosine = weigh(normal, stage.to_sun.as_vec3().to_array(), 0.0) * inverse_root(squared);
        let share = saturate(cosine.mul_add(LIGHT_PER_COSINE, GRAZING_LIGHT));
        sun = squared.simd_gt(0.0).select(share, Floats::splat(simd, 1.0));
    }
    if pass.is_surface() {
        color[3] = sun.mul_add(FULL_SUN as f32, ink.surface_flags() as f32);
    } else if ink.lit {
        each!(i in [0, 1, 2] => color[i] *= sun.mul_add(stage.sunlight[i] - stage.shadow[i], stage.shadow[i]));
    }
    pack(each!(i in [0, 1, 2, 3] => color[i] + 0.5))
}

#[inline(always)]
fn rows(matrix: DMat3) -> [[f32; 3]; 3] {
    matrix.transpose().as_mat3().to_cols_array_2d()
}
