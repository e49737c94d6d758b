//! The rooms on offer: a shelf for each game of the registry, and one for the player's other rooms.

use std::cell::OnceCell;

use serde::Deserialize;

use super::Record;
use crate::diagnostic::printable;
use crate::math::{palette, steps};
use crate::platform::Watched;
use crate::room::RoomPath;
use crate::world::{Game, Registry};

/// Stands in for a game where rooms belong to none.
pub const NO_GAME: Game = Game::new("", "Your rooms")
    .blurb("The other rooms in this folder's rooms/. Save one while it plays and it reloads.")
    .color(palette::ROSE);

/// A game and its rooms.
#[derive(Clone)]
pub struct Shelf {
    pub game: Game,
    pub rooms: Vec<Entry>,
}

/// A room in a menu.
#[derive(Clone)]
pub struct Entry {
    pub path: RoomPath,
    /// What its record is kept under.
    pub key: String,
    /// Whether it is the player's own.
    pub own: bool,
    heading: OnceCell<Heading>,
    replay: OnceCell<Option<RoomPath>>,
}

/// The little that a menu needs of a room, which is read without building it.
#[derive(Clone, Default, Deserialize)]
struct Heading {
    title: Option<String>,
    par: Option<f64>,
}

/// The shelves as they are now. A room is on that of the game whose folder it is in.
pub fn shelves(registry: &Registry) -> Vec<Shelf> {
    let built_in = RoomPath::built_in_names().into_iter().flat_map(RoomPath::find);
    let mut rooms: Vec<_> = built_in.map(|path| Entry::new(path, false)).collect();
    rooms.extend(RoomPath::users().into_iter().map(|path| Entry::new(path, true)));
    let mut shelf = |game: &Game| {
        let folder = format!("{}/", game.name);
        let rooms = rooms.extract_if(.., |room| room.key.starts_with(&folder)).collect();
        Shelf { game: *game, rooms }
    };
    let mut shelves: Vec<_> = registry.games().iter().map(&mut shelf).collect();
    rooms.retain(|room| room.own);
    if !rooms.is_empty() || shelves.is_empty() {
        shelves.push(Shelf { game: NO_GAME, rooms });
    }
    shelves
}

/// What a room's record is kept under: its name, or for one outside `rooms/` its whole path.
/// A changed copy of a built-in room has a record of its own.
pub fn record_key(path: &RoomPath) -> String {
    let name = path.name();
    if path.is_changed_copy() {
        return format!("{name} (changed)");
    }
    let outside = path.file().filter(|_| name == path.to_string());
    outside
        .and_then(|file| file.canonicalize().ok())
        .map_or(name, |file| file.display().to_string())
}

/// The files that a room is made from, or would be if they appeared.
pub fn watched(path: &RoomPath) -> Watched {
    let folder =
        path.file().and_then(|file| std::path::absolute(file).ok()?.parent()?.canonicalize().ok());
    let above = folder.iter().flat_map(|folder| folder.ancestors());
    Watched {
        files: vec![path.writable_file()],
        sprite_folders: above.map(|folder| folder.join("sprites")).collect(),
    }
}

/// Whether a record is as fast as a par time in seconds.
pub fn meets_par(record: Record, par: Option<f64>) -> bool {
    record.steps.zip(par).is_some_and(|(best, par)| best <= steps(par))
}

impl Entry {
    fn new(path: RoomPath, own: bool) -> Self {
        Self {
            key: record_key(&path),
            path,
            own,
            heading: OnceCell::new(),
            replay: OnceCell::new(),
        }
    }

    pub fn title(&self) -> String {
        let title = self.heading().title.as_deref().filter(|title| !title.trim().is_empty());
        printable(title.unwrap_or(&self.path.stem()))
    }

    pub fn par(&self) -> Option<f64> {
        self.heading().par
    }

    /// The replay beside it.
    pub fn replay(&self) -> Option<&RoomPath> {
        self.replay.get_or_init(|| self.path.replay()).as_ref()
    }

    fn heading(&self) -> &Heading {
        // A broken room is listed by its file's name, and explains itself when it is chosen.
        let read = || toml::from_str(self.path.read().ok()?.text()).ok();
        self.heading.get_or_init(|| read().unwrap_or_default())
    }
}
