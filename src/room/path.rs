//! Where a room or a replay is: on disk, or inside the program.

use std::path::{self, Component, Path, PathBuf};
use std::{env, fmt, fs};

use include_dir::{Dir, include_dir};

use crate::diagnostic::{Diagnostic, Diagnostics, Source, did_you_mean};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/rooms");

/// The folder, under the working directory, whose files replace and add to the built-in ones.
const ROOMS: &str = "rooms";
const SPRITES: &str = "sprites";
const EXTENSION: &str = ".toml";
const REPLAY: &str = ".replay";

/// The place of a room or replay file.
///
/// A built-in name such as `towers/01-first-steps` means that file under the working directory's
/// `rooms/` if it is there, and otherwise the copy inside the program.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomPath(Place);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    /// By name, without `.toml`.
    BuiltIn(String),
    Disk(PathBuf),
}

impl RoomPath {
    /// What a person means by a path, with or without `.toml`, or by a built-in name.
    pub fn find(typed: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        let typed = typed.as_ref();
        let found = Self::on_disk(typed, |path| path.exists() && !path.is_dir())
            .or_else(|| Self::named(typed));
        let found = found.or_else(|| Self::named(typed.strip_prefix(ROOMS).ok()?));
        found.ok_or_else(|| not_found(typed).into())
    }

    /// A file on disk, which need not exist yet.
    pub fn from_file(path: impl Into<PathBuf>) -> Self {
        Self(Place::Disk(path.into()))
    }

    /// The names of the built-in rooms, in order.
    pub fn built_in_names() -> Vec<String> {
        let mut names = Vec::new();
        let mut folders = vec![&BUILT_IN];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            let files = folder.files().filter(|file| is_toml(file.path()));
            names.extend(files.filter_map(|file| name_of(file.path())));
        }
        names.retain(|name| !name.ends_with(REPLAY));
        names.sort();
        names
    }

    /// The rooms under the working directory's `rooms/` that replace no built-in one, in order.
    #[cfg(feature = "window")]
    pub(crate) fn users() -> Vec<Self> {
        let files = Self::under(Path::new(ROOMS)).into_iter().flatten();
        files.filter(|file| !file.is_replay() && !is_built_in(&file.name())).collect()
    }

    /// The rooms and replays in a folder at any depth, in order, or why a part of it is unreadable.
    /// Hidden files, `sprites/` and `target/` folders and links to folders are left out.
    pub(crate) fn under(folder: &Path) -> Vec<Result<Self, Diagnostic>> {
        let listing = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut entries = match listing {
            Ok(entries) => entries,
            Err(error) => {
                let message = format!("cannot read the folder: {error}");
                return vec![Err(Diagnostic::about_file(&folder.display().to_string(), message))];
            }
        };
        entries.retain(|entry| !is_foreign(&entry.file_name().to_string_lossy()));
        entries.sort_by_key(fs::DirEntry::file_name);
        let visit = |entry: fs::DirEntry| match entry.path() {
            path if entry.file_type().is_ok_and(|kind| kind.is_dir()) => Self::under(&path),
            path if is_toml(&path) && path.is_file() => vec![Ok(Self::from_file(path))],
            _ => Vec::new(),
        };
        entries.into_iter().flat_map(visit).collect()
    }

    /// Reads the file.
    pub fn read(&self) -> Result<Source, Diagnostics> {
        match &self.0 {
            Place::Disk(path) => Source::read(path),
            Place::BuiltIn(name) => {
                let file = BUILT_IN.get_file(format!("{name}{EXTENSION}"));
                Source::from_bytes(&self.to_string(), file.map_or(&[], |file| file.contents()))
            }
        }
    }

    /// `towers/01-first-steps` for a built-in file or one under the working directory's `rooms/`,
    /// and the path of any other. [`find`](Self::find) takes it back.
    pub fn name(&self) -> String {
        self.name_under_rooms().unwrap_or_else(|| self.to_string())
    }

    /// The file's name without its folder or `.toml`.
    pub(crate) fn stem(&self) -> String {
        let path = self.writable_file();
        let stem = if is_toml(&path) { path.file_stem() } else { path.file_name() };
        stem.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The file on disk, unless it is inside the program.
    pub fn file(&self) -> Option<&Path> {
        if let Place::Disk(path) = &self.0 { Some(path) } else { None }
    }

    /// The file on disk, or the one that would replace the built-in copy.
    pub(crate) fn writable_file(&self) -> PathBuf {
        self.file().map_or_else(|| self.to_string().into(), Path::to_owned)
    }

    /// Whether it is a file that replaces a built-in one with another text.
    #[cfg(feature = "window")]
    pub(crate) fn is_changed_copy(&self) -> bool {
        let name = self.file().and(self.name_under_rooms()).filter(|name| is_built_in(name));
        let text = |path: &Self| path.read().ok().map(|it| it.text().replace("\r\n", "\n"));
        name.is_some_and(|name| text(self) != text(&Self(Place::BuiltIn(name))))
    }

    /// Whether it is named as a replay is: `<name>.replay.toml`.
    pub fn is_replay(&self) -> bool {
        self.stem().to_lowercase().ends_with(REPLAY)
    }

    /// The replay beside a room, if there is one.
    pub fn replay(&self) -> Option<Self> {
        self.sibling(Path::new(&format!("{}{REPLAY}", self.stem())))
    }

    /// The file that this one means by `name`: a path from its own folder, or a built-in name.
    pub fn beside(&self, name: &str) -> Option<Self> {
        let name = PathBuf::from(name.replace('\\', "/"));
        self.sibling(&name).or_else(|| Self::named(&name))
    }

    /// "did you mean ...?" for a name that [`beside`](Self::beside) does not find.
    pub(crate) fn suggest_beside(&self, name: &str) -> Option<String> {
        let built_in = Self::built_in_names();
        let own = self.name();
        let own_folder = &own[..own.rfind('/').map_or(0, |slash| slash + 1)];
        let mut near = rooms_in(folder_of(&self.writable_file()));
        if !own_folder.is_empty() {
            near.extend(built_in.iter().filter_map(|n| n.strip_prefix(own_folder)).map(Into::into));
        }
        let own_stem = self.stem();
        let near = near.iter().filter(|stem| **stem != own_stem);
        did_you_mean(name, near.chain(&built_in).map(String::as_str))
    }

    /// Each `sprites/` folder at or above the file's own, nearest first.
    pub(crate) fn sprite_folders(&self) -> Vec<PathBuf> {
        let Some(folder) = self.file().map(folder_of) else { return Vec::new() };
        let Ok(folder) = fs::canonicalize(folder).or_else(|_| path::absolute(folder)) else {
            return Vec::new();
        };
        let folders = folder.ancestors().map(|above| above.join(SPRITES));
        folders.filter(|sprites| sprites.is_dir()).map(|sprites| shortened(&sprites)).collect()
    }

    /// A file may name only regular files: reading a pipe or a device could wait for ever.
    fn sibling(&self, name: &Path) -> Option<Self> {
        let on_disk = self
            .file()
            .and_then(|file| Self::on_disk(&file.with_file_name("").join(name), Path::is_file));
        on_disk.or_else(|| Self::named(&Path::new(&self.name_under_rooms()?).with_file_name(name)))
    }

    fn name_under_rooms(&self) -> Option<String> {
        match &self.0 {
            Place::BuiltIn(name) => Some(name.clone()),
            Place::Disk(path) if is_toml(path) => {
                name_of(shortened(path).strip_prefix(ROOMS).ok()?)
            }
            Place::Disk(_) => None,
        }
    }

    fn on_disk(path: &Path, is_there: fn(&Path) -> bool) -> Option<Self> {
        let mut extended = path.as_os_str().to_owned();
        extended.push(EXTENSION);
        let mut tries = [path.to_owned(), extended.into()].into_iter();
        tries.find(|path| is_there(path)).map(Self::from_file)
    }

    fn named(name: &Path) -> Option<Self> {
        let name = name_of(name)?;
        let file = Path::new(ROOMS).join(format!("{name}{EXTENSION}"));
        if file.is_file() {
            return Some(Self::from_file(file));
        }
        is_built_in(&name).then_some(Self(Place::BuiltIn(name)))
    }
}

/// The path, or for a built-in file the path that it has in a checkout.
impl fmt::Display for RoomPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Place::Disk(path) => path.display().fmt(f),
            Place::BuiltIn(name) => write!(f, "{ROOMS}/{name}{EXTENSION}"),
        }
    }
}

fn is_built_in(name: &str) -> bool {
    BUILT_IN.get_file(format!("{name}{EXTENSION}")).is_some()
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Whether a file or folder of this name holds TOML that is no room.
fn is_foreign(name: &str) -> bool {
    let tools = ["Cargo.toml", "clippy.toml", "rustfmt.toml", "rust-toolchain.toml", "target"];
    name.starts_with('.') || name == SPRITES || tools.contains(&name)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path from the working directory, if it is inside it.
fn shortened(path: &Path) -> PathBuf {
    let inside = env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    inside.or(path.strip_prefix(".").ok()).unwrap_or(path).to_owned()
}

/// A path inside `rooms/` as a name: with `/` between its parts, and no `..` or `.toml`.
fn name_of(path: &Path) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.components() {
        match part {
            Component::Normal(part) => parts.push(part.to_str()?),
            Component::ParentDir => drop(parts.pop()?),
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    let name = parts.join("/");
    Some(name.strip_suffix(EXTENSION).unwrap_or(&name).to_owned())
}

/// The stems of the rooms directly in a folder, in order.
fn rooms_in(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let rooms = files.filter(|file| is_toml(file)).map(RoomPath::from_file);
    let mut stems: Vec<_> =
        rooms.filter(|file| !file.is_replay()).map(|room| room.stem()).collect();
    stems.sort();
    stems
}

fn not_found(typed: &Path) -> Diagnostic {
    let name = typed.display().to_string();
    if typed.is_dir() {
        return Diagnostic::about_file(&name, "this is a folder, not a room")
            .help("name one of the `.toml` files in it");
    }
    let neighbours = rooms_in(folder_of(typed)).into_iter();
    let neighbours = neighbours.map(|stem| typed.with_file_name(stem + EXTENSION));
    let mut known: Vec<_> = neighbours.map(|file| file.display().to_string()).collect();
    known.extend(RoomPath::built_in_names());
    let help = did_you_mean(&name, known.iter().map(String::as_str));
    let usual = "`zfloor rooms` lists the built-in rooms, and `zfloor new` writes a new one";
    Diagnostic::about_file(&name, "there is no such file, and no built-in room of that name")
        .help(help.as_deref().unwrap_or(usual))
}
