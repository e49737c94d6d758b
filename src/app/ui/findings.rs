//! A file's errors, shown in the window.

use super::{Hint, Icon, VIEW, card, hints, icon, shortened};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::draw::{Align, Canvas, Font};
use crate::math::{DVec2, dvec2, palette};

const MARGIN: f64 = 12.0;
const WIDTH: f64 = VIEW.x - 2.0 * MARGIN - 20.0;
const MOST_SHOWN: usize = 3;
/// Characters of a line that fit, and how many of them may come before the mark.
const COLUMNS: usize = 53;
const MOST_BEFORE: usize = 30;

/// Draws the first errors in a box along the top, so that most of the room still shows.
pub fn findings(canvas: &mut Canvas, found: &Diagnostics, advice: &str, keys: &[Hint]) {
    let errors = found.iter().filter(|each| each.severity() == Severity::Error);
    let shown: Vec<_> = errors.take(MOST_SHOWN).collect();
    let height = shown.iter().map(|each| height(each)).sum::<f64>() + 44.0;
    card(canvas, DVec2::splat(MARGIN), dvec2(VIEW.x - MARGIN, MARGIN + height), palette::RED);

    let mut at = DVec2::splat(MARGIN + 10.0);
    let heading = match found.errors() {
        1 => "1 error".to_owned(),
        count => format!("{count} errors"),
    };
    icon(canvas, Icon::Warning, at + dvec2(4.0, 3.0));
    canvas.set_color(palette::RED).text(at + dvec2(14.0, 0.0), &heading);
    canvas.set_font(Font::Small).set_align(Align::Right).set_color(palette::MIST);
    canvas.text(at + dvec2(WIDTH, 1.0), advice);
    at.y += 16.0;
    for error in shown {
        draw(canvas, at, error);
        at.y += self::height(error);
    }
    hints(canvas.reset(), at, keys);
}

fn cause(error: &Diagnostic) -> Vec<&str> {
    Font::Small.wrap(error.message(), WIDTH).into_iter().take(2).collect()
}

fn height(error: &Diagnostic) -> f64 {
    let lines = 1 + cause(error).len() + usize::from(error.advice().is_some());
    lines as f64 * 9.0 + if error.span().is_some() { 19.0 } else { 6.0 }
}

fn draw(canvas: &mut Canvas, mut at: DVec2, error: &Diagnostic) {
    let small = |canvas: &mut Canvas, at: &mut DVec2, color, text: &str| {
        let text = shortened(Font::Small, text, WIDTH);
        canvas.reset().set_font(Font::Small).set_color(color).text(*at, &text);
        at.y += 9.0;
    };
    small(canvas, &mut at, palette::STONE, last_chars(&error.place(), 90));
    for line in cause(error) {
        small(canvas, &mut at, palette::PAPER, line);
    }
    if let Some([before, marked, after]) = error.excerpt() {
        let before = last_chars(&before, MOST_BEFORE);
        let line: String = [before, &marked, &after].concat().chars().take(COLUMNS).collect();
        let pen = at + dvec2(4.0, 1.0);
        let start = Font::Large.width(before);
        let end = (start + Font::Large.width(&marked).max(8.0)).min(WIDTH - 4.0);
        canvas.reset().set_color(palette::INK).rectangle(at - DVec2::Y, at + dvec2(WIDTH, 10.0));
        canvas
            .set_color(palette::BRICK)
            .rectangle(pen + dvec2(start - 1.0, -2.0), pen + dvec2(end, 9.0));
        canvas.set_color(palette::PAPER).text(pen, &line);
        at.y += 13.0;
    }
    if let Some(advice) = error.advice() {
        small(canvas, &mut at, palette::LIME, advice);
    }
}

fn last_chars(text: &str, count: usize) -> &str {
    text.char_indices().nth_back(count - 1).map_or(text, |(start, _)| &text[start..])
}
