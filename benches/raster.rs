//! Times the rasteriser on five still scenes. `benches/peers` runs llvmpipe on the same ones.

mod support;

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Parser;
use support::scenes::Scene;
use zfloor::internals::raster::{SimdLevel, Size};

#[derive(Parser)]
struct Options {
    /// Only the scenes whose names contain this.
    #[arg(default_value = "")]
    scene: String,
    /// The vector instructions to use, such as avx2. The default is the widest.
    #[arg(long, value_parser = simd_level)]
    simd: Option<SimdLevel>,
    /// Milliseconds to spend on each line.
    #[arg(long, default_value_t = 400)]
    time: u32,
    /// Set by `cargo bench`. Under `cargo test` nothing is timed.
    #[arg(long, hide = true)]
    bench: bool,
}

fn simd_level(name: &str) -> Result<SimdLevel, String> {
    let levels = SimdLevel::available();
    let names: Vec<_> = levels.iter().map(|level| level.name()).collect();
    let found = levels.into_iter().find(|level| level.name() == name);
    found.ok_or_else(|| format!("this processor has {}", names.join(", ")))
}

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    let (simd, budget) =
        (options.simd.unwrap_or_default(), Duration::from_millis(options.time.into()));
    let mut thread_counts = vec![1, 2, rayon::current_num_threads().max(2)];
    thread_counts.dedup();
    for scene in Scene::all().iter().filter(|scene| scene.name.contains(&options.scene)) {
        for size in [1, 2, 4].map(Size::scaled_view) {
            for threads in thread_counts.iter().copied().filter_map(NonZeroUsize::new) {
                let (_, times) = support::measure(scene, size, simd, threads, budget);
                println!(
                    "scene={} size={size} threads={threads} median_ms={:.3} min_ms={:.3} frames={} simd={}",
                    scene.name,
                    times[times.len() / 2],
                    times[0],
                    times.len(),
                    simd.name(),
                );
            }
        }
    }
}
