//! The sprites inside the program, each decoded when it is first needed.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, File, include_dir};

use super::file_name::FileName;
use super::folder::Found;
use super::image::Unread;
use super::sidecar::Sidecar;
use super::{Sprite, SpriteError};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/sprites");

/// Every built-in sprite, in order of name.
pub(super) static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let mut all = Vec::new();
    gather(&FOLDER, &mut all);
    all.sort_by(|a, b| a.name.sprite.cmp(&b.name.sprite));
    all
});

pub(super) struct BuiltIn {
    pub name: FileName,
    png: &'static File<'static>,
    sidecar: Option<&'static File<'static>>,
    decoded: OnceLock<Sprite>,
}

impl BuiltIn {
    pub fn sprite(&self) -> &Sprite {
        // The tests decode every one, so no user can meet this panic.
        self.decoded.get_or_init(|| self.decode().unwrap_or_else(|error| panic!("{error}")))
    }

    /// Whether the files found on disk are the very ones that were built in, as in a checkout.
    pub fn is_copy(&self, found: &Found) -> bool {
        let same = |path: &Path, file: &File| {
            path.file_name() == file.path().file_name()
                && path.metadata().is_ok_and(|disk| disk.len() == file.contents().len() as u64)
                && fs::read(path).is_ok_and(|bytes| bytes == file.contents())
        };
        same(found.png, self.png)
            && match (found.sidecar, self.sidecar) {
                (Some(path), Some(file)) => same(path, file),
                (path, file) => path.is_none() && file.is_none(),
            }
    }

    fn decode(&self) -> Result<Sprite, SpriteError> {
        let sidecar = self.sidecar.map(|file| Sidecar::parse(file.path(), file.contents()));
        let sidecar = sidecar.transpose()?.unwrap_or_default();
        Unread::open(Cursor::new(self.png.contents()))
            .and_then(|png| Sprite::new(&self.name, png.decode()?, &sidecar))
            .map_err(|fault| fault.at(self.png.path()))
    }
}

fn gather(folder: &'static Dir, all: &mut Vec<BuiltIn>) {
    for png in folder.files() {
        let Some(name) = FileName::of(png.path(), "png") else { continue };
        let sidecar = folder.files().find(|file| {
            FileName::of(file.path(), "toml").is_some_and(|other| other.sprite == name.sprite)
        });
        all.push(BuiltIn { name, png, sidecar, decoded: OnceLock::new() });
    }
    folder.dirs().for_each(|inner| gather(inner, all));
}
