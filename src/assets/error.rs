//! Why a sprite could not be loaded.

use std::path::PathBuf;

use super::folder::MAX_ENTRIES;
use super::sidecar::MAX_BYTES;
use super::{MAX_ROOM_PIXELS, MAX_SIDE};
use crate::diagnostic::Diagnostics;

/// Why a name gave no sprite.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SpriteError {
    /// No folder has a PNG of that name, and none is built in.
    #[error("there is no `{0}.png` in a `sprites` folder, and no built-in sprite of that name")]
    Missing(String),
    /// A file or folder was found, but cannot be used.
    #[error("`{}` {fault}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it.
        fault: SpriteFault,
    },
    /// The TOML file beside the PNG has mistakes, each marked in its own text.
    #[error(transparent)]
    Sidecar(#[from] Diagnostics),
}

/// What is wrong with a sprite's file, worded to follow the file's name.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SpriteFault {
    /// The system would not give its bytes.
    #[error("cannot be read: {0}")]
    Unreadable(String),
    /// It does not begin as a PNG does.
    #[error("is not a PNG file, whatever its name says; export it as PNG")]
    NotPng,
    /// It begins as a PNG, but does not decode.
    #[error("is a damaged or unfinished PNG ({0}); save it again")]
    Damaged(String),
    /// Its header gives this width and height.
    #[error("is {0}x{1} pixels, and the limit for a sprite is {MAX_SIDE}x{MAX_SIDE}")]
    TooLarge(u32, u32),
    /// The room has loaded too much already.
    #[error("takes the room's sprites past their limit of {MAX_ROOM_PIXELS} pixels in all")]
    RoomFull,
    /// The frames cannot all be equally wide.
    #[error("is {width} pixels wide, which does not divide into {frames} frames")]
    UnevenStrip {
        /// The width of the whole file.
        width: u32,
        /// The number of frames asked for.
        frames: u32,
    },
    /// The sidecar's `box` is not a part of a frame.
    #[error("has frames of {0}x{1} pixels, and the `box` in its .toml file does not lie in one")]
    BoxOutside(u32, u32),
    /// This other file has as good a claim to the name.
    #[error("gives the same sprite name as `{}`; rename or remove one", .0.display())]
    Twin(PathBuf),
    /// A `sprites` folder is too full to search.
    #[error("holds more than the limit of {MAX_ENTRIES} files and folders")]
    Crowded,
    /// The sidecar is far longer than its few keys need.
    #[error("is longer than a sidecar's limit of {MAX_BYTES} bytes")]
    LongSidecar,
}

impl SpriteFault {
    pub(super) fn at(self, path: impl Into<PathBuf>) -> SpriteError {
        SpriteError::File { path: path.into(), fault: self }
    }
}

impl From<std::io::Error> for SpriteFault {
    fn from(error: std::io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}
