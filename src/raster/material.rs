//! How a shape is coloured and how it meets what is already drawn.

use std::sync::Arc;

use glam::DVec2;

use super::Texture;
use crate::math::Color;

/// How a colour is combined with the one behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// It covers what is behind, as far as its alpha says: GameMaker's `bm_normal`.
    #[default]
    Normal,
    /// It adds its light, so black adds nothing: GameMaker's `bm_add`.
    Add,
}

/// Which sides of a triangle are left out. The front of `a, b, c` is the side that
/// `(b - a).cross(c - a)` points to, from which the corners run clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cull {
    /// Only the front is drawn. A mirroring transform keeps the outside in front.
    #[default]
    Back,
    /// Both sides are drawn, and lit alike.
    None,
}

/// What hides a shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// Whatever is nearer.
    #[default]
    Normal,
    /// Whatever is nearer, but never the surface that it lies on: for shadows and markings.
    Decal,
    /// Whatever is nearer, but there it shows in this flat colour. Shapes with a silhouette
    /// hide each other plainly, so a figure may have many parts.
    Silhouette(Color),
    /// Nothing. Such shapes are drawn in the order given.
    InFront,
    /// Everything but the sky, at any distance. Such shapes are drawn in the order given, free of
    /// fog.
    Backdrop,
}

/// The surface of a shape. Its colour is texel times vertex colour times `tint`.
///
/// A shape is solid if it blends normally and nothing about it is partly transparent; texels with
/// no alpha are then holes. Other shapes are drawn afterwards, farthest first, and hide nothing.
#[derive(Clone, Debug)]
pub struct Material {
    /// Its picture, which repeats.
    pub texture: Option<Arc<Texture>>,
    /// A factor on the texture coordinates of triangles: GameMaker's `hrepeat` and `vrepeat`.
    pub repeat: DVec2,
    /// A filter over its colours.
    pub tint: Color,
    /// From 0, unseen, to 1.
    pub alpha: f64,
    /// How it is combined with what is behind.
    pub blend: Blend,
    /// Whether the sun and point lights shade it. Lines and billboards count as facing the sun.
    pub lit: bool,
    /// Whether fog fades it.
    pub fog: bool,
    /// Which sides are left out.
    pub cull: Cull,
    /// The share of its pixels left out in a fixed pattern, from 0 to 1: a screen door.
    pub fade: f64,
    /// What hides it.
    pub depth: Depth,
}

impl Material {
    /// White, solid, lit and fogged.
    pub const LIT: Self = Self {
        texture: None,
        repeat: DVec2::ONE,
        tint: Color::WHITE,
        alpha: 1.0,
        blend: Blend::Normal,
        lit: true,
        fog: true,
        cull: Cull::Back,
        fade: 0.0,
        depth: Depth::Normal,
    };
}

impl Default for Material {
    fn default() -> Self {
        Self::LIT
    }
}
