//! A rendered picture and its size.

use std::fmt;
use std::str::FromStr;

use crate::math::{Color, VIEW_HEIGHT, VIEW_WIDTH};

/// The width and height of a picture or texture, each from 1 to [`Size::MAX_SIDE`] pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u32,
    height: u32,
}

/// A size that no picture can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is WIDTHxHEIGHT, each from 1 to {}, such as 960x540", Size::MAX_SIDE)]
pub struct BadSize;

impl Size {
    /// The longest side.
    pub const MAX_SIDE: u32 = 4096;
    /// One pixel for each of the view's.
    pub const VIEW: Self = Self { width: VIEW_WIDTH, height: VIEW_HEIGHT };

    /// That size, if it is within the limits.
    pub fn new(width: u32, height: u32) -> Result<Self, BadSize> {
        let sides = 1..=Self::MAX_SIDE;
        let allowed = sides.contains(&width) && sides.contains(&height);
        allowed.then_some(Self { width, height }).ok_or(BadSize)
    }

    /// The view's size times `scale`, which is kept from 1 to 8.
    pub fn scaled_view(scale: u32) -> Self {
        let scale = scale.clamp(1, Self::MAX_SIDE / VIEW_WIDTH);
        Self { width: VIEW_WIDTH * scale, height: VIEW_HEIGHT * scale }
    }

    /// Pixels in a row.
    pub fn width(self) -> u32 {
        self.width
    }

    /// Rows.
    pub fn height(self) -> u32 {
        self.height
    }

    /// Pixels in all.
    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::VIEW
    }
}

impl FromStr for Size {
    type Err = BadSize;

    fn from_str(text: &str) -> Result<Self, BadSize> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(BadSize)?;
        let side = |text: &str| text.trim().parse().map_err(|_| BadSize);
        Self::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Rows of `0xRRGGBB` pixels, from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: Size,
    pixels: Vec<u32>,
}

impl Picture {
    /// A black picture.
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![0; size.area()] }
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its pixels, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Its pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// The colour in column `x` of row `y`, if there is such a pixel.
    pub fn get(&self, x: u32, y: u32) -> Option<Color> {
        let inside = x < self.size.width && y < self.size.height;
        inside.then(|| Color::hex(self.pixels[(y * self.size.width + x) as usize]))
    }

    /// Its pixels as red, green and blue bytes.
    pub fn to_rgb(&self) -> Vec<u8> {
        self.pixels.iter().map(|&pixel| Color::hex(pixel)).flat_map(|c| [c.r, c.g, c.b]).collect()
    }

    /// The share of pixels in which a channel differs from `other`'s by more than `tolerance`.
    /// Pictures of different sizes differ everywhere.
    pub fn difference(&self, other: &Self, tolerance: u8) -> f64 {
        if self.size != other.size {
            return 1.0;
        }
        let differs = |&(a, b): &(&u32, &u32)| {
            a.to_le_bytes().iter().zip(b.to_le_bytes()).any(|(a, b)| a.abs_diff(b) > tolerance)
        };
        self.pixels.iter().zip(&other.pixels).filter(differs).count() as f64
            / self.size.area() as f64
    }
}

impl Default for Picture {
    fn default() -> Self {
        Self::new(Size::VIEW)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Picture({})", self.size)
    }
}
