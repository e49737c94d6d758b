//! From the blocks that triangles may cover to fragments: test, colour, find the texels.
//!
//! Each step is a loop of its own, since a processor overlaps the rounds of short loops best.
//! With `ONE`, all blocks belong to one large triangle, whose values then stay in registers.
//! Without, each belongs to any of sixteen small ones.

use std::ops::Range;

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::fragments::QUEUE;
use super::setup::Setup;
use super::{BLOCK, LANE_PLACES, SIDE, Tile};
use crate::raster::Texture;
use crate::raster::lanes::*;
use crate::raster::paint::Write;

/// Runs `body` for each place, with `values` worked out for its triangle's `lane`.
macro_rules! for_places {
    ($one:expr, ($i:pat, $block:ident) in $places:expr, $lane:ident => $names:pat = $values:expr, $body:block) => {{
        let $lane = lane_of($places.first().copied().unwrap_or(0));
        let shared = $values;
        for index in 0..$places.len().min(QUEUE) {
            let ($i, $block, $lane) =
                (index, usize::from($places[index] as u8), lane_of($places[index]));
            let $names = if $one { shared } else { $values };
            $body
        }
    }};
}

#[inline(always)]
fn lane_of(place: u16) -> usize {
    usize::from(place >> 8) % LANES
}

impl<S: Simd> Tile<'_, S> {
    #[inline(always)]
    pub(super) fn cover<const ONE: bool>(&mut self, setup: &Setup<S>, mut places: &[u16]) {
        while !places.is_empty() {
            let (run, later) = places.split_at(places.len().min(QUEUE - self.fragments.count));
            self.cover_run::<ONE>(setup, run);
            if self.fragments.count > QUEUE / 2 {
                self.flush();
            }
            places = later;
        }
    }

    #[inline(never)]
    fn cover_run<const ONE: bool>(&mut self, setup: &Setup<S>, places: &[u16]) {
        vectorized!(self.simd, {
            let passed = self.test::<ONE>(setup, places);
            if ONE && self.brush.write == Write::Surface {
                self.note_occluders(passed.clone());
            }
            if self.brush.texture.is_none() && self.brush.write == Write::Surface {
                return self.paint_plain::<ONE>(setup, passed);
            }
            self.fragments.count = passed.end;
            self.color::<ONE>(setup, passed.clone());
            if let Some(fog) = self.brush.fog {
                self.thin(fog, passed.clone());
            }
            if let Some(texture) = self.brush.texture {
                self.locate::<ONE>(setup, texture, passed);
            }
        });
    }

    /// Tests edges and depth, and gives the slots of the queue that hold what passed.
    #[inline(always)]
    fn test<const ONE: bool>(&mut self, setup: &Setup<S>, places: &[u16]) -> Range<usize> {
        let (simd, brush, first) = (self.simd, self.brush, self.fragments.count);
        let steepness = setup.nearness_slope[0].abs() + setup.nearness_slope[1].abs();
        let test_offset = steepness.mul_add(brush.test.slope, brush.test.offset);
        let [x, y] = each!(i in [0, 1] => Ints::load_array(simd, LANE_PLACES[i]));
        let door = brush.door.select(Ints::splat(simd, 0), Ints::splat(simd, i32::MAX));
        let mut count = first;
        for_places!(ONE, (i, block) in places, lane => (edges, anchor, slope, base, offset) = (
            each!(edge in [&setup.edges[0], &setup.edges[1], &setup.edges[2]] => {
                let step = [edge.step[0][lane], edge.step[1][lane]];
                (x * step[0] + y * step[1] + edge.start[lane], step)
            }),
            lanes(&setup.anchor, lane),
            lanes(&setup.nearness_slope, lane),
            setup.nearness[lane],
            test_offset[lane],
        ), {
            let (column, row) = ((block % SIDE) as i32 * BLOCK, (block / SIDE) as i32 * BLOCK);
            let [a, b, c] = each!(i in [0, 1, 2] => if ONE {
                edges[i].0 + (edges[i].1[0] * column + edges[i].1[1] * row)
            } else {
                let place: i16x32<S> = ((x | y << 16) + (column | row << 16)).bitcast();
                let steps: i16x32<S> = Words::splat(simd, setup.edges[i].steps[lane]).bitcast();
                place.pairwise_dot_product(steps) + setup.edges[i].start[lane]
            });
            let [dx, dy] = self.offsets(block, anchor);
            let (nearness, stored) = (dx.mul_add(slope[0], dy.mul_add(slope[1], base)), self.nearness[block]);
            let passes = nearness.mul_add(brush.test.scale, offset).simd_ge(stored) ^ brush.reversed;
            let inside = (a | b | c).simd_ge(door);
            let covered = inside & passes;
            if brush.write == Write::Surface {
                // Not by `covered`, so that the next triangle on this block need not wait for it.
                self.nearness[block] = inside.select(nearness.max(stored), stored);
            }
            let (queue, slot) = (&mut self.fragments, count % QUEUE);
            (queue.place[slot], queue.covered[slot], queue.nearness[slot]) = (places[i], covered, nearness);
            count += usize::from(covered.any_true());
        });
        first..count
    }

    #[inline(always)]
    fn note_occluders(&mut self, slots: Range<usize>) {
        for &place in &self.fragments.place[slots] {
            let block = usize::from(place as u8);
            self.farthest[block / SIDE][block % SIDE] = self.nearness[block].reduce_min();
        }
    }

    /// Writes untextured surfaces at once: they have nothing to wait in the queue for.
    #[inline(always)]
    fn paint_plain<const ONE: bool>(&mut self, setup: &Setup<S>, slots: Range<usize>) {
        let places = &self.fragments.place[slots.clone()];
        for_places!(ONE, (i, block) in places, lane => corners = Corners::new(setup, lane), {
            let slot = (slots.start + i) % QUEUE;
            let color = corners.color(corners.weights(self.offsets(block, corners.anchor), self.fragments.nearness[slot]));
            self.color[block] = self.fragments.covered[slot].select(color, self.color[block]);
        });
    }

    /// Finds the fragments' colours, and leaves their corners' weights for [`Tile::locate`].
    #[inline(always)]
    fn color<const ONE: bool>(&mut self, setup: &Setup<S>, slots: Range<usize>) {
        let places = &self.fragments.place[slots.clone()];
        for_places!(ONE, (i, block) in places, lane => corners = Corners::new(setup, lane), {
            let slot = (slots.start + i) % QUEUE;
            let weights = corners.weights(self.offsets(block, corners.anchor), self.fragments.nearness[slot]);
            self.fragments.color[slot] = corners.color(weights);
            self.weights[i] = weights;
        });
    }

    /// Takes the fog from the fragments' alpha.
    #[inline(always)]
    fn thin(&mut self, [factor, offset]: [f32; 2], slots: Range<usize>) {
        let queue = &mut self.fragments;
        for (color, &nearness) in queue.color[slots.clone()].iter_mut().zip(&queue.nearness[slots])
        {
            let left = saturate(Floats::splat(self.simd, factor) / nearness + offset);
            let alpha: Words<S> = ints(floats((*color >> 24).bitcast()) * left).bitcast();
            *color = *color & 0xff_ffff | alpha << 24;
        }
    }

    /// Finds each fragment's texels, in the mip level where a texel is about the size of a pixel.
    #[inline(always)]
    fn locate<const ONE: bool>(
        &mut self,
        setup: &Setup<S>,
        texture: &Texture,
        slots: Range<usize>,
    ) {
        // A float's bits are nearly its logarithm.
        let log = |x: f32| ((x.to_bits() as i32).max(0) - 1.0_f32.to_bits() as i32) >> 8;
        let (places, levels) = (&self.fragments.place[slots.clone()], &texture.levels[..]);
        let Some(last_level) = levels.len().checked_sub(1) else { return };
        let area = log(texture.area) + log(2.0);
        for_places!(ONE, (i, _block) in places, lane => (uv, footprint) = (
            [lanes(&setup.uv[0], lane), lanes(&setup.uv[1], lane)],
            log(setup.footprint[lane]) + area,
        ), {
            let (slot, [b, c]) = ((slots.start + i) % QUEUE, self.weights[i]);
            let texels_in_pixel = footprint - 3 * log(self.fragments.nearness[slot][5]);
            let level = &levels[((texels_in_pixel.max(0) / log(4.0)) as usize).min(last_level)];
            let [x, y] = each!(axis in [0, 1] => {
                wrap(b.mul_add(uv[axis][1], c.mul_add(uv[axis][2], uv[axis][0])), level.size[axis])
            });
            self.fragments.texel[slot] = (y * level.width as i32 + (x + level.start as i32)).bitcast();
        });
    }

    /// How far a block's pixels are from `anchor`.
    #[inline(always)]
    fn offsets(&self, block: usize, anchor: [f32; 2]) -> [Floats<S>; 2] {
        [self.places[0][block % SIDE] - anchor[0], self.places[1][block / SIDE] - anchor[1]]
    }
}

/// One lane of each vector.
#[inline(always)]
fn lanes<S: Simd, const N: usize>(vectors: &[Floats<S>; N], lane: usize) -> [f32; N] {
    let mut values = [0.0; N];
    for (value, vector) in values.iter_mut().zip(vectors) {
        *value = vector[lane];
    }
    values
}

/// What it takes to blend the colours of one triangle's corners.
#[derive(Clone, Copy)]
struct Corners {
    anchor: [f32; 2],
    slopes: [[f32; 2]; 2],
    color: [[u32; 3]; 2],
}

impl Corners {
    #[inline(always)]
    fn new<S: Simd>(setup: &Setup<S>, lane: usize) -> Self {
        Self {
            anchor: lanes(&setup.anchor, lane),
            slopes: each!(i in [0, 1] => lanes(&setup.weight_slopes[i], lane)),
            color: each!(half in [0, 1] => each!(i in [0, 1, 2] => setup.color[half][i][lane])),
        }
    }

    /// The second and third corner's weights in 256ths, with perspective.
    #[inline(always)]
    fn weights<S: Simd>(&self, [dx, dy]: [Floats<S>; 2], nearness: Floats<S>) -> [Floats<S>; 2] {
        let depth = Floats::splat(dx.simd, 256.0) / nearness;
        each!(slope in [self.slopes[0], self.slopes[1]] => dx.mul_add(slope[0], dy * slope[1]) * depth)
    }

    #[inline(always)]
    fn color<S: Simd>(&self, weights: [Floats<S>; 2]) -> Words<S> {
        let [b, c] = each!(i in [0, 1] => doubled(ints(weights[i]).bitcast()));
        narrow(each!(half in [self.color[0], self.color[1]] => {
            let [first, to_b, to_c] = each!(i in [0, 1, 2] => Words::splat(b.simd, half[i]).bitcast::<Pairs<S>>());
            first + b * to_b + c * to_c
        }))
    }
}

/// The column or row of a repeating texture of that size.
#[inline(always)]
pub(super) fn wrap<S: Simd>(coordinate: Floats<S>, size: f32) -> Ints<S> {
    ints((coordinate - coordinate.floor()) * size)
}
