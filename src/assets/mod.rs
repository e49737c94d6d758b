//! Sprites: PNG files turned into textures to draw and masks to collide with.
//!
//! A sprite is known by its file's name, in any letter case. `walk_strip4.png` is the sprite
//! `walk` with four frames side by side, and an optional `walk.toml` beside it sets the origin and
//! the mask. Every PNG under `sprites/` is built into the program; a room may load more from disk.

mod built_in;
mod error;
mod file_name;
mod folder;
mod image;
mod sidecar;
mod sprite;
mod sprites;
#[cfg(test)]
mod tests;

pub use error::{SpriteError, SpriteFault};
pub use image::encode_png;
pub use sprite::Sprite;
pub use sprites::{SpriteId, Sprites};

/// The most pixels along either side of a sprite's file.
const MAX_SIDE: u32 = 4096;
/// The most pixels in all the files that one room loads: about 270 MB of textures.
const MAX_ROOM_PIXELS: u64 = 50_000_000;
