//! How the fight looks and sounds. Only a hull's radius affects play.

mod beam;
mod explosion;
mod hud;
mod hull;
mod livery;
mod markers;
mod plans;
mod sky;

pub use beam::Beam;
pub use explosion::Explosion;
pub use hud::draw_hud;
pub use hull::Hull;
pub use livery::{Livery, animate, bump, draw_ship, team_color};
pub use sky::{Planet, draw_sky, look};

/// A frame of the sprite of icons.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Cross,
    Shield,
    Bolt,
    Gun,
    Ship,
}

impl Icon {
    pub const SPRITE: &str = "space_icons";
}

/// A number from 0 to 1 that looks random, and is always the same for the same `keys`.
pub fn noise(keys: [u32; 3]) -> f64 {
    let mixed = keys.iter().fold(0x9e37_79b9_u32, |state, key| {
        let state = (state ^ key).wrapping_mul(0x85eb_ca6b);
        let state = (state ^ state >> 15).wrapping_mul(0xc2b2_ae35);
        state ^ state >> 13
    });
    f64::from(mixed) / f64::from(u32::MAX)
}
