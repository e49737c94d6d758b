//! The keys of the selection or the brush, as rows that come from the registry's schemas.

use std::sync::Arc;

use serde_json::Value;

use super::model::{Document, Piece, PieceId, Plan};
use super::text::{Keys, merge, number, tidy, written};
use crate::diagnostic::{self, Field, Shape};
use crate::room::instance_fields;
use crate::world::{Id, World};

/// Rows that show at once.
pub const VISIBLE: usize = 20;
/// The keys of every instance that come before its object's own.
const LEADING: [&str; 6] = ["name", "x", "y", "z", "height", "direction"];
/// The keys that a brush does without.
const PLACED_ONLY: [&str; 4] = ["name", "x", "y", "z"];
/// The most pieces of a selection whose values are compared.
const MAX_COMPARED: usize = 64;

/// One key.
#[derive(Clone)]
pub struct Row {
    /// It leads through any tables to the key.
    pub path: Vec<String>,
    pub shape: Shape,
    /// Null if it has none.
    pub value: Value,
    /// Whether the piece gives it, and not its prefab or its object.
    pub is_own: bool,
    /// Whether other selected pieces have another value.
    pub differs: bool,
}

impl Row {
    pub fn key(&self) -> String {
        self.path.join(".")
    }

    /// Which of x, y and z it is.
    pub fn axis(&self) -> Option<usize> {
        ["x", "y", "z"].iter().position(|axis| self.path == [*axis])
    }

    /// Its value as it is typed.
    pub fn text(&self) -> String {
        match &self.value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => written(&tidied(other)),
        }
    }

    /// What it is for, and what it may be.
    pub fn help(&self) -> String {
        let mut help =
            format!("{}\nIt is {}.", self.shape.doc.replace('\n', " "), self.shape.form.describe());
        if let diagnostic::Form::Choice(words) = &self.shape.form {
            let meaning = words.iter().find(|(word, doc)| self.value == **word && !doc.is_empty());
            help.extend(meaning.map(|(word, doc)| format!("\n{word}: {doc}")));
        }
        help.trim().replace('`', "")
    }
}

fn tidied(value: &Value) -> Value {
    match value {
        Value::Number(value) => number(tidy(value.as_f64().unwrap_or_default())),
        Value::Array(items) => items.iter().map(tidied).collect(),
        Value::Object(keys) => {
            keys.iter().map(|(key, value)| (key.clone(), tidied(value))).collect()
        }
        other => other.clone(),
    }
}

/// What the form is about.
#[derive(Clone, PartialEq)]
enum Subject {
    Selection(Vec<PieceId>),
    Brush(Keys),
}

#[derive(Default)]
pub struct Form {
    pub title: String,
    /// Its object's doc comment.
    pub about: String,
    pub rows: Vec<Row>,
    /// The first row that shows.
    pub scroll: usize,
    pub is_folded: bool,
    made_from: Option<(Arc<Plan>, Subject)>,
}

impl Form {
    /// Describes `brush`, or with none the selection.
    pub fn refresh(&mut self, document: &Document, brush: Option<&Piece>) {
        let plan = document.plan();
        let subject = match brush {
            Some(brush) => Subject::Brush(brush.keys.clone()),
            None => Subject::Selection(document.selection().to_vec()),
        };
        if self
            .made_from
            .as_ref()
            .is_some_and(|(from, about)| Arc::ptr_eq(from, plan) && *about == subject)
        {
            return;
        }
        let first = document.selection().first().map(|&piece| plan.piece(piece));
        let piece = brush.or(first.as_ref());
        let title = match document.selection().len() {
            count @ 2.. if brush.is_none() => format!("{count} selected"),
            _ => piece.map(Piece::object).unwrap_or_default().to_owned(),
        };
        self.about = piece.map(|piece| about(plan, &piece.keys)).unwrap_or_default();
        self.rows = match brush {
            Some(brush) => brush_rows(document, brush),
            None => shared_rows(plan, document.selection()),
        };
        if title != self.title {
            (self.title, self.scroll) = (title, 0);
        }
        self.scroll_by(0);
        self.made_from = Some((plan.clone(), subject));
    }

    pub fn scroll_by(&mut self, notches: i32) {
        let scroll = self.scroll.saturating_add_signed(notches as isize * 3);
        self.scroll = scroll.min(self.rows.len().saturating_sub(VISIBLE));
    }
}

/// The doc comment of the object that some keys make.
pub fn about(plan: &Plan, keys: &Keys) -> String {
    let doc = plan.inherited(keys).1.and_then(|object| object.schema["description"].as_str());
    doc.unwrap_or_default()
        .split("\n\n")
        .next()
        .unwrap_or_default()
        .replace('\n', " ")
        .replace('`', "")
}

fn brush_rows(document: &Document, brush: &Piece) -> Vec<Row> {
    let Ok(sample) = document.sample(&brush.keys) else { return Vec::new() };
    let mut rows = rows(document.plan(), brush, sample.room.unstarted(), sample.id);
    rows.retain(|row| !PLACED_ONLY.contains(&row.key().as_str()));
    rows
}

/// The rows that all of `pieces` have, with the values of the first.
fn shared_rows(plan: &Plan, pieces: &[PieceId]) -> Vec<Row> {
    let spread = pieces.iter().step_by(pieces.len().div_ceil(MAX_COMPARED).max(1));
    let each = spread.map(|&piece| rows(plan, &plan.piece(piece), plan.world(), plan.id(piece)));
    let shared = each.reduce(|mut shared, others| {
        shared.retain_mut(|row| {
            let other = others.iter().find(|other| other.path == row.path);
            row.differs |= other.is_some_and(|other| other.value != row.value);
            row.is_own |= other.is_some_and(|other| other.is_own);
            other.is_some() && row.path != ["name"]
        });
        shared
    });
    shared.unwrap_or_default()
}

fn rows(plan: &Plan, piece: &Piece, world: &World, id: Id) -> Vec<Row> {
    let (given, Some(object)) = plan.effective(&piece.keys) else { return Vec::new() };
    let mut values = world.vars(id).unwrap_or_default();
    merge(&mut values, body_values(piece, world, id));
    merge(
        &mut values,
        given.into_iter().filter(|(key, _)| !["x", "y", "z"].contains(&&**key)).collect(),
    );
    let (own, shape) = (Value::from(piece.keys.clone()), Shape::new(&object.schema));
    let (leading, others): (Vec<&Field>, _) =
        instance_fields().iter().partition(|field| LEADING.contains(&&*field.key));
    let mut rows = Vec::new();
    for field in leading.into_iter().chain(shape.fields()).chain(others) {
        add_rows(&mut rows, &[], field, &values, &own);
    }
    rows
}

/// Adds the row of a field, or one for each field of a table.
fn add_rows(rows: &mut Vec<Row>, above: &[String], field: &Field, values: &Value, own: &Value) {
    let path = [above, std::slice::from_ref(&field.key)].concat();
    let find = |table: &Value| {
        let mut entries = table.as_object().into_iter().flatten();
        entries
            .rfind(|(key, _)| field.is_called(key))
            .map(|(_, value)| value.clone())
            .unwrap_or_default()
    };
    let (value, own) = (find(values), find(own));
    match field.shape.fields() {
        [] => rows.push(Row {
            path,
            shape: field.shape.clone(),
            value,
            is_own: !own.is_null(),
            differs: false,
        }),
        parts => parts.iter().for_each(|part| add_rows(rows, &path, part, &value, &own)),
    }
}

fn body_values(piece: &Piece, world: &World, id: Id) -> Value {
    let body = world.body_of(id).copied().unwrap_or_default();
    let name = |sprite: Option<_>| {
        Some(world.sprites().get(sprite?).name()).filter(|name| !name.is_empty())
    };
    serde_json::json!({
        "x": body.x, "y": body.y, "z": if piece.is_grounded { "ground".into() } else { number(body.z) },
        "height": body.height, "direction": body.direction(), "angle": body.angle,
        "xscale": body.xscale, "yscale": body.yscale, "sprite": name(body.sprite), "mask": name(body.mask),
        "color": body.color, "solid": body.solid, "visible": body.visible,
    })
}
