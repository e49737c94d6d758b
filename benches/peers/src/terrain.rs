//! Meshes 32³ chunks with normals, beside `fast-surface-nets` on the same fields.
//!
//! The mesher is private to zfloor, so its source files are compiled in here as they are.
#![expect(dead_code, reason = "the files also hold what collision and editing need")]

#[path = "../../../src/terrain/chunk.rs"]
mod chunk;
#[path = "../../../src/terrain/contour.rs"]
mod contour;
#[path = "../../../src/terrain/octree.rs"]
mod octree;
#[path = "../../../src/terrain/patch.rs"]
mod patch;
#[path = "../../../src/terrain/soil.rs"]
mod soil;

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

use chunk::{CORNERS, Grid, quantize};
use contour::{Detail, Surface};
use fast_surface_nets::ndshape::ConstShape3u32;
use fast_surface_nets::{SurfaceNetsBuffer, surface_nets};
use glam::{IVec3, Vec3, ivec3, vec3};
use octree::SIDE;
use soil::Soil;

/// A signed distance in voxels.
type Field = fn(Vec3) -> f32;

const DETAIL: Detail = Detail { tolerance: 0.5, widest: 32 };
const RUNS: usize = 501;

fn hills(at: Vec3) -> f32 {
    let height = |x: f32, y: f32| {
        16.0 + 4.0 * (x / 9.0).sin() * (y / 11.0 + 0.5).cos() + 1.2 * (x / 5.0 - y / 6.0).sin()
    };
    let (x, y) = (at.x, at.y);
    let slope =
        vec3(height(x + 0.5, y) - height(x - 0.5, y), height(x, y + 0.5) - height(x, y - 0.5), 1.0);
    (at.z - height(x, y)) / slope.length()
}

fn ball(at: Vec3) -> f32 {
    at.distance(Vec3::splat(16.2)) - 13.0
}

fn craters(at: Vec3) -> f32 {
    let centres = [vec3(8.0, 9.0, 19.0), vec3(22.0, 12.0, 17.0), vec3(15.0, 24.0, 14.0)];
    centres.into_iter().fold(hills(at), |field, centre| field.max(4.0 - at.distance(centre)))
}

/// The median time of a job, in microseconds.
fn time<T>(mut job: impl FnMut() -> T) -> f64 {
    let mut times = [0.0; RUNS].map(|_| {
        let start = Instant::now();
        black_box(job());
        start.elapsed().as_secs_f64() * 1e6
    });
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

/// The mean and the greatest distance from the field of the corners, edges and middles of triangles.
fn error(field: Field, triangles: impl Iterator<Item = [Vec3; 3]>) -> String {
    let samples = triangles.flat_map(|[a, b, c]| {
        [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0]
    });
    let errors: Vec<f32> = samples.map(|at| field(at).abs()).collect();
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    format!("{mean:.2} / {:.2}", errors.into_iter().fold(0.0, f32::max))
}

/// The field at the corners of the chunk with that key.
fn sample(field: Field, key: IVec3) -> Vec<f32> {
    let corner = |i: usize| [i, i / CORNERS, i / CORNERS / CORNERS].map(|n| (n % CORNERS) as f32);
    (0..CORNERS.pow(3)).map(|i| field(Vec3::from(corner(i)) + (key * SIDE).as_vec3())).collect()
}

fn grid(field: Field, key: IVec3) -> Grid {
    let distances = sample(field, key).into_iter().map(|distance| quantize(distance.into()));
    Grid { distances: distances.collect(), ..Grid::air() }
}

fn compare(name: &str, field: Field) {
    let samples = sample(field, IVec3::ZERO);
    let shape = ConstShape3u32::<33, 33, 33>;
    let mut net = SurfaceNetsBuffer::default();
    let peer = time(|| surface_nets(black_box(&samples), &shape, [0; 3], [32; 3], &mut net));
    let triangles = net.indices.as_chunks::<3>().0;
    let strays =
        error(field, triangles.iter().map(|t| t.map(|i| net.positions[i as usize].into())));
    println!("| {name} | fast-surface-nets | {peer:.0} | | {} | {strays} |", triangles.len());

    // The chunk's share of its seams counts too, or large cells would leave its edges bare.
    let keys = (0..27).map(|i| ivec3(i % 3, i / 3 % 3, i / 9) - 1);
    let around: HashMap<_, _> =
        keys.map(|key| (key, Surface::new(&grid(field, key).to_chunk(), key, DETAIL))).collect();
    let grid = grid(field, IVec3::ZERO);
    let chunk = grid.to_chunk();
    let mesh = || {
        let surface = Surface::new(black_box(&chunk), IVec3::ZERO, DETAIL);
        [surface.interior(), surface.seam(|offset| around.get(&offset))].concat()
    };
    let (own, packing, triangles) = (time(mesh), time(|| black_box(&grid).to_chunk()), mesh());
    let strays = error(field, triangles.iter().map(|t| t.map(|point| point.position)));
    println!("| {name} | zfloor | {own:.0} | {packing:.0} | {} | {strays} |", triangles.len());
}

pub fn run() {
    println!(
        "| Field | Mesher | Meshing, µs | Packing the octree, µs | Triangles | Error in voxels, mean / worst |"
    );
    println!("|---|---|--:|--:|--:|--:|");
    compare("rolling hills", hills);
    compare("hills with craters", craters);
    compare("ball", ball);
}
