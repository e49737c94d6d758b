//! The keys at the top of a room file, and `[look]`.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::RoomPath;
use super::load::Loader;
use crate::diagnostic::{Data, Entry, FORMAT, Node, Shape, quoted};
use crate::draw::Look;
use crate::math::{Bounds, MAX_COORDINATE};

/// The keys that hold a room's instances, which other stages read.
pub(super) const CONTENTS: [&str; 4] = ["prefab", "legend", "layer", "instance"];
/// The keys that are easily typed below a header by mistake.
const PLAIN_KEYS: [&str; 6] = ["format", "title", "next", "seed", "par", "bounds"];

static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<HeadKeys>);

/// A zfloor room.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct HeadKeys {
    /// The version of the file format.
    #[serde(rename = "format")]
    #[schemars(range(min = 1, max = FORMAT))]
    _format: Option<u32>,
    /// What players see it called. The default is the file's name.
    #[schemars(length(max = 200))]
    title: Option<String>,
    /// The room that follows a win: a file beside this one, or a built-in name.
    #[schemars(length(max = 1000))]
    next: Option<String>,
    /// Fixes the random generator. Otherwise it is 0 without a window, and fresh in one.
    #[schemars(range(min = 0, max = u32::MAX))]
    seed: Option<u32>,
    /// The time to beat, in seconds.
    #[schemars(range(min = 0, max = 86_400))]
    par: Option<f64>,
    /// Where outside the room begins, a fall included. The default is 256 around all that is placed.
    bounds: Option<Corners>,
    /// The sky, fog and light. It is laid over the look that the hero brings.
    #[schemars(with = "Option<Look>")]
    look: Option<Value>,
}

#[derive(Deserialize, JsonSchema)]
struct Corners {
    /// The least x, y and z.
    #[schemars(inner(range(min = -MAX_COORDINATE, max = MAX_COORDINATE)))]
    min: [f64; 3],
    /// The greatest x, y and z.
    #[schemars(inner(range(min = -MAX_COORDINATE, max = MAX_COORDINATE)))]
    max: [f64; 3],
}

/// What a room says about itself.
pub(super) struct Head {
    pub title: String,
    pub next: Option<RoomPath>,
    pub seed: Option<u32>,
    pub par: Option<f64>,
    pub bounds: Option<Bounds>,
    look: Option<Value>,
}

impl Head {
    /// The room's `[look]` laid over the hero's.
    pub fn look_over(&self, heros: Option<&Look>) -> Look {
        let base = heros.cloned().unwrap_or_default();
        let merged = || {
            let mut values = serde_json::to_value(&base).ok()?;
            SHAPE.field("look")?.shape.merge(&mut values, self.look.clone()?);
            serde_json::from_value(values).ok()
        };
        merged().unwrap_or(base)
    }
}

impl Loader<'_> {
    /// Reads the file's top level, from which the keys that hold instances have been taken.
    pub fn read_head(&mut self, root: &mut Node, path: &RoomPath) -> Head {
        if let Some(mut look) = root.take("look") {
            self.take_misplaced_keys(&mut look.value);
            if let Data::Table(entries) = &mut root.data {
                entries.push(look);
            }
        }
        let known: Vec<_> =
            SHAPE.fields().iter().map(|field| field.key.as_str()).chain(CONTENTS).collect();
        let mut values = Map::new();
        for entry in root.entries() {
            match SHAPE.field(&entry.key) {
                Some(field) => _ = self.checker.check_into(entry, field, &mut values),
                None => self.report_unknown_room_key(entry, &known),
            }
        }
        let keys = serde_json::from_value::<HeadKeys>(values.into()).unwrap_or_default();
        let next = keys.next.zip(root.get("next"));
        let bounds = keys.bounds.zip(root.get("bounds"));
        Head {
            title: keys.title.unwrap_or_else(|| path.stem()),
            next: next.and_then(|(name, node)| self.find_next(&name, node, path)),
            seed: keys.seed,
            par: keys.par,
            bounds: bounds.and_then(|(corners, node)| self.check_bounds(&corners, node)),
            look: keys.look,
        }
    }

    /// Reports a top-level key that was typed below a header. Says whether the entry is one.
    pub fn is_misplaced(&mut self, entry: &Entry) -> bool {
        let is_misplaced = PLAIN_KEYS.contains(&entry.key.as_str());
        if is_misplaced {
            let message =
                format!("{} belongs to the room, but is inside a table", quoted(&entry.key));
            let help = "move it to the top of the file, above the first `[header]`";
            self.report(self.error(&entry.key_span, message).help(help));
        }
        is_misplaced
    }

    /// Reports and removes the top-level keys in a table.
    pub fn take_misplaced_keys(&mut self, table: &mut Node) {
        if let Data::Table(entries) = &mut table.data {
            entries.retain(|entry| !self.is_misplaced(entry));
        }
    }

    fn report_unknown_room_key(&mut self, entry: &Entry, known: &[&str]) {
        let help = match entry.key.as_str() {
            "room" | "input" | "expect" => {
                "a replay has, but its file must be named `<name>.replay.toml`"
            }
            "frames" | "origin" | "shape" | "box" | "tolerance" | "separate_masks" => {
                "a sprite's file has; that is checked with the rooms that use the sprite"
            }
            _ => return self.checker.unknown_key(entry, "a room", known),
        };
        let message = format!("a room has no key `{}`", entry.key);
        self.report(self.error(&entry.key_span, message).help(help));
    }

    fn find_next(&mut self, name: &str, node: &Node, path: &RoomPath) -> Option<RoomPath> {
        // A copy of a built-in room, wherever it is kept, still leads where the original does.
        let built_in = || {
            let names = RoomPath::built_in_names();
            path.beside(
                names
                    .iter()
                    .find(|full| full.split_once('/').is_some_and(|(_, stem)| stem == name))?,
            )
        };
        path.beside(name).or_else(built_in).filter(|next| !next.is_replay()).or_else(|| {
            let help = path.suggest_beside(name);
            let help =
                help.as_deref().unwrap_or("make it with `zfloor new`, or leave `next` out for now");
            let message = format!("there is no room {} beside this one", quoted(name));
            self.checker.fail(self.error(&node.span, message).help(help))
        })
    }

    fn check_bounds(&mut self, &Corners { min, max }: &Corners, node: &Node) -> Option<Bounds> {
        match (0..3).find(|&axis| min[axis] > max[axis]) {
            None => Some(Bounds { min: min.into(), max: max.into() }),
            Some(axis) => {
                let message = format!(
                    "in `bounds`, the {} of `min` is above that of `max`",
                    ["x", "y", "z"][axis]
                );
                self.checker.fail(self.error(&node.span, message).help("exchange them"))
            }
        }
    }
}
