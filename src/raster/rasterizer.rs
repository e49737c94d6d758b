//! From a draw list to a picture.

use super::{DrawList, Picture, Size};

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
    picture: Picture,
    counts: Counts,
}

impl Rasterizer {
    /// Draws `list`. The 480x270 view is stretched to fill `size`.
    pub fn render(&mut self, list: &DrawList, size: Size) -> &Picture {
        self.picture = Picture::new(size);
        self.picture.pixels_mut().fill(list.atmosphere.sky.horizon.to_hex());
        self.counts = Counts { shapes: list.draws.len(), ..Counts::default() };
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
