//! The third-person camera.

use zfloor::prelude::Button::*;
use zfloor::prelude::*;

use super::{assert_near, climber, hero, yard};

fn distance(world: &World) -> f64 {
    world.camera().position.distance(hero(world).centre())
}

fn heading(world: &World) -> f64 {
    point_direction(world.camera().position.truncate(), world.camera().target.truncate())
}

#[test]
fn it_starts_120_behind_and_zooms_by_tens_from_40_to_160() {
    let mut game = yard(&[]);
    assert!(game.camera().position.x < -100.0 && game.camera().position.z > 40.0);
    assert_near(distance(&game), 120.0, 1e-6);
    for (button, notches, expected) in
        [(ZoomIn, 1, 110.0), (ZoomIn, 20, 40.0), (ZoomOut, 2, 60.0), (ZoomOut, 20, 160.0)]
    {
        assert_near(distance(game.hold(button, notches).wait(60)), expected, 0.01);
    }
}

#[test]
fn look_orbits_and_quarter_turns_come_back_to_right_angles() {
    let mut game = yard(&[]);
    assert_near(heading(game.play("3 look=50,0")), 330.0, 1e-6);
    assert_near(heading(game.step(TurnRight).wait(90)), 270.0, 0.01);
    assert_near(heading(game.hold(TurnRight, 90)), 180.0, 0.01);
    assert_near(heading(game.step(TurnLeft).wait(90)), 270.0, 0.01);
    assert!(game.play("30 look=0,100").camera().position.z > 125.0);
    assert!(game.play("30 look=0,-100").camera().position.z > 0.0, "it went under the floor");
}

#[test]
fn a_ray_beside_it_draws_it_in_fast_and_it_eases_back_slowly() {
    // The wall's side is 4 pixels from the arm: clear of the lens, but in the way of one ray.
    let mut game =
        yard(&["object = 'block', name = 'wall', x = -88, y = 12, height = 200, solid = false"]);
    game.act("wall", |cx| cx.body_mut().solid = true);
    let first = distance(game.wait(1));
    let settled = distance(game.wait(60));
    let to_hit = 80.0 / dcos(27.0) * 1.0036_f64.sqrt();
    assert_near(settled, 0.99 * to_hit, 0.01);
    assert_near((120.0 - first) / (120.0 - settled), closing(20.0), 1e-6);
    game.act("wall", |cx| cx.destroy());
    assert_near((distance(game.wait(1)) - settled) / (120.0 - settled), closing(3.0), 1e-6);
}

#[test]
fn a_wall_across_the_view_stops_it_in_that_very_step() {
    let mut game = yard(&[
        "object = 'block', name = 'wall', x = -48, yscale = 9, height = 200, solid = false",
    ]);
    assert_near(distance(game.wait(5)), 120.0, 1e-6);
    game.act("wall", |cx| cx.body_mut().solid = true);
    assert!(game.wait(1).camera().position.x > -38.0);
}

#[test]
fn in_a_corridor_tighter_than_the_least_zoom_it_stays_inside_and_the_hero_fades() {
    let side = |y: i32| format!("object = 'block', y = {y}, xscale = 40, height = 24");
    let mut game =
        yard(&[&side(16), &side(-16), "object = 'block', z = 24, xscale = 40, yscale = 3"]);
    for _ in 0..72 {
        let lens = game.play("1 look=25,0").camera().position;
        assert!(lens.y.abs() < 6.5 && lens.z < 22.5, "{lens}");
    }
    assert!(climber(game.step(TurnLeft).wait(40)).orbit().fade() > 0.5);
    assert_eq!(climber(&yard(&[])).orbit().fade(), 0.0);
}

#[test]
fn it_looks_past_a_tree() {
    assert_near(distance(yard(&["object = 'tree', x = -30"]).wait(30)), 120.0, 1e-6);
}

#[test]
fn a_jump_barely_moves_it() {
    let mut game = yard(&[]);
    let before = game.camera().position.z;
    assert!((0..45).all(|_| game.step(Jump).camera().position.z < before + 14.0));
}

#[test]
fn over_a_shoulder_it_keeps_its_offset_and_minds_only_what_it_is_told_to() {
    let mut game =
        yard(&["object = 'block', x = 100, y = -120, z = 200, xscale = 9, height = 200"]);
    let mut orbit = Orbit::behind(90.0).over_shoulder(150.0, 10.0, 20.0).looking_down(10.0);
    let centre = dvec3(100.0, -200.0, 300.0);
    game.act("hero", |cx| orbit.follow_ext(cx, centre, centre, Target::TERRAIN));
    assert!(game.camera().position.abs_diff_eq(dvec3(90.0, -50.0, 320.0), 1e-9));
    assert_near(game.camera().axes()[2].z, -dsin(10.0), 1e-9);
    game.act("hero", |cx| orbit.follow(cx, centre));
    assert!(game.camera().position.y < -128.0);
}

#[test]
fn a_hidden_hero_shows_as_a_silhouette() {
    let screen =
        "object = 'block', x = -30, yscale = 9, height = 64, solid = false, color = 'lime'";
    let game = yard(&[screen]);
    let (picture, at) = (game.picture(), game.camera().screen(hero(&game).centre()).unwrap());
    let red = |x: f64| picture.get(x as u32, at.y as u32).unwrap().r;
    assert!(red(at.x) > 30 && red(at.x + 40.0) < 10, "{} {}", red(at.x), red(at.x + 40.0));
}
