//! The meshes of a terrain, kept from frame to frame.
//!
//! A chunk is meshed again only when its contents or its level of detail change, and its seam only
//! when that happens to it or to a neighbour. Contents are told by digest, so rewinding just works.
//! What can wait, a change of detail or a chunk out of view, is done one chunk a frame.
//! What cannot is shared among the cores.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{DAffine3, DVec3, IVec3};
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::chunk::Chunk;
use super::contour::{Detail, Surface, Triangle};
use super::octree::SIDE;
use super::skin::{self, TEXTURES};
use super::{Terrain, Theme, lattice};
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

/// A cache of a terrain's meshes, which lives outside the world.
#[derive(Default)]
pub struct TerrainMeshes {
    /// The voxel size, theme and level that the meshes were made with.
    style: (f64, Theme, f64),
    pieces: BTreeMap<[i32; 3], Piece>,
}

/// What is known of one chunk.
struct Piece {
    source: Source,
    surface: Surface,
    /// Made when the chunk first comes into view.
    skins: Option<Skins>,
}

struct Skins {
    interior: Skin,
    seam: Skin,
    /// A digest of the sources that the seam joins.
    around: u64,
}

/// A chunk's digest and the index of a level of detail.
type Source = (u64, usize);

type Skin = [Arc<Mesh>; TEXTURES.len()];

impl TerrainMeshes {
    /// Draws the terrain, meshing first whatever is in view and has changed.
    pub fn draw(&mut self, terrain: &Terrain, canvas: &mut Canvas) {
        if terrain.is_empty() {
            return self.pieces.clear();
        }
        let skins =
            self.update(terrain, canvas.camera().position, |bounds| canvas.may_show(bounds));
        for (index, name) in TEXTURES.into_iter().enumerate() {
            let texture = canvas.find(name).map(|sprite| Arc::clone(sprite.texture(0)));
            let material = &Material { texture, ..Material::LIT };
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
        self.pieces.retain(|&key, _| crossed(terrain, key.into()).is_some());
        let side = f64::from(SIDE) * terrain.voxel;
        let (shown, hidden): (Vec<_>, Vec<_>) = terrain
            .keys()
            .filter(|&key| crossed(terrain, key).is_some())
            .partition(|&key| may_show(extent(terrain, key).grown(SEAM_REACH * side)));
        let is_urgent = |&key: &IVec3| {
            self.made_from(key).map(|(digest, _)| digest)
                != terrain.chunk(key).map(|chunk| chunk.digest)
        };
        if !shown.iter().any(is_urgent) {
            self.catch_up(terrain, shown.iter().chain(&hidden).copied(), eye);
        }
        self.refresh(terrain, &shown, eye);
        self.dress(terrain, &shown);
        let skins = shown.into_iter().filter_map(|key| self.piece(key)?.skins.as_ref());
        skins.flat_map(|skins| [skins.interior.clone(), skins.seam.clone()]).collect()
    }

    /// Meshes the first of these chunks that has the wrong detail, or is near and has no mesh.
    fn catch_up(&mut self, terrain: &Terrain, mut keys: impl Iterator<Item = IVec3>, eye: DVec3) {
        let behind = keys.find_map(|key| {
            let (wanted, made_from) = (source(terrain, key, eye)?, self.made_from(key));
            let is_wanted = made_from.is_some() || wanted.1 < LEVELS.len() - 1;
            (is_wanted && made_from != Some(wanted)).then_some((key, wanted))
        });
        self.remesh(terrain, behind.as_slice());
    }

    /// Brings the surfaces of these chunks and their neighbours up to date.
    fn refresh(&mut self, terrain: &Terrain, keys: &[IVec3], eye: DVec3) {
        let stale = |key: IVec3| {
            let wanted = source(terrain, key, eye)?;
            // Detail that is two levels out, as after a cut, would show.
            let will_do =
                |(digest, level): Source| digest == wanted.0 && level.abs_diff(wanted.1) < 2;
            (!self.made_from(key).is_some_and(will_do)).then_some((key, wanted))
        };
        let needed: BTreeSet<[i32; 3]> =
            keys.iter().flat_map(|&key| neighbourhood(key)).map(Into::into).collect();
        let stale: Vec<_> = needed.into_iter().map(Into::into).filter_map(stale).collect();
        self.remesh(terrain, &stale);
    }

    fn remesh(&mut self, terrain: &Terrain, chunks: &[(IVec3, Source)]) {
        self.pieces.par_extend(chunks.par_iter().filter_map(|&(key, source)| {
            let surface = Surface::new(terrain.chunk(key)?, key, LEVELS[source.1].1);
            Some((key.to_array(), Piece { source, surface, skins: None }))
        }));
    }

    /// Makes the interiors and seams that these chunks lack.
    fn dress(&mut self, terrain: &Terrain, keys: &[IVec3]) {
        let bare = |&key: &IVec3| {
            let (piece, mut around) = (self.piece(key)?, Xxh3::new());
            neighbourhood(key).for_each(|other| self.made_from(other).hash(&mut around));
            let around = around.finish();
            let is_bare = piece.skins.as_ref().is_none_or(|skins| skins.around != around);
            is_bare.then_some((key, piece, around))
        };
        let dress = |triangles: Vec<Triangle>| skin::dress(&triangles, terrain).map(Arc::new);
        let dress_piece = |(key, piece, around): (IVec3, &Piece, u64)| {
            let kept = piece.skins.as_ref().map(|skins| skins.interior.clone());
            let interior = kept.unwrap_or_else(|| dress(piece.surface.interior()));
            let seam = piece.surface.seam(|offset| Some(&self.piece(key + offset)?.surface));
            (key, Skins { interior, seam: dress(seam), around })
        };
        let bare: Vec<_> = keys.iter().filter_map(bare).collect();
        let dressed: Vec<_> = bare.into_par_iter().map(dress_piece).collect();
        for (key, skins) in dressed {
            self.pieces.entry(key.to_array()).and_modify(|piece| piece.skins = Some(skins));
        }
    }

    fn piece(&self, key: IVec3) -> Option<&Piece> {
        self.pieces.get(&key.to_array())
    }

    fn made_from(&self, key: IVec3) -> Option<Source> {
        Some(self.piece(key)?.source)
    }
}

/// A chunk and those that share a face or an edge with it.
fn neighbourhood(key: IVec3) -> impl Iterator<Item = IVec3> {
    lattice(key - 1, key + 1).filter(move |&other| (other - key).abs().element_sum() < 3)
}

/// A chunk, if the surface crosses it.
fn crossed(terrain: &Terrain, key: IVec3) -> Option<&Chunk> {
    terrain.chunk(key).filter(|chunk| chunk.filling().is_none())
}

/// What a chunk's surface should be made from, if the surface crosses it.
fn source(terrain: &Terrain, key: IVec3, eye: DVec3) -> Option<Source> {
    let chunk = crossed(terrain, key)?;
    let Bounds { min, max } = extent(terrain, key);
    let distance = eye.distance(eye.max(min).min(max)) / terrain.voxel;
    Some((chunk.digest, LEVELS.iter().rposition(|&(from, _)| distance >= from).unwrap_or(0)))
}

/// The cube of a chunk, in pixels.
fn extent(terrain: &Terrain, key: IVec3) -> Bounds {
    let corner = |key: IVec3| (key * SIDE).as_dvec3() * terrain.voxel;
    Bounds { min: corner(key), max: corner(key + 1) }
}
