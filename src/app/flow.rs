//! How the app starts and ends, and the ways between its screens and stages.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::library::shelves;
use super::screens::{Briefing, Broken, Games, Go, Rooms, Title};
use super::stage::{Backdrop, Session, Stage, Terms};
use super::ui::{Icon, Wipe, sounds};
use super::{App, Folders, SETTLE_STEPS};
use crate::diagnostic::Diagnostics;
use crate::replay::Replay;
use crate::room::{Room, RoomPath};
use crate::world::{Game, Registry};

/// Keeps the latest attempt at one room in a replay file.
pub(super) struct Recorder {
    file: PathBuf,
    room: PathBuf,
    has_written: bool,
}

impl App {
    /// The arcade, at its title screen.
    pub fn arcade(registry: &Arc<Registry>, folders: &Folders) -> Result<Self, Diagnostics> {
        let mut app = Self::new(registry, folders, Stage::Backdrop(Backdrop::touring(registry)?));
        app.screens.push(Box::new(Title::new()));
        Ok(app)
    }

    /// A room being played, or a replay being watched.
    pub fn play(
        path: &RoomPath,
        terms: Terms,
        registry: &Arc<Registry>,
        folders: &Folders,
    ) -> Result<Self, Diagnostics> {
        let session = if path.is_replay() {
            Session::watching(Replay::load(path, registry)?, terms)
        } else {
            Session::new(&Room::load(path, registry)?, terms).with_hints()
        };
        session.attempt().room().warnings().print();
        Ok(Self::new(registry, folders, Stage::Session(Box::new(session))))
    }

    /// From now on keeps the latest attempt at the room being played in `file`.
    pub fn record_to(&mut self, file: &Path) {
        let room = self.attempt().map(|attempt| attempt.room().path().writable_file());
        self.recorder =
            room.map(|room| Recorder { file: file.to_owned(), room, has_written: false });
    }

    /// Whether the room's file still holds the room being played, so that a save changed nothing.
    pub fn is_up_to_date(&self) -> bool {
        let session = self.stage.session().filter(|it| !it.is_broken() && self.workshop.is_none());
        session.map(|session| session.attempt().room()).is_some_and(|room| {
            let text = RoomPath::from_file(room.path().writable_file()).read();
            text.is_ok_and(|text| text.text() == room.source().text())
        })
    }

    /// Reloads if the room's file was saved before a watcher began, which will never tell of it.
    pub fn catch_up(&mut self) {
        let file = self.attempt().and_then(|attempt| attempt.room().path().file());
        if self.workshop.is_none() && file.is_some_and(Path::is_file) && !self.is_up_to_date() {
            self.reload();
        }
    }

    /// Reads the room again, since one of its files was saved.
    pub fn reload(&mut self) {
        if let Some(workshop) = &mut self.workshop {
            workshop.editor.file_changed();
        }
        if self.shown_editor().is_some() {
            self.unsettled = SETTLE_STEPS;
        } else if self.has_unsaved_work() {
            let warning = "A file was saved, but this is your unsaved copy. F2 opens the editor.";
            self.shared.notices.show(Icon::Warning, warning);
            self.unsettled = SETTLE_STEPS;
        } else if let Stage::Session(session) = &mut self.stage {
            let had_ended = session.has_ended();
            session.reload(&mut self.shared);
            // Errors show even to a player who paused before editing.
            if had_ended || session.is_broken() {
                self.screens.clear();
            }
            self.wipe(Wipe::Flick);
        }
    }

    /// Completes every file before the program ends. The error is that of the recording.
    pub fn finish(&mut self) -> io::Result<()> {
        self.write_recovery_copy();
        self.captures.finish(&mut self.shared.notices);
        self.record()
    }

    /// After a panic, saves any unsaved edits and the attempt, and returns where the attempt is.
    pub fn rescue(&mut self) -> Option<io::Result<PathBuf>> {
        self.write_recovery_copy();
        Some(self.captures.rescue(self.stage.session()?.attempt()))
    }

    pub(super) fn follow(&mut self, go: Go) {
        self.wipe(Wipe::Flick);
        let Some(go) = self.guard_unsaved_work(go) else { return };
        match go {
            Go::To(screen) => {
                self.record_or_warn();
                self.screens.push(screen);
            }
            Go::Back => {
                self.screens.pop();
                if let Stage::Session(session) = &mut self.stage {
                    session.resume();
                }
            }
            Go::Enter(path) => {
                if let Some(game) = self.open(&path) {
                    self.screens.push(Box::new(Briefing { game }));
                }
            }
            Go::Next(path) => drop(self.open(&path)),
            Go::Watch(path) => match Replay::load(&path, &self.shared.registry) {
                Ok(replay) => self.set_stage(Stage::Session(Box::new(Session::watching(
                    replay,
                    Terms::default(),
                )))),
                Err(errors) => self.refuse(errors),
            },
            Go::Retry => {
                self.record_or_warn();
                if let Stage::Session(session) = &mut self.stage {
                    session.retry();
                    self.screens.clear();
                    self.wipe(Wipe::Diamonds);
                }
            }
            Go::Edit => self.show_editor(),
            Go::NewRoom(game) => self.new_room(&game),
            Go::Rooms => self.return_to_rooms(),
            Go::Quit => self.running = false,
        }
    }

    /// Starts a room and returns its game, or else shows why it cannot be played.
    pub(super) fn open(&mut self, path: &RoomPath) -> Option<Game> {
        let room =
            Room::load(path, &self.shared.registry).map_err(|errors| self.refuse(errors)).ok()?;
        let mut session = Session::new(&room, Terms::default());
        session.resume();
        let game = session.game();
        self.set_stage(Stage::Session(Box::new(session)));
        Some(game)
    }

    pub(super) fn refuse(&mut self, errors: Diagnostics) {
        errors.print();
        self.shared.sounds.push(sounds::REFUSE);
        self.screens.push(Box::new(Broken(errors)));
    }

    /// Stacks the menus as if the player had come through them to the room that they are leaving.
    fn return_to_rooms(&mut self) {
        let Some(room) = self.stage.room().cloned() else { return };
        self.set_stage(Stage::Backdrop(Backdrop::showing(&room, &self.shared.registry)));
        self.screens.push(Box::new(Title::new()));
        let shelves = shelves(&self.shared.registry);
        let holds_it = shelves
            .iter()
            .position(|shelf| shelf.rooms.iter().any(|it| it.path.name() == room.name()));
        let rooms = holds_it
            .map(|shelf| Rooms::new(shelves[shelf].clone(), Some(room.path()), &self.shared));
        if shelves.len() > 1 {
            self.screens.push(Box::new(Games::new(shelves, holds_it.unwrap_or(0))));
        }
        if let Some(rooms) = rooms {
            self.screens.push(Box::new(rooms));
        }
    }

    fn set_stage(&mut self, stage: Stage) {
        self.record_or_warn();
        if let Stage::Session(session) = std::mem::replace(&mut self.stage, stage) {
            self.left = Some(session.attempt().clone());
        }
        (self.workshop, self.only_editing) = (None, false);
        self.screens.clear();
        self.wipe(Wipe::Diamonds);
    }

    fn record(&mut self) -> io::Result<()> {
        let (Some(recorder), Some(session)) = (&mut self.recorder, self.stage.session()) else {
            return Ok(());
        };
        let attempt = session.attempt();
        // A retry that has not begun must not replace the attempt before it.
        let is_blank = recorder.has_written && !attempt.has_input();
        if is_blank || attempt.room().path().writable_file() != recorder.room {
            return Ok(());
        }
        let recording = attempt.recording().filter(|_| !session.draft);
        let saved = recording.map(|recording| recording.save(&recorder.file)).transpose()?;
        recorder.has_written |= saved.is_some();
        let warning = match saved {
            None => "this attempt is practice, so it is not recorded".to_owned(),
            Some(steps) if steps < attempt.script().len() => {
                format!("only the first {steps} steps fit in a replay")
            }
            Some(_) => return Ok(()),
        };
        self.shared.notices.report(Icon::Warning, &warning);
        Ok(())
    }

    fn record_or_warn(&mut self) {
        if let Err(error) = self.record() {
            self.shared
                .notices
                .report(Icon::Warning, &format!("cannot write the recording: {error}"));
        }
    }
}
