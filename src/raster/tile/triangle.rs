//! Finding the blocks that triangles may cover, and then their pixels.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::fragments::QUEUE;
use super::setup::{Setup, Varying};
use super::{BLOCK, BLOCKS, SIDE, Tile};
use crate::raster::Texture;
use crate::raster::lanes::*;
use crate::raster::paint::Write;

/// A triangle whose box has up to this many blocks tries them all, unseen.
const FEW: usize = 6;

/// For each width and height less one, the blocks of a small box, counted from its first.
static BOXES: [[[u16; 8]; 8]; 8] = {
    let (mut boxes, mut i) = ([[[0; 8]; 8]; 8], 0);
    while i < 8 * 8 * 8 {
        let (width, block) = (i / 64 + 1, i % 8);
        boxes[width - 1][i / 8 % 8][block] = (block / width * SIDE + block % width) as u16;
        i += 1;
    }
    boxes
};

/// For each byte, the places of its set bits.
static BIT_PLACES: [[u16; 8]; 256] = {
    let (mut places, mut i) = ([[0; 8]; 256], 0_usize);
    while i < 256 * 8 {
        let (byte, bit) = (i / 8, i % 8);
        places[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u16;
        i += 1;
    }
    places
};

/// Blocks worth testing, each with its triangle's lane in the high byte.
pub(super) struct Candidates {
    items: [u16; BLOCKS + LANES * 8],
    count: usize,
}

impl Candidates {
    /// Adds `first` plus each of the first `count` offsets.
    #[inline(always)]
    fn extend<S: Simd>(&mut self, simd: S, first: usize, offsets: &[u16; 8], count: usize) {
        let items = u16x8::load_array_ref(simd, offsets) + first as u16;
        items.store_slice(&mut self.items[self.count..self.count + 8]);
        self.count += count;
    }
}

impl<S: Simd> Tile<'_, S> {
    /// Draws the waiting triangles. Small ones are covered together, in one loop.
    #[inline(never)]
    pub(super) fn draw_triangles(&mut self) {
        let simd = self.simd;
        vectorized!(simd, {
            let setup = Setup::new(simd, &self.waiting, self.origin, self.last);
            let size = each!(i in [0, 1] => setup.last[i] - setup.first[i]);
            let blocks = (size[0] + 1).max(0) * (size[1] + 1).max(0);
            let first_block = setup.first[1] * SIDE as i32 + setup.first[0];
            let mut candidates = Candidates { items: [0; _], count: 0 };
            self.waiting.textured = false;
            for lane in 0..std::mem::take(&mut self.waiting.count).min(LANES) {
                let paint = self.waiting.paints[lane];
                if self.brush.paint != Some(paint) {
                    self.cover(&setup, &mut candidates, false);
                    self.use_paint(paint);
                }
                if blocks[lane] as usize <= FEW {
                    let offsets = &BOXES[size[0][lane] as usize % 8][size[1][lane] as usize % 8];
                    let first = lane << 8 | first_block[lane] as usize % BLOCKS;
                    candidates.extend(simd, first, offsets, blocks[lane] as usize);
                } else {
                    self.survey(&setup, lane, &mut candidates);
                    self.cover(&setup, &mut candidates, true);
                }
            }
            self.cover(&setup, &mut candidates, false);
        });
    }

    /// Finds the blocks that a triangle touches and is not hidden in, a row of them at a time.
    #[inline(always)]
    fn survey(&self, setup: &Setup<S>, lane: usize, candidates: &mut Candidates) {
        let (simd, test) = (self.simd, self.brush.test);
        let x = Ints::load_array(simd, std::array::from_fn(|column| column as i32 * BLOCK));
        let top = setup.first[1][lane];
        // Each edge, and the nearness, at the pixel of a block where it is greatest.
        let steps =
            each!(i in [0, 1, 2] => each!(axis in [0, 1] => setup.edges[i].step[axis][lane]));
        let mut edges = each!(i in [0, 1, 2] => {
            let best = (steps[i][0].max(0) + steps[i][1].max(0)) * (BLOCK - 1);
            x * steps[i][0] + (setup.edges[i].start[lane] + best + steps[i][1] * top * BLOCK)
        });
        let slope = each!(axis in [0, 1] => setup.nearness_slope[axis][lane]);
        let best = (slope[0].max(0.0) + slope[1].max(0.0)) * (BLOCK - 1) as f32;
        let at_top =
            setup.nearness[lane] + best + slope[1] * ((top * BLOCK) as f32 - setup.anchor[1][lane]);
        let mut nearness = (floats(x) - setup.anchor[0][lane]).mul_add(slope[0], at_top);
        // A little more than the test's own scale, to outweigh rounding.
        let scale = test.scale * 1.0001;
        let offset = if test.reversed {
            f32::MAX
        } else {
            test.offset + test.slope * (slope[0].abs() + slope[1].abs())
        };
        let columns = (2 << setup.last[0][lane]) - (1 << setup.first[0][lane]);
        for row in top as usize..setup.last[1][lane] as usize + 1 {
            let touched = (edges[0] | edges[1] | edges[2]).simd_ge(0);
            let shown = nearness
                .min(setup.nearest[lane])
                .mul_add(scale, offset)
                .simd_ge(self.farthest[row % SIDE]);
            let bits = (touched & shown).to_bitmask() & columns;
            for half in [0, 8] {
                let byte = (bits >> half) as u8;
                let first = lane << 8 | (row * SIDE + half);
                candidates.extend(
                    simd,
                    first,
                    &BIT_PLACES[usize::from(byte)],
                    byte.count_ones() as usize,
                );
            }
            each!(i in [0, 1, 2] => edges[i] += steps[i][1] * BLOCK);
            nearness += slope[1] * BLOCK as f32;
        }
    }

    /// Empties `candidates` into the queue. Only large triangles are worth noting as `occluders`.
    #[inline(never)]
    fn cover(&mut self, setup: &Setup<S>, candidates: &mut Candidates, occluders: bool) {
        let mut rest = &candidates.items[..std::mem::take(&mut candidates.count)];
        while !rest.is_empty() {
            let (run, later) = rest.split_at(rest.len().min(QUEUE - self.fragments.count));
            vectorized!(self.simd, self.cover_blocks(setup, run, occluders));
            if self.fragments.count > QUEUE * 3 / 4 {
                self.flush();
            }
            rest = later;
        }
    }

    #[inline(always)]
    fn cover_blocks(&mut self, setup: &Setup<S>, candidates: &[u16], occluders: bool) {
        let (simd, brush, mut count) = (self.simd, self.brush, self.fragments.count);
        let steepness = setup.nearness_slope[0].abs() + setup.nearness_slope[1].abs();
        let test_offset = steepness.mul_add(brush.test.slope, brush.test.offset);
        for &candidate in candidates {
            let (lane, block) = (usize::from(candidate >> 8) % LANES, usize::from(candidate as u8));
            let (x, y) = (self.places[0][block % SIDE], self.places[1][block / SIDE]);
            let [a, b, c] = each!(edge in [&setup.edges[0], &setup.edges[1], &setup.edges[2]] => {
                x * edge.step[0][lane] + y * edge.step[1][lane] + edge.start[lane]
            });
            let (dx, dy) = (floats(x) - setup.anchor[0][lane], floats(y) - setup.anchor[1][lane]);
            let slope = &setup.nearness_slope;
            let nearness =
                dx.mul_add(slope[0][lane], dy.mul_add(slope[1][lane], setup.nearness[lane]));
            let stored = self.nearness[block];
            let passes = nearness.mul_add(brush.test.scale, test_offset[lane]).simd_ge(stored)
                ^ brush.reversed;
            let covered = (a | b | c).simd_ge(0) & passes & brush.door;

            let slot = count % QUEUE;
            if brush.write == Write::Surface {
                let new = covered.select(nearness.max(stored), stored);
                self.nearness[block] = new;
                if occluders {
                    self.farthest[block / SIDE][block % SIDE] = new.reduce_min();
                }
            } else {
                self.fragments.nearness[slot] = nearness;
            }

            let depth = Floats::splat(simd, 1.0) / nearness;
            let weights = each!(slope in [&setup.weight_slopes[0], &setup.weight_slopes[1]] => {
                dx.mul_add(slope[0][lane], dy * slope[1][lane]) * depth
            });
            let mut color = each!(i in [0, 1, 2, 3] => interpolate(&setup.color[i], lane, weights));
            if let Some([factor, offset]) = brush.fog {
                color[3] *= saturate(depth.mul_add(factor, offset));
            }
            if let Some(texture) = brush.texture {
                let uv = each!(i in [0, 1] => interpolate(&setup.uv[i], lane, weights));
                self.fragments.texel[slot] =
                    locate(texture, uv, setup.footprint[lane], nearness[5]);
            }
            self.fragments.color[slot] = pack(color);
            self.fragments.covered[slot] = covered;
            self.fragments.block[slot] = block as u8;
            count += usize::from(covered.any_true());
        }
        self.fragments.count = count;
    }
}

#[inline(always)]
fn interpolate<S: Simd>(value: &Varying<S>, lane: usize, weights: [Floats<S>; 2]) -> Floats<S> {
    weights[0].mul_add(value[1][lane], weights[1].mul_add(value[2][lane], value[0][lane]))
}

/// The indices of a block's texels, in the mip level where a texel is about the size of a pixel.
#[inline(always)]
fn locate<S: Simd>(
    texture: &Texture,
    uv: [Floats<S>; 2],
    footprint: f32,
    nearness: f32,
) -> Words<S> {
    // A float's bits are nearly its logarithm. Each level has a quarter of the texels.
    let log = |x: f32| i64::from(x.to_bits() as i32) - i64::from(1.0_f32.to_bits());
    let texels_in_pixel = log(footprint) + log(texture.area) - 3 * log(nearness.max(0.0));
    let level = ((texels_in_pixel + log(2.0)) >> (f32::MANTISSA_DIGITS - 1 + 1)).max(0) as usize;
    let level = &texture.levels[level.min(texture.levels.len() - 1)];
    let [x, y] = each!(i in [0, 1] => wrap(uv[i], level.size[i]));
    (y * level.width as i32 + x + level.start as i32).bitcast()
}

/// The column or row of a repeating texture of that size.
#[inline(always)]
pub(super) fn wrap<S: Simd>(coordinate: Floats<S>, size: f32) -> Ints<S> {
    ints((coordinate - coordinate.floor()) * size)
}
