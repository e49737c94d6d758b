//! Replacing stretches of a text.

use crate::diagnostic::Span;

/// A stretch of a text, and what takes its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    pub span: Span,
    pub text: String,
}

impl Splice {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn remove(span: Span) -> Self {
        Self::replace(span, "")
    }

    /// The shortest one that turns `old` into `new`.
    pub fn between(old: &str, new: &str) -> Self {
        let start = shared_length(old.chars().zip(new.chars()));
        let end = shared_length(old[start..].chars().rev().zip(new[start..].chars().rev()));
        Self::replace(start..old.len() - end, &new[start..new.len() - end])
    }
}

/// The bytes in the characters that come before the first unequal pair.
fn shared_length(pairs: impl Iterator<Item = (char, char)>) -> usize {
    pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}

/// `text` after all the splices. Removals may overlap, and insertions at one place keep their order.
pub fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| splice.span.start);
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for Splice { span, text: new } in splices {
        result += &text[done..span.start.max(done)];
        result += &new;
        done = done.max(span.end);
    }
    result + &text[done..]
}
