//! Weapons, shots, damage, and the parts that reduce it.

use super::*;

fn armed(weapon: &str) -> Harness {
    fight(&[hero(&format!("weapon = {{ {weapon} }}"))])
}

fn shot_velocities(t: &Harness) -> Vec<DVec2> {
    t.each::<Shot>().map(|(_, body, _)| body.velocity().truncate() / STEP / UNIT).collect()
}

#[test]
fn the_default_weapon_fires_ten_times_a_second_on_fire_or_jump() {
    for button in [Button::Fire, Button::Jump] {
        assert_eq!(firing_steps(&mut armed(""), button, 20), [1, 7, 13, 19]);
    }
    assert_eq!(shots(fight(&[hero("")]).play("20 fire")), 0);
}

#[test]
fn an_empty_magazine_waits_for_the_reload() {
    let mut t = armed("magazine = 3, reload = 1");
    assert_eq!(firing_steps(&mut t, Button::Fire, 90), [1, 7, 13, 73, 79, 85]);
}

#[test]
fn a_burst_finishes_after_the_trigger_is_released_unless_a_reload_takes_time() {
    let after_a_tap = |weapon| shots(armed(weapon).play("1 fire; 200"));
    assert_eq!(after_a_tap("burst = 5"), 5);
    assert_eq!(after_a_tap("burst = 5, magazine = 2"), 5);
    assert_eq!(after_a_tap("burst = 5, magazine = 2, reload = 0.001"), 2);
}

#[test]
fn pellets_leave_together_and_fill_ten_degrees_either_way() {
    let mut t = armed("pellets = 32");
    assert_eq!(firing_steps(&mut t, Button::Fire, 1), [1; 32]);
    let angles: Vec<f64> =
        shot_velocities(t.play("60 fire")).iter().map(|v| darctan2(v.y, v.x)).collect();
    assert_near(angles.iter().copied().fold(0.0, f64::min), -9.8, 0.2);
    assert_near(angles.iter().copied().fold(0.0, f64::max), 9.8, 0.2);
}

#[test]
fn a_shot_has_20_units_a_second_plus_the_ships_and_knows_its_owner() {
    let mut t = fight(&[hero("weapon = { spread = 0 }, drag = 0")]);
    t.act("hero", |cx| cx.body_mut().set_velocity(dvec3(3.0, 5.0, 0.0) * UNIT * STEP));
    assert!(shot_velocities(t.play("1 fire"))[0].abs_diff_eq(dvec2(23.0, 5.0), 1e-9));
    assert_eq!(t.object::<Shot>(Target::of::<Shot>()).owner(), t.id("hero"));
}

#[test]
fn a_shot_lives_five_seconds() {
    let mut t = armed("");
    assert_eq!(shots(t.play("1 fire; 298")), 1);
    assert_eq!(shots(t.wait(1)), 0);
}

#[test]
fn every_kind_of_fire_passes_its_own_team_and_ends_at_its_first_hit() {
    for kind in ["kind = 'projectile'", "kind = 'beam'", "shot_speed = 100000"] {
        let mut t = fight(&[
            hero(&format!("weapon = {{ spread = 0, {kind} }}")),
            ship("far", "x = 250"),
            ship("near", "x = 200"),
            ship("mate", "x = 100, team = 'a'"),
        ]);
        t.play("1 fire; 90");
        assert_eq!(["mate", "near", "far"].map(|name| health(&t, name)), [100.0, 90.0, 100.0]);
        assert_eq!(shots(&t), 0);
    }
}

#[test]
fn a_beam_hits_at_once_within_its_reach() {
    for (x, left) in [(400, 90.0), (500, 100.0)] {
        let beam = hero("weapon = { kind = 'beam', spread = 0 }");
        let mut t = fight(&[beam, ship("foe", &format!("x = {x}"))]);
        assert_eq!((health(t.play("1 fire"), "foe"), shots(&t)), (left, 0));
    }
}

#[test]
fn a_fast_ship_cannot_cross_a_shot_between_steps() {
    let slow = placed("shot", "shot", "x = 16, launch_speed = 0");
    let mut t = fight(&[hero("xscale = 0.25, drag = 0"), slow]);
    t.act("hero", |cx| cx.body_mut().set_hspeed(32.0));
    assert_eq!(health(t.wait(1), "hero"), 90.0);
}

#[test]
fn asteroids_stop_shots_and_beams() {
    for kind in ["projectile", "beam"] {
        let mut t = fight(&[
            hero(&format!("weapon = {{ spread = 0, kind = '{kind}' }}")),
            placed("asteroid", "rock", "x = 100, breakable = false"),
            ship("foe", "x = 200"),
        ]);
        assert_eq!((health(t.play("60 fire; 60"), "foe"), shots(&t)), (100.0, 0));
    }
}

#[test]
fn shots_pass_through_shots() {
    let gun = "weapon = { spread = 0, delay = 9 }";
    let foe = ship("foe", &format!("pilot = 'ai', x = 180, direction = 180, {gun}"));
    let mut t = fight(&[hero(gun), foe]);
    t.play("60 fire");
    assert_eq!([health(&t, "hero"), health(&t, "foe")], [90.0; 2]);
}

#[test]
fn knock_back_is_the_shots_momentum_over_the_ships_mass() {
    let knocked = |shot: &str, mass: f64| {
        let foe = ship("foe", &format!("x = 60, drag = 0, mass = {mass}"));
        let mut t = fight(&[hero(&format!("weapon = {{ spread = 0, {shot} }}")), foe]);
        velocity(t.play("1 fire; 20"), "foe").x
    };
    assert_near(knocked("", 1.0), 0.02, 1e-9);
    assert_near(knocked("shot_mass = 0.5", 1.0), 10.0, 1e-9);
    assert_near(knocked("shot_mass = 0.5", 4.0), 2.5, 1e-9);
}

#[test]
fn a_shield_absorbs_20_and_regains_1_a_second() {
    let mut t = fight(&[hero("shield = {}"), ship("foe", "x = 99")]);
    let charge = |t: &Harness| t.vars("hero")["shield_charge"].as_f64().unwrap();
    hurt(&mut t, "hero", 15.0, "foe");
    assert_eq!((charge(&t), health(&t, "hero")), (5.0, 100.0));
    hurt(&mut t, "hero", 15.0, "foe");
    assert_eq!((charge(&t), health(&t, "hero")), (0.0, 90.0));
    assert_near(charge(t.wait(180)), 3.0, 1e-9);
    assert_eq!((charge(t.wait(1200)), health(&t, "hero")), (20.0, 90.0));
    assert_eq!(t.vars("foe").get("shield_charge"), None);
}

#[test]
fn armor_takes_its_share_off_what_the_shield_leaves() {
    for (parts, left) in
        [("armor = {}", 55.0), ("armor = {}, shield = {}", 70.0), ("armor = { share = 1 }", 100.0)]
    {
        let mut t = fight(&[hero(parts), ship("foe", "x = 99")]);
        hurt(&mut t, "hero", 60.0, "foe");
        assert_eq!(health(&t, "hero"), left, "{parts}");
    }
}

#[test]
fn the_oldest_shots_make_way_beyond_4096() {
    let mut t = armed("pellets = 32, delay = 0");
    let first = t.play("1 fire").id(Target::of::<Shot>());
    assert_eq!(shots(t.play("135 fire; 1")), 4096);
    assert!(!t.instance_exists(first));
}
