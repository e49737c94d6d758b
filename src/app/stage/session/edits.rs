//! Taking up a room that has been edited, in a text editor or in ours.

use super::{Pilot, Session};
use crate::app::library::watched;
use crate::app::ui::{Icon, sounds};
use crate::app::{Mapper, Shared};
use crate::diagnostic::Diagnostics;
use crate::math::DVec3;
use crate::replay::Attempt;
use crate::room::{Room, RoomPath};

impl Session {
    /// Reads the room again. If it is broken, the last good one stays under its errors.
    pub fn reload(&mut self, shared: &mut Shared) {
        let path = self.attempt.room().path();
        // A file that appears under `rooms/` replaces a built-in room, until it goes again.
        let is_on_disk = path.file().is_some_and(|file| file.exists());
        let replaced = (!is_on_disk).then(|| RoomPath::find(path.name()).ok()).flatten();
        match Room::load(replaced.as_ref().unwrap_or(path), &shared.registry) {
            Ok(room) => self.adopt(&room, shared),
            Err(errors) => self.refuse(errors, shared),
        }
    }

    /// Plays the editor's room: on from here if it is unchanged, and else from its start or `from`.
    /// Returns false, and changes nothing, if the hero does not fit there.
    pub fn try_out(&mut self, room: &Room, from: Option<DVec3>) -> bool {
        let seed = self.terms.seed_in(room).unwrap_or(self.attempt.seed());
        let is_same = std::ptr::eq(room.unstarted(), self.attempt.room().unstarted());
        let attempt = match from {
            Some(place) => Attempt::practice_from(room, seed, place),
            None if is_same && !self.has_ended() => Some(self.attempt.clone()),
            None => Some(Attempt::new(room, seed)),
        };
        let Some(attempt) = attempt else { return false };
        self.taken_over |= matches!(self.pilot, Pilot::Replay(_));
        self.restart(attempt.following(&self.attempt));
        (self.pilot, self.errors) = (Pilot::Player(Mapper::after_menu()), None);
        self.watched = watched(room.path());
        true
    }

    fn adopt(&mut self, room: &Room, shared: &mut Shared) {
        let seed = self.terms.seed_in(room);
        let attempt = match self.pilot {
            Pilot::Player(_) => self.attempt.reloaded(room, seed.unwrap_or(self.attempt.seed())),
            Pilot::Replay(_) => self.attempt.repeated_in(room, seed),
        };
        self.restart(attempt);
        (self.errors, self.watched) = (None, watched(room.path()));
        room.warnings().print();
        shared.notices.clear();
        for warning in room.warnings().iter().take(2) {
            shared
                .notices
                .show(Icon::Warning, format!("{}: {}", warning.place(), warning.message()));
        }
        let practice =
            "Reloaded. This is practice: F5 repeats your last attempt, and R starts afresh.";
        shared
            .notices
            .show(Icon::Tick, if self.attempt.is_practice() { practice } else { "Reloaded" });
        shared.sounds.push(sounds::RELOAD);
    }

    fn refuse(&mut self, errors: Diagnostics, shared: &mut Shared) {
        errors.print();
        shared.notices.clear();
        shared.sounds.push(sounds::REFUSE);
        self.errors = Some(errors);
    }
}
