//! One table that describes an instance, checked and laid over the prefab or object that it names.

use std::mem;
use std::rc::Rc;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::load::Loader;
use crate::diagnostic::{
    Data, Entry, Field, Mention, Named, Node, Shape, did_you_mean, listed, quoted,
};
use crate::math::MAX_COORDINATE;
use crate::world::{BodyKeys, Kind, ObjectInfo, Prefab};

/// The keys that say what an instance is, what it is called and where it goes.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PlaceKeys {
    /// The object or prefab that it is made from.
    #[serde(rename = "object")]
    _object: Option<String>,
    /// A name for links and replays to use. No two instances may share it.
    #[schemars(length(min = 1, max = 100))]
    pub name: Option<String>,
    /// A name that several instances share. A link takes a name or a tag.
    #[schemars(length(min = 1, max = 100))]
    pub tag: Option<String>,
    /// Pixels to the right. In a legend, from the middle of the cell.
    #[schemars(range(min = -MAX_COORDINATE, max = MAX_COORDINATE))]
    pub x: Option<f64>,
    /// Pixels down the map. In a legend, from the middle of the cell.
    #[schemars(range(min = -MAX_COORDINATE, max = MAX_COORDINATE))]
    pub y: Option<f64>,
    /// Pixels up to its underside. In a legend, from the layer or from the instance below it.
    pub z: Option<Z>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Z {
    Pixels(#[schemars(range(min = -MAX_COORDINATE, max = MAX_COORDINATE))] f64),
    On(Surface),
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Surface {
    /// The highest solid top at its x and y, terrain included.
    Ground,
}

/// The keys that every instance has.
pub(crate) fn instance_fields() -> &'static [Field] {
    static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(|| {
        [Shape::of::<PlaceKeys>().fields(), Shape::of::<BodyKeys>().fields()].concat()
    });
    &FIELDS
}

/// All that is known of an instance before it is placed. The default is what an error leaves.
#[derive(Default)]
pub(super) struct Recipe {
    /// Its object, with the shape of that object's properties.
    pub object: Option<(Kind, Rc<Shape>)>,
    /// The keys that every instance has, as far as they were given.
    keys: Map<String, Value>,
    /// Its properties, as far as they were given.
    pub properties: Option<Value>,
    /// How many values those are.
    pub weight: usize,
    /// How many tables were laid over the object.
    pub depth: usize,
    pub place: PlaceKeys,
    pub prefab: Option<Prefab>,
}

impl Recipe {
    pub fn of_object(object: &ObjectInfo) -> Self {
        Self { object: Some((object.kind, Rc::new(Shape::new(&object.schema)))), ..Self::default() }
    }
}

impl Loader<'_> {
    /// Checks a table and makes its recipe. Keys with errors are reported and left out.
    pub fn recipe(&mut self, table: &Node) -> Recipe {
        let base = self.base_of(table);
        let earlier_mentions = mem::take(&mut self.checker.mentions);
        let (mut given, mut properties) = (Map::new(), Map::new());
        for entry in table.entries().iter().filter(|entry| entry.key != "object") {
            if let Some(field) = instance_fields().iter().find(|field| field.is_called(&entry.key))
            {
                self.checker.check_into(entry, field, &mut given);
            } else if let Some((kind, shape)) = &base.object {
                match shape.field(&entry.key) {
                    Some(field) => _ = self.checker.check_into(entry, field, &mut properties),
                    None => self.report_unknown_key(entry, self.registry.object(*kind), shape),
                }
            }
        }
        self.look_up_mentions(earlier_mentions);

        for (key, value) in &base.keys {
            given.entry(key).or_insert_with(|| value.clone());
        }
        let place = PlaceKeys::deserialize(&given).unwrap_or_default();
        let (object, depth) = (base.object.clone(), base.depth + 1);
        let mut recipe = Recipe { object, keys: given, depth, place, ..Recipe::default() };
        let properties = (!properties.is_empty()).then_some(Value::Object(properties));
        recipe.weight = base.weight + properties.as_ref().map_or(0, weight);
        if let Some((kind, shape)) = &base.object
            && self.has_values_to_spare(recipe.weight, || table.span.clone())
        {
            recipe.properties = merged(shape, base.properties.as_ref(), properties);
            recipe.prefab = self.build(self.registry.object(*kind), shape, &recipe, table);
        }
        recipe
    }

    fn base_of(&mut self, table: &Node) -> Rc<Recipe> {
        match table.get("object") {
            Some(Node { data: Data::Text(name), span }) => return self.base(name, span),
            Some(Node { data: Data::Broken, .. }) => {}
            Some(other) => {
                let message = format!("`object` must be a name in quotes, not {}", other.sort());
                self.report(self.error(&other.span, message));
            }
            None if !self.is_whole => {}
            None => {
                let alike = table
                    .entries()
                    .iter()
                    .find_map(|entry| Some((entry, did_you_mean(&entry.key, ["object"])?)));
                let error = match alike {
                    Some((entry, help)) => self
                        .error(
                            &entry.key_span,
                            format!("an instance has no key {}", quoted(&entry.key)),
                        )
                        .help(help),
                    None => self
                        .error(&table.span, "this needs an `object`")
                        .help("add one, such as `object = \"block\"`"),
                };
                self.report(error);
            }
        }
        Rc::default()
    }

    /// Looks up the sprites and prefabs just named. Links wait until everything has its name.
    fn look_up_mentions(&mut self, earlier: Vec<Mention>) {
        for mention in mem::replace(&mut self.checker.mentions, earlier) {
            match mention.named {
                _ if self.has_given_up() => return,
                Named::Sprite => self.load_sprite(&mention.name, &mention.span),
                Named::Prefab => self.check_prefab_name(&mention.name, &mention.span),
                Named::Link => self.checker.mentions.push(mention),
            }
        }
    }

    fn build(
        &mut self,
        object: &ObjectInfo,
        shape: &Shape,
        recipe: &Recipe,
        table: &Node,
    ) -> Option<Prefab> {
        let given = recipe.properties.clone();
        let values = given.and_then(|given| merged(shape, Some(&object.defaults), Some(given)));
        let body = BodyKeys::deserialize(&recipe.keys);
        let prefab = body.and_then(|body| self.builder.prefab(object.kind, values, &body));
        let describe = |error| format!("these values do not make a `{}`: {error}", object.name);
        prefab.map_err(|error| self.report(self.error(&table.span, describe(error)))).ok()
    }

    fn report_unknown_key(&mut self, entry: &Entry, object: &ObjectInfo, shape: &Shape) {
        if self.has_given_up()
            || matches!(entry.value.data, Data::Broken)
            || self.is_misplaced(entry)
        {
            return;
        }
        let (name, key) = (object.name, quoted(&entry.key));
        let own = || shape.fields().iter().map(|field| field.key.as_str());
        let is_state = object.defaults.get(&entry.key).is_some();
        let message = match is_state {
            true => format!(
                "{key} is state that a `{name}` keeps while it runs, and a room cannot set it"
            ),
            false => format!("`{name}` has no key {key}"),
        };
        let part = shape.fields().iter().find(|part| part.shape.field(&entry.key).is_some());
        let nested =
            part.map(|part| format!("it belongs in `{} = {{ {} = ... }}`", part.key, entry.key));
        let common = instance_fields().iter().map(|field| field.key.as_str());
        let help =
            nested.or_else(|| did_you_mean(&entry.key, own().chain(common))).unwrap_or_else(|| {
                match shape.fields() {
                    [] => format!("`zfloor objects {name}` lists its keys"),
                    _ => format!(
                        "besides the keys of every instance it has {}",
                        listed(own(), "and")
                    ),
                }
            });
        self.report(self.error(&entry.key_span, message).help(help));
    }
}

/// `over` laid on a copy of `base`.
fn merged(shape: &Shape, base: Option<&Value>, over: Option<Value>) -> Option<Value> {
    let Some(mut values) = base.cloned() else { return over };
    if let Some(over) = over {
        shape.merge(&mut values, over);
    }
    Some(values)
}

/// The number of values in `value`. Long text counts as several.
fn weight(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(|item| 1 + weight(item)).sum(),
        Value::Object(entries) => {
            entries.iter().map(|(key, value)| 1 + key.len() / 32 + weight(value)).sum()
        }
        Value::String(text) => text.len() / 32,
        _ => 0,
    }
}
