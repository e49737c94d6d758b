//! How the climber runs, jumps and comes back.

use zfloor::prelude::Button::*;
use zfloor::prelude::*;

use super::{FLOOR, HERO, assert_near, climber, hero, peak, room, yard};

/// A floor whose far edge is at x = 32.
const LEDGE: &str = "object = 'block', z = -16, xscale = 4, yscale = 4";

fn wall(height: f64) -> String {
    format!("object = 'block', x = 240, xscale = 25, yscale = 25, height = {height}")
}

#[test]
fn it_speeds_up_to_105_pixels_a_second_and_stops_quickly() {
    let mut game = yard(&[]);
    assert!(hero(game.hold(Up, 2)).speed() < 0.6);
    let from = hero(game.hold(Up, 10)).x;
    assert_near(hero(game.hold(Up, 60)).x - from, 105.0, 1e-6);
    assert_near(hero(game.hold([Up, Right], 30)).speed(), 1.75, 1e-6);
    assert_eq!(hero(game.wait(6)).speed(), 0.0);
}

#[test]
fn up_is_first_along_its_direction_and_then_away_from_the_camera() {
    let mut game = room(&[FLOOR, "object = 'climber', direction = 90"]);
    let north = hero(game.hold(Up, 30).wait(10)).xy();
    assert!(north.x == 0.0 && north.y < -40.0, "{north}");
    let west = hero(game.step(TurnLeft).hold(Up, 30)).xy() - north;
    assert!(west.y == 0.0 && west.x < -40.0, "the swing of the camera bent the run: {west}");
}

#[test]
fn a_full_jump_clears_32_pixels_but_not_48() {
    for (height, clears) in [(32.0, true), (48.0, false)] {
        let mut game = yard(&[&wall(height)]);
        game.play("10 up; 40 up jump; 10 up; 60 up jump");
        assert_eq!(hero(&game).z, if clears { height } else { 0.0 });
    }
}

#[test]
fn a_jump_is_higher_the_longer_it_is_held() {
    let [tap, half, full] = [1, 8, 40]
        .map(|held| peak(yard(&[]).hold(Jump, held.min(8)), if held > 8 { Jump } else { Alt }, 40));
    assert!(tap < 18.0 && tap + 8.0 < half && half + 5.0 < full, "{tap} {half} {full}");
    assert_near(full, 41.0, 0.5);
}

#[test]
fn it_can_jump_just_after_a_ledge_and_as_high() {
    for (late, jumps) in [(5, true), (9, false)] {
        let mut game = room(&[LEDGE, HERO]);
        game.until(60, Up, |world| !climber(world).is_on_ground());
        let top = peak(game.hold(Up, late), Jump, 30);
        assert!(if jumps { top > 40.0 } else { top < 0.0 }, "{late} steps late: {top}");
    }
}

#[test]
fn a_press_just_before_landing_is_remembered() {
    let drop = [FLOOR, "object = 'climber', z = 60"];
    let fall = room(&drop).until(60, Alt, |world| climber(world).is_on_ground());
    for (early, jumps) in [(5, true), (12, false)] {
        let mut game = room(&drop);
        assert_eq!(peak(game.wait(fall - early).hold(Jump, early + 2), Jump, 30) > 30.0, jumps);
    }
}

#[test]
fn it_walks_up_and_down_steps_of_four_pixels_but_not_five() {
    let mut game = yard(&[&wall(4.0)]);
    assert_eq!(hero(game.hold(Up, 40)).z, 4.0);
    assert!((0..50).all(|_| climber(game.step(Down)).is_on_ground()));
    assert_eq!(hero(&game).z, 0.0);
    assert_eq!(hero(yard(&[&wall(5.0)]).hold(Up, 40)).position(), dvec3(34.0, 0.0, 0.0));
}

#[test]
fn a_ceiling_stops_a_jump() {
    let mut game = yard(&["object = 'block', z = 30"]);
    assert_eq!(peak(&mut game, Jump, 8), 10.0);
    assert_eq!(hero(game.hold(Jump, 10)).z, 0.0);
}

#[test]
fn the_fastest_climber_passes_no_thin_wall_or_floor() {
    let thin_floor = "object = 'block', z = -0.1, height = 0.1, xscale = 900, yscale = 9";
    let thin_wall = "object = 'block', x = 3000, xscale = 0.0625, yscale = 9, height = 9000";
    let mut game = room(&[thin_floor, thin_wall, "object = 'climber', z = 300, run_speed = 6000"]);
    let end = hero(game.hold(Up, 120)).position();
    assert!((2990.0..=2994.0).contains(&end.x) && end.z.abs() < 1e-9, "{end}");
}

#[test]
fn it_slides_along_a_slanted_wall_even_when_slow() {
    let mut game = yard(&["object = 'block', x = 30, angle = 45, yscale = 30, height = 64"]);
    let end = hero(game.play("600 move=0,-12")).xy();
    assert!(end.x > 40.0 && end.y.abs() > 25.0, "{end}");
}

#[test]
fn it_walks_over_hills_of_terrain() {
    let mut game = room(&["object = 'terrain'", "object = 'climber', z = 'ground'"]);
    game.wait(10);
    let grounded = (0..90).filter(|_| climber(game.step(Up)).is_on_ground()).count();
    assert!(grounded > 80 && hero(&game).x > 120.0, "{grounded} steps, to {}", hero(&game).x);
    assert_near(hero(&game).z, game.ground(hero(&game).xy()).unwrap(), 8.0);
}

#[test]
fn a_fall_returns_it_to_its_start_or_its_last_checkpoint() {
    for (extra, home) in [("object = 'sign'", 0.0), ("object = 'checkpoint', x = 28", 28.0)] {
        let mut game = room(&[LEDGE, HERO, extra]);
        game.until(200, Up, |world| climber(world).falls() == 1);
        assert_eq!(hero(game.wait(45)).position(), dvec3(home, 0.0, 0.0));
        assert_eq!(game.outcome(), Outcome::Playing);
    }
}

#[test]
fn it_returns_on_top_of_whatever_has_covered_its_checkpoint() {
    let mut game = yard(&["object = 'spikes', x = 50", "object = 'crate', z = 300"]);
    game.until(60, Up, |world| climber(world).falls() == 1);
    assert_eq!(hero(game.wait(120)).position(), dvec3(0.0, 0.0, 16.0));
}

#[test]
fn it_wins_at_the_goal_with_every_gem() {
    let mut game = yard(&["object = 'goal', x = 40", "object = 'gem', x = 90"]);
    assert_eq!(game.hold(Up, 60).outcome(), Outcome::Playing);
    assert_eq!(game.hold(Down, 50).outcome(), Outcome::Won);
}
