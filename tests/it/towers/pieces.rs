//! What each piece does to the climber.

use zfloor::Harness;
use zfloor::prelude::Button::*;

use super::{FLOOR, HERO, assert_near, climber, hero, peak, room, yard};

const DOOR: &str = "object = 'door', name = 'door', x = 100";

fn is_hurt(world: &Harness) -> bool {
    climber(world).falls() > 0
}

#[test]
fn a_spring_throws_to_its_height_whatever_is_held() {
    for held in [Alt, Jump] {
        let mut game =
            room(&[FLOOR, "object = 'climber', z = 20", "object = 'spring', bounce = 90"]);
        assert_near(peak(&mut game, held, 200), 90.0, 1.0);
    }
}

#[test]
fn a_crumbling_block_holds_a_while_and_grows_back_when_there_is_room() {
    let block = "object = 'crumble', name = 'block', z = 4, holds = 0.5, returns = 1";
    let mut game = room(&[FLOOR, block, "object = 'climber', z = 12"]);
    assert_eq!(hero(game.wait(30)).z, 12.0);
    assert_eq!(hero(game.wait(120)).z, 0.0);
    assert_eq!(game.vars("block")["state"], "gone");
    assert!(game.hold(Up, 20).wait(60).body("block").solid);
}

#[test]
fn a_switch_opens_every_door_with_its_name_or_tag() {
    assert_eq!(hero(yard(&[DOOR]).hold(Up, 90)).x, 86.0);
    let doors =
        ["object = 'door', tag = 'pair', x = 100", "object = 'door', tag = 'pair', x = 130"];
    let switches = [
        "object = 'switch', x = 20, target = 'pair'",
        "object = 'switch', x = 40, target = 'last'",
    ];
    let mut game =
        yard(&[&doors[..], &switches, &["object = 'door', name = 'last', x = 160"]].concat());
    assert!(hero(game.hold(Up, 120)).x > 190.0);
}

#[test]
fn a_timed_switch_lets_go_and_a_crate_holds_it() {
    let switch = "object = 'switch', x = 30, target = 'door', seconds = 1";
    let mut game = yard(&[DOOR, switch]);
    assert!(!game.play("20 up; 20 right; 30").body("door").solid);
    assert_eq!(game.wait(60).body("door").height, 48.0);
    assert!(!yard(&[DOOR, switch, "object = 'crate', x = 30"]).wait(200).body("door").solid);
}

#[test]
fn a_door_can_need_two_switches_or_be_inverted() {
    let switches =
        ["object = 'switch', target = 'door'", "object = 'switch', y = 40, target = 'door'"];
    for inverted in [false, true] {
        let mut game =
            yard(&[&format!("{DOOR}, needs = 2, inverted = {inverted}"), switches[0], switches[1]]);
        assert_eq!(game.wait(40).body("door").solid, !inverted);
        assert_eq!(game.hold(Right, 60).body("door").solid, inverted);
    }
}

#[test]
fn a_door_does_not_shut_on_a_climber() {
    let mut game = yard(&[DOOR, "object = 'switch', target = 'door', seconds = 1.2"]);
    game.until(90, Up, |world| hero(world).x > 96.0);
    assert!(!game.wait(120).body("door").solid);
    assert_eq!(game.hold(Up, 50).body("door").height, 48.0);
}

#[test]
fn spikes_hurt_unless_they_are_jumped_or_down() {
    let spikes = "object = 'spikes', x = 50";
    assert!(is_hurt(yard(&[spikes]).hold(Up, 40)));
    assert!(!is_hurt(yard(&[spikes]).play("12 up; 60 up jump")));
    let mut game = yard(&["object = 'spikes', up = 1, down = 1, phase = 0.25"]);
    assert_eq!(game.until(120, Alt, is_hurt), 30);
}

#[test]
fn a_beetle_turns_at_walls_drops_and_the_end_of_its_range() {
    let ledge = "object = 'block', z = -16, xscale = 8";
    for (range, west, east) in [("", -58.0, 25.0), (", range = 12", -12.0, 12.0)] {
        let beetle = format!("object = 'beetle', name = 'bug'{range}");
        let mut game = room(&[ledge, &beetle, "object = 'block', x = 40"]);
        let places: Vec<f64> = (0..400).map(|_| game.wait(1).body("bug").x).collect();
        assert_near(places.iter().copied().fold(0.0, f64::min), west, 1.0);
        assert_near(places.iter().copied().fold(0.0, f64::max), east, 1.0);
    }
}

#[test]
fn a_beetle_hurts_from_the_side_and_is_stomped_from_above() {
    assert!(is_hurt(yard(&["object = 'beetle', x = -30"]).wait(60)));
    for (revives, survives) in [("", false), (", revives = 1", true)] {
        let beetle = format!("object = 'beetle', name = 'bug', pace = 0{revives}");
        let mut game = room(&[FLOOR, &beetle, "object = 'climber', z = 200"]);
        game.until(90, Alt, |world| hero(world).zspeed > 0.0);
        assert_near(peak(&mut game, Up, 100), 59.0, 1.0);
        assert!(!is_hurt(&game));
        assert_eq!(game.instance_exists("bug") && game.vars("bug")["flat"] == false, survives);
    }
}

#[test]
fn a_climber_slides_on_ice() {
    let mut game = room(&["object = 'ice', z = -16, xscale = 99", HERO]);
    let from = hero(game.hold(Up, 60)).x;
    assert_near(hero(game.wait(70)).x - from, 52.0, 2.0);
}

#[test]
fn the_sea_ends_a_fall_early() {
    let mut game = room(&[HERO, "object = 'sea', z = -20"]);
    game.until(30, Alt, is_hurt);
    assert!(hero(&game).z > -40.0);
}

#[test]
fn only_the_last_checkpoint_flies_its_flag() {
    let mut game = yard(&[
        "object = 'checkpoint', name = 'a', x = 40",
        "object = 'checkpoint', name = 'b', x = 120",
    ]);
    game.hold(Up, 70);
    assert_eq!([&game.vars("a")["raised"], &game.vars("b")["raised"]], [false, true]);
    assert_eq!(game.vars("hero")["home"][0], 120.0);
}

#[test]
fn only_the_nearest_sign_in_range_is_read() {
    let mut game = yard(&[
        "object = 'sign', name = 'a', x = 70, text = 'A'",
        "object = 'sign', name = 'b', x = 110, text = 'B'",
    ]);
    for (steps, expected) in [(1, [false, false]), (45, [true, false]), (15, [false, true])] {
        game.hold(Up, steps);
        assert_eq!([&game.vars("a")["showing"], &game.vars("b")["showing"]], expected);
    }
}
