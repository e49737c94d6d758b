//! An instance as the editor holds it: its keys and its place, however the text comes to say them.

use serde_json::Value;

use crate::editor::text::{Keys, number, tidy};
use crate::math::{DVec2, DVec3};

/// The keys that say where an instance is.
pub(super) const AXES: [&str; 3] = ["x", "y", "z"];
const GROUND: &str = "ground";

/// An instance's place in the room's order of creation, from 0. An edit may change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceId(pub usize);

/// One instance.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Piece {
    /// Its own keys, without `x`, `y` and `z`, and without what its prefab says.
    pub keys: Keys,
    /// Where it is.
    pub position: DVec3,
    /// Whether its z follows the ground, so that the z of `position` is only the latest one.
    pub is_grounded: bool,
    /// The side of the cell that it is stretched to fill, if its object does that.
    pub cell: Option<f64>,
    /// How far its legend entry sets it from the middle of its cell and from what it stands on.
    pub offset: DVec3,
}

impl Piece {
    /// An object or a prefab, with no other key.
    pub fn new(object: &str, position: DVec3) -> Self {
        let keys = Keys::from_iter([("object".to_owned(), object.into())]);
        Self { keys, position, ..Self::default() }
    }

    /// The name of its object or prefab.
    pub fn object(&self) -> &str {
        object_of(&self.keys)
    }

    /// Gives a key a value, or takes it away. `path` leads through any tables to the key.
    pub fn set(&mut self, path: &[String], value: Option<Value>) {
        set(&mut self.keys, path, value);
    }

    pub(super) fn set_number(&mut self, key: &str, value: f64) {
        self.keys.insert(key.to_owned(), number(tidy(value)));
    }

    pub(super) fn moved(mut self, by: DVec3) -> Self {
        self.position += by;
        self.is_grounded &= by.z == 0.0;
        self
    }
}

pub(super) fn object_of(keys: &Keys) -> &str {
    keys.get("object").and_then(Value::as_str).unwrap_or_default()
}

fn set(keys: &mut Keys, path: &[String], value: Option<Value>) {
    let Some((key, rest)) = path.split_first() else { return };
    let spelled = keys.keys().find(|own| own.replace("colour", "color") == *key);
    let key = spelled.unwrap_or(key).clone();
    let value = if rest.is_empty() {
        value
    } else {
        let mut inner = keys.get(&key).and_then(Value::as_object).cloned().unwrap_or_default();
        set(&mut inner, rest, value);
        (!inner.is_empty()).then(|| inner.into())
    };
    match value {
        Some(value) => keys.insert(key, value),
        None => keys.shift_remove(&key),
    };
}

/// What a `z` says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lift {
    Ground,
    /// Pixels above the layer, the instance below, or 0.
    Gap(f64),
}

/// What a table says, with what its prefab and its object add to its `x`, `y` and `z`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Member {
    pub keys: Keys,
    pub offset: DVec2,
    pub lift: Lift,
}

impl Member {
    /// Reads `table`, where `unsaid` is what it would be with no `x`, `y` or `z`.
    pub fn read(table: &Keys, unsaid: (DVec2, Lift)) -> Self {
        let mut keys = table.clone();
        let [x, y, z] = AXES.map(|axis| keys.shift_remove(axis));
        let along = |value: Option<Value>, or| value.and_then(|value| value.as_f64()).unwrap_or(or);
        let lift = z.map_or(unsaid.1, |z| z.as_f64().map_or(Lift::Ground, Lift::Gap));
        Self { keys, offset: DVec2::new(along(x, unsaid.0.x), along(y, unsaid.0.y)), lift }
    }

    /// It as a table. Of `x`, `y` and `z` it has those that it needs, and those that `old` has.
    pub fn write(&self, old: &Keys, unsaid: (DVec2, Lift)) -> Keys {
        let values = |offset: DVec2, lift| {
            let z = if let Lift::Gap(gap) = lift { number(gap) } else { GROUND.into() };
            [number(offset.x), number(offset.y), z]
        };
        let wanted = AXES.into_iter().zip(values(self.offset, self.lift));
        let place = wanted.zip(values(unsaid.0, unsaid.1)).filter_map(|((axis, value), unsaid)| {
            (value != unsaid || old.contains_key(axis)).then(|| (axis.to_owned(), value))
        });
        let (head, rest): (Vec<_>, Vec<_>) = self
            .keys
            .clone()
            .into_iter()
            .partition(|(key, _)| matches!(&**key, "object" | "name" | "tag"));
        head.into_iter().chain(place).chain(rest).collect()
    }
}
