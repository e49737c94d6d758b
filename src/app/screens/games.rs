//! The choice of game.

use super::{Go, Preview, Rooms, SIDE_LIST, Screen, side_hints};
use crate::app::Shared;
use crate::app::controls::Navigation;
use crate::app::library::Shelf;
use crate::app::ui::{self, Choice, Layout, List, VIEW};
use crate::draw::{Canvas, Font};
use crate::math::{DVec2, dvec2, palette};
use crate::room::RoomPath;

const LAYOUT: Layout = Layout { row: dvec2(SIDE_LIST.row.x, 24.0), rows: 8, ..SIDE_LIST };
const CARD_WIDTH: f64 = 226.0;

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

    fn draw_card(shelf: &Shelf, canvas: &mut Canvas, shared: &Shared) {
        let Shelf { game, rooms } = shelf;
        let width = CARD_WIDTH - 20.0;
        let lines = Font::Small.wrap(game.blurb, width).len() as f64;
        let max = VIEW - 10.0;
        let min = max - dvec2(CARD_WIDTH, 50.0 + lines * Font::Small.line_height());
        ui::card(canvas, min, max, game.color);
        ui::headline(canvas, min + 10.0, game.title, width, game.color);
        canvas.set_font(Font::Small).set_color(palette::PAPER);
        canvas.text_wrapped(min + dvec2(10.0, 32.0), game.blurb, width);
        let full = cleared(shelf, shared) as f64 / rooms.len() as f64;
        canvas.set_color(game.color).bar(dvec2(min.x + 9.0, max.y - 14.0), max - 8.0, full);
    }
}

fn cleared(shelf: &Shelf, shared: &Shared) -> usize {
    shelf.rooms.iter().filter(|room| shared.saves.progress.record(&room.key).cleared).count()
}

impl Screen for Games {
    fn name(&self) -> &str {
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
        let tally = |canvas: &mut Canvas, row: usize, at: DVec2| {
            let shelf = &self.shelves[row];
            let text = format!("{}/{}", cleared(shelf, shared), shelf.rooms.len());
            canvas.set_font(Font::Small).text(at + DVec2::Y, &text).text_size(&text).x + 4.0
        };
        self.list.draw(canvas, shelf.game.color, |row| self.shelves[row].game.title, tally);
        side_hints(canvas, shared, "Choose");
        Self::draw_card(shelf, canvas, shared);
    }

    fn preview(&self) -> Preview<'_> {
        self.previews[self.list.selected()].as_ref().map_or(Preview::Unchanged, Preview::Room)
    }
}
