//! The worlds kept to go back to, and the choice among them.
//!
//! A world is filed by its stage and its hero's place, and again under each change that the player
//! has brought about. So an open door makes the room worth exploring once more, without every
//! combination of doors and crates doing so.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::atlas::STRIDE;
use super::situation::{Fact, Place, Stage};
use super::{Random, Route};
use crate::world::World;

/// How often the best stage is chosen. The rest of the time guards against a dead end.
const BEST_STAGE_CHANCE: f64 = 0.85;
/// How often a change is followed up.
const CHANGE_CHANCE: f64 = 0.35;
/// What each try from a world adds to its cost.
const TRIED: u32 = STRIDE;
/// What each place between the hero and what it has moved adds.
const GAP: u32 = 3 * STRIDE;
/// Beyond so many places from a change, worlds are filed by squares of so many places a side.
const NEAR: f64 = 4.0;
const COARSE: i32 = 4;
/// The worlds that a layer keeps when memory runs short.
const KEPT: usize = 16;

/// A world to go back to.
pub(super) struct Entry {
    pub route: Arc<Route>,
    /// Its place's number in the atlas.
    pub spot: usize,
    pub tries: u32,
}

/// The worlds of one stage that have one change, or any.
#[derive(Default)]
pub(super) struct Layer {
    pub entries: BTreeMap<Place, Entry>,
    tries: u32,
    /// Tries from beside what has changed.
    close_tries: u32,
}

impl Layer {
    /// The most promising world by the atlas's costs, counting this try.
    pub fn take_cheapest(&mut self, costs: &[u32], random: &mut Random) -> Option<&Entry> {
        let cost = |entry: &&mut Entry| {
            costs[entry.spot] + entry.tries * TRIED + random.random_range(0..2 * STRIDE)
        };
        Some(self.entries.values_mut().min_by_key(cost)?.tried())
    }

    /// A little-tried world at some height. Without the height, a wide floor swamps every tower.
    pub fn take_any(&mut self, random: &mut Random) -> Option<&Entry> {
        let mut heights: Vec<i32> = self.entries.keys().map(|place| place.0[2]).collect();
        heights.sort_unstable();
        heights.dedup();
        let height = *heights.choose(random)?;
        let level = self
            .entries
            .iter_mut()
            .filter(|(place, _)| place.0[2] == height)
            .map(|(_, entry)| entry);
        Some(level.min_by_key(|entry| entry.tries * 2 + random.random_range(0..8))?.tried())
    }
}

impl Entry {
    fn tried(&mut self) -> &Self {
        self.tries += 1;
        self
    }
}

/// Where a place is filed under a change: coarsely if it is far from it, or every place that a crate
/// can be pushed to would hold the whole room.
fn shelf(change: Option<Fact>, place: Place) -> Place {
    let is_far = change.is_some_and(|change| change.gap(place) > NEAR);
    let [x, y, z] = place.0;
    let coarse = |at: i32| at - at.rem_euclid(COARSE);
    if is_far { Place([coarse(x), coarse(y), z]) } else { place }
}

#[derive(Default)]
struct Layers {
    by_change: BTreeMap<Option<Fact>, Layer>,
    tries: u32,
}

#[derive(Default)]
pub(super) struct Archive {
    stages: BTreeMap<Stage, Layers>,
}

impl Archive {
    pub fn most_collected(&self) -> usize {
        self.stages.last_key_value().map_or(0, |(stage, _)| stage.collected)
    }

    /// The steps of the shortest way known to a situation.
    pub fn steps_to(&self, stage: Stage, change: Option<Fact>, place: Place) -> Option<u32> {
        let layer = self.stages.get(&stage)?.by_change.get(&change)?;
        Some(layer.entries.get(&shelf(change, place))?.route.script.len())
    }

    /// Files a world unless a shorter way is known, and says whether the situation is new.
    pub fn file(
        &mut self,
        stage: Stage,
        change: Option<Fact>,
        place: Place,
        spot: usize,
        route: &Arc<Route>,
    ) -> bool {
        let layer = self.stages.entry(stage).or_default().by_change.entry(change).or_default();
        let place = shelf(change, place);
        let is_new = !layer.entries.contains_key(&place);
        let entry = layer.entries.entry(place).or_insert_with(|| Entry {
            route: route.clone(),
            spot,
            tries: 0,
        });
        if route.script.len() < entry.route.script.len() {
            (entry.route, entry.spot) = (route.clone(), spot);
        }
        is_new
    }

    /// A stage to work on, mostly the least tried of those with the most collected, and a world in it.
    pub fn choose_stage(&mut self, random: &mut Random) -> Option<(Stage, &World)> {
        let best = self.most_collected();
        let collected = if random.random_bool(BEST_STAGE_CHANCE) {
            best
        } else {
            random.random_range(0..=best)
        };
        let stages = self.stages.iter_mut().filter(|(stage, _)| stage.collected >= collected);
        let (&stage, layers) =
            stages.min_by_key(|(stage, layers)| (stage.collected, layers.tries))?;
        layers.tries += 1;
        Some((stage, &layers.by_change.get(&None)?.entries.values().next()?.route.world))
    }

    pub fn choose_layer(&mut self, stage: Stage, random: &mut Random) -> Option<&mut Layer> {
        let layers = &mut self.stages.get_mut(&stage)?.by_change;
        let skipped = usize::from(layers.len() > 1 && random.random_bool(CHANGE_CHANCE));
        let count = if skipped == 0 { 1 } else { usize::MAX };
        // A change that lasts spreads over many places, and earns tries in proportion.
        let wear = |layer: &&mut Layer| layer.tries as usize * 16 / (layer.entries.len() + 2);
        let layer = layers.values_mut().skip(skipped).take(count).min_by_key(wear)?;
        layer.tries += 1;
        Some(layer)
    }

    /// A world whose hero is beside something that it has moved, since a crate that has come one
    /// place further can be taken on only from there. Changes near one of `aims` get the most tries.
    pub fn take_beside_change(
        &mut self,
        stage: Stage,
        aims: &[Place],
        random: &mut Random,
    ) -> Option<&Entry> {
        let layers = self.stages.get_mut(&stage)?.by_change.iter_mut();
        let changed = layers.filter_map(|(&change, layer)| Some((change?, layer)));
        let (change, layer) = changed.min_by_key(|(change, layer)| {
            let gap = aims.iter().map(|&aim| change.gap(aim) as u64).min().unwrap_or(0);
            u64::from(layer.close_tries + 1).saturating_mul((gap + NEAR as u64).pow(2))
        })?;
        layer.close_tries += 1;
        let cost = |(place, entry): &(&Place, &mut Entry)| {
            let gap = (change.gap(**place) * f64::from(GAP)) as u32;
            gap + entry.tries * TRIED + random.random_range(0..2 * GAP)
        };
        Some(layer.entries.iter_mut().min_by_key(cost)?.1.tried())
    }

    /// Forgets worlds until at most `limit` are left: first those of early stages, and in a stage
    /// those that are far from their change or much tried.
    pub fn shrink_to(&mut self, limit: usize) {
        let layers = self.stages.values().flat_map(|layers| layers.by_change.values());
        // A world that is filed in several layers is held once.
        let share = |entry: &Entry| 1.0 / Arc::strong_count(&entry.route) as f64;
        let worlds: f64 = layers.flat_map(|layer| layer.entries.values()).map(share).sum();
        let mut excess = worlds - limit as f64;
        let layers = self.stages.values_mut().flat_map(|layers| layers.by_change.iter_mut().rev());
        for (change, layer) in layers {
            if excess <= 0.0 {
                break;
            }
            let rank = |(&place, entry): (&Place, &Entry)| {
                (change.map(|change| change.gap(place) as u32), entry.tries, place)
            };
            let mut places: Vec<_> = layer.entries.iter().map(rank).collect();
            places.sort_unstable();
            for (.., place) in places.into_iter().skip(KEPT).rev() {
                if excess > 0.0 {
                    excess -= layer.entries.remove(&place).as_ref().map_or(0.0, share);
                }
            }
        }
    }
}
