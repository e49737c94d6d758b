//! Waves, the outcome, the score, pickups, the camera and the HUD.

use super::*;
use crate::support;

const HULKS: &str = "[prefab.hulk]\nobject = 'ship'\n[prefab.mate]\nobject = 'ship'\nteam = 'a'";

fn enemies(t: &Harness) -> Vec<Id> {
    t.each::<Ship>().filter(|(_, _, it)| it.opposes(t.object("hero"))).map(|(id, ..)| id).collect()
}

fn shoot_down(t: &mut Harness, target: Id) {
    t.act("hero", |cx| Damage::new(target, 1e6, cx.id()).deal(cx));
}

#[test]
fn waves_come_in_order_each_when_the_last_is_beaten_and_beating_all_wins() {
    let first = placed("wave", "first", "ships = ['hulk', 'mate', 'hulk']");
    let mut t = fight_with(&[hero(""), first, placed("wave", "second", "ships = ['hulk']")], HULKS);
    for left in [2, 1, 1] {
        let present = enemies(t.wait(200));
        assert_eq!((present.len(), t.outcome()), (left, Outcome::Playing));
        assert_near(t.body(present[0]).xy().length(), 400.0, 1e-6);
        shoot_down(&mut t, present[0]);
    }
    assert_eq!(t.wait(1).outcome(), Outcome::Won);
}

#[test]
fn placed_enemies_must_be_beaten_too_and_with_none_there_is_no_win() {
    let mut t = fight(&[hero(""), ship("foe", "x = 99"), placed("wave", "empty", "")]);
    assert_eq!(t.wait(200).outcome(), Outcome::Playing);
    hurt(&mut t, "foe", 100.0, "hero");
    assert_eq!(t.wait(1).outcome(), Outcome::Won);
    assert_eq!(
        fight(&[hero(""), ship("mate", "team = 'a'")]).wait(200).outcome(),
        Outcome::Playing
    );
}

#[test]
fn losing_the_ship_loses_even_if_it_takes_the_last_enemy_along() {
    let mut t = fight(&[hero("health = 30"), ship("mine", "pilot = 'ai', x = 10")]);
    assert_eq!(t.wait(1).outcome(), Outcome::Lost);
}

#[test]
fn quick_kills_multiply_the_bounty_and_health_is_a_bonus() {
    let foes = ["a", "b", "c"].map(|name| ship(name, "x = 99"));
    let mut t = fight(&[&foes[..], &[hero(""), ship("mate", "team = 'a'")]].concat());
    hurt(&mut t, "hero", 25.0, "a");
    for (name, pause, score) in [("mate", 1, 0), ("a", 230, 100), ("b", 250, 300), ("c", 1, 1150)] {
        hurt(&mut t, name, 100.0, "hero");
        assert_eq!(t.wait(pause).score(), score, "{name}");
    }
}

#[test]
fn a_pickup_comes_to_the_player_and_repairs_no_more_than_was_lost() {
    for (lost, after) in [(50.0, 80.0), (10.0, 100.0)] {
        let mut t = fight(&[hero(""), placed("pickup", "kit", "x = 70")]);
        hurt(&mut t, "hero", lost, "hero");
        assert_eq!((health(t.wait(60), "hero"), t.instance_exists("kit")), (after, false));
    }
}

#[test]
fn a_dropped_pickup_fits_the_parts_that_it_carries() {
    let crate_of_parts = "[prefab.kit]\nobject = 'pickup'\nweapon = { pellets = 3 }\nshield = {}";
    let mut t =
        fight_with(&[hero("weapon = {}"), ship("foe", "x = 40, drops = 'kit'")], crate_of_parts);
    hurt(&mut t, "foe", 100.0, "hero");
    assert_eq!(firing_steps(t.wait(30), Button::Fire, 7), [31, 31, 31, 37, 37, 37]);
    assert_eq!(t.vars("hero")["shield_charge"], 20.0);
}

#[test]
fn the_camera_is_20_units_behind_and_70_degrees_above_and_looks_ahead() {
    let mut t = fight(&[hero("drive = {}, x = 500, direction = 90")]);
    for input in ["1", "45 up left; 900"] {
        let (camera, ship) = (t.play(input).camera(), *t.body("hero"));
        let back = lengthdir(-dcos(70.0), ship.angle).extend(dsin(70.0)) * 20.0 * UNIT;
        assert!(camera.position.abs_diff_eq(ship.centre() + back, 0.01));
        let on_screen = camera.screen(ship.centre()).unwrap();
        assert!(camera.fov == 60.0 && (on_screen.x - 240.0).abs() < 0.1 && on_screen.y > 150.0);
    }
}

#[test]
fn the_camera_closes_on_its_place_at_5_a_second() {
    let mut t = fight(&[hero("")]);
    let start = t.camera().position;
    t.act("hero", |cx| cx.body_mut().y = 100.0);
    assert_near(
        (t.wait(12).camera().position - start).y,
        100.0 * (1.0 - 1.0 / std::f64::consts::E),
        1e-6,
    );
}

#[test]
fn the_camera_never_judders_or_loses_the_ship_and_survives_its_death() {
    let mut t = fight(&[hero("drive = {}")]);
    let mut track = Vec::new();
    for input in support::random_input(3).take(1500) {
        track.push(t.step(input).camera().position);
        assert!(t.camera().screen(t.body("hero").centre()).is_some());
    }
    hurt(t.play("1 up"), "hero", 100.0, "hero");
    track.push(t.camera().position);
    track.extend((0..300).map(|_| t.wait(1).camera().position));
    let jolt = |at: &[DVec3]| (at[0] - 2.0 * at[1] + at[2]).length();
    assert!(track.windows(3).map(jolt).fold(0.0, f64::max) < 0.6);
    assert!(track[track.len() - 2].distance(t.camera().position) < 1e-3);
}

#[test]
fn an_enemy_out_of_view_is_marked_on_its_side() {
    let red_columns = |keys| {
        let picture = fight(&[hero(""), ship("foe", keys)]).picture();
        let below_the_gauges = picture.pixels().iter().enumerate().skip(480 * 40);
        let red = below_the_gauges.filter(|&(_, &pixel)| pixel == palette::RED.to_hex());
        red.map(|(index, _)| index % 480).collect::<Vec<_>>()
    };
    for (keys, columns) in [("y = 2000", 455..480), ("y = -2000", 0..25), ("x = -2000", 230..250)] {
        let red = red_columns(keys);
        assert!(red.len() > 4 && red.iter().all(|column| columns.contains(column)), "{keys}");
    }
}

#[test]
fn both_ends_of_every_range_play_and_draw() {
    let least = "health = 1, mass = 0.01, drag = 0, turn_speed = 0, xscale = 0, \
        drive = { thrust = 0, ramp = 1 }, shield = { capacity = 0, recharge = 0 }, \
        weapon = { delay = 0, spread = 0, damage = 0, shot_speed = 1, shot_life = 0, shot_mass = 0 }, \
        ai = { lead = true, flee_time = 0, pursue_time = 0, flee_distance = 0 }, boss = ''";
    let most = "health = 1e6, mass = 0.01, drag = 60, turn_speed = 720, xscale = -1e6, z = 1e6, \
        drive = { thrust = 1e5, ramp = 1e6 }, shield = { capacity = 1e6, recharge = 1e6 }, \
        weapon = { magazine = 1000, burst = 1000, pellets = 32, spread = 180, shot_speed = 1e5, \
        shot_life = 60, shot_mass = 1000 }, ai = { lead = true, range = 1e4, cone = 180 }, \
        hull = 'dreadnought', turrets = ['ship', 'wave', 'mission', 'shot']";
    let others = ["shot", "beam", "explosion", "pickup", "mission", "wave", "asteroid"];
    for (player, foe) in [(least, most), (most, least), (most, most)] {
        let mut all = others.map(|object| placed(object, object, "xscale = 1e3, x = 50")).to_vec();
        all.extend([hero(player), ship("foe", &format!("pilot = 'ai', {foe}"))]);
        let mut t = fight(&all);
        support::random_input(1).take(40).for_each(|input| _ = t.step(input));
        t.picture();
        assert!(t.fault().is_none() && t.camera().position.is_finite());
        assert!(t.instances(Target::ALL).all(|id| t.body(id).position().is_finite()));
    }
}
