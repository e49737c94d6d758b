//! Rectangles: no edges, no perspective, and texture coordinates that split into columns and rows.

use fearless_simd::prelude::*;

use super::fragments::QUEUE;
use super::triangle::wrap;
use super::{SIDE, Tile};
use crate::raster::geometry::{Batch, Piece};
use crate::raster::lanes::*;
use crate::raster::lens::{SUBPIXEL_BITS, SUBPIXELS};
use crate::raster::paint::Write;

/// A rectangle along one axis of a tile.
#[derive(Clone, Copy)]
struct Extent {
    /// The first and last pixel.
    from: i32,
    to: i32,
    /// The texture coordinate at the first pixel, and its change from one to the next.
    start: f32,
    step: f32,
}

impl Extent {
    /// `ends` are subpixels from the tile's first pixel, and `uv` the coordinates there.
    #[inline(always)]
    fn new(ends: [i32; 2], uv: [f32; 2], last: i32) -> Self {
        let from = (((ends[0] - 1) >> SUBPIXEL_BITS) + 1).max(0);
        let per_subpixel = (uv[1] - uv[0]) / (ends[1] - ends[0]) as f32;
        // Half a subpixel in, so that a pixel between two texels takes the later one every time.
        let start = uv[0] + per_subpixel * (((from << SUBPIXEL_BITS) - ends[0]) as f32 + 0.5);
        let to = ((ends[1] - 1) >> SUBPIXEL_BITS).min(last);
        Self { from, to, start, step: per_subpixel * SUBPIXELS as f32 }
    }

    #[inline(always)]
    fn blocks(self) -> std::ops::Range<usize> {
        (self.from >> 2) as usize..((self.to >> 2) + 1).clamp(0, SIDE as i32) as usize
    }

    /// Which of the pixels at `places` it covers, and their texels along a side of `size`.
    #[inline(always)]
    fn sample<S: Simd>(self, places: Ints<S>, size: f32) -> (Mask<S>, Ints<S>) {
        let coordinate = floats(places - self.from).mul_add(self.step, self.start);
        (places.simd_ge(self.from) & places.simd_le(self.to), wrap(coordinate, size))
    }
}

impl<S: Simd> Tile<'_, S> {
    #[inline(never)]
    pub(super) fn draw_rectangle(&mut self, batch: &Batch, piece: &Piece) {
        let points = each!(i in [0, 1] => batch.points[piece.corners[i] as usize]);
        let uvs = each!(i in [0, 1] => batch.uvs[piece.corners[i] as usize]);
        let extents = each!(axis in [0, 1] => {
            let ends = each!(i in [0, 1] => points[i][axis] as i32 - (self.origin[axis] << SUBPIXEL_BITS));
            Extent::new(ends, each!(i in [0, 1] => f32::from_bits(uvs[i][axis])), self.last[axis])
        });
        vectorized!(self.simd, {
            self.use_paint(piece.paint);
            self.cover_rectangle(extents, f32::from_bits(points[0][2]), points[0][3]);
        });
    }

    #[inline(always)]
    fn cover_rectangle(&mut self, [across, down]: [Extent; 2], nearness: f32, mut color: u32) {
        let (simd, brush) = (self.simd, self.brush);
        if let Some([factor, offset]) = brush.fog {
            let alpha = (color >> 24) as f32 * (factor / nearness + offset).clamp(0.0, 1.0);
            color = color & 0xff_ffff | (alpha as u32) << 24;
        }
        let level = brush.texture.map_or_else(Default::default, |texture| {
            let size = texture.levels[0].size;
            let texels_a_pixel = (across.step * size[0]).abs().min((down.step * size[1]).abs());
            let level = (texels_a_pixel as u32).max(1).ilog2() as usize;
            texture.levels[level.min(texture.levels.len() - 1)]
        });
        let tested = Floats::splat(simd, nearness * brush.test.scale + brush.test.offset);
        let (nearness, color) = (Floats::splat(simd, nearness), Words::splat(simd, color));
        for row in down.blocks() {
            (self.rows[row].0, self.rows[row].1) = down.sample(self.places[1][row], level.size[1]);
            self.rows[row].1 = self.rows[row].1 * level.width as i32 + level.start as i32;
        }
        for column in across.blocks() {
            if self.fragments.count + down.blocks().len() > QUEUE {
                self.flush();
            }
            let (in_columns, texel_columns) = across.sample(self.places[0][column], level.size[0]);
            let (in_columns, mut count) = (in_columns & brush.door, self.fragments.count);
            for row in down.blocks() {
                let (block, slot, (in_rows, texel_rows)) =
                    (row * SIDE + column, count % QUEUE, self.rows[row]);
                let stored = self.nearness[block];
                let covered = in_columns & in_rows & (tested.simd_ge(stored) ^ brush.reversed);
                match brush.write {
                    Write::Surface => {
                        self.nearness[block] = covered.select(nearness.max(stored), stored)
                    }
                    Write::CutOut => self.fragments.nearness[slot] = nearness,
                    _ => {}
                }
                self.fragments.texel[slot] = (texel_rows + texel_columns).bitcast();
                self.fragments.color[slot] = color;
                self.fragments.covered[slot] = covered;
                self.fragments.block[slot] = block as u8;
                count += usize::from(covered.any_true());
            }
            self.fragments.count = count;
        }
    }
}
