//! Tells when a room's files have been saved.
//!
//! Folders are watched, not files, because many editors save by renaming a new file over the old.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

/// A save is several writes. It is over when none has come for this long.
const SETTLE: Duration = Duration::from_millis(40);
/// How often to look for a folder that is missing.
const LOOK_AGAIN: Duration = Duration::from_millis(100);

/// What to watch. None of it needs to exist yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Watched {
    /// Single files.
    pub files: Vec<PathBuf>,
    /// Folders of sprites, in which every PNG and TOML file counts, at any depth.
    pub sprite_folders: Vec<PathBuf>,
}

impl Watched {
    /// The part that can be watched now, by the paths that events will carry.
    fn resolved(&self) -> Self {
        let by_folder = |file: &PathBuf| {
            let folder = std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?;
            Some(folder.join(file.file_name()?))
        };
        // A link is saved either by replacing it or by writing to what it points at.
        let files = self.files.iter().flat_map(|file| [by_folder(file), file.canonicalize().ok()]);
        let mut files: Vec<_> = files.flatten().collect();
        files.dedup();
        let folders = self.sprite_folders.iter().filter_map(|folder| folder.canonicalize().ok());
        Self { files, sprite_folders: folders.collect() }
    }

    fn touched_by(&self, path: &Path) -> Option<Touched> {
        let kind = path.extension().unwrap_or_default();
        let is_art = kind.eq_ignore_ascii_case("png") || kind.eq_ignore_ascii_case("toml");
        if is_art && self.sprite_folders.iter().any(|folder| path.starts_with(folder)) {
            return Some(Touched::Sprites);
        }
        self.files.iter().any(|file| file == path).then_some(Touched::Files)
    }
}

/// What a save has touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Touched {
    /// Only the single files.
    Files,
    /// Sprites or their folders, and maybe more.
    Sprites,
}

/// Watches files for changes.
pub struct Watcher {
    wanted: Watched,
    found: Watched,
    source: Source,
    next_look: Instant,
    /// The save that is going on, and when it will count as over.
    saving: Option<(Touched, Instant)>,
}

struct Source {
    events: Receiver<notify::Result<notify::Event>>,
    _watcher: RecommendedWatcher,
}

impl Watcher {
    /// Starts watching. It fails where the system has no watches left to give.
    pub fn new(wanted: Watched) -> notify::Result<Self> {
        let found = wanted.resolved();
        let source = Source::open(&found)?;
        Ok(Self { wanted, found, source, next_look: Instant::now(), saving: None })
    }

    /// The save that has been completed since the last call, if there is one.
    pub fn saved(&mut self) -> Option<Touched> {
        let now = Instant::now();
        let folders = self.folders_changed(now).then_some(Touched::Sprites);
        if let Some(touched) = self.take_events().max(folders) {
            let all = self.saving.map_or(touched, |(earlier, _)| earlier.max(touched));
            self.saving = Some((all, now + SETTLE));
        }
        let saved = self.saving.take_if(|&mut (_, at)| at <= now).map(|(touched, _)| touched);
        // A folder that was deleted and made again has lost its watch.
        if saved.is_some()
            && let Ok(source) = Source::open(&self.found)
        {
            self.source = source;
        }
        saved
    }

    fn take_events(&mut self) -> Option<Touched> {
        let writes =
            self.source.events.try_iter().flatten().filter(|event| !event.kind.is_access());
        writes.flat_map(|event| event.paths).filter_map(|path| self.found.touched_by(&path)).max()
    }

    fn folders_changed(&mut self, now: Instant) -> bool {
        if now < self.next_look {
            return false;
        }
        self.next_look = now + LOOK_AGAIN;
        let before = std::mem::replace(&mut self.found, self.wanted.resolved());
        before != self.found
    }
}

impl Source {
    fn open(watched: &Watched) -> notify::Result<Self> {
        let (sender, events) = channel();
        let mut watcher = notify::recommended_watcher(sender)?;
        for folder in watched.files.iter().filter_map(|file| file.parent()) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        for folder in &watched.sprite_folders {
            watcher.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(Self { events, _watcher: watcher })
    }
}
