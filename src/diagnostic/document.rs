//! Reading a whole TOML file into a type.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::{Checker, Diagnostic, Diagnostics, Node, Shape, Source, Span, parse};

/// The newest `format` that this version reads, and the one it writes.
pub(crate) const FORMAT: u32 = 1;

/// Reads a file into `T`, or gives all of its errors. Any file may say `format = 1`.
pub(crate) fn read_toml<T: DeserializeOwned + JsonSchema>(
    source: &Source,
) -> Result<T, Diagnostics> {
    Document::read(source).map(|(value, _)| value)
}

/// A file that was read, kept for marking places in it later.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub source: Source,
    pub root: Node,
}

impl Document {
    /// As [`read_toml`], and the document too.
    pub fn read<T: DeserializeOwned + JsonSchema>(
        source: &Source,
    ) -> Result<(T, Self), Diagnostics> {
        let mut checker = Checker::new(source);
        let Some(parsed) = parse(source, None, &mut checker.found) else {
            return Err(checker.found);
        };
        let (mut root, shape) = (parsed.root, Shape::of::<T>());
        if !shape.fields().iter().any(|field| field.key == "format") {
            root.take("format");
        }
        let Some(json) = checker.check("", &root, &shape) else { return Err(checker.found) };
        let value = serde_json::from_value(checker.found.or_value(json)?)
            .map_err(|error| Diagnostic::about_file(source.name(), error.to_string()))?;
        Ok((value, Self { source: source.clone(), root }))
    }

    /// Where the value at a path such as `["expect", "0", "x"]` was written, or else the nearest
    /// thing that would hold it.
    pub fn span(&self, path: &[&str]) -> Span {
        let mut node = &self.root;
        for step in path {
            let item = || node.items().get(step.parse::<usize>().ok()?);
            let Some(inner) = node.get(step).or_else(item) else { break };
            node = inner;
        }
        node.span.clone()
    }

    /// An error at the value at `path`.
    pub fn error(&self, path: &[&str], message: impl AsRef<str>) -> Diagnostic {
        self.source.error(self.span(path), message)
    }
}
