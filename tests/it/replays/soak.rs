//! Random play in every shipped room, with rewinds and some drawing.

use rand::RngExt;
use rayon::prelude::*;
use zfloor::internals::raster::Size;
use zfloor::internals::replay::Attempt;
use zfloor::internals::room::RoomPath;
use zfloor::internals::world::Renderer;
use zfloor::prelude::*;

use crate::support::{generator, random_input, room};

/// Steps after which a room is started again with another seed: five minutes.
const ATTEMPT_STEPS: u32 = 18_000;
/// How many more instances than it started with a room may ever have.
const INSTANCE_GROWTH: usize = 500;
/// The objects that move by their whole body, and so must never be inside a solid.
const MOVERS: [&str; 4] = ["player", "climber", "crate", "beetle"];

fn soak(total_steps: u32) {
    let names = RoomPath::built_in_names();
    let steps = total_steps.div_ceil(names.len() as u32);
    names.par_iter().enumerate().for_each(|(index, name)| {
        let seed = index as u64;
        let (room, mut random, mut renderer) = (room(name), generator(seed), Renderer::default());
        let mut attempt = Attempt::new(&room, 0);
        let limit = attempt.world().instance_number(Target::ALL) + INSTANCE_GROWTH;
        let mut watched = Vec::new();
        for (step, input) in (0..steps).zip(random_input(seed)) {
            attempt.step(input);
            if random.random_bool(0.002) {
                attempt.rewind(random.random_range(1..200));
            }
            let world = attempt.world();
            let place = || format!("{name}, seed {}, after:\n{}", attempt.seed(), attempt.script());
            if step % 30 == 0 {
                watched = world
                    .instances(Target::ALL)
                    .filter(|&id| world.object_name(id) != Some("block"))
                    .collect();
                assert!(
                    world.instance_number(Target::ALL) <= limit,
                    "too many instances in {}",
                    place()
                );
            }
            assert_eq!(flaw(world, &watched), None, "in {}", place());
            if random.random_bool(0.002) {
                renderer.render(world, Size::new(96, 54).unwrap());
            }
            if world.steps() >= world.ended_at().map_or(ATTEMPT_STEPS, |end| end + 600) {
                attempt = Attempt::new(&room, step);
            }
        }
    });
}

fn flaw(world: &World, watched: &[Id]) -> Option<String> {
    let camera = world.camera();
    if world.fault().is_some() || !(camera.position + camera.target).is_finite() {
        return Some(format!("{:?}, {camera:?}", world.fault()));
    }
    watched.iter().filter(|&&id| world.instance_exists(id)).find_map(|&id| {
        let (body, object) = (world.body_of(id)?, world.object_name(id)?);
        let is_finite =
            (body.position() + body.velocity() + body.direction() + body.angle).is_finite();
        (!is_finite || MOVERS.contains(&object) && world.is_stuck(id))
            .then(|| format!("{object} {id:?}: {body:?}"))
    })
}

#[test]
fn random_play_breaks_nothing() {
    soak(30_000);
}

#[test]
#[ignore = "takes minutes"]
fn ten_million_steps_of_random_play_break_nothing() {
    soak(10_000_000);
}
