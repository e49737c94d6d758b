//! Which pixels a shape covers, and which texels they show.

use glam::{DVec2, dvec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

/// A closed, bumpy box around the camera, whose sides have `cells` squared quads each.
fn shell(cells: i32, seed: u64) -> Arc<Mesh> {
    let place = |point: glam::IVec3| {
        let key = point.dot(glam::ivec3(1, 1 << 10, 1 << 20)) as u64;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(key ^ seed);
        point.as_vec3().normalize() * random.random_range(2.0..300.0)
    };
    let mut vertices = Vec::new();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -cells), (axis, cells)]) {
        for (cell, corner) in (0..cells * cells).flat_map(|cell| (0..4).map(move |i| (cell, i))) {
            let mut point = [
                side,
                2 * (cell % cells + corner % 2) - cells,
                2 * (cell / cells + corner / 2) - cells,
            ];
            point.rotate_left(axis);
            vertices.push(Vertex::new(place(point.into()), Vec3::ZERO, Vec2::ZERO));
        }
    }
    let firsts = (0..vertices.len() as u32).step_by(4);
    let triangles: Vec<_> = firsts.flat_map(|i| [[i, i + 1, i + 3], [i, i + 3, i + 2]]).collect();
    Arc::new(Mesh::new(&vertices, &triangles))
}

#[test]
fn a_closed_mesh_around_the_camera_covers_every_pixel_exactly_once() {
    let step = Color::hex(0x101010);
    let material = Material { blend: Blend::Add, cull: Cull::None, ..unlit(step) };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (seed, cells) in (0..).zip([3, 3, 4, 4, 5, 9, 20, 50]) {
        let mut list = list();
        let ahead = DVec3::from([(); 3].map(|()| random.random_range(-1.0..1.0)));
        list.begin(Camera::looking(DVec3::ZERO, ahead).with_fov(60.0));
        // Outlines make the tiles overlap.
        list.atmosphere.outline = (seed % 2 == 0).then_some(Outline { color: RED, strength: 1.0 });
        list.mesh(&shell(cells, seed), DAffine3::IDENTITY, &material);
        for simd in SimdLevel::available() {
            let size = Size::new(301, 187).unwrap();
            let covered = count(Rasterizer::default().with_simd(simd).render(&list, size), step);
            assert_eq!(covered, size.area(), "{cells} cells with {}", simd.name());
        }
    }
}

#[test]
fn triangles_that_meet_on_pixel_centres_share_those_pixels_out() {
    let (mut list, step) = (list(), Color::hex(0x101010));
    let ring = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let corner = |(x, y): (i32, i32)| {
        OverlayVertex::new(dvec2(x.into(), y.into()) * 40.0 + 64.5, DVec2::ZERO)
    };
    for pair in ring.windows(2) {
        let corners = [(0, 0), pair[0], pair[1]].map(corner);
        list.overlay_triangle(corners, &Material { blend: Blend::Add, ..unlit(step) });
    }
    let picture = render(&list);
    assert_eq!(count(&picture, step), 80 * 80);
    assert_eq!((picture.get(24, 24), picture.get(104, 104)), (Some(step), Some(Color::BLACK)));
}

#[test]
fn ground_a_million_wide_shows_the_texel_that_each_ray_meets_anywhere_in_the_world() {
    let mut material = textured(5, 3, |x, y| [x as u8 * 50, y as u8 * 100, 255, 255]);
    material.repeat = DVec2::splat(-2e6 / 400.0);
    for eye in [DVec3::ZERO, dvec3(1e6, -1e6, 1e6), DVec3::splat(1e11)] {
        let (mut list, camera) =
            (list(), Camera::looking(eye, eye + dvec3(3.0, 1.0, -0.5)).with_fov(90.0));
        list.begin(camera);
        ground(&mut list, 1e6, &material);
        let picture = render(&list);
        let pixels = (125..270).flat_map(|y| (0..480).map(move |x| (x, y)));
        let wrong = pixels.filter(|&(x, y)| {
            let ray = camera.ray(dvec2(x.into(), y.into()) + 0.5).direction;
            let uv = ((ray.truncate() * 20.0 / -ray.z + 1e6) / -400.0).rem_euclid(DVec2::ONE);
            let texel =
                material.texture.as_ref().unwrap().texel((uv.x * 5.0) as u32, (uv.y * 3.0) as u32);
            picture.get(x, y) != Some(texel.0)
        });
        assert!(wrong.count() < 145 * 480 / 100, "from {eye}");
    }
}

#[test]
fn distant_ground_shows_the_mean_of_its_texture() {
    let checks = textured(8, 8, |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    let mut list = list();
    ground(&mut list, 4000.0, &Material { repeat: DVec2::splat(1000.0), ..checks });
    let picture = render(&list);
    (0..480).for_each(|x| assert_pixel(&picture, x, 142, 0x808080));
    assert!((0..480).all(|x| [Color::BLACK, Color::WHITE].contains(&picture.get(x, 269).unwrap())));
}

#[test]
fn part_of_a_texture_is_copied_to_the_overlay_texel_for_texel_at_any_scale() {
    let material = textured(100, 37, |x, y| [x as u8, y as u8, 255, 255]);
    let part = Rect::sized(dvec2(11.0 / 100.0, 5.0 / 37.0), dvec2(70.0 / 100.0, 9.0 / 37.0));
    for (simd, scale) in SimdLevel::available().into_iter().flat_map(|simd| [(simd, 1), (simd, 3)])
    {
        let mut list = list();
        list.overlay_rect(Rect::sized(dvec2(-3.0, 60.0), dvec2(70.0, 9.0)), part, &material);
        list.overlay_rect(Rect::sized(dvec2(67.0, 80.0), dvec2(-70.0, 9.0)), part, &material);
        let mut rasterizer = Rasterizer::default().with_simd(simd);
        let picture = rasterizer.render(&list, Size::scaled_view(scale));
        for (x, y) in (0..67 * scale).flat_map(|x| (0..9 * scale).map(move |y| (x, y))) {
            let texel =
                |column: u32| Some(Color { r: column as u8, g: (5 + y / scale) as u8, b: 255 });
            assert_eq!(picture.get(x, 60 * scale + y), texel(14 + x / scale));
            assert_eq!(picture.get(x, 80 * scale + y), texel(77 - x / scale));
        }
        assert_eq!(
            picture.size().area() - count(picture, Color::BLACK),
            (2 * 67 * 9 * scale * scale) as usize
        );
    }
}

#[test]
fn an_upright_billboard_looks_like_one_turned_full_circle() {
    let material =
        textured(7, 9, |x, y| [x as u8 * 30, y as u8 * 25, 99, if x == y { 0 } else { 255 }]);
    let billboard = Billboard::centred(dvec3(100.0, 20.3, -7.1), dvec2(83.0, 61.0));
    let [upright, turned] = [0.0, 360.0].map(|angle| {
        let mut list = list();
        list.billboard(Billboard { angle, ..billboard }, &material);
        render(&list)
    });
    assert!(count(&upright, Color::BLACK) < Size::VIEW.area() - 8000);
    assert!(upright.difference(&turned, 0) < 0.001);
}

#[test]
fn a_line_keeps_its_width_and_may_start_behind_the_camera() {
    let mut list = list();
    list.line(dvec3(-50.0, 0.0, -10.0), dvec3(270.0, 0.0, -10.0), 2.0, &unlit(RED));
    assert_eq!(count(&render(&list), RED), 2 * (135 - 5));
}

#[test]
fn only_the_front_is_drawn_even_in_a_mirror() {
    let front =
        [(-9.0, 9.0), (9.0, 9.0), (9.0, -9.0), (-9.0, -9.0)].map(|(y, z)| vec3(135.0, y, z));
    let back = [3, 2, 1, 0].map(|i| front[i]);
    for (corners, cull, expected) in
        [(front, Cull::Back, 324), (back, Cull::Back, 0), (back, Cull::None, 324)]
    {
        for mirror in [1.0, -1.0] {
            let (mut list, transform) = (list(), DAffine3::from_scale(dvec3(1.0, mirror, 1.0)));
            quad(&mut list, corners, transform, &Material { cull, ..unlit(RED) });
            assert_eq!(count(&render(&list), RED), expected);
        }
    }
}
