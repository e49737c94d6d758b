//! The meshes of a terrain, kept from frame to frame.
//!
//! A chunk is meshed again only when its contents or its level of detail change, and its seam only
//! when that happens to it or to a neighbour. Contents are told by digest, so rewinding just works.
//! What can wait, a change of detail or a chunk out of view, is done one chunk a frame.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{DAffine3, DVec3, IVec3};
use xxhash_rust::xxh3::Xxh3;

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
    interior: Option<Skin>,
    /// With a digest of the sources around it.
    seam: Option<(u64, Skin)>,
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
        self.pieces.retain(|key, _| terrain.chunks.contains_key(key));
        let side = f64::from(SIDE) * terrain.voxel;
        let (shown, hidden): (Vec<_>, Vec<_>) = terrain
            .keys()
            .filter(|&key| source(terrain, key, eye).is_some())
            .partition(|&key| may_show(extent(terrain, key).grown(SEAM_REACH * side)));
        let is_urgent = |&key: &IVec3| {
            self.made_from(key).map(|(digest, _)| digest)
                != terrain.chunk(key).map(|chunk| chunk.digest)
        };
        if !shown.iter().any(is_urgent) {
            self.catch_up(terrain, shown.iter().chain(&hidden).copied(), eye);
        }
        shown.into_iter().filter_map(|key| self.skins(terrain, key, eye)).flatten().collect()
    }

    /// Meshes the first of these chunks that has the wrong detail, or is near and has no mesh.
    fn catch_up(&mut self, terrain: &Terrain, mut keys: impl Iterator<Item = IVec3>, eye: DVec3) {
        let behind = keys.find_map(|key| {
            let (wanted, made_from) = (source(terrain, key, eye)?, self.made_from(key));
            let is_wanted = made_from.is_some() || wanted.1 < LEVELS.len() - 1;
            (is_wanted && made_from != Some(wanted)).then_some((key, wanted))
        });
        if let Some((key, wanted)) = behind {
            self.remesh(terrain, key, wanted);
        }
    }

    fn made_from(&self, key: IVec3) -> Option<Source> {
        Some(self.pieces.get(&key.to_array())?.source)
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

    /// Brings a chunk's contents up to date, and gives what its surface is made from if it has one.
    fn refresh(&mut self, terrain: &Terrain, key: IVec3, eye: DVec3) -> Option<Source> {
        let Some(wanted) = source(terrain, key, eye) else {
            self.pieces.remove(&key.to_array());
            return None;
        };
        // Detail that is two levels out, as after a cut, would show.
        let will_do =
            |&(digest, level): &Source| digest == wanted.0 && level.abs_diff(wanted.1) < 2;
        self.made_from(key).filter(will_do).or_else(|| self.remesh(terrain, key, wanted))
    }

    fn remesh(&mut self, terrain: &Terrain, key: IVec3, source: Source) -> Option<Source> {
        let surface = Surface::new(terrain.chunk(key)?, key, LEVELS[source.1].1);
        self.pieces.insert(key.to_array(), Piece { source, surface, interior: None, seam: None });
        Some(source)
    }
}

/// What a chunk's surface should be made from, if the surface crosses it.
fn source(terrain: &Terrain, key: IVec3, eye: DVec3) -> Option<Source> {
    let chunk = terrain.chunk(key).filter(|chunk| chunk.filling().is_none())?;
    let Bounds { min, max } = extent(terrain, key);
    let distance = eye.distance(eye.max(min).min(max)) / terrain.voxel;
    Some((chunk.digest, LEVELS.iter().rposition(|&(from, _)| distance >= from).unwrap_or(0)))
}

/// The cube of a chunk, in pixels.
fn extent(terrain: &Terrain, key: IVec3) -> Bounds {
    let corner = |key: IVec3| (key * SIDE).as_dvec3() * terrain.voxel;
    Bounds { min: corner(key), max: corner(key + 1) }
}
