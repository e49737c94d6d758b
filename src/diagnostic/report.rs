//! One finding about a file, and a bounded list of them.

use super::{Source, Span, printable};

/// The most errors, and the most warnings, that a list keeps.
pub(super) const MAX_KEPT: usize = 100;
/// The most characters of a message that are kept.
const MAX_MESSAGE: usize = 600;

/// Whether a finding stops the file from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// The file can be used, but probably does not say what was meant.
    Warning,
}

/// One finding: where it is, its cause and the likely fix. It displays as rustc's errors do.
#[derive(Clone, Debug)]
pub struct Diagnostic(pub(super) Box<Finding>);

#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub severity: Severity,
    pub source: Source,
    pub span: Option<Span>,
    pub message: String,
    pub label: Option<String>,
    pub related: Option<(Span, String)>,
    pub help: Option<String>,
}

/// Messages quote files, so they are made safe to print here, once for all.
fn tidy(text: &str) -> String {
    printable(&text.chars().take(MAX_MESSAGE).collect::<String>())
}

impl Diagnostic {
    pub(crate) fn new(
        severity: Severity,
        source: &Source,
        span: Option<Span>,
        message: &str,
    ) -> Self {
        let (source, message) = (source.clone(), tidy(message));
        let (label, related, help) = (None, None, None);
        Self(Box::new(Finding { severity, source, span, message, label, related, help }))
    }

    /// An error about a file as a whole.
    pub(crate) fn about_file(name: &str, message: impl AsRef<str>) -> Self {
        Self::new(Severity::Error, &Source::new(name, ""), None, message.as_ref())
    }

    /// Adds the likely fix.
    pub(crate) fn help(self, help: impl AsRef<str>) -> Self {
        self.maybe_help(Some(help))
    }

    /// Adds the likely fix, if there is one.
    pub(crate) fn maybe_help(mut self, help: Option<impl AsRef<str>>) -> Self {
        self.0.help = help.map(|help| tidy(help.as_ref())).or(self.0.help.take());
        self
    }

    /// Adds a few words beside the marked place.
    pub(crate) fn label(mut self, label: impl AsRef<str>) -> Self {
        self.0.label = Some(tidy(label.as_ref()));
        self
    }

    /// Marks a second place in the same file.
    pub(crate) fn related(mut self, span: Span, label: impl AsRef<str>) -> Self {
        self.0.related = Some((span, tidy(label.as_ref())));
        self
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The cause, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The likely fix, in one line.
    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        self.0.source.name()
    }

    /// The bytes that it marks, unless it is about the whole file.
    pub fn span(&self) -> Option<Span> {
        self.0.span.clone()
    }

    /// The line and column that it marks, counted from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.span().map(|span| self.0.source.line_and_column(span.start))
    }

    fn start(&self) -> usize {
        self.span().map_or(0, |span| span.start)
    }

    fn repeats(&self, other: &Self) -> bool {
        (self.span(), self.message(), self.file()) == (other.span(), other.message(), other.file())
    }
}

/// The findings about a file, in the order of its text. At most 100 errors and 100 warnings are kept.
#[derive(Clone, Default)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
}

impl Diagnostics {
    /// Adds a finding, unless it is there already or the list is full.
    pub(crate) fn push(&mut self, new: Diagnostic) {
        let count = match new.severity() {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        if *count >= MAX_KEPT || self.kept.iter().any(|old| old.repeats(&new)) {
            return;
        }
        *count += 1;
        let later = |old: &Diagnostic| old.file() == new.file() && old.start() > new.start();
        let place = self.kept.iter().position(later).unwrap_or(self.kept.len());
        self.kept.insert(place, new);
    }

    /// Adds all the findings of another list.
    pub(crate) fn append(&mut self, other: Self) {
        other.kept.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }

    /// Each finding.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.kept.iter()
    }

    /// Whether nothing was found.
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// How many errors there are.
    pub fn errors(&self) -> usize {
        self.errors
    }

    /// How many warnings there are.
    pub fn warnings(&self) -> usize {
        self.warnings
    }

    /// Whether more errors would be dropped, so that looking for them is wasted work.
    pub(crate) fn is_full(&self) -> bool {
        self.errors >= MAX_KEPT
    }

    /// `value` if there is no error, and otherwise the list.
    pub(crate) fn or_value<T>(self, value: T) -> Result<T, Self> {
        if self.errors == 0 { Ok(value) } else { Err(self) }
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut list = Self::default();
        list.push(diagnostic);
        list
    }
}

impl std::error::Error for Diagnostic {}
impl std::error::Error for Diagnostics {}
