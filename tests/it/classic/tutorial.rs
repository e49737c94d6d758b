//! What the tutorial gets right, and each of its bugs, repaired. `docs/gamemaker.md` lists them.

use super::{assert_at, room, z_floor};

const DIAGONAL: f64 = std::f64::consts::FRAC_1_SQRT_2;

#[test]
fn a_block_stops_it() {
    let mut test = room("", &["x = 32"]);
    assert_at(test.play("16 up"), [16.0, 0.0, 0.0]);
    assert_at(test.play("44 up"), [16.0, 0.0, 0.0]);
}

#[test]
fn it_slides_along_a_wall() {
    assert_at(
        room("x = 16, direction = 315", &["x = 32"]).play("10 up"),
        [16.0, 10.0 * DIAGONAL, 0.0],
    );
    for blocks in [["x = 16", "x = 16, y = 16"], ["x = 16, y = 16", "x = 16"]] {
        assert_at(room("direction = 315", &blocks).play("30 up"), [0.0, 30.0 * DIAGONAL, 0.0]);
    }
}

#[test]
fn it_crosses_a_block_only_from_its_top_upwards() {
    assert_at(room("z = 16", &["x = 32"]).play("60 up"), [60.0, 0.0, 16.0]);
    assert_at(room("z = 15", &["x = 32"]).play("60 up"), [16.0, 0.0, 15.0]);
}

#[test]
fn it_sinks_onto_a_block() {
    let mut test = room("x = 32, z = 20", &["x = 32"]);
    assert_at(test.play("4 sink"), [32.0, 0.0, 16.0]);
    assert_at(test.play("20 sink"), [32.0, 0.0, 16.0]);
}

#[test]
fn an_inner_corner_neither_lifts_nor_traps_it() {
    let mut test = room("direction = 315", &["x = 16", "y = 16"]);
    for _ in 0..10 {
        assert_at(test.play("1 up"), [0.0; 3]);
    }
    test.act("hero", |cx| cx.body_mut().set_direction(91.0));
    assert!(test.play("10 up").body("hero").y < -9.9);
}

#[test]
fn the_highest_of_two_blocks_is_the_floor_in_either_order() {
    let (low, high) = ("x = 32, height = 8", "x = 48, height = 24");
    for blocks in [[low, high], [high, low]] {
        assert_at(room("x = 40, z = 24", &blocks).play("20 sink"), [40.0, 0.0, 24.0]);
    }
}

#[test]
fn a_raised_block_has_an_underside() {
    let mut test = room("", &["x = 32, z = 32, height = 8"]);
    assert_at(test.play("32 up"), [32.0, 0.0, 0.0]);
    assert_at(test.play("40 rise"), [32.0, 0.0, 16.0]);
    assert_eq!(z_floor(&test), 0.0);
}

#[test]
fn a_raised_block_has_sides() {
    assert_at(room("z = 32", &["x = 32, z = 32, height = 8"]).play("60 up"), [16.0, 0.0, 32.0]);
}

#[test]
fn a_stack_holds_it() {
    assert_at(
        room("x = 32, z = 32", &["x = 32", "x = 32, z = 16"]).play("30 sink"),
        [32.0, 0.0, 32.0],
    );
}

#[test]
fn at_speed_it_drives_right_up_to_a_wall() {
    assert_at(room("walk_speed = 5", &["x = 32"]).play("10 up"), [16.0, 0.0, 0.0]);
}

#[test]
fn z_floor_is_never_a_step_late() {
    let mut test = room("z = 16", &["x = 32"]);
    for step in 1..=60 {
        assert_eq!(
            z_floor(test.play("1 up")),
            if (17..48).contains(&step) { 16.0 } else { 0.0 },
            "step {step}"
        );
    }
    assert_eq!(z_floor(&room("z = 20", &["height = 8"])), 8.0);
}

#[test]
fn only_the_blocks_that_it_starts_in_are_removed() {
    let test =
        room("", &["x = 4, name = 'in'", "x = 16, name = 'beside'", "z = 16, name = 'over'"]);
    assert_eq!(
        ["in", "beside", "over"].map(|name| test.instance_exists(name)),
        [false, true, true]
    );
    assert_at(&test, [0.0; 3]);
}
