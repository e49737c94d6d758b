//! Where each changed piece is to be written: in a cell of some layer, or as an `[[instance]]`.
//!
//! The choice is the one a person would make. A legend entry that already says it is best, then a
//! layer at its height, then standing it on what is in the cell. A block at a new height gets a new
//! layer. Only what is off the grid, or far from any map, becomes an `[[instance]]`.

use std::collections::{BTreeMap, BTreeSet};

use super::edit::Change;
use super::piece::{Lift, Member};
use super::sample::Samples;
use super::sheet::{Seat, Sheet};
use super::{Piece, PieceId, Plan, Refusal, Sample};
use crate::editor::text::{Keys, Spot, tidy};
use crate::math::DVec2;
use crate::room::Origin;

/// How good a place in a map is, from the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    InLegend,
    OnLayer,
    OnStack,
    OverLayer,
    UnderLayer,
}

/// The room's maps and instances as they are to be.
pub(super) struct Draft<'a> {
    pub plan: &'a Plan,
    /// The room's layers, and then any new ones.
    pub sheets: Vec<Sheet>,
    /// The `[[instance]]`s that change or go, by their place in the list.
    pub altered: BTreeMap<usize, Option<Keys>>,
    pub added: Vec<Keys>,
    /// What each symbol of the legend says on a layer without a `z`, and on one with.
    pub stacks: [Vec<Vec<Member>>; 2],
    samples: &'a Samples,
}

impl<'a> Draft<'a> {
    pub fn new(plan: &'a Plan, samples: &'a Samples, changes: &[Change]) -> Result<Self, Refusal> {
        let stacks = [false, true]
            .map(|has_z| plan.legend.iter().map(|symbol| plan.members(symbol, has_z)).collect());
        let sheets = Sheet::all(plan);
        let mut draft =
            Self { plan, sheets, altered: BTreeMap::new(), added: Vec::new(), stacks, samples };
        let (mut homeless, mut lifted) = (Vec::new(), BTreeSet::new());
        for Change { old, new, .. } in changes {
            let is_settled = match *old {
                Some(old) => draft.change_in_place(old, new.as_ref())?,
                None => false,
            };
            if !is_settled {
                lifted.extend(*old);
                homeless
                    .extend(new.as_ref().map(|new| (new, old.and_then(|old| plan.symbol(old)))));
            }
        }
        lifted.into_iter().for_each(|piece| draft.lift(piece));
        // From the bottom up, so that a stack that moves is built again as it was.
        homeless.sort_by(|(a, _), (b, _)| a.position.z.total_cmp(&b.position.z));
        for (piece, symbol) in homeless {
            draft.put(piece, symbol)?;
        }
        Ok(draft)
    }

    /// Changes a piece where it is written, and says whether that could be done.
    fn change_in_place(&mut self, id: PieceId, new: Option<&Piece>) -> Result<bool, Refusal> {
        let old = self.plan.piece(id);
        if let Origin::Instance { index, .. } = *self.plan.origin(id) {
            if new != Some(&old) {
                self.altered
                    .insert(index, new.map(|new| self.instance_table(new, self.plan.table(id))));
            }
            return Ok(true);
        }
        let stays =
            |new: &&Piece| (new.position - old.position).map(tidy).abs().max_element() == 0.0;
        let Some(new) = new.filter(stays) else { return Ok(false) };
        if *new != old {
            let height = self.samples.get(self.plan, &new.keys)?.body.height;
            if let Some((seats, index)) = self.seat_of(id) {
                let rise = height - seats[index].height;
                seats[index + 1..].iter_mut().for_each(|above| above.z += rise);
                seats[index].height = height;
                seats[index].member.keys = new.keys.clone();
                if new.is_grounded {
                    seats[index].member.lift = Lift::Ground;
                }
            }
        }
        Ok(true)
    }

    /// The stack that a piece is in, and its place there.
    fn seat_of(&mut self, piece: PieceId) -> Option<(&mut Vec<Seat>, usize)> {
        let &Origin::Cell { layer, row, column, .. } = self.plan.origin(piece) else { return None };
        let seats =
            self.sheets[layer].open(self.plan, Spot { row: row as i64, column: column as i64 });
        let index = seats.iter().position(|seat| seat.piece == Some(piece))?;
        Some((seats, index))
    }

    /// Takes a piece out of its cell. What stood on it keeps its height.
    fn lift(&mut self, piece: PieceId) {
        let &Origin::Cell { layer, .. } = self.plan.origin(piece) else { return };
        let floor = self.sheets[layer].corner.z;
        let Some((seats, index)) = self.seat_of(piece) else { return };
        seats.remove(index);
        let below = seats[..index].last().map_or(floor, Seat::top);
        if let Some(above) = seats.get_mut(index).filter(|above| above.member.lift != Lift::Ground)
        {
            above.member.lift = Lift::Gap(tidy(above.z - below));
        }
    }

    fn put(&mut self, piece: &Piece, symbol: Option<usize>) -> Result<(), Refusal> {
        let sample = self.samples.get(self.plan, &piece.keys)?;
        let keeps_size = |sheet: &Sheet| sample.scale(Some(sheet.cell)) == sample.scale(piece.cell);
        let spots = self.sheets.iter().enumerate().filter(|(_, sheet)| keeps_size(sheet));
        let spots: Vec<_> =
            spots.filter_map(|(index, sheet)| Some((index, sheet.spot_of(piece)?))).collect();
        let fits = spots.iter().filter_map(|&(index, spot)| {
            let sheet = &self.sheets[index];
            let (fit, gap) = self.fit(sheet, spot, piece, &sample)?;
            Some((fit, gap.abs().to_bits(), sheet.distance_to(spot), index, spot))
        });
        let chosen = fits.min().map(|(.., index, spot)| (index, spot));
        let Some((index, spot)) = chosen.or_else(|| self.add_sheet(piece, &sample)) else {
            self.add_instance(piece, &sample);
            return Ok(());
        };
        let sheet = &mut self.sheets[index];
        let floor = sheet.corner.z;
        let seats = sheet.open(self.plan, spot);
        let member = member_over(piece, seats.last().map_or(floor, Seat::top));
        seats.push(Seat {
            member,
            z: piece.position.z,
            height: sample.body.height,
            piece: None,
            symbol,
        });
        Ok(())
    }

    /// How well a piece would go into a cell, and the gap that would be under it.
    fn fit(&self, sheet: &Sheet, spot: Spot, piece: &Piece, sample: &Sample) -> Option<(Fit, f64)> {
        let seats = sheet.seats(self.plan, spot);
        let member = member_over(piece, seats.last().map_or(sheet.corner.z, Seat::top));
        let gap = if let Lift::Gap(gap) = member.lift { gap } else { 0.0 };
        let wanted = || seats.iter().map(|seat| &seat.member).chain([&member]);
        let says_it = |stack: &Vec<Member>| stack.iter().take(seats.len() + 1).eq(wanted());
        let fit = match (seats.is_empty(), gap) {
            _ if self.stacks[usize::from(sheet.has_z)].iter().any(says_it) => Fit::InLegend,
            (true, 0.0) => Fit::OnLayer,
            // It would rise and fall with the ground, which nobody asked for.
            _ if seats.iter().any(|seat| seat.member.lift == Lift::Ground) => return None,
            _ if sample.fills_cell() => return None,
            (false, 0.0..) => Fit::OnStack,
            (true, 0.0..) => Fit::OverLayer,
            (true, _) => Fit::UnderLayer,
            (false, _) => return None,
        };
        Some((fit, gap))
    }

    /// Starts a layer for a piece, if it is on the grid of a near one or is a block on any grid.
    fn add_sheet(&mut self, piece: &Piece, sample: &Sample) -> Option<(usize, Spot)> {
        let keeps_size = |sheet: &Sheet| sample.scale(Some(sheet.cell)) == sample.scale(piece.cell);
        let rise = |sheet: &&Sheet| (sheet.corner.z - piece.position.z).abs();
        let near =
            self.sheets.iter().filter(|sheet| keeps_size(sheet) && sheet.spot_of(piece).is_some());
        let sheet = match near.min_by(|a, b| rise(a).total_cmp(&rise(b))) {
            Some(model) => model.another_for(piece),
            None if sample.fills_cell() => {
                let grids = self.sheets.iter().map(|sheet| (sheet.corner.truncate(), sheet.cell));
                let grids = grids.chain([(DVec2::ZERO, piece.cell.unwrap_or(sample.mask.x))]);
                grids
                    .filter_map(|(corner, cell)| Sheet::at(piece, corner, cell))
                    .find(keeps_size)?
            }
            None => return None,
        };
        let spot = sheet.spot_of(piece)?;
        self.sheets.push(sheet);
        Some((self.sheets.len() - 1, spot))
    }

    fn add_instance(&mut self, piece: &Piece, sample: &Sample) {
        let mut loose = piece.clone();
        let (wanted, own) = (sample.scale(piece.cell), sample.scale(None));
        for (axis, key) in ["xscale", "yscale"].into_iter().enumerate() {
            if wanted[axis] != own[axis] {
                loose.set_number(key, wanted[axis]);
            }
        }
        let always = ["x", "y"].map(|axis| (axis.to_owned(), 0.into()));
        self.added.push(self.instance_table(&loose, &Keys::from_iter(always)));
    }

    fn instance_table(&self, piece: &Piece, old: &Keys) -> Keys {
        let unsaid = self.plan.unsaid(&piece.keys, false);
        let (mut member, before) = (member_over(piece, 0.0), Member::read(old, unsaid));
        member.offset = piece.position.truncate().map(tidy);
        // A number that is as good as it was keeps its digits.
        let same = member.offset.cmpeq(before.offset.map(tidy));
        member.offset = DVec2::select(same, before.offset, member.offset);
        if matches!(before.lift, Lift::Gap(z) if member.lift == Lift::Gap(tidy(z))) {
            member.lift = before.lift;
        }
        member.write(old, unsaid)
    }
}

/// What a table has to say to put `piece` in its place from the height `floor`.
fn member_over(piece: &Piece, floor: f64) -> Member {
    let lift =
        if piece.is_grounded { Lift::Ground } else { Lift::Gap(tidy(piece.position.z - floor)) };
    Member { keys: piece.keys.clone(), offset: piece.offset.truncate(), lift }
}
