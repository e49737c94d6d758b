//! The five shipped missions.

use zfloor::prelude::*;

use super::pilot;
use crate::support;

const MISSIONS: [&str; 5] = [
    "space/01-first-contact",
    "space/02-rock-garden",
    "space/03-wingmen",
    "space/04-the-gauntlet",
    "space/05-dreadnought",
];
/// Five minutes.
const LIMIT: u32 = 18_000;

fn fly(mission: &str, seed: u32, mut pilot: impl FnMut(&World) -> Input) -> World {
    let mut world = support::room(mission).start(seed);
    while world.outcome() == Outcome::Playing && world.steps() < LIMIT {
        world.step(pilot(&world));
    }
    world
}

#[test]
fn a_careful_pilot_wins_each_mission() {
    for mission in MISSIONS {
        assert_eq!(fly(mission, 0, pilot::careful()).outcome(), Outcome::Won, "{mission}");
    }
}

#[test]
fn only_holding_fire_loses_each_mission() {
    for mission in MISSIONS {
        assert_eq!(fly(mission, 0, |_| Button::Fire.into()).outcome(), Outcome::Lost, "{mission}");
    }
}

#[test]
fn fights_look_as_they_should() {
    support::compare_picture(MISSIONS[0], 258, "space-first-kill");
    support::compare_picture(MISSIONS[2], 300, "space-wingmen");
}

#[test]
#[ignore = "prints how often each pilot wins, for tuning the missions"]
fn survey_difficulty() {
    for mission in MISSIONS {
        let survey = |label: &str, fly: &dyn Fn(u32) -> World| {
            let ends: Vec<World> = (0..20).map(fly).collect();
            let count = |outcome| ends.iter().filter(|end| end.outcome() == outcome).count();
            let seconds = ends.iter().map(World::seconds).sum::<f64>() / ends.len() as f64;
            let (won, lost) = (count(Outcome::Won), count(Outcome::Lost));
            println!("{mission}, {label}: {won} won, {lost} lost, {seconds:.0} s on average");
        };
        survey("careful", &|seed| fly(mission, seed, pilot::careful()));
        survey("only firing", &|seed| fly(mission, seed, |_| Button::Fire.into()));
    }
}

#[test]
#[ignore = "rewrites the replays in rooms/space"]
fn regenerate_replays() {
    MISSIONS.into_iter().for_each(|mission| support::record(mission, pilot::careful()));
}
