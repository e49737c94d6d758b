//! The optional TOML file beside a PNG.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;

use super::file_name::FileName;
use super::{SpriteError, SpriteFault};
use crate::collision::MaskShape;
use crate::diagnostic::{Source, read_toml};

/// The longest sidecar. A room can name thousands, so each must be cheap.
pub(super) const MAX_BYTES: u64 = 16 * 1024;

/// How a PNG is cut into frames, where its origin is, and what part of it collides.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Sidecar {
    /// Frames side by side. The default is the number after `_strip` in the PNG's name, or 1.
    #[schemars(range(min = 1, max = 4096))]
    frames: Option<u32>,
    /// The pixel of a frame that sits at the instance's x and y. The default is the centre.
    #[schemars(inner(range(min = -4096, max = 8192)))]
    pub origin: Option<[i32; 2]>,
    /// The shape of the mask, within its box.
    pub shape: MaskShape,
    /// The mask's left, top, right and bottom pixels. The default is tight around what is opaque.
    #[serde(rename = "box")]
    #[schemars(inner(range(min = 0, max = 4095)))]
    pub pixel_box: Option<[i32; 4]>,
    /// A pixel is opaque when its alpha is above this.
    #[schemars(range(max = 255))]
    pub tolerance: u8,
    /// Whether each frame has its own mask. Otherwise they share one that covers them all.
    pub separate_masks: bool,
}

impl Sidecar {
    pub fn read(path: &Path) -> Result<Self, SpriteError> {
        if path.metadata().is_ok_and(|file| file.len() > MAX_BYTES) {
            return Err(SpriteFault::LongSidecar.at(path));
        }
        Ok(read_toml(&Source::read(path)?)?)
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, SpriteError> {
        Ok(read_toml(&Source::from_bytes(&path.to_string_lossy(), bytes)?)?)
    }

    /// The number of frames in a PNG called `name` that is `width` pixels wide.
    pub fn frame_count(&self, name: &FileName, width: u32) -> Result<u32, SpriteFault> {
        let frames = self.frames.or(name.frames).unwrap_or(1);
        match width.checked_rem(frames) {
            Some(0) => Ok(frames),
            _ => Err(SpriteFault::UnevenStrip { width, frames }),
        }
    }
}
