//! What a value may be: a type's JSON Schema, boiled down to what TOML can say.
//!
//! Checking, the object reference and the editor's property panel all read this one description.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::{grouped, listed};

/// The JSON Schema of what `T` reads, with nested types written in place.
pub(crate) fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().for_deserialize();
    let generator = settings.with(|settings| settings.inline_subschemas = true).into_generator();
    generator.into_root_schema_for::<T>().to_value()
}

/// A description of a value, with its doc comment.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub doc: String,
    pub form: Form,
}

/// The values that a [`Shape`] allows.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Any,
    Bool,
    /// Both ends are allowed. An end that the schema leaves open is infinite.
    Number {
        whole: bool,
        min: f64,
        max: f64,
    },
    Text {
        max_length: usize,
    },
    Color,
    /// Text that has to name something.
    Name(Named),
    /// One of these words, each with its doc comment.
    Choice(Vec<(String, String)>),
    /// The last of `items` stands for all further ones.
    List {
        items: Vec<Shape>,
        min: usize,
        max: usize,
    },
    /// Keys that are not among `fields` have the shape `others`, or are errors.
    Table {
        fields: Vec<Field>,
        others: Option<Box<Shape>>,
    },
    Either(Vec<Shape>),
}

/// What a [`Form::Name`] names. The schema says it in `format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Named {
    /// An instance's name or tag.
    Link,
    /// A prefab or an object.
    Prefab,
    Sprite,
}

/// One key of a table.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub key: String,
    pub required: bool,
    /// What the schema says it is when left out; null if nothing.
    pub default: Value,
    pub shape: Shape,
}

impl Shape {
    /// The shape of what `T` reads.
    pub fn of<T: JsonSchema>() -> Self {
        Self::new(&schema_of::<T>())
    }

    /// The shape that a JSON Schema describes.
    pub fn new(schema: &Value) -> Self {
        let doc = schema["description"].as_str().unwrap_or_default().to_owned();
        Self { doc, form: Form::new(schema) }
    }

    /// A table's keys; none for any other shape.
    pub fn fields(&self) -> &[Field] {
        if let Form::Table { fields, .. } = &self.form { fields } else { &[] }
    }

    /// The table's field that `key` spells.
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields().iter().find(|field| field.is_called(key))
    }

    /// Lays `over` on `base`. Tables merge key by key, unless they are different alternatives;
    /// anything else replaces.
    pub fn merge(&self, base: &mut Value, over: Value) {
        let is_choice = matches!(self.form, Form::Either(_));
        match (base, over) {
            (Value::Object(base), Value::Object(over))
                if !is_choice || over.keys().all(|key| base.contains_key(key)) =>
            {
                for (key, value) in over {
                    let shape = self.field(&key).map_or(self, |field| &field.shape);
                    shape.merge(base.entry(key).or_insert(Value::Null), value);
                }
            }
            (base, over) => *base = over,
        }
    }

    /// Visits each text in `value` that names something.
    pub fn each_name(&self, value: &Value, visit: &mut impl FnMut(Named, &str)) {
        match (&self.form, value) {
            (&Form::Name(named), Value::String(name)) => visit(named, name),
            (Form::Either(shapes), _) => {
                shapes.iter().for_each(|shape| shape.each_name(value, visit))
            }
            (Form::List { items, .. }, Value::Array(values)) => {
                let shapes = items.iter().chain(items.last().into_iter().cycle());
                shapes.zip(values).for_each(|(shape, value)| shape.each_name(value, visit));
            }
            (Form::Table { others, .. }, Value::Object(values)) => {
                for (key, value) in values {
                    if let Some(shape) =
                        self.field(key).map(|field| &field.shape).or(others.as_deref())
                    {
                        shape.each_name(value, visit);
                    }
                }
            }
            _ => {}
        }
    }
}

fn array(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn count(value: &Value) -> Option<usize> {
    usize::try_from(value.as_u64()?).ok()
}

impl Form {
    fn new(schema: &Value) -> Self {
        let choices = ["oneOf", "anyOf", "allOf"].iter().find_map(|key| schema[key].as_array());
        if let Some(choices) = choices.filter(|_| schema.get("properties").is_none()) {
            return Self::either(choices.iter().filter(|choice| !is_null(choice)).map(Shape::new));
        }
        let words =
            array(&schema["enum"]).iter().chain([&schema["const"]]).filter_map(Value::as_str);
        let words: Vec<_> = words.map(|word| (word.to_owned(), String::new())).collect();
        if !words.is_empty() {
            return Self::Choice(words);
        }
        // TOML has no null: an `Option` is a key left out.
        let types =
            array(&schema["type"]).iter().chain([&schema["type"]]).filter_map(Value::as_str);
        let forms = types.filter(|&name| name != "null").map(|name| Self::of_type(name, schema));
        Self::either(forms.map(|form| Shape { doc: String::new(), form }))
    }

    fn of_type(name: &str, schema: &Value) -> Self {
        match (name, schema["format"].as_str()) {
            ("boolean", _) => Self::Bool,
            ("integer" | "number", format) => {
                let (least, most) = match format {
                    Some("uint32") => (0.0, f64::from(u32::MAX)),
                    Some("int32") => (f64::from(i32::MIN), f64::from(i32::MAX)),
                    _ => (f64::NEG_INFINITY, f64::INFINITY),
                };
                let min = schema["minimum"].as_f64().unwrap_or(least);
                let max = schema["maximum"].as_f64().unwrap_or(most);
                Self::Number { whole: name == "integer", min, max }
            }
            ("string", Some("color")) => Self::Color,
            ("string", Some("link")) => Self::Name(Named::Link),
            ("string", Some("prefab")) => Self::Name(Named::Prefab),
            ("string", Some("sprite")) => Self::Name(Named::Sprite),
            ("string", _) => {
                Self::Text { max_length: count(&schema["maxLength"]).unwrap_or(usize::MAX) }
            }
            ("array", _) => Self::list(schema),
            ("object", _) => Self::table(schema),
            _ => Self::Any,
        }
    }

    fn list(schema: &Value) -> Self {
        let tuple = schema["prefixItems"].as_array().or(schema["items"].as_array());
        let items = match tuple.filter(|items| !items.is_empty()) {
            Some(items) => items.iter().map(Shape::new).collect(),
            None => vec![Shape::new(&schema["items"])],
        };
        let (min, max) = (count(&schema["minItems"]), count(&schema["maxItems"]));
        Self::List { items, min: min.unwrap_or(0), max: max.unwrap_or(usize::MAX) }
    }

    fn table(schema: &Value) -> Self {
        let field = |(key, property): (&String, &Value)| Field {
            key: key.clone(),
            required: array(&schema["required"]).iter().any(|required| required == key),
            default: property["default"].clone(),
            shape: Shape::new(property),
        };
        let fields = schema["properties"].as_object().into_iter().flatten().map(field).collect();
        let patterned = schema["patternProperties"].as_object().and_then(|all| all.values().next());
        let others = patterned.or(schema.get("additionalProperties")).filter(|s| **s != false);
        Self::Table { fields, others: others.map(|schema| Box::new(Shape::new(schema))) }
    }

    /// The alternatives as one form, with all their words in one choice.
    fn either(alternatives: impl Iterator<Item = Shape>) -> Self {
        let (mut shapes, mut words) = (Vec::new(), Vec::new());
        for shape in alternatives {
            match shape.form {
                Self::Choice(mut more) => {
                    if let [(_, doc)] = &mut *more
                        && doc.is_empty()
                    {
                        *doc = shape.doc;
                    }
                    words.extend(more);
                }
                Self::Either(more) => shapes.extend(more),
                _ => shapes.push(shape),
            }
        }
        if !words.is_empty() {
            shapes.push(Shape { doc: String::new(), form: Self::Choice(words) });
        }
        match shapes.len() {
            0 | 1 => shapes.pop().map_or(Self::Any, |only| only.form),
            _ => Self::Either(shapes),
        }
    }

    /// The allowed values in words, such as "a whole number from 1 to 500".
    pub fn describe(&self) -> String {
        match self {
            Self::Any => "any value".into(),
            Self::Bool => "`true` or `false`".into(),
            Self::Number { whole, min, max } => {
                let noun = if *whole { "a whole number" } else { "a number" };
                match (min.is_finite(), max.is_finite()) {
                    (true, true) => format!("{noun} from {} to {}", grouped(min), grouped(max)),
                    (true, false) => format!("{noun} of at least {}", grouped(min)),
                    (false, true) => format!("{noun} of at most {}", grouped(max)),
                    (false, false) => noun.into(),
                }
            }
            Self::Text { max_length: usize::MAX } => "text".into(),
            Self::Text { max_length } => {
                format!("text of up to {} characters", grouped(max_length))
            }
            Self::Color => "a colour".into(),
            Self::Name(Named::Link) => "an instance's name or tag".into(),
            Self::Name(Named::Prefab) => "the name of a prefab or an object".into(),
            Self::Name(Named::Sprite) => "a sprite's name".into(),
            Self::Choice(words) => {
                let words: Vec<_> = words.iter().map(|(word, _)| format!("\"{word}\"")).collect();
                listed(words.iter().map(String::as_str), "or")
            }
            Self::List { items, min, max } => {
                let length = match (min, max) {
                    _ if min == max => format!(" of {min}"),
                    (0, &usize::MAX) => String::new(),
                    (_, &usize::MAX) => format!(" of at least {min}"),
                    (0, _) => format!(" of up to {}", grouped(max)),
                    _ => format!(" of {min} to {}", grouped(max)),
                };
                let mut parts: Vec<_> = items.iter().map(|item| item.form.describe()).collect();
                parts.dedup();
                let each = if parts.len() == 1 { ", each" } else { ":" };
                format!("a list{length}{each} {}", parts.join("; "))
            }
            Self::Table { .. } => "a table".into(),
            Self::Either(shapes) => {
                let mut parts: Vec<_> = shapes.iter().map(|shape| shape.form.describe()).collect();
                parts.dedup();
                parts.join(", or ")
            }
        }
    }
}

fn is_null(schema: &Value) -> bool {
    schema["type"] == "null" || schema.get("const") == Some(&Value::Null)
}
