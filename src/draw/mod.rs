//! A canvas that knows no world: shapes, sprites and text, turned into a draw list.
//!
//! [`Canvas`] is GameMaker's drawing state and its `d3d_draw_*` and `draw_*` functions. Its methods
//! are grouped by file: `solids` and `effects` draw in the world, `flat` and `text` over it.

mod backdrop;
mod cache;
mod canvas;
mod effects;
mod faces;
mod flat;
mod font;
mod look;
mod model;
mod prism;
mod relief;
mod scenery;
mod solids;
mod text;
mod transform;
mod unit;

pub use crate::raster::{Blend, Cull, Depth};
pub use cache::CanvasCache;
pub use canvas::{Canvas, SpriteKey};
pub use font::Font;
pub use look::{Below, Horizon, Look, Orb};
pub use model::{Model, ModelBuilder};
pub use prism::Prism;
pub use scenery::Scenery;
pub use text::{Align, TextEdge};
pub use transform::Transform;
