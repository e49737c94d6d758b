//! Parsing TOML in bounded time and memory.
//!
//! The parser needs some 250 bytes a token, so the text is lexed first and refused if it has too
//! many. The tables of one long list, a room's `[[instance]]`s, are set aside and parsed a few at a
//! time. Those pieces, and the rest of the file, are each a valid document of their own.

use std::mem;

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::source::check_size;
use super::syntax::{explain, open_text, unclosed};
use super::{Data, Diagnostic, Diagnostics, Entry, FORMAT, Node, Source, Span, grouped};

/// The most tokens (keys, values, punctuation and line ends) that are parsed at once.
const MAX_TOKENS: usize = 1_000_000;
/// A piece of the long list ends once it has this many.
const PIECE_TOKENS: usize = 8_000;
/// Of a longer piece only the first syntax error is reported, since every byte can cause one.
const MAX_RECOVERED: usize = 1 << 20;
/// A piece at which the parser stumbles more often is noise, and what follows it is not read.
const MAX_STUMBLES: usize = 10_000;
/// The most brackets that may be open at once.
const MAX_DEPTH: usize = 64;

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
    let cut = check_size(source.name(), source.text().len()).and_then(|()| cut(source, long_list));
    let (rest, pieces) = cut.map_err(|error| found.push(error)).ok()?;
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

/// Stretches of a file that together make a document.
#[derive(Default)]
struct Piece {
    stretches: Vec<Span>,
    /// Where its tables of the long list begin.
    headers: Vec<usize>,
    tokens: usize,
}

/// Splits a file into the pieces of its long list and the rest.
fn cut(source: &Source, long_list: Option<&str>) -> Result<(Piece, Vec<Piece>), Diagnostic> {
    let text = source.text();
    let (mut rest, mut pieces) = (Piece::default(), Vec::<Piece>::new());
    let (mut in_list, mut stretch_start, mut line_is_blank) = (false, 0, true);
    let (mut open, mut excess) = (Vec::new(), None);
    for token in toml_parser::Source::new(text).lex() {
        let (kind, at) = (token.kind(), token.span().start());
        match kind {
            TokenKind::Whitespace => continue,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                if kind == TokenKind::LeftSquareBracket && line_is_blank && open.is_empty() {
                    let piece = pieces.last_mut().filter(|_| in_list).unwrap_or(&mut rest);
                    piece.extend(mem::replace(&mut stretch_start, at)..at);
                    let header = long_list.map_or(Header::Other, |list| header(&text[at..], list));
                    let is_full = pieces.last().is_none_or(|piece| piece.tokens > PIECE_TOKENS);
                    if header == Header::Item && is_full {
                        pieces.push(Piece::default());
                    }
                    if let (Header::Item, Some(piece)) = (header, pieces.last_mut()) {
                        piece.headers.push(at);
                    }
                    in_list = header != Header::Other && !pieces.is_empty();
                }
                open.push(at);
                if open.len() > MAX_DEPTH {
                    let limit = format!("more than {MAX_DEPTH} brackets are open at once");
                    return Err(source
                        .error(at..at + 1, limit)
                        .related(open[0]..open[0] + 1, "the first"));
                }
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => drop(open.pop()),
            TokenKind::MlLiteralString | TokenKind::MlBasicString => {
                let (quotes, body) = text[at..token.span().end()].split_at(3);
                if !body.ends_with(quotes) {
                    return Err(open_text(source, at));
                }
            }
            _ => {}
        }
        line_is_blank = kind == TokenKind::Newline;
        let piece = pieces.last_mut().filter(|_| in_list).unwrap_or(&mut rest);
        piece.tokens += 1;
        if piece.tokens > MAX_TOKENS {
            excess.get_or_insert(at);
        }
    }
    pieces.last_mut().filter(|_| in_list).unwrap_or(&mut rest).extend(stretch_start..text.len());
    match (open.first(), excess) {
        (Some(&at), _) => Err(unclosed(source, at)),
        (None, Some(at)) => Err(too_many_tokens(source, at, long_list)),
        (None, None) => Ok((rest, pieces)),
    }
}

fn too_many_tokens(source: &Source, at: usize, long_list: Option<&str>) -> Diagnostic {
    let limit = grouped(MAX_TOKENS);
    source
        .error(at..at + 1, format!("more than the limit of {limit} keys, values, marks and lines"))
        .maybe_help(long_list.map(|list| format!("each `[[{list}]]` table is counted apart")))
}

#[derive(Clone, Copy, PartialEq)]
enum Header {
    /// `[[list]]`
    Item,
    /// `[list.part]`
    PartOfItem,
    Other,
}

/// What the header at the start of `text` has to do with the long list.
fn header(text: &str, list: &str) -> Header {
    let key = text.trim_start_matches('[').trim_start_matches([' ', '\t']);
    let quote = key.get(..1).filter(|first| matches!(*first, "\"" | "'")).unwrap_or_default();
    let after = key[quote.len()..].strip_prefix(list).and_then(|rest| rest.strip_prefix(quote));
    match after.map(|rest| rest.trim_start_matches([' ', '\t'])) {
        Some(rest) if rest.starts_with("]]") && text.starts_with("[[") => Header::Item,
        Some(rest) if rest.starts_with('.') => Header::PartOfItem,
        _ => Header::Other,
    }
}

impl Piece {
    fn extend(&mut self, stretch: Span) {
        match self.stretches.last_mut() {
            Some(last) if last.end == stretch.start => last.end = stretch.end,
            _ => self.stretches.push(stretch),
        }
    }

    /// The tree, and whether the syntax errors were confined to their own lines.
    fn parse(&self, source: &Source, found: &mut Diagnostics) -> (Node, bool) {
        let mut text = String::new();
        let mut tree = Tree::default();
        for stretch in &self.stretches {
            tree.shifts.push((text.len(), stretch.start));
            text += &source.text()[stretch.clone()];
        }
        let (table, errors) = match DeTable::parse(&text) {
            Ok(table) => (table, Vec::new()),
            Err(_) if text.len() <= MAX_RECOVERED => DeTable::parse_recoverable(&text),
            Err(error) => {
                found.push(explain(
                    source,
                    tree.in_file(error.span().unwrap_or_default()),
                    error.message(),
                ));
                return (Node { span: 0..0, data: Data::Broken }, false);
            }
        };
        let mut errors: Vec<_> = (errors.iter())
            .map(|error| (tree.in_file(error.span().unwrap_or_default()), error.message()))
            .collect();
        errors.sort_by_key(|(span, _)| span.start);

        let is_noise = errors.len() > MAX_STUMBLES;
        let (mut is_usable, mut next_line) = (true, 0);
        for (span, message) in errors {
            // One slip makes the parser stumble over the rest of its line.
            if is_usable && span.start >= next_line {
                let (all, line) = (source.text(), source.line_around(span.start));
                found.push(explain(source, span, message));
                next_line = all[line.end..].find('\n').map_or(usize::MAX, |end| line.end + end + 1);
                // After a bad header or line end, keys land in the wrong tables.
                let is_header = all[line.clone()].trim_start().starts_with('[');
                is_usable = !is_header && !message.contains("carriage") && !found.is_full();
                tree.bad_lines.push(line);
            }
        }
        (Node { span: 0..0, data: tree.table(table.into_inner()) }, is_usable && !is_noise)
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
