//! Parsed TOML that remembers where each key and value was written.

use super::{Source, Span};

/// The most escapes that are followed to find a place in a text. Past them, all of it is marked.
const MAX_ESCAPES: usize = 20_000;

/// A value, and where it was written. A table under a `[header]` is at that header.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub span: Span,
    pub data: Data,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug)]
pub(crate) enum Data {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    Date,
    List(Vec<Node>),
    Table(Vec<Entry>),
    /// Written with a syntax error, which has been reported. Nothing more is said about it.
    Broken,
}

/// A table's key with its value.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: String,
    pub key_span: Span,
    pub value: Node,
}

impl Node {
    /// A table's entries in the order written; none for any other value.
    pub fn entries(&self) -> &[Entry] {
        if let Data::Table(entries) = &self.data { entries } else { &[] }
    }

    /// A list's items; none for any other value.
    pub fn items(&self) -> &[Node] {
        if let Data::List(items) = &self.data { items } else { &[] }
    }

    /// The value of one of a table's keys.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    /// Removes one of a table's keys.
    pub fn take(&mut self, key: &str) -> Option<Entry> {
        let Data::Table(entries) = &mut self.data else { return None };
        Some(entries.remove(entries.iter().position(|entry| entry.key == key)?))
    }

    /// The text, if it is text.
    pub fn text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    /// The number, if it is one.
    pub fn number(&self) -> Option<f64> {
        match self.data {
            Data::Integer(number) => Some(number as f64),
            Data::Float(number) => Some(number),
            _ => None,
        }
    }

    /// What sort of value it is, for a message.
    pub fn sort(&self) -> &'static str {
        match self.data {
            Data::Bool(true) => "`true`",
            Data::Bool(false) => "`false`",
            Data::Integer(_) | Data::Float(_) => "a number",
            Data::Text(_) => "text",
            Data::Date => "a date or time",
            Data::List(_) => "a list",
            Data::Table(_) => "a table",
            Data::Broken => "unreadable",
        }
    }

    /// Where in the file some bytes of this text value were written.
    pub fn span_within(&self, source: &Source, part: Span) -> Span {
        let written = source.text().get(self.span.clone()).unwrap_or_default();
        let body = match written.get(..3) {
            Some("'''" | "\"\"\"") => {
                let rest = &written[3..];
                rest.strip_prefix("\r\n").or(rest.strip_prefix('\n')).unwrap_or(rest)
            }
            _ => written.get(1..).unwrap_or_default(),
        };
        let start = self.span.end - body.len();
        let place = |at| if written.starts_with('"') { before_escapes(body, at) } else { Some(at) };
        match (place(part.start), place(part.end)) {
            (Some(from), Some(to)) => start + from..start + to,
            _ => self.span.clone(),
        }
    }
}

/// The offset in the body of a `"` string that becomes `decoded` once its escapes are replaced.
fn before_escapes(body: &str, decoded: usize) -> Option<usize> {
    let (mut read, mut made) = (0, 0);
    for _ in 0..MAX_ESCAPES {
        let plain = body.get(read..)?.find('\\').filter(|plain| made + plain < decoded);
        let Some(plain) = plain else {
            return Some((read + decoded.saturating_sub(made)).min(body.len()));
        };
        let escape = &body[read + plain + 1..];
        let code = |digits: usize| {
            let code = escape.get(1..=digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
            (1 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
        };
        let (written, meant) = match escape.chars().next() {
            Some('x') => code(2),
            Some('u') => code(4),
            Some('U') => code(8),
            Some(' ' | '\t' | '\r' | '\n') => (escape.len() - escape.trim_ascii_start().len(), 0),
            _ => (1, 1),
        };
        read += plain + 1 + written;
        made += plain + meant;
    }
    None
}
