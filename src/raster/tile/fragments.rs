//! The queue of blocks that passed their tests, and the paint that they are drawn with.

use fearless_simd::prelude::*;

use super::{Tile, dither};
use crate::raster::Texture;
use crate::raster::lanes::*;
use crate::raster::paint::{DepthTest, Write};

/// Blocks in the queue: enough for long loops, few enough to stay in the nearest cache.
pub(super) const QUEUE: usize = 32;

/// A paint, made ready for use.
#[derive(Clone, Copy)]
pub(super) struct Brush<'a, S: Simd> {
    pub paint: Option<u32>,
    pub texture: Option<&'a Texture>,
    pub test: DepthTest,
    pub write: Write,
    /// All lanes if the depth test is reversed, else none.
    pub reversed: Mask<S>,
    /// The pixels that the screen door lets through.
    pub door: Mask<S>,
    /// The factor and offset that turn a depth into a factor on alpha.
    pub fog: Option<[f32; 2]>,
}

impl<S: Simd> Brush<'_, S> {
    pub fn idle(simd: S) -> Self {
        let none = Mask::splat(simd, false);
        let (test, write) = (DepthTest::NEARER, Write::Surface);
        Self { paint: None, texture: None, test, write, reversed: none, door: none, fog: None }
    }
}

/// Blocks that wait to be textured and written, all with one paint.
pub(super) struct Fragments<S: Simd> {
    pub count: usize,
    /// The block, with its triangle's lane in the high byte.
    pub place: [u16; QUEUE],
    pub covered: [Mask<S>; QUEUE],
    pub nearness: [Floats<S>; QUEUE],
    pub color: [Words<S>; QUEUE],
    /// Indices into the texture, and then its texels.
    pub texel: [Words<S>; QUEUE],
}

impl<S: Simd> Fragments<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            count: 0,
            place: [0; QUEUE],
            covered: [Mask::splat(simd, false); QUEUE],
            nearness: [Floats::splat(simd, 0.0); QUEUE],
            color: [Words::splat(simd, 0); QUEUE],
            texel: [Words::splat(simd, 0); QUEUE],
        }
    }
}

/// A block of a shape, ready to be written.
pub(super) struct Fragment<S: Simd> {
    pub covered: Mask<S>,
    pub nearness: Floats<S>,
    pub color: Words<S>,
    pub texel: Words<S>,
}

impl<S: Simd> Fragment<S> {
    /// Writes it to a block's colours and, if it is a cut-out, to its nearness.
    #[inline(always)]
    pub fn write(self, write: Write, color: &mut Words<S>, nearness: &mut Floats<S>) {
        let (mut covered, under) = (self.covered, *color);
        let (textured, is_solid) =
            (modulate(self.texel, self.color), self.texel.bitcast::<Ints<S>>().simd_lt(0));
        let new = match write {
            Write::Surface => textured,
            Write::CutOut { slack } => {
                // Cut-outs that were queued before this one have only now written their depth.
                covered &= is_solid & (self.nearness * slack).simd_ge(*nearness);
                *nearness = covered.select(self.nearness.max(*nearness), *nearness);
                textured & 0xff_ffff | self.color & 0xff00_0000
            }
            Write::Stencil => {
                covered &= is_solid;
                self.color
            }
            Write::Mix => mix(textured, under),
            Write::Add => add(premultiply(textured), under),
            Write::AddAll => add(textured, under),
        };
        *color = covered.select(new, under);
    }
}

impl<S: Simd> Tile<'_, S> {
    #[inline(always)]
    pub(super) fn use_paint(&mut self, index: u32) {
        if self.brush.paint == Some(index) {
            return;
        }
        self.flush();
        let (simd, list) = (self.simd, self.scene.list);
        let paint = &list.paints[index as usize];
        self.brush = Brush {
            paint: Some(index),
            texture: paint.texture.map(|texture| &*list.textures[texture as usize]),
            test: paint.test,
            write: paint.write,
            reversed: Mask::splat(simd, paint.test.reversed),
            door: dither(simd).simd_gt(paint.fade),
            fog: self.scene.shading.fog.filter(|_| paint.thins_in_fog),
        };
    }

    /// Empties the queue into the tile.
    #[inline(never)]
    pub(super) fn flush(&mut self) {
        let count = std::mem::take(&mut self.fragments.count).min(QUEUE);
        if count == 0 {
            return;
        }
        let (queue, write) = (&mut self.fragments, self.brush.write);
        let (colors, nearness) = (&mut self.color, &mut self.nearness);
        if let Some(texture) = self.brush.texture {
            fetch(&mut queue.texel[..count], texture);
        }
        vectorized!(self.simd, {
            if self.brush.texture.is_none() {
                queue.texel[..count].fill(Words::splat(self.simd, u32::MAX));
            }
            for i in 0..count.min(QUEUE) {
                let block = usize::from(queue.place[i] as u8);
                let fragment = Fragment {
                    covered: queue.covered[i],
                    nearness: queue.nearness[i],
                    color: queue.color[i],
                    texel: queue.texel[i],
                };
                fragment.write(write, &mut colors[block], &mut nearness[block]);
            }
        });
    }
}

/// Replaces indices by texels. Plain loads in a loop of their own beat a vector gather.
#[inline(never)]
fn fetch<S: Simd>(blocks: &mut [Words<S>], texture: &Texture) {
    let mask = texture.mask as usize;
    let texels = &texture.texels[..=mask];
    for block in blocks {
        let block = block.as_mut_array();
        each!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => {
            block[i] = texels[block[i] as usize & mask];
        });
    }
}
