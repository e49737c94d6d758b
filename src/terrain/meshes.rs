//! The meshes of a terrain, kept from frame to frame.
//!
//! A chunk is meshed again only when its contents or its level of detail change, and its seam only
//! when that happens to it or to a neighbour. Contents are told by digest, so rewinding just works.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use glam::{DAffine3, DVec3, IVec3};
use xxhash_rust::xxh3::Xxh3;

use super::contour::{Detail, Surface, Triangle};
use super::octree::SIDE;
use super::skin::{self, TEXTURES};
use super::{Terrain, Theme, lattice};
use crate::assets::Sprites;
use crate::draw::Canvas;
use crate::math::Bounds;
use crate::raster::{Material, Mesh};

/// Each level of detail, after the distance in voxels from which it is used. The tolerances come to
/// about three pixels of the view.
pub(super) const LEVELS: [(f64, Detail); 5] = [
    (0.0, Detail { tolerance: 0.2, widest: 4 }),
    (32.0, Detail { tolerance: 0.45, widest: 4 }),
    (64.0, Detail { tolerance: 0.9, widest: 8 }),
    (128.0, Detail { tolerance: 1.8, widest: 8 }),
    (256.0, Detail { tolerance: 4.0, widest: 16 }),
];
/// How far a chunk's seam can reach into its neighbours, as a share of its side.
const SEAM_REACH: f64 = 0.5;

static MATERIALS: LazyLock<[Material; TEXTURES.len()]> = LazyLock::new(|| {
    let sprites = Sprites::built_in();
    let texture = |name| Some(Arc::clone(sprites.get(sprites.find(name)?).texture(0)));
    TEXTURES.map(|name| Material { texture: texture(name), ..Material::LIT })
});

/// A cache of a terrain's meshes, which lives outside the world.
#[derive(Default)]
pub struct TerrainMeshes {
    /// The voxel size, theme and level that the meshes were made with.
    style: (f64, Theme, f64),
    pieces: BTreeMap<[i32; 3], Piece>,
}

/// What is known of one chunk.
struct Piece {
    /// The chunk's digest and the index of its level of detail.
    source: (u64, usize),
    surface: Surface,
    interior: Option<Skin>,
    /// With a digest of the sources around it.
    seam: Option<(u64, Skin)>,
}

type Skin = [Arc<Mesh>; TEXTURES.len()];

impl TerrainMeshes {
    /// Draws the terrain, meshing first whatever is in view and has changed.
    pub fn draw(&mut self, terrain: &Terrain, canvas: &mut Canvas) {
        if terrain.is_empty() {
            return self.pieces.clear();
        }
        let skins =
            self.update(terrain, canvas.camera().position, |bounds| canvas.may_show(bounds));
        for (index, material) in MATERIALS.iter().enumerate() {
            for mesh in
                skins.iter().map(|skin| &skin[index]).filter(|mesh| mesh.triangle_count() > 0)
            {
                canvas.list_mut().mesh(mesh, DAffine3::IDENTITY, material);
            }
        }
    }

    /// The meshes of the chunks that `may_show`, as seen from `eye`.
    pub(super) fn update(
        &mut self,
        terrain: &Terrain,
        eye: DVec3,
        may_show: impl Fn(Bounds) -> bool,
    ) -> Vec<Skin> {
        let style = (terrain.voxel, terrain.theme, terrain.level);
        if std::mem::replace(&mut self.style, style) != style {
            self.pieces.clear();
        }
        self.pieces.retain(|key, _| terrain.chunks.contains_key(key));
        let side = f64::from(SIDE) * terrain.voxel;
        let shown =
            terrain.keys().filter(|&key| may_show(extent(terrain, key).grown(SEAM_REACH * side)));
        shown.filter_map(|key| self.skins(terrain, key, eye)).flatten().collect()
    }

    /// A chunk's interior and seam, if the surface crosses it.
    fn skins(&mut self, terrain: &Terrain, key: IVec3, eye: DVec3) -> Option<[Skin; 2]> {
        self.refresh(terrain, key, eye)?;
        let mut around = Xxh3::new();
        for other in
            lattice(key - 1, key + 1).filter(|&other| (other - key).abs().element_sum() < 3)
        {
            self.refresh(terrain, other, eye).hash(&mut around);
        }
        let dress = |triangles: Vec<Triangle>| skin::dress(&triangles, terrain).map(Arc::new);
        let piece = self.pieces.get(&key.to_array())?;
        let seam = piece.seam.clone().filter(|(made_from, _)| *made_from == around.finish());
        let seam = seam.unwrap_or_else(|| {
            let neighbour =
                |offset: IVec3| Some(&self.pieces.get(&(key + offset).to_array())?.surface);
            (around.finish(), dress(piece.surface.seam(neighbour)))
        });
        let piece = self.pieces.get_mut(&key.to_array())?;
        let interior = piece.interior.get_or_insert_with(|| dress(piece.surface.interior()));
        Some([interior.clone(), piece.seam.insert(seam).1.clone()])
    }

    /// Brings a chunk's surface up to date, and gives its source if it has one.
    fn refresh(&mut self, terrain: &Terrain, key: IVec3, eye: DVec3) -> Option<(u64, usize)> {
        let Some(chunk) = terrain.chunk(key).filter(|chunk| chunk.filling().is_none()) else {
            self.pieces.remove(&key.to_array());
            return None;
        };
        let Bounds { min, max } = extent(terrain, key);
        let distance = eye.distance(eye.max(min).min(max)) / terrain.voxel;
        let level = LEVELS.iter().rposition(|&(from, _)| distance >= from).unwrap_or(0);
        let source = (chunk.digest, level);
        if self.pieces.get(&key.to_array()).is_none_or(|piece| piece.source != source) {
            let surface = Surface::new(chunk, key, LEVELS[level].1);
            self.pieces
                .insert(key.to_array(), Piece { source, surface, interior: None, seam: None });
        }
        Some(source)
    }
}

/// The cube of a chunk, in pixels.
fn extent(terrain: &Terrain, key: IVec3) -> Bounds {
    let corner = |key: IVec3| (key * SIDE).as_dvec3() * terrain.voxel;
    Bounds { min: corner(key), max: corner(key + 1) }
}
