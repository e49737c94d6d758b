//! The windowed program, without a window: frames of devices go in, and pictures come out.
#![cfg(feature = "window")]

mod controls;
mod desk;
mod editing;
mod menus;
mod platform;
mod playing;
mod saves;
