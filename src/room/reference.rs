//! The object reference, made from the objects' structs: as text for a terminal, and as Markdown.

use std::sync::Arc;

use serde_json::Value;

use super::head::HeadKeys;
use super::instance_fields;
use super::layer::LayerKeys;
use crate::assets::Sprites;
use crate::diagnostic::{Field, Form, Shape};
use crate::world::{BodyKeys, ObjectInfo, Registry, Role, WorldBuilder};

const PREAMBLE: &str = "\
# Object reference

Every object that a room can place, and every key that a room can give. Properties are in pixels, degrees and seconds
unless they say otherwise. [rooms.md](rooms.md) explains the format, and `zfloor objects NAME` prints one object.

This page is made from the objects' doc comments by `cargo run -- objects --markdown > docs/objects.md`.
";

/// A registry's objects, described.
pub(crate) struct Reference {
    /// By game, after those that all games share.
    groups: Vec<(&'static str, Vec<Page>)>,
}

/// One object.
struct Page {
    name: &'static str,
    role: Option<Role>,
    doc: String,
    /// Its role, its size and its habits, in a sentence.
    body: String,
    rows: Vec<Row>,
}

/// One key. Those of a nested table follow it, as `table.key`.
struct Row {
    key: String,
    default: Option<String>,
    values: String,
    meaning: String,
}

impl Reference {
    pub fn new(registry: &Arc<Registry>) -> Self {
        let mut builder = WorldBuilder::new(registry.clone(), Sprites::built_in());
        let titles = [None].into_iter().chain(registry.games().iter().map(|game| Some(game.title)));
        let groups = titles.map(|title| {
            let is_member = |object: &&ObjectInfo| {
                registry.game_of(object.kind).map(|game| game.title) == title
            };
            let pages = registry
                .objects()
                .iter()
                .filter(is_member)
                .map(|object| Page::new(object, &mut builder));
            (title.unwrap_or("Any game"), pages.collect::<Vec<_>>())
        });
        Self { groups: groups.filter(|(_, pages)| !pages.is_empty()).collect() }
    }

    /// Every object on a line, with its first sentence.
    pub fn list(&self) -> String {
        let width = self.pages().map(|page| page.title().len()).max().unwrap_or(0);
        let groups = self.groups.iter().map(|(title, pages)| {
            let lines =
                pages.iter().map(|page| format!("  {:width$}  {}\n", page.title(), page.summary()));
            format!("{title}\n{}\n", lines.collect::<String>())
        });
        groups.collect::<String>() + "`zfloor objects NAME` shows an object's properties.\n"
    }

    /// All about the object that was registered as `name`.
    pub fn page(&self, name: &str) -> Option<String> {
        let page = self.pages().find(|page| page.name == name)?;
        let mut text = format!("{}\n\n{}\n\n{}\n", page.title(), page.doc, page.body);
        text += if page.rows.is_empty() {
            "\nIt has no properties of its own.\n"
        } else {
            "\nProperties\n"
        };
        for Row { key, default, values, meaning } in &page.rows {
            let default =
                default.as_ref().map(|default| format!(" = {default}")).unwrap_or_default();
            text += &format!("  {key}{default}  ({values})\n      {meaning}\n");
        }
        let common: Vec<_> = instance_fields().iter().map(|field| field.key.as_str()).collect();
        Some(text + &format!("\nKeys of every instance\n  {}\n", common.join(", ")))
    }

    /// The whole reference.
    pub fn markdown(&self) -> String {
        let mut text = format!("{PREAMBLE}\n| Game | Objects |\n|---|---|\n");
        for (title, pages) in &self.groups {
            let links: Vec<_> =
                pages.iter().map(|page| format!("[{0}](#{0})", page.name)).collect();
            text += &format!("| {title} | {} |\n", links.join(", "));
        }
        let (head, layer) = (Shape::of::<HeadKeys>(), Shape::of::<LayerKeys>());
        let keys = [
            ("a room", head.fields()),
            ("a layer", layer.fields()),
            ("every instance", instance_fields()),
        ];
        for (owner, fields) in keys {
            text += &format!("\n## Keys of {owner}\n{}", table(&rows(fields, "", &Value::Null)));
        }
        for (title, pages) in &self.groups {
            text += &format!("\n## {title}\n");
            for Page { name, doc, body, rows, .. } in pages {
                text += &format!("\n### {name}\n\n{doc}\n\n{body}\n{}", table(rows));
            }
        }
        text
    }

    fn pages(&self) -> impl Iterator<Item = &Page> {
        self.groups.iter().flat_map(|(_, pages)| pages)
    }
}

impl Page {
    fn new(object: &ObjectInfo, builder: &mut WorldBuilder) -> Self {
        let shape = Shape::new(&object.schema);
        let prefab = builder.prefab(object.kind, None, &BodyKeys::default());
        let body = prefab.map(|prefab| prefab.body).unwrap_or_default();
        let size = body.mask.or(body.sprite).map(|mask| builder.sprites_mut().get(mask).size());
        let facts = [
            object.role().map(|role| format!("Role: {}.", role_name(role))),
            size.map(|size| format!("Mask {}x{}, height {}.", size.x, size.y, body.height)),
            size.is_none().then(|| "No mask.".to_owned()),
            body.solid.then(|| "Solid.".to_owned()),
            object
                .stands_on_ground()
                .then(|| "It stands on the ground unless given a `z`.".to_owned()),
            (!object.is_placeable()).then(|| "Other objects make it.".to_owned()),
        ];
        Self {
            name: object.name,
            role: object.role(),
            doc: unlinked(&shape.doc),
            body: facts.into_iter().flatten().collect::<Vec<_>>().join(" "),
            rows: rows(shape.fields(), "", &object.defaults),
        }
    }

    fn title(&self) -> String {
        let role = self.role.map(|role| format!(" ({})", role_name(role)));
        format!("{}{}", self.name, role.unwrap_or_default())
    }

    fn summary(&self) -> String {
        prose(&self.doc).split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned()
    }
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::Hero => "hero",
        Role::Collectable => "collectable",
        Role::Goal => "goal",
    }
}

/// A doc comment without the brackets of its links.
fn unlinked(doc: &str) -> String {
    doc.replace("[`", "`").replace("`]", "`")
}

/// A doc comment on one line.
pub(super) fn prose(doc: &str) -> String {
    unlinked(doc).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn rows(fields: &[Field], prefix: &str, defaults: &Value) -> Vec<Row> {
    let mut rows = Vec::new();
    for field in fields {
        let (key, shape) = (format!("{prefix}{}", field.key), &field.shape);
        let default = defaults.get(&field.key).unwrap_or(&field.default);
        let meaning =
            [prose(&shape.doc)].into_iter().chain(choices(shape)).collect::<Vec<_>>().join(" ");
        let nested = nested_rows(shape, &key, default);
        rows.push(Row { key, default: spelled(default), values: shape.form.describe(), meaning });
        rows.extend(nested);
    }
    rows
}

fn nested_rows(shape: &Shape, key: &str, default: &Value) -> Vec<Row> {
    match &shape.form {
        Form::Table { fields, .. } => rows(fields, &format!("{key}."), default),
        Form::Either(shapes) => {
            shapes.iter().flat_map(|shape| nested_rows(shape, key, default)).collect()
        }
        Form::List { items, .. } => items
            .iter()
            .flat_map(|item| nested_rows(item, &format!("{key}[]"), &Value::Null))
            .collect(),
        _ => Vec::new(),
    }
}

/// What each documented word of a choice means.
fn choices(shape: &Shape) -> Vec<String> {
    match &shape.form {
        Form::Choice(words) => {
            let documented = words.iter().filter(|(_, doc)| !doc.is_empty());
            documented.map(|(word, doc)| format!("`{word}`: {}", prose(doc))).collect()
        }
        Form::Either(shapes) | Form::List { items: shapes, .. } => {
            shapes.iter().flat_map(choices).collect()
        }
        _ => Vec::new(),
    }
}

/// A default as a room would write it. A table's is in the rows that follow it.
fn spelled(value: &Value) -> Option<String> {
    match value {
        Value::Null | Value::Object(_) => None,
        Value::Number(number) => {
            number.as_f64().map(|number| ((number * 1e6).round() / 1e6).to_string())
        }
        Value::Array(items) => {
            Some(format!("[{}]", items.iter().map(spelled).collect::<Option<Vec<_>>>()?.join(", ")))
        }
        other => Some(other.to_string()),
    }
}

fn table(rows: &[Row]) -> String {
    let lines = rows.iter().map(|Row { key, default, values, meaning }| {
        let default = default.as_ref().map(|default| format!("`{default}`")).unwrap_or_default();
        format!("| `{key}` | {default} | {values} | {} |\n", meaning.replace('|', "\\|"))
    });
    let head = (!rows.is_empty())
        .then(|| "\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n".to_owned());
    head.into_iter().chain(lines).collect()
}
