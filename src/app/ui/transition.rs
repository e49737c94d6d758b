//! Changes of scene. The change itself is instant; the last picture of the old scene is kept, and
//! gives way to the new one in a pattern. So nothing waits for a transition, and any two compose.

use crate::math::{VIEW_HEIGHT, VIEW_WIDTH, palette};
use crate::raster::Picture;

const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// The width of a diamond, in view pixels.
const DIAMOND: u32 = 30;

/// The pattern of a transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wipe {
    /// A quick dither, between menus.
    Flick,
    /// A slower one, between backdrops.
    Dissolve,
    /// Dark diamonds that sweep across, into and out of a room.
    Diamonds,
}

impl Wipe {
    fn steps(self) -> u32 {
        match self {
            Self::Flick => 6,
            Self::Dissolve => 14,
            Self::Diamonds => 24,
        }
    }

    /// When a view pixel stops showing the old picture and when it starts showing the new, 0 to 1.
    fn times(self, x: u32, y: u32) -> (f32, f32) {
        if self != Self::Diamonds {
            let time = f32::from(BAYER[y as usize % 4][x as usize % 4]) / 16.0;
            return (time, time);
        }
        let from_middle = |along: u32| (along % DIAMOND).abs_diff(DIAMOND / 2);
        let within = (from_middle(x) + from_middle(y)) as f32 / DIAMOND as f32;
        let across = (x + y / 2) as f32 / (VIEW_WIDTH + VIEW_HEIGHT / 2) as f32;
        let covered = 0.5 * across + 0.22 * within;
        (covered, covered + 0.26)
    }
}

/// A transition under way.
pub struct Transition {
    wipe: Wipe,
    old: Picture,
    age: u32,
}

impl Transition {
    pub fn new(wipe: Wipe, old: Picture) -> Self {
        Self { wipe, old, age: 0 }
    }

    /// Moves it on. Returns whether it is over.
    pub fn step(&mut self) -> bool {
        self.age += 1;
        self.age >= self.wipe.steps()
    }

    /// The new picture, under what is left of the old.
    pub fn over(&self, new: &Picture) -> Picture {
        let mut new = new.clone();
        if new.size() != self.old.size() {
            return new;
        }
        let now = self.age as f32 / self.wipe.steps() as f32;
        let width = new.size().width() as usize;
        let scale = (width / VIEW_WIDTH as usize).max(1);
        let rows = new.pixels_mut().chunks_mut(width).zip(self.old.pixels().chunks(width));
        for (y, (new, old)) in rows.enumerate() {
            for (x, (new, old)) in new.chunks_mut(scale).zip(old.chunks(scale)).enumerate() {
                let (covered, uncovered) = self.wipe.times(x as u32, (y / scale) as u32);
                if now <= covered {
                    new.copy_from_slice(old);
                } else if now <= uncovered {
                    new.fill(palette::INK.to_hex());
                }
            }
        }
        new
    }
}
