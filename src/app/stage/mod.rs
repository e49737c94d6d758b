//! The room under the menus.

mod backdrop;
mod cues;
mod session;
mod viewer;

pub use backdrop::Backdrop;
pub use session::{Session, Terms};

use super::Shared;
use crate::draw::Canvas;
use crate::room::Room;
use crate::world::World;

/// What the window shows.
pub enum Stage {
    /// A replay behind the arcade's menus.
    Backdrop(Box<Backdrop>),
    /// A room being played, or a replay being watched.
    Session(Box<Session>),
}

impl Stage {
    pub fn session(&self) -> Option<&Session> {
        if let Self::Session(session) = self { Some(session) } else { None }
    }

    /// The room that the player is in.
    pub fn room(&self) -> Option<&Room> {
        self.session().map(|session| session.attempt().room())
    }

    pub fn world(&self) -> &World {
        match self {
            Self::Backdrop(backdrop) => backdrop.world(),
            Self::Session(session) => session.attempt().world(),
        }
    }

    /// Whether it has changed since the last call.
    pub fn take_moved(&mut self) -> bool {
        std::mem::take(match self {
            Self::Backdrop(backdrop) => &mut backdrop.moved,
            Self::Session(session) => &mut session.moved,
        })
    }

    /// Draws what it adds to its world. It is `on_top` when there is no menu over it.
    pub fn draw(&self, canvas: &mut Canvas, shared: &Shared, on_top: bool) {
        match self {
            Self::Backdrop(backdrop) => backdrop.draw_caption(canvas),
            Self::Session(session) if on_top => session.draw(canvas, shared),
            Self::Session(_) => {}
        }
    }
}
