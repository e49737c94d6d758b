//! The character for each touched cell, and the legend that those characters need.
//!
//! An entry that already says it is used. If every cell of an entry has changed alike, the entry
//! changes and the map does not. An entry that the edit leaves unused goes, unless it has a comment.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::PieceId;
use super::draft::Draft;
use super::sheet::{Seat, Sheet};
use crate::editor::text::{Keys, Spot, Text, to_keys};
use crate::world::Role;

const EMPTY: &str = ".";
/// Characters that look like what they stand for, in the order that they are given out.
const FOR_BLOCKS: &str = "#=%+-&$";
const FOR_OTHERS: &str = "0123456789!?^~:;<>/|()_,";

/// The maps' new characters, for each sheet, and the whole legend.
pub(super) struct Lettering {
    pub cells: Vec<BTreeMap<Spot, String>>,
    pub legend: Keys,
}

/// A touched cell for which the legend has no entry yet.
struct Unwritten<'a> {
    sheet: usize,
    spot: Spot,
    seats: &'a [Seat],
}

impl Draft<'_> {
    pub fn lettering(&self, text: Text) -> Lettering {
        let symbols = &self.plan.legend;
        let legend = self.plan.root.get("legend");
        let mut result = Lettering {
            cells: vec![BTreeMap::new(); self.sheets.len()],
            legend: legend.map(to_keys).unwrap_or_default(),
        };
        let mut uses: Vec<usize> = symbols.iter().map(|symbol| symbol.uses).collect();
        let mut unwritten = Vec::new();
        for (index, sheet) in self.sheets.iter().enumerate() {
            for (&spot, seats) in &sheet.touched {
                let first = sheet.layer.and_then(|layer| self.plan.stack(layer, spot).next());
                let before = first.and_then(|piece| self.plan.symbol(PieceId(piece)));
                before.into_iter().for_each(|symbol| uses[symbol] -= 1);
                if seats.is_empty() {
                    result.cells[index].insert(spot, EMPTY.into());
                } else if let Some(symbol) = self.symbol_for(sheet, seats) {
                    uses[symbol] += 1;
                    result.cells[index].insert(spot, symbols[symbol].key.clone());
                } else {
                    unwritten.push(Unwritten { sheet: index, spot, seats });
                }
            }
        }
        let is_freed = |&symbol: &usize| uses[symbol] == 0 && symbols[symbol].uses > 0;
        let mut freed: BTreeSet<usize> = (0..symbols.len()).filter(is_freed).collect();
        self.write_entries(&unwritten, &mut freed, &mut result);
        for key in freed.into_iter().map(|symbol| &symbols[symbol].key) {
            if !legend
                .and_then(|legend| legend.get(key))
                .is_some_and(|entry| text.is_commented(entry))
            {
                result.legend.shift_remove(key);
            }
        }
        result
    }

    /// A symbol that says what is in a cell: the one that it came with, if that does.
    fn symbol_for(&self, sheet: &Sheet, seats: &[Seat]) -> Option<usize> {
        let stacks = &self.stacks[usize::from(sheet.has_z)];
        let mut symbols = seats.iter().filter_map(|seat| seat.symbol).chain(0..stacks.len());
        symbols.find(|&symbol| stacks[symbol].iter().eq(seats.iter().map(|seat| &seat.member)))
    }

    fn write_entries(
        &self,
        cells: &[Unwritten],
        freed: &mut BTreeSet<usize>,
        result: &mut Lettering,
    ) {
        let mut written = BTreeMap::<String, String>::new();
        for &Unwritten { sheet, spot, seats } in cells {
            let has_z = self.sheets[sheet].has_z;
            let key =
                written.entry(self.entry(seats, has_z, None).to_string()).or_insert_with(|| {
                    let reused = seats
                        .iter()
                        .filter_map(|seat| seat.symbol)
                        .find(|symbol| freed.remove(symbol));
                    let key = match reused {
                        Some(symbol) => self.plan.legend[symbol].key.clone(),
                        None => self.fresh_key(seats, &result.legend),
                    };
                    result.legend.insert(key.clone(), self.entry(seats, has_z, reused));
                    key
                });
            result.cells[sheet].insert(spot, key.clone());
        }
    }

    /// The legend entry for a stack, as like the entry of the symbol `old` as it can be.
    fn entry(&self, seats: &[Seat], has_z: bool, old: Option<usize>) -> Value {
        let old = old.map_or(&[][..], |symbol| &self.plan.legend[symbol].tables);
        let table = |(index, Seat { member, .. }): (usize, &Seat)| {
            let like = old.get(index).filter(|_| old.len() == seats.len());
            let unsaid = self.plan.unsaid(&member.keys, has_z || index > 0);
            Value::from(member.write(like.map_or(&Keys::new(), |table| table), unsaid))
        };
        let mut tables: Vec<_> = seats.iter().enumerate().map(table).collect();
        if tables.len() == 1 { tables.remove(0) } else { tables.into() }
    }

    /// A character that the legend does not have, chosen for the top of the stack.
    fn fresh_key(&self, seats: &[Seat], legend: &Keys) -> String {
        let keys = seats.last().map(|seat| seat.member.keys.clone()).unwrap_or_default();
        let object = self.plan.inherited(&keys).1;
        let likeness = match object.and_then(|object| object.role()) {
            Some(Role::Hero) => "@",
            Some(Role::Collectable) => "*",
            Some(Role::Goal) => "G",
            None if object.is_some_and(|object| object.fills_cell()) => FOR_BLOCKS,
            None => "",
        };
        let word = super::piece::object_of(&keys).chars().filter(char::is_ascii_alphabetic);
        let letters =
            word.chain('a'..='z').flat_map(|c| [c.to_ascii_lowercase(), c.to_ascii_uppercase()]);
        let foreign = ('à'..='ö').chain('а'..='я').chain('一'..).filter(|c| c.is_alphabetic());
        let all = likeness.chars().chain(letters).chain(FOR_OTHERS.chars()).chain(foreign);
        all.map(String::from).find(|key| !legend.contains_key(key)).unwrap_or_default()
    }
}
