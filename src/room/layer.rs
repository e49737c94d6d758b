//! A layer: a map of characters, and where in the room its cells are.

use schemars::JsonSchema;
use serde::Deserialize;
use unicode_segmentation::UnicodeSegmentation;

use super::load::Loader;
use crate::diagnostic::{Data, Node, Shape, Source, Span};
use crate::math::{DVec3, MAX_COORDINATE, dvec3};

/// A map of characters. Each one that is in the legend makes instances in its cell.
#[derive(Deserialize, JsonSchema)]
pub(super) struct LayerKeys {
    /// Rows of characters between `'''` and `'''`. `.` and space are empty.
    #[serde(default, rename = "map")]
    _map: String,
    /// Where the map's left edge is, in pixels.
    #[serde(default)]
    #[schemars(range(min = -MAX_COORDINATE, max = MAX_COORDINATE))]
    x: f64,
    /// Where the map's top edge is, in pixels.
    #[serde(default)]
    #[schemars(range(min = -MAX_COORDINATE, max = MAX_COORDINATE))]
    y: f64,
    /// The height that its instances stand at, in pixels.
    #[schemars(range(min = -MAX_COORDINATE, max = MAX_COORDINATE))]
    z: Option<f64>,
    /// The side of a cell, in pixels.
    #[serde(default = "default_cell")]
    #[schemars(range(min = 1, max = MAX_COORDINATE))]
    cell: f64,
}

fn default_cell() -> f64 {
    16.0
}

impl Default for LayerKeys {
    fn default() -> Self {
        Self { _map: String::new(), x: 0.0, y: 0.0, z: None, cell: default_cell() }
    }
}

/// One `[[layer]]`.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    /// The corner of the first row's first cell.
    pub position: DVec3,
    /// The side of a cell, in pixels.
    pub cell: f64,
    /// The `map` value. A layer without one has no text here.
    pub map: Node,
    /// Whether it gives a `z`, which then holds for objects that would stand on the ground.
    pub has_z: bool,
    /// Bytes of the map's text that come before its first row.
    lead_in: usize,
    /// Bytes of indentation that are dropped from each row.
    dropped: usize,
}

/// A character of a map that is not empty.
#[derive(Clone, Copy)]
pub(crate) struct Cell<'a> {
    pub row: usize,
    pub column: usize,
    /// What a reader sees as one character, which may be several code points.
    pub key: &'a str,
    /// Where it is in the map's text.
    offset: usize,
}

/// The characters of a row or a legend key, each with its offset.
pub(crate) fn characters(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let rest = &text[offset..];
        // Most maps are ASCII, which needs no look-up in Unicode's tables.
        let is_plain = rest.bytes().take(2).all(|byte| byte.is_ascii());
        let key = if is_plain { rest.get(..1)? } else { rest.graphemes(true).next()? };
        offset += key.len();
        Some((offset - key.len(), key))
    })
}

/// Whether a map's character makes nothing.
pub(crate) fn is_empty_cell(key: &str) -> bool {
    matches!(key, "." | " ")
}

const BLANKS: [char; 3] = [' ', '\t', '\r'];

impl Layer {
    fn new(keys: &LayerKeys, map: Node, source: &Source) -> Self {
        // TOML drops a line end right after the quotes, but not one that spaces come before.
        let starts_beside_quotes = map.span_within(source, 0..0).start == map.span.start + 3;
        let first_line = map.text().and_then(|text| text.split_once('\n')).map(|(line, _)| line);
        let blank =
            first_line.filter(|line| starts_beside_quotes && line.trim_matches(BLANKS).is_empty());
        let lead_in = blank.map_or(0, |line| line.len() + 1);
        let position = dvec3(keys.x, keys.y, keys.z.unwrap_or(0.0));
        Self { position, cell: keys.cell, map, has_z: keys.z.is_some(), lead_in, dropped: 0 }
    }

    /// Each row as written, but for blanks at its end, with its offset in the map's text.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &str)> {
        let text = &self.map.text().unwrap_or_default()[self.lead_in..];
        text.trim_end_matches(BLANKS).split_terminator('\n').scan(self.lead_in, |next, row| {
            let offset = *next;
            *next += row.len() + 1;
            Some((offset, row.trim_end_matches(BLANKS)))
        })
    }

    /// The cells that are not empty, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.rows().enumerate().flat_map(|(row, written)| self.cells_in(row, written))
    }

    /// The cells of one row that are not empty.
    pub fn cells_of_row(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        self.cells_in(row, self.rows().nth(row).unwrap_or_default())
    }

    fn cells_in<'a>(
        &self,
        row: usize,
        (start, text): (usize, &'a str),
    ) -> impl Iterator<Item = Cell<'a>> {
        let columns = characters(text.get(self.dropped..).unwrap_or_default()).enumerate();
        let start = start + self.dropped;
        let cells =
            columns.map(move |(column, (at, key))| Cell { row, column, key, offset: start + at });
        cells.filter(|cell| !is_empty_cell(cell.key))
    }

    /// The middle of a cell, at the layer's z.
    pub fn centre(&self, row: usize, column: usize) -> DVec3 {
        self.position + dvec3(column as f64 + 0.5, row as f64 + 0.5, 0.0) * self.cell
    }

    /// Where a cell's character is in the file.
    pub fn span_of(&self, cell: Cell, source: &Source) -> Span {
        self.map.span_within(source, cell.offset..cell.offset + cell.key.len())
    }

    /// The indentation that all its rows share, unless all are blank.
    pub(super) fn indentation(&self) -> Option<&str> {
        let rows = self.rows().map(|(_, row)| row).filter(|row| !row.is_empty());
        rows.map(|row| &row[..row.len() - row.trim_start_matches([' ', '\t']).len()])
            .reduce(shared_start)
    }
}

impl Loader<'_> {
    /// Reads every `[[layer]]`, and drops the indentation common to all rows of all of them.
    pub fn read_layers(&mut self, list: Option<Node>) {
        let shape = Shape::of::<LayerKeys>();
        for mut table in self.tables_of("layer", list) {
            self.take_misplaced_keys(&mut table);
            let values = self.checker.check("layer", &table, &shape);
            let keys = values.and_then(|values| serde_json::from_value(values).ok());
            let blank = Node { span: table.span.clone(), data: Data::Text(String::new()) };
            let map = table.take("map").map_or(blank, |entry| entry.value);
            // A layer with a bad key is still read, for the mistakes in its map.
            let layer = Layer::new(&keys.unwrap_or_default(), map, &self.checker.source);
            self.layout.layers.push(layer);
        }

        let common = self.layout.layers.iter().filter_map(Layer::indentation).reduce(shared_start);
        self.layout.indentation = common.unwrap_or_default().to_owned();
        for layer in &mut self.layout.layers {
            layer.dropped = self.layout.indentation.len();
        }
    }
}

fn shared_start<'a>(a: &'a str, b: &str) -> &'a str {
    &a[..a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()]
}
