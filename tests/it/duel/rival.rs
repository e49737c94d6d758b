//! The rival's state machine.

use zfloor::Harness;
use zfloor::internals::games::Spell;
use zfloor::prelude::*;

use super::{HERO, field, reach, state, strike};

const WALL: &str = "object = 'block', x = 200, yscale = 12, height = 200";

/// A rival 400 ahead of the hero, with further keys, and other instances.
fn facing(keys: &str, others: &[&str]) -> Harness {
    let rival = format!("object = 'rival', name = 'foe', x = 400, {keys}");
    field(&[&[HERO, &rival], others].concat())
}

#[test]
fn it_attacks_only_a_player_in_its_cone_in_range_and_in_sight() {
    assert_eq!(state(facing("direction = 180", &[]).wait(1), "foe"), "attack");
    for (keys, others) in [
        ("direction = 0", &[][..]),
        ("direction = 180, sight_range = 390", &[]),
        ("direction = 180", &[WALL]),
    ] {
        let mut duel = facing(keys, others);
        assert!((0..400).all(|_| state(duel.wait(1), "foe") == "wait"), "{keys}");
    }
}

#[test]
fn its_scan_finds_a_player_just_outside_the_cone() {
    assert!(reach(&mut facing("direction = 90", &[]), "foe", "attack", 120) > 20);
}

#[test]
fn it_casts_as_the_player_does_and_kills_one_who_stands_still() {
    let mut duel = facing("direction = 180", &[]);
    duel.wait(2);
    assert_eq!(
        duel.until(60, Input::default(), |world| world.instance_exists(Target::of::<Spell>())),
        47
    );
    assert_eq!(duel.body("foe").x, 400.0);
    reach(&mut duel, "hero", "hurt", 40);
    duel.until(600, Input::default(), |world| world.outcome() == Outcome::Lost);
    assert_eq!(state(duel.wait(1), "foe"), "wait");
}

#[test]
fn it_waits_again_when_it_has_lost_the_player() {
    let mut duel = facing("direction = 180, memory = 1, sight_range = 450", &[]);
    reach(&mut duel, "foe", "attack", 1);
    duel.act("hero", |cx| cx.body_mut().x = -700.0);
    assert_eq!(reach(&mut duel, "foe", "wait", 90), 61);
}

#[test]
fn a_spell_that_it_sees_coming_makes_it_dodge_and_then_wait() {
    for y in [-6, 6] {
        let spell = format!("object = 'spell', z = 34, y = {y}");
        let mut duel = field(&["object = 'rival', name = 'foe', x = 400, direction = 180", &spell]);
        reach(&mut duel, "foe", "escape", 5);
        reach(&mut duel, "foe", "wait", 40);
        assert_eq!(duel.wait(20).vars("foe")["health"], 2);
        assert!(duel.body("foe").y * f64::from(y) < 0.0, "it steps to the nearer side");
    }
}

#[test]
fn it_dodges_between_casts_and_goes_back_to_the_attack() {
    let mut duel = facing("direction = 180, cast_time = 0.1, rest_time = 60, walk_speed = 20", &[]);
    assert_eq!(state(duel.play("70; 1 fire"), "foe"), "attack");
    reach(&mut duel, "foe", "escape", 60);
    reach(&mut duel, "foe", "attack", 200);
}

#[test]
fn it_cannot_dodge_while_casting_or_what_comes_from_behind() {
    for keys in ["direction = 180, cast_time = 5", "direction = 0"] {
        let mut duel = facing(keys, &[]);
        assert_ne!(state(duel.play("1 fire; 70"), "foe"), "escape");
        assert_eq!(duel.wait(20).vars("foe")["health"], 1, "{keys}");
        assert_eq!(state(&duel, "foe"), "escape");
    }
}

#[test]
fn hurt_it_runs_for_cover() {
    let rock = "object = 'rock', x = 350, y = 130, size = [110, 110], height = 110";
    let mut duel = facing("direction = 180, cast_time = 5", &[rock]);
    duel.play("1 fire");
    reach(&mut duel, "foe", "escape", 100);
    let foe = duel.wait(125).body("foe").centre();
    assert!(duel.cast_line(duel.body("hero").centre(), foe, Target::SOLID).is_some(), "{foe}");
}

#[test]
fn an_impact_kills_it_in_any_living_state_and_the_body_stays() {
    for (keys, hits, before) in [
        ("direction = 0, health = 1", 0, "wait"),
        ("direction = 180, health = 1", 0, "attack"),
        ("direction = 0", 1, "escape"),
    ] {
        let mut duel = facing(keys, &[]);
        duel.wait(3);
        (0..hits).for_each(|_| strike(&mut duel, "foe"));
        assert_eq!(state(&duel, "foe"), before);
        strike(&mut duel, "foe");
        assert_eq!((state(&duel, "foe").as_str(), duel.outcome()), ("die", Outcome::Playing));
        assert_eq!(reach(&mut duel, "foe", "dead", 90), 70);
        assert_eq!(duel.outcome(), Outcome::Won);
        assert_eq!(state(duel.wait(300), "foe"), "dead");
    }
}

#[test]
fn the_room_is_won_only_when_every_rival_is_dead() {
    let mut duel =
        facing("health = 1", &["object = 'rival', name = 'last', x = 400, y = 200, health = 1"]);
    strike(&mut duel, "foe");
    assert_eq!(duel.wait(100).outcome(), Outcome::Playing);
    strike(&mut duel, "last");
    assert_eq!(duel.wait(100).outcome(), Outcome::Won);
}

#[test]
fn one_that_falls_out_of_the_room_dies() {
    let mut duel = facing("y = 600, z = 0", &[]);
    reach(&mut duel, "foe", "dead", 300);
}

#[test]
fn out_of_patience_it_hunts_round_a_wall_or_blasts_through_one() {
    let dam =
        "object = 'rock', form = 'slab', x = 200, size = [40, 900], height = 150, roughness = 0";
    for wall in [WALL, dam] {
        let mut duel = facing("direction = 0, patience = 1", &[wall]);
        reach(&mut duel, "hero", "hurt", 2400);
    }
}

#[test]
fn a_trade_of_last_blows_is_a_loss() {
    let foe = "object = 'rival', name = 'foe', x = 400, health = 1";
    let mut duel = field(&[&format!("{HERO}, health = 1"), foe]);
    strike(&mut duel, "foe");
    strike(duel.wait(10), "hero");
    assert_eq!(duel.wait(300).outcome(), Outcome::Lost);
}

#[test]
fn only_the_players_own_hits_score() {
    let mut duel = facing("health = 1, walk_speed = 0", &[]);
    let mut by_another = duel.clone();
    strike(&mut by_another, "foe");
    duel.play("1 fire; 90");
    assert_eq!(
        [&duel, &by_another].map(|it| (it.vars("foe")["health"] == 0, it.score())),
        [(true, 500), (true, 0)]
    );
}

#[test]
fn a_larger_prop_is_a_larger_obstacle() {
    let duel = field(&["object = 'prop', kind = 'column', name = 'big', size = 5"]);
    assert_eq!(duel.bounds_of(duel.id("big")).unwrap().size().x, 80.0);
}
