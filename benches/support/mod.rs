//! What the benchmarks share.

pub mod scenes;

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use scenes::Scene;
use zfloor::internals::raster::{DrawList, Picture, Rasterizer, SimdLevel, Size};

const WARM_UP_FRAMES: usize = 3;
const LEAST_FRAMES: usize = 9;

/// The milliseconds that `job` takes.
pub fn time(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64() * 1e3
}

/// Draws `scene` again and again for `budget`. Gives its picture and the times, shortest first.
pub fn measure(
    scene: &Scene,
    size: Size,
    simd: SimdLevel,
    threads: NonZeroUsize,
    budget: Duration,
) -> (Picture, Vec<f64>) {
    let mut list = DrawList::default();
    let mut rasterizer = Rasterizer::default().with_simd(simd).with_threads(threads);
    let mut frame = || {
        scene.draw(&mut list);
        rasterizer.render(&list, size);
    };
    (0..WARM_UP_FRAMES).for_each(|_| frame());
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < LEAST_FRAMES || start.elapsed() < budget {
        times.push(time(&mut frame));
    }
    times.sort_by(f64::total_cmp);
    (rasterizer.picture().clone(), times)
}
