//! The pause menu, which also lists every key.

use super::briefing::{ROW, draw_controls};
use super::options::Options;
use super::{Go, SIDE_LIST, Screen, side_hints};
use crate::app::Shared;
use crate::app::controls::Navigation;
use crate::app::ui::{self, CENTRE, Choice, Hint, List, VIEW};
use crate::draw::{Align, Canvas, Font};
use crate::math::{dvec2, palette};
use crate::platform::Key;
use crate::world::Game;

type Item = (&'static str, fn() -> Go);

const ITEMS: [Item; 6] = [
    ("Resume", || Go::Back),
    ("Retry", || Go::Retry),
    ("Settings", || Go::to(Options::new())),
    ("Edit room", || Go::Edit),
    ("Choose a room", || Go::Rooms),
    ("Quit", || Go::Quit),
];
const TOOLS: [(Key, &str); 6] = [
    (Key::F2, "Edit the room"),
    (Key::F3, "Masks and timings"),
    (Key::F5, "Replay over an edit"),
    (Key::F6, "Save the attempt"),
    (Key::F7, "Screenshot"),
    (Key::F8, "GIF of 10 seconds"),
];
const CARD_LEFT: f64 = 226.0;
const CARD_RIGHT: f64 = VIEW.x - 22.0;

/// The menu over a room that is held still.
pub struct Pause {
    game: Game,
    room_title: String,
    list: List,
}

impl Pause {
    pub fn new(game: Game, room_title: String) -> Self {
        Self { game, room_title, list: List::new(SIDE_LIST, ITEMS.len()) }
    }

    fn draw_keys(&self, canvas: &mut Canvas, shared: &Shared) {
        let legend = shared.legend();
        let controls = legend.playing(&self.game);
        let tool_rows = TOOLS.len().div_ceil(2) as f64;
        let height = (controls.len() as f64 + tool_rows) * ROW + 42.0;
        let (top, middle) = ((CENTRE.y - height / 2.0).round(), (CARD_LEFT + CARD_RIGHT) / 2.0);
        ui::card(canvas, dvec2(CARD_LEFT, top), dvec2(CARD_RIGHT, top + height), self.game.color);

        let title = ui::shortened(Font::Large, &self.room_title, CARD_RIGHT - CARD_LEFT - 16.0);
        canvas
            .set_align(Align::Centre)
            .set_color(self.game.color)
            .text(dvec2(middle, top + 10.0), &title);
        draw_controls(canvas, dvec2(middle, top + 26.0), &controls);
        let rule = top + 29.0 + controls.len() as f64 * ROW;
        canvas.set_color(palette::DUSK);
        canvas.rectangle(dvec2(CARD_LEFT + 10.0, rule), dvec2(CARD_RIGHT - 10.0, rule + 1.0));
        for (column, tools) in [CARD_LEFT + 14.0, middle + 6.0].into_iter().zip(TOOLS.chunks(3)) {
            for (row, &(key, does)) in (0..).zip(tools) {
                Hint::new(key, does).draw(canvas, dvec2(column, rule + 7.0 + f64::from(row) * ROW));
            }
        }
    }
}

impl Screen for Pause {
    fn heading(&self) -> &str {
        "Paused"
    }

    fn update(&mut self, input: &Navigation, shared: &mut Shared) -> Option<Go> {
        match self.list.update(input, &mut shared.sounds)? {
            Choice::Row(row) => Some(ITEMS[row].1()),
            Choice::Back => Some(Go::Back),
            Choice::Nudge(..) => None,
        }
    }

    fn draw(&self, canvas: &mut Canvas, shared: &Shared) {
        ui::dim(canvas);
        ui::side_panel(canvas, "Paused", self.game.color);
        self.list.draw_plain(canvas, self.game.color, |row| ITEMS[row].0);
        side_hints(canvas, [shared.legend().confirm("Choose"), shared.legend().back("Back")]);
        self.draw_keys(canvas, shared);
    }
}
