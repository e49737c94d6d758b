//! Hosting the editor. It lives on while its room is tried out, so that undo and its camera survive.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::screens::Go;
use super::stage::{Session, Stage, Terms};
use super::ui::{Icon, Wipe, sounds};
use super::{App, Folders};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::editor::{Editor, Request};
use crate::math::DVec3;
use crate::platform::{Devices, PadButton};
use crate::room::{Room, RoomPath};
use crate::world::{Game, Registry};

/// The editor of the room on the stage.
pub(super) struct Workshop {
    pub editor: Editor,
    /// Whether it has the window. Otherwise its room is being played.
    pub shown: bool,
    /// Where the player was going when they were asked about unsaved work.
    interrupted: Option<Go>,
}

impl App {
    /// A room in the editor. Leaving the editor ends the program.
    pub fn edit(
        path: &RoomPath,
        registry: &Arc<Registry>,
        folders: &Folders,
    ) -> Result<Self, Diagnostics> {
        let session = Session::new(&Room::load(path, registry)?, Terms::default()).with_hints();
        let mut app = Self::new(registry, folders, Stage::Session(Box::new(session)));
        app.show_editor();
        (app.only_editing, app.transition) = (true, None);
        Ok(app)
    }

    /// The editor, while it has the window.
    pub(super) fn shown_editor(&self) -> Option<&Editor> {
        self.workshop.as_ref().filter(|workshop| workshop.shown).map(|workshop| &workshop.editor)
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        self.workshop.as_ref().is_some_and(|workshop| workshop.editor.has_unsaved_work())
    }

    pub(super) fn show_editor(&mut self) {
        let Some(session) = self.stage.session() else { return };
        if session.is_broken() && self.workshop.is_none() {
            self.shared.sounds.push(sounds::REFUSE);
            return self
                .shared
                .notices
                .show(Icon::Warning, "The editor needs a file with no errors");
        }
        let (room, (seed, script)) = (session.attempt().room(), session.to_repeat());
        let open = || Workshop { editor: Editor::new(room), shown: true, interrupted: None };
        let workshop = self.workshop.get_or_insert_with(open);
        workshop.editor.set_attempt(seed, script);
        workshop.shown = true;
        self.screens.clear();
        self.shared.notices.clear();
    }

    /// Writes a game's starter room under a free name, and edits it.
    pub(super) fn new_room(&mut self, game: &Game) {
        match write_starter(game) {
            Ok(file) => {
                if self.open(&RoomPath::from_file(&file)).is_some() {
                    self.show_editor();
                    self.shared.notices.report(Icon::Pencil, &format!("Made {}", file.display()));
                }
            }
            Err(error) => self.refuse(
                Diagnostic::about_file("rooms", format!("cannot make a room here: {error}")).into(),
            ),
        }
    }

    /// Returns `go` if nothing would be lost by it. Otherwise the editor asks first.
    pub(super) fn guard_unsaved_work(&mut self, go: Go) -> Option<Go> {
        if !(self.has_unsaved_work() && matches!(go, Go::Next(_) | Go::Rooms | Go::Quit)) {
            return Some(go);
        }
        self.show_editor();
        let workshop = self.workshop.as_mut()?;
        workshop.editor.ask_to_leave();
        workshop.interrupted = Some(go);
        None
    }

    pub(super) fn step_editor(&mut self, devices: &Devices) -> Option<Go> {
        let workshop = self.workshop.as_mut()?;
        // A player with only a pad in their hands must be able to get out again.
        let escape = devices.any_pressed(&[PadButton::Start.into(), PadButton::East.into()]);
        let request =
            workshop.editor.update(devices).or(escape.then_some(Request::Play { from: None }));
        self.shared.sounds.extend(workshop.editor.take_sounds());
        self.unsettled = self.unsettled.max(self.focused.into());
        if request.is_none() && !workshop.editor.is_asking() {
            workshop.interrupted = None;
        }
        match request? {
            Request::Play { from } => {
                self.try_out(from);
                None
            }
            Request::Leave => {
                let onward = if self.only_editing { Go::Quit } else { Go::Rooms };
                self.workshop.take()?.interrupted.or(Some(onward))
            }
        }
    }

    /// Keeps unsaved work in a copy, when there is nobody left to ask.
    pub(super) fn write_recovery_copy(&mut self) {
        let notices = &mut self.shared.notices;
        match self.workshop.as_mut().map(|workshop| workshop.editor.write_recovery_copy()) {
            Some(Ok(Some(copy))) => {
                notices
                    .report(Icon::Pencil, &format!("Your unsaved edits are in {}", copy.display()));
            }
            Some(Err(error)) => {
                notices.report(Icon::Warning, &format!("cannot keep your unsaved edits: {error}"))
            }
            Some(Ok(None)) | None => {}
        }
    }

    fn try_out(&mut self, from: Option<DVec3>) {
        let (Some(workshop), Stage::Session(session)) = (&mut self.workshop, &mut self.stage)
        else {
            return;
        };
        if !session.try_out(workshop.editor.room(), from) {
            self.shared.sounds.push(sounds::REFUSE);
            return self.shared.notices.show(Icon::Warning, "There is no room for a hero there");
        }
        // A failure is reported when the program ends, where it matters.
        workshop.editor.write_recovery_copy().ok();
        session.draft = workshop.editor.has_unsaved_work();
        (workshop.shown, workshop.interrupted) = (false, None);
        self.wipe(Wipe::Flick);
    }
}

fn write_starter(game: &Game) -> io::Result<PathBuf> {
    let folder = Path::new("rooms").join(game.name);
    super::captures::write_new(&folder, "my-room", "toml", |file| fs::write(file, game.starter))
}
