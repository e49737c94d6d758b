//! From shapes to pieces: triangles and rectangles on the picture, filed under their tiles.

mod bins;
mod clip;
mod flat;
mod meshes;

use fearless_simd::Simd;
use glam::DVec3;

use super::DrawList;
use super::lens::{Grid, Lens};
use super::list::Shape;
use super::plan::Job;
pub(super) use bins::{Bin, Layer, Piece};
use clip::Corner;

/// A projected vertex: the bits of x and y in subpixels, of its nearness (one over its depth), and
/// its colour. The colour's top byte is alpha, or for a surface its sunlight and flags.
pub(super) type Point = [u32; 4];

/// A face gets this share of the sunlight when edge on, so that no two sides of a box look alike...
const GRAZING_LIGHT: f32 = 0.45;
/// ...and this much more for each unit of cosine.
const LIGHT_PER_COSINE: f32 = 0.68;

/// What all shapes of a frame are projected with.
pub(super) struct Stage<'a> {
    list: &'a DrawList,
    lens: &'a Lens,
    grid: Grid,
    to_sun: DVec3,
    /// Factors on red, green and blue.
    sunlight: [f32; 3],
    shadow: [f32; 3],
}

impl<'a> Stage<'a> {
    pub fn new(list: &'a DrawList, lens: &'a Lens, grid: Grid) -> Self {
        let sun = list.atmosphere.sun;
        let [sunlight, shadow] =
            [sun.color, sun.shadow].map(|c| c.shares().map(|share| share as f32));
        Self { list, lens, grid, to_sun: (-sun.direction).normalize_or(DVec3::Z), sunlight, shadow }
    }
}

/// One thread's share of a frame's pieces.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Batch {
    pub points: Vec<Point>,
    /// The bits of each textured point's texture coordinates, at the same index.
    pub uvs: Vec<[u32; 2]>,
    /// One for each tile, row by row.
    pub bins: Vec<Bin>,
    pub triangles: usize,
    pub rectangles: usize,
    /// The polygon being clipped, and space for the next version of it.
    polygons: [Vec<Corner>; 2],
}

impl Batch {
    /// Replaces its pieces with those of `jobs`.
    #[inline(never)]
    pub fn fill<S: Simd>(&mut self, simd: S, stage: &Stage, jobs: &[Job]) {
        self.points.clear();
        self.uvs.clear();
        self.bins.resize_with(stage.grid.count(), Bin::default);
        self.bins.iter_mut().flatten().for_each(Vec::clear);
        (self.triangles, self.rectangles) = (0, 0);
        for job in jobs {
            let draw = &stage.list.draws[job.draw as usize];
            match &draw.shape {
                Shape::Mesh(mesh, transform) => {
                    let mesh = stage.list.mesh_of(mesh);
                    self.add_cluster(simd, stage, draw, mesh, job.cluster as usize, transform);
                }
                Shape::Billboard(billboard) => self.add_billboard(stage, draw, billboard),
                Shape::Line { ends, width } => self.add_line(stage, draw, *ends, *width),
                Shape::OverlayRect { rect, uv } => self.add_overlay_rect(stage, draw, *rect, *uv),
                Shape::OverlayTriangle(corners) => self.add_overlay_triangle(stage, draw, corners),
            }
        }
    }

    /// Adds a point, and gives its index.
    fn add_point(&mut self, point: Point, uv: [f32; 2]) -> u32 {
        self.uvs.resize(self.points.len(), [0; 2]);
        self.uvs.push([uv[0].to_bits(), uv[1].to_bits()]);
        self.points.push(point);
        self.points.len() as u32 - 1
    }
}
