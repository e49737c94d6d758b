//! Spells, and what they do to the scenery.

use zfloor::internals::games::{Prop, Spell};
use zfloor::prelude::*;

use super::{HERO, assert_near, field, reach, state};

const BOLT: &str = "object = 'spell', name = 'bolt', z = 34";
const WALL: &str =
    "object = 'rock', form = 'slab', x = 200, size = [30, 200], height = 120, roughness = 0";

#[test]
fn it_flies_at_640_along_its_casters_heading_and_spares_the_caster() {
    let mut duel = field(&["object = 'wizard', name = 'hero', direction = 30"]);
    let from = duel.play("48 fire").body(Target::of::<Spell>()).position();
    let to = duel.wait(15).body(Target::of::<Spell>()).position();
    assert!((to - from).abs_diff_eq(lengthdir(160.0, 30.0).extend(0.0), 0.01), "{from} {to}");
    assert_eq!(duel.vars("hero")["health"], 3);
}

#[test]
fn it_expires_without_exploding_if_it_hits_nothing() {
    let mut duel = field(&[BOLT]);
    assert_eq!(state(duel.wait(180), "bolt"), "fly");
    assert!(!duel.wait(1).instance_exists("bolt"));
}

#[test]
fn an_explosion_grows_by_13_percent_a_step_until_its_scale_passes_1() {
    let mut duel = field(&[BOLT, WALL]);
    reach(&mut duel, "bolt", "explode", 30);
    let at = duel.body("bolt").position();
    let (mut scale, mut range) = (0.15, 300.0);
    for _ in 0..16 {
        assert_near(duel.vars("bolt")["scale"].as_f64().unwrap(), scale, 1e-9);
        assert_near(duel.vars("bolt")["light_range"].as_f64().unwrap(), range, 1e-6);
        assert_eq!(duel.body("bolt").position(), at);
        (scale, range) = (scale * 1.133, range * 1.133);
        duel.wait(1);
    }
    assert!(scale > 1.0 && !duel.instance_exists("bolt"));
}

#[test]
fn the_fastest_spell_stops_at_the_thinnest_wall() {
    let fast = "object = 'spell', name = 'bolt', z = 34, flight_speed = 10000";
    for (wall, face) in
        [("object = 'block', x = 300, xscale = 0.0625, height = 99", 300.0), (WALL, 185.0)]
    {
        let mut duel = field(&[fast, wall]);
        reach(&mut duel, "bolt", "explode", 3);
        assert_near(duel.body("bolt").x, face - 8.0, 1.5);
    }
}

#[test]
fn it_hits_a_wizard_from_boots_to_hat() {
    for (z, health) in [(1, 2), (60, 2), (66, 3)] {
        let mut duel = field(&[HERO, &format!("object = 'spell', x = -100, z = {z}")]);
        assert_eq!(duel.wait(15).vars("hero")["health"], health, "at {z}");
    }
}

#[test]
fn it_blows_a_hole_through_cover_and_an_earlier_world_keeps_the_wall() {
    let mut duel = field(&[HERO, WALL]);
    let before = World::clone(&duel);
    let is_covered = |world: &World| {
        world.cast_line(DVec3::Z * 42.0, dvec3(400.0, 0.0, 42.0), Target::TERRAIN).is_some()
    };
    duel.play("1 fire; 80");
    assert!(is_covered(&before) && !is_covered(&duel));
}

#[test]
fn a_crater_in_the_ground_is_scorched_and_can_be_walked_through() {
    let mut duel = field(&[HERO, "object = 'spell', x = 100, z = -1"]);
    let floor = dvec2(108.0, 0.0);
    let floor = floor.extend(duel.wait(20).terrain().top(floor).unwrap());
    assert!((-20.0..-10.0).contains(&floor.z), "{floor}");
    assert_eq!(duel.terrain().soil(floor), Some(Soil::Scorched));
    assert!(duel.play("81 up").body("hero").z < -10.0);
    assert_near(duel.play("60 up").body("hero").z, 0.0, 1e-6);
}

#[test]
fn its_light_falls_blue_on_the_ground() {
    let blue = |range: u32| {
        let spell = format!(
            "object = 'spell', x = 40, y = 60, z = 20, flight_speed = 1, light_range = {range}"
        );
        let rgb = field(&[HERO, &spell]).wait(1).picture().to_rgb();
        let ground = &rgb.as_chunks::<3>().0[480 * 200..];
        ground.iter().map(|pixel| f64::from(pixel[2])).sum::<f64>() / ground.len() as f64
    };
    assert!(blue(300) > blue(0) + 15.0, "{} {}", blue(300), blue(0));
}

#[test]
fn a_prop_stops_one_spell_and_flowers_go_with_their_ground() {
    let mut duel =
        field(&[BOLT, "object = 'prop', x = 100", "object = 'prop', kind = 'flowers', x = 50"]);
    reach(&mut duel, "bolt", "explode", 12);
    assert_eq!(duel.instance_number(Target::of::<Prop>()), 1);

    let mut duel =
        field(&["object = 'spell', z = -1", "object = 'prop', kind = 'flowers', x = 20"]);
    assert_eq!(duel.wait(2).instance_number(Target::of::<Prop>()), 0);
}

#[test]
fn a_grove_keeps_off_paths_and_away_from_wizards() {
    let path = "object = 'path', x = -400, width = 120, points = [[800, 0, 0]]";
    let duel = field(&[
        "object = 'wizard', y = 200",
        path,
        "object = 'grove', kind = 'cactus', count = 80, radius = [0, 330]",
    ]);
    let places: Vec<_> = duel.each::<Prop>().map(|(_, body, _)| body.position()).collect();
    assert!(places.len() > 60);
    let is_fit = |at: &DVec3| {
        at.y.abs() > 35.0 && at.distance(DVec3::Y * 200.0) > 100.0 && at.length() <= 330.0
    };
    assert!(places.iter().all(is_fit));
}
