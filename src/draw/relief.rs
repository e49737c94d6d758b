//! A mask as rectangles and the walls around them, ready to be pulled up into a prism.

use std::collections::HashMap;

use glam::{DVec2, IVec2, ivec2};

use crate::collision::Mask;
use crate::raster::Rect;

/// The most rectangles and walls in one relief. A busier mask is drawn at half the detail, and so on.
const MAX_PARTS: usize = 8192;
/// How many pixels each way a wall looks to find the slope of the shape that it is a step in.
const SMOOTHING: i32 = 3;

/// A straight stretch of a mask's edge, from left to right as seen from outside.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub ends: [DVec2; 2],
    /// The way that the shape faces here, so that the steps of a curve are lit as the curve.
    pub normal: DVec2,
}

/// Coordinates are mask pixels from the origin.
#[derive(Default)]
pub(super) struct Relief {
    pub rects: Vec<Rect>,
    pub walls: Vec<Wall>,
}

/// The box around a mask's pixels, from its origin.
pub(super) fn mask_extent(mask: &Mask) -> Rect {
    let area = mask.pixel_box();
    let corner = |x, y| (ivec2(x, y) - mask.origin()).as_dvec2();
    Rect { min: corner(area.left, area.top), max: corner(area.right + 1, area.bottom + 1) }
}

impl Relief {
    pub fn of(mask: &Mask) -> Self {
        (0..13).find_map(|halvings| Cells::new(mask, 1 << halvings).relief()).unwrap_or_default()
    }

    pub fn triangle_count(&self) -> usize {
        4 * (self.rects.len() + self.walls.len())
    }
}

/// A mask seen in squares of `size` pixels, each as set as its middle.
struct Cells<'a> {
    mask: &'a Mask,
    size: i32,
    first: IVec2,
    count: IVec2,
    extent: Rect,
}

impl<'a> Cells<'a> {
    fn new(mask: &'a Mask, size: i32) -> Self {
        let (area, extent) = (mask.pixel_box(), mask_extent(mask));
        let count = ((extent.max - extent.min) / f64::from(size)).ceil().as_ivec2();
        Self { mask, size, first: ivec2(area.left, area.top), count, extent }
    }

    fn is_set(&self, cell: IVec2) -> bool {
        let pixel = self.first + cell * self.size + self.size / 2;
        self.mask.get(pixel.x, pixel.y)
    }

    fn corner(&self, cell: IVec2) -> DVec2 {
        (self.extent.min + (cell * self.size).as_dvec2()).min(self.extent.max)
    }

    fn relief(&self) -> Option<Relief> {
        let mut relief = Relief { rects: self.rects()?, walls: Vec::new() };
        for out in IVec2::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let along = out.perp().abs();
            for line in 0..self.count.dot(out.abs()) {
                let cell = |i| out.abs() * line + along * i;
                let open = |i| self.is_set(cell(i)) && !self.is_set(cell(i) + out);
                let walls = runs(self.count.dot(along), open)
                    .map(|(from, to)| self.wall(cell(from), cell(to), out));
                relief.walls.extend(walls);
                if relief.rects.len() + relief.walls.len() > MAX_PARTS {
                    return None;
                }
            }
        }
        Some(relief)
    }

    /// Runs of set cells, each merged with the same run in the row above.
    fn rects(&self) -> Option<Vec<Rect>> {
        let (mut rects, mut above) = (Vec::<Rect>::new(), HashMap::new());
        for y in 0..self.count.y {
            let mut row = HashMap::new();
            for run in runs(self.count.x, |x| self.is_set(ivec2(x, y))) {
                let (min, max) = (self.corner(ivec2(run.0, y)), self.corner(ivec2(run.1, y + 1)));
                let index = above.get(&run).copied().unwrap_or(rects.len());
                match rects.get_mut(index) {
                    Some(rect) => rect.max = max,
                    None => rects.push(Rect { min, max }),
                }
                row.insert(run, index);
            }
            if rects.len() > MAX_PARTS {
                return None;
            }
            above = row;
        }
        Some(rects)
    }

    /// The wall on the side `out` of the cells from `from` up to but not including `to`.
    fn wall(&self, from: IVec2, to: IVec2, out: IVec2) -> Wall {
        let mut ends = [from, to].map(|cell| self.corner(cell + out.max(IVec2::ZERO)));
        if (to - from).perp().dot(out) < 0 {
            ends.reverse();
        }
        let around = (-SMOOTHING..=SMOOTHING)
            .flat_map(|y| (-SMOOTHING..=SMOOTHING).map(move |x| ivec2(x, y)));
        let middle = (from + to - out.perp().abs()) / 2;
        let open: IVec2 = around.filter(|&offset| !self.is_set(middle + offset)).sum();
        let is_step = (to - from).element_sum() <= 2 * SMOOTHING && open.dot(out) > 0;
        Wall { ends, normal: if is_step { open } else { out }.as_dvec2().normalize() }
    }
}

/// The half-open stretches of `0..count` over which `holds` is true.
fn runs(count: i32, holds: impl Fn(i32) -> bool) -> impl Iterator<Item = (i32, i32)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let from = (next..count).find(|&i| holds(i))?;
        next = (from..count).find(|&i| !holds(i)).unwrap_or(count);
        Some((from, next))
    })
}
