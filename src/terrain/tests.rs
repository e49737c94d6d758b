//! Properties of the octree and of its meshes, which the public API does not reach.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec3, Vec3, dvec3};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::chunk::{Grid, Voxel};
use super::contour::{Detail, Surface, Triangle};
use super::meshes::LEVELS;
use super::octree::SIDE;
use super::*;
use crate::raster::Mesh;

type Random = Xoshiro256PlusPlus;

fn place(random: &mut Random, reach: f64) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| random.random_range(-reach..reach)))
}

/// Shapes added, carved and blasted around the point where eight chunks meet.
fn jumble(random: &mut Random) -> Terrain {
    let mut terrain = Terrain::default();
    for index in 0..9 {
        let (at, size) = (place(random, 150.0), place(random, 260.0).abs() + 10.0);
        let shape = match random.random_range(0..4) {
            0 => Shape::ball(at, size),
            1 => Shape::block(at, size),
            2 => Shape::ring(at, size.x, size.y / 4.0),
            _ => Shape::tube(at, place(random, 200.0), [size.x / 5.0, size.y / 5.0]),
        };
        let shape = shape.turned(size.z * 7.0).rough(random.random_range(0.0..20.0));
        match index % 3 {
            2 => terrain.carve(&shape).unwrap(),
            _ => terrain.add(&shape).unwrap(),
        }
        terrain.blast(place(random, 150.0), random.random_range(5.0..60.0));
    }
    terrain
}

fn mesh(terrain: &Terrain, mut detail: impl FnMut() -> Detail) -> Vec<Triangle> {
    let surface = |key: IVec3| Surface::new(terrain.chunk(key).unwrap(), key, detail());
    let surfaces: BTreeMap<_, _> =
        terrain.chunks.keys().copied().zip(terrain.keys().map(surface)).collect();
    let parts = terrain.keys().zip(surfaces.values()).flat_map(|(key, surface)| {
        [surface.interior(), surface.seam(|offset| surfaces.get(&(key + offset).to_array()))]
    });
    parts.flatten().collect()
}

/// How many edges are not walked as often one way as the other.
fn open_edges(triangles: &[Triangle]) -> usize {
    let mut balance = BTreeMap::<_, i32>::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|point| point.position.to_array().map(f32::to_bits));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balance.entry((from.min(to), from.max(to))).or_default() +=
                if from < to { 1 } else { -1 };
        }
    }
    balance.values().filter(|&&sum| sum != 0).count()
}

/// Above 0 only if the triangles face outwards.
fn volume(triangles: &[Triangle]) -> f32 {
    triangles.iter().map(|[a, b, c]| a.position.dot(b.position.cross(c.position)) / 6.0).sum()
}

fn any_detail(random: &mut Random) -> Detail {
    let tolerance = [0.0, 0.2, 0.5, 2.0, 100.0][random.random_range(0..5)];
    Detail { tolerance, widest: 1 << random.random_range(0..=5) }
}

fn hills() -> Terrain {
    let land = Land { extent: DVec2::splat(1500.0), rim: 0.0, ..Land::default() };
    let mut terrain = Terrain::default();
    terrain.add_land(&land).unwrap();
    terrain
}

/// The triangles in each mesh.
fn counts(skins: &[[Arc<Mesh>; 3]]) -> Vec<usize> {
    skins.as_flattened().iter().map(|mesh| mesh.triangle_count()).collect()
}

#[test]
fn edited_shapes_have_no_open_edges_at_any_mix_of_levels() {
    for seed in 0..12 {
        let mut random = Random::seed_from_u64(seed);
        let terrain = jumble(&mut random);
        for _ in 0..3 {
            let triangles = mesh(&terrain, || any_detail(&mut random));
            assert!(!triangles.is_empty(), "seed {seed}");
            assert_eq!(open_edges(&triangles), 0, "seed {seed}");
        }
    }
}

#[test]
fn a_field_of_pure_noise_has_no_open_edges() {
    let mut random = Random::seed_from_u64(1);
    let mut terrain = Terrain::default();
    for key in lattice(IVec3::NEG_ONE, IVec3::ZERO) {
        let mut grid = Grid::air();
        for at in lattice(IVec3::ZERO, IVec3::splat(SIDE)) {
            let corner = key * SIDE + at;
            if corner.abs().max_element() < 7 {
                grid.distances[Grid::index(at)] = (noise::scatter(3, corner) * 4.0) as i8;
            }
        }
        Arc::make_mut(&mut terrain.chunks).insert(key.to_array(), Arc::new(grid.to_chunk()));
    }
    for _ in 0..8 {
        let triangles = mesh(&terrain, || any_detail(&mut random));
        assert!(!triangles.is_empty());
        assert_eq!(open_edges(&triangles), 0);
    }
}

#[test]
fn a_ball_keeps_its_volume_and_has_outward_normals() {
    let mut terrain = Terrain::default();
    terrain.add(&Shape::ball(DVec3::ZERO, DVec3::splat(40.0 * DEFAULT_VOXEL))).unwrap();
    let triangles = mesh(&terrain, || LEVELS[1].1);
    let exact = 4.0 / 3.0 * std::f32::consts::PI * 8000.0;
    assert!((volume(&triangles) / exact - 1.0).abs() < 0.03);
    let outward = |position: Vec3, normal: Vec3| position.normalize().dot(normal) > 0.99;
    assert!(triangles.as_flattened().iter().all(|point| outward(point.position, point.normal)));
}

#[test]
fn detail_falls_level_by_level_and_land_stays_closed() {
    let terrain = hills();
    let meshes = LEVELS.map(|(_, detail)| mesh(&terrain, || detail));
    assert!(meshes.is_sorted_by(|near, far| near.len() > far.len()));
    assert!(meshes.iter().all(|triangles| open_edges(triangles) == 0));
    let unmerged = mesh(&terrain, || Detail { tolerance: 0.0, widest: 1 });
    assert!(mesh(&terrain, || Detail { tolerance: 0.5, widest: SIDE }).len() * 4 < unmerged.len());
}

#[test]
fn a_thin_wall_is_not_merged_away() {
    // Its faces are flat and lie inside cells of four, whose corners are all in the air.
    let mut terrain = Terrain::default();
    let size = dvec3(1.6, 24.0, 24.0);
    terrain
        .add(&Shape::block(dvec3(2.0, 16.0, 16.0) * DEFAULT_VOXEL, size * DEFAULT_VOXEL))
        .unwrap();
    let kept = volume(&mesh(&terrain, || LEVELS[2].1));
    assert!(f64::from(kept) > 0.75 * size.element_product(), "{kept}");
}

#[test]
fn the_octree_gives_back_its_grid() {
    let terrain = jumble(&mut Random::seed_from_u64(5));
    for chunk in terrain.chunks.values() {
        let grid = chunk.to_grid();
        assert_eq!(grid.to_chunk().digest, chunk.digest);
        assert!(chunk.voxels.leaves().len() < SIDE.pow(3) as usize / 3);
        for at in lattice(IVec3::ZERO, IVec3::splat(SIDE - 1)) {
            let (cell, voxel) = chunk.voxels.leaf(at);
            assert_eq!(at & -cell.size(), cell.origin());
            let in_rock = match voxel {
                Voxel::Surface(corners, _) => corners.0[0] < 0,
                other => *other == Voxel::Rock,
            };
            assert_eq!(in_rock, grid.distances[Grid::index(at)] < 0);
        }
    }
}

#[test]
fn a_blast_copies_and_remeshes_only_what_it_touched() {
    let (before, mut meshes) = (hills(), TerrainMeshes::default());
    let mut look = |terrain: &Terrain| meshes.update(terrain, DVec3::ZERO, |_| true);
    let old = look(&before);
    let mut after = before.clone();
    let at = DVec2::splat(190.0);
    after.blast(at.extend(before.top(at).unwrap()), 30.0);

    let pairs = before.chunks.values().zip(after.chunks.values());
    let copied = pairs.filter(|(old, new)| !Arc::ptr_eq(old, new)).count();
    assert!((1..=2).contains(&copied), "{copied}");
    let new = look(&after);
    let remade = |part| {
        (part..old.len()).step_by(2).filter(|&i| !Arc::ptr_eq(&old[i][0], &new[i][0])).count()
    };
    assert_eq!(remade(0), copied);
    assert!(remade(1) <= copied, "{}", remade(1));

    assert_ne!(counts(&new), counts(&old));
    assert_eq!(
        counts(&new),
        counts(&TerrainMeshes::default().update(&after, DVec3::ZERO, |_| true))
    );
    assert_eq!(counts(&look(&before)), counts(&old));
}

#[test]
fn kept_meshes_are_those_that_would_be_made_afresh() {
    let look = |meshes: &mut TerrainMeshes, terrain: &Terrain| {
        let meshes = meshes.update(terrain, DVec3::ZERO, |_| true).into_flattened();
        meshes.iter().map(|mesh| (mesh.triangle_count(), mesh.bounds())).collect::<Vec<_>>()
    };
    for seed in 0..4 {
        let mut random = Random::seed_from_u64(seed);
        let (mut terrain, mut kept) = (jumble(&mut random), TerrainMeshes::default());
        // The radii grow until whole chunks go.
        for radius in (1..=12).map(|blast| f64::from(blast * blast) * 2.0) {
            terrain.blast(place(&mut random, 120.0), radius);
            let fresh = look(&mut TerrainMeshes::default(), &terrain);
            assert_eq!(look(&mut kept, &terrain), fresh, "seed {seed}, radius {radius}");
        }
    }
}

#[test]
fn a_swaying_camera_remeshes_nothing_and_one_that_leaves_does() {
    let (terrain, mut meshes) = (hills(), TerrainMeshes::default());
    let mut settle = |voxels: f64| {
        let eye = DVec3::X * voxels * DEFAULT_VOXEL;
        let frames = (0..terrain.chunks.len()).map(|_| meshes.update(&terrain, eye, |_| true));
        counts(&frames.last().unwrap())
    };
    let first = settle(-1.0);
    assert_eq!(settle(1.0), first);
    assert_ne!(settle(20.0), first);
}

#[test]
fn endless_blasts_leave_less_to_store() {
    let mut random = Random::seed_from_u64(2);
    let mut terrain = jumble(&mut random);
    let chunks = terrain.chunks.len();
    for _ in 0..60 {
        terrain.blast(place(&mut random, 300.0), 200.0);
        assert!(terrain.chunks.len() <= chunks);
    }
    assert!(terrain.is_empty());
}
