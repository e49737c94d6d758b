//! The arcade.

fn main() {}
