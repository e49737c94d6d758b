//! The five games. They use only the prelude, as a game in another crate would.

pub mod classic;
pub mod common;
pub mod disks;
pub mod duel;
pub mod landscape;
pub mod space;
pub mod towers;

use crate::prelude::*;

/// Every object and game of the arcade. Add your own to it.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    let games =
        [towers::register, classic::register, disks::register, space::register, duel::register];
    for register in [common::register, landscape::register].into_iter().chain(games) {
        register(&mut registry);
    }
    registry
}
