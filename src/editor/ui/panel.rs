//! The form down the right side, and the values that an open row offers.

use super::screen::{fitted, rect};
use super::{Area, Icon, PALETTE_TOP, Screen, TOOLBAR_END, VIEW};
use crate::diagnostic::Form;
use crate::draw::Font;
use crate::editor::command::{Command, Way};
use crate::editor::form::{Row, VISIBLE};
use crate::editor::typing::{Typing, VISIBLE_OFFERS};
use crate::editor::{Editor, Modal};
use crate::math::{Color, DVec2, dvec2, palette};
use crate::raster::Rect;

const WIDTH: f64 = 118.0;
const LEFT: f64 = VIEW.x - WIDTH - 2.0;
const TOP: f64 = TOOLBAR_END + 2.0;
const HEAD: f64 = 15.0;
const ROW: f64 = 9.0;
/// Where a row's value begins, from the row's left end.
const VALUE: f64 = 54.0;
const OFFERS_WIDTH: f64 = 84.0;

impl Editor {
    pub(super) fn add_panel(&self, screen: &mut Screen) {
        let form = &self.form;
        if form.rows.is_empty() {
            return;
        }
        let shown = if form.is_folded { 0 } else { form.rows.len().min(VISIBLE) };
        let place =
            rect(LEFT, TOP, WIDTH, HEAD + shown as f64 * ROW + if shown > 0 { 4.0 } else { 0.0 });
        screen.cover(place, Area::Form);
        screen.panel(place, palette::SLATE);
        self.add_heading(screen);
        let typing =
            if let Some(Modal::Typing(typing)) = &self.modal { Some(typing) } else { None };
        let place_of = |index: usize| {
            rect(
                LEFT + 3.0,
                TOP + HEAD + 1.0 + (index as f64 - form.scroll as f64) * ROW,
                WIDTH - 7.0,
                ROW,
            )
        };
        for (index, row) in form.rows.iter().enumerate().skip(form.scroll).take(shown) {
            add_row(screen, place_of(index), index, row, typing.is_none());
        }
        if form.rows.len() > shown && shown > 0 {
            let per_row = shown as f64 * ROW / form.rows.len() as f64;
            let top = TOP + HEAD + 1.0 + form.scroll as f64 * per_row;
            screen.fill(rect(LEFT + WIDTH - 4.0, top, 2.0, shown as f64 * per_row), palette::STONE);
        }
        if let Some((typing, row)) =
            typing.and_then(|typing| Some((typing, form.rows.get(typing.row)?)))
        {
            add_typing(screen, place_of(typing.row), typing, row);
        }
    }

    fn add_heading(&self, screen: &mut Screen) {
        let (form, place) = (&self.form, rect(LEFT + 2.0, TOP + 2.0, WIDTH - 4.0, HEAD - 4.0));
        let is_over = screen.spot(place, Command::FoldForm);
        screen.fill(place, if is_over { palette::SLATE } else { palette::DUSK });
        let color = if self.brush().is_some() { palette::LIME } else { palette::GOLD };
        let end = screen.text(place.min + 3.0, &fitted(&form.title, WIDTH - 50.0), color);
        let note = match self.document.selection() {
            _ if self.brush().is_some() => "brush".to_owned(),
            &[piece] => self
                .document
                .plan()
                .character(piece)
                .map_or("instance".into(), |key| format!("map {key}")),
            _ => String::new(),
        };
        screen.text(dvec2(end + 4.0, place.min.y + 3.0), &note, palette::STONE);
        screen.icon(
            place.max - 6.0,
            if form.is_folded { Icon::Down } else { Icon::Up },
            palette::MIST,
        );
        if is_over {
            screen.tip(place, &form.title, &form.about);
        }
    }
}

fn add_row(screen: &mut Screen, place: Rect, index: usize, row: &Row, may_respond: bool) {
    let is_over = screen.spot(place, Command::Open(index)) && may_respond;
    if is_over {
        screen.fill(place, palette::DUSK);
        screen.tip(place, row.key(), row.help());
    }
    let is_given = row.is_own || row.axis().is_some();
    let (key_color, color) =
        if is_given { (palette::PAPER, palette::GOLD) } else { (palette::MIST, palette::STONE) };
    let color = if is_over && !is_given { palette::PAPER } else { color };
    let key = fitted(&row.key(), place.max.x - place.min.x - 30.0);
    let start = (screen.text(place.min + 2.0, &key, key_color) + 3.0).max(place.min.x + VALUE);

    let mut end = place.max.x;
    let buttons = [
        (row.is_own && row.path != ["object"], Icon::Cross, Command::Reset(index)),
        (row.value.is_number(), Icon::Right, Command::Step(index, Way::More)),
        (row.value.is_number(), Icon::Left, Command::Step(index, Way::Less)),
    ];
    // Each keeps its place, so that a second click on an arrow never lands on the cross.
    for (slot, (is_there, icon, command)) in buttons.into_iter().enumerate().filter(|_| is_over) {
        let button = rect(place.max.x - 8.0 * (slot + 1) as f64, place.min.y, 8.0, ROW);
        if is_there {
            let color = if screen.spot(button, command) { palette::GOLD } else { palette::MIST };
            screen.icon(button.min + 4.0, icon, color);
            end = button.min.x;
        }
    }
    let text = match row.text() {
        _ if row.differs => "various".into(),
        text if text.is_empty() => "-".into(),
        text => text,
    };
    add_value(screen, dvec2(start, place.min.y + 2.0), end - start, &text, &row.shape.form, color);
}

/// A value, after a swatch if it is a colour.
fn add_value(screen: &mut Screen, at: DVec2, width: f64, text: &str, form: &Form, color: Color) {
    let swatch = text.parse::<Color>().ok().filter(|_| matches!(form, Form::Color));
    let indent = swatch.map_or(0.0, |swatch| {
        screen.fill(Rect::sized(at, DVec2::splat(5.0)), swatch);
        7.0
    });
    screen.text(at + DVec2::X * indent, &fitted(text, width - indent), color);
}

fn add_typing(screen: &mut Screen, row_place: Rect, typing: &Typing, row: &Row) {
    // The box widens to the left for a long text, and then shows its end.
    let mut text = typing.text.as_str();
    while Font::Small.width(text) > VIEW.x - 40.0 {
        text = &text[text.ceil_char_boundary(1)..];
    }
    let width =
        (Font::Small.width(text) + 7.0).max(row_place.max.x - row_place.min.x - VALUE + 2.0);
    let place = rect(row_place.max.x - width, row_place.min.y - 1.0, width, ROW + 2.0);
    screen.cover(place, Area::Form);
    screen.plate(place, palette::GOLD);
    screen.fill(Rect { min: place.min + 1.0, max: place.max - 1.0 }, palette::INK);
    if typing.is_fresh {
        screen.fill(
            Rect::sized(place.min + 2.0, dvec2(Font::Small.width(text) + 1.0, ROW - 2.0)),
            palette::BLUE,
        );
    }
    let end = screen.text(place.min + 3.0, text, palette::PAPER);
    screen.fill(rect(end, place.min.y + 2.0, 1.0, ROW - 2.0), palette::GOLD);

    let offers = typing.offers();
    if offers.is_empty() {
        return screen.tip(
            Rect { min: row_place.min.min(place.min), max: place.max },
            row.key(),
            row.help(),
        );
    }
    let height = offers.len().min(VISIBLE_OFFERS) as f64 * ROW + 6.0;
    let list = rect(
        LEFT - OFFERS_WIDTH,
        (place.min.y - 2.0).min(PALETTE_TOP - height - 2.0),
        OFFERS_WIDTH,
        height,
    );
    screen.cover(list, Area::Form);
    screen.panel(list, palette::GOLD);
    for (index, offer) in offers.iter().enumerate().skip(typing.scroll).take(VISIBLE_OFFERS) {
        let line = rect(
            list.min.x + 3.0,
            list.min.y + 3.0 + (index - typing.scroll) as f64 * ROW,
            OFFERS_WIDTH - 8.0,
            ROW,
        );
        let is_lit = screen.spot(line, Command::Choose(index)) || typing.chosen == Some(index);
        if is_lit {
            screen.fill(line, palette::DUSK);
        }
        let color = if is_lit { palette::GOLD } else { palette::PAPER };
        add_value(screen, line.min + 2.0, OFFERS_WIDTH - 12.0, offer, &row.shape.form, color);
    }
    if offers.len() > VISIBLE_OFFERS {
        let per_offer = (height - 6.0) / offers.len() as f64;
        let top = list.min.y + 3.0 + typing.scroll as f64 * per_offer;
        screen.fill(
            rect(list.max.x - 4.0, top, 2.0, VISIBLE_OFFERS as f64 * per_offer),
            palette::STONE,
        );
    }
}
