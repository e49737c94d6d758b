//! The map that all routes draw together: which place leads to which, and what was taken where.
//!
//! Taking a gem starts a new stage, in which the whole room is unvisited again. The map is what
//! saves exploring it again: it says how far each place is from something worth going to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap};

use super::situation::{PLACE_SIZE, Place};
use crate::math::DVec3;
use crate::world::Id;

/// The cost of going from one place to the next. All the other costs are measured against it.
pub(super) const STRIDE: u32 = 10;
/// What each try from a place adds to the cost of exploring from it.
const WORN: u32 = 12;
/// The cost of exploring at all, where something is known to lie waiting.
const UNKNOWN: u32 = 200;

#[derive(Default)]
struct Spot {
    tries: u32,
    /// The spots that lead here.
    sources: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Atlas {
    numbers: HashMap<Place, usize>,
    places: Vec<Place>,
    spots: Vec<Spot>,
    /// The spots from which each collectable or goal has been reached.
    reached: BTreeMap<Id, BTreeSet<usize>>,
}

impl Atlas {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn contains(&self, place: Place) -> bool {
        self.numbers.contains_key(&place)
    }

    pub fn has_reached(&self, id: Id) -> bool {
        self.reached.contains_key(&id)
    }

    /// A place's index in what [`Self::costs`] gives.
    pub fn number(&mut self, place: Place) -> usize {
        *self.numbers.entry(place).or_insert_with(|| {
            self.places.push(place);
            self.spots.push(Spot::default());
            self.places.len() - 1
        })
    }

    pub fn note_try(&mut self, spot: usize) {
        self.spots[spot].tries += 1;
    }

    pub fn note_way(&mut self, from: Place, to: Place) {
        let (from, to) = (self.number(from), self.number(to));
        if !self.spots[to].sources.contains(&from) {
            self.spots[to].sources.push(from);
        }
    }

    pub fn note_reached(&mut self, id: Id, from: Place) {
        let from = self.number(from);
        self.reached.entry(id).or_default().insert(from);
    }

    /// For each place, the cost of the best thing to do next: going to where one of `aims` was
    /// reached, or to somewhere little tried that is near one.
    pub fn costs(&self, aims: &[(Id, DVec3)]) -> Vec<u32> {
        let exploring = |(place, spot): (&Place, &Spot)| {
            let gaps = aims.iter().map(|&(_, at)| at.distance(place.centre()));
            let gap = gaps.reduce(f64::min).unwrap_or(0.0) / PLACE_SIZE;
            UNKNOWN + spot.tries * WORN + (gap * f64::from(STRIDE) / 2.0) as u32
        };
        let mut costs: Vec<u32> = self.places.iter().zip(&self.spots).map(exploring).collect();
        for &spot in aims.iter().filter_map(|(id, _)| self.reached.get(id)).flatten() {
            costs[spot] = 0;
        }
        let mut open: BinaryHeap<_> = costs.iter().copied().zip(0..).map(Reverse).collect();
        while let Some(Reverse((cost, spot))) = open.pop() {
            let sources: &[usize] =
                if cost == costs[spot] { &self.spots[spot].sources } else { &[] };
            for &source in sources {
                if cost + STRIDE < costs[source] {
                    costs[source] = cost + STRIDE;
                    open.push(Reverse((cost + STRIDE, source)));
                }
            }
        }
        costs
    }
}
