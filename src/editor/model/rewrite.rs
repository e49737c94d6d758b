//! From a draft to the room's new text.

use std::collections::BTreeMap;

use super::Plan;
use super::draft::Draft;
use super::sheet::Sheet;
use crate::diagnostic::Node;
use crate::editor::text::{Keys, MapText, Splice, Spot, Text, number, spliced, tidy, to_keys};
use crate::math::{DVec2, dvec2};

/// The side of a cell in a layer that gives none, in pixels.
pub const DEFAULT_CELL: f64 = 16.0;

impl Plan {
    pub(super) fn layer_tables(&self) -> &[Node] {
        self.root.get("layer").map_or(&[], Node::items)
    }
}

impl Draft<'_> {
    pub fn text(&self) -> String {
        let (plan, text) = (self.plan, Text::new(self.plan.text()));
        let lettering = self.lettering(text);
        // Changes inside tables come first, since a new table may begin where an old one ends.
        let mut splices = Vec::new();
        for (&index, keys) in &self.altered {
            let keys = keys.clone().map(Into::into);
            splices.extend(
                keys.and_then(|keys| text.update(&plan.instances[index], &keys))
                    .into_iter()
                    .flatten(),
            );
        }
        let (mut emptied, mut new_layers) = (Vec::new(), Vec::new());
        for (sheet, cells) in
            self.sheets.iter().zip(&lettering.cells).filter(|(_, cells)| !cells.is_empty())
        {
            match sheet.layer {
                Some(index) => match self.repaint(text, index, sheet, cells) {
                    Some(changes) => splices.extend(changes),
                    None => emptied.push(index),
                },
                None => new_layers.push(self.new_layer(text, sheet, cells)),
            }
        }

        let (layers, instances) = (plan.layer_tables(), &plan.instances[..]);
        let later = [layers.first(), instances.first()];
        splices.extend(text.update_section(&plan.root, "legend", &lettering.legend, &later));
        let goes = |index| emptied.contains(&index);
        splices.extend(text.update_tables(
            "layer",
            (plan.root.get("layer"), layers),
            goes,
            &new_layers,
            &later[1..],
        ));
        let goes = |index| self.altered.get(&index).is_some_and(Option::is_none);
        let added: Vec<_> = self.added.iter().map(Text::pairs).collect();
        splices.extend(text.update_tables(
            "instance",
            (plan.root.get("instance"), instances),
            goes,
            &added,
            &[],
        ));
        let new = spliced(plan.text(), splices);
        // Each new table has brought a gap, which the first in a file does not need.
        match plan.text() {
            "" => new.trim_start().replace("\n\n\n", "\n\n"),
            _ => new,
        }
    }

    /// The changes to one of the room's layers. `None` if it is left blank and may go.
    fn repaint(
        &self,
        text: Text,
        index: usize,
        sheet: &Sheet,
        cells: &BTreeMap<Spot, String>,
    ) -> Option<Vec<Splice>> {
        let (layout, table) = (self.plan.room.layout(), &self.plan.layer_tables()[index]);
        let layer = &layout.layers[index];
        let mut map = MapText::of(layer, &layout.indentation, text.eol);
        let first = map.paint(cells);
        if map.is_blank() && !text.is_commented(table) && self.indentation_holds_without(index) {
            return None;
        }
        let mut keys = to_keys(table);
        place(&mut keys, corner_at(sheet, first), sheet.corner.truncate());
        let mut splices = text.update(table, &keys.into()).unwrap_or_default();
        splices.push(map.splice_into(&layer.map, self.plan.room.source()));
        Some(splices)
    }

    /// Whether the other layers are indented no more than this one, so that they would not shift.
    fn indentation_holds_without(&self, index: usize) -> bool {
        let layout = self.plan.room.layout();
        let is_flush = |row: &str| {
            row.get(layout.indentation.len()..)
                .is_some_and(|cells| !cells.is_empty() && !cells.starts_with(' '))
        };
        let mut others = layout.layers.iter().enumerate().filter(|&(other, _)| other != index);
        others.all(|(_, layer)| layer.rows().any(|(_, row)| is_flush(row)))
    }

    fn new_layer(&self, text: Text, sheet: &Sheet, cells: &BTreeMap<Spot, String>) -> Vec<String> {
        let mut map = MapText::blank(sheet.size, &self.plan.room.layout().indentation, text.eol);
        let mut keys = Keys::new();
        place(&mut keys, corner_at(sheet, map.paint(cells)), DVec2::ZERO);
        keys.extend(sheet.has_z.then(|| ("z".into(), number(sheet.corner.z))));
        keys.extend((sheet.cell != DEFAULT_CELL).then(|| ("cell".into(), number(sheet.cell))));
        [Text::pairs(&keys), vec![format!("map = {}", map.written())]].concat()
    }
}

/// The corner of a sheet whose map now begins at the cell `first`.
fn corner_at(sheet: &Sheet, first: Spot) -> DVec2 {
    sheet.corner.truncate() + dvec2(first.column as f64, first.row as f64) * sheet.cell
}

/// Sets a layer's `x` and `y` to `corner`, where that is not what they `were`.
fn place(keys: &mut Keys, corner: DVec2, were: DVec2) {
    for (axis, key) in ["x", "y"].into_iter().enumerate() {
        if corner[axis] != were[axis] {
            keys.insert(key.into(), number(tidy(corner[axis])));
        }
    }
}
