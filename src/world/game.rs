//! What the arcade says about a game.

use super::Button;
use crate::audio::Tune;
use crate::math::{Color, palette};

/// Something that the player uses, which the arcade shows as the keys bound to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// Some buttons.
    Buttons(&'static [Button]),
    /// The four directions, or the left stick.
    Move,
    /// The mouse pointer.
    Pointer,
    /// A drag of the mouse, or the right stick.
    Look,
}

/// What makes one win better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record {
    /// Less time.
    Time,
    /// More points.
    Score,
}

/// A game's name and how it is presented.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Game {
    /// Its folder under `rooms/`, and what `new --game` takes.
    pub name: &'static str,
    /// Its name for players.
    pub title: &'static str,
    /// One sentence that says what to do.
    pub blurb: &'static str,
    /// Each control and what it does.
    pub controls: &'static [(Control, &'static str)],
    /// The music.
    pub tune: Option<Tune>,
    /// Its colour in menus.
    pub color: Color,
    /// What its rooms' records measure.
    pub record: Record,
    /// The text of the room that `new` writes.
    pub starter: &'static str,
    /// Built-in rooms whose replays may play behind the title screen.
    pub showcase: &'static [&'static str],
}

impl Game {
    /// A game with only a name and a title.
    pub const fn new(name: &'static str, title: &'static str) -> Self {
        let (color, record) = (palette::GOLD, Record::Time);
        Self {
            name,
            title,
            blurb: "",
            controls: &[],
            tune: None,
            color,
            record,
            starter: "",
            showcase: &[],
        }
    }

    /// Sets the sentence that says what to do.
    pub const fn blurb(self, blurb: &'static str) -> Self {
        Self { blurb, ..self }
    }

    /// Sets the controls shown when it starts.
    pub const fn controls(self, controls: &'static [(Control, &'static str)]) -> Self {
        Self { controls, ..self }
    }

    /// Sets the music.
    pub const fn tune(self, tune: Tune) -> Self {
        Self { tune: Some(tune), ..self }
    }

    /// Sets its colour in menus.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets what records measure, if not time.
    pub const fn record(self, record: Record) -> Self {
        Self { record, ..self }
    }

    /// Sets the room that `new` writes.
    pub const fn starter(self, starter: &'static str) -> Self {
        Self { starter, ..self }
    }

    /// Sets the rooms shown behind the title screen, such as `towers/01-first-steps`.
    pub const fn showcase(self, showcase: &'static [&'static str]) -> Self {
        Self { showcase, ..self }
    }
}
