//! Loading the sprites that a room and its objects name.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::RoomPath;
use super::load::Loader;
use crate::assets::{SpriteError, Sprites};
use crate::diagnostic::{Diagnostic, Severity, Span, did_you_mean, quoted};
use crate::world::{ObjectInfo, Registry};

/// Where a room's sprites are looked for.
pub(super) struct SpriteShelf {
    folders: Vec<PathBuf>,
    /// Those of the objects' own sprites that did not load. It matters only if the object is used.
    failures: BTreeMap<String, SpriteError>,
}

impl SpriteShelf {
    /// Loads into `stock` the objects' own sprites, and every file that replaces a built-in one.
    pub fn stocking(stock: &mut Sprites, path: &RoomPath, registry: &Registry) -> Self {
        let folders = path.sprite_folders();
        let (built_in, mut failures) = (Sprites::built_in(), BTreeMap::new());
        let replaceable = built_in.names().filter(|_| !folders.is_empty());
        let needed: Vec<&str> =
            registry.objects().iter().flat_map(ObjectInfo::sprite_names).collect();
        for name in needed.into_iter().chain(replaceable) {
            if let Err(error) = stock.load(name, &folders) {
                failures.insert(name.to_owned(), error);
            }
        }
        Self { folders, failures }
    }
}

impl Loader<'_> {
    /// Loads the sprite that is named at `span`.
    pub fn load_sprite(&mut self, name: &str, span: &Span) {
        self.shelf.failures.remove(&name.trim().to_lowercase());
        if let Err(error) = self.builder.sprites_mut().load(name, &self.shelf.folders) {
            self.report_sprite(name, error, span);
        }
    }

    /// Reports the sprites that an object named at `span` has to do without.
    pub fn check_sprites_of(&mut self, object: &ObjectInfo, span: &Span) {
        for name in object.sprite_names() {
            if let Some(error) = self.shelf.failures.remove(name) {
                self.report_sprite(name, error, span);
            }
        }
    }

    /// Warns of the files that would replace built-in sprites, but cannot be read.
    pub fn warn_of_broken_replacements(&mut self) {
        for (name, error) in std::mem::take(&mut self.shelf.failures) {
            if !matches!(error, SpriteError::Missing(_)) {
                let message = format!("the sprite {} is not replaced: {error}", quoted(&name));
                self.report(Diagnostic::new(
                    Severity::Warning,
                    &self.checker.source,
                    None,
                    &message,
                ));
            }
        }
    }

    fn report_sprite(&mut self, name: &str, error: SpriteError, span: &Span) {
        match error {
            SpriteError::Sidecar(errors) => self.checker.found.append(errors),
            SpriteError::Missing(stem) => {
                let meant = did_you_mean(name, self.builder.sprites_mut().names());
                let file = quoted(&format!("{stem}.png"));
                let help = meant.unwrap_or(format!(
                    "put {file} in a `sprites` folder beside the room or above it"
                ));
                self.report(
                    self.error(span, format!("there is no sprite {}", quoted(name))).help(help),
                );
            }
            other => self.report(self.error(span, other.to_string())),
        }
    }
}
