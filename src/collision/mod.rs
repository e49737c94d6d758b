//! Collision: a 2D mask pulled up over a range of z.
//!
//! A [`Mask`] is the pixels; a [`Collider`] is a mask put somewhere, and answers the exact
//! questions. The [`Grid`] and the [`PairFinder`] say which colliders are worth asking.

mod aabb;
mod cast;
mod collider;
mod grid;
mod mask;
mod pairs;

pub use aabb::Aabb;
pub(crate) use collider::{Collider, Pose, Z_SLACK};
pub(crate) use grid::{Grid, Handle};
pub use mask::{Mask, MaskShape, PixelBox};
pub use pairs::PairFinder;
