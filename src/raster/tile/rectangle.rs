//! Rectangles: no edges, no perspective, and texture coordinates that split into columns and rows.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::cover::wrap;
use super::fragments::Fragment;
use super::{LANE_PLACES, SIDE, Tile};
use crate::raster::Texture;
use crate::raster::geometry::{Batch, Piece};
use crate::raster::lanes::*;
use crate::raster::lens::{SUBPIXEL_BITS, SUBPIXELS};
use crate::raster::paint::Write;
use crate::raster::texture::Level;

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

    /// Which of the pixels at `places` it covers.
    #[inline(always)]
    fn covers<S: Simd>(self, places: Floats<S>) -> Mask<S> {
        places.simd_ge(self.from as f32) & places.simd_le(self.to as f32)
    }

    /// The texels of the pixels at `places`, along a side of `size`. Its ends reach outwards.
    #[inline(always)]
    fn texels<S: Simd>(self, places: Floats<S>, size: f32) -> Words<S> {
        let pixels = places.max(self.from as f32).min(self.to as f32) - self.from as f32;
        wrap(pixels.mul_add(self.step, self.start), size).bitcast()
    }
}

/// How a column of blocks reads its texels, given where four rows of the texture start.
enum Reader<'a, S: Simd> {
    Plain,
    /// Its texels lie within one vector's length, so each row is one load and a shuffle.
    Window {
        texels: &'a [u32],
        picks: u8x64<S>,
    },
    /// The texture from each of its four columns on.
    Columns([&'a [u32]; 4]),
}

impl<'a, S: Simd> Reader<'a, S> {
    #[inline(always)]
    fn new(texture: &'a Texture, columns: Words<S>) -> Self {
        let from =
            |column: u32| &texture.texels[column as usize..][..texture.mask as usize + LANES];
        let first = columns[0].min(columns[3]);
        let offsets = columns - first;
        // Only the widest registers shuffle across sixteen lanes at once.
        if S::u32s::LEN == LANES && offsets.simd_lt(LANES as u32).all_true() {
            let odd_rows = Ints::load_array(columns.simd, LANE_PLACES[1]).bitcast::<Words<S>>() & 1;
            let picks = (offsets | odd_rows << 4) * 0x0404_0404 + 0x0302_0100;
            Self::Window { texels: from(first), picks: picks.to_bytes() }
        } else {
            Self::Columns(each!(i in [0, 1, 2, 3] => from(columns[i])))
        }
    }

    #[inline(always)]
    fn read(&self, simd: S, rows: [usize; 4]) -> Words<S> {
        match *self {
            Self::Plain => Words::splat(simd, u32::MAX),
            Self::Window { texels, picks } => {
                let [a, b, c, d] = each!(i in [0, 1, 2, 3] => Words::from_slice(simd, &texels[rows[i]..rows[i] + LANES]));
                let (upper, lower) =
                    (a.concat_swizzle_dyn(b, picks), c.concat_swizzle_dyn(d, picks));
                upper.split().0.combine(lower.split().1)
            }
            Self::Columns(columns) => {
                let texels = each!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => columns[i % 4][rows[i / 4]]);
                Words::load_array(simd, texels)
            }
        }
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
        let (level, mask) = brush.texture.map_or((Level::SINGLE, 0), |texture| {
            let size = texture.levels[0].size;
            let texels_a_pixel = (across.step * size[0]).abs().min((down.step * size[1]).abs());
            let level = (texels_a_pixel as u32).max(1).ilog2() as usize;
            (texture.levels[level.min(texture.levels.len() - 1)], texture.mask)
        });
        let tested = Floats::splat(simd, nearness * brush.test.scale + brush.test.offset);
        let (nearness, mut color) = (Floats::splat(simd, nearness), Words::splat(simd, color));
        if brush.write == Write::AddAll {
            color = premultiply(color);
        }
        let rows = each!(first in [0.0, 16.0, 32.0, 48.0] => {
            let places = Floats::load_array(simd, std::array::from_fn(|i| i as f32 + first));
            *(down.texels(places, level.size[1]) * level.width + level.start)
        });
        let rows = rows.as_flattened().as_chunks::<4>().0;
        for row in down.blocks() {
            self.in_rows[row] = down.covers(self.places[1][row]) & brush.door;
        }
        for column in across.blocks() {
            let (places, in_column) =
                (self.places[0][column], across.covers(self.places[0][column]));
            let reader = match brush.texture {
                Some(texture) => {
                    Reader::new(texture, across.texels(places, level.size[0]).min(level.width - 1))
                }
                None => Reader::Plain,
            };
            for row in down.blocks() {
                let block = row * SIDE + column;
                let stored = self.nearness[block];
                let covered =
                    in_column & self.in_rows[row] & (tested.simd_ge(stored) ^ brush.reversed);
                if brush.write == Write::Surface {
                    self.nearness[block] = covered.select(nearness.max(stored), stored);
                }
                let texel =
                    reader.read(simd, each!(i in [0, 1, 2, 3] => (rows[row][i] & mask) as usize));
                let fragment = Fragment { covered, nearness, color, texel };
                fragment.write(brush.write, &mut self.color[block], &mut self.nearness[block]);
            }
        }
    }
}
