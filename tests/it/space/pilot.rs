//! A pilot that flies with care, and with no more than a player has: five keys, what is on the
//! HUD, and a fresh decision ten times a second.

use zfloor::internals::games::{Asteroid, Pickup, Ship};
use zfloor::prelude::*;

/// Steps between decisions.
const REACTION: u32 = 6;
/// Pixels a second, as the missions arm the player.
const SHOT_SPEED: f64 = 420.0;

pub fn careful() -> impl FnMut(&World) -> Input {
    let (mut held, mut last_heading) = (Input::default(), 0.0);
    move |world| {
        let Some(id) = world.hero() else { return Input::default() };
        let own = world.body_of(id).unwrap();
        if world.steps().is_multiple_of(REACTION) {
            let spin = angle_difference(own.angle, last_heading);
            held = decide(world, own, world.get(id).unwrap(), spin);
        }
        last_heading = own.angle;
        held
    }
}

fn decide(world: &World, own: &Body, ship: &Ship, spin: f64) -> Input {
    let range = |body: &&Body| body.xy().distance(own.xy()) as u32;
    let enemies = world.each::<Ship>().filter(|(_, _, other)| ship.opposes(other));
    let enemy = enemies.map(|(_, body, _)| body).min_by_key(range);
    let pickup = world.each::<Pickup>().map(|(_, body, _)| body).min_by_key(range);
    let detour = if ship.health() < 60.0 || enemy.is_none() { 600 } else { 150 };
    let pickup = pickup.filter(|pickup| range(pickup) < detour);

    let aim = enemy.map(|enemy| {
        let flight = f64::from(range(&enemy)) / SHOT_SPEED / STEP;
        enemy.xy() + (enemy.velocity() - own.velocity()).truncate() * flight
    });
    let Some(goal) = pickup.map(Body::xy).or(aim) else { return Input::default() };
    let off = |place| angle_difference(point_direction(own.xy(), place), own.angle);
    let blocks = |rock: &Body| range(&rock) < 100 && off(rock.xy()).abs() < 35.0;
    let rock = world.each::<Asteroid>().map(|(_, body, _)| body).find(|rock| blocks(rock));
    let rock = rock.filter(|rock| own.xy().distance(goal) > f64::from(range(rock)));
    let error = rock.map_or(off(goal) - 8.0 * spin, |rock| -90.0 * off(rock.xy()).signum());

    let mut input = Input::default();
    input.buttons.set(Button::Left, error > 7.0);
    input.buttons.set(Button::Right, error < -7.0);
    let is_far = pickup.is_some() || rock.is_some() || own.xy().distance(goal) > 170.0;
    // It keeps moving to spoil their aim, unless that would only make the two circle each other.
    let dodges = own.speed() < 1.2 && own.xy().distance(goal) > 100.0;
    input.buttons.set(Button::Up, is_far && off(goal).abs() < 70.0 || dodges);
    let in_sights = |aim: DVec2| off(aim).abs() < 14.0 && own.xy().distance(aim) < 360.0;
    input.buttons.set(Button::Fire, aim.is_some_and(in_sights));
    input
}
