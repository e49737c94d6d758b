//! From a draw list to a picture.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use fearless_simd::dispatch;

use super::geometry::{Batch, Stage};
use super::lens::{Grid, Lens};
use super::plan::Plan;
use super::tile::{Scene, Shading, draw_bands};
use super::{DrawList, Picture, SimdLevel, Size};

/// The work in a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Shapes in the draw list.
    pub shapes: usize,
    /// Triangles left after culling.
    pub triangles: usize,
    /// Upright billboards and overlay rectangles left after culling.
    pub rectangles: usize,
    /// Point lights that reach into the view.
    pub lights: usize,
}

/// Draws pictures on every core. Keep it between frames, and it keeps its memory.
#[derive(Default)]
pub struct Rasterizer {
    simd: SimdLevel,
    threads: Option<NonZeroUsize>,
    plan: Plan,
    batches: Vec<Batch>,
    picture: Picture,
    counts: Counts,
}

impl Rasterizer {
    /// The same rasteriser, sharing its work out to at most `threads` threads.
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The same rasteriser, using `simd` and not the widest instructions there are.
    #[doc(hidden)]
    pub fn with_simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// Draws `list`. The 480x270 view is stretched to fill `size`.
    pub fn render(&mut self, list: &DrawList, size: Size) -> &Picture {
        if self.picture.size() != size {
            self.picture = Picture::new(size);
        }
        let threads = self.threads.map_or_else(rayon::current_num_threads, NonZeroUsize::get);
        let (level, lens) = (self.simd.level, Lens::new(list.camera(), size));
        let shading = Shading::new(list, &lens);
        let grid = Grid::new(size, shading.needs_neighbours());

        self.plan.make(list);
        let shares = self.plan.shares(threads);
        if self.batches.len() < shares.len() {
            self.batches.resize_with(shares.len(), Batch::default);
        }
        let batches = &mut self.batches[..shares.len()];
        let stage = Stage::new(list, &lens, grid);
        share_out(threads, batches.iter_mut().zip(shares), |next| {
            while let Some((batch, jobs)) = next() {
                dispatch!(level, simd => batch.fill(simd, &stage, jobs));
            }
        });

        // From the bottom up, so that the last bands, which decide who waits, are cheap sky.
        let scene = Scene { list, batches, grid, shading: &shading };
        let bands = self.picture.pixels_mut().chunks_mut((grid.stride * grid.pixels[0]) as usize);
        share_out(threads, bands.enumerate().rev(), |next| {
            dispatch!(level, simd => draw_bands(simd, &scene, next));
        });

        self.counts = Counts {
            shapes: list.draws.len(),
            triangles: batches.iter().map(|batch| batch.triangles).sum(),
            rectangles: batches.iter().map(|batch| batch.rectangles).sum(),
            lights: shading.lamp_count(),
        };
        &self.picture
    }

    /// The picture that it drew last.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The work in that picture.
    pub fn counts(&self) -> Counts {
        self.counts
    }
}

/// Runs `worker` on up to `threads` threads, each taking the next item when it is free. The caller
/// is one of them, so work starts without waiting for a thread to wake.
fn share_out<T>(
    threads: usize,
    items: impl ExactSizeIterator<Item = T> + Send,
    worker: impl Fn(&dyn Fn() -> Option<T>) + Sync,
) {
    let helpers = threads.min(items.len()).saturating_sub(1);
    let items = Mutex::new(items);
    let work = || worker(&|| items.lock().ok()?.next());
    if helpers == 0 {
        return work();
    }
    rayon::in_place_scope(|scope| {
        (0..helpers).for_each(|_| scope.spawn(|_| work()));
        work();
    });
}
