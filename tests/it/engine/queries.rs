//! GameMaker's queries, and rays.

use zfloor::Harness;
use zfloor::prelude::*;

use super::{assert_near, start};

/// A block whose box is (0, 0) to (15, 15).
fn block() -> Harness {
    start(r#"{ object = "block", x = 8, y = 8 }"#)
}

#[test]
fn a_point_is_tested_against_the_box_before_it_is_rounded() {
    let hits =
        [15.0, 15.5, -0.4].map(|x| block().collision_point(dvec2(x, 5.0), Target::ALL).is_some());
    assert_eq!(hits, [true, false, false]);
}

#[test]
fn rectangles_are_rounded_and_lines_are_not() {
    let (test, boxes) = (block(), Target::ALL.by_box());
    let rectangle =
        |left| test.collision_rectangle(dvec2(20.0, 5.0), dvec2(left, 0.0), boxes).is_some();
    assert_eq!([15.4, 15.5].map(rectangle), [true, false]);
    let line = |x| test.collision_line(dvec2(x, -5.0), dvec2(x, 20.0), boxes).is_some();
    assert_eq!([15.5, 16.0].map(line), [true, false]);
}

#[test]
fn a_circle_must_reach_a_corner() {
    let hits = [5.0, 4.0]
        .map(|radius| block().collision_circle(dvec2(18.0, 19.0), radius, Target::ALL).is_some());
    assert_eq!(hits, [true, false]);
}

#[test]
fn precise_queries_see_the_hole_in_a_mask() {
    let test = start(r#"{ object = "block", mask = "ring" }"#);
    let (a, b) = (DVec2::splat(-4.0), DVec2::splat(4.0));
    let ask = |target: Target| {
        [
            test.collision_point(a, target),
            test.collision_line(a, b, target),
            test.collision_rectangle(a, b, target),
            test.collision_circle(a, 4.0, target),
        ]
        .map(|hit| hit.is_some())
    };
    assert_eq!([ask(Target::ALL), ask(Target::ALL.by_box())], [[false; 4], [true; 4]]);
}

#[test]
fn place_queries_take_z_and_leave_the_asker_out() {
    let mut test = start(
        r#"{ object = "a", name = "me", solid = true }, { object = "b", x = 40 },
           { object = "block", x = 80, z = 30 }, { object = "block", x = 84 }"#,
    );
    test.act("me", |cx| {
        let at = |x, z| dvec3(x, 0.0, z);
        assert!(
            cx.place_empty(at(0.0, 0.0))
                && cx.place_free(at(40.0, 0.0))
                && !cx.place_empty(at(40.0, 0.0))
        );
        assert_eq!(cx.instance_place(at(80.0, 15.0), Target::SOLID).map(Id::number), Some(3));
        assert!(cx.place_free(at(80.0, 46.0)));
        assert_eq!(cx.footprint_list(dvec2(80.0, 0.0), Target::ALL).len(), 2);
        assert_near([cx.distance_to_object(Target::SOLID).unwrap()], [dvec2(64.0, 14.0).length()]);
    });
    assert_eq!(
        [80.0, 90.0, 200.0].map(|x| test.ground(dvec2(x, 0.0))),
        [Some(46.0), Some(16.0), None]
    );
}

#[test]
fn the_nearest_goes_by_position_and_the_first_wins_a_tie() {
    let test =
        start(r#"{ object = "a", x = 10 }, { object = "a", x = -10 }, { object = "a", z = 50 }"#);
    let nearest = |point| test.instance_nearest(point, Target::ALL).unwrap().number();
    assert_eq!([DVec3::ZERO, dvec3(-1.0, 0.0, 0.0), dvec3(0.0, 0.0, 40.0)].map(nearest), [1, 2, 3]);
}

#[test]
fn a_ray_gives_the_nearest_instance_with_its_point_and_normal() {
    let test = start(
        r#"{ object = "block", x = 300 }, { object = "block", x = 200 }, { object = "a", x = 100 }"#,
    );
    let ray = Ray::new(dvec3(0.0, 0.0, 8.0), DVec3::X);
    let hit = test.cast_ray(ray, 1000.0, Target::SOLID).unwrap();
    assert_eq!(
        (hit.instance.map(Id::number), hit.point, hit.normal),
        (Some(2), dvec3(192.0, 0.0, 8.0), DVec3::NEG_X)
    );
    assert_eq!(test.cast_ray(ray, 191.0, Target::SOLID), None);
    assert_eq!(test.cast_cube(ray, 1000.0, 3.0, Target::SOLID), Some(189.0));
    assert_eq!(
        test.cast_line(dvec3(200.0, 0.0, 50.0), dvec3(200.0, 0.0, 0.0), Target::ALL)
            .unwrap()
            .normal,
        DVec3::Z
    );
}

#[test]
fn a_ray_passes_through_a_hole_and_is_turned_by_a_slant() {
    let down = Ray::new(dvec3(0.0, 0.0, 50.0), DVec3::NEG_Z);
    assert_eq!(
        start(r#"{ object = "block", mask = "ring" }"#).cast_ray(down, 100.0, Target::ALL),
        None
    );
    let slant = start(r#"{ object = "block", angle = 30, yscale = -9 }"#);
    let hit =
        slant.cast_ray(Ray::new(dvec3(-50.0, 0.0, 8.0), DVec3::X), 100.0, Target::ALL).unwrap();
    assert_near([hit.point.x, hit.normal.x, hit.normal.y], [-8.0 / dcos(30.0), -dcos(30.0), 0.5]);
}
