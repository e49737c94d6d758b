//! Preparing sixteen triangles for a tile at once, one in each lane.

use fearless_simd::prelude::*;

use crate::raster::geometry::{Batch, Piece, Point};
use crate::raster::lanes::*;
use crate::raster::lens::{SUBPIXEL_BITS, SUBPIXELS};

/// An edge's value changes by less than this over a tile, so beyond it only the sign matters.
const FAR_FROM_EDGE: i32 = 1 << 29;

/// Triangles collected for the next [`Setup`].
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Waiting {
    points: [[Point; LANES]; 3],
    uvs: [[[u32; 2]; LANES]; 3],
    pub paints: [u32; LANES],
    pub count: usize,
    pub textured: bool,
}

impl Waiting {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn is_full(&self) -> bool {
        self.count == LANES
    }

    #[inline(always)]
    pub fn push(&mut self, batch: &Batch, piece: &Piece, textured: bool) {
        let lane = self.count % LANES;
        each!(i in [0, 1, 2] => self.points[i][lane] = batch.points[piece.corners[i] as usize]);
        if textured {
            each!(i in [0, 1, 2] => self.uvs[i][lane] = batch.uvs[piece.corners[i] as usize]);
            self.textured = true;
        }
        self.paints[lane] = piece.paint;
        self.count += 1;
    }
}

/// A pixel (x, y) of the tile is inside if `x * step[0] + y * step[1] + start` is not negative.
#[derive(Clone, Copy)]
pub(super) struct Edge<S: Simd> {
    pub step: [Ints<S>; 2],
    pub start: Ints<S>,
    /// Both steps in one lane, which holds for a triangle that is `compact`.
    pub steps: Words<S>,
}

impl<S: Simd> Edge<S> {
    /// The edge between two clockwise corners, given in subpixels from the tile's first pixel.
    #[inline(always)]
    fn new(from: [Ints<S>; 2], to: [Ints<S>; 2]) -> Self {
        let step = [from[1] - to[1], to[0] - from[0]];
        // A pixel exactly on an edge belongs to the triangle right of it, or else below it.
        let owns_ties = step[0].simd_gt(0) | (step[0].simd_eq(0) & step[1].simd_gt(0));
        // Whole pixels and fractions are multiplied apart, so that nothing needs 64 bits.
        let whole = each!(i in [0, 1] => from[i] >> SUBPIXEL_BITS);
        let part = each!(i in [0, 1] => from[i] & ((1 << SUBPIXEL_BITS) - 1));
        let fractions = (!owns_ties).to_vector() - step[0] * part[0] - step[1] * part[1];
        let exact = (fractions >> SUBPIXEL_BITS) - step[0] * whole[0] - step[1] * whole[1];
        let rough = -(floats(step[0]) * floats(whole[0]) + floats(step[1]) * floats(whole[1]));
        let limit = Floats::splat(rough.simd, FAR_FROM_EDGE as f32);
        let start = rough.abs().simd_lt(limit).select(exact, ints(limit.copysign(rough)));
        Self { step, start, steps: (step[0] & 0xffff | step[1] << 16).bitcast() }
    }
}

/// A value at the first corner, and how much greater it is at the other two.
pub(super) type Varying<S> = [Floats<S>; 3];

#[inline(always)]
fn varying<S: Simd>([a, b, c]: [Floats<S>; 3]) -> Varying<S> {
    [a, b - a, c - a]
}

/// Sixteen triangles, in the terms of one tile.
pub(super) struct Setup<S: Simd> {
    /// The first and last column and row of blocks in each one's box.
    pub first: [Ints<S>; 2],
    pub last: [Ints<S>; 2],
    pub edges: [Edge<S>; 3],
    /// Whether its sides, in subpixels, fit 16 bits.
    pub compact: Mask<S>,
    /// The place of the first corner, from which slopes count.
    pub anchor: [Floats<S>; 2],
    pub nearness: Floats<S>,
    pub nearness_slope: [Floats<S>; 2],
    pub nearest: Floats<S>,
    /// The slopes of the second and third corner's weights, times nearness.
    pub weight_slopes: [[Floats<S>; 2]; 2],
    /// The even and odd bytes of the colour. The first corner's are times 256.
    pub color: [[Words<S>; 3]; 2],
    /// Its changes are for weights in 256ths.
    pub uv: [Varying<S>; 2],
    /// The share of its texture that a pixel covers at a depth of 1. It grows with the depth cubed.
    pub footprint: Floats<S>,
}

impl<S: Simd> Setup<S> {
    /// `origin` is the tile's first pixel in the picture, and `last` its own last pixel.
    #[inline(always)]
    pub fn new(simd: S, waiting: &Waiting, origin: [i32; 2], last: [i32; 2]) -> Self {
        let fields = each!(i in [0, 1, 2] => to_fields(simd, &waiting.points[i]));
        let [a, b, c] = each!(i in [0, 1, 2] => each!(axis in [0, 1] => {
            fields[i][axis].bitcast::<Ints<S>>() - (origin[axis] << SUBPIXEL_BITS)
        }));
        let near = each!(i in [0, 1, 2] => fields[i][2].bitcast::<Floats<S>>());
        let colors = each!(i in [0, 1, 2] => spread(fields[i][3]));
        let min = each!(i in [0, 1] => a[i].min(b[i]).min(c[i]));
        let max = each!(i in [0, 1] => a[i].max(b[i]).max(c[i]));
        let from = each!(i in [0, 1] => (((min[i] - 1) >> SUBPIXEL_BITS) + 1).max(0));
        let to = each!(i in [0, 1] => ((max[i] - 1) >> SUBPIXEL_BITS).min(last[i]));

        let pixel = 1.0 / SUBPIXELS as f32;
        let [ab, ac] = each!(p in [b, c] => each!(i in [0, 1] => floats(p[i] - a[i]) * pixel));
        let per_area = Floats::splat(simd, 1.0) / (ab[0] * ac[1] - ab[1] * ac[0]);
        let shares = [[ac[1] * per_area, -ac[0] * per_area], [-ab[1] * per_area, ab[0] * per_area]];
        let rises = varying(near);

        let (mut uv, mut footprint) = ([[Floats::splat(simd, 0.0); 3]; 2], per_area);
        if waiting.textured {
            let pairs = each!(i in [0, 1, 2] => {
                let (low, high) = waiting.uvs[i].as_flattened().split_at(LANES);
                let (u, v) = Words::from_slice(simd, low).deinterleave(Words::from_slice(simd, high));
                [u.bitcast::<Floats<S>>(), v.bitcast()]
            });
            uv = each!(axis in [0, 1] => varying(each!(i in [0, 1, 2] => pairs[i][axis])));
            let uv_area = uv[0][1] * uv[1][2] - uv[0][2] * uv[1][1];
            footprint = (uv_area * per_area * near[0] * near[1] * near[2]).abs();
            uv = each!(v in [uv[0], uv[1]] => [v[0], v[1] * (1.0 / 256.0), v[2] * (1.0 / 256.0)]);
        }
        Self {
            first: [from[0] >> 2, from[1] >> 2],
            last: [to[0] >> 2, to[1] >> 2],
            compact: (max[0] - min[0]).max(max[1] - min[1]).simd_le(i32::from(i16::MAX)),
            edges: [Edge::new(a, b), Edge::new(b, c), Edge::new(c, a)],
            anchor: [floats(a[0]) * pixel, floats(a[1]) * pixel],
            nearness: near[0],
            nearness_slope: each!(i in [0, 1] => shares[0][i] * rises[1] + shares[1][i] * rises[2]),
            nearest: near[0].max(near[1]).max(near[2]),
            weight_slopes: each!(i in [0, 1] => [shares[i][0] * near[i + 1], shares[i][1] * near[i + 1]]),
            color: each!(half in [0, 1] => {
                let [a, b, c] = each!(i in [0, 1, 2] => colors[i][half]);
                each!(pair in [a << 8 | 128, b - a, c - a] => pair.bitcast())
            }),
            uv,
            footprint,
        }
    }
}
