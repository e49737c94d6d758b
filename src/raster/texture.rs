//! Pictures to draw with, and their smaller copies for the distance.

use std::fmt;

use super::Size;
use crate::math::Color;

/// How much of what is behind can show through something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Opacity {
    Solid,
    /// Every alpha is 0 or 255.
    Holes,
    Soft,
}

/// One mip level: rows of `0xAARRGGBB` texels.
#[derive(Clone)]
pub(super) struct Level {
    pub width: u32,
    pub height: u32,
    pub texels: Vec<u32>,
}

/// A picture with alpha, sampled without smoothing.
#[derive(Clone)]
pub struct Texture {
    /// The full size first, then each half of the one before.
    pub(super) levels: Vec<Level>,
    pub(super) opacity: Opacity,
}

impl Texture {
    /// A texture from rows of red, green, blue and alpha bytes. Each side is kept from 1 to 4096,
    /// and texels that `rgba` does not reach are clear.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Self {
        let (source, stride) = (rgba.as_chunks().0, width as usize);
        let [width, height] = [width, height].map(|side| side.clamp(1, Size::MAX_SIDE));
        let full = Level::from_fn(width, height, |x, y| {
            let [r, g, b, a] = *source.get(y as usize * stride + x as usize).unwrap_or(&[0; 4]);
            u32::from_be_bytes([a, r, g, b])
        });
        let opacities = full.texels.iter().map(|texel| match texel >> 24 {
            255 => Opacity::Solid,
            0 => Opacity::Holes,
            _ => Opacity::Soft,
        });
        let opacity = opacities.max().unwrap_or(Opacity::Solid);
        Self { levels: std::iter::successors(Some(full), Level::halved).collect(), opacity }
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
        let texel = self.levels[0].get(x % self.width(), y % self.height());
        (Color::hex(texel), (texel >> 24) as u8)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Texture({}x{})", self.width(), self.height())
    }
}

impl Level {
    fn from_fn(width: u32, height: u32, texel: impl Fn(u32, u32) -> u32) -> Self {
        let texels = (0..width * height).map(|i| texel(i % width, i / width)).collect();
        Self { width, height, texels }
    }

    fn get(&self, x: u32, y: u32) -> u32 {
        self.texels[(y.min(self.height - 1) * self.width + x.min(self.width - 1)) as usize]
    }

    fn halved(&self) -> Option<Self> {
        (self.texels.len() > 1).then(|| {
            Self::from_fn(self.width.div_ceil(2), self.height.div_ceil(2), |x, y| {
                average([0, 1, 2, 3].map(|i| self.get(2 * x + i % 2, 2 * y + i / 2)))
            })
        })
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
