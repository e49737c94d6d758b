//! Classic: the GameMaker tutorial on 3D collision with `z` and `height`, and mazes for its player.

mod block_field;
mod camera;
mod figure;
mod gauges;
mod player;
mod tune;

pub use block_field::BlockField;
pub use player::Player;

use crate::prelude::*;

const GAME: Game = Game::new("classic", "Classic")
    .blurb("Fly over the low walls, slip under the high ones, and bring every gem to the star.")
    .controls(&[
        (Control::Buttons(&[Button::Left, Button::Right]), "Turn"),
        (Control::Buttons(&[Button::Up, Button::Down]), "Drive"),
        (Control::Buttons(&[Button::Rise]), "Rise"),
        (Control::Buttons(&[Button::Sink]), "Sink"),
        (Control::Buttons(&[Button::TurnLeft, Button::TurnRight]), "Turn the view"),
    ])
    .tune(tune::TUNE)
    .color(palette::RED)
    .starter(include_str!("starter.toml"))
    .showcase(&["classic/01-hedge-garden", "classic/02-old-keep"]);

pub(super) fn register(registry: &mut Registry) {
    registry.add_game(GAME, |classic| {
        classic.add::<Player>("player").add::<BlockField>("block_field");
    });
}
