//! Disks: a clay-shooting range. The launcher runs the whole game, and reuses its disks.

mod card;
mod disk;
mod flight;
mod gun;
mod landscape;
mod launcher;
mod mascot;
mod pool;

mod scoreboard;
mod tune;

pub use disk::Disk;
pub use launcher::DiskLauncher;

use crate::prelude::*;

/// Pixels in the unit that sizes, speeds and scores are reckoned in.
const UNIT: f64 = 16.0;

const GAME: Game = Game::new("disks", "Disks")
    .blurb("Shoot enough disks in each round to earn the next. Shells are few.")
    .controls(&[
        (Control::Pointer, "Aim"),
        (Control::Move, "Aim"),
        (Control::Buttons(&[Button::Fire, Button::Jump]), "Shoot"),
    ])
    .tune(tune::TUNE)
    .color(palette::ORANGE)
    .record(Record::Score)
    .starter(include_str!("starter.toml"))
    .showcase(&["disks/02-canyon", "disks/01-meadow"]);

pub(super) fn register(registry: &mut Registry) {
    registry.add_game(GAME, |disks| {
        disks.add::<DiskLauncher>("disk_launcher").add::<Disk>("disk");
    });
}
