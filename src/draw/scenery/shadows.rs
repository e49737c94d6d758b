//! The sun's shadows of still blocks, on the ground and on the tops of boxes.
//!
//! A shadow is a solid, darker copy of the surface under it, cut to shape. So its edges are sharp at
//! any size, and shadows that overlap are no darker than one.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::GROUND_SINK;
use super::bake::{Oven, TOUCH};
use crate::draw::Depth;
use crate::draw::prism::{Layer, TILE, density};
use crate::math::{Bounds, Color};
use crate::raster::Texture;

/// The farthest that a shadow falls below its block, and to the side of it, in pixels.
const LONGEST: f64 = 128.0;
/// The most boxes that one block's shadow is tried on.
const MOST_RECEIVERS: usize = 256;
/// The most pieces of shadow that a chunk tries to lay.
pub(super) const MOST_IN_CHUNK: usize = 65_536;
/// How much of the shadow's colour a cast shadow takes.
const DEPTH: f64 = 0.8;

/// A level surface that shadows fall on.
struct Receiver {
    /// Its top is the surface.
    bounds: Bounds,
    texture: Arc<Texture>,
    color: Color,
    /// Where its texture starts, and the copies of it for each pixel.
    anchor: DVec2,
    tiling: DVec2,
}

/// The way from a point to the farthest shadow that it casts.
fn fall(sun: DVec3) -> DVec3 {
    sun * LONGEST / sun.truncate().length().max(-sun.z)
}

/// The part of a whole `fall` that leads from the height `from` down to `to`.
fn fall_between(from: f64, to: f64, fall: DVec3) -> DVec3 {
    fall * ((to - from) / fall.z).clamp(0.0, 1.0)
}

/// The box around `bounds` and all the shadow that it can cast.
pub(super) fn reach(bounds: Bounds, sun: DVec3) -> Bounds {
    bounds.union(bounds.moved(fall(sun)))
}

/// The same, for shadows that fall no lower than `z`.
pub(super) fn reach_down_to(z: f64, bounds: Bounds, sun: DVec3) -> Bounds {
    bounds.union(bounds.moved(fall_between(bounds.max.z, z, fall(sun))))
}

impl Oven<'_> {
    /// Casts the shadow of the block in `bounds`, which stands on these convex `footprints`.
    pub fn cast(&mut self, bounds: Bounds, footprints: &[[DVec2; 4]]) {
        let fall = fall(self.conditions.sun);
        for receiver in self.receivers(bounds) {
            let z = receiver.bounds.max.z;
            let [near, far] =
                [bounds.min.z, bounds.max.z].map(|from| fall_between(from, z, fall).truncate());
            let covered = bounds.moved(near.extend(0.0)).union(bounds.moved(far.extend(0.0)));
            let size = covered.max.min(receiver.bounds.max) - covered.min.max(receiver.bounds.min);
            if size.x <= TOUCH || size.y <= TOUCH {
                continue;
            }
            for footprint in footprints.iter().take(self.shadows_left) {
                self.shadows_left -= 1;
                self.lay(&clipped(swept(footprint, near, far), receiver.bounds), &receiver);
            }
        }
    }

    fn receivers(&self, caster: Bounds) -> Vec<Receiver> {
        let region = reach(caster, self.conditions.sun);
        let is_under = |z: f64| region.min.z <= z && z < caster.max.z - TOUCH;
        let tree = &self.blocks.tree;
        let lower = Bounds { max: region.max.with_z(caster.max.z - TOUCH), ..region };
        let tops = tree.touching(lower, MOST_RECEIVERS).into_iter().filter_map(|index| {
            let (bounds, piece) = tree.get(index);
            let is_open = || !self.around(index, &[]).covers(*bounds, DVec3::Z);
            let shows =
                piece.is_box && is_under(bounds.max.z) && !self.conditions.cut.contains(&index);
            (shows && *piece.open_top.get_or_init(is_open)).then(|| Receiver {
                bounds: *bounds,
                texture: Arc::clone(
                    Layer::Top.texture(self.sprites.get(piece.prism.texture), piece.prism.frame),
                ),
                color: self.tint(&piece.prism),
                anchor: bounds.min.truncate(),
                tiling: density(bounds.size().truncate()),
            })
        });
        let ground =
            self.conditions.ground.as_ref().filter(|ground| is_under(ground.z)).map(|ground| {
                Receiver {
                    bounds: Bounds { max: region.max.with_z(ground.z - GROUND_SINK), ..region },
                    texture: Arc::clone(&ground.texture),
                    color: ground.color,
                    anchor: (caster.min.truncate() / TILE).floor() * TILE,
                    tiling: DVec2::splat(1.0 / TILE),
                }
            });

        ground.into_iter().chain(tops).collect()
    }

    fn lay(&mut self, shape: &[DVec2], on: &Receiver) {
        let color = on.color.tinted(Color::WHITE.merge(self.conditions.shadow, DEPTH));
        let corner = |&at: &DVec2| {
            self.vertex(at.extend(on.bounds.max.z), DVec3::Z, (at - on.anchor) * on.tiling, color)
        };
        let corners: Vec<_> = shape.iter().map(corner).collect();
        if corners.len() >= 3 {
            self.batch(Some(&on.texture), Depth::Decal).polygon(&corners);
        }
    }
}

/// All that a convex quad covers as it slides from the offset `near` to the offset `far`.
fn swept(quad: &[DVec2; 4], near: DVec2, far: DVec2) -> Vec<DVec2> {
    let mut shape = Vec::with_capacity(8);
    for i in 0..4 {
        let (from, to) = (quad[i], quad[(i + 1) % 4]);
        let leads =
            (to - from).perp_dot(far - near) * (to - from).perp_dot(quad[(i + 2) % 4] - from) < 0.0;
        shape.extend([from, to].map(|corner| corner + if leads { far } else { near }));
    }
    shape.dedup();
    shape
}

/// The part of a convex shape that is over `bounds`.
fn clipped(mut shape: Vec<DVec2>, bounds: Bounds) -> Vec<DVec2> {
    let sides = [0, 1].map(|axis| [(axis, bounds.min[axis], 1.0), (axis, bounds.max[axis], -1.0)]);
    for (axis, edge, inwards) in sides.into_iter().flatten() {
        let inside = |at: DVec2| (at[axis] - edge) * inwards;
        let mut kept = Vec::with_capacity(shape.len() + 1);
        for (&from, &to) in shape.iter().zip(shape.iter().cycle().skip(1)) {
            if inside(from) >= 0.0 {
                kept.push(from);
            }
            if inside(from) * inside(to) < 0.0 {
                kept.push(from.lerp(to, inside(from) / (inside(from) - inside(to))));
            }
        }
        shape = kept;
    }
    shape
}
