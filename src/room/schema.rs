//! The JSON Schema of a room file, with which text editors complete and check its keys.

use serde_json::{Map, Value, json};

use super::head::HeadKeys;
use super::instance_fields;
use super::layer::LayerKeys;
use super::reference::prose;
use crate::diagnostic::{Field, Form, Shape};
use crate::math::Color;
use crate::world::{ObjectInfo, Registry};

const DIALECT: &str = "http://json-schema.org/draft-07/schema#";

/// The schema of a whole room.
pub(crate) fn room_schema(registry: &Registry) -> Value {
    let instance = json!({ "$ref": "#/definitions/instance" });
    let instances = json!({ "type": "array", "items": instance });
    let mut room = titled("zfloor room", translate(&Shape::of::<HeadKeys>(), &Value::Null));
    let keys = &mut room["properties"];
    keys["prefab"] = json!({
        "description": "Names for objects with values, usable wherever an object's name is.",
        "type": "object",
        "additionalProperties": instance,
    });
    keys["legend"] = json!({
        "description": "What each character of a map makes. In a list, each stands on the one before.",
        "type": "object",
        "additionalProperties": { "anyOf": [instance, instances] },
    });
    keys["layer"] =
        json!({ "type": "array", "items": translate(&Shape::of::<LayerKeys>(), &Value::Null) });
    keys["instance"] = instances;
    room["definitions"] = json!({ "instance": any_instance(registry) });
    room
}

/// The schema of one instance of an object.
pub(crate) fn object_schema(object: &ObjectInfo) -> Value {
    titled(object.name, instance_of(object))
}

fn titled(title: &str, schema: Value) -> Value {
    let head = [("$schema".to_owned(), json!(DIALECT)), ("title".to_owned(), json!(title))];
    Value::Object(head.into_iter().chain(schema.as_object().cloned().unwrap_or_default()).collect())
}

/// The word after `object =` selects the other keys. After a prefab's name, any key passes.
fn any_instance(registry: &Registry) -> Value {
    let mut names = Vec::new();
    let mut cases = Vec::new();
    for object in registry.objects() {
        let mut own = translate(&Shape::new(&object.schema), &object.defaults);
        names.push(
            json!({ "const": object.name, "description": prose(&Shape::new(&object.schema).doc) }),
        );
        for key in properties(instance_fields(), &Value::Null).keys() {
            own["properties"][key] = json!(true);
        }
        let condition =
            json!({ "properties": { "object": { "const": object.name } }, "required": ["object"] });
        cases.push(json!({ "if": condition, "then": own }));
    }
    names.push(json!({ "type": "string" }));
    let mut keys = properties(instance_fields(), &Value::Null);
    keys["object"]["anyOf"] = names.into();
    json!({ "type": "object", "required": ["object"], "properties": keys, "allOf": cases })
}

fn instance_of(object: &ObjectInfo) -> Value {
    let mut schema = translate(&Shape::new(&object.schema), &object.defaults);
    for (key, common) in properties(instance_fields(), &Value::Null) {
        schema["properties"][key] = common;
    }
    schema
}

/// A schema that says what the checker does: no nulls, no unknown keys and no state.
fn translate(shape: &Shape, default: &Value) -> Value {
    let each = |shapes: &[Shape]| -> Vec<_> {
        shapes.iter().map(|shape| translate(shape, &Value::Null)).collect()
    };
    let bound = |count: usize| (count != usize::MAX).then_some(count);
    let mut schema = match &shape.form {
        Form::Any => json!({}),
        Form::Bool => json!({ "type": "boolean" }),
        Form::Number { whole, min, max } => {
            json!({ "type": if *whole { "integer" } else { "number" }, "minimum": min, "maximum": max })
        }
        Form::Text { max_length } => json!({ "type": "string", "maxLength": bound(*max_length) }),
        Form::Color => json!({ "type": "string", "examples": Color::NAMES.map(|(name, _)| name) }),
        Form::Name(_) => json!({ "type": "string" }),
        Form::Choice(words) => {
            json!({ "type": "string", "enum": words.iter().map(|(word, _)| word).collect::<Vec<_>>() })
        }
        Form::List { items, min, max } => {
            let mut items = each(items);
            let items = if items.len() == 1 { items.remove(0) } else { items.into() };
            json!({ "type": "array", "items": items, "minItems": min, "maxItems": bound(*max) })
        }
        Form::Table { fields, others } => {
            let required: Vec<_> =
                fields.iter().filter(|field| field.required).map(|field| &field.key).collect();
            json!({
                "type": "object",
                "properties": properties(fields, default),
                "required": (!required.is_empty()).then_some(required),
                "additionalProperties": others.as_ref().map_or(json!(false), |shape| translate(shape, &Value::Null)),
            })
        }
        Form::Either(shapes) => json!({ "anyOf": each(shapes) }),
    };
    schema["description"] = json!((!shape.doc.is_empty()).then(|| prose(&shape.doc)));
    schema["default"] = json!((!default.is_object()).then_some(default));
    if let Value::Object(keywords) = &mut schema {
        keywords.retain(|_, value| !value.is_null());
    }
    schema
}

fn properties(fields: &[Field], defaults: &Value) -> Map<String, Value> {
    let spellings = fields.iter().flat_map(|field| {
        let schema = translate(&field.shape, defaults.get(&field.key).unwrap_or(&field.default));
        [(field.key.clone(), schema.clone()), (field.key.replace("color", "colour"), schema)]
    });
    spellings.collect()
}
