//! Masks: one bit a pixel, packed so that 64 are tested at once.

use glam::{IVec2, UVec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A rectangle of whole pixels. Every edge is inclusive, as in GameMaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PixelBox {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// The last column.
    pub right: i32,
    /// The last row.
    pub bottom: i32,
}

impl PixelBox {
    /// The box of no pixels.
    pub(crate) const EMPTY: Self = Self { left: 0, top: 0, right: -1, bottom: -1 };

    /// The box of a whole image.
    pub(crate) fn of_size(size: UVec2) -> Self {
        Self { left: 0, top: 0, right: size.x as i32 - 1, bottom: size.y as i32 - 1 }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.right < self.left || self.bottom < self.top
    }

    /// Columns and rows.
    pub(crate) fn size(self) -> UVec2 {
        let length = |first: i32, last: i32| (last - first + 1).max(0) as u32;
        UVec2::new(length(self.left, self.right), length(self.top, self.bottom))
    }

    pub(crate) fn contains(self, x: i32, y: i32) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

/// Which pixels of a sprite's box collide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MaskShape {
    /// Those that are painted.
    #[default]
    Precise,
    /// All of them.
    Rectangle,
    /// Those in the ellipse that fits the box.
    Ellipse,
    /// Those in the diamond that fits the box.
    Diamond,
}

/// The pixels of an image that collide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    size: UVec2,
    origin: IVec2,
    pixel_box: PixelBox,
    is_box: bool,
    /// Row by row, each padded to whole words. The lowest bit is the leftmost pixel.
    words: Vec<u64>,
}

impl Mask {
    /// The mask of the pixels for which `set` holds, with its box tight around them.
    pub fn new(size: UVec2, origin: IVec2, set: impl Fn(u32, u32) -> bool) -> Self {
        let stride = size.x.div_ceil(64);
        let mut words = vec![0; stride as usize * size.y as usize];
        let (mut pixel_box, mut count) = (PixelBox::EMPTY, 0);
        for y in 0..size.y {
            for x in (0..size.x).filter(|&x| set(x, y)) {
                words[(y * stride + x / 64) as usize] |= 1 << (x % 64);
                let (x, y) = (x as i32, y as i32);
                pixel_box = pixel_box.union(PixelBox { left: x, top: y, right: x, bottom: y });
                count += 1;
            }
        }
        let is_box = count > 0 && count == pixel_box.size().element_product();
        Self { size, origin, pixel_box, is_box, words }
    }

    /// The mask of `shape` fitted to `area`. With no image to go by, precise is the rectangle.
    pub fn shaped(size: UVec2, origin: IVec2, shape: MaskShape, area: PixelBox) -> Self {
        let offset = |at: u32, first: i32, last: i32| {
            let (first, last) = (f64::from(first), f64::from(last));
            (2.0 * f64::from(at) - first - last) / (last - first + 1.0)
        };
        Self::new(size, origin, |x, y| {
            let (p, q) = (offset(x, area.left, area.right), offset(y, area.top, area.bottom));
            area.contains(x as i32, y as i32)
                && match shape {
                    MaskShape::Precise | MaskShape::Rectangle => true,
                    MaskShape::Ellipse => p * p + q * q < 1.0,
                    MaskShape::Diamond => p.abs() + q.abs() < 1.0,
                }
        })
    }

    /// The same pixels in a box that takes in `area` too, such as that of a sprite's other frames.
    pub fn with_box(mut self, area: PixelBox) -> Self {
        let grown = self.pixel_box.union(area.intersection(PixelBox::of_size(self.size)));
        self.is_box &= grown == self.pixel_box;
        self.pixel_box = grown;
        self
    }

    /// Columns and rows of its image.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The pixel corner that lies at an instance's position.
    pub fn origin(&self) -> IVec2 {
        self.origin
    }

    /// The box around the pixels that are set.
    pub fn pixel_box(&self) -> PixelBox {
        self.pixel_box
    }

    /// Whether every pixel of its box is set.
    pub fn is_box(&self) -> bool {
        self.is_box
    }

    /// Whether a pixel is set. Those outside the image are not.
    pub fn get(&self, x: i32, y: i32) -> bool {
        self.pixel_box.contains(x, y) && self.row(y)[x as usize / 64] >> (x % 64) & 1 == 1
    }

    /// The 64 pixels from (`x`, `y`) rightwards, which must be in the image.
    pub(super) fn bits(&self, x: i32, y: i32) -> u64 {
        let (row, word) = (self.row(y), x as usize / 64);
        let next = row.get(word + 1).copied().unwrap_or(0);
        ((u128::from(next) << 64 | u128::from(row[word])) >> (x % 64)) as u64
    }

    fn row(&self, y: i32) -> &[u64] {
        let stride = self.size.x.div_ceil(64) as usize;
        &self.words[y as usize * stride..][..stride]
    }
}
