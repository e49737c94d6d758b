//! The player's wizard.

use zfloor::internals::games::Spell;
use zfloor::prelude::*;

use super::{HERO, assert_near, field, reach, state, strike};
use crate::support::start;

#[test]
fn it_walks_turns_and_sidesteps_at_80_a_second() {
    let mut duel = field(&[HERO]);
    assert_near(duel.play("60 up").body("hero").x, 80.0, 1e-6);
    assert_near(duel.play("30 down").body("hero").x, 40.0, 1e-6);
    assert_near(duel.play("60 turn_left").body("hero").y, -80.0, 1e-6);
    assert_near(duel.play("30 turn_right").body("hero").y, -40.0, 1e-6);
    assert_near(duel.play("60 left").body("hero").direction(), 80.0, 1e-6);
    assert_near(duel.play("30 right").body("hero").direction(), 40.0, 1e-6);
    assert_near(duel.body("hero").z, 0.0, 1e-6);
    assert_eq!((state(&duel, "hero").as_str(), duel.outcome()), ("walk", Outcome::Playing));
}

#[test]
fn fire_casts_for_47_steps_and_then_waits_for_its_release() {
    let mut duel = field(&[HERO]);
    assert_eq!(state(duel.play("1 fire"), "hero"), "cast");
    assert_eq!(duel.play("46 fire up left").instance_number(Target::of::<Spell>()), 0);
    assert_eq!(state(duel.play("1 fire"), "hero"), "wait");
    assert_near(duel.body(Target::of::<Spell>()).centre().z, 41.6, 1e-3);
    assert_eq!(state(duel.play("100 fire up"), "hero"), "wait");
    assert_eq!((duel.body("hero").xy(), duel.body("hero").direction()), (DVec2::ZERO, 0.0));
    assert_eq!(state(duel.play("1"), "hero"), "walk");
    assert_eq!(state(duel.play("1 jump"), "hero"), "cast");
}

#[test]
fn a_hit_hurts_it_in_any_living_state_and_it_recovers() {
    for (input, before) in [("1", "walk"), ("9 fire", "cast"), ("48 fire", "wait")] {
        let mut duel = field(&[HERO]);
        assert_eq!(state(duel.play(input), "hero"), before);
        strike(&mut duel, "hero");
        assert_eq!(state(&duel, "hero"), "hurt");
        strike(&mut duel, "hero");
        assert_eq!(duel.vars("hero")["health"], 2, "it cannot be hit while it reels");
        assert_eq!(reach(&mut duel, "hero", "walk", 60), 23);
        assert!(duel.body("hero").x > 20.0, "it is knocked back");
        let spells = duel.wait(30).each::<Spell>().count();
        assert_eq!(spells, usize::from(before == "wait"), "a cast is broken off");
    }
}

#[test]
fn the_last_hit_kills_it_and_the_room_is_lost_when_it_is_dead() {
    let mut duel = field(&["object = 'wizard', name = 'hero', health = 1"]);
    strike(&mut duel, "hero");
    assert_eq!((state(&duel, "hero").as_str(), duel.outcome()), ("die", Outcome::Playing));
    reach(&mut duel, "hero", "dead", 90);
    assert_eq!(duel.outcome(), Outcome::Lost);
    let rest = duel.body("hero").position();
    assert_eq!(state(duel.play("60 up fire"), "hero"), "dead");
    assert!(duel.body("hero").position().abs_diff_eq(rest, 1e-6));
}

#[test]
fn its_feet_follow_hills_and_it_dies_if_it_walks_off_the_land() {
    let land =
        "{ object = 'terrain', hills = 120, hill_width = 200, rim = 0, extent = [900, 300] }";
    let mut duel = start(&format!("instance = [{land}, {{ {HERO} }}]"));
    let mut heights = Vec::new();
    for _ in 0..30 {
        let body = *duel.play("10 up").body("hero");
        assert_near(body.z, duel.terrain().top(body.xy()).unwrap(), 0.01);
        heights.push(body.z);
    }
    assert!(heights.iter().any(|z| (z - heights[0]).abs() > 20.0));
    duel.until(600, Button::Up, |world| world.outcome() == Outcome::Lost);
}

#[test]
fn it_steps_onto_a_low_block_and_falls_from_a_high_one() {
    let low = "object = 'block', x = 60, xscale = 4, yscale = 4";
    assert_near(field(&[HERO, low]).play("45 up").body("hero").z, 16.0, 1e-6);

    let mut duel = field(&[HERO, "object = 'block', xscale = 4, yscale = 4, height = 150"]);
    assert_near(duel.play("20 up").body("hero").z, 150.0, 1e-6);
    assert!((20.0..140.0).contains(&duel.play("32 up").body("hero").z));
    assert_near(duel.play("40 up").body("hero").z, 0.0, 1e-6);
}

#[test]
fn it_glides_along_walls_and_its_walk_follows_the_distance_covered() {
    for wall in [
        "object = 'block', x = 48, yscale = 40, height = 99",
        "object = 'rock', form = 'slab', x = 64, size = [48, 600], roughness = 0",
    ] {
        let mut duel = field(&["object = 'wizard', name = 'hero', direction = 45", wall]);
        let at = duel.play("120 up").body("hero").position();
        assert!(at.x < 30.0 && at.y < -100.0 && at.z < 1.0, "{at}");

        let mut duel = field(&[HERO, wall]);
        let walked = duel.play("120 up").vars("hero")["legs"]["distance"].as_f64().unwrap();
        assert_near(walked, duel.body("hero").x, 0.5);
    }
}

#[test]
fn its_aim_follows_a_slope_and_meets_a_target() {
    let flight = |instances: &[&str]| {
        field(instances).play("49 fire").object::<Spell>(Target::of::<Spell>()).flight().unwrap()
    };
    assert!(flight(&[HERO]).abs_diff_eq(DVec3::X, 1e-6));
    let up = flight(&[HERO, "object = 'path', z = 0, points = [[400, 0, 120]]"]);
    assert_near(up.z / up.x, 0.3, 0.02);

    let perch = "object = 'block', x = 300, y = 30, height = 100";
    let rival = "object = 'rival', x = 300, y = 30, sight_range = 0";
    let raised = flight(&[HERO, perch, rival]);
    assert_near(raised.z / raised.x, 1.0 / 3.0, 0.01);
    assert_eq!(raised.y, 0.0);
    let bent = flight(&["object = 'wizard', aim_assist = 8", perch, rival]);
    assert_near(bent.y / bent.x, 0.1, 1e-6);
}

#[test]
fn the_camera_is_behind_left_and_above_and_zoom_scales_that() {
    let hero =
        "object = 'wizard', x = 100, y = -200, z = 268, direction = 90, camera = [150, 10, 20]";
    let mut duel = field(&[hero, "object = 'block', x = 100, y = -200, height = 268"]);
    let camera = duel.wait(1).camera();
    assert!(camera.position.abs_diff_eq(dvec3(90.0, -50.0, 320.0), 1e-6), "{camera:?}");
    assert!(camera.axes()[2].abs_diff_eq(dvec3(0.0, -dcos(10.0), -dsin(10.0)), 1e-9));
    let zoomed = duel.play("6 zoom_in; 90").camera().position;
    assert!(zoomed.abs_diff_eq(dvec3(95.0, -125.0, 310.0), 1e-3), "{zoomed}");
}

#[test]
fn the_camera_turns_with_it_and_stays_out_of_rock() {
    let mut duel = field(&[HERO]);
    assert!(duel.camera().position.abs_diff_eq(dvec3(-150.0, -10.0, 57.0), 0.01));
    let looks = duel.play("30 left").camera().axes()[2].truncate();
    assert_near(point_direction(DVec2::ZERO, looks), 40.0, 1e-6);

    let wall =
        "object = 'rock', form = 'slab', x = -100, size = [48, 300], height = 200, roughness = 0";
    assert!((-76.0..-50.0).contains(&field(&[HERO, wall]).wait(30).camera().position.x));
}

/// The share of pixels near the middle of the view that `prop` changes.
fn hidden_by(prop: &str) -> f64 {
    let hero = &format!("{HERO}, camera = [190, -40, 56]");
    let [clear, with_prop] = [field(&[hero]), field(&[hero, prop])].map(|duel| duel.picture());
    let middle = (200..220).flat_map(|x| (90..110).map(move |y| (x, y)));
    middle.filter(|&(x, y)| clear.get(x, y) != with_prop.get(x, y)).count() as f64 / 400.0
}

#[test]
fn a_tree_between_it_and_the_camera_is_seen_through_and_one_ahead_is_not() {
    let behind = hidden_by("object = 'prop', x = -30, y = 5");
    assert!(behind > 0.0 && behind < 0.3, "{behind}");
    assert_eq!(hidden_by("object = 'prop', x = 40"), 1.0);
}

#[test]
fn with_its_back_to_a_wall_it_does_not_fill_the_view() {
    let wall = "object = 'block', x = -36, y = -160, z = 0, yscale = 20, height = 200";
    let robe = |duel: zfloor::Harness| {
        let is_red = |[r, g, b]: [u8; 3]| r / 2 > g.max(b);
        let rgb = duel.picture().to_rgb();
        // Below the hearts.
        rgb.as_chunks().0[480 * 40..].iter().filter(|&&pixel| is_red(pixel)).count()
    };
    assert!(robe(field(&[HERO])) > 1000);
    assert_eq!(robe(field(&[HERO, wall])), 0);
}
