//! What a game is about and how it is played, shown before it starts.

use super::{Go, Screen};
use crate::app::Shared;
use crate::app::controls::{Move, Navigation};
use crate::app::ui::{self, CENTRE, Cap, Hint, sounds};
use crate::draw::{Align, Canvas, Font};
use crate::math::{DVec2, dvec2, palette};
use crate::world::Game;

const WIDTH: f64 = 250.0;
/// Pixels from one control to the next.
pub(super) const ROW: f64 = 14.0;

/// The card of a game's controls.
pub struct Briefing {
    pub game: Game,
}

impl Screen for Briefing {
    fn heading(&self) -> &str {
        "Controls"
    }

    fn update(&mut self, input: &Navigation, shared: &mut Shared) -> Option<Go> {
        if input.made == Some(Move::Back) {
            shared.sounds.push(sounds::BACK);
            return Some(Go::Rooms);
        }
        // Trying any of the controls shown starts the game too.
        (input.made.is_some() || !input.devices.presses().is_empty()).then(|| {
            shared.sounds.push(sounds::START);
            Go::Back
        })
    }

    fn draw(&self, canvas: &mut Canvas, shared: &Shared) {
        let (game, legend) = (&self.game, shared.legend());
        let mut controls = legend.playing(game);
        controls.push(legend.pause("Pause"));
        let blurb = Font::Small.wrap(game.blurb, WIDTH - 30.0).join("\n");
        let blurb_height = canvas.set_font(Font::Small).text_size(&blurb).y;
        let size = dvec2(WIDTH, 52.0 + blurb_height + controls.len() as f64 * ROW);
        let top = CENTRE.y - size.y / 2.0;

        ui::dim(canvas);
        ui::dialog(canvas, size, game.title, game.color);
        canvas.set_font(Font::Small).set_align(Align::Centre).set_color(palette::LEMON);
        canvas.text(dvec2(CENTRE.x, top + 18.0), &blurb);
        draw_controls(canvas, dvec2(CENTRE.x, top + 25.0 + blurb_height), &controls);
        let start = [legend.confirm("Start")];
        let at = dvec2(CENTRE.x - ui::hints_width(&start) / 2.0, top + size.y - 19.0);
        ui::hints(canvas, at.round(), &start);
    }
}

/// Draws a table of controls, centred under `top`: caps on the left, and words on the right.
pub(super) fn draw_controls(canvas: &mut Canvas, top: DVec2, controls: &[Hint]) {
    let caps = controls.iter().map(Hint::caps_width).fold(0.0, f64::max);
    let words = controls.iter().map(|hint| Font::Small.width(hint.does)).fold(0.0, f64::max);
    let mut gutter = (top + dvec2((caps - words) / 2.0, 0.0)).round();
    for hint in controls {
        Cap::draw_all(&hint.caps, canvas.reset(), gutter - dvec2(hint.caps_width() + 3.0, 0.0));
        canvas.set_font(Font::Small).set_color(palette::PAPER).text(gutter + 3.0, hint.does);
        gutter.y += ROW;
    }
    canvas.reset();
}
