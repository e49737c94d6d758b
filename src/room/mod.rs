//! Room files: finding them, checking them and building a world from them.
//!
//! `load.rs` has the order of the work. Every table that describes an instance, be it a prefab, a
//! legend entry or an `[[instance]]`, becomes a *recipe* by being laid over the prefab or object
//! that it names. Recipes are then placed. No stage stops at an error, so that one run reports all
//! of a file's mistakes.

mod head;
mod layer;
mod layout;
mod legend;
mod lint;
mod load;
mod path;
mod placing;
mod prefabs;
mod recipe;
mod reference;
mod schema;
mod sprites;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

pub(crate) use layer::{Cell, Layer, characters, is_empty_cell};
pub(crate) use layout::{Layout, Origin};
pub use path::RoomPath;
pub(crate) use recipe::instance_fields;
pub(crate) use reference::Reference;
pub(crate) use schema::{object_schema, room_schema};

use crate::assets::Sprites;
use crate::diagnostic::{Diagnostics, Source};
use crate::world::{Registry, World};

/// A room that has been read and checked, ready to be started any number of times. Cheap to clone.
#[derive(Clone)]
pub struct Room(Arc<Loaded>);

struct Loaded {
    path: RoomPath,
    name: String,
    source: Source,
    /// As built: no event has run.
    world: World,
    next: Option<RoomPath>,
    seed: Option<u32>,
    layout: Layout,
    warnings: Diagnostics,
    /// The sprites that objects bring, kept so that an edited text need not read them again.
    stock: Sprites,
}

impl Room {
    /// Reads a room, or gives all of its errors.
    pub fn load(path: &RoomPath, registry: &Arc<Registry>) -> Result<Self, Diagnostics> {
        Self::load_noting_files(path, registry).0
    }

    /// The room that `text` would be if it were saved at `path`.
    pub fn parse(
        text: &str,
        path: &RoomPath,
        registry: &Arc<Registry>,
    ) -> Result<Self, Diagnostics> {
        load::load(Source::new(path.to_string(), text), path, registry, Sprites::built_in()).0
    }

    /// As [`load`](Self::load), and the files that the answer depends on, even if it is an error.
    pub fn load_noting_files(
        path: &RoomPath,
        registry: &Arc<Registry>,
    ) -> (Result<Self, Diagnostics>, Vec<PathBuf>) {
        match path.read() {
            Ok(source) => load::load(source, path, registry, Sprites::built_in()),
            Err(errors) => (Err(errors), vec![path.writable_file()]),
        }
    }

    /// This room with another text. Quicker than parsing afresh.
    pub(crate) fn edited(&self, text: &str) -> Result<Self, Diagnostics> {
        let Loaded { path, source, world, stock, .. } = &*self.0;
        load::load(Source::new(source.name(), text), path, world.registry(), stock.clone()).0
    }

    /// A fresh world, after its Create and Room Start events.
    pub fn start(&self, seed: u32) -> World {
        let mut world = self.0.world.clone();
        world.start(seed);
        world
    }

    /// Where it was read from.
    pub fn path(&self) -> &RoomPath {
        &self.0.path
    }

    /// A name such as `towers/01-first-steps`, or its path if it is outside `rooms/`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its `title`, or else its file's name.
    pub fn title(&self) -> &str {
        self.0.world.room_title()
    }

    /// The room that follows a win.
    pub fn next(&self) -> Option<&RoomPath> {
        self.0.next.as_ref()
    }

    /// Its `seed`, if it fixes one.
    pub fn seed(&self) -> Option<u32> {
        self.0.seed
    }

    /// Its `par` time in seconds, if it has one.
    pub fn par(&self) -> Option<f64> {
        self.0.world.par()
    }

    /// A hash of its text, blind to line ends and a byte order mark.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for line in self.0.source.text().trim_start_matches('\u{feff}').lines() {
            hasher.update(line.as_bytes());
            hasher.update(b"\n");
        }
        hasher.digest()
    }

    /// What is probably a mistake in it.
    pub fn warnings(&self) -> &Diagnostics {
        &self.0.warnings
    }

    /// Its text.
    pub fn source(&self) -> &Source {
        &self.0.source
    }

    /// The game that it belongs to, by its hero.
    #[cfg(feature = "window")]
    pub(crate) fn game(&self) -> Option<&crate::world::Game> {
        self.0.world.game()
    }

    /// The world as the file places it, before any event.
    pub(crate) fn unstarted(&self) -> &World {
        &self.0.world
    }

    /// Where in the text each instance came from.
    pub(crate) fn layout(&self) -> &Layout {
        &self.0.layout
    }
}

impl fmt::Debug for Room {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Room").field(&self.0.name).finish()
    }
}
