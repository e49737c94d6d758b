//! Where the view lies in a window: centred, and enlarged by a whole number so pixels stay even.

use glam::{UVec2, uvec2};

use crate::math::{DVec2, VIEW_HEIGHT, VIEW_WIDTH};

const VIEW: UVec2 = uvec2(VIEW_WIDTH, VIEW_HEIGHT);

/// The place of the picture in a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    window: UVec2,
    corner: UVec2,
    size: UVec2,
    detail: u32,
}

impl Viewport {
    /// The most times the view's size that is rendered.
    pub const MOST_DETAIL: u32 = 4;

    /// The fit in a window of a picture `detail` times the view's size.
    ///
    /// The detail is lowered to what the window can show, and raised where that fills more of it.
    /// Only a window smaller than the view gets a scale that is not whole.
    pub fn new(window: UVec2, detail: u32) -> Self {
        let window = window.max(UVec2::ONE);
        let room = (window / VIEW).min_element();
        let most = room.clamp(1, Self::MOST_DETAIL);
        let scale = |detail: u32| room / detail * detail;
        let detail = (detail.clamp(1, most)..=most).rev().max_by_key(|&d| scale(d)).unwrap_or(1);
        let size = match room {
            0 => uvec2(window.y * VIEW.x / VIEW.y, window.x * VIEW.y / VIEW.x),
            _ => VIEW * scale(detail),
        };
        let size = size.clamp(UVec2::ONE, window);
        Self { window, corner: (window - size) / 2, size, detail }
    }

    /// The size of the window.
    pub fn window(&self) -> UVec2 {
        self.window
    }

    /// How many times the view's size the picture should be.
    pub fn detail(&self) -> u32 {
        self.detail
    }

    /// The place in the view that a pixel of the window shows.
    pub fn to_view(&self, pixel: DVec2) -> DVec2 {
        (pixel - self.corner.as_dvec2()) * VIEW.as_dvec2() / self.size.as_dvec2()
    }

    /// Copies a picture of size `from` to its place among the pixels of the window.
    pub fn blit(&self, picture: &[u32], from: UVec2, window: &mut [u32]) {
        let [from, size, corner] = [from, self.size, self.corner].map(UVec2::as_usizevec2);
        let stride = self.window.x as usize;
        let mut last_row = None;
        for y in 0..size.y {
            let start = (corner.y + y) * stride + corner.x;
            let row = y * from.y / size.y;
            if last_row.replace(row) == Some(row) {
                window.copy_within(start - stride..start - stride + size.x, start);
            } else {
                stretch(&picture[row * from.x..][..from.x], &mut window[start..][..size.x]);
            }
        }
    }
}

fn stretch(from: &[u32], to: &mut [u32]) {
    if to.len() == from.len() {
        to.copy_from_slice(from);
    } else if to.len().is_multiple_of(from.len()) {
        let scale = to.len() / from.len();
        to.chunks_exact_mut(scale).zip(from).for_each(|(run, &pixel)| run.fill(pixel));
    } else {
        let width = to.len();
        to.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = from[x * from.len() / width]);
    }
}
