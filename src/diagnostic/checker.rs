//! Walks parsed TOML beside its [`Shape`], noting every mistake and making JSON of what is right.

use serde_json::{Map, Value};

use super::{
    Data, Diagnostic, Diagnostics, Entry, Field, Form, Named, Node, Shape, Source, Span, closest,
    did_you_mean, listed, plural, quoted,
};
use crate::math::Color;

/// The longest name of a sprite, prefab, room or instance. Each use of a prefab copies it.
const MAX_NAME_BYTES: usize = 1024;

/// Text that names something, which only the checker's caller can look up.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub named: Named,
    pub name: String,
    pub span: Span,
}

/// The state of checking one file.
pub(crate) struct Checker {
    pub source: Source,
    pub found: Diagnostics,
    /// The names met so far.
    pub mentions: Vec<Mention>,
}

impl Field {
    /// Whether `key` spells this field. `colour` does for `color`.
    pub fn is_called(&self, key: &str) -> bool {
        self.key == key
            || (key.len() == self.key.len() + 1 && key.replace("colour", "color") == self.key)
    }
}

impl Checker {
    pub fn new(source: &Source) -> Self {
        Self { source: source.clone(), found: Diagnostics::default(), mentions: Vec::new() }
    }

    /// Notes an error, and gives nothing in place of the value.
    pub fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.found.push(error);
        None
    }

    /// The value of `key` as JSON, if it has the shape.
    pub fn check(&mut self, key: &str, node: &Node, shape: &Shape) -> Option<Value> {
        if self.found.is_full() {
            return None;
        }
        match (&shape.form, &node.data) {
            (_, Data::Broken) => None,
            (_, Data::Float(number)) if !number.is_finite() => {
                let what = if number.is_nan() { "NaN (not a number)" } else { "infinity" };
                let message = format!("{} must be finite, not {what}", quoted(key));
                self.fail(self.error(node, message).help(format!("give {}", shape.form.describe())))
            }
            (Form::Either(shapes), _) => self.either(key, node, shape, shapes),
            (form, _) if !suits(form, node) => self.fail(self.wrong_sort(key, node, form)),
            (_, Data::Bool(truth)) => Some((*truth).into()),
            (form, Data::Text(text)) => self.text(key, node, text, form),
            (_, Data::List(items)) => self.list(key, node, items, shape),
            (Form::Table { fields, others }, _) => self.table(key, node, fields, others.as_deref()),
            (_, Data::Table(_)) => self.table(key, node, &[], Some(shape)),
            (form, _) => self.number(key, node, form),
        }
    }

    /// Checks one entry as `field` and adds it to `values`. Says whether it was right.
    pub fn check_into(
        &mut self,
        entry: &Entry,
        field: &Field,
        values: &mut Map<String, Value>,
    ) -> bool {
        let Some(value) = self.check(&entry.key, &entry.value, &field.shape) else { return false };
        let is_new = values.insert(field.key.clone(), value).is_none();
        if !is_new {
            let message = format!("{} is given twice, in two spellings", quoted(&field.key));
            self.found.push(self.source.error(entry.key_span.clone(), message));
        }
        is_new
    }

    /// Notes that `owner`, such as "`[look]`", has no such key as the entry's.
    pub fn unknown_key(&mut self, entry: &Entry, owner: &str, known: &[&str]) {
        if self.found.is_full() || matches!(entry.value.data, Data::Broken) {
            return;
        }
        let all =
            (!known.is_empty()).then(|| format!("it has {}", listed(known.iter().copied(), "and")));
        let message = format!("{owner} has no key {}", quoted(&entry.key));
        let help = did_you_mean(&entry.key, known.iter().copied()).or(all);
        self.found.push(self.source.error(entry.key_span.clone(), message).maybe_help(help));
    }

    /// The error for a value that is not even the right sort of thing.
    pub fn wrong_sort(&self, key: &str, node: &Node, form: &Form) -> Diagnostic {
        let written = self.source.text().get(node.span.clone()).unwrap_or_default();
        let bare = node.text().unwrap_or_default().trim();
        let takes = |data| suits(form, &Node { span: 0..0, data });
        let number = bare.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite());
        let fixed = match &node.data {
            Data::Text(_) if number.is_some() && takes(Data::Integer(0)) => {
                Some(bare.replace(',', "."))
            }
            Data::Text(_) if matches!(bare, "true" | "false") && takes(Data::Bool(true)) => {
                Some(bare.into())
            }
            Data::Integer(n @ (0 | 1)) if takes(Data::Bool(true)) => Some((*n == 1).to_string()),
            Data::Integer(_) | Data::Float(_) | Data::Date
                if matches!(form, Form::Text { .. } | Form::Name(_)) =>
            {
                Some(format!("\"{written}\""))
            }
            Data::Bool(true) if takes(Data::Table(Vec::new())) => Some("{}".into()),
            Data::Table(_) if written.starts_with('[') && takes(Data::List(Vec::new())) => {
                Some(format!("[{written}]"))
            }
            _ => match form {
                Form::List { items, min: 0 | 1, .. }
                    if items.iter().all(|item| suits(&item.form, node)) =>
                {
                    Some(format!("[{written}]"))
                }
                _ => None,
            },
        };
        let message = format!("{} must be {}, not {}", quoted(key), form.describe(), node.sort());
        self.error(node, message).maybe_help(fixed.map(|fixed| format!("write {}", quoted(&fixed))))
    }

    fn error(&self, node: &Node, message: String) -> Diagnostic {
        self.source.error(node.span.clone(), message)
    }

    fn number(&mut self, key: &str, node: &Node, form: &Form) -> Option<Value> {
        let number = node.number()?;
        if let &Form::Number { whole, min, max } = form {
            let must = || format!("{} must be {}", quoted(key), form.describe());
            if !(min..=max).contains(&number) || (whole && number.abs() > i64::MAX as f64) {
                return self.fail(self.error(node, must()).label("out of range"));
            } else if whole && number.fract() != 0.0 {
                return self.fail(self.error(node, must()).label("not whole"));
            }
        }
        Some(match (form, &node.data) {
            // Adding zero turns -0 into 0, which would otherwise hash differently.
            (Form::Number { whole: false, .. }, _) | (Form::Any, Data::Float(_)) => {
                (number + 0.0).into()
            }
            (_, &Data::Integer(exact)) => exact.into(),
            _ => (number as i64).into(),
        })
    }

    fn text(&mut self, key: &str, node: &Node, text: &str, form: &Form) -> Option<Value> {
        let must = || format!("{} must be {}", quoted(key), form.describe());
        match form {
            Form::Text { max_length }
                if text.len() > *max_length && text.chars().count() > *max_length =>
            {
                self.fail(self.error(node, must()).label("too long"))
            }
            Form::Color => match text.parse::<Color>() {
                Ok(color) => Some(color.to_string().into()),
                Err(error) => {
                    let marked = format!("#{text}");
                    let meant = closest(text, Color::NAMES.map(|(name, _)| name))
                        .or(marked.parse::<Color>().is_ok().then_some(marked.as_str()));
                    let help =
                        meant.map_or(error.to_string(), |meant| format!("did you mean `{meant}`?"));
                    self.fail(
                        self.error(node, format!("{} is not a colour", quoted(text))).help(help),
                    )
                }
            },
            Form::Choice(words) => {
                let words = || words.iter().map(|(word, _)| word.as_str());
                let exact = words().find(|word| *word == text);
                match exact.or_else(|| words().find(|word| word.eq_ignore_ascii_case(text.trim())))
                {
                    Some(word) => Some(word.into()),
                    None => {
                        self.fail(self.error(node, must()).maybe_help(did_you_mean(text, words())))
                    }
                }
            }
            Form::Name(_) if text.len() > MAX_NAME_BYTES => {
                let message = format!("a name is longer than the limit of {MAX_NAME_BYTES} bytes");
                self.fail(self.error(node, message))
            }
            &Form::Name(named) => {
                self.mentions.push(Mention {
                    named,
                    name: text.to_owned(),
                    span: node.span.clone(),
                });
                Some(text.into())
            }
            // Text of several lines means the same whichever system saved it.
            _ => Some(text.replace("\r\n", "\n").into()),
        }
    }

    fn list(&mut self, key: &str, node: &Node, items: &[Node], shape: &Shape) -> Option<Value> {
        let shapes = match &shape.form {
            Form::List { min, max, .. } if !(min..=max).contains(&&items.len()) => {
                let message = format!("{} must be {}", quoted(key), shape.form.describe());
                return self.fail(self.error(node, message).label(plural(items.len(), "value")));
            }
            Form::List { items, .. } => items.as_slice(),
            _ => std::slice::from_ref(shape),
        };
        let shapes = shapes.iter().chain(shapes.last().into_iter().cycle());
        // Collected first, so that a bad item does not hide the next.
        let values: Vec<_> =
            items.iter().zip(shapes).map(|(item, shape)| self.check(key, item, shape)).collect();
        values.into_iter().collect()
    }

    fn table(
        &mut self,
        key: &str,
        node: &Node,
        fields: &[Field],
        others: Option<&Shape>,
    ) -> Option<Value> {
        let owner = || if key.is_empty() { "the file".to_owned() } else { quoted(key) };
        let (mut values, mut is_right) = (Map::new(), true);
        for entry in node.entries() {
            is_right &= match (fields.iter().find(|field| field.is_called(&entry.key)), others) {
                (Some(field), _) => self.check_into(entry, field, &mut values),
                (None, Some(shape)) => {
                    let value = self.check(&entry.key, &entry.value, shape);
                    value.map(|value| values.insert(entry.key.clone(), value)).is_some()
                }
                (None, None) => {
                    let known: Vec<_> = fields.iter().map(|field| field.key.as_str()).collect();
                    self.unknown_key(entry, &owner(), &known);
                    false
                }
            };
        }
        // A key that seems to be missing may be the misspelt one.
        let needed = fields.iter().filter(|field| field.required && is_right);
        let missing: Vec<_> = needed
            .map(|field| field.key.as_str())
            .filter(|key| !values.contains_key(*key))
            .collect();
        if !missing.is_empty() {
            return self
                .fail(self.error(node, format!("{} needs {}", owner(), listed(missing, "and"))));
        }
        is_right.then_some(values.into())
    }

    /// The first alternative that fits; else the errors of the nearest miss.
    fn either(&mut self, key: &str, node: &Node, all: &Shape, shapes: &[Shape]) -> Option<Value> {
        let mut nearest: Option<Diagnostics> = None;
        for shape in shapes.iter().filter(|shape| suits(&shape.form, node)) {
            let mut trial = Self::new(&self.source);
            if let Some(value) = trial.check(key, node, shape) {
                self.mentions.append(&mut trial.mentions);
                return Some(value);
            }
            if let (Form::Choice(words), Some(text)) = (&shape.form, node.text()) {
                let meant = did_you_mean(text, words.iter().map(|(word, _)| word.as_str()));
                trial.found = self.wrong_sort(key, node, &all.form).maybe_help(meant).into();
            }
            nearest =
                nearest.filter(|best| best.errors() <= trial.found.errors()).or(Some(trial.found));
        }
        self.found.append(nearest.unwrap_or_else(|| self.wrong_sort(key, node, &all.form).into()));
        None
    }
}

/// Whether the value is the right sort of thing, whatever its details.
fn suits(form: &Form, node: &Node) -> bool {
    match (form, &node.data) {
        (_, Data::Date) => false,
        (Form::Either(shapes), _) => shapes.iter().any(|shape| suits(&shape.form, node)),
        (Form::Any, _)
        | (Form::Bool, Data::Bool(_))
        | (Form::Number { .. }, Data::Integer(_) | Data::Float(_))
        | (Form::Text { .. } | Form::Color | Form::Name(_) | Form::Choice(_), Data::Text(_))
        | (Form::List { .. }, Data::List(_))
        | (Form::Table { .. }, Data::Table(_)) => true,
        _ => false,
    }
}
