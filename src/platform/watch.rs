//! Tells when a room's files have been saved.
//!
//! Folders are watched, not files, because many editors save by renaming a new file over the old.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::{CreateKind, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use same_file::Handle;

/// A save is several writes. It is over when none has come for this long.
const SETTLE: Duration = Duration::from_millis(40);
/// How often to look whether folders have come, gone or been replaced.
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

    fn folders(&self) -> impl Iterator<Item = (&Path, RecursiveMode)> {
        let of_files = self.files.iter().filter_map(|file| file.parent());
        let of_sprites = self.sprite_folders.iter().map(PathBuf::as_path);
        (of_files.map(|folder| (folder, RecursiveMode::NonRecursive)))
            .chain(of_sprites.map(|folder| (folder, RecursiveMode::Recursive)))
    }

    fn touched_by(&self, event: &Event) -> Option<Touched> {
        if event.need_rescan() {
            return Some(Touched::Sprites);
        }
        // No event tells of the files in a folder that is moved, nor of the first in a new one.
        let carries_files = matches!(
            event.kind,
            EventKind::Create(CreateKind::Folder) | EventKind::Modify(ModifyKind::Name(_))
        );
        let touched = |path: &PathBuf| {
            let is_art = path.extension().map_or(carries_files, |kind| {
                kind.eq_ignore_ascii_case("png") || kind.eq_ignore_ascii_case("toml")
            });
            if is_art && self.sprite_folders.iter().any(|folder| path.starts_with(folder)) {
                return Some(Touched::Sprites);
            }
            self.files.contains(path).then_some(Touched::Files)
        };
        event.paths.iter().filter(|_| !event.kind.is_access()).filter_map(touched).max()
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
    source: Source,
    next_look: Instant,
    /// The save that is going on, and when it will count as over.
    saving: Option<(Touched, Instant)>,
}

/// What is on the disk, of what is wanted.
#[derive(PartialEq)]
struct Found {
    paths: Watched,
    /// A watch stays with its folder, so another folder under the same path needs a new one.
    folders: Vec<Handle>,
}

/// The system's watches on what was found.
struct Source {
    found: Found,
    events: Receiver<notify::Result<Event>>,
    _watcher: RecommendedWatcher,
}

impl Watcher {
    /// Starts watching. It fails where the system has no watches left to give.
    pub fn new(wanted: Watched) -> notify::Result<Self> {
        let source = Source::open(Found::of(&wanted))?;
        Ok(Self { wanted, source, next_look: Instant::now(), saving: None })
    }

    /// The save that has been completed since the last call, if there is one.
    pub fn saved(&mut self) -> Option<Touched> {
        let now = Instant::now();
        let folders = self.follow_folders(now).then_some(Touched::Sprites);
        if let Some(touched) = self.source.take_events().max(folders) {
            let all = self.saving.map_or(touched, |(earlier, _)| earlier.max(touched));
            self.saving = Some((all, now + SETTLE));
        }
        self.saving.take_if(|&mut (_, at)| at <= now).map(|(touched, _)| touched)
    }

    /// Moves the watches if the folders have changed, and returns whether it did.
    fn follow_folders(&mut self, now: Instant) -> bool {
        if now < self.next_look {
            return false;
        }
        self.next_look = now + LOOK_AGAIN;
        let found = Found::of(&self.wanted);
        // If a folder goes while it is being opened, the next look tries again.
        found != self.source.found && Source::open(found).map(|new| self.source = new).is_ok()
    }
}

impl Found {
    fn of(wanted: &Watched) -> Self {
        let paths = wanted.resolved();
        let folders = paths.folders().flat_map(|(folder, _)| Handle::from_path(folder)).collect();
        Self { paths, folders }
    }
}

impl Source {
    fn open(found: Found) -> notify::Result<Self> {
        let (sender, events) = channel();
        let mut watcher = notify::recommended_watcher(sender)?;
        found.paths.folders().try_for_each(|(folder, depth)| watcher.watch(folder, depth))?;
        Ok(Self { found, events, _watcher: watcher })
    }

    fn take_events(&self) -> Option<Touched> {
        self.events.try_iter().flatten().filter_map(|it| self.found.paths.touched_by(&it)).max()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Only a test that fails waits this long.
    const PATIENCE: Duration = Duration::from_secs(20);

    /// A project in a folder of its own, with its room and its sprites watched.
    struct Project {
        around: tempfile::TempDir,
        watcher: Watcher,
    }

    impl Project {
        fn new() -> Self {
            let around = tempfile::tempdir().unwrap();
            let game = around.path().join("game");
            for copy in [&game, &around.path().join("copy")] {
                fs::create_dir_all(copy.join("rooms")).unwrap();
                fs::create_dir_all(copy.join("sprites/heroes")).unwrap();
                fs::write(copy.join("rooms/mine.toml"), "").unwrap();
                fs::write(copy.join("sprites/heroes/cat.png"), "").unwrap();
            }
            let files = vec![game.join("rooms/mine.toml")];
            let sprite_folders = vec![game.join("sprites")];
            let mut watcher = Watcher::new(Watched { files, sprite_folders }).unwrap();
            watcher.saved();
            Self { around, watcher }
        }

        fn path(&self, name: &str) -> PathBuf {
            self.around.path().join(name)
        }

        fn rename(&self, from: &str, to: &str) {
            fs::rename(self.path(from), self.path(to)).unwrap();
        }

        #[track_caller]
        fn await_save(&mut self) -> Touched {
            let deadline = Instant::now() + PATIENCE;
            loop {
                if let Some(touched) = self.watcher.saved() {
                    return touched;
                }
                assert!(Instant::now() < deadline, "the save went unnoticed");
                std::thread::sleep(Duration::from_millis(1));
            }
        }

        /// Saves a file once all earlier changes have been told, so that they cannot pass for it.
        #[track_caller]
        fn save(&mut self, name: &str) -> Touched {
            let mut quiet_since = Instant::now();
            while quiet_since.elapsed() < 2 * (LOOK_AGAIN + SETTLE) {
                if self.watcher.saved().is_some() {
                    quiet_since = Instant::now();
                }
                std::thread::sleep(Duration::from_millis(5));
            }
            fs::write(self.path(name), "saved").unwrap();
            self.await_save()
        }
    }

    #[test]
    fn a_save_tells_whether_it_touched_sprites() {
        let mut project = Project::new();
        assert_eq!(project.save("game/rooms/mine.toml"), Touched::Files);
        assert_eq!(project.save("game/sprites/heroes/cat.png"), Touched::Sprites);
    }

    #[test]
    fn a_folder_made_again_just_after_its_loss_was_told_is_watched() {
        let mut project = Project::new();
        fs::remove_dir_all(project.path("game/rooms")).unwrap();
        project.await_save();
        fs::create_dir(project.path("game/rooms")).unwrap();
        fs::write(project.path("game/rooms/mine.toml"), "").unwrap();
        project.await_save();
        assert_eq!(project.save("game/rooms/mine.toml"), Touched::Files);
    }

    #[test]
    fn a_folder_swapped_for_another_is_watched() {
        let mut project = Project::new();
        project.rename("game/rooms", "old");
        project.rename("copy/rooms", "game/rooms");
        project.await_save();
        assert_eq!(project.save("game/rooms/mine.toml"), Touched::Files);
    }

    #[test]
    fn a_folder_moved_away_and_back_is_watched() {
        let mut project = Project::new();
        for folder in ["game/rooms", "game/sprites"] {
            project.rename(folder, "away");
            project.rename("away", folder);
        }
        assert_eq!(project.save("game/rooms/mine.toml"), Touched::Files);
        assert_eq!(project.save("game/sprites/heroes/cat.png"), Touched::Sprites);
    }

    #[test]
    #[cfg_attr(windows, ignore = "Windows renames no folder that has a watched one inside")]
    fn a_whole_project_swapped_for_another_is_watched() {
        let mut project = Project::new();
        project.rename("game", "old");
        project.rename("copy", "game");
        assert_eq!(project.await_save(), Touched::Sprites);
        assert_eq!(project.save("game/sprites/heroes/cat.png"), Touched::Sprites);
    }

    #[test]
    fn moving_a_folder_of_sprites_in_or_out_is_a_save() {
        for (from, to) in
            [("copy/sprites/heroes", "game/sprites/more"), ("game/sprites/heroes", "old")]
        {
            let mut project = Project::new();
            project.rename(from, to);
            assert_eq!(project.await_save(), Touched::Sprites);
        }
    }
}
