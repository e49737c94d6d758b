//! Pictures to draw with, and their smaller copies for the distance.

use std::fmt;
use std::iter::successors;

use super::Size;
use super::lanes::LANES;
use crate::math::Color;

/// How much of what is behind can show through something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Opacity {
    #[default]
    Solid,
    /// Every alpha is 0 or 255.
    Holes,
    Soft,
}

/// Where one mip level's rows are among a texture's texels.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub start: u32,
    pub width: u32,
    pub height: u32,
    /// A hair less than the width and height, so that a coordinate of 1 is still inside.
    pub size: [f32; 2],
}

/// A picture with alpha, sampled without smoothing.
#[derive(Clone)]
pub struct Texture {
    /// `0xAARRGGBB`, for all levels, padded to a row and a vector beyond `mask`.
    pub(super) texels: Vec<u32>,
    /// Keeps any index inside the texels without a branch.
    pub(super) mask: u32,
    /// The full size first, then each half of the one before.
    pub(super) levels: Vec<Level>,
    /// Texels at the full size.
    pub(super) area: f32,
    pub(super) opacity: Opacity,
}

impl Texture {
    /// A texture from rows of red, green, blue and alpha bytes. Each side is kept from 1 to 4096,
    /// and texels that `rgba` does not reach are clear.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Self {
        let (source, stride) = (rgba.as_chunks().0, width as usize);
        let [width, height] = [width, height].map(|side| side.clamp(1, Size::MAX_SIDE));
        let mut texels = Vec::new();
        for y in 0..height as usize {
            texels.extend((0..width as usize).map(|x| {
                let [r, g, b, a] = *source.get(y * stride + x).unwrap_or(&[0; 4]);
                u32::from_be_bytes([a, r, g, b])
            }));
        }
        let opacities = texels.iter().map(|texel| match texel >> 24 {
            255 => Opacity::Solid,
            0 => Opacity::Holes,
            _ => Opacity::Soft,
        });
        let opacity = opacities.max().unwrap_or(Opacity::Solid);
        let full = Level::new(0, width, height);
        let levels = successors(Some(full), |level| level.halve(&mut texels)).collect();
        let mask = texels.len().next_power_of_two() as u32 - 1;
        texels.resize((mask + width) as usize + LANES, 0);
        Self { texels, mask, levels, area: (width * height) as f32, opacity }
    }

    /// The same texture, sampled at full size however small it is drawn.
    pub fn without_mipmaps(mut self) -> Self {
        self.levels.truncate(1);
        self
    }

    /// Texels in a row.
    pub fn width(&self) -> u32 {
        self.levels[0].width
    }

    /// Rows.
    pub fn height(&self) -> u32 {
        self.levels[0].height
    }

    /// The colour and alpha in column `x` of row `y`. The texture repeats.
    pub fn texel(&self, x: u32, y: u32) -> (Color, u8) {
        let texel = self.texels[self.levels[0].index(x % self.width(), y % self.height())];
        (Color::hex(texel), (texel >> 24) as u8)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Texture({}x{})", self.width(), self.height())
    }
}

impl Level {
    /// The only level of a texture with one texel.
    pub const SINGLE: Self = Self::new(0, 1, 1);

    const fn new(start: u32, width: u32, height: u32) -> Self {
        Self {
            start,
            width,
            height,
            size: [(width as f32).next_down(), (height as f32).next_down()],
        }
    }

    fn index(self, x: u32, y: u32) -> usize {
        (self.start + y.min(self.height - 1) * self.width + x.min(self.width - 1)) as usize
    }

    /// Appends the next level to `texels`, unless this one is a single texel.
    fn halve(self, texels: &mut Vec<u32>) -> Option<Self> {
        if self.width * self.height == 1 {
            return None;
        }
        let half = Self::new(texels.len() as u32, self.width.div_ceil(2), self.height.div_ceil(2));
        for y in 0..half.height {
            for x in 0..half.width {
                let four =
                    each!(i in [0, 1, 2, 3] => texels[self.index(2 * x + i % 2, 2 * y + i / 2)]);
                texels.push(average(four));
            }
        }
        Some(half)
    }
}

/// Colours count by their alpha, so that clear texels leave no dark fringe.
fn average(texels: [u32; 4]) -> u32 {
    let alpha: u32 = texels.iter().map(|texel| texel >> 24).sum();
    let channel = |shift: u32| {
        let sum: u32 = texels.iter().map(|texel| (texel >> shift & 255) * (texel >> 24)).sum();
        ((sum + alpha / 2) / alpha.max(1)) << shift
    };
    ((alpha + 2) / 4) << 24 | channel(16) | channel(8) | channel(0)
}
