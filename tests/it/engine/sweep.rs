//! `move_and_collide`.

use zfloor::Harness;
use zfloor::prelude::*;

use super::start;

fn mover_and(blocks: &str) -> Harness {
    start(&format!(r#"{{ object = "a", name = "me" }}, {blocks}"#))
}

fn go(test: &mut Harness, motion: impl Into<Motion<'static>>) -> Moved {
    test.act("me", |cx| cx.move_and_collide(motion))
}

#[test]
fn a_free_move_is_exact() {
    let way = dvec3(3.3, -7.7, 0.1);
    assert_eq!(go(&mut mover_and(r#"{ object = "block", x = 30 }"#), way).position, way);
}

#[test]
fn it_closes_the_last_gap_at_any_speed_and_then_rests() {
    for speed in [0.3, 1.0, 5.0, 32.0, 900_000.0] {
        let mut test = mover_and(r#"{ object = "block", x = 28, xscale = 0.125 }"#);
        let places = [(); 80].map(|()| go(&mut test, DVec3::X * speed));
        for moved in &places[70..] {
            assert_eq!((moved.position.x, moved.blocked), (19.0, [true, false]), "at {speed}");
            assert_eq!(moved.wall.map(|wall| wall.normal), Some(DVec3::NEG_X));
        }
    }
}

#[test]
fn it_reports_floor_and_ceiling_and_stops_exactly_at_them() {
    let mut test = mover_and(
        r#"{ object = "block", z = -20.25 }, { object = "block", z = 40.5, height = 0.5 }"#,
    );
    let down = go(&mut test, DVec3::Z * -500.0);
    assert_eq!(
        (down.position.z, down.floor.and_then(|floor| floor.instance).map(Id::number)),
        (-4.25, Some(2))
    );
    let up = go(&mut test, DVec3::Z * 500.0);
    assert_eq!((up.position.z, up.ceiling.is_some(), up.floor), (24.5, true, None));
}

#[test]
fn it_slides_along_a_row_of_blocks_without_catching_on_the_seams() {
    let mut test = mover_and(
        r#"{ object = "block", x = 16 }, { object = "block", x = 16, y = 16 }, { object = "block", x = 16, y = 32 }"#,
    );
    assert!(
        go(&mut test, dvec3(30.0, 30.0, 0.0)).position.abs_diff_eq(dvec3(0.0, 30.0, 0.0), 1e-9)
    );
}

#[test]
fn it_slides_along_a_slant_at_about_the_speed_that_geometry_gives() {
    for (angle, speed) in
        [(15.0, 1.0), (30.0, 0.2), (45.0, 0.1), (45.0, 6.0), (-60.0, 1.0), (80.0, 2.0)]
    {
        let mut test = mover_and(&format!(
            r#"{{ object = "block", x = 150, yscale = 200, angle = {angle} }}"#
        ));
        let touching = go_until_wall(&mut test);
        (0..(200.0 / speed) as u32).for_each(|_| _ = go(&mut test, DVec3::X * speed));
        let (slid, ideal) =
            (test.body("me").position().distance(touching), 200.0 * dsin(angle).abs());
        assert!(
            (0.7..1.3).contains(&(slid / ideal)),
            "{slid} for {ideal} at {angle} degrees and {speed}"
        );
    }
}

fn go_until_wall(test: &mut Harness) -> DVec3 {
    std::iter::repeat_with(|| go(test, DVec3::X))
        .find(|moved| moved.wall.is_some())
        .unwrap()
        .position
}

#[test]
fn it_climbs_low_steps_when_asked_unless_a_ceiling_is_in_the_way() {
    let walk = |blocks: &str| {
        go(&mut mover_and(blocks), Motion::by(DVec3::X * 10.0).stepping_up(4.0)).position
    };
    assert_eq!(walk(r#"{ object = "block", x = 20, height = 4 }"#), dvec3(10.0, 0.0, 4.0));
    assert_eq!(walk(r#"{ object = "block", x = 20, height = 4.5 }"#), dvec3(4.0, 0.0, 0.0));
    assert_eq!(
        walk(r#"{ object = "block", x = 20, height = 4 }, { object = "block", z = 18 }"#),
        dvec3(4.0, 0.0, 0.0)
    );
}

#[test]
fn what_it_starts_inside_does_not_hold_it_and_nonsense_moves_it_nowhere() {
    let mut test = mover_and(r#"{ object = "block" }"#);
    assert_eq!(go(&mut test, DVec3::NAN).position, DVec3::ZERO);
    assert_eq!(go(&mut test, DVec3::X * 20.0).position.x, 20.0);
}
