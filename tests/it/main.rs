//! zfloor's behaviour, through its public API and its binary. One program, so that it links once.

mod arcade;
mod classic;
mod disks;
mod duel;
mod editor;
mod engine;
mod raster;
mod replays;
mod rooms;
mod space;
mod support;
mod towers;
