//! What is drawn over a room to show the state of time.

use crate::app::ui::{self, CENTRE, Icon, VIEW};
use crate::draw::{Align, Canvas, TextEdge};
use crate::math::{Color, dvec2, palette};

/// The top of the timeline, clear of the hints under it.
const TIMELINE: f64 = VIEW.y - 29.0;

/// A blue tape that runs backwards. Its bands roll only if `flicker` is allowed.
pub fn rewinding(canvas: &mut Canvas, steps_held: u32, flicker: bool) {
    let strength = (f64::from(steps_held) / 6.0).min(1.0);
    canvas.reset().set_color(palette::BLUE).set_alpha(0.3 * strength).fill();
    canvas.set_color(palette::INK).set_alpha(0.2 * strength);
    for y in (0..VIEW.y as u32).step_by(3).map(f64::from) {
        canvas.rectangle(dvec2(0.0, y), dvec2(VIEW.x, y + 1.0));
    }
    canvas.set_color(palette::ICE).set_alpha(0.22 * strength);
    for (offset, height) in [(0.0, 7.0), (11.0, 2.0), (150.0, 3.0)].into_iter().filter(|_| flicker)
    {
        let y = (offset - f64::from(steps_held) * 3.0).rem_euclid(VIEW.y);
        canvas.rectangle(dvec2(0.0, y), dvec2(VIEW.x, y + height));
    }
    ui::badge(canvas, Icon::Rewind, "REWIND", 44.0, palette::AQUA);
}

/// A bar that shows step `now` of `all`, with both as times.
pub fn timeline(canvas: &mut Canvas, icon: Icon, now: u32, all: u32, color: Color) {
    canvas.reset().set_color(palette::INK).set_alpha(0.7);
    canvas.rectangle(dvec2(0.0, TIMELINE - 4.0), dvec2(VIEW.x, TIMELINE + 12.0));
    ui::icon(canvas.reset(), icon, dvec2(14.0, TIMELINE + 4.0));
    canvas.set_text_edge(TextEdge::Outline).set_color(palette::PAPER);
    canvas.text(dvec2(24.0, TIMELINE), &ui::clock(now));
    canvas.set_align(Align::Right).text(dvec2(VIEW.x - 8.0, TIMELINE), &ui::clock(all));
    let (min, max) = (dvec2(94.0, TIMELINE + 1.0), dvec2(VIEW.x - 78.0, TIMELINE + 7.0));
    canvas.set_color(color).bar(min, max, f64::from(now) / f64::from(all)).reset();
}

/// A ring that fills while the retry key is held.
pub fn retrying(canvas: &mut Canvas, share: f64) {
    let centre = CENTRE - dvec2(0.0, 60.0);
    canvas.reset().set_color(palette::INK).set_alpha(0.8).circle(centre, 17.0);
    canvas.reset().set_color(palette::DUSK).circle_outline(centre, 15.0, 4.0);
    canvas.set_color(palette::GOLD).arc(centre, 15.0, 4.0, 90.0, -360.0 * share);
    canvas.set_align(Align::Centre).set_color(palette::PAPER).text(centre - dvec2(0.0, 4.0), "R");
    canvas
        .set_text_edge(TextEdge::Outline)
        .text(centre + dvec2(0.0, 21.0), "HOLD TO RETRY")
        .reset();
}
