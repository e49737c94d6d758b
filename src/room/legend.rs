//! The legend: what each character of a map makes.

use std::collections::{BTreeMap, BTreeSet};
use std::slice;

use super::load::Loader;
use super::recipe::Recipe;
use super::{Cell, characters, is_empty_cell};
use crate::diagnostic::{Data, Diagnostic, Entry, Node, Source, Span, listed, quoted};

/// What one character makes, from the bottom up.
pub(super) struct Stack {
    pub key_span: Span,
    pub recipes: Vec<Recipe>,
}

pub(super) type Legend = BTreeMap<String, Stack>;

impl Loader<'_> {
    pub fn read_legend(&mut self, table: Option<Node>) -> Legend {
        let help = || "begin it with `[legend]`".to_owned();
        let Some(mut table) = table.filter(|table| self.expect_table("legend", table, help)) else {
            return Legend::new();
        };
        self.take_misplaced_keys(&mut table);
        let stacks =
            table.entries().iter().map(|entry| (entry.key.clone(), self.read_stack(entry)));
        let mut legend: Legend = stacks.collect();
        legend.retain(|key, _| key_fault(key).is_none());
        legend
    }

    fn read_stack(&mut self, entry: &Entry) -> Stack {
        if let Some((cause, help)) =
            key_fault(&entry.key).filter(|_| !matches!(entry.value.data, Data::Broken))
        {
            self.report(self.error(&entry.key_span, cause).help(help));
        }
        let items = match &entry.value.data {
            Data::List(items) => items,
            _ => slice::from_ref(&entry.value),
        };
        let recipes = items.iter().filter_map(|item| {
            let object: String = item.text().unwrap_or("block").chars().take(40).collect();
            let help = || format!("write `{{ object = \"{object}\" }}`, or a list of such tables");
            self.expect_table(&entry.key, item, help).then(|| self.recipe(item))
        });
        Stack { key_span: entry.key_span.clone(), recipes: recipes.collect() }
    }

    /// Warns of the legend's keys that are not among those `used`.
    pub fn lint_legend(&mut self, legend: &Legend, used: &BTreeSet<&str>) {
        for (key, stack) in
            legend.iter().filter(|(key, _)| self.is_whole && !used.contains(key.as_str()))
        {
            let message = format!("{} is in the legend, but in no map", quoted(key));
            let warning = self.checker.source.warning(stack.key_span.clone(), message);
            self.checker.found.push(warning.help("use it in a `[[layer]]`, or remove it"));
        }
    }
}

/// Why `key` cannot be a legend's key, and the fix.
fn key_fault(key: &str) -> Option<(String, &'static str)> {
    if characters(key).take(2).count() != 1 {
        let cause = format!("a legend key is one character, and {} is not", quoted(key));
        Some((cause, "choose one, in quotes; a longer name can be a `[prefab.name]`"))
    } else if is_empty_cell(key) {
        let cause = "`.` and space always leave a cell empty".to_owned();
        Some((cause, "choose another character, such as `_`"))
    } else {
        let cause = "a tab, line end or other control character cannot be a legend key";
        key.contains(char::is_control).then(|| (cause.to_owned(), "choose one that can be seen"))
    }
}

/// The error for a map's character, at `span`, that the legend lacks.
pub(super) fn missing_key(cell: Cell, span: Span, legend: &Legend, source: &Source) -> Diagnostic {
    let key = cell.key;
    if key == "\t" {
        return source
            .error(span, "there is a tab in the map")
            .help("a tab has no fixed width; use `.` or a space for each empty cell");
    }
    let code = key.chars().next().map_or(0, u32::from);
    let name = if key.bytes().all(|byte| byte.is_ascii_graphic()) {
        quoted(key)
    } else {
        format!("{} (U+{code:04X})", quoted(key))
    };
    let other_case = [key.to_lowercase(), key.to_uppercase()]
        .into_iter()
        .find(|other| legend.contains_key(other));
    let is_comment = |line: &str| {
        line.trim_start().strip_prefix('#').is_some_and(|rest| rest.trim_start().starts_with('='))
    };
    let help = if let Some(other) = other_case {
        format!("did you mean {}? Letter case matters in a map", quoted(&other))
    } else if key == "#" && source.text().lines().any(is_comment) {
        "`# = ...` is a comment; put the key in quotes: `\"#\" = ...`".to_owned()
    } else if key.trim().is_empty() {
        "this is not an ordinary space; use `.` for an empty cell".to_owned()
    } else {
        let has = (!legend.is_empty())
            .then(|| format!(", which has {}", listed(legend.keys().map(String::as_str), "and")));
        let key =
            if matches!(key, "\"" | "\\") { format!("'{key}'") } else { format!("\"{key}\"") };
        format!("add `{key} = {{ object = \"...\" }}` to `[legend]`{}", has.unwrap_or_default())
    };
    source.error(span, format!("{name} is not in the legend")).help(help)
}
