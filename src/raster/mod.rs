//! The draw list and its pixels.

mod atmosphere;
mod list;
mod material;
mod mesh;
mod picture;
mod rasterizer;
mod texture;

pub use atmosphere::{Atmosphere, Fog, Outline, PointLight, Sky, Sun};
pub use list::{Billboard, DrawList, OverlayVertex, Rect};
pub use material::{Blend, Cull, Depth, Material};
pub use mesh::{Mesh, Vertex};
pub use picture::{BadSize, Picture, Size};
pub use rasterizer::{Counts, Rasterizer};
pub use texture::Texture;
