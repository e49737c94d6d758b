//! The least change that makes a written value mean another, in whichever way it was written.

use serde_json::Value;

use super::lines::Style;
use super::sequence::Item;
use super::values::pair;
use super::{Keys, Splice, Text, to_json, written};
use crate::diagnostic::{Data, Entry, Node, Span};

impl Text<'_> {
    /// Makes `node` mean `new`. `None` if it has to be removed and written anew.
    pub fn update(&self, node: &Node, new: &Value) -> Option<Vec<Splice>> {
        if to_json(node) == *new {
            return Some(Vec::new());
        }
        let style = self.style(node);
        let in_parts = match (&node.data, new) {
            (Data::Table(_), Value::Object(keys)) => self.update_table(node, keys),
            (Data::List(_), Value::Array(items)) => self.update_list(node, items),
            _ => None,
        };
        let whole = || vec![Splice::replace(node.span.clone(), written(new))];
        in_parts.or_else(|| (style == Style::Inline).then(whole))
    }

    /// Makes the top-level table `name` hold `new`, whether or not it is there yet. A new header
    /// goes before the first of `later`.
    pub fn update_section(
        &self,
        root: &Node,
        name: &str,
        new: &Keys,
        later: &[Option<&Node>],
    ) -> Vec<Splice> {
        let old = root.get(name);
        if let Some(splices) = old.and_then(|old| self.update(old, &new.clone().into())) {
            return splices;
        }
        // It may stand beside `[name.part]` headers, but not beside `name.part = ...`.
        let (mut splices, mut lines) = (Vec::new(), vec![format!("[{name}]")]);
        let mut missing = new.clone();
        for entry in old.map_or(&[][..], Node::entries) {
            let kept = new.get(&entry.key).filter(|_| self.own_line(entry).is_none());
            match kept.and_then(|value| self.update(&entry.value, value)) {
                Some(changes) => {
                    splices.extend(changes);
                    missing.shift_remove(&entry.key);
                }
                None => splices.extend(self.remove_lines(&self.statements_of(entry))),
            }
        }
        lines.extend(missing.iter().map(|(key, value)| pair(key, value)));
        splices.extend((!missing.is_empty()).then(|| self.section_before(later, &lines)));
        splices
    }

    /// Removes the tables of the top-level list `name` that `goes`, and adds some, each given as its
    /// `key = value`s. `inline` is the list if it is written between brackets.
    pub fn update_tables(
        &self,
        name: &str,
        (inline, tables): (Option<&Node>, &[Node]),
        goes: impl Fn(usize) -> bool,
        added: &[Vec<String>],
        later: &[Option<&Node>],
    ) -> Vec<Splice> {
        if let Some(list) = inline.filter(|list| self.style(list) == Style::Inline) {
            let item = |(index, table): (usize, &Node)| Item {
                span: table.span.clone(),
                stays: !goes(index),
            };
            let items: Vec<_> = tables.iter().enumerate().map(item).collect();
            let added: Vec<_> =
                added.iter().map(|pairs| format!("{{ {} }}", pairs.join(", "))).collect();
            return self.resequence(&list.span, &items, &added);
        }
        let gone = tables.iter().enumerate().filter(|&(index, _)| goes(index));
        let removals = gone.flat_map(|(_, table)| self.remove_lines(&self.statements(table)));
        let additions = added.iter().map(|pairs| {
            let lines = [&[format!("[[{name}]]")], &pairs[..]].concat();
            match tables.last() {
                Some(last) => self.section_after(last, &lines),
                None => self.section_before(later, &lines),
            }
        });
        removals.chain(additions).collect()
    }

    /// Each of `keys` as `key = value`.
    pub fn pairs(keys: &Keys) -> Vec<String> {
        keys.iter().map(|(key, value)| pair(key, value)).collect()
    }

    fn update_table(&self, table: &Node, new: &Keys) -> Option<Vec<Splice>> {
        let (mut splices, mut kept, mut gone) = (Vec::new(), Vec::new(), Vec::new());
        for entry in table.entries() {
            match new.get(&entry.key).and_then(|value| self.update(&entry.value, value)) {
                Some(changes) => {
                    splices.extend(changes);
                    kept.push(entry);
                }
                None => gone.push(entry),
            }
        }
        let is_kept = |key: &String| kept.iter().any(|entry| entry.key == *key);
        let added: Vec<_> = new
            .iter()
            .filter(|(key, _)| !is_kept(key))
            .map(|(key, value)| pair(key, value))
            .collect();
        if added.is_empty() && gone.is_empty() {
            return Some(splices);
        }
        match self.style(table) {
            Style::Header => {
                let anchor = kept
                    .iter()
                    .filter_map(|entry| self.own_line(entry))
                    .max_by_key(|line| line.end);
                let anchor = anchor.unwrap_or(table.span.clone());
                let line = |pair| format!("{}{}{pair}", self.eol, self.indentation(anchor.start));
                let lines: String = added.iter().map(line).collect();
                splices.push(Splice::insert(self.line_end(anchor.end), lines));
                splices.extend(
                    gone.iter().flat_map(|entry| self.remove_lines(&self.statements_of(entry))),
                );
            }
            Style::Inline => {
                let item = |entry: &Entry| {
                    let span = entry.key_span.start..entry.value.span.end;
                    let is_plain = self.style(&entry.value) == Style::Inline;
                    is_plain.then(|| Item { span, stays: is_kept(&entry.key) })
                };
                let items: Vec<_> = table.entries().iter().map(item).collect::<Option<_>>()?;
                splices.extend(self.resequence(&table.span, &items, &added));
            }
            Style::Implied | Style::Headers => return None,
        }
        Some(splices)
    }

    fn update_list(&self, list: &Node, new: &[Value]) -> Option<Vec<Splice>> {
        let old = list.items();
        let changes = old.iter().zip(new).map(|(item, value)| self.update(item, value));
        let mut splices = changes.collect::<Option<Vec<_>>>()?.concat();
        if old.len() != new.len() {
            if self.style(list) != Style::Inline {
                return None;
            }
            let item = |(index, item): (usize, &Node)| Item {
                span: item.span.clone(),
                stays: index < new.len(),
            };
            let items: Vec<_> = old.iter().enumerate().map(item).collect();
            let added: Vec<_> = new.iter().skip(old.len()).map(written).collect();
            splices.extend(self.resequence(&list.span, &items, &added));
        }
        Some(splices)
    }

    /// The last `key = value` of an entry that is among its table's own lines, not under a header.
    fn own_line(&self, entry: &Entry) -> Option<Span> {
        match self.style(&entry.value) {
            Style::Inline => Some(entry.key_span.start..entry.value.span.end),
            Style::Implied => {
                let parts = entry.value.entries().iter();
                parts.filter_map(|part| self.own_line(part)).max_by_key(|line| line.end)
            }
            Style::Header | Style::Headers => None,
        }
    }
}
