//! Saving and leaving, and the questions that keep either from losing work.

use std::fs;
use std::path::{Path, PathBuf};

use super::model::SaveError;
use super::ui::Notice;
use super::{Editor, Modal, Request, sounds};
use crate::diagnostic::{Diagnostics, Source};
use crate::platform::{Devices, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Save,
    Discard,
    Overwrite,
    Reload,
    Restore,
    Delete,
    Cancel,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Subject {
    Leaving,
    Conflict { then_leaves: bool },
    Recovery(PathBuf),
}

/// Something that the editor will not decide alone.
pub struct Question {
    subject: Subject,
    pub title: &'static str,
    pub detail: String,
    pub answers: [(Answer, &'static str); 3],
    /// Which of them Enter gives.
    pub chosen: usize,
}

impl Question {
    fn new(subject: Subject, file: &Path) -> Self {
        let file = file.display();
        let (title, detail, answers, chosen) = match &subject {
            Subject::Leaving => (
                "Save your work?",
                format!("{file} has edits that are not saved."),
                [
                    (Answer::Save, "Save and leave"),
                    (Answer::Discard, "Discard"),
                    (Answer::Cancel, "Stay"),
                ],
                0,
            ),
            Subject::Conflict { .. } => (
                "The file has changed",
                format!(
                    "Something else has written to {file}. If you load it, Ctrl+Z brings your edits back."
                ),
                [
                    (Answer::Overwrite, "Overwrite it"),
                    (Answer::Reload, "Load it"),
                    (Answer::Cancel, "Cancel"),
                ],
                2,
            ),
            Subject::Recovery(copy) => (
                "Restore unsaved work?",
                format!("The editor was closed with edits that are kept in {}.", copy.display()),
                [
                    (Answer::Restore, "Restore"),
                    (Answer::Delete, "Delete the copy"),
                    (Answer::Cancel, "Not now"),
                ],
                0,
            ),
        };
        Self { subject, title, detail, answers, chosen }
    }

    /// Moves among the answers by the keys, and gives the one that is confirmed.
    pub fn steer(&mut self, devices: &Devices) -> Option<Answer> {
        let count = self.answers.len();
        for (key, by) in [(Key::Left, count - 1), (Key::Right, 1), (Key::Tab, 1)] {
            self.chosen = (self.chosen + by * usize::from(devices.pressed(key))) % count;
        }
        devices.pressed(Key::Enter).then_some(self.answers[self.chosen].0)
    }
}

impl Editor {
    /// Whether leaving would lose something.
    pub fn has_unsaved_work(&self) -> bool {
        !self.file.holds(self.document.text()) || self.file.is_lost()
    }

    /// Whether it is waiting for an answer.
    pub fn is_asking(&self) -> bool {
        matches!(self.modal, Some(Modal::Question(_)))
    }

    /// Leaves, but first asks what to do with unsaved work. [`update`](Self::update) gives the answer.
    pub fn ask_to_leave(&mut self) {
        match self.has_unsaved_work() {
            true => self.ask(Subject::Leaving),
            false => {
                self.recovery.withdraw();
                self.request = Some(Request::Leave);
            }
        }
    }

    /// Tells it that the room's file, or a sprite, may have changed on disk. A new text is taken up
    /// unless there are edits here too.
    pub fn file_changed(&mut self) {
        if self.gesture.is_some() {
            self.release();
        }
        if matches!(self.modal, Some(Modal::Typing(_))) {
            self.modal = None;
        }
        self.pictures = Default::default();
        match self.file.change() {
            None if self.file.is_lost() => {
                self.notice =
                    Some(Notice::bad("The file has been removed. Ctrl+S writes it again."));
            }
            None => {
                let text = self.room().source().clone();
                self.document.replace(text.text()).unwrap_or_else(|refusal| self.refuse(refusal));
            }
            Some(_) if self.has_unsaved_work() => {
                self.notice = Some(Notice::bad(
                    "The file has changed on disk. Saving will ask which to keep.",
                ));
            }
            Some(read) => self.load(read),
        }
    }

    /// Says what a newcomer to this room should know.
    pub(super) fn greet(&mut self) {
        if self.room().path().file().is_none() {
            let copy = self.file.path().display();
            self.notice =
                Some(Notice::plain(format!("This room is built in. Saving writes a copy, {copy}")));
        }
        if let Some(copy) = self.file.recovery_copy() {
            self.ask(Subject::Recovery(copy));
        }
    }

    /// Saves, and says whether that was done.
    pub(super) fn save(&mut self) -> bool {
        let is_copy = self.room().path().file().is_none() && !self.file.path().exists();
        let result = self.file.save(self.document.text());
        self.note_saving(result, is_copy)
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        let Some(Modal::Question(Question { subject, .. })) = self.modal.take() else { return };
        let leaves = match (answer, subject) {
            (Answer::Save, _) => {
                let is_saved = self.save();
                if self.modal.is_some() {
                    self.ask(Subject::Conflict { then_leaves: true });
                }
                is_saved
            }
            (Answer::Discard, _) => {
                self.recovery.remove();
                true
            }
            (Answer::Overwrite, subject) => {
                let result = self.file.overwrite(self.document.text());
                self.note_saving(result.map_err(SaveError::Io), false)
                    && subject == Subject::Conflict { then_leaves: true }
            }
            (Answer::Reload, _) => return self.load(Source::read(self.file.path())),
            (Answer::Restore, Subject::Recovery(copy)) => return self.restore(copy),
            (Answer::Delete, Subject::Recovery(copy)) => {
                return fs::remove_file(copy)
                    .unwrap_or_else(|error| self.refuse(format!("Cannot delete it: {error}")));
            }
            _ => false,
        };
        self.request = leaves.then_some(Request::Leave);
    }

    fn ask(&mut self, subject: Subject) {
        self.modal = Some(Modal::Question(Question::new(subject, self.file.path())));
    }

    fn note_saving(&mut self, result: Result<(), SaveError>, is_copy: bool) -> bool {
        let file = self.file.path().display().to_string();
        match &result {
            Ok(()) => {
                let what = if is_copy { "Saved a copy of the built-in room as" } else { "Saved" };
                self.notice = Some(Notice::good(format!("{what} {file}")));
                self.sounds.push(sounds::SAVE);
                self.recovery.remove();
            }
            Err(SaveError::Changed) => self.ask(Subject::Conflict { then_leaves: false }),
            Err(error) => self.refuse(format!("Cannot save {file}: {error}")),
        }
        result.is_ok()
    }

    /// Takes up a text that was read, as a step that can be undone.
    fn take_up(&mut self, read: Result<Source, Diagnostics>) -> Option<Source> {
        let taken = read
            .map_err(Into::into)
            .and_then(|source| self.document.replace(source.text()).map(|()| source));
        taken
            .map_err(|refusal| self.refuse(format!("The file on disk has an error: {refusal}")))
            .ok()
    }

    fn load(&mut self, read: Result<Source, Diagnostics>) {
        if let Some(source) = self.take_up(read) {
            self.file.accept(source);
            self.notice = Some(Notice::good("Loaded the file, which had changed on disk"));
        }
    }

    fn restore(&mut self, copy: PathBuf) {
        if self.take_up(Source::read(&copy)).is_some() {
            self.notice =
                Some(Notice::good("Restored. Ctrl+S keeps it, and Ctrl+Z goes back to the file."));
            self.recovery.take_over(copy);
        }
    }
}
