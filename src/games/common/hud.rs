//! Pieces of HUD, so that every game shows the same things in the same way. None changes the state
//! of the canvas.

use crate::prelude::*;

/// View pixels between the HUD and the edge of the view.
pub const MARGIN: f64 = 6.0;
/// The height of a panel with one line of large text.
const ROW: f64 = 17.0;
const RIGHT: f64 = VIEW_WIDTH as f64 - MARGIN;
/// Seconds that a banner takes to open and to close.
const BANNER_EASE: f64 = 0.15;

/// The top left corner: how many of the room's `total` gems are taken.
pub fn gems(cx: &View, canvas: &mut Canvas, total: usize) {
    if total > 0 {
        let left = cx.instance_number(Role::Collectable);
        let color = if left == 0 { palette::GOLD } else { palette::PAPER };
        let count = format!("{}/{total}", total.saturating_sub(left));
        counter(canvas, DVec2::splat(MARGIN), "gem", &count, color);
    }
}

/// The top right corner: the time, which stops when the room ends and dims once it is over par.
pub fn clock(cx: &View, canvas: &mut Canvas) {
    let tenths = cx.ended_at().unwrap_or(cx.steps()) / (STEPS_PER_SECOND / 10);
    let time = format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
    let is_late = cx.par().is_some_and(|par| f64::from(tenths) > par * 10.0);
    let at = dvec2(RIGHT - counter_width(&time), MARGIN);
    counter(canvas, at, "clock", &time, if is_late { palette::STONE } else { palette::PAPER });
}

/// The top right corner: the score.
pub fn score(cx: &View, canvas: &mut Canvas) {
    let points = format!("{:05}", cx.score());
    counter(canvas, dvec2(RIGHT - counter_width(&points), MARGIN), "star", &points, palette::GOLD);
}

/// A panel with its top left corner at `at`, holding an icon of up to 11x11 pixels and some text.
pub fn counter(canvas: &mut Canvas, at: DVec2, icon: &str, text: &str, color: Color) {
    canvas.nested(|canvas| {
        canvas.reset().panel(at, at + dvec2(counter_width(text), ROW)).sprite(
            icon,
            0,
            at + dvec2(9.0, 8.0),
        );
        canvas.set_color(color).text(at + dvec2(18.0, 5.0), text);
    });
}

/// How wide a [`counter`] with that text is.
pub fn counter_width(text: &str) -> f64 {
    Font::Large.width(text) + 22.0
}

/// An announcement across the upper view, `age` seconds into the `life` that it is shown for.
pub fn banner(canvas: &mut Canvas, title: &str, detail: &str, color: Color, age: f64, life: f64) {
    let open = (age.min(life - age) / BANNER_EASE).min(1.0);
    if open <= 0.0 {
        return;
    }
    let centre = dvec2(f64::from(VIEW_WIDTH) / 2.0, 62.0);
    let half = dvec2(centre.x, if detail.is_empty() { 14.0 } else { 21.0 } * open);
    canvas.nested(|canvas| {
        canvas
            .reset()
            .set_color(palette::INK)
            .set_alpha(0.6)
            .rectangle(centre - half, centre + half);
        canvas.set_color(color).set_alpha(open);
        for y in [centre.y - half.y - 1.0, centre.y + half.y] {
            canvas.rectangle(dvec2(0.0, y), dvec2(2.0 * centre.x, y + 1.0));
        }
        if open == 1.0 {
            let top = centre.with_y(centre.y - half.y + 7.0);
            canvas.set_align(Align::Centre).set_text_scale(2).text(top, title);
            canvas.set_text_scale(1).set_color(palette::PAPER).text(top + DVec2::Y * 21.0, detail);
        }
    });
}
