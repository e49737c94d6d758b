//! The shipped rooms.

use zfloor::games::common::Block;
use zfloor::prelude::*;

use super::pilot::Pilot;
use crate::support::{compare_picture, open, record};

const MAZES: [&str; 3] =
    ["classic/01-hedge-garden", "classic/02-old-keep", "classic/03-night-vault"];

fn max_z(room: &str) -> f64 {
    open(room).vars("hero")["max_z"].as_f64().unwrap()
}

#[test]
#[ignore = "rewrites the replays in rooms/"]
fn regenerate_replays() {
    for room in MAZES.into_iter().chain(["classic/tutorial"]) {
        let mut pilot = Pilot::new(max_z(room));
        record(room, |world| pilot.play(world));
    }
}

#[test]
fn no_maze_can_be_left_by_flying() {
    for room in MAZES {
        let test = open(room);
        let walls = test
            .each::<Block>()
            .filter_map(|(id, ..)| test.bounds_of(id))
            .reduce(Bounds::union)
            .unwrap();
        for direction in [0.0, 90.0, 180.0, 270.0] {
            let outside = walls.centre().truncate() + lengthdir(1000.0, direction);
            let ray =
                Ray::new(outside.extend(max_z(room) + 0.5), lengthdir(-1.0, direction).extend(0.0));
            let hit = test.cast_ray(ray, 1000.0, Target::of::<Block>()).unwrap();
            assert!(
                !walls.grown(-8.0).touches(Bounds::between(hit.point, hit.point.with_z(10.0))),
                "{room} is open towards {direction}"
            );
        }
    }
}

#[test]
fn the_rooms_look_as_they_did() {
    compare_picture("classic/tutorial", 60, "classic-tutorial");
    compare_picture(MAZES[0], 200, "classic-hedge-garden");
    compare_picture(MAZES[1], 900, "classic-old-keep");
}
