//! Turning a chunk's boxes into meshes: only the faces that show, darkened where they meet others.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, DVec3, dvec2};

use super::{Blocks, Ground, holds};
use crate::assets::Sprites;
use crate::draw::backdrop::noise;
use crate::draw::faces::{Faces, vertex};
use crate::draw::prism::{Layer, TILE, density};
use crate::draw::relief::mask_extent;
use crate::draw::unit::SQUARE;
use crate::draw::{Canvas, Depth, Prism};
use crate::math::{Bounds, Color, palette};
use crate::raster::{Material, Mesh, Texture, Vertex};

/// Surfaces nearer to each other than this many pixels count as touching.
pub(super) const TOUCH: f64 = 0.01;
/// The most neighbours that one box heeds.
const MOST_NEIGHBOURS: usize = 96;
/// How far the shade of a corner spreads up a wall and out over a floor, in pixels.
const SHADE_RISE: f64 = 8.0;
const SHADE_SPREAD: f64 = 5.0;
/// How much of the shadow's colour a corner takes.
const SHADE_DEPTH: f64 = 0.6;
/// The alpha of the dark on a floor at the foot of a wall.
const FOOT_ALPHA: u8 = 70;
/// A wall wider than this is not shaded along its upright corners, or the shade would cover it all.
const WIDEST_SHADED: f64 = 3.0 * TILE;
/// How much darker one block may be than the next, which hides the repeating of the texture.
const MOTTLE: f64 = 0.1;

/// All but the blocks themselves that a chunk's meshes depend on.
#[derive(PartialEq)]
pub(super) struct Conditions {
    pub sun: DVec3,
    pub shadow: Color,
    pub ground: Option<Ground>,
    /// The pieces nearby that are cut away.
    pub cut: Vec<usize>,
}

pub(super) struct Baked {
    pub conditions: Conditions,
    /// Vertices count from here, to stay exact far from the room's origin.
    pub origin: DVec3,
    pub meshes: Vec<(Arc<Mesh>, Material)>,
    /// The pieces that are no boxes, and so are drawn one by one.
    pub shaped: Vec<usize>,
}

pub(super) fn bake(
    canvas: &mut Canvas,
    blocks: &Blocks,
    items: Range<usize>,
    conditions: Conditions,
) -> Baked {
    let origin = blocks.tree.get(items.start).1.prism.position.round();
    let mut oven = Oven {
        blocks,
        sprites: canvas.sprites,
        conditions: &conditions,
        origin,
        batches: Vec::new(),
        shadows_left: super::shadows::MOST_IN_CHUNK,
    };
    let mut shaped = Vec::new();
    for index in items {
        let (bounds, piece) = blocks.tree.get(index);
        let drawn = !conditions.cut.contains(&index);
        if piece.is_box {
            let around = oven.around(index, &conditions.cut);
            if drawn {
                oven.caps(*bounds, &piece.prism, &around);
                (0..4).for_each(|side| oven.side(*bounds, side, &piece.prism, &around));
            }
            if around.lets_shadow_out(*bounds, conditions.sun) {
                oven.cast(*bounds, &[corners(*bounds)]);
            }
        } else {
            shaped.extend(drawn.then_some(index));
            let footprints: Vec<_> = canvas
                .relief(&piece.prism)
                .rects
                .iter()
                .take(oven.shadows_left)
                .map(|&rect| piece.prism.footprint(rect))
                .collect();
            oven.cast(*bounds, &footprints);
        }
    }
    let meshes =
        oven.batches.into_iter().map(|(material, faces)| (faces.to_mesh(), material)).collect();
    Baked { conditions, origin, meshes, shaped }
}

pub(super) fn corners(bounds: Bounds) -> [DVec2; 4] {
    SQUARE.map(|corner| bounds.min.truncate() + bounds.size().truncate() * corner)
}

/// The meshes of one chunk, as they are gathered.
pub(super) struct Oven<'a> {
    pub blocks: &'a Blocks,
    pub sprites: &'a Sprites,
    pub conditions: &'a Conditions,
    pub shadows_left: usize,
    origin: DVec3,
    batches: Vec<(Material, Faces)>,
}

/// The solid boxes that touch one box, with the ground as one of them.
pub(super) struct Around(Vec<Bounds>);

impl Around {
    fn is_solid(&self, point: DVec3) -> bool {
        self.0.iter().any(|bounds| holds(bounds, point))
    }

    /// Whether one of them covers the whole face of `bounds` on the side `out`.
    pub fn covers(&self, bounds: Bounds, out: DVec3) -> bool {
        let inset = (bounds.size() / 2.0 - TOUCH) * (1.0 - out.abs());
        let middle = bounds.centre() + out * (bounds.size() / 2.0 + TOUCH);
        self.0.iter().any(|other| holds(other, middle - inset) && holds(other, middle + inset))
    }

    /// Light that leaves a box only into other boxes is stopped by them as well.
    fn lets_shadow_out(&self, bounds: Bounds, sun: DVec3) -> bool {
        DVec3::AXES.iter().any(|&axis| !self.covers(bounds, axis * sun.dot(axis).signum()))
    }

    /// The heights within `span` at which no box holds the whole line between `ends`.
    fn open_spans(&self, ends: [DVec2; 2], span: Range<f64>) -> Vec<Range<f64>> {
        let mut spans = vec![span];
        for other in self
            .0
            .iter()
            .filter(|other| ends.iter().all(|end| holds(other, end.extend(other.min.z))))
        {
            let parts = spans.iter().flat_map(|span| {
                [span.start..span.end.min(other.min.z), span.start.max(other.max.z)..span.end]
            });
            spans = parts.filter(|part| part.end - part.start > TOUCH).collect();
        }
        spans
    }
}

/// One side of a box, from left to right as seen from outside.
#[derive(Clone, Copy)]
struct Side {
    ends: [DVec2; 2],
    along: DVec2,
    out: DVec2,
}

impl Side {
    /// A point `beyond` pixels past one end, and `out` pixels before the wall.
    fn at(self, end: usize, beyond: f64, out: f64) -> DVec2 {
        self.ends[end] + self.along * if end == 0 { -beyond } else { beyond } + self.out * out
    }
}

impl Oven<'_> {
    /// What touches a box, but for the pieces in `cut`.
    pub fn around(&self, index: usize, cut: &[usize]) -> Around {
        let tree = &self.blocks.tree;
        let region = tree.get(index).0.grown(2.0 * TOUCH);
        let others = tree.touching(region, MOST_NEIGHBOURS).into_iter();
        let others = others.filter(|other| *other != index && !cut.contains(other));
        let solid = others
            .map(|other| tree.get(other))
            .filter(|(_, piece)| piece.is_box && self.is_opaque(&piece.prism));
        // The ground is only a skin, so that a pit's walls below it are not dropped as covered.
        let ground = self.conditions.ground.as_ref().map(|ground| {
            let wide = region.grown(TILE);
            Bounds { min: wide.min.with_z(ground.z - 2.0 * TOUCH), max: wide.max.with_z(ground.z) }
        });
        Around(solid.map(|(bounds, _)| *bounds).chain(ground).collect())
    }

    fn is_opaque(&self, prism: &Prism) -> bool {
        let sprite = self.sprites.get(prism.texture);
        let mask = sprite.mask(prism.frame);
        let extent = mask_extent(mask);
        mask.is_box() && extent.max - extent.min == sprite.size().as_dvec2()
    }

    /// The colour of a box's vertices where nothing shades them.
    pub fn tint(&self, prism: &Prism) -> Color {
        let [x, y, z] = prism.position.to_array().map(|axis| axis as i32 as u32);
        let mottle = MOTTLE * noise(x, y.rotate_left(16) ^ z);
        prism.color.tinted(Color::WHITE.merge(self.conditions.shadow, mottle))
    }

    pub fn vertex(&self, at: DVec3, normal: DVec3, uv: DVec2, color: Color) -> Vertex {
        vertex(at - self.origin, normal, uv).colored(color)
    }

    /// The faces that share a texture and a depth mode.
    pub fn batch(&mut self, texture: Option<&Arc<Texture>>, depth: Depth) -> &mut Faces {
        let same = |material: &Material| {
            material.depth == depth
                && material.texture.as_ref().map(Arc::as_ptr) == texture.map(Arc::as_ptr)
        };
        let index =
            self.batches.iter().position(|(material, _)| same(material)).unwrap_or_else(|| {
                let material = Material {
                    texture: texture.cloned(),
                    depth,
                    lit: texture.is_some(),
                    ..Material::LIT
                };
                self.batches.push((material, Faces::default()));
                self.batches.len() - 1
            });
        &mut self.batches[index].1
    }

    fn add(&mut self, prism: &Prism, layer: Layer, corners: &[Vertex]) {
        let texture = layer.texture(self.sprites.get(prism.texture), prism.frame);
        self.batch(Some(texture), Depth::Normal).polygon(corners);
    }

    fn caps(&mut self, bounds: Bounds, prism: &Prism, around: &Around) {
        let (tint, tiling) = (self.tint(prism), density(bounds.size().truncate()));
        for (layer, z, normal) in
            [(Layer::Top, bounds.max.z, DVec3::Z), (Layer::Lower, bounds.min.z, DVec3::NEG_Z)]
        {
            if !around.covers(bounds, normal) {
                let uv = |at: DVec2| (at - bounds.min.truncate()) * tiling;
                let corners =
                    corners(bounds).map(|at| self.vertex(at.extend(z), normal, uv(at), tint));
                self.add(prism, layer, &corners);
            }
        }
    }

    fn side(&mut self, bounds: Bounds, number: usize, prism: &Prism, around: &Around) {
        let ends = [(number + 1) % 4, number].map(|corner| corners(bounds)[corner]);
        let along = (ends[1] - ends[0]).normalize_or_zero();
        let side = Side { ends, along, out: along.perp() };
        let before = [0, 1].map(|end| side.at(end, -TOUCH, TOUCH));
        for span in around.open_spans(before, bounds.min.z..bounds.max.z) {
            let floored = before.map(|at| around.is_solid(at.extend(span.start - TOUCH)));
            if floored == [true; 2] {
                self.foot(side, span.start, around);
            }
            self.wall(bounds, side, span, prism, around);
        }
    }

    /// The open part of a side, cut into bands where its shade or its texture changes.
    fn wall(
        &mut self,
        bounds: Bounds,
        side: Side,
        span: Range<f64>,
        prism: &Prism,
        around: &Around,
    ) {
        let middle = side.ends[0].midpoint(side.ends[1]) + side.out * TOUCH;
        let floored = around.is_solid(middle.extend(span.start - TOUCH));
        let roofed = around.is_solid(middle.extend(span.end + TOUCH));
        let width = side.ends[0].distance(side.ends[1]);
        let rise = SHADE_RISE.min(span.end - span.start);
        let shade = |end: usize, z: f64| {
            let level = z.max(span.start + TOUCH).min(span.end - TOUCH);
            let cornered =
                width <= WIDEST_SHADED && around.is_solid(side.at(end, TOUCH, TOUCH).extend(level));
            let low = if floored { 1.0 - (z - span.start) / rise } else { 0.0 };
            let high = if roofed { 1.0 - (span.end - z) / rise } else { 0.0 };
            SHADE_DEPTH * (low.max(high).max(0.0) + if cornered { 0.6 } else { 0.0 })
        };
        let buried = around.covers(bounds, DVec3::Z);
        let change = Layer::change(self.sprites.get(prism.texture), bounds.max.z);
        let inner =
            [floored.then_some(span.start + rise), roofed.then_some(span.end - rise), Some(change)];
        let mut cuts: Vec<f64> =
            inner.into_iter().flatten().filter(|&z| span.start < z && z < span.end).collect();
        cuts.extend([span.start, span.end]);
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();

        let (tint, repeats) = (self.tint(prism), density(DVec2::splat(width)).x * width);
        for band in cuts.windows(2) {
            let corners = SQUARE.map(|corner| {
                let (end, z) = (corner.x as usize, band[corner.y as usize]);
                let uv = dvec2(corner.x * repeats, (bounds.max.z - z) / TILE);
                let color = tint.tinted(Color::WHITE.merge(self.conditions.shadow, shade(end, z)));
                self.vertex(side.ends[end].extend(z), side.out.extend(0.0), uv, color)
            });
            self.add(
                prism,
                if buried || band[1] <= change { Layer::Lower } else { Layer::Side },
                &corners,
            );
        }
    }

    /// The dark on the floor before a wall. It is laid over the floor, which may be of any size.
    fn foot(&mut self, side: Side, z: f64, around: &Around) {
        let is_floor = |at: DVec2| around.is_solid(at.extend(z - TOUCH));
        if !(0..2).all(|end| is_floor(side.at(end, -TOUCH, SHADE_SPREAD))) {
            return;
        }
        let outer = [0, 1].map(|end| {
            let mitre = side.at(end, SHADE_SPREAD, SHADE_SPREAD);
            let turns_away = !around.is_solid(side.at(end, TOUCH, -TOUCH).extend(z + TOUCH));
            if turns_away && is_floor(mitre) { mitre } else { side.at(end, 0.0, SHADE_SPREAD) }
        });
        let corners =
            [(side.ends[0], FOOT_ALPHA), (side.ends[1], FOOT_ALPHA), (outer[1], 0), (outer[0], 0)]
                .map(|(at, alpha)| Vertex {
                    alpha,
                    ..self.vertex(at.extend(z), DVec3::Z, DVec2::ZERO, palette::INK)
                });
        self.batch(None, Depth::Decal).polygon(&corners);
    }
}
