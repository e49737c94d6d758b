//! Times zfloor and its peers in turn, round after round, and prints the ratios of best times.

mod llvmpipe;
mod pairs;
#[path = "../../support/mod.rs"]
mod support;
mod terrain;

use std::num::NonZeroU32;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// The rasteriser beside Mesa's llvmpipe. It needs `cc` and OSMesa's headers.
    Raster,
    /// Overlapping pairs beside parry3d's BVH.
    Pairs,
    /// Chunk meshing beside fast-surface-nets.
    Terrain,
}

#[derive(Parser)]
struct Options {
    /// The one comparison to run. The default is all.
    part: Option<Part>,
    /// Turns that each side gets.
    #[arg(long, default_value = "5")]
    rounds: NonZeroU32,
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let wanted = |part| options.part.is_none_or(|chosen| chosen == part);
    if wanted(Part::Raster) {
        llvmpipe::run(options.rounds.get())?;
    }
    if wanted(Part::Pairs) {
        pairs::run(options.rounds.get())?;
    }
    if wanted(Part::Terrain) {
        terrain::run();
    }
    Ok(())
}
