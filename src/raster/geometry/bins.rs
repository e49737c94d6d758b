//! Filing pieces under the tiles that they touch.

use super::Batch;
use crate::raster::Cull;
use crate::raster::lens::{Grid, SUBPIXEL_BITS, TILE};
use crate::raster::list::Draw;
use crate::raster::paint::Pass;

/// A solid triangle whose box has this many pixels may hide enough to be worth sorting.
pub(super) const LARGE_AREA: i32 = 200;

/// A triangle or rectangle.
#[derive(Clone, Copy)]
pub(in crate::raster) struct Piece {
    /// Indices into its batch's points.
    pub corners: [u32; 3],
    pub paint: u32,
}

/// A tile's lists of pieces, in the order that it draws them.
#[derive(Clone, Copy)]
pub(in crate::raster) enum Layer {
    /// Large solid triangles, which the tile sorts.
    Large,
    /// All other surfaces.
    Surfaces,
    Backdrop,
    Blended,
}

impl Layer {
    #[inline(always)]
    pub(super) fn of(pass: Pass, large: bool) -> Self {
        match pass {
            Pass::Solid if large => Self::Large,
            Pass::Backdrop => Self::Backdrop,
            _ if pass.is_surface() => Self::Surfaces,
            _ => Self::Blended,
        }
    }
}

/// The pieces that touch a tile, by [`Layer`].
pub(in crate::raster) type Bin = [Vec<Piece>; 4];

/// The columns and rows of tiles that a piece's box touches.
#[derive(Clone, Copy)]
pub(super) struct Tiles {
    pub first: [i32; 2],
    pub last: [i32; 2],
}

/// The tiles under the box from `min` up to `max`, in subpixels, and how many pixels have their
/// centres in it. `None` if none has.
#[inline(always)]
fn reach(grid: &Grid, min: [i32; 2], max: [i32; 2]) -> Option<(Tiles, i32)> {
    let Grid { margin, tiles, pixels, .. } = *grid;
    let from = each!(i in [0, 1] => (((min[i] - 1) >> SUBPIXEL_BITS) + 1).max(-margin));
    let to = each!(i in [0, 1] => ((max[i] - 1) >> SUBPIXEL_BITS).min(pixels[i] - 1 + margin));
    (from[0] <= to[0] && from[1] <= to[1]).then(|| {
        let first = each!(i in [0, 1] => grid.tile_at((from[i] - margin).max(0)));
        let last = each!(i in [0, 1] => grid.tile_at(to[i] + margin).min(tiles[i] - 1));
        (Tiles { first, last }, (to[0] - from[0] + 1) * (to[1] - from[1] + 1))
    })
}

impl Batch {
    fn place(&self, point: u32) -> [i32; 2] {
        let [x, y, ..] = self.points[point as usize];
        [x as i32, y as i32]
    }

    /// Files the rectangle between two points.
    pub(super) fn file_rectangle(&mut self, grid: &Grid, draw: &Draw, [min, max]: [u32; 2]) {
        let Some((tiles, _)) = reach(grid, self.place(min), self.place(max)) else { return };
        let piece = Piece { corners: [min, max, max], paint: draw.paint };
        self.rectangles += 1;
        self.file(grid, tiles, Layer::of(draw.pass, false), piece, |_, _| true);
    }

    /// Files a triangle of any size, unless it is culled.
    pub(super) fn file_triangle(
        &mut self,
        grid: &Grid,
        draw: &Draw,
        mut corners: [u32; 3],
        cull: Cull,
    ) {
        let mut places = each!(i in [0, 1, 2] => self.place(corners[i]));
        let area = inwardness(places[0], places[1], places[2]);
        if area == 0 || (area < 0 && cull == Cull::Back) {
            return;
        }
        if area < 0 {
            corners.swap(1, 2);
            places.swap(1, 2);
        }
        let [a, b, c] = places;
        let min = each!(i in [0, 1] => a[i].min(b[i]).min(c[i]));
        let max = each!(i in [0, 1] => a[i].max(b[i]).max(c[i]));
        let Some((tiles, pixels)) = reach(grid, min, max) else { return };
        let touches = |column: i32, row: i32| {
            let reaches_inside = |from: [i32; 2], to: [i32; 2]| {
                let x = grid.origin(column) + if from[1] > to[1] { TILE - 1 } else { 0 };
                let y = grid.origin(row) + if to[0] > from[0] { TILE - 1 } else { 0 };
                inwardness(from, to, [x << SUBPIXEL_BITS, y << SUBPIXEL_BITS]) >= 0
            };
            reaches_inside(a, b) & reaches_inside(b, c) & reaches_inside(c, a)
        };
        self.triangles += 1;
        let layer = Layer::of(draw.pass, pixels >= LARGE_AREA);
        self.file(grid, tiles, layer, Piece { corners, paint: draw.paint }, touches);
    }

    #[inline(always)]
    pub(super) fn file(
        &mut self,
        grid: &Grid,
        tiles: Tiles,
        layer: Layer,
        piece: Piece,
        touches: impl Fn(i32, i32) -> bool,
    ) {
        for row in tiles.first[1]..tiles.last[1] + 1 {
            for column in tiles.first[0]..tiles.last[0] + 1 {
                if touches(column, row) {
                    self.bins[(row * grid.tiles[0] + column) as usize][layer as usize].push(piece);
                }
            }
        }
    }
}

/// Twice the area of the triangle: positive if `point` is inside a clockwise edge.
#[inline(always)]
fn inwardness(from: [i32; 2], to: [i32; 2], point: [i32; 2]) -> i64 {
    let [edge, offset] =
        each!(p in [to, point] => [i64::from(p[0] - from[0]), i64::from(p[1] - from[1])]);
    edge[0] * offset[1] - edge[1] * offset[0]
}
