//! The choice of room, with the player's records.

use super::{Go, Preview, SIDE_LIST, Screen, side_hints};
use crate::app::Shared;
use crate::app::controls::Navigation;
use crate::app::library::{Entry, Shelf, meets_par};
use crate::app::ui::{self, Choice, Icon, List, VIEW};
use crate::diagnostic::{grouped, printable};
use crate::draw::{Canvas, Font};
use crate::math::{DVec2, dvec2, palette, steps};
use crate::platform::{Key, PadButton};
use crate::room::RoomPath;
use crate::world;

const CARD_MAX: DVec2 = dvec2(VIEW.x - 10.0, VIEW.y - 10.0);
const CARD_MIN: DVec2 = dvec2(CARD_MAX.x - 226.0, CARD_MAX.y - 56.0);
const TEXT_WIDTH: f64 = CARD_MAX.x - CARD_MIN.x - 20.0;
const NEW_ROOM: &str = "New room";

/// The rooms of one shelf, and after them the offer to make one.
pub struct Rooms {
    shelf: Shelf,
    list: List,
}

impl Rooms {
    /// It starts at `last_played`, or else at the first room that is not cleared.
    pub fn new(shelf: Shelf, last_played: Option<&RoomPath>, shared: &Shared) -> Self {
        let wanted = |room: &Entry| match last_played {
            Some(path) => room.path.name() == path.name(),
            None => !shared.saves.progress.record(&room.key).cleared,
        };
        let first = shelf.rooms.iter().position(wanted).unwrap_or(0);
        let count = shelf.rooms.len() + usize::from(!shelf.game.starter.is_empty());
        Self { list: List::new(SIDE_LIST, count).starting_at(first), shelf }
    }

    fn draw_card(&self, canvas: &mut Canvas, title: &str, note: &str) {
        let color = self.shelf.game.color;
        ui::card(canvas, CARD_MIN, CARD_MAX, color);
        canvas
            .set_color(color)
            .text(CARD_MIN + 10.0, &ui::shortened(Font::Large, title, TEXT_WIDTH));
        canvas.set_font(Font::Small).set_color(palette::STONE);
        canvas.text_wrapped(CARD_MIN + dvec2(10.0, 22.0), note, TEXT_WIDTH).reset();
    }

    fn draw_records(&self, canvas: &mut Canvas, room: &Entry, shared: &Shared) {
        let file = ui::shortened(Font::Small, &printable(&room.path.to_string()), TEXT_WIDTH);
        self.draw_card(canvas, &room.title(), &file);
        let record = shared.saves.progress.record(&room.key);
        let best = match self.shelf.game.record {
            world::Record::Score => record.score.map(grouped),
            world::Record::Time => record.steps.map(ui::clock),
        };
        let star = if meets_par(record, room.par()) { Icon::Star } else { Icon::NoStar };
        let par = room.par().map(|par| (star, "PAR", ui::clock(steps(par))));
        let best = (Icon::Cup, "BEST", best.unwrap_or_else(|| "-".into()));
        let mut at = CARD_MIN + dvec2(10.0, 39.0);
        for (icon, label, value) in [best].into_iter().chain(par) {
            ui::icon(canvas, icon, at + dvec2(5.0, 3.0));
            canvas
                .set_font(Font::Small)
                .set_color(palette::MIST)
                .text(at + dvec2(14.0, 2.0), label);
            let after = 18.0 + Font::Small.width(label);
            canvas.reset().set_color(palette::PAPER).text(at + dvec2(after, 0.0), &value);
            at.x += TEXT_WIDTH / 2.0 + 10.0;
        }
    }

    fn mark(&self, row: usize, shared: &Shared) -> Option<Icon> {
        let Some(room) = self.shelf.rooms.get(row) else { return Some(Icon::Pencil) };
        let record = shared.saves.progress.record(&room.key);
        if meets_par(record, room.par()) {
            Some(Icon::Star)
        } else {
            record.cleared.then_some(Icon::Tick)
        }
    }
}

impl Screen for Rooms {
    fn heading(&self) -> &str {
        self.shelf.game.title
    }

    fn update(&mut self, input: &Navigation, shared: &mut Shared) -> Option<Go> {
        match self.list.update(input, &mut shared.sounds)? {
            Choice::Row(row) => Some(match self.shelf.rooms.get(row) {
                Some(room) => Go::Enter(room.path.clone()),
                None => Go::NewRoom(self.shelf.game),
            }),
            Choice::Back => Some(Go::Back),
            Choice::Nudge(row, 1) => Some(Go::Watch(self.shelf.rooms.get(row)?.replay()?.clone())),
            Choice::Nudge(..) => None,
        }
    }

    fn draw(&self, canvas: &mut Canvas, shared: &Shared) {
        let Shelf { game, rooms } = &self.shelf;
        ui::side_panel(canvas, game.title, game.color);
        let label = |row: usize| rooms.get(row).map_or(NEW_ROOM.to_owned(), Entry::title);
        self.list.draw(canvas, game.color, label, |canvas, row, at| {
            if let Some(mark) = self.mark(row, shared) {
                ui::icon(canvas, mark, at + dvec2(-2.0, 4.0));
            }
            8.0
        });
        match rooms.get(self.list.selected()) {
            Some(room) => self.draw_records(canvas, room, shared),
            None if game.starter.is_empty() => {
                self.draw_card(canvas, "No rooms yet", "Room files in rooms/ appear here.");
            }
            None => {
                let note = format!(
                    "Writes a starter room into rooms/{}/ and opens it in the editor.",
                    game.name
                );
                self.draw_card(canvas, "Make your own", &note);
            }
        }
        let legend = shared.legend();
        let replay = rooms.get(self.list.selected()).and_then(Entry::replay);
        let watch = replay.map(|_| legend.either(Key::Right, PadButton::DpadRight, "Watch"));
        side_hints(canvas, [legend.confirm("Play"), legend.back("Back")].into_iter().chain(watch));
    }

    fn preview(&self) -> Preview<'_> {
        let room = self.shelf.rooms.get(self.list.selected());
        room.map_or(Preview::Unchanged, |room| Preview::Room(&room.path))
    }
}
