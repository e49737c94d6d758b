//! Scenes.

fn main() {}
