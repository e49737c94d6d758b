//! Cutting a file into pieces that are cheap to parse.
//!
//! The parser needs some 250 bytes a token, so the text is lexed first and refused if it has too
//! many. The tables of one long list, a room's `[[instance]]`s, are set aside to be parsed a few at
//! a time. Those pieces, and the rest of the file, are each a valid document of their own.

use std::mem;

use toml_parser::lexer::TokenKind;

use super::syntax::{open_text, unclosed};
use super::{Diagnostic, Source, Span, grouped};

/// The most tokens (keys, values, punctuation and line ends) that are parsed at once.
const MAX_TOKENS: usize = 1_000_000;
/// A piece of the long list ends once it has this many.
const PIECE_TOKENS: usize = 8_000;
/// The most brackets that may be open at once.
const MAX_DEPTH: usize = 64;

/// Stretches of a file that together make a document.
#[derive(Default)]
pub(super) struct Piece {
    pub stretches: Vec<Span>,
    /// Where its tables of the long list begin.
    pub headers: Vec<usize>,
    tokens: usize,
}

/// A whole file, in pieces.
#[derive(Default)]
pub(super) struct Pieces {
    pub rest: Piece,
    pub long_list: Vec<Piece>,
    /// Whether the stretch being read belongs to the long list, and where it began.
    in_list: bool,
    stretch_start: usize,
}

impl Pieces {
    /// Cuts a file, or says what keeps it from being parsed at all.
    pub fn cut(source: &Source, long_list: Option<&str>) -> Result<Self, Diagnostic> {
        let text = source.text();
        let (mut pieces, mut nesting) = (Self::default(), Nesting::default());
        let (mut starts_line, mut excess) = (true, None);
        let tokens = toml_parser::Source::new(text).lex();
        for token in tokens.filter(|token| token.kind() != TokenKind::Whitespace) {
            let (kind, at) = (token.kind(), token.span().start());
            if kind == TokenKind::LeftSquareBracket && starts_line && nesting.open.is_empty() {
                pieces.begin(at, long_list.map_or(Header::Other, |list| header(&text[at..], list)));
            }
            nesting.follow(kind, at..token.span().end(), source)?;
            starts_line = kind == TokenKind::Newline;
            let piece = pieces.current();
            piece.tokens += 1;
            excess = excess.or((piece.tokens > MAX_TOKENS).then_some(at));
        }
        pieces.begin(text.len(), Header::Other);
        match (nesting.open.first(), excess) {
            (Some(&at), _) => Err(unclosed(source, at)),
            (None, Some(at)) => Err(too_many_tokens(source, at, long_list)),
            (None, None) => Ok(pieces),
        }
    }

    fn current(&mut self) -> &mut Piece {
        self.long_list.last_mut().filter(|_| self.in_list).unwrap_or(&mut self.rest)
    }

    /// Ends the stretch being read, and begins the one under the header at `at`.
    fn begin(&mut self, at: usize, header: Header) {
        let start = mem::replace(&mut self.stretch_start, at);
        let stretches = &mut self.current().stretches;
        match stretches.last_mut() {
            Some(last) if last.end == start => last.end = at,
            _ => stretches.push(start..at),
        }
        if header == Header::Item
            && self.long_list.last().is_none_or(|last| last.tokens > PIECE_TOKENS)
        {
            self.long_list.push(Piece::default());
        }
        self.in_list = header != Header::Other && !self.long_list.is_empty();
        if header == Header::Item {
            self.current().headers.push(at);
        }
    }
}

/// Follows brackets and triple quotes. One left open would make nonsense of all that comes after.
#[derive(Default)]
struct Nesting {
    /// Where each open bracket is.
    open: Vec<usize>,
    /// Where the first text begins whose closing quotes look as if they were meant to open another.
    runaway: Option<usize>,
}

impl Nesting {
    fn follow(&mut self, kind: TokenKind, span: Span, source: &Source) -> Result<(), Diagnostic> {
        match kind {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                self.open.push(span.start)
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => _ = self.open.pop(),
            TokenKind::MlLiteralString | TokenKind::MlBasicString => {
                let (quotes, rest) = source.text()[span.clone()].split_at(3);
                let suspect = self.runaway.unwrap_or(span.start);
                let body = rest.strip_suffix(quotes).ok_or_else(|| open_text(source, suspect))?;
                self.runaway = self.runaway.or(body.ends_with(" = ").then_some(span.start));
            }
            _ => {}
        }
        if self.open.len() > MAX_DEPTH {
            let error =
                source.error(span, format!("more than {MAX_DEPTH} brackets are open at once"));
            return Err(error.related(self.open[0]..self.open[0] + 1, "the first"));
        }
        Ok(())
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
