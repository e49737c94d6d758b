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
    pub block: [u8; QUEUE],
    pub covered: [Mask<S>; QUEUE],
    pub color: [Words<S>; QUEUE],
    /// Indices into the texture, and then its texels.
    pub texel: [Words<S>; QUEUE],
    pub nearness: [Floats<S>; QUEUE],
}

impl<S: Simd> Fragments<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            count: 0,
            block: [0; QUEUE],
            covered: [Mask::splat(simd, false); QUEUE],
            color: [Words::splat(simd, 0); QUEUE],
            texel: [Words::splat(simd, 0); QUEUE],
            nearness: [Floats::splat(simd, 0.0); QUEUE],
        }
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
        if let Some(texture) = self.brush.texture {
            fetch(&mut self.fragments.texel[..count], &texture.texels);
        }
        vectorized!(self.simd, self.write(count));
    }

    #[inline(always)]
    fn write(&mut self, count: usize) {
        let Self { fragments: queue, color, nearness, .. } = self;
        let (textured, write, scale) =
            (self.brush.texture.is_some(), self.brush.write, self.brush.test.scale);
        for i in 0..count.min(QUEUE) {
            let block = usize::from(queue.block[i]);
            let (mut covered, own, texel, under) =
                (queue.covered[i], queue.color[i], queue.texel[i], color[block]);
            let is_solid = texel.bitcast::<Ints<S>>().simd_lt(0);
            let textured_color = if textured { modulate(own, texel) } else { own };
            let new = match write {
                Write::Surface => textured_color,
                Write::CutOut => {
                    // Fragments queued before this one have only now written their depth.
                    let (own_nearness, stored) = (queue.nearness[i], nearness[block]);
                    covered &= is_solid & (own_nearness * scale).simd_ge(stored);
                    nearness[block] = covered.select(own_nearness.max(stored), stored);
                    textured_color & 0xff_ffff | own & 0xff00_0000
                }
                Write::Stencil => {
                    if textured {
                        covered &= is_solid;
                    }
                    own
                }
                Write::Mix => mix(textured_color, under),
                Write::Add => add(textured_color, under),
            };
            color[block] = covered.select(new, under);
        }
    }
}

/// Replaces indices by texels. Plain loads in a loop of their own beat a vector gather.
#[inline(never)]
fn fetch<S: Simd>(blocks: &mut [Words<S>], texels: &[u32]) {
    for block in blocks {
        let block = block.as_mut_array();
        each!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => {
            if let Some(&texel) = texels.get(block[i] as usize) {
                block[i] = texel;
            }
        });
    }
}
