//! The objects that build a room's terrain, in any game.
//!
//! They act in the order in which they are registered here, whatever their order in the file: first
//! the land and its mounds, then what is cut into them, and last the rocks, which may stand in caves.

mod arch;
mod cave;
mod ground;
mod mound;
mod path;
mod rock;
mod tunnel;

pub use arch::Arch;
pub use cave::Cave;
pub use ground::Ground;
pub use mound::Mound;
pub use path::Path;
pub use rock::Rock;
pub use tunnel::Tunnel;

use crate::prelude::*;

pub(super) fn register(registry: &mut Registry) {
    registry.add::<Ground>("terrain").add::<Mound>("mound").add::<Path>("path");
    registry.add::<Tunnel>("tunnel").add::<Cave>("cave").add::<Rock>("rock").add::<Arch>("arch");
}

/// A line from a body's position through places that are given as offsets from it.
fn line_through(body: &Body, offsets: &[[f64; 3]]) -> Vec<DVec3> {
    let offsets = offsets.iter().copied().map(DVec3::from_array);
    std::iter::once(DVec3::ZERO).chain(offsets).map(|offset| body.position() + offset).collect()
}
