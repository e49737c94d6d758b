//! The five games. They use only the prelude, as a game in another crate would.

mod classic;
pub mod common;
pub(crate) mod disks;
pub(crate) mod duel;
mod landscape;
pub(crate) mod space;
pub(crate) mod towers;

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
