//! A value kept in a versioned TOML file, in such a way that nothing already saved is ever lost.
//!
//! A save takes a lock, reads the file again to take in what another running copy wrote, and
//! renames a finished file over it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::write_atomically;

const FORMAT: i64 = 1;
/// A file longer than this many bytes is not one of ours.
const MOST_BYTES: u64 = 4 << 20;
/// Another copy holds the lock for moments only, unless it has been stopped.
const LOCK_TRIES: u32 = 200;
const LOCK_PAUSE: Duration = Duration::from_millis(5);

/// What a [`Store`] can hold.
pub trait Saved: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// Takes in `theirs`, which the file holds now. It held `base` when it was last seen.
    fn merge(&mut self, base: &Self, theirs: Self);
}

/// Something that the player should know about a file.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("{} is damaged ({cause}). It has been set aside as {}", .path.display(), .aside.display())]
    Damaged { path: PathBuf, cause: String, aside: PathBuf },
    #[error("{} is from a newer zfloor. It is left alone, so changes will not be saved", .0.display())]
    Newer(PathBuf),
    #[error("cannot save {}: {}. Play goes on without saving", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

enum Contents<T> {
    Missing,
    Sound(T),
    Damaged(String),
    Newer,
}

/// A value and its file.
pub struct Store<T> {
    path: PathBuf,
    value: T,
    /// What the file held when it was last read or written.
    base: T,
    newer: bool,
}

impl<T> Deref for Store<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Saved> Store<T> {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, value: T::default(), base: T::default(), newer: false }
    }

    /// Takes in what the file holds. A sound file is only read, so a read-only folder will do.
    pub(super) fn load(&mut self) -> Option<Trouble> {
        let loaded = match read::<T>(&self.path) {
            Ok(Contents::Damaged(_)) => lock(&self.path).and_then(|_lock| self.refresh()),
            other => other.and_then(|contents| self.take_in(contents)),
        };
        loaded.unwrap_or_else(|error| Some(Trouble::Unwritable(self.path.clone(), error)))
    }

    /// Changes the value and saves it. If that fails, the next save includes this change too.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut T)) -> Vec<Trouble> {
        change(&mut self.value);
        let mut troubles = Vec::new();
        if !self.newer
            && self.value != self.base
            && let Err(error) = self.save(&mut troubles)
        {
            troubles.push(Trouble::Unwritable(self.path.clone(), error));
        }
        troubles
    }

    fn save(&mut self, troubles: &mut Vec<Trouble>) -> io::Result<()> {
        let _lock = lock(&self.path)?;
        troubles.extend(self.refresh()?);
        if !self.newer {
            let body = toml::to_string(&self.value).map_err(io::Error::other)?;
            write_atomically(&self.path, format!("format = {FORMAT}\n{body}").as_bytes())?;
            self.base = self.value.clone();
        }
        Ok(())
    }

    fn refresh(&mut self) -> io::Result<Option<Trouble>> {
        self.take_in(read(&self.path)?)
    }

    fn take_in(&mut self, contents: Contents<T>) -> io::Result<Option<Trouble>> {
        let path = self.path.clone();
        Ok(match contents {
            Contents::Missing => None,
            Contents::Sound(theirs) => {
                let base = std::mem::replace(&mut self.base, theirs.clone());
                self.value.merge(&base, theirs);
                None
            }
            Contents::Damaged(cause) => {
                Some(Trouble::Damaged { aside: set_aside(&path)?, path, cause })
            }
            Contents::Newer => {
                self.newer = true;
                Some(Trouble::Newer(path))
            }
        })
    }
}

fn read<T: Saved>(path: &Path) -> io::Result<Contents<T>> {
    let mut bytes = Vec::new();
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Contents::Missing),
        file => file?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?,
    };
    if bytes.len() as u64 > MOST_BYTES {
        return Ok(Contents::Damaged(format!("it is longer than {} MiB", MOST_BYTES >> 20)));
    }
    let cause = |error: toml::de::Error| {
        // A slip of syntax has a place, and a wrong value has its key in the full text.
        let cause = match error.span().and_then(|span| bytes.get(..span.start)) {
            Some(before) => {
                format!("line {}: {}", before.split(|&byte| byte == b'\n').count(), error.message())
            }
            None => error.to_string(),
        };
        cause.trim().replace(char::is_control, " ")
    };
    Ok(parse(&bytes).unwrap_or_else(|error| Contents::Damaged(cause(error))))
}

fn parse<T: Saved>(bytes: &[u8]) -> Result<Contents<T>, toml::de::Error> {
    let mut table: toml::Table = toml::from_slice(bytes)?;
    let format: i64 = table.remove("format").map_or(Ok(FORMAT), toml::Value::try_into)?;
    Ok(if format > FORMAT { Contents::Newer } else { Contents::Sound(table.try_into()?) })
}

/// Renames the file to the first free name like `progress.damaged-1.toml`.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|n: u32| path.with_extension(format!("damaged-{n}.toml")));
    let aside = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &aside)?;
    Ok(aside)
}

/// Keeps other copies from `path` until the result is dropped, or this process ends in any way.
fn lock(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.with_file_name(""))?;
    let file = File::create(path.with_extension("lock"))?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            // A file system without locks still gets whole files.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::other("another running zfloor has it locked"))
}
