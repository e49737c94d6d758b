//! Platforms and crates: all that carries and pushes.

use zfloor::prelude::Button::*;
use zfloor::prelude::*;

use super::{HERO, assert_near, climber, hero, room, yard};

/// A platform under the origin that sets off at once and takes two seconds.
fn ferry(travel: &str) -> String {
    format!("object = 'platform', name = 'ferry', z = -8, xscale = 2, pause = 0, travel = {travel}")
}

#[test]
fn a_platform_carries_a_stack_in_x_y_and_z_and_back() {
    let stack = ["object = 'crate'", "object = 'crate', z = 16", "object = 'climber', z = 32"];
    let spring = "object = 'spring', name = 'spring', x = 20";
    let mut game = room(&[&[&ferry("[70, -45, 33]"), spring], &stack[..]].concat());
    assert!(game.wait(120).body("ferry").position().abs_diff_eq(dvec3(70.0, -45.0, 25.0), 1e-6));
    for _ in 0..240 {
        let deck = game.wait(1).body("ferry").position() + DVec3::Z * 8.0;
        assert!((hero(&game).position() - deck).abs_diff_eq(DVec3::Z * 32.0, 1e-6));
        assert_near(game.body("spring").x - deck.x, 20.0, 1e-6);
        assert!(climber(&game).is_on_ground());
    }
}

#[test]
fn riders_that_touch_do_not_stall_it() {
    let mut game = room(&[
        &ferry("[333, 0, 0]"),
        "object = 'crate', x = -14.4",
        "object = 'climber', x = 0.3",
    ]);
    assert_near(game.wait(120).body("ferry").x, 333.0, 1e-6);
}

#[test]
fn a_jump_from_a_platform_keeps_its_speed() {
    let mut game = room(&[&ferry("[120, 0, 0]"), HERO]);
    game.wait(40).hold(Jump, 50);
    assert_near(hero(&game).x, game.body("ferry").x, 12.0);
    assert!(climber(&game).is_on_ground());
}

#[test]
fn a_wall_scrapes_a_rider_off() {
    let mut game = room(&[&ferry("[200, 0, 0]"), HERO, "object = 'block', x = 60, z = 1"]);
    game.until(120, Alt, |world| hero(world).z < 0.0);
    assert_eq!(hero(&game).x, 46.0);
}

#[test]
fn a_platform_waits_rather_than_crush_and_then_goes_on() {
    let cases = [
        ("x = -40, travel = [100, 0, 0]", "object = 'block', x = 30"),
        ("z = 60, travel = [0, 0, -60]", "object = 'sign'"),
        ("z = -8, travel = [0, 0, 60]", "object = 'block', z = 40"),
    ];
    for (way, other) in cases {
        let mut game = yard(&[&format!("object = 'platform', name = 'press', {way}"), other]);
        for _ in 0..150 {
            game.wait(1);
            assert!(!game.is_stuck(game.id("hero")), "{way}");
        }
        let stalled = game.body("press").position();
        assert_eq!(game.wait(20).body("press").position(), stalled, "{way}");
        assert_ne!(game.hold(Right, 40).body("press").position(), stalled, "{way}");
    }
}

#[test]
fn a_platform_can_wait_for_a_switch() {
    let lift = "object = 'platform', name = 'lift', y = 99, needs = 1, pause = 0";
    let mut game = yard(&[lift, "object = 'switch', x = 30, target = 'lift'"]);
    assert_eq!(game.wait(60).body("lift").x, 0.0);
    assert!(game.hold(Up, 80).body("lift").x > 20.0);
}

#[test]
fn a_crate_is_pushed_to_a_wall_with_the_one_on_top() {
    let crates = [
        "object = 'crate', name = 'low', x = 30",
        "object = 'crate', name = 'high', x = 30, z = 16",
    ];
    let mut game = yard(&[crates[0], crates[1], "object = 'block', x = 100, height = 64"]);
    let from = hero(game.hold(Up, 30)).x;
    assert_eq!(hero(game.hold(Up, 20)).x - from, 20.0);
    game.hold(Up, 60);
    assert_eq!(
        [game.body("low").position(), game.body("high").position()],
        [dvec3(84.0, 0.0, 0.0), dvec3(84.0, 0.0, 16.0)]
    );
    assert_eq!(hero(&game).x, 70.0);
}

#[test]
fn a_crate_pushed_off_a_ledge_lands_on_another() {
    let shelf = "object = 'block', xscale = 4, height = 40";
    let [top, low] = ["object = 'crate', name = 'top', x = 20, z = 40", "object = 'crate', x = 44"];
    let mut game = room(&[super::FLOOR, shelf, top, low, "object = 'climber', z = 40"]);
    game.until(60, Up, |world| world.body("top").z < 40.0);
    assert_eq!(game.wait(30).body("top").z, 16.0);
}

#[test]
fn a_lost_crate_comes_back() {
    for below in ["object = 'sea', z = -10", "object = 'sign'"] {
        let ledge = "object = 'block', z = -16, xscale = 5";
        let mut game = room(&[ledge, HERO, "object = 'crate', name = 'box', x = 16", below]);
        game.until(60, Up, |world| world.body("box").z < 0.0);
        assert_eq!(game.hold(Down, 30).wait(90).body("box").position(), dvec3(16.0, 0.0, 0.0));
    }
}

#[test]
fn a_flag_that_only_overhangs_a_lift_stays_on_its_land() {
    let lift = "object = 'platform', x = 100, travel = [0, 0, 64], pause = 0";
    let mut game = yard(&[lift, "object = 'checkpoint', name = 'flag', x = 132, z = 8"]);
    assert_eq!(game.wait(60).body("flag").z, 8.0);
}

#[test]
fn a_climber_returns_to_where_a_riding_flag_now_is() {
    let ferry = "object = 'platform', z = -8, travel = [300, 0, 0], seconds = 20, pause = 0";
    let mut game = super::room(&[super::HERO, ferry, "object = 'checkpoint', name = 'flag'"]);
    game.play("200; 25 right; 600");
    assert_eq!(super::climber(&game).falls(), 1);
    assert!(super::climber(&game).is_on_ground());
}

#[test]
fn a_lift_waits_rather_than_pass_through_a_beetle() {
    let lift = "object = 'platform', name = 'lift', x = 100, travel = [0, 0, 64]";
    let beetle = "object = 'beetle', name = 'beetle', x = 100, z = 8, pace = 0";
    let mut game = yard(&[lift, beetle, "object = 'block', x = 100, z = 40"]);
    for _ in 0..200 {
        game.wait(1);
        assert!(game.body("beetle").z >= game.body("lift").top() - 0.01);
    }
}
