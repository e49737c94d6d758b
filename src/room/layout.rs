//! Where in a room's text each of its instances came from.

use super::Layer;
use crate::diagnostic::{Source, Span};
use crate::world::Id;

/// What placed an instance. All numbers count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A character of a map. `column` is counted after the dropped indentation, and `stacked` is
    /// the instance's place in its legend entry.
    Cell { layer: usize, row: usize, column: usize, stacked: usize },
    /// A table of the `instance` list, and where its header is.
    Instance { index: usize, span: Span },
}

/// The geometry of a room's text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub layers: Vec<Layer>,
    /// What was dropped from the start of every row of every layer.
    pub indentation: String,
    /// In creation order.
    pub origins: Vec<Origin>,
}

impl Layout {
    /// What placed an instance; nothing for one that was made while running.
    pub fn origin_of(&self, id: Id) -> Option<&Origin> {
        self.origins.get((id.number() as usize).checked_sub(1)?)
    }

    /// The map character or the header that an origin stands for.
    pub fn span_of(&self, origin: &Origin, source: &Source) -> Span {
        match *origin {
            Origin::Instance { ref span, .. } => span.clone(),
            Origin::Cell { layer, row, column, .. } => {
                let layer = &self.layers[layer];
                let cell = layer.cells_of_row(row).find(|cell| cell.column == column);
                cell.map_or(layer.map.span.clone(), |cell| layer.span_of(cell, source))
            }
        }
    }
}
