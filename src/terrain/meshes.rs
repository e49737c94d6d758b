//! The meshes of a terrain, kept from frame to frame.
//!
//! A chunk is meshed again only when its contents or its level of detail change, and its seam only
//! when that moves a vertex on its border. Contents are told by digest, so rewinding just works.
//! What can wait, a change of detail or a chunk out of view, is done one chunk a frame.
//! What cannot is shared among the cores.

use std::collections::BTreeMap;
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
/// A chunk keeps its level until the distance is out by this share, or a camera that sways would have
/// it meshed again and again.
const LEVEL_SLACK: f64 = 0.2;
/// How far a chunk's seam can reach into its neighbours, as a share of its side.
const SEAM_REACH: f64 = 0.5;

/// A cache of a terrain's meshes, which lives outside the world.
#[derive(Default)]
pub struct TerrainMeshes {
    /// The voxel size, theme and level that the meshes were made with.
    style: (f64, Theme, f64),
    pieces: BTreeMap<[i32; 3], Piece>,
    /// How many pieces have been made or dropped.
    changes: usize,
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
    /// A digest of the borders that the seam joins.
    around: u64,
    /// The count of changes at which that was last found to hold.
    checked: usize,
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
        let count = self.pieces.len();
        self.pieces.retain(|&key, _| crossed(terrain, key.into()).is_some());
        self.changes += count - self.pieces.len();
        let side = f64::from(SIDE) * terrain.voxel;
        let is_in_view = |key, sides: f64| may_show(extent(terrain, key).grown(sides * side));
        let (shown, hidden): (Vec<_>, Vec<_>) = terrain
            .keys()
            .filter(|&key| crossed(terrain, key).is_some())
            .partition(|&key| is_in_view(key, SEAM_REACH));
        let is_urgent = |&key: &IVec3| {
            self.made_from(key).map(|(digest, _)| digest)
                != terrain.chunk(key).map(|chunk| chunk.digest)
        };
        if !shown.iter().any(is_urgent) {
            self.catch_up(terrain, shown.iter().chain(&hidden).copied(), eye);
        }
        // The seams of those that show need their neighbours.
        let neighbours = hidden.iter().filter(|&&key| is_in_view(key, 1.0 + SEAM_REACH));
        self.refresh(terrain, shown.iter().chain(neighbours).copied(), eye);
        self.dress(terrain, &shown);
        let skins = shown.into_iter().filter_map(|key| self.piece(key)?.skins.as_ref());
        skins.flat_map(|skins| [skins.interior.clone(), skins.seam.clone()]).collect()
    }

    /// Meshes the first of these chunks that has the wrong detail, or is near and has no mesh.
    fn catch_up(&mut self, terrain: &Terrain, mut keys: impl Iterator<Item = IVec3>, eye: DVec3) {
        let behind = keys.find_map(|key| {
            let (wanted, made_from) = (source(terrain, key, eye)?, self.made_from(key));
            let is_behind = made_from.map_or(wanted.1 < LEVELS.len() - 1, |(digest, level)| {
                let distance = distance(terrain, key, eye);
                let [finest, coarsest] =
                    [1.0 - LEVEL_SLACK, 1.0 + LEVEL_SLACK].map(|share| level_at(distance * share));
                digest != wanted.0 || !(finest..=coarsest).contains(&level)
            });
            is_behind.then_some((key, wanted))
        });
        self.remesh(terrain, behind.as_slice());
    }

    /// Brings the surfaces of these chunks up to date.
    fn refresh(&mut self, terrain: &Terrain, keys: impl Iterator<Item = IVec3>, eye: DVec3) {
        let stale = |key: IVec3| {
            let wanted = source(terrain, key, eye)?;
            // Detail that is two levels out, as after a cut, would show.
            let will_do =
                |(digest, level): Source| digest == wanted.0 && level.abs_diff(wanted.1) < 2;
            (!self.made_from(key).is_some_and(will_do)).then_some((key, wanted))
        };
        let stale: Vec<_> = keys.filter_map(stale).collect();
        self.remesh(terrain, &stale);
    }

    fn remesh(&mut self, terrain: &Terrain, chunks: &[(IVec3, Source)]) {
        self.changes += chunks.len();
        self.pieces.par_extend(chunks.par_iter().filter_map(|&(key, source)| {
            let surface = Surface::new(terrain.chunk(key)?, key, LEVELS[source.1].1);
            Some((key.to_array(), Piece { source, surface, skins: None }))
        }));
    }

    /// Makes the interiors and seams that these chunks lack.
    fn dress(&mut self, terrain: &Terrain, keys: &[IVec3]) {
        let checked = self.changes;
        let is_checked = |skins: &Skins| skins.checked == checked;
        let doubtful = keys.iter().filter_map(|&key| Some((key, self.piece(key)?)));
        let doubtful: Vec<_> =
            doubtful.filter(|(_, piece)| !piece.skins.as_ref().is_some_and(is_checked)).collect();
        let dress = |triangles: Vec<Triangle>| skin::dress(&triangles, terrain).map(Arc::new);
        let dress_piece = |(key, piece): (IVec3, &Piece)| {
            let (old, around) = (piece.skins.as_ref(), self.borders_around(key));
            let interior = old.map(|old| old.interior.clone());
            let interior = interior.unwrap_or_else(|| dress(piece.surface.interior()));
            let seam = old.filter(|old| old.around == around).map(|old| old.seam.clone());
            let seam = seam.unwrap_or_else(|| {
                dress(piece.surface.seam(|offset| Some(&self.piece(key + offset)?.surface)))
            });
            (key, Skins { interior, seam, around, checked })
        };
        let dressed: Vec<_> = doubtful.into_par_iter().map(dress_piece).collect();
        for (key, skins) in dressed {
            self.pieces.entry(key.to_array()).and_modify(|piece| piece.skins = Some(skins));
        }
    }

    /// A digest of all that a chunk's seam is made from.
    fn borders_around(&self, key: IVec3) -> u64 {
        let mut digest = Xxh3::new();
        for other in neighbourhood(key) {
            self.piece(other).map(|piece| piece.surface.border(key - other)).hash(&mut digest);
        }
        digest.finish()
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
    Some((crossed(terrain, key)?.digest, level_at(distance(terrain, key, eye))))
}

/// Voxels from the eye to the nearest point of a chunk.
fn distance(terrain: &Terrain, key: IVec3, eye: DVec3) -> f64 {
    let Bounds { min, max } = extent(terrain, key);
    eye.distance(eye.max(min).min(max)) / terrain.voxel
}

fn level_at(distance: f64) -> usize {
    LEVELS.iter().rposition(|&(from, _)| distance >= from).unwrap_or(0)
}

/// The cube of a chunk, in pixels.
fn extent(terrain: &Terrain, key: IVec3) -> Bounds {
    let corner = |key: IVec3| (key * SIDE).as_dvec3() * terrain.voxel;
    Bounds { min: corner(key), max: corner(key + 1) }
}
