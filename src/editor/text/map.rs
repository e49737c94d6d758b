//! Changing the characters of a map, and growing it to reach them.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Splice, parse_value, spliced, written};
use crate::diagnostic::{Node, Source};
use crate::room::{Layer, characters};

/// A cell of a map. Either number is negative before the first row or column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub row: i64,
    pub column: i64,
}

struct Row {
    /// With its indentation, unless it is blank.
    cells: String,
    /// Whatever is between its last cell and the next row.
    tail: String,
}

/// The text of a map, taken apart into rows.
pub struct MapText<'a> {
    /// What comes before the first row.
    lead_in: &'a str,
    rows: Vec<Row>,
    indentation: &'a str,
    eol: &'static str,
}

impl<'a> MapText<'a> {
    pub fn of(layer: &'a Layer, indentation: &'a str, eol: &'static str) -> Self {
        let text = layer.map.text().unwrap_or_default();
        let starts = layer.rows().skip(1).map(|(start, _)| start).chain([text.len()]);
        let rows = layer.rows().zip(starts).map(|((start, cells), next)| Row {
            cells: cells.to_owned(),
            tail: text[start + cells.len()..next].to_owned(),
        });
        let lead_in = &text[..layer.rows().next().map_or(0, |(start, _)| start)];
        Self { lead_in, rows: rows.collect(), indentation, eol }
    }

    /// A map of dots, with `size` as its count of rows and of columns.
    pub fn blank(size: Spot, indentation: &'a str, eol: &'static str) -> Self {
        let mut map = Self { lead_in: "", rows: Vec::new(), indentation, eol };
        map.rows = (0..size.row).map(|_| map.blank_row(size.column)).collect();
        map
    }

    /// Its count of rows, and of columns in the longest.
    pub fn size(&self) -> Spot {
        let width = |row: &Row| characters(self.cells_of(row)).count() as i64;
        Spot { row: self.rows.len() as i64, column: self.rows.iter().map(width).max().unwrap_or(0) }
    }

    /// Whether every cell is empty.
    pub fn is_blank(&self) -> bool {
        self.rows.iter().all(|row| self.cells_of(row).chars().all(|cell| matches!(cell, '.' | ' ')))
    }

    /// Sets some cells, and gives the cell that is now its first: the map's corner has to move there.
    pub fn paint(&mut self, cells: &BTreeMap<Spot, String>) -> Spot {
        let least = |part: fn(&Spot) -> i64| cells.keys().map(part).fold(0, i64::min);
        let corner = Spot { row: least(|spot| spot.row), column: least(|spot| spot.column) };
        self.grow(corner, cells.keys().next_back().map_or(0, |spot| spot.row + 1));
        let mut by_row = BTreeMap::<usize, Vec<_>>::new();
        for (spot, key) in cells {
            let row = by_row.entry((spot.row - corner.row) as usize).or_default();
            row.push(((spot.column - corner.column) as usize, key.as_str()));
        }
        for (index, changes) in by_row {
            let mut keys: Vec<_> =
                characters(self.cells_of(&self.rows[index])).map(|(_, key)| key).collect();
            for (column, key) in changes {
                keys.resize(keys.len().max(column + 1), ".");
                keys[column] = key;
            }
            self.rows[index].cells = self.indentation.to_owned() + &keys.concat();
        }
        corner
    }

    /// It as the value of a new `map` key.
    pub fn written(&self) -> String {
        let text = self.text();
        let plain = format!("'''{}{text}'''", self.eol);
        if means(&plain, &text) { plain } else { written(&text.into()) }
    }

    /// Makes the string `old` say this map, and leaves as much of it alone as can be.
    pub fn splice_into(&self, old: &Node, source: &Source) -> Splice {
        let (new, quoted) = (self.text(), &source.text()[old.span.clone()]);
        let change = Splice::between(old.text().unwrap_or_default(), &new);
        let span = old.span_within(source, change.span);
        let inside = span.start - old.span.start..span.end - old.span.start;
        let escaped = change.text.replace('\\', "\\\\").replace('"', "\\\"");
        let works = |text: &String| {
            quoted.get(inside.clone()).is_some()
                && means(&spliced(quoted, vec![Splice::replace(inside.clone(), text)]), &new)
        };
        match [change.text, escaped].into_iter().find(works) {
            Some(text) => Splice::replace(span, text),
            None => Splice::replace(old.span.clone(), self.written()),
        }
    }

    fn text(&self) -> String {
        let rows = self.rows.iter().flat_map(|row| [row.cells.as_str(), &row.tail]);
        std::iter::once(self.lead_in).chain(rows).collect()
    }

    fn cells_of<'r>(&self, row: &'r Row) -> &'r str {
        row.cells.get(self.indentation.len()..).unwrap_or_default()
    }

    fn blank_row(&self, width: i64) -> Row {
        let cells = self.indentation.to_owned() + &".".repeat(width.max(1) as usize);
        Row { cells, tail: self.eol.to_owned() }
    }

    /// Adds rows and columns of dots, back to `corner` and down to so many `rows`.
    fn grow(&mut self, corner: Spot, rows: i64) {
        let size = self.size();
        let margin = ".".repeat(-corner.column as usize);
        for row in self.rows.iter_mut().filter(|row| !row.cells.is_empty()) {
            row.cells.insert_str(self.indentation.len(), &margin);
        }
        let width = size.column - corner.column;
        for _ in size.row..rows {
            let mut row = self.blank_row(width);
            // The last row's tail leads up to the closing quotes.
            if let Some(last) = self.rows.last_mut() {
                std::mem::swap(&mut last.tail, &mut row.tail);
            }
            self.rows.push(row);
        }
        let above: Vec<_> = (corner.row..0).map(|_| self.blank_row(width)).collect();
        self.rows.splice(..0, above);
    }
}

/// Whether `quoted` is a TOML string for `text`, whatever their line ends.
fn means(quoted: &str, text: &str) -> bool {
    matches!(parse_value(quoted), Some(Value::String(read)) if read.replace('\r', "") == text.replace('\r', ""))
}
