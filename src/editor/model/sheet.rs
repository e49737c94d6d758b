//! A layer while an edit is being worked out: its grid, and the cells that have been touched.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::piece::Member;
use super::{Piece, PieceId, Plan};
use crate::editor::text::{MapText, Spot, tidy};
use crate::math::{DVec2, DVec3, MAX_COORDINATE};

/// The most cells that a map grows by at once. What is farther is not worth the dots.
const REACH: i64 = 32;
/// A new layer copies the size of one that has at most so many rows and columns, to line up with it.
const MAX_COPIED: i64 = 64;
/// A piece this many pixels from the middle of a cell is in it.
const SLACK: f64 = 1e-4;

/// One piece of a cell's stack.
#[derive(Clone)]
pub(super) struct Seat {
    pub member: Member,
    pub z: f64,
    pub height: f64,
    /// The piece that has been here since before the edit.
    pub piece: Option<PieceId>,
    /// The legend's symbol that it was written with before.
    pub symbol: Option<usize>,
}

impl Seat {
    pub fn top(&self) -> f64 {
        self.z + self.height
    }
}

pub(super) struct Sheet {
    /// Which of the room's layers it is, unless it is new.
    pub layer: Option<usize>,
    pub corner: DVec3,
    pub cell: f64,
    pub has_z: bool,
    /// Its rows and columns before the edit.
    pub size: Spot,
    /// What is to be in each cell that has been touched, from the bottom up.
    pub touched: BTreeMap<Spot, Vec<Seat>>,
    /// Its first and last cell, with those touched. A layer without a `map` has none.
    extent: Option<(Spot, Spot)>,
}

impl Sheet {
    pub fn all(plan: &Plan) -> Vec<Self> {
        let layout = plan.room.layout();
        let sheets = layout.layers.iter().enumerate().map(|(index, layer)| {
            let size = MapText::of(layer, &layout.indentation, "\n").size();
            let has_map =
                plan.layer_tables().get(index).is_some_and(|table| table.get("map").is_some());
            let blank = Self::blank(layer.position, layer.cell, size);
            Self {
                layer: Some(index),
                has_z: layer.has_z,
                extent: blank.extent.filter(|_| has_map),
                ..blank
            }
        });
        sheets.collect()
    }

    fn blank(corner: DVec3, cell: f64, size: Spot) -> Self {
        let last = Spot { row: size.row.max(1) - 1, column: size.column.max(1) - 1 };
        let extent = Some((Spot::default(), last));
        Self {
            layer: None,
            corner,
            cell,
            has_z: corner.z != 0.0,
            size,
            touched: BTreeMap::new(),
            extent,
        }
    }

    /// A new layer of the one cell that `piece` is in, if it is on the grid from `corner`.
    pub fn at(piece: &Piece, corner: DVec2, cell: f64) -> Option<Self> {
        let spot = spot_on_grid(piece, corner, cell)?;
        let corner = corner + DVec2::new(spot.column as f64, spot.row as f64) * cell;
        Some(Self::blank(
            corner.extend(floor_for(piece)).map(tidy),
            cell,
            Spot { row: 1, column: 1 },
        ))
    }

    /// A new layer on this one's grid, at the height of `piece`.
    pub fn another_for(&self, piece: &Piece) -> Self {
        let is_large = self.size.row.max(self.size.column) > MAX_COPIED;
        let small = Self::at(piece, self.corner.truncate(), self.cell);
        let is_far = || {
            let spot = spot_on_grid(piece, self.corner.truncate(), self.cell).unwrap_or_default();
            Self::blank(self.corner, self.cell, self.size).distance_to(spot) > REACH
        };
        let copy = || Self::blank(self.corner.with_z(floor_for(piece)), self.cell, self.size);
        small.filter(|_| is_large || is_far()).unwrap_or_else(copy)
    }

    /// The cell that `piece` is in, if it is on the grid and within reach.
    pub fn spot_of(&self, piece: &Piece) -> Option<Spot> {
        spot_on_grid(piece, self.corner.truncate(), self.cell)
            .filter(|&spot| self.distance_to(spot) <= REACH)
    }

    /// How many cells it would have to grow by to hold `spot`.
    pub fn distance_to(&self, spot: Spot) -> i64 {
        self.extent.map_or(i64::MAX, |(first, last)| {
            let beyond = [
                first.row - spot.row,
                spot.row - last.row,
                first.column - spot.column,
                spot.column - last.column,
            ];
            beyond.into_iter().fold(0, i64::max)
        })
    }

    /// What is in a cell by now.
    pub fn seats(&self, plan: &Plan, spot: Spot) -> Cow<'_, [Seat]> {
        if let Some(seats) = self.touched.get(&spot) {
            return seats.into();
        }
        let pieces =
            self.layer.map(|layer| plan.stack(layer, spot)).unwrap_or_default().map(PieceId);
        let seat = |piece| {
            let (body, symbol) = (plan.body(piece), plan.symbol(piece));
            Seat {
                member: plan.member(piece),
                z: body.z,
                height: body.height,
                piece: Some(piece),
                symbol,
            }
        };
        pieces.map(seat).collect()
    }

    /// A cell, to be changed.
    pub fn open(&mut self, plan: &Plan, spot: Spot) -> &mut Vec<Seat> {
        if let Some((first, last)) = &mut self.extent {
            *first = Spot { row: first.row.min(spot.row), column: first.column.min(spot.column) };
            *last = Spot { row: last.row.max(spot.row), column: last.column.max(spot.column) };
        }
        let seats = self.seats(plan, spot).into_owned();
        self.touched.entry(spot).or_insert(seats)
    }
}

fn floor_for(piece: &Piece) -> f64 {
    if piece.is_grounded { 0.0 } else { tidy(piece.position.z) }
}

fn spot_on_grid(piece: &Piece, corner: DVec2, cell: f64) -> Option<Spot> {
    let place = (piece.position - piece.offset).truncate();
    let cells = (place - corner) / cell - 0.5;
    let is_on = (cells - cells.round()).abs().max_element() * cell < SLACK
        && place.abs().max_element() <= MAX_COORDINATE;
    is_on.then(|| Spot { row: cells.y.round() as i64, column: cells.x.round() as i64 })
}
