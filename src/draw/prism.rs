//! A mask pulled up to a height: how every block is drawn, so that what is seen is what collides.
//!
//! A texture covers 16 pixels of the world whatever its own size, and is stretched a little so that
//! a whole number of them fit across a block. Sides hang from the top.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{DVec2, DVec3, dvec2};

use super::faces::{Faces, vertex};
use super::relief::{Relief, mask_extent};
use super::unit::SQUARE;
use super::{Canvas, Transform};
use crate::assets::{Sprite, SpriteId, Sprites};
use crate::math::{Bounds, Color};
use crate::raster::{Material, Mesh, Rect, Texture};

/// Pixels of the world that one copy of a block's texture covers.
pub(super) const TILE: f64 = 16.0;

/// The shape of a body: its mask, pulled up to its height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prism {
    /// Where the mask's origin is, at the bottom.
    pub position: DVec3,
    /// How tall it is.
    pub height: f64,
    /// The mask's scale.
    pub scale: DVec2,
    /// The mask's angle.
    pub angle: f64,
    /// The sprite whose mask it is.
    pub mask: SpriteId,
    /// The frame of that mask.
    pub frame: usize,
    /// What covers it. With two frames, the first is the top and the second the sides; a third
    /// takes over 16 pixels down. A longer strip is an animation, and `frame` covers it all.
    pub texture: SpriteId,
    /// A filter over the texture.
    pub color: Color,
}

impl Prism {
    /// The box around it.
    pub(crate) fn bounds(&self, sprites: &Sprites) -> Bounds {
        let [a, b, c, d] = self.footprint(mask_extent(sprites.get(self.mask).mask(self.frame)));
        let (min, max) = (a.min(b).min(c).min(d), a.max(b).max(c).max(d));
        Bounds { min: min.extend(self.position.z), max: max.extend(self.position.z + self.height) }
    }

    /// What is left of it below the height `z`.
    pub(super) fn below(&self, z: f64) -> Option<Self> {
        (self.position.z < z)
            .then(|| Self { height: self.height.min(z - self.position.z), ..*self })
    }

    /// The corners on the map of a rectangle of its mask.
    pub(super) fn footprint(&self, rect: Rect) -> [DVec2; 4] {
        let placed = self.placed();
        let corners = SQUARE.map(|corner| (rect.min + (rect.max - rect.min) * corner) * self.scale);
        corners.map(|corner| placed.apply(corner.extend(0.0)).truncate())
    }

    fn placed(&self) -> Transform {
        Transform::IDENTITY.rotate_z(self.angle).translate(self.position)
    }
}

/// The parts of a block that may each have their own frame of its texture.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Top,
    Side,
    Lower,
}

impl Layer {
    const ALL: [Self; 3] = [Self::Top, Self::Side, Self::Lower];

    pub fn texture(self, sprite: &Sprite, frame: usize) -> &Arc<Texture> {
        let frames = sprite.frames();
        sprite.texture(if frames > Self::ALL.len() {
            frame
        } else {
            (self as usize).min(frames - 1)
        })
    }

    /// The height at which the sides of a block with that top change to the lower frame.
    pub fn change(sprite: &Sprite, top: f64) -> f64 {
        if sprite.frames() == Self::ALL.len() { top - TILE } else { f64::NEG_INFINITY }
    }
}

/// Copies of a texture for each pixel, across a block of that size.
pub(super) fn density(size: DVec2) -> DVec2 {
    size.map(|side| if side < 0.75 * TILE { 1.0 / TILE } else { (side / TILE).round() / side })
}

/// Names a mask in any room, by the picture that it came with. Holding that keeps the name unique.
#[derive(Clone)]
pub(super) struct MaskKey(Arc<Texture>);

impl PartialEq for MaskKey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for MaskKey {}

impl Hash for MaskKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

/// A mask, and the bits of its scale, its height and the height at which its sides change.
pub(super) type PrismKey = (MaskKey, [u64; 4]);
pub(super) type PrismMeshes = Vec<(Layer, Arc<Mesh>)>;

impl Canvas<'_> {
    /// A mask pulled up to its height and textured, tinted by its own colour and the draw colour.
    pub fn prism(&mut self, prism: &Prism) -> &mut Self {
        let Some(prism) = self.ceiling.map_or(Some(*prism), |z| prism.below(z)) else {
            return self;
        };
        let relief = self.relief(&prism);
        self.triangles_left = self.triangles_left.saturating_sub(relief.triangle_count());
        if self.triangles_left == 0 {
            return self;
        }

        let (skin, surface) = (self.sprites.get(prism.texture), self.surface());
        let placement = self.placement() * prism.placed().0;
        let change = Layer::change(skin, prism.height).max(0.0);
        let key = (
            self.mask_key(&prism),
            [prism.scale.x, prism.scale.y, prism.height, change].map(f64::to_bits),
        );
        let extent = mask_extent(self.sprites.get(prism.mask).mask(prism.frame));
        for (layer, mesh) in
            self.cache.prisms.get_or(key, || extrude(&relief, extent, &prism, change))
        {
            let texture = Some(Arc::clone(layer.texture(skin, prism.frame)));
            let material = Material { texture, tint: surface.tint.tinted(prism.color), ..surface };
            self.list.mesh(mesh, placement, &material);
        }
        self
    }

    /// The edge of a prism's mask at its bottom and top, as lines `width` view pixels wide.
    pub fn prism_outline(&mut self, prism: &Prism, width: f64) -> &mut Self {
        let placed = prism.placed();
        for wall in &self.relief(prism).walls {
            for z in [0.0, prism.height] {
                let [from, to] = wall.ends.map(|end| placed.apply((end * prism.scale).extend(z)));
                self.line(from, to, width);
            }
        }
        self
    }

    pub(super) fn relief(&mut self, prism: &Prism) -> Arc<Relief> {
        let (key, mask) = (self.mask_key(prism), self.sprites.get(prism.mask).mask(prism.frame));
        Arc::clone(self.cache.reliefs.get_or(key, || Arc::new(Relief::of(mask))))
    }

    fn mask_key(&self, prism: &Prism) -> MaskKey {
        MaskKey(Arc::clone(self.sprites.get(prism.mask).texture(prism.frame)))
    }
}

/// The meshes of a prism at the origin, with its sides changing frame at the height `change`.
fn extrude(relief: &Relief, extent: Rect, prism: &Prism, change: f64) -> PrismMeshes {
    let (scale, height) = (prism.scale, prism.height);
    let tiling = density((extent.max - extent.min) * scale.abs()) * scale.abs();
    let uv = |at: DVec2| (at - extent.min) * tiling;
    let mut layers = Layer::ALL.map(|_| Faces::default());
    for rect in &relief.rects {
        let corners = SQUARE.map(|corner| rect.min + (rect.max - rect.min) * corner);
        for (layer, z, normal) in
            [(Layer::Top, height, DVec3::Z), (Layer::Lower, 0.0, DVec3::NEG_Z)]
        {
            layers[layer as usize]
                .polygon(&corners.map(|at| vertex((at * scale).extend(z), normal, uv(at))));
        }
    }
    for wall in &relief.walls {
        let normal = (wall.normal / scale).normalize_or_zero().extend(0.0);
        // The texture runs along the slope, so that it carries on over the steps of a curve.
        let along = if wall.normal.y.abs() >= wall.normal.x.abs() {
            DVec2::X * wall.normal.y.signum()
        } else {
            DVec2::NEG_Y * wall.normal.x.signum()
        };
        for (layer, top, bottom) in [(Layer::Side, height, change), (Layer::Lower, change, 0.0)] {
            if top > bottom {
                layers[layer as usize].polygon(&SQUARE.map(|corner| {
                    let (at, z) = (wall.ends[corner.x as usize], top + (bottom - top) * corner.y);
                    vertex(
                        (at * scale).extend(z),
                        normal,
                        dvec2(uv(at).dot(along), (height - z) / TILE),
                    )
                }));
            }
        }
    }
    let used = Layer::ALL.into_iter().zip(layers).filter(|(_, faces)| !faces.is_empty());
    used.map(|(layer, faces)| (layer, faces.to_mesh())).collect()
}
