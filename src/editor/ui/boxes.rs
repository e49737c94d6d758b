//! The box that asks a question.

use super::screen::rect;
use super::{Area, Screen, VIEW};
use crate::draw::{Font, TextEdge};
use crate::editor::command::Command;
use crate::editor::saving::Question;
use crate::math::{DVec2, dvec2, palette};
use crate::raster::Rect;

const WIDTH: f64 = 250.0;
const MARGIN: f64 = 10.0;
const BUTTON: DVec2 = dvec2(74.0, 15.0);

/// Dims all else, and gives the corner of a framed box in the middle.
pub fn add_box(screen: &mut Screen, size: DVec2) -> DVec2 {
    let (all, corner) = (Rect::sized(DVec2::ZERO, VIEW), ((VIEW - size) / 2.0).round());
    screen.cover(all, Area::Other);
    screen.shade(all, palette::INK, 0.6);
    screen.panel(Rect::sized(corner, size), palette::GOLD);
    corner
}

pub fn add_question(screen: &mut Screen, question: &Question, pointer: DVec2) {
    let mut lines = Font::Small.wrap(&question.detail, WIDTH - 2.0 * MARGIN);
    lines.truncate(12);
    let height = lines.len() as f64 * Font::Small.line_height() + 55.0;
    let corner = add_box(screen, dvec2(WIDTH, height));
    screen.pointer = Some(pointer);
    screen.lettering(corner + MARGIN, question.title, palette::GOLD, Font::Large, TextEdge::Shadow);
    screen.lines(corner + dvec2(MARGIN, 24.0), &lines, palette::PAPER);
    for (index, &(answer, label)) in question.answers.iter().enumerate() {
        let x = corner.x + MARGIN + index as f64 * (BUTTON.x + 4.0);
        let place = rect(x, corner.y + height - MARGIN - BUTTON.y, BUTTON.x, BUTTON.y);
        let (plate, ink) = match screen.spot(place, Command::Answer(answer)) {
            _ if index == question.chosen => (palette::GOLD, palette::INK),
            true => (palette::SLATE, palette::PAPER),
            false => (palette::DUSK, palette::PAPER),
        };
        screen.plate(place, plate);
        screen.text(
            place.min + dvec2((BUTTON.x - Font::Small.width(label)) / 2.0, 5.0).round(),
            label,
            ink,
        );
    }
}
