//! The draw list and its pixels.
//!
//! A frame goes through three stages:
//!
//! 1. `plan` drops the shapes that cannot show and puts the rest in drawing order.
//! 2. `geometry` projects, lights, culls and clips them, and files each piece under the tiles that
//!    it touches.
//! 3. `tile` draws each tile in the processor's nearest cache: first the solid surfaces, unshaded;
//!    then sun, lamps, outlines, fog and sky, once a pixel; then whatever is blended on top.
//!
//! The last two run on every core, sixteen vertices, triangles or pixels at a time. No pixel
//! depends on how the work was shared out.

#[macro_use]
mod lanes;

mod atmosphere;
mod geometry;
mod lens;
mod list;
mod material;
mod mesh;
mod paint;
mod picture;
mod plan;
mod rasterizer;
mod texture;
mod tile;

pub use atmosphere::{Atmosphere, Fog, Outline, PointLight, Sky, Sun};
pub use lanes::SimdLevel;
pub use list::{Billboard, DrawList, OverlayVertex, Rect};
pub use material::{Blend, Cull, Depth, Material};
pub use mesh::{Mesh, Vertex};
pub use picture::{BadSize, Picture, Size};
pub use rasterizer::{Counts, Rasterizer};
pub use texture::Texture;
