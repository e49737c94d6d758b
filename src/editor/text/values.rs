//! Values as the editor holds them, which is as JSON, and as TOML writes them.

use serde_json::{Map, Value};

use crate::diagnostic::{Data, Form, Node, Shape};

/// A table's keys with their values, in the order written.
pub type Keys = Map<String, Value>;

/// Computed numbers are kept to a millionth, so that no `0.30000000000000004` reaches a file.
const PRECISION: f64 = 1e6;

/// `value` without the noise of arithmetic.
pub fn tidy(value: f64) -> f64 {
    (value * PRECISION).round() / PRECISION + 0.0
}

/// A number that is written as a whole one if it is, so that `16.0` equals `16`.
pub fn number(value: f64) -> Value {
    let whole = value as i64;
    if whole as f64 == value { whole.into() } else { value.into() }
}

pub fn to_json(node: &Node) -> Value {
    match &node.data {
        Data::Bool(truth) => (*truth).into(),
        Data::Integer(whole) => (*whole).into(),
        Data::Float(value) => number(*value),
        Data::Text(text) => text.as_str().into(),
        Data::List(items) => items.iter().map(to_json).collect(),
        Data::Table(_) => to_keys(node).into(),
        Data::Date | Data::Broken => Value::Null,
    }
}

pub fn to_keys(table: &Node) -> Keys {
    table.entries().iter().map(|entry| (entry.key.clone(), to_json(&entry.value))).collect()
}

/// Lays `over` on `base`: tables merge key by key, and anything else replaces.
pub fn merge(base: &mut Value, over: Value) {
    Shape { doc: String::new(), form: Form::Any }.merge(base, over);
}

/// `value` as it stands after a `=`.
pub fn written(value: &Value) -> String {
    to_toml(value).to_string()
}

/// The value that TOML makes of `typed`.
pub fn parse_value(typed: &str) -> Option<Value> {
    from_toml(&typed.trim().parse().ok()?)
}

/// `key = value`. A legend's key is always in quotes, so that all of them line up.
pub(super) fn pair(key: &str, value: &Value) -> String {
    let is_legends = key.len() == 1 && (value.is_object() || value[0].is_object());
    let key = if is_legends { written(&key.into()) } else { toml_edit::Key::new(key).to_string() };
    format!("{key} = {}", written(value))
}

fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Null => "".into(),
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64().unwrap_or_default().into(),
        },
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(to_toml).collect(),
        Value::Object(keys) => {
            let given = keys.iter().filter(|(_, value)| !value.is_null());
            given.map(|(key, value)| (key, to_toml(value))).collect()
        }
    }
}

fn from_toml(value: &toml::Value) -> Option<Value> {
    Some(match value {
        toml::Value::Boolean(truth) => (*truth).into(),
        toml::Value::Integer(whole) => (*whole).into(),
        toml::Value::Float(value) if value.is_finite() => number(*value),
        toml::Value::String(text) => text.as_str().into(),
        toml::Value::Array(items) => items.iter().map(from_toml).collect::<Option<_>>()?,
        toml::Value::Table(table) => {
            let entries = table.iter().map(|(key, value)| Some((key.clone(), from_toml(value)?)));
            entries.collect::<Option<Keys>>()?.into()
        }
        toml::Value::Float(_) | toml::Value::Datetime(_) => return None,
    })
}
