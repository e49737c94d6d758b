//! The lines of a TOML file, and which of them make up a table.

use super::Splice;
use crate::diagnostic::{Data, Entry, Node, Span};

pub(super) const BLANKS: [char; 2] = [' ', '\t'];

/// A file's text, to be changed in its own style.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub(super) all: &'a str,
    /// The line end that new lines get: that of the first line.
    pub eol: &'static str,
}

/// How a value is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// In one piece, after a `=`.
    Inline,
    /// As `[a.table]` and the lines under it.
    Header,
    /// As several `[[tables]]`.
    Headers,
    /// Only through its parts, as `a` is by `a.b = 1` or `[a.b]`.
    Implied,
}

impl<'a> Text<'a> {
    pub fn new(all: &'a str) -> Self {
        let is_crlf = all.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
        Self { all, eol: if is_crlf { "\r\n" } else { "\n" } }
    }

    pub(super) fn style(&self, node: &Node) -> Style {
        match (&node.data, self.all[node.span.start..].chars().next()) {
            (Data::Table(_), Some('{')) => Style::Inline,
            (Data::Table(_), Some('[')) => Style::Header,
            (Data::Table(_), _) => Style::Implied,
            (Data::List(items), _) if items.iter().any(|it| self.style(it) == Style::Header) => {
                Style::Headers
            }
            _ => Style::Inline,
        }
    }

    pub(super) fn line_start(&self, at: usize) -> usize {
        let first = self.all.len() - self.all.trim_start_matches('\u{feff}').len();
        self.all[..at].rfind('\n').map_or(first, |end| end + 1)
    }

    /// Where the line's end begins.
    pub(super) fn line_end(&self, at: usize) -> usize {
        at + self.all[at..].find(['\r', '\n']).unwrap_or(self.all.len() - at)
    }

    pub(super) fn next_line(&self, at: usize) -> usize {
        self.all[at..].find('\n').map_or(self.all.len(), |end| at + end + 1)
    }

    /// The whole lines that `span` is on.
    pub(super) fn lines_around(&self, span: &Span) -> Span {
        self.line_start(span.start)..self.next_line(span.end)
    }

    pub(super) fn indentation(&self, at: usize) -> &'a str {
        let line = &self.all[self.line_start(at)..];
        &line[..line.len() - line.trim_start_matches(BLANKS).len()]
    }

    fn line_above(&self, at: usize) -> Option<Span> {
        let start = self.line_start(at);
        self.all[..start].ends_with('\n').then(|| self.line_start(start - 1)..start)
    }

    fn comment_above(&self, at: usize) -> Option<Span> {
        // A map's last row may begin with `#` too, but it holds the closing quotes.
        self.line_above(at).filter(|line| {
            let line = self.all[line.clone()].trim_start();
            line.starts_with('#') && !line.contains("'''") && !line.contains("\"\"\"")
        })
    }

    /// The headers and the `key = value`s that a value is written as, or itself if it is inline.
    pub(super) fn statements(&self, node: &Node) -> Vec<Span> {
        let inner = || node.entries().iter().flat_map(|entry| self.statements_of(entry));
        match self.style(node) {
            Style::Inline => vec![node.span.clone()],
            Style::Header => std::iter::once(node.span.clone()).chain(inner()).collect(),
            Style::Implied => inner().collect(),
            Style::Headers => node.items().iter().flat_map(|item| self.statements(item)).collect(),
        }
    }

    pub(super) fn statements_of(&self, entry: &Entry) -> Vec<Span> {
        match self.style(&entry.value) {
            Style::Inline => Vec::from([entry.key_span.start..entry.value.span.end; 1]),
            _ => self.statements(&entry.value),
        }
    }

    /// Whether someone has written a comment over a value or beside any line of it.
    pub fn is_commented(&self, node: &Node) -> bool {
        self.statements(node).iter().any(|span| {
            let rest =
                self.all[span.end..self.line_end(span.end)].trim_start_matches([' ', '\t', ',']);
            rest.starts_with('#') || self.comment_above(span.start).is_some()
        })
    }

    /// Removes the lines of some statements, and the blank line that set a table apart.
    pub(super) fn remove_lines(&self, statements: &[Span]) -> Vec<Splice> {
        let is_blank = |line: &Span| self.all[line.clone()].trim().is_empty();
        let mut lines: Vec<Span> = statements.iter().map(|span| self.lines_around(span)).collect();
        let below = lines.iter().map(|line| line.end).max().map(|end| end..self.next_line(end));
        let above = lines.first().and_then(|first| self.line_above(first.start));
        lines.extend(above.filter(|above| is_blank(above) && below.as_ref().is_some_and(is_blank)));
        lines.into_iter().map(Splice::remove).collect()
    }

    /// Adds a table, given as its lines, under the last line of `node`.
    pub fn section_after(&self, node: &Node, lines: &[String]) -> Splice {
        let end = self.statements(node).iter().map(|span| span.end).max();
        self.section_at(self.next_line(end.unwrap_or(self.all.len())), lines)
    }

    /// Adds a table over the first of `later` that has a header, and over the comment on that.
    /// With none, it goes at the end.
    pub fn section_before(&self, later: &[Option<&Node>], lines: &[String]) -> Splice {
        let headed = later.iter().flatten().find(|node| self.style(node) == Style::Header);
        let Some(node) = headed else { return self.section_at(self.all.len(), lines) };
        let mut at = self.line_start(node.span.start);
        while let Some(comment) = self.comment_above(at) {
            at = comment.start;
        }
        Splice::insert(at, lines.join(self.eol) + self.eol + self.eol)
    }

    fn section_at(&self, at: usize, lines: &[String]) -> Splice {
        let gap = if self.all[..at].ends_with('\n') { 1 } else { 2 };
        Splice::insert(at, self.eol.repeat(gap) + &lines.join(self.eol) + self.eol)
    }
}
