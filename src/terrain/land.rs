//! A slab of rolling hills: the ground that other shapes are added to.

use glam::{DVec2, DVec3, IVec3, Vec3Swizzles, dvec2, ivec3};

use super::chunk::{CORNERS, Grid, REACH, quantize};
use super::{Theme, noise};
use crate::math::Bounds;

/// The share of the way from the centre to the edge at which the rim begins.
const RIM_START: f64 = 0.62;
/// The width of the rim's crags, as a share of the hills'.
const CRAG_WIDTH: f64 = 0.55;

/// A rectangle of hills. Sizes are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Land {
    /// The middle of the rectangle, at the hills' mean height.
    pub centre: DVec3,
    /// Its length along x and y.
    pub extent: DVec2,
    /// The edge of a voxel.
    pub voxel: f64,
    /// Chooses the hills.
    pub seed: u32,
    /// The most that hills rise above the mean, and valleys sink below it.
    pub hills: f64,
    /// About how far it is from a hilltop to a valley.
    pub hill_width: f64,
    /// The height of the mountains along the edge. Below 0 the edge sinks, as an island's does.
    pub rim: f64,
    /// The thickness of the rock under the deepest valley.
    pub depth: f64,
    /// The colours of all the terrain.
    pub theme: Theme,
}

impl Default for Land {
    fn default() -> Self {
        Self {
            centre: DVec3::ZERO,
            extent: DVec2::splat(3072.0),
            voxel: super::DEFAULT_VOXEL,
            seed: 0,
            hills: 64.0,
            hill_width: 400.0,
            rim: 360.0,
            depth: 128.0,
            theme: Theme::default(),
        }
    }
}

impl Land {
    pub(super) fn bounds(&self) -> Bounds {
        let (half, hills) = (self.extent.abs() / 2.0, self.hills.abs());
        let min = (-half).extend(self.rim.min(0.0) - hills - self.depth.abs());
        Bounds { min, max: half.extend(self.rim.max(0.0) + hills) }.moved(self.centre)
    }

    fn height(&self, at: DVec2) -> f64 {
        let offset = at - self.centre.xy();
        let place = offset / self.hill_width.max(self.voxel);
        let rolling = self.centre.z + self.hills * noise::hills(self.seed, place);
        // Fourth powers make the rim a square with round corners.
        let outward = offset / (self.extent / 2.0);
        let outward = (outward * outward).length().sqrt();
        let up = ((outward - RIM_START) / (1.0 - RIM_START)).min(1.0);
        if up <= 0.0 {
            return rolling;
        }
        let crags = 1.0 - noise::hills(!self.seed, place / CRAG_WIDTH).abs();
        rolling + self.rim * up * up * (3.0 - 2.0 * up) * crags
    }

    /// The ground over one column of chunks, whose first corner is `origin` in voxels.
    pub(super) fn survey(&self, origin: IVec3) -> Survey {
        // One corner more on every side gives each its slope.
        const WIDE: usize = CORNERS + 2;
        let place =
            |x: usize, y: usize| (origin + ivec3(x as i32, y as i32, 0) - 1).xy().as_dvec2();
        let heights: Vec<f64> = (0..WIDE * WIDE)
            .map(|i| self.height(place(i % WIDE, i / WIDE) * self.voxel) / self.voxel)
            .collect();
        let (centre, half) = (self.centre.xy() / self.voxel, self.extent.abs() / 2.0 / self.voxel);
        let column = |index: usize| {
            let (x, y) = (index % CORNERS + 1, index / CORNERS + 1);
            let i = y * WIDE + x;
            let slope =
                dvec2(heights[i + 1] - heights[i - 1], heights[i + WIDE] - heights[i - WIDE]);
            Column {
                height: heights[i],
                flatness: (slope / 2.0).extend(1.0).length_recip(),
                outside: ((place(x, y) - centre).abs() - half).max_element(),
            }
        };
        let columns = (0..CORNERS * CORNERS).map(column).collect();
        Survey { columns, bottom: self.bounds().min.z / self.voxel }
    }
}

/// The ground at each corner of a chunk's floor, in voxels.
pub(super) struct Survey {
    columns: Vec<Column>,
    bottom: f64,
}

struct Column {
    height: f64,
    /// Turns a height above the ground into a distance from it.
    flatness: f64,
    /// The distance past the land's edge.
    outside: f64,
}

impl Survey {
    /// The height above which the land changes nothing.
    pub fn ceiling(&self) -> f64 {
        self.columns.iter().map(|c| c.height + REACH / c.flatness).fold(f64::MIN, f64::max)
    }

    /// Adds the land to a chunk whose floor is at `floor`.
    pub fn fill(&self, grid: &mut Grid, floor: i32) {
        let layers = grid.distances.chunks_exact_mut(CORNERS * CORNERS);
        let ceiling = self.ceiling();
        for (z, layer) in (floor..).map(f64::from).zip(layers).take_while(|(z, _)| *z < ceiling) {
            for (distance, column) in layer.iter_mut().zip(&self.columns) {
                let above = (z - column.height) * column.flatness;
                *distance = quantize(above.max(column.outside).max(self.bottom - z)).min(*distance);
            }
        }
    }
}
