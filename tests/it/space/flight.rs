//! The body, the drive, and asteroids.

use zfloor::internals::games::Asteroid;

use super::*;

fn thrust(t: &Harness) -> f64 {
    t.vars("hero")["drive"]["output"].as_f64().unwrap()
}

#[test]
fn a_ship_has_100_health_and_is_destroyed_at_0() {
    let mut t = fight(&[hero(""), ship("hulk", "x = 99")]);
    hurt(&mut t, "hulk", 99.5, "hero");
    assert_eq!(t.vars("hulk")["health"], 0.5);
    hurt(&mut t, "hulk", 0.5, "hero");
    assert!(!t.instance_exists("hulk"));
}

#[test]
fn drag_leaves_one_part_in_e_after_a_second() {
    let mut t = fight(&[hero("")]);
    t.act("hero", |cx| cx.body_mut().set_hspeed(10.0 * UNIT * STEP));
    assert_near(velocity(t.wait(60), "hero").x, 10.0 / std::f64::consts::E, 1e-6);
}

#[test]
fn thrust_ramps_by_1000_a_second_between_its_limits() {
    let mut t = fight(&[hero("drive = {}")]);
    for (input, expected) in [
        ("30 up", 500.0),
        ("90 up", 1000.0),
        ("60 down", 0.0),
        ("15 down", -250.0),
        ("60 down", -500.0),
    ] {
        assert_near(thrust(t.play(input)), expected, 1e-6);
    }
}

#[test]
fn the_top_speed_is_16_and_a_half_units_along_the_heading_over_the_mass() {
    let top = |keys, input| velocity(fight(&[hero(keys)]).play(input), "hero");
    assert!(top("drive = {}, direction = 90", "600 up").abs_diff_eq(dvec2(0.0, -16.5), 0.05));
    assert_near(top("drive = {}", "600 down").x, -8.25, 0.05);
    assert_near(top("drive = {}, mass = 2", "600 up").x, 8.25, 0.05);
    assert_eq!(top("", "60 up"), DVec2::ZERO);
}

#[test]
fn turning_builds_up_to_170_degrees_a_second_and_dies_away() {
    let mut t = fight(&[hero("drive = {}")]);
    let mut rate_after = |input, steps| {
        let before = t.hold(input, steps).body("hero").angle;
        angle_difference(t.step(input).body("hero").angle, before) / STEP
    };
    assert!((1.0..50.0).contains(&rate_after(Input::from(Button::Left), 0)));
    assert_near(rate_after(Button::Left.into(), 60), 170.0, 0.5);
    assert!(rate_after(Input::default(), 0) > 120.0);
    assert_near(rate_after(Input::default(), 60), 0.0, 0.5);
    assert_near(rate_after(Button::Right.into(), 60), -170.0, 0.5);
    assert_eq!(t.body("hero").direction(), t.body("hero").angle);
}

#[test]
fn with_no_orders_it_thrusts_against_its_speed_and_cuts_out_below_one_unit() {
    for way in [1.0, -1.0] {
        let mut t = fight(&[hero("drive = {}")]);
        t.act("hero", |cx| cx.body_mut().set_hspeed(way * 10.0 * UNIT * STEP));
        assert_near(thrust(t.wait(15)), -250.0 * way, 1e-6);
        t.until(60, Input::default(), |world| {
            world.body_of(world.hero().unwrap()).unwrap().speed() <= UNIT * STEP
        });
        assert_eq!(thrust(t.wait(1)), 0.0);
        assert!(velocity(&t, "hero").x * way > 0.5);
    }
}

#[test]
fn ships_pass_through_ships() {
    let mut t =
        fight(&[hero("drive = {}"), ship("foe", "x = 60"), ship("mate", "x = 120, team = 'a'")]);
    assert!(t.play("150 up").body("hero").x > 200.0);
    assert_eq!((health(&t, "hero"), t.body("foe").x, t.body("mate").x), (100.0, 60.0, 120.0));
}

#[test]
fn an_asteroid_stops_a_ship_at_any_speed() {
    for drive in ["drive = {}", "drive = { thrust = 100000, ramp = 1000000 }"] {
        let mut t = fight(&[hero(drive), placed("asteroid", "rock", "x = 300, radius = 4")]);
        let farthest = (0..240).map(|_| t.step(Button::Up).body("hero").x).fold(0.0, f64::max);
        assert_near(farthest, 300.0 - 4.0 - 13.0, 0.1);
    }
}

#[test]
fn a_ship_slides_round_one_asteroid_but_not_between_two_that_are_too_close() {
    let rock = |name, y| placed("asteroid", name, &format!("x = 100, y = {y}"));
    let reached = |instances: &[String]| fight(instances).play("300 up").body("hero").x;
    assert!(reached(&[hero("drive = {}"), rock("a", 20)]) > 300.0);
    assert!(reached(&[hero("drive = {}"), rock("a", 30), rock("b", -40)]) < 100.0);
}

#[test]
fn a_large_asteroid_breaks_into_three_and_a_small_one_into_none() {
    let mut t = fight(&[
        hero(""),
        placed("asteroid", "large", "x = 100, drops = 'pickup', y = 200"),
        placed("asteroid", "small", "x = 200, radius = 12"),
        placed("asteroid", "iron", "x = 300, breakable = false"),
    ]);
    let rocks = |t: &Harness| t.instance_number(Target::of::<Asteroid>());
    for (name, amount, left) in
        [("iron", 1e6, 3), ("large", 59.0, 3), ("large", 1.0, 5), ("small", 60.0, 4)]
    {
        hurt(&mut t, name, amount, "hero");
        assert_eq!(rocks(&t), left, "{name}");
    }
    assert_eq!(t.instance_number(Target::of::<zfloor::internals::games::Pickup>()), 1);
}

#[test]
fn the_player_is_drawn_above_a_larger_ship() {
    let cockpit = |ships: &[String]| {
        let picture = fight(ships).wait(60).picture();
        let middle = (200..280).flat_map(|x| (120..200).map(move |y| (x, y)));
        middle.filter(|&(x, y)| picture.get(x, y) == Some(palette::NAVY)).count()
    };
    let alone = cockpit(&[hero("")]);
    assert!(alone > 0);
    assert!(cockpit(&[hero(""), ship("boss", "team = 'b', hull = 'dreadnought'")]) >= alone);
}
