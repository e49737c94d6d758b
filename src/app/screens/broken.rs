//! Why a room that was chosen cannot be played.

use super::{Go, Screen};
use crate::app::Shared;
use crate::app::controls::{Move, Navigation};
use crate::app::ui::{self, sounds};
use crate::diagnostic::Diagnostics;
use crate::draw::Canvas;

/// The errors of a room, over whatever was there before.
pub struct Broken(pub Diagnostics);

impl Screen for Broken {
    fn heading(&self) -> &str {
        "Broken room"
    }

    fn update(&mut self, input: &Navigation, shared: &mut Shared) -> Option<Go> {
        (input.clicked || matches!(input.made, Some(Move::Confirm | Move::Back))).then(|| {
            shared.sounds.push(sounds::BACK);
            Go::Back
        })
    }

    fn draw(&self, canvas: &mut Canvas, shared: &Shared) {
        ui::dim(canvas);
        let back = shared.legend().back("Back");
        ui::findings(canvas, &self.0, "Fix the file, then choose it again.", &[back]);
    }
}
