//! The bars, panels and boxes over the room, laid out afresh in every frame as a [`Screen`].

mod bars;
mod boxes;
mod icon;
mod keys;
mod panel;
mod screen;
mod status;

pub use icon::Icon;
pub use screen::{Area, Screen};
pub use status::Notice;

use super::{Editor, Modal};
use crate::math::{DVec2, VIEW_HEIGHT, VIEW_WIDTH, dvec2};

const VIEW: DVec2 = dvec2(VIEW_WIDTH as f64, VIEW_HEIGHT as f64);
/// Where the toolbar ends, and where the palette and the line of keys begin, in view pixels.
const TOOLBAR_END: f64 = 15.0;
const PALETTE_TOP: f64 = 228.0;
const KEYS_TOP: f64 = 258.0;

impl Editor {
    pub(super) fn lay_out(&self) -> Screen {
        let is_free = self.gesture.is_none() && matches!(self.modal, None | Some(Modal::Typing(_)));
        let mut screen = Screen::new(is_free.then_some(self.pointer));
        self.add_status(&mut screen);
        self.add_toolbar(&mut screen);
        self.add_palette(&mut screen);
        self.add_key_line(&mut screen);
        self.add_panel(&mut screen);
        match &self.modal {
            Some(Modal::Question(question)) => {
                boxes::add_question(&mut screen, question, self.pointer)
            }
            Some(Modal::Help) => keys::add_all(&mut screen),
            Some(Modal::Typing(_)) | None => screen.add_tip(),
        }
        if let Some(notice) = &self.notice {
            notice.add_to(&mut screen);
        }
        screen
    }
}
