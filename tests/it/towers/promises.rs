//! What holds in every step, in random rooms under random input.

use rand::RngExt;
use zfloor::Harness;
use zfloor::internals::games::Crate;
use zfloor::prelude::*;

use super::{FLOOR, climber, hero, room};
use crate::support;

const ROOMS: u64 = 24;
const STEPS: usize = 400;

/// A walled-in clutter of everything solid, with the climber's start left clear.
fn random_room(seed: u64) -> Harness {
    let mut random = support::generator(seed);
    let mut pick = |least: f64, most: f64| random.random_range(least..most);
    let speed = if seed.is_multiple_of(4) { pick(300.0, 3000.0) } else { 105.0 };
    let mut instances = vec![FLOOR.to_owned(), format!("object = 'climber', run_speed = {speed}")];
    for (x, y, angle) in [(130, 0, 0), (-130, 0, 0), (0, 130, 90), (0, -130, 90)] {
        let size = "xscale = 0.125, yscale = 17, height = 9000";
        instances.push(format!("object = 'block', x = {x}, y = {y}, angle = {angle}, {size}"));
    }
    if seed % 6 == 5 {
        instances.push("object = 'terrain', z = -10".to_owned());
    }
    for index in 0..36 {
        let DVec2 { x, y } = lengthdir(pick(24.0, 110.0), pick(0.0, 360.0));
        let shape = format!(
            "xscale = {}, yscale = {}, height = {}",
            pick(0.1, 2.0),
            pick(0.1, 2.0),
            pick(1.0, 50.0)
        );
        let travel = [pick(-90.0, 90.0), pick(-90.0, 90.0), pick(-40.0, 40.0)];
        let keys = match index % 12 {
            0 | 1 => format!("object = 'block', {shape}"),
            2 => format!("object = 'block', {shape}, angle = {}", pick(0.0, 90.0)),
            3 => format!("object = 'block', {shape}, mask = 'horseshoe'"),
            4 | 5 => {
                format!("object = 'platform', travel = {travel:?}, seconds = {}", pick(0.3, 2.0))
            }
            6 | 7 => "object = 'crate'".to_owned(),
            8 => "object = 'crumble', holds = 0.1, returns = 0.2".to_owned(),
            9 => "object = 'door', tag = 'doors'".to_owned(),
            10 => "object = 'switch', target = 'doors', seconds = 0.3, xscale = 2".to_owned(),
            _ => "object = 'spring'".to_owned(),
        };
        instances.push(format!("{keys}, x = {x}, y = {y}, z = {}", pick(-40.0, 40.0).max(0.0)));
    }
    room(&instances.iter().map(String::as_str).collect::<Vec<_>>())
}

fn assert_camera_is_clear(world: &World, place: &str) {
    let (camera, centre) = (world.camera(), hero(world).centre());
    assert_eq!(world.cast_line(centre, camera.position, Target::SOLID), None, "{place}");
    for corner in [dvec2(0.0, 0.0), dvec2(480.0, 0.0), dvec2(0.0, 270.0), dvec2(480.0, 270.0)] {
        let ray = camera.ray(corner);
        let to_near_plane = Camera::NEAR / ray.direction.dot(camera.axes()[2]);
        assert_eq!(world.cast_ray(ray, to_near_plane, Target::SOLID), None, "{place}");
    }
    assert!(camera.screen(centre).is_some(), "the hero is out of view in {place}");
    assert!(camera.position.distance(centre) < 200.0, "{place}");
}

#[test]
fn nothing_enters_a_solid_and_the_camera_always_sees_the_hero() {
    let (mut rooms, mut pulled_in, mut climbed) = (0, 0, 0);
    for seed in 0..ROOMS {
        let mut game = random_room(seed);
        if game.is_stuck(game.id(Role::Hero)) {
            continue;
        }
        rooms += 1;
        let loose = game.instances(Target::of::<Crate>()).chain(game.hero());
        let free: Vec<Id> = loose.filter(|&id| !game.is_stuck(id)).collect();
        for input in support::random_input(seed).take(STEPS) {
            let place = format!("room {seed}, step {}", game.step(input).steps());
            assert_eq!(free.iter().find(|&&id| game.is_stuck(id)), None, "{place}");
            assert!(
                hero(&game).xy().abs().max_element() < 130.0 && hero(&game).z > -1e-6,
                "{place}"
            );
            assert_camera_is_clear(&game, &place);
            pulled_in += u32::from(game.camera().position.distance(hero(&game).centre()) < 35.0);
            climbed += u32::from(climber(&game).is_on_ground() && hero(&game).z > 0.0);
        }
    }
    assert!(
        rooms > ROOMS / 2 && pulled_in > 500 && climbed > 200,
        "too tame: {rooms} {pulled_in} {climbed}"
    );
}
