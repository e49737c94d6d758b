//! What the arcade remembers between runs, and where.

mod progress;
mod settings;
mod store;

use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::world::Registry;
pub use progress::{Progress, Record};
pub use settings::{Level, Settings};
pub use store::Store;

/// Where the player's files go.
#[derive(Clone, Debug)]
pub struct Folders {
    config: PathBuf,
    data: PathBuf,
}

impl Folders {
    /// `ZFLOOR_HOME` if it is set, or else the system's usual folders for the registry's program.
    pub fn of_user(registry: &Registry) -> Self {
        let program = registry.program().name;
        if let Some(home) = std::env::var_os("ZFLOOR_HOME").filter(|home| !home.is_empty()) {
            return Self::under(home);
        }
        match etcetera::base_strategy::choose_native_strategy() {
            Ok(usual) => Self {
                config: usual.config_dir().join(program),
                data: usual.data_dir().join(program),
            },
            Err(_no_home) => Self::under(format!(".{program}")),
        }
    }

    /// Everything in one folder.
    pub fn under(home: impl Into<PathBuf>) -> Self {
        let home = home.into();
        Self { config: home.clone(), data: home }
    }

    /// The folder of screenshots, GIFs and saved attempts.
    pub fn captures(&self) -> PathBuf {
        self.data.join("captures")
    }
}

/// Settings and progress, each kept in step with its file.
pub struct Saves {
    /// The player's choices.
    pub settings: Store<Settings>,
    /// The player's records.
    pub progress: Store<Progress>,
    warnings: Vec<String>,
    warned_of_writing: bool,
}

impl Saves {
    /// Reads both files. Whatever is wrong with them becomes a warning.
    pub fn open(folders: &Folders) -> Self {
        let mut saves = Self {
            settings: Store::new(folders.config.join("settings.toml")),
            progress: Store::new(folders.data.join("progress.toml")),
            warnings: Vec::new(),
            warned_of_writing: false,
        };
        let troubles = [saves.settings.load(), saves.progress.load()];
        saves.note(troubles.into_iter().flatten());
        saves
    }

    /// Changes the settings and saves them.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let troubles = self.settings.change(change);
        self.note(troubles);
    }

    /// Adds a result in `room` to the progress and saves it.
    pub fn add_record(&mut self, room: &str, result: Record) {
        let troubles = self.progress.change(|progress| progress.add(room, result));
        self.note(troubles);
    }

    /// What the player should be told, once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn note(&mut self, troubles: impl IntoIterator<Item = store::Trouble>) {
        for trouble in troubles {
            let unwritable = matches!(trouble, store::Trouble::Unwritable(..));
            if !(unwritable && self.warned_of_writing) {
                self.warnings.push(trouble.to_string());
            }
            self.warned_of_writing |= unwritable;
        }
    }
}
