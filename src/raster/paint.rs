//! A material taken apart: when a shape is drawn, what colours its vertices, and what its pixels do.

use super::texture::Opacity;
use super::{Blend, Cull, Depth, Material};

/// Until it is shaded, a solid pixel's top byte is its sunlight, from 0 to this...
pub(super) const FULL_SUN: u32 = 62;
/// ...or this, if no light changes it...
pub(super) const UNLIT: u32 = 63;
/// ...plus this, if it takes no outline...
pub(super) const NO_OUTLINE: u32 = 64;
/// ...plus this, if it takes no fog.
pub(super) const NO_FOG: u32 = 128;

/// The stages of a frame, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    Solid,
    SolidDecal,
    /// The hidden parts of shapes with a silhouette.
    Silhouette,
    /// Those shapes themselves, which so never hide their own silhouette.
    Figure,
    Backdrop,
    BlendedDecal,
    Blended,
    InFront,
    Overlay,
}

impl Pass {
    pub fn of(material: &Material, vertices: Opacity) -> Self {
        let soft_texels = texel_opacity(material) == Opacity::Soft;
        let soft = material.alpha < 1.0 || vertices == Opacity::Soft || soft_texels;
        match (material.depth, soft || material.blend == Blend::Add) {
            (Depth::Backdrop, _) => Self::Backdrop,
            (Depth::InFront, _) => Self::InFront,
            (Depth::Decal, true) => Self::BlendedDecal,
            (Depth::Decal, false) => Self::SolidDecal,
            (Depth::Normal | Depth::Silhouette(_), true) => Self::Blended,
            (Depth::Normal, false) => Self::Solid,
            (Depth::Silhouette(_), false) => Self::Figure,
        }
    }

    /// Whether its pixels are shaded afterwards, rather than blended with shaded ones.
    pub fn is_surface(self) -> bool {
        self < Self::Backdrop
    }

    fn takes_fog(self, material: &Material) -> bool {
        material.fog && !matches!(self, Self::Silhouette | Self::Backdrop | Self::Overlay)
    }
}

fn texel_opacity(material: &Material) -> Opacity {
    material.texture.as_ref().map_or(Opacity::Solid, |texture| texture.opacity)
}

/// What a material does to vertices.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ink {
    /// Factors on red, green, blue and alpha.
    pub tint: [f32; 4],
    pub repeat: [f32; 2],
    pub lit: bool,
    pub fog: bool,
    pub outline: bool,
    pub cull: Cull,
}

impl Ink {
    pub fn new(material: &Material, pass: Pass) -> Self {
        let tint = match material.depth {
            Depth::Silhouette(color) if pass == Pass::Silhouette => color,
            _ => material.tint,
        };
        let [r, g, b] =
            each!(channel in [tint.r, tint.g, tint.b] => f32::from(channel) * (1.0 / 255.0));
        Self {
            tint: [r, g, b, material.alpha.min(1.0) as f32],
            repeat: material.repeat.as_vec2().into(),
            lit: material.lit && !matches!(pass, Pass::Silhouette | Pass::Overlay),
            fog: pass.takes_fog(material),
            // Every pixel of a screen door is an edge.
            outline: material.fade <= 0.0,
            cull: material.cull,
        }
    }

    /// The top byte of a solid pixel with no sunlight.
    pub fn surface_flags(&self) -> u32 {
        let unless = |on: bool, flag: u32| if on { 0 } else { flag };
        unless(self.lit, UNLIT) | unless(self.outline, NO_OUTLINE) | unless(self.fog, NO_FOG)
    }
}

/// What the corners of a piece mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Primitive {
    /// Three corners, clockwise.
    Triangle,
    /// The top left and bottom right corners, at one depth and of one colour.
    Rectangle,
}

/// What happens to a pixel that passes its tests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Write {
    /// It becomes the surface there, depth and all.
    Surface,
    /// The same, unless its texel is a hole.
    CutOut {
        /// The depth test's scale.
        slack: f32,
    },
    /// The surface there takes its colour, untextured, unless its texel is a hole.
    Stencil,
    Mix,
    Add,
    /// The same for a rectangle with no alpha in its texels, whose own is applied beforehand.
    AddAll,
}

/// A pixel passes if `nearness * scale + offset` reaches the stored nearness, which is one over the
/// depth, and 0 for the sky. All depth modes are cases of this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct DepthTest {
    pub scale: f32,
    pub offset: f32,
    /// More offset, in pixels of the triangle's own slope.
    pub slope: f32,
    /// Whether it passes where it would fail, and only there.
    pub reversed: bool,
}

impl DepthTest {
    pub const NEARER: Self = Self { scale: 1.0, offset: 0.0, slope: 0.0, reversed: false };
    const DECAL: Self = Self { scale: 1.001, slope: 0.125, ..Self::NEARER };
    const HIDDEN: Self = Self { scale: 1.02, reversed: true, ..Self::DECAL };
    const SKY_ONLY: Self = Self { scale: 0.0, ..Self::NEARER };
    const ALWAYS: Self = Self { offset: f32::MAX, ..Self::SKY_ONLY };
}

/// What a material does to pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Paint {
    pub primitive: Primitive,
    /// An index into the list's textures.
    pub texture: Option<u32>,
    pub test: DepthTest,
    pub write: Write,
    pub fade: f32,
    /// Whether fog takes from its alpha. Surfaces are fogged when they are shaded.
    pub thins_in_fog: bool,
}

impl Paint {
    pub fn new(
        material: &Material,
        pass: Pass,
        primitive: Primitive,
        texture: Option<u32>,
    ) -> Self {
        let test = match pass {
            Pass::Solid | Pass::Figure | Pass::Blended => DepthTest::NEARER,
            Pass::SolidDecal | Pass::BlendedDecal => DepthTest::DECAL,
            Pass::Silhouette => DepthTest::HIDDEN,
            Pass::Backdrop => DepthTest::SKY_ONLY,
            Pass::InFront | Pass::Overlay => DepthTest::ALWAYS,
        };
        let solid_texels = texel_opacity(material) == Opacity::Solid;
        let write = match (pass.is_surface(), material.blend) {
            (true, _) if pass == Pass::Silhouette => Write::Stencil,
            (true, _) if solid_texels => Write::Surface,
            (true, _) => Write::CutOut { slack: test.scale },
            (false, Blend::Normal) => Write::Mix,
            (false, Blend::Add) if primitive == Primitive::Rectangle && solid_texels => {
                Write::AddAll
            }
            (false, Blend::Add) => Write::Add,
        };
        let thins_in_fog = !pass.is_surface() && pass.takes_fog(material);
        Self { primitive, texture, test, write, fade: material.fade.max(0.0) as f32, thins_in_fog }
    }
}
