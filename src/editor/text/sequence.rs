//! Adding to and removing from what is written between brackets, with commas.

use super::lines::BLANKS;
use super::{Splice, Text};
use crate::diagnostic::Span;

/// One thing between the brackets.
pub(super) struct Item {
    pub span: Span,
    pub stays: bool,
}

impl Text<'_> {
    /// Removes the items that do not stay, and puts `added` after the rest.
    pub(super) fn resequence(
        &self,
        brackets: &Span,
        items: &[Item],
        added: &[String],
    ) -> Vec<Splice> {
        let last = items.iter().rfind(|item| item.stays).map(|item| &item.span);
        let mut splices = Vec::new();
        if !added.is_empty() {
            splices = match last {
                Some(last) => self.append(last, added),
                None => vec![Splice::insert(brackets.start + 1, added.join(", "))],
            };
        }
        for Item { span, .. } in items.iter().filter(|item| !item.stays) {
            let trails =
                |last: &&Span| last.end <= span.start && self.line_end(last.end) >= span.start;
            if let Some(last) = last.filter(trails) {
                splices.push(Splice::remove(last.end..span.end));
            } else if self.has_own_lines(span) {
                splices.push(Splice::remove(self.lines_around(span)));
                splices.extend(self.comma_after(span).map(Splice::remove));
            } else {
                splices.push(Splice::remove(span.clone()));
                splices.extend(self.comma_after(span).map(Splice::remove));
            }
        }
        splices
    }

    fn append(&self, last: &Span, added: &[String]) -> Vec<Splice> {
        let comma = self.comma_after(last);
        let end = self.line_end(last.end);
        if !self.has_own_lines(last) || comma.as_ref().is_some_and(|comma| comma.start > end) {
            return vec![Splice::insert(last.end, format!(", {}", added.join(", ")))];
        }
        let line = |item| format!("{}{}{item},", self.eol, self.indentation(last.start));
        let lines = Splice::insert(end, added.iter().map(line).collect::<String>());
        comma.is_none().then(|| Splice::insert(last.end, ",")).into_iter().chain([lines]).collect()
    }

    /// Whether nothing shares its lines but its comma and a comment.
    fn has_own_lines(&self, span: &Span) -> bool {
        let before = &self.all[self.line_start(span.start)..span.start];
        let after =
            self.all[span.end..self.line_end(span.end)].trim_start_matches([' ', '\t', ',']);
        before.trim().is_empty() && (after.is_empty() || after.starts_with('#'))
    }

    /// The comma that ends an item, with the spaces after it.
    fn comma_after(&self, item: &Span) -> Option<Span> {
        let mut rest = self.all[item.end..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n')?.1.trim_start();
        }
        let after = rest.strip_prefix(',')?.trim_start_matches(BLANKS);
        Some(self.all.len() - rest.len()..self.all.len() - after.len())
    }
}
