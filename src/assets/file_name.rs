//! What a file's name says about the sprite in it.

use std::path::Path;

/// The parts of a name such as `Walk_strip4.png`.
#[derive(Clone, Debug)]
pub(super) struct FileName {
    /// The sprite's name, in lower case.
    pub sprite: String,
    /// The number after `_strip`.
    pub frames: Option<u32>,
}

impl FileName {
    /// Reads a sprite's name as a person might give it: with or without `_strip4` and `.png`.
    pub fn parse(name: &str) -> Self {
        let name = name.trim().to_lowercase();
        let stem = name.strip_suffix(".png").unwrap_or(&name);
        let strip =
            stem.rsplit_once("_strip").and_then(|(sprite, n)| Some((sprite, n.parse().ok()?)));
        match strip {
            Some((sprite, frames)) => Self { sprite: sprite.to_owned(), frames: Some(frames) },
            None => Self { sprite: stem.to_owned(), frames: None },
        }
    }

    /// The name of the file at `path`, if it ends in `.extension`.
    pub fn of(path: &Path, extension: &str) -> Option<Self> {
        let stem = path.file_stem()?.to_str()?;
        path.extension()?.eq_ignore_ascii_case(extension).then(|| Self::parse(stem))
    }
}
