//! The field: its edits, its limits, and what collision reads from it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zfloor::internals::math::{Bounds, DVec2, DVec3, Ray, dvec2, dvec3};
use zfloor::internals::terrain::{Land, Shape, Terrain, TerrainError};

fn land(hills: f64) -> Land {
    let mut land = Land::default();
    (land.extent, land.hills, land.rim) = (DVec2::splat(700.0), hills, 0.0);
    land
}

fn terrain(land: Land) -> Terrain {
    let mut terrain = Terrain::default();
    terrain.add_land(&land).unwrap();
    terrain
}

fn hash(terrain: &Terrain) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(terrain)
}

fn speck(at: DVec3) -> Bounds {
    Bounds::between(at, at)
}

#[test]
fn a_box_rests_on_flat_ground_without_overlapping_it() {
    let flat = terrain(land(0.0));
    let body = Bounds::between(dvec3(-8.0, -8.0, 0.0), dvec3(8.0, 8.0, 16.0));
    assert!(!flat.overlaps(body));
    assert!(flat.overlaps(body.moved(DVec3::Z * -0.01)));
    assert!(flat.top(dvec2(5.0, 7.0)).unwrap().abs() < 1e-6);
    assert_eq!(flat.top(dvec2(400.0, 0.0)), None);
    assert!(flat.overlaps(speck(DVec3::ZERO).grown(1e6)));
}

#[test]
fn a_box_lowered_onto_a_slope_just_clears_it() {
    let hills = terrain(land(200.0));
    let (min, max) = (dvec2(90.0, 40.0), dvec2(130.0, 80.0));
    let top = hills.top_within(min, max).unwrap();
    let body = Bounds { min: min.extend(top), max: max.extend(top + 16.0) };
    assert!(!hills.overlaps(body) && hills.overlaps(body.moved(DVec3::Z * -0.001)));
    assert!(top > hills.top(min.midpoint(max)).unwrap());
}

#[test]
fn a_ray_meets_a_ball_at_its_radius_with_its_normal() {
    let mut terrain = Terrain::default();
    terrain.add(&Shape::ball(DVec3::ZERO, DVec3::splat(400.0))).unwrap();
    for outward in [DVec3::X, DVec3::NEG_Y, DVec3::Z, dvec3(-2.0, 3.0, -6.0) / 7.0] {
        let ray = Ray::new(outward * 900.0, -outward);
        let (distance, normal) = terrain.cast(ray, 1000.0).unwrap();
        assert!((distance - 700.0).abs() < 0.5 && normal.dot(outward) > 0.99);
        assert_eq!(terrain.cast(ray, 699.0), None);
    }
    assert_eq!(terrain.cast(Ray::new(DVec3::ZERO, DVec3::X), 1.0).unwrap().0, 0.0);
}

#[test]
fn rays_and_boxes_agree_on_where_the_rock_is() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut place = || DVec3::from_array([300.0, 300.0, 120.0].map(|r| random.random_range(-r..r)));
    let mut hills = terrain(land(120.0));
    hills.add(&Shape::ring(DVec3::ZERO, 200.0, 30.0).rough(14.0)).unwrap();
    (0..30).for_each(|_| hills.blast(place(), 50.0));
    let mut hits = 0;
    for index in 0..600 {
        // A third of the rays run along the lattice, where rounding matters most.
        let (from, way) = (place(), place());
        let ray = match index % 3 {
            0 => Ray::new((from / 12.0).round() * 12.0, (way / 150.0).round()),
            _ => Ray::new(from, way),
        };
        let hit = hills.cast(ray, 300.0).map(|(distance, _)| distance);
        let mut before =
            (0..600).map(|i| f64::from(i) / 2.0).take_while(|&d| d < hit.unwrap_or(300.0) - 1e-6);
        assert!(!before.any(|distance| hills.overlaps(speck(ray.at(distance)))), "{ray:?}");
        if let Some(distance) = hit {
            assert!(hills.overlaps(speck(ray.at(distance)).grown(1e-3)), "{ray:?}");
            hits += 1;
        }
    }
    assert!((200..550).contains(&hits), "{hits}");
}

#[test]
fn a_blast_changes_the_hash_and_spares_an_earlier_clone() {
    let before = terrain(land(0.0));
    let mut after = before.clone();
    after.blast(DVec3::Z * 200.0, 40.0);
    assert_eq!(hash(&after), hash(&before));
    after.blast(DVec3::ZERO, 40.0);
    assert_ne!(hash(&after), hash(&before));
    assert!((after.top(DVec2::ZERO).unwrap() + 40.0).abs() < 1.0);
    assert!(before.top(DVec2::ZERO).unwrap().abs() < 1e-6);
}

#[test]
fn what_is_past_a_limit_is_refused_and_changes_nothing() {
    let mut flat = terrain(land(0.0));
    let before = hash(&flat);
    let changed = |change: fn(&mut Land)| {
        let mut land = land(0.0);
        change(&mut land);
        land
    };
    let mut refusal = |land| flat.add_land(&land).unwrap_err();
    assert_eq!(refusal(changed(|land| land.extent *= 100.0)), TerrainError::TooLarge);
    assert_eq!(refusal(changed(|land| land.voxel = 0.0)), TerrainError::VoxelSize);
    assert_eq!(refusal(changed(|land| land.voxel = 8.0)), TerrainError::MixedVoxels(12.0));
    assert_eq!(refusal(changed(|land| land.hills = f64::NAN)), TerrainError::OutOfRange);
    let ball = |size| Shape::ball(DVec3::ZERO, DVec3::splat(size));
    assert_eq!(flat.add(&ball(1e6)), Err(TerrainError::TooLarge));
    assert_eq!(flat.carve(&ball(1e6)), Err(TerrainError::ShapesTooLarge));
    assert_eq!(flat.add(&ball(f64::INFINITY)), Err(TerrainError::OutOfRange));
    flat.blast(DVec3::NAN, 10.0);
    flat.blast(DVec3::ZERO, f64::NAN);
    assert_eq!(hash(&flat), before);

    let far = Shape::ball(DVec3::splat(9000.0), DVec3::ONE);
    let accepted = (0..2000).take_while(|_| flat.carve(&far).is_ok()).count();
    assert_eq!((accepted, flat.carve(&far)), (999, Err(TerrainError::TooManyShapes)));
}

#[test]
fn odd_rays_and_boxes_find_nothing() {
    let flat = terrain(land(0.0));
    let down = Ray::new(DVec3::Z, DVec3::NEG_Z);
    assert_eq!(flat.cast(down, f64::NAN), None);
    assert_eq!(flat.cast(Ray::new(DVec3::NAN, DVec3::NEG_Z), 9.0), None);
    let mut aimless = down;
    aimless.direction = DVec3::ZERO;
    assert_eq!(flat.cast(aimless, 9.0), None);
    assert_eq!(flat.cast(Ray::new(DVec3::Z, dvec3(1.0, 1e-300, 0.0)), f64::INFINITY), None);
    assert!(!flat.overlaps(speck(DVec3::NAN)));
    assert_eq!(Terrain::default().top(DVec2::ZERO), None);
}

#[test]
fn jagged_hills_are_refused_and_leave_nothing_behind() {
    let (mut terrain, mut land) = (Terrain::default(), Land::default());
    (land.voxel, land.hill_width, land.hills, land.rim) = (1.0, 1.0, 230.0, 0.0);
    land.extent = DVec2::splat(400.0);
    assert_eq!(terrain.add_land(&land), Err(TerrainError::TooRough));
    assert!(terrain.is_empty());
}
