//! Speed and direction, against values worked out from GameMaker's rules.

use zfloor::prelude::*;

use super::{assert_near, start};

fn moving(direction: f64, speed: f64) -> Body {
    let mut body = Body::default();
    body.motion_set(direction, speed);
    body
}

/// The body after each of `N` steps.
fn steps<const N: usize>(prepare: impl FnOnce(&mut Body)) -> [Body; N] {
    let mut test = start(r#"{ object = "a", name = "me" }"#);
    test.act("me", |cx| prepare(cx.body_mut()));
    [(); N].map(|()| *test.wait(1).body("me"))
}

#[test]
fn speed_and_direction_give_components_that_snap_to_whole_numbers() {
    assert_near(moving(7.0, 1.0).velocity().to_array(), [0.992546, -0.121869, 0.0]);
    assert_eq!(moving(90.0, 4.0).velocity(), dvec3(0.0, -4.0, 0.0));
    assert_eq!(moving(0.5, 1.0).hspeed(), 1.0);
    assert_near([moving(0.5, 1.0).vspeed()], [-0.008727]);
}

#[test]
fn directions_wrap() {
    let mut body = moving(-7.0, 0.0);
    assert_eq!(body.direction(), 353.0);
    (0..53).for_each(|_| body.set_direction(body.direction() + 7.0));
    assert_eq!(body.direction(), 4.0);
}

#[test]
fn components_give_speed_and_direction() {
    let mut body = Body::default();
    body.set_velocity(dvec3(3.0, 4.0, 0.0));
    assert_near([body.speed(), body.direction()], [5.0, 306.869898]);

    let mut backwards = moving(0.0, -2.0);
    assert_eq!([backwards.hspeed(), backwards.direction()], [-2.0, 0.0]);
    backwards.set_vspeed(2.0);
    assert_near([backwards.speed(), backwards.direction()], [8f64.sqrt(), 225.0]);
}

#[test]
fn stopping_either_way_keeps_the_direction() {
    let [mut by_speed, mut by_component] = [moving(90.0, 2.0); 2];
    by_speed.set_speed(0.0);
    by_component.set_vspeed(0.0);
    assert_eq!([by_speed.direction(), by_component.direction()], [90.0, 90.0]);
}

#[test]
fn friction_stops_at_zero() {
    let bodies = steps(|body| {
        body.set_speed(1.0);
        body.friction = 0.375;
    });
    assert_eq!(bodies.map(|body| body.x), [0.625, 0.875, 0.875]);
}

#[test]
fn gravity_acts_before_motion_along_the_map_and_in_z() {
    let bodies = steps(|body| (body.gravity, body.zgravity) = (0.5, 0.5));
    assert_eq!(bodies.map(|body| body.y), [0.5, 1.5, 3.0, 5.0]);
    assert_eq!(bodies.map(|body| -body.z), [0.5, 1.5, 3.0, 5.0]);
    assert_eq!(bodies[3].previous(), bodies[2].position());
}

#[test]
fn friction_acts_before_gravity() {
    let [body] = steps(|body| {
        body.set_hspeed(4.0);
        (body.friction, body.gravity) = (1.0, 1.0);
    });
    assert_near([body.x, body.y, body.speed(), body.direction()], [3.0, 1.0, 3.162278, 341.565051]);
}

#[test]
fn snapping_rounds_ties_to_even() {
    let snapped = [0.5, 1.5, 2.5, -1.5].map(|x| {
        let mut body = Body::default();
        body.x = x;
        body.move_snap(DVec2::X);
        body.x
    });
    assert_eq!(snapped, [0.0, 2.0, 2.0, -2.0]);
}

#[test]
fn animation_advances_at_the_start_of_a_step_and_wraps() {
    let mut test = start(r#"{ object = "a", name = "me", sprite = "grass" }"#);
    test.act("me", |cx| cx.body_mut().image_speed = 0.5);
    assert_eq!([(); 7].map(|()| test.wait(1).body("me").frame(3)), [0, 1, 1, 2, 2, 0, 0]);
    let ends = test.events().iter().filter(|fired| fired.event == zfloor::Event::AnimationEnd);
    assert_eq!(ends.map(|fired| fired.step).collect::<Vec<_>>(), [6]);
}
