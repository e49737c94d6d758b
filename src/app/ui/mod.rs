//! The parts that every screen is made of. They know nothing of rooms or of the screens.

mod caps;
mod findings;
mod list;
mod notices;
pub mod sounds;
mod transition;

pub use caps::{Cap, Hint, Legend, hint_bar, hints, hints_width};
pub use findings::findings;
pub use list::{Choice, Layout, List};
pub use notices::Notices;
pub use transition::{Transition, Wipe};

use crate::draw::{Align, Canvas, Font, TextEdge};
use crate::math::{Color, DVec2, STEPS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, dvec2, palette};

/// The size of the view.
pub const VIEW: DVec2 = dvec2(VIEW_WIDTH as f64, VIEW_HEIGHT as f64);
/// The middle of the view.
pub const CENTRE: DVec2 = dvec2(VIEW.x / 2.0, VIEW.y / 2.0);
/// The width of the side panel at its foot. It leans out towards its head.
const SIDE_WIDTH: f64 = 172.0;
const SIDE_LEAN: f64 = 27.0;

/// The frames of `arcade_icon`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Cursor,
    Tick,
    Star,
    NoStar,
    Clock,
    Cup,
    Rewind,
    Fast,
    Pause,
    Play,
    Warning,
    Pencil,
    Record,
    Coin,
}

/// Draws an icon, 12 pixels square, around `centre`.
pub fn icon(canvas: &mut Canvas, icon: Icon, centre: DVec2) {
    canvas.nested(|canvas| {
        canvas.set_color(Color::WHITE).sprite("arcade_icon", icon as usize, centre);
    });
}

/// Darkens the game under a menu.
pub fn dim(canvas: &mut Canvas) {
    canvas.reset().set_color(palette::INK).set_alpha(0.55).fill().reset();
}

/// Bands that darken towards the edge at height `edge`, from `depth` pixels below it.
pub fn shade(canvas: &mut Canvas, edge: f64, depth: f64) {
    const BANDS: u32 = 8;
    canvas.reset().set_color(palette::INK).set_alpha(0.07);
    for share in (1..=BANDS).map(|band| f64::from(band) / f64::from(BANDS)) {
        canvas.rectangle(dvec2(0.0, edge), dvec2(VIEW.x, edge + depth * share));
    }
    canvas.reset();
}

/// The slanted panel down the left side, under a heading.
pub fn side_panel(canvas: &mut Canvas, heading: &str, accent: Color) {
    // In steps, so that its edge has the view's pixels at any rendered size.
    let rise = VIEW.y / SIDE_LEAN;
    for stair in 0..SIDE_LEAN as u32 {
        let (top, edge) = (f64::from(stair) * rise, SIDE_WIDTH + SIDE_LEAN - f64::from(stair));
        let strips = [
            (0.0, edge, palette::INK, 0.9),
            (edge, edge + 3.0, accent, 1.0),
            (edge + 3.0, edge + 4.0, palette::INK, 1.0),
            (edge + 4.0, edge + 8.0, palette::INK, 0.3),
        ];
        for (left, right, color, alpha) in strips {
            canvas.set_color(color).set_alpha(alpha);
            canvas.rectangle(dvec2(left, top), dvec2(right, top + rise));
        }
    }
    headline(canvas.reset(), dvec2(14.0, 16.0), heading, SIDE_WIDTH + 6.0, accent);
}

/// A heading with depth, like the logo's, as large as fits in `width`. The alignment is kept.
pub fn headline(canvas: &mut Canvas, at: DVec2, text: &str, width: f64, color: Color) {
    let text = text.to_uppercase();
    let scale = if Font::Large.width(&text) * 2.0 <= width { 2 } else { 1 };
    let text = shortened(Font::Large, &text, width);
    let at = at + dvec2(0.0, f64::from(2 - scale) * 4.0);
    canvas.nested(|canvas| {
        canvas.set_font(Font::Large).set_text_scale(scale).set_text_edge(TextEdge::Outline);
        canvas.set_color(color.merge(palette::NIGHT, 0.6));
        canvas.text(at + dvec2(0.0, scale.into()), &text);
        canvas.set_text_edge(TextEdge::None).set_color(color).text(at, &text);
    });
}

/// An opaque framed box in the middle of the view, with a heading across its top edge.
pub fn dialog(canvas: &mut Canvas, size: DVec2, heading: &str, accent: Color) {
    let (min, max) = (CENTRE - size / 2.0, CENTRE + size / 2.0);
    card(canvas, min, max, accent);
    canvas.set_align(Align::Centre);
    headline(canvas, dvec2(CENTRE.x, min.y - 6.0), heading, size.x - 12.0, accent);
    canvas.reset();
}

/// A framed box that casts a shadow.
pub fn card(canvas: &mut Canvas, min: DVec2, max: DVec2, accent: Color) {
    canvas.reset().set_color(palette::INK).set_alpha(0.5).rectangle(min + 2.0, max + 3.0);
    canvas.reset().panel_ext(min, max, palette::NIGHT, accent.merge(palette::DUSK, 0.35));
}

/// An icon and a few words in a small box at the top of the view.
pub fn badge(canvas: &mut Canvas, symbol: Icon, text: &str, top: f64, color: Color) {
    let half = (Font::Large.width(text) / 2.0 + 14.0).round();
    card(canvas, dvec2(CENTRE.x - half, top), dvec2(CENTRE.x + half, top + 19.0), color);
    icon(canvas, symbol, dvec2(CENTRE.x - half + 11.0, top + 10.0));
    canvas.set_color(color).text(dvec2(CENTRE.x - half + 21.0, top + 6.0), text).reset();
}

/// The first line of `text`, cut with dots where it is wider than `width`.
pub fn shortened(font: Font, text: &str, width: f64) -> String {
    let line = text.lines().next().unwrap_or_default();
    if font.width(line) <= width {
        return line.to_owned();
    }
    let mut left = width - font.width("..");
    let fits = |c: &char| {
        left -= font.width(c.encode_utf8(&mut [0; 4]));
        left >= 0.0
    };
    line.chars().take_while(fits).collect::<String>().trim_end().to_owned() + ".."
}

/// A number of steps as `1:05.25`.
pub fn clock(steps: u32) -> String {
    let (seconds, rest) = (steps / STEPS_PER_SECOND, steps % STEPS_PER_SECOND);
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, rest * 100 / STEPS_PER_SECOND)
}
