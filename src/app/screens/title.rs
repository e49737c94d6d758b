//! The logo, over replays of every game.

use super::options::Options;
use super::{Games, Go, Preview, Rooms, Screen};
use crate::app::Shared;
use crate::app::controls::Navigation;
use crate::app::library::shelves;
use crate::app::ui::{self, CENTRE, Choice, Layout, List, VIEW};
use crate::draw::{Align, Canvas, Font, TextEdge};
use crate::math::{dvec2, palette};

const ITEMS: [&str; 3] = ["Play", "Settings", "Quit"];
const LAYOUT: Layout =
    Layout { corner: dvec2(CENTRE.x - 46.0, 200.0), row: dvec2(92.0, 16.0), rows: ITEMS.len() };
/// The Z hops on its floor: this many pixels high, once in so many steps, half of them in the air.
const HOP_HEIGHT: f64 = 13.0;
const HOP_STEPS: u32 = 72;
/// Steps that it stays squashed after landing.
const SQUASH_STEPS: u32 = 6;

/// The first screen.
pub struct Title {
    list: List,
    age: u32,
}

impl Title {
    pub fn new() -> Self {
        Self { list: List::new(LAYOUT, ITEMS.len()), age: 0 }
    }

    fn draw_logo(&self, canvas: &mut Canvas) {
        let (floor, phase) = (dvec2(CENTRE.x, 72.0), self.age % HOP_STEPS);
        let flight = (f64::from(phase) * 2.0 / f64::from(HOP_STEPS)).min(1.0);
        let height = 4.0 * flight * (1.0 - flight) * HOP_HEIGHT;
        let squashed = (HOP_STEPS / 2..HOP_STEPS / 2 + SQUASH_STEPS).contains(&phase);
        let scale = if squashed { dvec2(1.08, 0.88) } else { dvec2(1.0, 1.0) };

        canvas.sprite("arcade_logo_floor", 0, floor);
        let feet = floor + dvec2(-90.0, 3.0);
        let shadow = dvec2(21.0 - height / 3.0, 3.0);
        canvas.set_color(palette::INK).set_alpha(0.55);
        canvas.rectangle(feet - shadow - dvec2(0.0, 2.0), feet + shadow - dvec2(0.0, 2.0));
        canvas.reset().sprite("arcade_logo_word", 0, floor + dvec2(23.0, -20.0));
        canvas.sprite_ext(
            "arcade_logo_z",
            0,
            feet - dvec2(0.0, 27.0 * scale.y + height),
            scale,
            0.0,
        );
    }
}

impl Screen for Title {
    fn heading(&self) -> &str {
        ""
    }

    fn update(&mut self, input: &Navigation, shared: &mut Shared) -> Option<Go> {
        self.age = self.age.wrapping_add(1);
        match self.list.update(input, &mut shared.sounds)? {
            Choice::Row(0) => Some(match <[_; 1]>::try_from(shelves(&shared.registry)) {
                Ok([only]) => Go::to(Rooms::new(only, None, shared)),
                Err(several) => Go::to(Games::new(several, 0)),
            }),
            Choice::Row(1) => Some(Go::to(Options::new())),
            Choice::Row(_) => Some(Go::Quit),
            Choice::Back => {
                self.list = List::new(LAYOUT, ITEMS.len()).starting_at(ITEMS.len());
                None
            }
            Choice::Nudge(..) => None,
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Shared) {
        ui::shade(canvas, 0.0, 96.0);
        self.draw_logo(canvas);
        let size = LAYOUT.row * dvec2(1.0, ITEMS.len() as f64);
        ui::card(
            canvas,
            LAYOUT.corner - 5.0,
            LAYOUT.corner + size + dvec2(5.0, 4.0),
            palette::VIOLET,
        );
        self.list.draw_plain(canvas, palette::GOLD, |row| ITEMS[row]);
        canvas.set_font(Font::Small).set_text_edge(TextEdge::Outline).set_align(Align::Right);
        let version = concat!("v", env!("CARGO_PKG_VERSION"));
        canvas.set_color(palette::MIST);
        canvas.text(VIEW - dvec2(6.0, 11.0), version);
    }

    fn preview(&self) -> Preview<'_> {
        Preview::Tour
    }
}
