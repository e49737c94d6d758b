//! Findings as text: like rustc's for a terminal, and in parts for the window.

use std::fmt;
use std::io::{IsTerminal, Write};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::report::MAX_KEPT;
use super::{Diagnostic, Diagnostics, Severity, Source, Span, printable};

/// The bytes of a long line that are shown on each side of the marked place, and of that place.
const REACH: usize = 70;

/// One line of a file, cut short and safe to print, with a part of it marked.
struct Excerpt {
    text: String,
    marked: Span,
}

impl Excerpt {
    fn new(source: &Source, span: &Span) -> Self {
        let (all, line) = (source.text(), source.line_around(span.start));
        let within = |offset: usize| all.floor_char_boundary(offset.clamp(line.start, line.end));
        let start = within(span.start);
        let end = all.ceil_char_boundary(span.end.min(start + REACH)).clamp(start, line.end);
        let (from, to) = (within(start.saturating_sub(REACH)), within(end + REACH));

        let mut text = String::from(if from > line.start { "..." } else { "" });
        let mut append = |part: &str| {
            text += &printable(&part.replace('\t', "    "));
            text.len()
        };
        let marked = append(&all[from..start])..append(&all[start..end]);
        append(&all[end..to]);
        append(if to < line.end { "..." } else { "" });
        Self { text, marked }
    }
}

impl Diagnostic {
    fn render(&self, renderer: Renderer) -> String {
        let finding = &*self.0;
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let (source, file) = (&finding.source, printable(self.file()));
        let main = self.span().map(|span| (span, AnnotationKind::Primary, finding.label.clone()));
        let related = finding.related.clone();
        let related = related.map(|(span, label)| (span, AnnotationKind::Context, Some(label)));

        let mut lines = Vec::<(usize, String, Vec<Annotation>)>::new();
        let mut corrections = Vec::new();
        for (span, kind, label) in main.into_iter().chain(related) {
            let Excerpt { text, marked } = Excerpt::new(source, &span);
            let (line, column) = source.line_and_column(span.start);
            // The renderer counts columns in the excerpt, which may have lost its beginning.
            let shown = text[..marked.start].chars().count() + 1;
            corrections.push([shown, column].map(|column| format!("{file}:{line}:{column}\n")));
            let mark = kind.span(marked).label(label);
            match lines.last_mut() {
                Some((last, same, marks)) if (*last, &*same) == (line, &text) => marks.push(mark),
                _ => lines.push((line, text, vec![mark])),
            }
        }
        let snippets = lines.into_iter().map(|(line, text, marks)| {
            Snippet::source(text).path(&file).line_start(line).annotations(marks)
        });
        let group = Group::with_title(level.primary_title(self.message()))
            .elements(self.span().is_none().then(|| Origin::path(&file)))
            .elements(snippets)
            .elements(self.advice().map(|help| Level::HELP.message(help)));
        let text = renderer.term_width(16 * REACH).render(&[group]);
        corrections.iter().fold(text, |text, [shown, real]| text.replacen(shown, real, 1))
    }

    /// `file:line:column`, or just the file.
    pub(crate) fn place(&self) -> String {
        let file = printable(self.file());
        match self.line_and_column() {
            Some((line, column)) => format!("{file}:{line}:{column}"),
            None => file,
        }
    }

    /// The marked line in three parts: before the mark, the mark, and after it.
    #[cfg(feature = "window")]
    pub(crate) fn excerpt(&self) -> Option<[String; 3]> {
        let Excerpt { text, marked } = Excerpt::new(&self.0.source, &self.span()?);
        Some([&text[..marked.start], &text[marked.clone()], &text[marked.end..]].map(String::from))
    }
}

impl Diagnostics {
    fn render(&self, renderer: &Renderer) -> String {
        let mut parts: Vec<_> = self.iter().map(|each| each.render(renderer.clone())).collect();
        if self.is_full() {
            parts.push(format!("stopped after {MAX_KEPT} errors"));
        }
        parts.join("\n\n")
    }

    /// Writes the findings to standard error, in colour if that is a terminal.
    pub(crate) fn print(&self) {
        let mut stderr = std::io::stderr();
        let wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let colored = wanted && cfg!(unix) && stderr.is_terminal();
        let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
        if !self.is_empty() {
            // With standard error closed there is nowhere left to complain.
            let _ = writeln!(stderr, "{}\n", self.render(&renderer));
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(Renderer::plain()))
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

/// As displayed, so that `unwrap` and `?` in a test show something readable.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}
