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

/// How often the best stage is chosen. The rest of the time guards against a dead end.
const BEST_STAGE_CHANCE: f64 = 0.85;
/// How often a change is followed up.
const CHANGE_CHANCE: f64 = 0.35;
/// What each try from a world adds to its cost.
const TRIED: u32 = STRIDE;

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
        Some(
            self.stages
                .get(&stage)?
                .by_change
                .get(&change)?
                .entries
                .get(&place)?
                .route
                .script
                .len(),
        )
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
        let is_new = !layer.entries.contains_key(&place);
        let entry = layer.entries.entry(place).or_insert_with(|| Entry {
            route: route.clone(),
            spot,
            tries: 0,
        });
        if route.script.len() < entry.route.script.len() {
            entry.route = route.clone();
        }
        is_new
    }

    /// A stage to work on: mostly the least tried of those with the most collected.
    pub fn choose_stage(&mut self, random: &mut Random) -> Option<Stage> {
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
        Some(stage)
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

    /// Forgets the most tried worlds of the earliest stages until at most `limit` are left.
    pub fn shrink_to(&mut self, limit: usize) {
        let layers = self.stages.values().flat_map(|layers| layers.by_change.values());
        let mut excess =
            layers.map(|layer| layer.entries.len()).sum::<usize>().saturating_sub(limit);
        for layer in self.stages.values_mut().flat_map(|layers| layers.by_change.values_mut()) {
            if excess == 0 {
                break;
            }
            let mut places: Vec<_> =
                layer.entries.iter().map(|(&place, entry)| (entry.tries, place)).collect();
            places.sort_unstable();
            // One is kept, so that no stage is lost for good.
            for (_, place) in places.into_iter().skip(1).rev().take(excess) {
                layer.entries.remove(&place);
                excess -= 1;
            }
        }
    }
}
