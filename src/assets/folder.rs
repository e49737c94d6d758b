//! Finding a sprite's files in a `sprites` folder on disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::file_name::FileName;
use super::{SpriteError, SpriteFault};

/// The most files and folders under one `sprites` folder.
pub(super) const MAX_ENTRIES: usize = 100_000;

/// The files of one sprite.
pub(super) struct Found<'a> {
    pub png: &'a Path,
    pub sidecar: Option<&'a Path>,
}

/// Paths by sprite name, shallowest first.
type Index = BTreeMap<String, Vec<PathBuf>>;

/// The sprite files in a folder and all folders under it.
#[derive(Debug, Default)]
pub(super) struct Folder {
    pngs: Index,
    sidecars: Index,
}

impl Folder {
    /// Lists `root`. A folder that is absent or closed to us holds nothing.
    pub fn list(root: &Path) -> Result<Self, SpriteError> {
        let mut folder = Self::default();
        let mut waiting = vec![root.to_owned()];
        let mut seen = 0;
        while let Some(next) = waiting.pop() {
            for entry in fs::read_dir(next).into_iter().flatten().flatten() {
                seen += 1;
                if seen > MAX_ENTRIES {
                    return Err(SpriteFault::Crowded.at(root));
                }
                // Links to folders are not followed, since they can lead in a circle.
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    waiting.push(entry.path());
                } else {
                    folder.add(entry.path());
                }
            }
        }
        for paths in folder.pngs.values_mut().chain(folder.sidecars.values_mut()) {
            paths.sort_by_cached_key(|path| (depth(path), path.clone()));
        }
        Ok(folder)
    }

    fn add(&mut self, path: PathBuf) {
        for (extension, index) in [("png", &mut self.pngs), ("toml", &mut self.sidecars)] {
            // Opening a pipe or a device could wait for ever.
            if let Some(name) = FileName::of(&path, extension).filter(|_| path.is_file()) {
                index.entry(name.sprite).or_default().push(path.clone());
            }
        }
    }

    /// The names of its sprites.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.pngs.keys().map(String::as_str)
    }

    /// The shallowest PNG of the sprite `name`, and the sidecar beside it.
    pub fn find(&self, name: &str) -> Result<Option<Found<'_>>, SpriteError> {
        let Some(png) = shallowest(self.pngs.get(name).into_iter().flatten())? else {
            return Ok(None);
        };
        let sidecars = self.sidecars.get(name).into_iter().flatten();
        let sidecar = shallowest(sidecars.filter(|path| path.parent() == png.parent()))?;
        Ok(Some(Found { png, sidecar }))
    }
}

fn depth(path: &Path) -> usize {
    path.components().count()
}

/// The first of `paths`, unless the second is as shallow.
fn shallowest<'a>(
    mut paths: impl Iterator<Item = &'a PathBuf>,
) -> Result<Option<&'a Path>, SpriteError> {
    match (paths.next(), paths.next()) {
        (Some(a), Some(b)) if depth(a) == depth(b) => Err(SpriteFault::Twin(b.clone()).at(a)),
        (first, _) => Ok(first.map(PathBuf::as_path)),
    }
}
