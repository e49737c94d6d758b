//! The choice of game.

use super::{Go, Preview, Rooms, SIDE_LIST, Screen, side_hints};
use crate::app::Shared;
use crate::app::controls::Navigation;
use crate::app::library::Shelf;
use crate::app::ui::{self, Choice, Layout, List, VIEW};
use crate::draw::{Canvas, Font};
use crate::math::{DVec2, dvec2, palette};
use crate::room::RoomPath;

const LAYOUT: Layout = Layout { row: dvec2(SIDE_LIST.row.x, 26.0), rows: 7, ..SIDE_LIST };
const CARD_WIDTH: f64 = 226.0;
/// Pixels from one room's pip to the next, and how many make a row.
const PIP: f64 = 6.0;
const PIPS_ACROSS: usize = 5;

/// The list of games, each with a replay behind it.
pub struct Games {
    shelves: Vec<Shelf>,
    previews: Vec<Option<RoomPath>>,
    list: List,
}

impl Games {
    pub fn new(shelves: Vec<Shelf>, selected: usize) -> Self {
        let preview = |shelf: &Shelf| {
            let showcase = shelf.game.showcase.iter().flat_map(RoomPath::find).next();
            showcase.or_else(|| Some(shelf.rooms.first()?.path.clone()))
        };
        Self {
            list: List::new(LAYOUT, shelves.len()).starting_at(selected),
            previews: shelves.iter().map(preview).collect(),
            shelves,
        }
    }

    fn draw_card(shelf: &Shelf, canvas: &mut Canvas) {
        let game = &shelf.game;
        let width = CARD_WIDTH - 20.0;
        let lines = Font::Small.wrap(game.blurb, width).len() as f64;
        let max = VIEW - 10.0;
        let min = max - dvec2(CARD_WIDTH, 41.0 + lines * Font::Small.line_height());
        ui::card(canvas, min, max, game.color);
        ui::headline(canvas, min + 10.0, game.title, width, game.color);
        canvas.set_font(Font::Small).set_color(palette::PAPER);
        canvas.text_wrapped(min + dvec2(10.0, 34.0), game.blurb, width);
    }

    /// A pip for each room, lit if it is cleared, ending at `right`. Returns their width.
    fn draw_pips(shelf: &Shelf, canvas: &mut Canvas, right: DVec2, shared: &Shared) -> f64 {
        let rooms = &shelf.rooms[..shelf.rooms.len().min(3 * PIPS_ACROSS)];
        let rows = rooms.len().div_ceil(PIPS_ACROSS) as f64;
        let size = dvec2(PIPS_ACROSS as f64, rows) * PIP;
        let corner = right + dvec2(2.0 - size.x, 4.0 - size.y / 2.0);
        for (index, room) in rooms.iter().enumerate() {
            let min =
                corner + dvec2((index % PIPS_ACROSS) as f64, (index / PIPS_ACROSS) as f64) * PIP;
            let cleared = shared.saves.progress.record(&room.key).cleared;
            canvas.set_color(palette::INK).rectangle(min, min + PIP + 1.0);
            canvas.set_color(if cleared { palette::LEMON } else { palette::SLATE });
            canvas.rectangle(min + 1.0, min + PIP);
        }
        size.x
    }
}

impl Screen for Games {
    fn heading(&self) -> &str {
        "Games"
    }

    fn update(&mut self, input: &Navigation, shared: &mut Shared) -> Option<Go> {
        match self.list.update(input, &mut shared.sounds)? {
            Choice::Row(row) => Some(Go::to(Rooms::new(self.shelves[row].clone(), None, shared))),
            Choice::Back => Some(Go::Back),
            Choice::Nudge(..) => None,
        }
    }

    fn draw(&self, canvas: &mut Canvas, shared: &Shared) {
        let shelf = &self.shelves[self.list.selected()];
        ui::side_panel(canvas, "Games", shelf.game.color);
        let pips = |canvas: &mut Canvas, row: usize, at| {
            Self::draw_pips(&self.shelves[row], canvas, at, shared)
        };
        self.list.draw(canvas, shelf.game.color, |row| self.shelves[row].game.title, pips);
        side_hints(canvas, [shared.legend().confirm("Choose"), shared.legend().back("Back")]);
        Self::draw_card(shelf, canvas);
    }

    fn preview(&self) -> Preview<'_> {
        self.previews[self.list.selected()].as_ref().map_or(Preview::Unchanged, Preview::Room)
    }
}
