//! Names, tags and the links to them, kept whole through every edit.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;

use super::edit::Change;
use super::{Piece, PieceId, Plan};
use crate::diagnostic::{Named, Shape};
use crate::editor::text::Keys;

/// Characters of a name that are kept when a number is added, to stay within the limit of 100.
const MAX_STEM: usize = 80;

impl Plan {
    /// What `of` gives for each piece's table, worked out once for the tables that pieces share.
    pub fn per_table<T: Clone>(
        &self,
        mut of: impl FnMut(&Keys) -> T,
    ) -> impl Iterator<Item = (PieceId, T)> {
        let mut known = BTreeMap::new();
        self.pieces().map(move |piece| {
            let table = self.table(piece);
            (piece, known.entry(Arc::as_ptr(table)).or_insert_with(|| of(table)).clone())
        })
    }

    /// A table's `name` and `tag`.
    pub fn labels_of(&self, keys: &Keys) -> [Option<String>; 2] {
        let (effective, _) = self.effective(keys);
        ["name", "tag"].map(|key| Some(effective.get(key)?.as_str()?.to_owned()))
    }

    /// Every name and tag in the room.
    pub fn labels(&self) -> BTreeSet<String> {
        self.per_table(|keys| self.labels_of(keys))
            .flat_map(|(_, labels)| labels)
            .flatten()
            .collect()
    }

    /// What a table links to, each with the key that says so.
    pub fn links_of(&self, keys: &Keys) -> Vec<(String, String)> {
        let (effective, Some(object)) = self.effective(keys) else { return Vec::new() };
        let mut links = Vec::new();
        let may_link = |(key, _): &(&String, _)| object.schema["properties"].get(key).is_some();
        for (key, value) in effective.iter().filter(may_link) {
            Shape::new(&object.schema["properties"][key]).each_name(value, &mut |named, name| {
                if named == Named::Link && !name.is_empty() {
                    links.push((key.clone(), name.to_owned()));
                }
            });
        }
        links
    }

    /// Makes the links of `keys` to `from` lead to `to`, or nowhere.
    pub(super) fn relink(&self, keys: &mut Keys, from: &str, to: Option<&str>) {
        let ((effective, _), (inherited, _)) = (self.effective(keys), self.inherited(keys));
        for (key, _) in self.links_of(keys).into_iter().filter(|(_, link)| link == from) {
            let value = replaced(&effective[&key], from, to.unwrap_or_default());
            if value == "" && !inherited.contains_key(&key) {
                keys.shift_remove(&key);
            } else {
                keys.insert(key, value);
            }
        }
    }

    /// Gives each new piece whose name is taken another. Links among the new pieces follow.
    pub(super) fn rename_copies(&self, copies: &mut [Piece]) {
        let (mut taken, mut renamed) = (None, BTreeMap::new());
        for copy in copies.iter_mut() {
            let [Some(name), _] = self.labels_of(&copy.keys) else { continue };
            let fresh = claim_name(&name, taken.get_or_insert_with(|| self.labels()));
            if fresh != name {
                copy.keys.insert("name".into(), fresh.as_str().into());
                renamed.insert(name, fresh);
            }
        }
        for copy in copies.iter_mut().filter(|_| !renamed.is_empty()) {
            for (_, link) in self.links_of(&copy.keys) {
                if let Some(fresh) = renamed.get(&link) {
                    self.relink(&mut copy.keys, &link, Some(fresh));
                }
            }
        }
    }

    /// Adds what keeps every link valid: one to a renamed piece follows it, and one to nothing goes.
    pub(super) fn mend_links(&self, changes: &mut Vec<Change>) {
        let lost = self.lost_labels(changes);
        if lost.is_empty() {
            return;
        }
        let changed: BTreeSet<_> = changes.iter().filter_map(|change| change.old).collect();
        let dangles =
            |keys: &Keys| self.links_of(keys).iter().any(|(_, link)| lost.contains_key(link));
        let others =
            self.per_table(dangles).filter(|(piece, dangles)| *dangles && !changed.contains(piece));
        changes.extend(others.map(|(old, _)| Change {
            old: Some(old),
            new: Some(self.piece(old)),
            is_chosen: false,
        }));
        for piece in changes.iter_mut().filter_map(|change| change.new.as_mut()) {
            for (_, link) in self.links_of(&piece.keys) {
                if let Some(heir) = lost.get(&link) {
                    self.relink(&mut piece.keys, &link, heir.as_deref());
                }
            }
        }
    }

    /// The names and tags that nothing will have any more, each with what has taken its place.
    fn lost_labels(&self, changes: &[Change]) -> BTreeMap<String, Option<String>> {
        let after = |change: &Change| {
            change.new.as_ref().map(|new| self.labels_of(&new.keys)).unwrap_or_default()
        };
        let mut lost = BTreeMap::new();
        for change in changes {
            let before = change.old.map(|old| self.labels_of(self.table(old))).unwrap_or_default();
            let pairs = before.into_iter().zip(after(change)).filter(|(old, new)| old != new);
            lost.extend(pairs.filter_map(|(old, new)| Some((old?, new))));
        }
        if !lost.is_empty() {
            let changed: BTreeSet<_> = changes.iter().filter_map(|change| change.old).collect();
            let others = self
                .per_table(|keys| self.labels_of(keys))
                .filter(|(piece, _)| !changed.contains(piece));
            for label in others
                .map(|(_, labels)| labels)
                .chain(changes.iter().map(after))
                .flatten()
                .flatten()
            {
                lost.remove(&label);
            }
        }
        lost
    }
}

/// `wish`, or else it with the first free number at its end. The answer joins `taken`.
pub(super) fn claim_name(wish: &str, taken: &mut BTreeSet<String>) -> String {
    let stem: String =
        wish.trim_end_matches(|c: char| c.is_ascii_digit()).chars().take(MAX_STEM).collect();
    // Past a few, counting on from how many there are keeps a large copy quick.
    let numbered = (2..100).chain(taken.len().max(100)..).map(|number| format!("{stem}{number}"));
    let name = std::iter::once(wish.to_owned()).chain(numbered).find(|name| !taken.contains(name));
    let name = name.unwrap_or_default();
    taken.insert(name.clone());
    name
}

/// `value` with `to` for each text `from`. An empty `to` is left out of lists.
fn replaced(value: &Value, from: &str, to: &str) -> Value {
    match value {
        Value::String(text) if text == from => to.into(),
        Value::Array(items) => {
            let kept = items.iter().filter(|item| !(to.is_empty() && *item == from));
            kept.map(|item| replaced(item, from, to)).collect()
        }
        Value::Object(keys) => {
            keys.iter().map(|(key, value)| (key.clone(), replaced(value, from, to))).collect()
        }
        _ => value.clone(),
    }
}
