//! Towers: run, jump and climb for every gem, then reach the star.
//!
//! The climber only moves. Each piece knows what it does to the climber, and `haul` is the one
//! place where anything carries or pushes anything else.

mod beetle;
mod checkpoint;
mod climber;
mod crumble;
mod door;
mod haul;
mod ice;
mod platform;
mod push_crate;
mod scenery;
mod sculpt;
mod sea;
mod sign;
mod spikes;
mod spring;
mod switch;
mod tune;

pub use beetle::Beetle;
pub use checkpoint::Checkpoint;
pub use climber::Climber;
pub use crumble::Crumble;
pub use door::Door;
pub use ice::Ice;
pub use platform::Platform;
pub use push_crate::Crate;
pub use scenery::{Ornament, Weather};
pub use sea::Sea;
pub use sign::Sign;
pub use spikes::Spikes;
pub use spring::Spring;
pub use switch::{Signal, Switch};

use crate::prelude::*;

const GAME: Game = Game::new("towers", "Towers")
    .blurb("Run, jump and climb for every gem, then reach the star.")
    .controls(&[
        (Control::Move, "Run"),
        (Control::Buttons(&[Button::Jump]), "Jump; hold to go higher"),
        (Control::Buttons(&[Button::TurnLeft, Button::TurnRight]), "Turn the camera"),
        (Control::Look, "Look around"),
        (Control::Buttons(&[Button::ZoomIn, Button::ZoomOut]), "Zoom"),
    ])
    .tune(tune::TUNE)
    .color(palette::LIME)
    .starter(include_str!("starter.toml"))
    .showcase(&["towers/03-spring-garden", "towers/05-the-aqueduct", "towers/10-the-last-tower"]);

/// Pixels a step that falling gains each step, and the most that it reaches.
const GRAVITY: f64 = 0.22;
const FASTEST_FALL: f64 = 5.5;

const DUST: Burst = Burst::new(8)
    .sprite("puff")
    .ring()
    .radius(4.0)
    .speed(25.0, 45.0)
    .drag(5.0)
    .gravity(-25.0)
    .size(4.5, 1.5)
    .life(0.42);

pub(super) fn register(registry: &mut Registry) {
    registry.add_game(GAME, |objects| {
        objects.add::<Climber>("climber").add::<Checkpoint>("checkpoint");
        objects.add::<Platform>("platform").add::<Spring>("spring").add::<Crumble>("crumble");
        objects.add::<Crate>("crate").add::<Switch>("switch").add::<Door>("door");
        objects.add::<Spikes>("spikes").add::<Beetle>("beetle").add::<Ice>("ice");
        objects.add::<Sign>("sign").add::<Sea>("sea");
        objects.add::<Ornament>("ornament").add::<Weather>("weather");
    });
}

/// `zspeed` after one more step of falling.
fn falling(zspeed: f64) -> f64 {
    (zspeed - GRAVITY).max(-FASTEST_FALL)
}

/// Whether this instance is below the room, and so will never land.
fn has_fallen_out(cx: &View) -> bool {
    cx.body().top() < cx.room_bounds().min.z
}

/// Whether any of this instance, or of the `margin` around it, may be in view.
fn may_show(cx: &View, canvas: &Canvas, margin: f64) -> bool {
    let foot = Bounds::between(cx.body().position(), cx.body().xy().extend(cx.body().top()));
    canvas.may_show(cx.bounds_of(cx.id()).unwrap_or(foot).grown(margin))
}
