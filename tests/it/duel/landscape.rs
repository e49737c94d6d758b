//! The objects that build terrain, and other games' heroes on it.

use zfloor::internals::room::{Room, RoomPath};
use zfloor::prelude::*;

use super::{HERO, assert_near, field};
use crate::support::{registry, start};

fn top(world: &World, x: f64, y: f64) -> f64 {
    world.terrain().top(dvec2(x, y)).unwrap()
}

#[test]
fn the_default_terrain_has_hills_around_its_position_and_mountains_at_its_edge() {
    let duel = start(
        "instance = [{ object = 'wizard', x = 5000 }, { object = 'terrain', x = 5000, z = 300 }]",
    );
    let heights: Vec<_> =
        (-8..=8).map(|i| top(&duel, 5000.0 + 100.0 * f64::from(i), 0.0)).collect();
    assert!(heights.iter().all(|z| (z - 300.0).abs() <= 64.0));
    assert!(heights.iter().any(|z| (z - heights[0]).abs() > 20.0));
    assert!(top(&duel, 6500.0, 0.0) > 400.0);
    assert_near(duel.body(Role::Hero).z, heights[8], 6.0);
}

#[test]
fn mounds_and_rocks_rise_to_their_height() {
    for keys in [
        "object = 'mound'",
        "object = 'rock'",
        "object = 'rock', form = 'slab'",
        "object = 'rock', form = 'spire'",
    ] {
        let world = field(&[&format!("{keys}, height = 90, roughness = 0")]);
        assert_near(top(&world, 0.0, 0.0), 90.0, 2.0);
        assert_near(top(&world, 230.0, 0.0), 0.0, 1e-6);
    }
}

#[test]
fn a_path_is_level_through_a_hill_in_whatever_order_they_are_written() {
    let world = field(&["object = 'path', x = -200, z = 10", "object = 'mound'"]);
    for x in [-190.0, 0.0, 190.0] {
        assert_near(top(&world, x, 0.0), 10.0, 0.2);
        assert_eq!(world.terrain().soil(dvec3(x, 0.0, 10.0)), Some(Soil::Dirt));
    }
    assert!(top(&world, 0.0, 120.0) > 40.0);
}

#[test]
fn a_wizard_walks_under_an_arch_and_through_a_tunnel_and_a_cave() {
    let hill = "object = 'mound', x = 300, size = [500, 500], height = 260";
    for (shapes, roof) in [
        (&["object = 'arch', x = 300"][..], 150.0),
        (&[hill, "object = 'tunnel', z = 0, points = [[600, 0, 0]]"], 144.0),
        (&[hill, "object = 'cave', x = 300, size = [700, 300], height = 200"], 200.0),
    ] {
        let mut duel = field(&[&[HERO], shapes].concat());
        let feet = duel.play("225 up").body("hero").position();
        assert!(feet.abs_diff_eq(DVec3::X * 300.0, 1.0), "{feet}");
        let overhead =
            duel.cast_ray(Ray::new(feet + DVec3::Z, DVec3::Z), 999.0, Target::SOLID).unwrap();
        assert_near(overhead.point.z, roof, 12.0);
    }
}

#[test]
fn a_climber_walks_over_a_mound() {
    let mut world =
        field(&["object = 'climber', z = 'ground'", "object = 'mound', x = 220, height = 40"]);
    let mut highest: f64 = 0.0;
    while world.body(Role::Hero).x < 450.0 && world.steps() < 600 {
        highest = highest.max(world.play("1 up").body(Role::Hero).z);
    }
    assert_near(highest, 40.0, 2.0);
    assert!(world.body(Role::Hero).x >= 450.0 && world.body(Role::Hero).z < 1.0);
}

#[test]
fn a_room_past_a_limit_is_refused_by_name() {
    for (keys, limit) in [
        ("object = 'terrain', voxel = 1", "4096 chunks"),
        ("object = 'cave', size = [99999, 99999]", "32000000 voxels"),
        ("object = 'rock', x = 999999", "1000000 pixels"),
    ] {
        let room = Room::parse(
            &format!("instance = [{{ {keys} }}]"),
            &RoomPath::from_file("x.toml"),
            &registry(),
        );
        let message = room.err().unwrap().to_string();
        assert!(message.contains(limit), "{message}");
    }
}
