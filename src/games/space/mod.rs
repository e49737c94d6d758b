//! Space: a dogfight on one endless plane.
//!
//! The player's ship and every enemy are the same object, [`Ship`], and differ only in the parts
//! that the room gives them. A [`Mission`] watches over the fight: it sends in each [`Wave`], flies
//! the camera and decides the outcome. Of `show/`, only a hull's radius affects play.

mod asteroid;
mod camera;
mod damage;
mod mission;
mod parts;
mod pickup;
mod plane;
mod radar;
mod ship;
mod shot;
mod show;
mod tune;
mod wave;

pub use asteroid::Asteroid;
pub use damage::Damage;
pub use mission::Mission;
pub use pickup::Pickup;
pub use ship::Ship;
pub use shot::Shot;
pub use wave::Wave;

use crate::prelude::*;

const GAME: Game = Game::new("space", "Space")
    .blurb("Outfly and outgun every wave of raiders.")
    .controls(&[
        (Control::Buttons(&[Button::Left, Button::Right]), "turn"),
        (Control::Buttons(&[Button::Up, Button::Down]), "thrust"),
        (Control::Buttons(&[Button::Jump, Button::Fire]), "fire"),
    ])
    .tune(tune::TUNE)
    .color(palette::VIOLET)
    .record(Record::Score)
    .starter(include_str!("starter.toml"))
    .showcase(&["space/03-wingmen", "space/05-dreadnought"]);

pub(super) fn register(registry: &mut Registry) {
    // Each acts on where those before it have ended the step.
    registry.add_game(GAME, |space| {
        space.add::<Asteroid>("asteroid");
        space.add::<Ship>("ship");
        space.add::<Shot>("shot");
        space.add::<Pickup>("pickup");
        space.add::<show::Beam>("beam");
        space.add::<show::Explosion>("explosion");
        space.add::<Wave>("wave");
        space.add::<Mission>("mission");
    });
}
