//! Parsing TOML into nodes, in bounded time and memory, with one syntax error a line.

use toml::de::{DeTable, DeValue};

use super::pieces::{Piece, Pieces};
use super::source::check_size;
use super::syntax::explain;
use super::{Data, Diagnostic, Diagnostics, Entry, FORMAT, Node, Source, Span};

/// Of a longer piece only the first syntax error is reported, since every byte can cause one.
const MAX_RECOVERED: usize = 1 << 20;
/// A piece at which the parser stumbles more often is noise, and what follows it is not read.
const MAX_STUMBLES: usize = 10_000;

/// A parsed file, but for the tables of its long list.
pub(crate) struct Parsed {
    pub root: Node,
    /// Whether there was no syntax error. If there was, something may seem missing that is not.
    pub is_whole: bool,
    pieces: Vec<Piece>,
}

/// Parses a file, leaving the `[[long_list]]` tables for [`Parsed::long_list`].
///
/// Gives nothing if the errors, which are added to `found`, leave nothing worth checking.
pub(crate) fn parse(
    source: &Source,
    long_list: Option<&str>,
    found: &mut Diagnostics,
) -> Option<Parsed> {
    let cut = check_size(source.name(), source.text().len())
        .and_then(|()| Pieces::cut(source, long_list));
    let Pieces { rest, long_list: pieces, .. } = cut.map_err(|error| found.push(error)).ok()?;
    let mut errors = Diagnostics::default();
    let (root, is_usable) = rest.parse(source, &mut errors);
    if let Some(error) = root.get("format").and_then(|format| check_format(source, format).err()) {
        found.push(error);
        return None;
    }
    let is_whole = errors.is_empty();
    found.append(errors);
    is_usable.then_some(Parsed { root, is_whole, pieces })
}

fn check_format(source: &Source, format: &Node) -> Result<(), Diagnostic> {
    let error = |message: String| source.error(format.span.clone(), message);
    match format.number() {
        Some(number) if number == f64::from(FORMAT) => Ok(()),
        Some(number) if number > f64::from(FORMAT) && number.fract() == 0.0 => {
            Err(error(format!("the file is in format {number}, which is newer than this zfloor"))
                .help(format!("this version reads format {FORMAT}; update zfloor")))
        }
        _ if matches!(format.data, Data::Broken) => Ok(()),
        _ => {
            Err(error("there is no such `format`".into())
                .help(format!("write `format = {FORMAT}`")))
        }
    }
}

impl Parsed {
    /// Where the header of each table that was set aside begins.
    pub fn long_list_headers(&self) -> impl Iterator<Item = usize> {
        self.pieces.iter().flat_map(|piece| piece.headers.iter().copied())
    }

    /// Parses the tables that were set aside, one piece at a time. Each piece comes with its syntax
    /// errors, and they end with the first that is unusable.
    pub fn long_list(&self, source: &Source) -> impl Iterator<Item = (Vec<Node>, Diagnostics)> {
        self.pieces.iter().scan(true, move |is_usable, piece| {
            let mut errors = Diagnostics::default();
            let mut root;
            (root, *is_usable) = is_usable.then(|| piece.parse(source, &mut errors))?;
            let list = match &mut root.data {
                Data::Table(entries) if *is_usable => entries.pop().map(|entry| entry.value.data),
                _ => None,
            };
            Some((if let Some(Data::List(tables)) = list { tables } else { Vec::new() }, errors))
        })
    }
}

impl Piece {
    /// The tree, and whether it is worth checking in spite of any syntax errors.
    fn parse(&self, source: &Source, found: &mut Diagnostics) -> (Node, bool) {
        let (mut text, mut tree) = (String::new(), Tree::default());
        for stretch in &self.stretches {
            tree.shifts.push((text.len(), stretch.start));
            text += &source.text()[stretch.clone()];
        }
        let (table, errors) = match DeTable::parse(&text) {
            Ok(table) => (Some(table), Vec::new()),
            Err(first) if text.len() > MAX_RECOVERED => (None, vec![first]),
            Err(_) => {
                let (table, errors) = DeTable::parse_recoverable(&text);
                (Some(table), errors)
            }
        };
        let is_usable = tree.report(&errors, source, found) && table.is_some();
        let data = table.map_or(Data::Broken, |table| tree.table(table.into_inner()));
        (Node { span: 0..0, data }, is_usable)
    }
}

/// Turns the parser's tree for a piece into nodes placed in the whole file.
#[derive(Default)]
struct Tree {
    /// Where each stretch starts in the piece, and in the file.
    shifts: Vec<(usize, usize)>,
    /// The lines with a syntax error, in order.
    bad_lines: Vec<Span>,
}

impl Tree {
    /// Reports the first error of each line, and says whether they harm those lines alone.
    fn report(
        &mut self,
        errors: &[toml::de::Error],
        source: &Source,
        found: &mut Diagnostics,
    ) -> bool {
        let located = errors
            .iter()
            .map(|error| (self.in_file(error.span().unwrap_or_default()), error.message()));
        let mut located: Vec<_> = located.collect();
        located.sort_by_key(|(span, _)| span.start);
        let mut next_line = 0;
        for (span, message) in located {
            // One slip makes the parser stumble over the rest of its line.
            if span.start < next_line {
                continue;
            }
            let (text, line) = (source.text(), source.line_around(span.start));
            found.push(explain(source, span, message));
            next_line = text[line.end..].find('\n').map_or(usize::MAX, |end| line.end + end + 1);
            // After a bad header or line end, keys land in the wrong tables.
            let is_header = text[line.clone()].trim_start().starts_with('[');
            self.bad_lines.push(line);
            if is_header || message.starts_with("carriage return") || found.is_full() {
                return false;
            }
        }
        errors.len() <= MAX_STUMBLES
    }

    fn in_file(&self, span: Span) -> Span {
        let stretch = self.shifts.partition_point(|&(in_piece, _)| in_piece <= span.start);
        let (in_piece, in_file) = stretch.checked_sub(1).map_or((0, 0), |index| self.shifts[index]);
        span.start - in_piece + in_file..span.end.max(span.start) - in_piece + in_file
    }

    fn is_on_bad_line(&self, span: &Span) -> bool {
        let next = self.bad_lines.partition_point(|line| line.end < span.start);
        self.bad_lines.get(next).is_some_and(|line| line.start <= span.end)
    }

    fn table(&self, table: DeTable) -> Data {
        let entries = table.into_iter().map(|(key, value)| Entry {
            key_span: self.in_file(key.span()),
            key: key.into_inner().into_owned(),
            value: self.node(value.span(), value.into_inner()),
        });
        Data::Table(entries.collect())
    }

    fn node(&self, span: Span, value: DeValue) -> Node {
        let span = self.in_file(span);
        let data = match value {
            _ if self.is_on_bad_line(&span) => Data::Broken,
            DeValue::Boolean(truth) => Data::Bool(truth),
            // A whole number too long for 64 bits is left for the check of its range to refuse.
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or_else(
                    |_| Data::Float(number.as_str().parse().unwrap_or(f64::MAX)),
                    Data::Integer,
                ),
            DeValue::Float(number) => Data::Float(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::String(text) => Data::Text(text.into_owned()),
            DeValue::Datetime(_) => Data::Date,
            DeValue::Array(items) => Data::List(
                items.into_iter().map(|item| self.node(item.span(), item.into_inner())).collect(),
            ),
            DeValue::Table(table) => self.table(table),
        };
        Node { span, data }
    }
}
