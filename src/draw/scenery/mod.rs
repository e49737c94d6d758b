//! The blocks that never move, drawn from cached meshes.
//!
//! Building only sorts the blocks into a tree, whose small subtrees are the chunks. A chunk is baked
//! when it first comes into view: faces that neighbours cover are dropped, corners are shaded and
//! shadows are cast. So the cost follows what is seen, not the size of the room.

mod bake;
mod shadows;
mod tree;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{DAffine3, DVec3};

use self::bake::{Baked, Conditions};
use self::tree::{Chunk, Tree};
use super::{Canvas, Depth, Prism};
use crate::assets::Sprites;
use crate::math::{Bounds, Color};
use crate::raster::Texture;

/// The alpha of a cut-away block, of which only the top is drawn.
const CUT_AWAY_ALPHA: f64 = 0.22;
/// The most blocks that are cut away at once.
const MOST_CUT: usize = 256;

/// How far below its z the ground is drawn, so that blocks laid level with it show, in pixels.
pub(super) const GROUND_SINK: f64 = 0.5;

/// The endless plane that a hero brought.
#[derive(Clone)]
pub(super) struct Ground {
    pub z: f64,
    pub texture: Arc<Texture>,
    pub color: Color,
}

impl PartialEq for Ground {
    fn eq(&self, other: &Self) -> bool {
        (self.z, self.color) == (other.z, other.color) && Arc::ptr_eq(&self.texture, &other.texture)
    }
}

/// Still prisms, prepared for drawing. Clones share them.
#[derive(Clone, Default)]
pub struct Scenery(Arc<Blocks>);

#[derive(Default)]
struct Blocks {
    tree: Tree<Piece>,
    /// For each chunk of the tree.
    baked: Vec<Mutex<Option<Baked>>>,
}

struct Piece {
    prism: Prism,
    /// Whether it fills its bounds. Only such pieces are baked, hide others and take shadows.
    is_box: bool,
    /// Whether any of its top can be seen while nothing is cut away. Only then does it take shadows.
    open_top: OnceLock<bool>,
}

impl Scenery {
    /// Prepares `prisms`, which must be drawn with the same `sprites`.
    pub fn build(prisms: &[Prism], sprites: &Sprites) -> Self {
        let pieces = prisms.iter().filter_map(|&prism| {
            let bounds = prism.bounds(sprites);
            let is_box =
                sprites.get(prism.mask).mask(prism.frame).is_box() && prism.angle % 90.0 == 0.0;
            let size = bounds.size();
            let shows = size.is_finite() && size.x > 0.0 && size.y > 0.0 && size.z >= 0.0;
            shows.then(|| (bounds, Piece { prism, is_box, open_top: OnceLock::new() }))
        });
        let tree = Tree::new(pieces.collect());
        let baked = (0..tree.chunk_count()).map(|_| Mutex::default()).collect();
        Self(Arc::new(Blocks { tree, baked }))
    }
}

impl Canvas<'_> {
    /// Makes the still blocks that touch `region`, and begin no lower than it, see-through: the
    /// roof over a hero. It holds for this frame.
    pub fn cut_away(&mut self, region: Bounds) -> &mut Self {
        self.cut_away = Some(region);
        self
    }

    /// Leaves out whatever of prisms and scenery is above the height `z`, for the rest of this frame.
    #[doc(hidden)]
    pub fn set_ceiling(&mut self, z: Option<f64>) -> &mut Self {
        self.ceiling = z;
        self
    }

    /// Draws the still blocks. Call it after [`ground`](Self::ground) and [`cut_away`](Self::cut_away).
    #[doc(hidden)]
    pub fn scenery(&mut self, scenery: &Scenery) -> &mut Self {
        let Scenery(blocks) = self.under_ceiling(scenery);
        let cut = self.cut_away.map(|region| blocks.cut_by(region)).unwrap_or_default();
        let saved = std::mem::take(&mut self.state);
        let (eye, sun) = (self.camera().position, self.look.sun_ray());
        let mut chunks = blocks.tree.chunks(|bounds| self.may_show(shadows::reach(bounds, sun)));

        chunks.sort_by(|a, b| distance(eye, a.bounds).total_cmp(&distance(eye, b.bounds)));
        for chunk in chunks {
            if self.triangles_left == 0 {
                break;
            }
            let matters = |&index: &usize| {
                let bounds = blocks.tree.get(index).0;
                bounds.touches(shadows::reach_down_to(bounds.max.z, chunk.bounds, sun).grown(1.0))
            };
            let cut = cut.iter().copied().filter(matters).collect();
            let conditions =
                Conditions { sun, shadow: self.look.shadow, ground: self.ground.clone(), cut };
            self.chunk(&blocks, &chunk, conditions);
        }
        self.set_alpha(CUT_AWAY_ALPHA);
        for (bounds, Piece { prism, .. }) in cut.into_iter().map(|index| blocks.tree.get(index)) {
            self.prism(&Prism {
                position: prism.position.with_z(bounds.max.z),
                height: 0.0,
                ..*prism
            });
        }
        self.state = saved;
        self
    }

    fn chunk(&mut self, blocks: &Blocks, chunk: &Chunk, conditions: Conditions) {
        let mut slot = blocks.baked[chunk.number].lock().unwrap_or_else(PoisonError::into_inner);
        let kept = slot.take().filter(|baked| baked.conditions == conditions);
        let baked = slot.insert(
            kept.unwrap_or_else(|| bake::bake(self, blocks, chunk.items.clone(), conditions)),
        );
        let placed = DAffine3::from_translation(baked.origin);
        // Shadows take many triangles, and deep in the fog they cannot be made out.
        let [fog_start, fog_end] = self.look.fog;
        let is_hazy = distance(self.camera().position, chunk.bounds) > fog_start.midpoint(fog_end);
        for (mesh, material) in
            baked.meshes.iter().filter(|(_, material)| !is_hazy || material.depth != Depth::Decal)
        {
            self.triangles_left = self.triangles_left.saturating_sub(mesh.triangle_count());
            self.list.mesh(mesh, placed, material);
        }
        for (bounds, piece) in baked.shaped.iter().map(|&index| blocks.tree.get(index)) {
            if self.may_show(*bounds) {
                self.prism(&piece.prism);
            }
        }
    }

    fn under_ceiling(&mut self, scenery: &Scenery) -> Scenery {
        let Some(z) = self.ceiling else { return scenery.clone() };
        let kept = self
            .cache
            .lowered
            .take()
            .filter(|(whole, at, _)| Arc::ptr_eq(&whole.0, &scenery.0) && *at == z);
        let lowered = kept.unwrap_or_else(|| {
            let prisms: Vec<_> =
                scenery.0.tree.items().filter_map(|piece| piece.prism.below(z)).collect();
            (scenery.clone(), z, Scenery::build(&prisms, self.sprites))
        });
        self.cache.lowered.insert(lowered).2.clone()
    }
}

impl Blocks {
    /// The indices of the pieces that `region` cuts away.
    fn cut_by(&self, region: Bounds) -> Vec<usize> {
        let mut cut = self.tree.touching(region, MOST_CUT);
        cut.retain(|&index| self.tree.get(index).0.min.z >= region.min.z);
        cut
    }
}

fn distance(point: DVec3, bounds: Bounds) -> f64 {
    point.distance(point.clamp(bounds.min, bounds.max))
}

/// Whether `point` is inside the box.
fn holds(bounds: &Bounds, point: DVec3) -> bool {
    bounds.min.cmple(point).all() && point.cmple(bounds.max).all()
}
