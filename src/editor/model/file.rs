//! The room's file: saving without losing what someone else wrote, and recovery copies.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::diagnostic::{Diagnostics, Source};
use crate::files::write_atomically;
use crate::room::Room;

/// The most recovery copies of one room.
const MAX_COPIES: u32 = 100;

/// Why a room was not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Something else has written to the file since it was read.
    #[error("the file has changed on disk")]
    Changed,
    /// It cannot be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Where a room is saved, and what is known to be there.
pub struct RoomFile {
    path: PathBuf,
    /// The text that was last read or written.
    known: Source,
    /// Whether there has been a file, which a built-in room has not until it is saved.
    has_existed: bool,
}

impl RoomFile {
    /// The file of `room`. For a built-in one, that is the file under `rooms/` that would replace it.
    pub fn of(room: &Room) -> Self {
        let path = room.path().writable_file();
        Self { has_existed: path.exists(), path, known: room.source().clone() }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether `text` is what was last read or written.
    pub fn holds(&self, text: &str) -> bool {
        self.known.text() == text
    }

    /// Whether something else has removed it.
    pub fn is_lost(&self) -> bool {
        self.has_existed && !self.path.exists()
    }

    /// What is on disk, if that is not what was last read or written. A missing file is no change.
    pub fn change(&self) -> Option<Result<Source, Diagnostics>> {
        let read = self.path.exists().then(|| Source::read(&self.path))?;
        Some(read).filter(|read| !read.as_ref().is_ok_and(|source| self.holds(source.text())))
    }

    /// Notes that what is on disk has been taken into the editor.
    pub fn accept(&mut self, source: Source) {
        self.known = source;
    }

    /// Writes `text`, unless that would replace a change made by something else.
    pub fn save(&mut self, text: &str) -> Result<(), SaveError> {
        match self.change() {
            Some(Ok(source)) if source.text() == text => self.known = source,
            Some(_) => return Err(SaveError::Changed),
            None if self.holds(text) && self.path.exists() => {}
            None => self.overwrite(text)?,
        }
        Ok(())
    }

    /// Writes `text`, whatever is there.
    pub fn overwrite(&mut self, text: &str) -> io::Result<()> {
        write_atomically(&self.path, text.as_bytes())?;
        (self.known, self.has_existed) = (Source::new(self.known.name(), text), true);
        Ok(())
    }

    /// Writes `text` beside the file, or else in the folder for temporary files, and says where.
    /// An earlier copy is never replaced.
    pub fn write_recovery_copy(&self, text: &str) -> io::Result<PathBuf> {
        let write = |file: &Path| {
            let is_free = |copy: &PathBuf| {
                !copy.exists() || Source::read(copy).is_ok_and(|old| old.text() == text)
            };
            let copy = recovery_names(file).find(is_free).ok_or(ErrorKind::AlreadyExists)?;
            write_atomically(&copy, text.as_bytes()).map(|()| copy)
        };
        write(&self.path)
            .or_else(|_| write(&env::temp_dir().join(self.path.file_name().unwrap_or_default())))
    }

    /// The latest recovery copy beside the file.
    pub fn recovery_copy(&self) -> Option<PathBuf> {
        let copies = recovery_names(&self.path)
            .filter_map(|copy| Some((fs::metadata(&copy).ok()?.modified().ok(), copy)));
        copies.max().map(|(_, copy)| copy)
    }
}

/// They do not end in `.toml`, so that nothing takes them for rooms.
fn recovery_names(file: &Path) -> impl Iterator<Item = PathBuf> {
    (1..=MAX_COPIES).map(move |count| {
        let mut name = file.as_os_str().to_owned();
        name.push(if count == 1 { ".recovered".into() } else { format!(".recovered{count}") });
        name.into()
    })
}
