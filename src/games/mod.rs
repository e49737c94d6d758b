//! The five games. They use only the prelude, as a game in another crate would.

pub mod classic;
pub mod common;
pub mod disks;
pub mod duel;
pub mod landscape;
pub mod space;
pub mod towers;
