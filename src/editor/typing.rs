//! Changing a row of the form: by typing, by choosing from what is offered, or a step at a time.

use serde_json::Value;

use super::command::{Command, Tool, Way};
use super::form::Row;
use super::input::modifiers;
use super::model::{Edit, Plan};
use super::text::{number, parse_value, tidy};
use super::{Editor, Modal};
use crate::diagnostic::{Form, Named};
use crate::math::{Color, DVec3, palette};
use crate::platform::{Devices, Key, MouseButton};

/// Offers that show at once.
pub const VISIBLE_OFFERS: usize = 12;
/// The most characters that can be typed into a row.
const MAX_TYPED: usize = 2000;

/// The colours that are offered: the arcade's own, which suit its art.
#[rustfmt::skip]
const COLORS: [Color; 12] = {
    use palette::*;
    [Color::WHITE, RED, ORANGE, GOLD, LIME, GRASS, AQUA, SKY, VIOLET, PINK, CLAY, STONE]
};

/// A row that is open.
pub struct Typing {
    pub row: usize,
    pub text: String,
    /// Whether nothing has been typed yet, so that the first character replaces the text.
    pub is_fresh: bool,
    /// Whether a click on a piece fills it in.
    pub is_link: bool,
    all_offers: Vec<String>,
    /// Which of the offers Enter takes.
    pub chosen: Option<usize>,
    /// The first offer that shows.
    pub scroll: usize,
}

impl Typing {
    /// The values that it may have and that fit what has been typed.
    pub fn offers(&self) -> Vec<&str> {
        let typed = self.text.trim().to_lowercase();
        let fits = |offer: &&str| self.is_fresh || offer.to_lowercase().contains(&typed);
        self.all_offers.iter().map(String::as_str).filter(fits).collect()
    }

    fn take_keys(&mut self, devices: &Devices) {
        let erases = devices.repeated(Key::Backspace) || devices.pressed(Key::Delete);
        if erases || !devices.text().is_empty() {
            if std::mem::take(&mut self.is_fresh) {
                self.text.clear();
            } else if erases {
                self.text.pop();
            }
            self.text
                .extend(devices.text().chars().take(MAX_TYPED.saturating_sub(self.text.len())));
            (self.chosen, self.scroll) = (None, 0);
        }
        self.is_fresh &= ![Key::Right, Key::End].iter().any(|&key| devices.pressed(key));
        let count = self.offers().len();
        for (key, by) in [(Key::Down, 1), (Key::Up, -1)] {
            if devices.repeated(key) && count > 0 {
                self.show(
                    self.chosen.map_or(0, |chosen| chosen.saturating_add_signed(by).min(count - 1)),
                );
            }
        }
        let scroll = self.scroll.saturating_add_signed(-3 * devices.wheel() as isize);
        self.scroll = scroll.min(count.saturating_sub(VISIBLE_OFFERS));
    }

    fn show(&mut self, offer: usize) {
        self.chosen = Some(offer);
        self.scroll = self.scroll.clamp((offer + 1).saturating_sub(VISIBLE_OFFERS), offer);
    }

    /// What Enter gives: the chosen offer, the only one that fits, or the text.
    fn result(&self, is_closed_list: bool) -> String {
        let offers = self.offers();
        let only = (offers.len() == 1 && is_closed_list && !self.text.is_empty() && !self.is_fresh)
            .then_some(0);
        self.chosen
            .or(only)
            .and_then(|index| offers.get(index).copied())
            .unwrap_or(&self.text)
            .to_owned()
    }
}

impl Editor {
    pub(super) fn open_row(&mut self, index: usize) {
        let Some(row) = self.form.rows.get(index) else { return };
        if matches!(row.shape.form, Form::Bool) {
            self.set_row(index, Some((row.value != true).into()));
            return;
        }
        let all_offers = match row.path == ["object"] {
            true => offers(&Form::Name(Named::Prefab), self.document.plan()),
            false => offers(&row.shape.form, self.document.plan()),
        };
        let is_link =
            matches!(row.shape.form, Form::Name(Named::Link)) && self.tool == Tool::Select;
        let mut typing = Typing {
            row: index,
            text: row.text(),
            is_fresh: true,
            is_link,
            all_offers,
            chosen: None,
            scroll: 0,
        };
        if let Some(present) = typing.all_offers.iter().position(|offer| *offer == typing.text) {
            typing.show(present);
        }
        self.modal = Some(Modal::Typing(typing));
    }

    /// Takes a frame's input while a row is open. A value that is refused leaves it open.
    pub(super) fn type_on(&mut self, devices: &Devices, clicked: Option<Command>) {
        let Some(Modal::Typing(mut typing)) = self.modal.take() else { return };
        let Some(row) = self.form.rows.get(typing.row).cloned() else { return };
        typing.take_keys(devices);
        let clicks = devices.pressed(MouseButton::Left);
        let target = self
            .piece_at(self.document.plan(), self.pointer)
            .filter(|_| !self.screen.covers(self.pointer));
        if let Some(Command::Choose(offer)) = clicked {
            typing.chosen = Some(offer);
        }
        let saves = devices.pressed(Key::S) && modifiers(devices).ctrl;
        let is_done = if devices.pressed(Key::Escape) {
            true
        } else if let Some((target, _)) = target.filter(|_| clicks && typing.is_link) {
            self.edit(&Edit::Link(self.document.selection().to_vec(), row.path, target))
        } else if clicks || saves || devices.pressed(Key::Enter) || devices.pressed(Key::Tab) {
            let typed = typing.result(matches!(row.shape.form, Form::Choice(_) | Form::Name(_)));
            typed == row.text() && !row.differs
                || self.set_row(typing.row, read(&typed, &row.shape.form))
        } else {
            false
        };
        match clicked.or(saves.then_some(Command::Save)) {
            _ if !is_done => self.modal = Some(Modal::Typing(typing)),
            Some(command) => {
                self.refresh_form();
                self.run(command);
            }
            None => {}
        }
    }

    pub(super) fn step_row(&mut self, index: usize, way: Way) {
        let Some(row) = self.form.rows.get(index) else { return };
        let Some(now) = row.value.as_f64() else { return };
        let (least, most) = match row.shape.form {
            Form::Number { min, max, .. } => (min, max),
            _ => (f64::MIN, f64::MAX),
        };
        let value = (now + way.sign() * self.step_of(row, now, most - least)).max(least).min(most);
        self.set_row(index, Some(number(tidy(value))));
    }

    /// A step that suits a number whose range is so `wide`.
    fn step_of(&self, row: &Row, now: f64, wide: f64) -> f64 {
        let is_whole = matches!(row.shape.form, Form::Number { whole: true, .. });
        match row.key().as_str() {
            "x" | "y" => self.grid.step(),
            "z" | "height" => self.grid.rise(),
            "direction" | "angle" => 15.0,
            "xscale" | "yscale" => 0.5,
            _ if now.abs() >= 50.0 => 10.0,
            _ if is_whole || now.abs() >= 5.0 => 1.0,
            _ if wide <= 4.0 || now.abs() < 1.0 && now != 0.0 => 0.1,
            _ => 0.5,
        }
    }

    /// Gives a row a value, or takes its own away, and says whether that was allowed.
    pub(super) fn set_row(&mut self, index: usize, value: Option<Value>) -> bool {
        let Some(row) = self.form.rows.get(index).cloned() else { return false };
        let chosen = self.document.selection().to_vec();
        let Some(&first) = chosen.first().filter(|_| self.tool != Tool::Place) else {
            return self.set_brush(&row.path, value);
        };
        let edit = match (row.axis(), value) {
            (None, value) => Edit::Set(chosen, row.path, value),
            (Some(2), Some(word)) if word == "ground" => Edit::Ground(chosen),
            (Some(axis), value) => {
                let Some(to) = value.map_or(Some(0.0), |value| value.as_f64()) else {
                    self.refuse(format!("{} is {}", row.key(), row.shape.form.describe()));
                    return false;
                };
                Edit::Move(
                    chosen,
                    DVec3::AXES[axis] * (to - self.document.plan().body(first).position()[axis]),
                )
            }
        };
        self.edit(&edit)
    }

    pub(super) fn set_brush(&mut self, path: &[String], value: Option<Value>) -> bool {
        let mut brush = self.palette.brush.clone();
        brush.set(path, value);
        let checked = self.document.sample(&brush.keys);
        match &checked {
            Ok(_) => self.palette.brush = brush,
            Err(refusal) => self.refuse(refusal),
        }
        checked.is_ok()
    }
}

fn offers(form: &Form, plan: &Plan) -> Vec<String> {
    let world = plan.world();
    match form {
        Form::Choice(words) => words.iter().map(|(word, _)| word.clone()).collect(),
        Form::Either(shapes) => shapes.iter().flat_map(|shape| offers(&shape.form, plan)).collect(),
        Form::Color => COLORS.iter().map(Color::to_string).collect(),
        Form::Name(Named::Link) => plan.labels().into_iter().collect(),
        Form::Name(Named::Sprite) => {
            let is_art =
                |name: &&str| !["arcade_", "editor_"].iter().any(|own| name.starts_with(own));
            world.sprites().names().filter(is_art).map(Into::into).collect()
        }
        Form::Name(Named::Prefab) => {
            let objects = world.registry().objects().iter().map(|object| -> &str { object.name });
            plan.prefab_names().chain(objects).map(Into::into).collect()
        }
        _ => Vec::new(),
    }
}

/// What someone means by `typed`. Text needs no quotes and a list no brackets. Nothing is no value.
fn read(typed: &str, form: &Form) -> Option<Value> {
    let typed = Some(typed.trim()).filter(|typed| !typed.is_empty())?;
    let value = parse_value(typed);
    Some(match form {
        Form::Text { .. } | Form::Name(_) | Form::Choice(_) | Form::Color => {
            value.filter(Value::is_string).unwrap_or(typed.into())
        }
        Form::List { items, .. } => {
            let loosely = || {
                let parts = typed.trim_matches(['[', ']']).split([',', ' ']);
                parts
                    .filter_map(|part| {
                        read(part, items.first().map_or(&Form::Any, |item| &item.form))
                    })
                    .collect()
            };
            let list = value.filter(Value::is_array).or_else(|| parse_value(&format!("[{typed}]")));
            list.unwrap_or_else(loosely)
        }
        _ => value
            .or_else(|| Some(number(typed.parse().ok().filter(|n: &f64| n.is_finite())?)))
            .unwrap_or(typed.into()),
    })
}
