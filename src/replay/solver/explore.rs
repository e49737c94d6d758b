//! The search for rooms with things to gather and a goal to reach.

use std::sync::Arc;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::archive::Archive;
use super::atlas::Atlas;
use super::moves::{Move, Moves};
use super::situation::{Fact, PLACE_SIZE, Place, Stage, Survey};
use super::{Progress, Random, Route};
use crate::world::{Id, Role, World};

/// Rollouts between one look at the archive and the next.
const BATCH: usize = 24;
/// The least steps in a rollout, which then goes on until the hero has landed.
const ROLLOUT_STEPS: u32 = 45;
/// The most.
const MAX_ROLLOUT_STEPS: u32 = 240;
/// A hero that goes this many pixels in a step has been sent back, or through a portal.
const TELEPORT: f64 = 3.0 * PLACE_SIZE;
/// How often a world is chosen by the atlas and not at random.
const GUIDED_CHANCE: f64 = 0.7;
/// How often one is chosen for having its hero beside something that it has moved.
const BESIDE_CHANCE: f64 = 0.4;
/// A known situation is filed again if it is reached this many steps sooner.
const WORTHWHILE_SAVING: u32 = 30;
/// Roughly the bytes that the archive may take.
const MEMORY: usize = 600 << 20;
/// Batches between one check of that and the next.
const SHRINK_GAP: u32 = 8;
/// The most collectables and goals that guide the search at once.
const MAX_AIMS: usize = 32;

/// A situation worth keeping that a rollout came to.
struct Find {
    stage: Stage,
    place: Place,
    changes: Vec<Fact>,
    route: Arc<Route>,
    by: Move,
}

/// All that one rollout learned.
#[derive(Default)]
struct Findings {
    finds: Vec<Find>,
    ways: Vec<(Place, Place)>,
    reached: Vec<(Id, Place)>,
    win: Option<Route>,
    steps: u32,
}

pub(super) struct Explorer<'a> {
    survey: &'a Survey,
    archive: Archive,
    atlas: Atlas,
    capacity: usize,
    batches: u32,
    best_score: u64,
    pub steps: u64,
}

impl<'a> Explorer<'a> {
    pub fn new(start: &Route, survey: &'a Survey) -> Self {
        let (mut archive, mut atlas) = (Archive::default(), Atlas::default());
        let hero = start.world.hero().and_then(|hero| start.world.body_of(hero));
        let place = Place::of(hero.map(|hero| hero.position()).unwrap_or_default());
        archive.file(
            survey.stage(&start.world),
            None,
            place,
            atlas.number(place),
            &Arc::new(start.clone()),
        );
        let capacity = MEMORY / start.world.clone_size();
        Self { survey, archive, atlas, capacity, batches: 0, best_score: 0, steps: 0 }
    }

    /// Runs a batch of rollouts, and gives a win if one came of it.
    pub fn advance(&mut self, moves: &mut Moves, random: &mut Random) -> Option<Route> {
        let starts = self.choose_starts(random);
        self.batches += 1;
        if self.batches < 8 || self.batches.is_multiple_of(32) {
            moves.probe(&starts.last()?.0, random);
        }
        let roll_out = |(route, seed): &(Arc<Route>, u64)| {
            self.roll_out(route, moves, &mut Random::seed_from_u64(*seed))
        };
        let all: Vec<Findings> = starts.par_iter().map(roll_out).collect();
        let wins: Vec<Route> =
            all.into_iter().filter_map(|findings| self.learn(findings, moves)).collect();
        if self.batches.is_multiple_of(SHRINK_GAP) {
            self.archive.shrink_to(self.capacity);
        }
        wins.into_iter().min_by_key(|win| win.script.len())
    }

    pub fn progress(&self, elapsed: Duration) -> Progress {
        let collected = (self.archive.most_collected(), self.survey.collectables.len());
        Progress {
            elapsed,
            steps: self.steps,
            places: self.atlas.len(),
            collected,
            score: self.best_score,
        }
    }

    pub fn unreached(&self) -> Vec<Id> {
        let aims = self.survey.collectables.iter().chain(&self.survey.goals);
        aims.copied().filter(|&id| !self.atlas.has_reached(id)).collect()
    }

    /// Worlds of one stage to go on from, each with a seed.
    fn choose_starts(&mut self, random: &mut Random) -> Vec<(Arc<Route>, u64)> {
        let Some((stage, world)) = self.archive.choose_stage(random) else { return Vec::new() };
        let aims = self.survey.aims(world).into_iter().take(MAX_AIMS);
        let aims: Vec<_> =
            aims.filter_map(|id| Some((id, world.body_of(id)?.position()))).collect();
        let (costs, mut starts) = (self.atlas.costs(&aims), Vec::new());
        let aim_places: Vec<Place> = aims.iter().map(|&(_, at)| Place::of(at)).collect();
        for _ in 0..BATCH {
            if random.random_bool(BESIDE_CHANCE)
                && let Some(entry) = self.archive.take_beside_change(stage, &aim_places, random)
            {
                starts.push((entry.route.clone(), random.random()));
                continue;
            }
            let Some(layer) = self.archive.choose_layer(stage, random) else { continue };
            let entry = match random.random_bool(GUIDED_CHANCE) {
                true => layer.take_cheapest(&costs, random),
                false => layer.take_any(random),
            };
            let Some(entry) = entry else { continue };
            self.atlas.note_try(entry.spot);
            starts.push((entry.route.clone(), random.random()));
        }
        starts
    }

    fn roll_out(&self, start: &Route, moves: &Moves, random: &mut Random) -> Findings {
        let (mut route, mut findings) = (start.clone(), Findings::default());
        let mut last = Place::of_hero(&route.world);
        let mut count = route.world.instance_number(Role::Collectable);
        loop {
            let by = moves.choose(&route.world, random);
            for step in 1..=by.steps {
                route.step(by.input);
                findings.steps += 1;
                let (world, place) = (&route.world, Place::of_hero(&route.world));
                let has_teleported = has_teleported(world);
                if let Some(from) = last {
                    self.note_reached(&start.world, world, from, &mut count, &mut findings);
                }
                if route.is_over()
                    || has_teleported && place.is_none_or(|place| self.atlas.contains(place))
                {
                    findings.win = route.is_won().then_some(route);
                    return findings;
                }
                if let Some(place) = place.filter(|_| place != last || step == by.steps) {
                    findings.ways.extend(last.map(|last| (last, place)));
                    findings.finds.extend(self.consider(&route, place, by));
                    last = Some(place);
                }
            }
            let has_landed = Place::of_hero(&route.world).is_some();
            if findings.steps >= if has_landed { ROLLOUT_STEPS } else { MAX_ROLLOUT_STEPS } {
                return findings;
            }
        }
    }

    /// Notes the collectables that have just gone, and the goals that the hero touches.
    fn note_reached(
        &self,
        start: &World,
        world: &World,
        from: Place,
        count: &mut usize,
        findings: &mut Findings,
    ) {
        let left = world.instance_number(Role::Collectable);
        if std::mem::replace(count, left) != left {
            for &id in &self.survey.collectables {
                let is_noted = findings.reached.iter().any(|&(noted, _)| noted == id);
                if start.instance_exists(id) && !world.instance_exists(id) && !is_noted {
                    findings.reached.push((id, from));
                }
            }
        }
        let Some(hero) = world.hero().and_then(|hero| world.bounds_of(hero)) else { return };
        let touched = self
            .survey
            .goals
            .iter()
            .filter(|&&id| world.bounds_of(id).is_some_and(|goal| goal.touches(hero)));
        findings.reached.extend(touched.map(|&id| (id, from)));
    }

    /// The situation as a find, if it is new in some layer or was reached much sooner.
    fn consider(&self, route: &Route, place: Place, by: Move) -> Option<Find> {
        let (stage, steps) = (self.survey.stage(&route.world), route.script.len());
        let changes: Vec<Fact> = self.survey.changes(&route.world).collect();
        let mut known = layers(&changes).map(|change| self.archive.steps_to(stage, change, place));
        let is_worth_keeping =
            known.any(|known| known.is_none_or(|known| steps + WORTHWHILE_SAVING < known));
        drop(known);
        is_worth_keeping.then(|| Find { stage, place, changes, route: Arc::new(route.clone()), by })
    }

    fn learn(&mut self, findings: Findings, moves: &mut Moves) -> Option<Route> {
        self.steps += u64::from(findings.steps);
        findings.ways.into_iter().for_each(|(from, to)| self.atlas.note_way(from, to));
        findings.reached.into_iter().for_each(|(id, from)| self.atlas.note_reached(id, from));
        for Find { stage, place, changes, route, by } in findings.finds {
            self.best_score = self.best_score.max(route.world.score());
            let spot = self.atlas.number(place);
            for change in layers(&changes) {
                if self.archive.file(stage, change, place, spot, &route) && change.is_none() {
                    moves.reward(by);
                }
            }
        }
        findings.win
    }
}

/// The layers that a world with these changes belongs in.
fn layers(changes: &[Fact]) -> impl Iterator<Item = Option<Fact>> {
    std::iter::once(None).chain(changes.iter().copied().map(Some))
}

pub(super) fn has_teleported(world: &World) -> bool {
    let hero = world.hero().and_then(|hero| world.body_of(hero));
    hero.is_some_and(|hero| hero.position().distance(hero.previous()) > TELEPORT)
}
