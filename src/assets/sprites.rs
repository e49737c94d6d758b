//! The sprites that a room can name.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::built_in::{self, BuiltIn};
use super::file_name::FileName;
use super::folder::{Folder, Found};
use super::image::Unread;
use super::sidecar::Sidecar;
use super::{MAX_ROOM_PIXELS, Sprite, SpriteError, SpriteFault};
use crate::collision::Mask;

/// A frame counts as at least this many pixels, for the texture and mask that it needs.
const LEAST_FRAME_PIXELS: u64 = 256;

/// Stands for a sprite in the [`Sprites`] that gave it, and in clones made since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpriteId(u32);

#[derive(Clone)]
enum Slot {
    BuiltIn(&'static BuiltIn),
    Added(Arc<Sprite>),
}

/// The built-in sprites, and those that a room has loaded.
#[derive(Clone)]
pub struct Sprites {
    slots: Vec<Slot>,
    /// By name in lower case.
    ids: BTreeMap<String, SpriteId>,
    /// What came of each name asked for, so that no file is read twice.
    loads: BTreeMap<String, Result<SpriteId, SpriteError>>,
    folders: BTreeMap<PathBuf, Result<Arc<Folder>, SpriteError>>,
    files: Vec<PathBuf>,
    pixels: u64,
}

impl Sprites {
    /// The sprites inside the program.
    pub fn built_in() -> Self {
        let names = built_in::ALL.iter().map(|sprite| sprite.name.sprite.clone());
        Self {
            slots: built_in::ALL.iter().map(Slot::BuiltIn).collect(),
            ids: names.zip((0..).map(SpriteId)).collect(),
            loads: BTreeMap::new(),
            folders: BTreeMap::new(),
            files: Vec::new(),
            pixels: 0,
        }
    }

    /// The built-in or loaded sprite called `name`, in any letter case.
    pub fn find(&self, name: &str) -> Option<SpriteId> {
        // Draw events ask every frame, nearly always by the plain name.
        self.ids.get(name).or_else(|| self.ids.get(&FileName::parse(name).sprite)).copied()
    }

    /// The sprite that `id` stands for.
    pub fn get(&self, id: SpriteId) -> &Sprite {
        match &self.slots[id.0 as usize] {
            Slot::BuiltIn(built_in) => built_in.sprite(),
            Slot::Added(sprite) => sprite,
        }
    }

    /// The name of every sprite at hand, then of the rest in the folders searched so far.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let on_disk = self.folders.values().flatten().flat_map(|folder| folder.names());
        let unloaded = on_disk.filter(|name| !self.ids.contains_key(*name));
        self.ids.keys().map(String::as_str).chain(unloaded)
    }

    /// The files that `load` has opened, whether or not they were good, and the places where a
    /// sidecar would have been read. A change to any of them calls for loading afresh.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Adds a nameless white sprite in the shape of `mask`.
    pub fn add_mask(&mut self, mask: Mask) -> SpriteId {
        self.push(Sprite::of_mask(mask))
    }

    /// The sprite called `name`: from the first of `folders` that has it, at any depth, or else
    /// the built-in one. A file that replaces a built-in sprite takes over its id. Asking for a
    /// name again gives the first answer at once.
    pub fn load(&mut self, name: &str, folders: &[PathBuf]) -> Result<SpriteId, SpriteError> {
        let name = FileName::parse(name).sprite;
        if let Some(answer) = self.loads.get(&name) {
            return answer.clone();
        }
        let answer = self.search(&name, folders);
        self.loads.insert(name, answer.clone());
        answer
    }

    fn search(&mut self, name: &str, folders: &[PathBuf]) -> Result<SpriteId, SpriteError> {
        for root in folders {
            let list = || Folder::list(root).map(Arc::new);
            let folder = self.folders.entry(root.clone()).or_insert_with(list).clone()?;
            if let Some(found) = folder.find(name)? {
                return self.read(name, &found);
            }
        }
        self.find(name).ok_or_else(|| SpriteError::Missing(name.to_owned()))
    }

    fn read(&mut self, name: &str, found: &Found) -> Result<SpriteId, SpriteError> {
        let &Found { png, sidecar } = found;
        let usual_sidecar = || png.with_file_name(format!("{name}.toml"));
        self.files.extend([png.to_owned(), sidecar.map_or_else(usual_sidecar, Path::to_owned)]);
        if let Some(id) = self.find(name)
            && let Slot::BuiltIn(built_in) = self.slots[id.0 as usize]
            && built_in.is_copy(found)
        {
            return Ok(id);
        }
        let sidecar = sidecar.map(Sidecar::read).transpose()?.unwrap_or_default();
        let sprite = self.decode(png, &sidecar).map_err(|fault| fault.at(png))?;
        Ok(self.put(sprite))
    }

    fn decode(&mut self, png: &Path, sidecar: &Sidecar) -> Result<Sprite, SpriteFault> {
        let name = FileName::of(png, "png").ok_or(SpriteFault::NotPng)?;
        let unread = Unread::open(BufReader::new(File::open(png)?))?;
        let frames = sidecar.frame_count(&name, unread.size.x)?;
        let cost =
            u64::from(unread.size.element_product()).max(u64::from(frames) * LEAST_FRAME_PIXELS);
        if self.pixels + cost > MAX_ROOM_PIXELS {
            return Err(SpriteFault::RoomFull);
        }
        // A damaged file counts too, which bounds the time spent as well as the memory.
        self.pixels += cost;
        Sprite::new(&name, unread.decode()?, sidecar)
    }

    fn put(&mut self, sprite: Sprite) -> SpriteId {
        if let Some(&id) = self.ids.get(sprite.name()) {
            self.slots[id.0 as usize] = Slot::Added(Arc::new(sprite));
            return id;
        }
        let name = sprite.name().to_owned();
        let id = self.push(sprite);
        self.ids.insert(name, id);
        id
    }

    fn push(&mut self, sprite: Sprite) -> SpriteId {
        self.slots.push(Slot::Added(Arc::new(sprite)));
        SpriteId(self.slots.len() as u32 - 1)
    }
}

impl fmt::Debug for Sprites {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.ids.keys()).finish()
    }
}
