//! The computer's pilots.

use super::*;

const FIGHTER: &str = "pilot = 'ai', drive = {}, weapon = { damage = 0 }";
const TURRET: &str = "pilot = 'ai', weapon = { spread = 0 }";

fn ai(kind: &str, keys: &str) -> String {
    ship("ai", &format!("{kind}, {keys}"))
}

/// Degrees between the AI's nose and the way to `target`.
fn off(t: &Harness, target: &str) -> f64 {
    let own = t.body("ai");
    angle_difference(point_direction(own.xy(), t.body(target).xy()), own.angle).abs()
}

#[test]
fn it_flies_at_the_nearest_ship_of_another_team_with_half_the_thrust() {
    let mut t = fight(&[
        ai(FIGHTER, ""),
        ship("mate", "x = 50, team = 'b'"),
        hero("x = 9000"),
        ship("near", "y = 3000, team = 'c'"),
    ]);
    assert!(off(t.wait(480), "near") < 1.0);
    assert_near(velocity(&t, "ai").y, 8.25, 0.1);
}

#[test]
fn the_room_can_give_it_full_thrust_and_a_quick_gun() {
    let mut t = fight(&[hero("x = 9000"), ai("pilot = 'ai'", "drive = { thrust = 1000 }")]);
    assert_near(velocity(t.wait(480), "ai").x, 16.5, 0.1);
    let mut t = fight(&[hero("x = 150"), ai("pilot = 'ai'", "weapon = { delay = 0.1 }")]);
    assert_eq!(firing_steps(&mut t, Input::default(), 14), [1, 7, 13]);
}

#[test]
fn it_fires_once_a_second_within_10_degrees_and_12_units() {
    let fired = |x, direction| {
        let turret = ai(TURRET, &format!("direction = {direction}, turn_speed = 0"));
        firing_steps(&mut fight(&[hero(&format!("x = {x}")), turret]), Input::default(), 130)
    };
    assert_eq!(fired(191, -9), [1, 61, 121]);
    assert!(fired(193, 0).is_empty() && fired(100, 11).is_empty());
}

#[test]
fn within_2_units_it_flees_for_5_seconds_and_then_pursues_for_5() {
    let mut t = fight(&[hero("x = 31"), ai(FIGHTER, "")]);
    assert!(firing_steps(&mut t, Input::default(), 300).is_empty());
    assert!(off(&t, "hero") > 175.0);
    assert!(off(t.wait(90), "hero") < 10.0);

    // Held just ahead of it, the target does not scare it off until the pursuit is over.
    let mut tease = |steps| {
        for _ in 0..steps {
            let ahead = t.body("ai").position() + lengthdir(20.0, t.body("ai").angle).extend(0.0);
            t.act("hero", |cx| cx.body_mut().set_position(ahead));
            t.wait(1);
        }
        t.vars("ai")["spin"].as_f64().unwrap().abs()
    };
    assert!(tease(208) < 1.0);
    assert!(tease(6) > 10.0);
}

#[test]
fn it_turns_on_whoever_hurt_it_until_that_ship_is_gone() {
    let mut t = fight(&[ai(TURRET, ""), hero("x = 300"), ship("sniper", "y = 900, team = 'a'")]);
    assert!(off(t.wait(60), "hero") < 1.0);
    hurt(&mut t, "ai", 1.0, "sniper");
    assert!(off(t.wait(120), "sniper") < 1.0);
    hurt(&mut t, "sniper", 100.0, "ai");
    assert!(off(t.wait(120), "hero") < 1.0);
}

#[test]
fn leading_hits_a_crossing_ship_that_plain_aim_misses() {
    let left = |lead| {
        let turret = ai(TURRET, &format!("ai = {{ lead = {lead}, cone = 2, range = 500 }}"));
        let mut t = fight(&[hero("x = 400, y = -150, drag = 0"), turret]);
        t.act("hero", |cx| cx.body_mut().set_vspeed(0.5));
        health(t.wait(400), "hero")
    };
    assert_eq!(left(false), 100.0);
    assert!(left(true) <= 60.0, "{}", left(true));
}

#[test]
fn without_a_drive_it_turns_and_fires_but_never_moves_or_flees() {
    let mut t = fight(&[hero("y = 30"), ai(TURRET, "")]);
    assert!(off(t.wait(200), "hero") < 1.0 && health(&t, "hero") <= 70.0);
    assert_eq!(t.body("ai").xy(), DVec2::ZERO);
}

#[test]
fn without_a_weapon_it_flies_through_its_own_team_and_explodes_on_an_enemy() {
    let kamikaze = ai("pilot = 'ai'", "drive = {}");
    let mut t = fight(&[hero("x = 200"), ship("mate", "x = 100"), kamikaze]);
    t.until(200, Input::default(), |world| !world.instance_exists("ai"));
    assert_eq!([health(&t, "hero"), health(&t, "mate")], [70.0, 100.0]);
}

#[test]
fn it_steers_round_an_asteroid() {
    let rock = placed("asteroid", "rock", "x = 200, radius = 60");
    let mut t = fight(&[hero("x = 400"), rock, ai("pilot = 'ai'", "drive = {}")]);
    t.until(600, Input::default(), |world| !world.instance_exists("ai"));
    assert_eq!(health(&t, "hero"), 70.0);
}

#[test]
fn in_a_crowd_every_pilot_still_finds_a_target() {
    let crowd =
        (0..600).map(|i| ship(&format!("s{i}"), &format!("{TURRET}, x = {}", 300 + 40 * i)));
    let mut t = fight(&crowd.chain([hero("")]).collect::<Vec<_>>());
    t.wait(10);
    assert_eq!(t.each::<Ship>().filter(|(_, body, _)| body.angle != 0.0).count(), 600);
}

#[test]
fn turrets_ride_on_their_carrier_and_are_lost_with_it() {
    let prefabs = "[prefab.gun]\nobject = 'ship'\nteam = 'c'\nturrets = ['gun', 'gun']";
    let mut t = fight_with(&[hero("drive = {}, turrets = ['gun', 'gun']")], prefabs);
    t.play("90 up left");
    let carrier = t.body("hero").xy();
    let ranges: Vec<_> =
        t.each::<Ship>().map(|(_, body, _)| body.xy().distance(carrier).round()).collect();
    assert_eq!(ranges, [0.0, 17.0, 17.0]);
    assert!(t.each::<Ship>().all(|(_, _, ship)| !ship.opposes(t.object("hero"))));
    hurt(&mut t, "hero", 100.0, "hero");
    assert_eq!(t.wait(1).instance_number(Target::of::<Ship>()), 0);
}

#[test]
fn a_kamikaze_that_comes_in_sideways_does_not_end_up_in_orbit() {
    let kamikaze = ai("pilot = 'ai'", "drive = { thrust = 620 }, turn_speed = 130, direction = 90");
    let mut t = fight(&[hero("x = 75"), kamikaze]);
    t.act("ai", |cx| cx.body_mut().set_vspeed(-2.0));
    assert_eq!(health(t.wait(420), "hero"), 70.0);
}
