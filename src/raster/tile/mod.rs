//! From pieces to pixels, one tile at a time.
//!
//! A tile is 16x16 *blocks* of 4x4 pixels, and a block is one vector. Triangles and rectangles test
//! blocks against depth and queue what passes as *fragments*, which are then textured and written
//! many at a time. Each of these loops is short and has no branch that depends on a pixel.

mod cover;
mod fragments;
mod lamps;
mod rectangle;
mod setup;
mod shade;
mod triangle;

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::DrawList;
use super::geometry::{Batch, Layer, Piece};
use super::lanes::*;
use super::lens::{Grid, MARGIN, TILE};
use super::paint::Primitive;
use fragments::{Brush, Fragments, QUEUE};
use setup::Waiting;
pub(super) use shade::Shading;

/// Pixels along a block's side.
const BLOCK: i32 = 4;
/// Blocks along a tile's side.
const SIDE: usize = (TILE / BLOCK) as usize;
const BLOCKS: usize = SIDE * SIDE;

/// The column and row of each of a block's pixels.
const LANE_PLACES: [[i32; LANES]; 2] = [
    [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3],
    [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3],
];

/// Bayer's thresholds for a block's pixels, spread from 0 to 1.
#[inline(always)]
fn dither<S: Simd>(simd: S) -> Floats<S> {
    let order = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
    (floats(Ints::load_array(simd, order)) + 0.5) * (1.0 / LANES as f32)
}

/// What all tiles of a frame are drawn from.
pub(super) struct Scene<'a> {
    pub list: &'a DrawList,
    pub batches: &'a [Batch],
    pub grid: Grid,
    pub shading: &'a Shading,
}

/// A thread's workbench.
struct Tile<'a, S: Simd> {
    simd: S,
    scene: &'a Scene<'a>,
    /// The picture's pixel that is its first.
    origin: [i32; 2],
    /// Its last column and row that matter.
    last: [i32; 2],
    color: [Words<S>; BLOCKS],
    /// One over the depth, or 0 where nothing is.
    nearness: [Floats<S>; BLOCKS],
    /// For each block, a nearness that all its pixels reach. Whatever is farther is hidden.
    farthest: [Floats<S>; SIDE],
    /// Whether any surface has been drawn since the nearness was cleared.
    has_surfaces: bool,
    /// For each axis and each column or row of blocks, the places of a block's pixels in the tile.
    places: [[Floats<S>; SIDE]; 2],
    /// For the rectangle being drawn, the pixels in its rows for each row of blocks.
    in_rows: [Mask<S>; SIDE],
    brush: Brush<'a, S>,
    waiting: Waiting,
    fragments: Fragments<S>,
    /// The corners' weights in the fragments that were queued last.
    weights: [[Floats<S>; 2]; QUEUE],
}

/// Draws the rows of tiles that `next` hands out, each with its number and pixels.
#[inline(never)]
pub(super) fn draw_bands<'p, S: Simd>(
    simd: S,
    scene: &Scene,
    next: &dyn Fn() -> Option<(usize, &'p mut [u32])>,
) {
    let mut tile = Tile::new(simd, scene);
    let mut order = Vec::new();
    while let Some((row, band)) = next() {
        for column in 0..scene.grid.tiles[0] {
            tile.draw([column, row as i32], &mut order);
            tile.copy_to(band);
        }
    }
}

impl<'a, S: Simd> Tile<'a, S> {
    #[inline(always)]
    fn new(simd: S, scene: &'a Scene<'a>) -> Self {
        let places = LANE_PLACES.map(|lanes| {
            std::array::from_fn(|i| {
                Floats::load_array(simd, lanes.map(|lane| (lane + i as i32 * BLOCK) as f32))
            })
        });
        Self {
            simd,
            scene,
            origin: [0; 2],
            last: [0; 2],
            color: [Words::splat(simd, 0); BLOCKS],
            nearness: [Floats::splat(simd, 0.0); BLOCKS],
            farthest: [Floats::splat(simd, 0.0); SIDE],
            has_surfaces: false,
            places,
            in_rows: [Mask::splat(simd, false); SIDE],
            brush: Brush::idle(simd),
            waiting: Waiting::default(),
            fragments: Fragments::new(simd),
            weights: [[Floats::splat(simd, 0.0); 2]; QUEUE],
        }
    }

    /// `order` is scratch space.
    fn draw(&mut self, place: [i32; 2], order: &mut Vec<u64>) {
        let (simd, Scene { grid, batches, .. }) = (self.simd, self.scene);
        let bin = (place[1] * grid.tiles[0] + place[0]) as usize;
        self.origin = place.map(|tile| grid.origin(tile));
        self.last =
            each!(i in [0, 1] => (grid.pixels[i] + grid.margin - self.origin[i]).min(TILE) - 1);
        let has =
            |layer: Layer| batches.iter().any(|batch| !batch.bins[bin][layer as usize].is_empty());
        if self.has_surfaces {
            self.nearness.fill(Floats::splat(simd, 0.0));
            self.farthest.fill(Floats::splat(simd, 0.0));
        }
        self.has_surfaces = has(Layer::Large) || has(Layer::Surfaces);
        self.draw_nearest_first(bin, order);
        self.draw_layer(bin, Layer::Surfaces);
        self.shade(has(Layer::Backdrop));
        self.draw_layer(bin, Layer::Backdrop);
        self.draw_layer(bin, Layer::Blended);
    }

    /// Draws the large triangles by their farthest corners, so that hidden pixels cost little.
    fn draw_nearest_first(&mut self, bin: usize, order: &mut Vec<u64>) {
        /// Bits of a key that hold the index within the batch; the batch's own come next.
        const INDEX_BITS: u32 = 28;
        const PLACE_BITS: u32 = 40;
        let batches = self.scene.batches;
        order.clear();
        for (number, batch) in batches.iter().enumerate() {
            let pieces = batch.bins[bin][Layer::Large as usize].iter();
            order.extend(pieces.zip((number as u64) << INDEX_BITS..).map(|(piece, place)| {
                let [a, b, c] = each!(i in [0, 1, 2] => batch.points[piece.corners[i] as usize][2]);
                u64::from(!a.min(b).min(c) >> (PLACE_BITS - 32)) << PLACE_BITS | place
            }));
        }
        order.sort_unstable();
        for key in order {
            let place = *key % (1 << PLACE_BITS);
            let batch = &batches[(place >> INDEX_BITS) as usize];
            self.add(
                batch,
                &batch.bins[bin][Layer::Large as usize][place as usize % (1 << INDEX_BITS)],
            );
        }
        self.finish();
    }

    fn draw_layer(&mut self, bin: usize, layer: Layer) {
        for batch in self.scene.batches {
            for piece in &batch.bins[bin][layer as usize] {
                self.add(batch, piece);
            }
        }
        self.finish();
    }

    #[inline(always)]
    fn add(&mut self, batch: &Batch, piece: &Piece) {
        let paint = &self.scene.list.paints[piece.paint as usize];
        if paint.primitive == Primitive::Rectangle {
            if !self.waiting.is_empty() {
                self.draw_triangles();
            }
            self.draw_rectangle(batch, piece);
        } else {
            self.waiting.push(batch, piece, paint.texture.is_some());
            if self.waiting.is_full() {
                self.draw_triangles();
            }
        }
    }

    /// Draws whatever is still queued.
    fn finish(&mut self) {
        if !self.waiting.is_empty() {
            self.draw_triangles();
        }
        self.flush();
    }

    /// Copies its pixels, less the margin, to its place in a row of tiles. It may spill into the
    /// next tile's place, which is drawn later.
    fn copy_to(&self, band: &mut [u32]) {
        let Grid { margin, pixels: [width, _], .. } = self.scene.grid;
        let left = (self.origin[0] + margin) as usize;
        vectorized!(self.simd, {
            for (y, line) in (margin as usize..).zip(band.chunks_exact_mut(width as usize)) {
                let mut row = each!(i in [0, 1, 2, 3] => self.sixteen_pixels(y, i) & 0xff_ffff);
                if margin == MARGIN {
                    row = each!(i in [0, 1, 2, 3] => row[i].slide::<{ MARGIN as usize }>(row[(i + 1) % 4]));
                }
                let line = &mut line[left..];
                if let Some(whole) = line.first_chunk_mut::<{ TILE as usize }>() {
                    each!(i in [0, 1, 2, 3] => row[i].store_slice(&mut whole[i * LANES..][..LANES]));
                } else {
                    line.copy_from_slice(
                        &each!(i in [0, 1, 2, 3] => *row[i]).as_flattened()[..line.len()],
                    );
                }
            }
        });
    }

    /// A quarter of row `y`, from four blocks.
    #[inline(always)]
    fn sixteen_pixels(&self, y: usize, quarter: usize) -> Words<S> {
        let blocks = &self.color[y / 4 % SIDE * SIDE + quarter * 4..][..4];
        let [a, b, c, d] = each!(i in [0, 1, 2, 3] => u32x4::load_array_ref(self.simd, &blocks[i].as_chunks().0[y % 4]));
        a.combine(b).combine(c.combine(d))
    }
}
