//! The player's controls, and its promise never to be inside a solid.

use rand::RngExt;
use rand::seq::IndexedRandom;
use zfloor::prelude::*;

use super::{assert_at, room, z_floor};
use crate::support::{generator, random_input, start};

#[test]
fn left_and_right_turn_by_seven_degrees_a_step_and_the_mask_stays() {
    let mut test = room("", &[]);
    assert_eq!(test.play("3 left").body("hero").direction(), 21.0);
    assert_eq!(test.play("4 right").body("hero").direction(), 353.0);
    assert_eq!(test.body("hero").angle, 0.0);
}

#[test]
fn it_reverses_without_turning_and_stops_at_once() {
    let mut test = room("", &["x = -32"]);
    assert_at(test.play("5 down; 5"), [-5.0, 0.0, 0.0]);
    assert_at(test.play("30 down"), [-16.0, 0.0, 0.0]);
    assert_eq!(test.body("hero").direction(), 0.0);
}

#[test]
fn it_hovers_between_the_ground_and_max_z() {
    let mut test = room("", &[]);
    assert_at(test.play("10 rise; 60"), [0.0, 0.0, 10.0]);
    assert_at(test.play("100 rise"), [0.0, 0.0, 64.0]);
    assert_at(test.play("100 sink"), [0.0; 3]);
    assert_at(room("z = 80", &[]).play("5 rise"), [0.0, 0.0, 80.0]);
    assert_at(&room("z = -30", &[]), [0.0; 3]);
}

#[test]
fn it_meets_fractional_floors_and_ceilings_exactly() {
    let mut test = room("z = 4", &["height = 2.3", "z = 30.7"]);
    assert_at(test.play("9 sink"), [0.0, 0.0, 2.3]);
    assert_at(test.play("30 rise"), [0.0, 0.0, 14.7]);
    assert_at(test.play("30 up"), [30.0, 0.0, 14.7]);
}

#[test]
fn a_painted_mask_is_a_wall_and_its_hole_is_not() {
    let mut test = room("", &["mask = 'ring', name = 'ring'"]);
    assert!(test.instance_exists("ring"));
    assert_at(test.play("60 up"), [15.0, 0.0, 0.0]);
}

#[test]
fn a_block_that_is_not_solid_is_only_a_picture() {
    assert_at(room("", &["x = 32, solid = false"]).play("60 up"), [60.0, 0.0, 0.0]);
}

#[test]
fn a_solid_that_is_no_block_stops_it_too() {
    let mut test = start(
        "instance = [{ object = 'lamp', mask = 'block', solid = true, x = 32 }, { object = 'player', name = 'hero' }]",
    );
    assert_at(test.play("60 up"), [16.0, 0.0, 0.0]);
}

#[test]
fn the_view_turns_by_quarters_and_keeps_it_in_sight() {
    let mut test = room("walk_speed = 8", &[]);
    assert!(test.camera().position.y > 100.0);
    let camera = test.play("1 turn_left; 120 up").camera();
    assert!(camera.position.x > camera.target.x + 100.0);
    assert!(camera.screen(test.body("hero").centre()).is_some());
}

#[test]
fn no_input_leaves_it_inside_a_solid() {
    let mut touches = 0;
    for seed in 0..40 {
        let mut random = generator(seed);
        let block = |_| {
            let mask = ["block", "block", "circle", "wedge", "bend"].choose(&mut random).unwrap();
            let [x, y, z, height, xscale, angle] =
                [-70.0..70.0, -70.0..70.0, -10.0..40.0, 0.5..30.0, 0.1..2.0, 0.0..360.0]
                    .map(|range| random.random_range(range));
            let angle: f64 = if random.random_bool(0.5) { angle } else { 0.0 };
            format!(
                "mask = '{mask}', x = {x}, y = {y}, z = {z}, height = {height}, xscale = {xscale}, angle = {angle}"
            )
        };
        let blocks: Vec<String> = (0..45).map(block).collect();
        let blocks: Vec<&str> = blocks.iter().map(String::as_str).collect();
        let mut test = room(&format!("walk_speed = {}", random.random_range(0.5..=8.0)), &blocks);
        for (step, input) in random_input(seed).take(500).enumerate() {
            test.step(input);
            let hero = test.body("hero");
            assert!(!test.is_stuck(test.id("hero")), "seed {seed}, step {step}");
            assert!(hero.z >= z_floor(&test) - 1e-6, "seed {seed}, step {step}");
            touches += u32::from(
                !(hero.position() - hero.previous())
                    .truncate()
                    .abs_diff_eq(dvec2(hero.hspeed(), hero.vspeed()), 1e-6),
            );
        }
    }
    assert!(touches > 1000, "the walls were met in only {touches} steps");
}
