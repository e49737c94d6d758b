//! Finding the blocks that triangles may cover.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::setup::Setup;
use super::{BLOCK, BLOCKS, SIDE, Tile};
use crate::raster::lanes::*;

/// A triangle whose box has up to this many blocks tries them all, unseen.
const FEW: i32 = 8;

/// For each width and height less one, the blocks of a small box, counted from its first.
static BOXES: [[u16; 8]; 8 * 8] = {
    let (mut boxes, mut i) = ([[0; 8]; 8 * 8], 0);
    while i < 8 * 8 * 8 {
        let (width, block) = (i / 64 + 1, i % 8);
        boxes[i / 8][block] = (block / width * SIDE + block % width) as u16;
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
struct Candidates {
    items: [u16; BLOCKS + 8],
    count: usize,
}

impl Candidates {
    #[inline(always)]
    fn take(&mut self) -> &[u16] {
        &self.items[..std::mem::take(&mut self.count)]
    }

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
            let small = (blocks.simd_le(FEW) & setup.compact).to_bitmask();
            let shape = (size[0] & 7) << 3 | size[1] & 7;
            let mut candidates = Candidates { items: [0; _], count: 0 };
            self.waiting.textured = false;
            for lane in 0..std::mem::take(&mut self.waiting.count).min(LANES) {
                let (paint, is_small) = (self.waiting.paints[lane], small >> lane & 1 == 1);
                if self.brush.paint != Some(paint) || !is_small {
                    self.cover::<false>(&setup, candidates.take());
                    self.use_paint(paint);
                }
                if is_small {
                    let first = (lane << 8) | (first_block[lane] as usize % BLOCKS);
                    candidates.extend(
                        simd,
                        first,
                        &BOXES[shape[lane] as usize % 64],
                        blocks[lane] as usize,
                    );
                } else {
                    self.survey(&setup, lane, &mut candidates);
                    self.cover::<true>(&setup, candidates.take());
                }
            }
            self.cover::<false>(&setup, candidates.take());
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
}
