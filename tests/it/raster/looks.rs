//! Depth modes, blending, light and air.

use glam::{DVec2, dvec2};

use super::*;

/// The picture of squares given as depth, half size and material, which must not depend on order.
fn squares(atmosphere: Atmosphere, squares: &[(f64, f64, Material)]) -> Picture {
    let [forwards, backwards] =
        [squares.to_vec(), squares.iter().rev().cloned().collect()].map(|squares| {
            let mut list = list();
            list.atmosphere = atmosphere;
            squares
                .iter()
                .for_each(|(depth, half, material)| square(&mut list, *depth, *half, material));
            render(&list)
        });
    assert_eq!(forwards, backwards);
    forwards
}

fn with_depth(depth: Depth, tint: Color) -> Material {
    Material { depth, ..unlit(tint) }
}

#[test]
fn blended_shapes_go_farthest_first_and_solid_ones_hide_them() {
    let half = |tint| Material { alpha: 0.5, ..unlit(tint) };
    let glow = Material { blend: Blend::Add, ..half(RED) };
    let shapes = [
        (10.0, 10.0, unlit(GREEN)),
        (20.0, 20.0, glow),
        (30.0, 30.0, half(BLUE)),
        (40.0, 40.0, half(RED)),
    ];
    let picture = squares(Atmosphere::default(), &shapes);
    for (x, expected) in [(245, 0x00ff00), (255, 0xc00080), (265, 0x400080), (275, 0x800000)] {
        assert_pixel(&picture, x, 135, expected);
    }
}

#[test]
fn holes_and_screen_doors_show_what_is_behind() {
    let left_half = textured(2, 1, |x, _| [255, 0, 0, [255, 0][x as usize]]);
    let cases = [(left_half, 800), (Material { fade: 0.25, ..unlit(RED) }, 1200)];
    for (material, red) in cases {
        let picture =
            squares(Atmosphere::default(), &[(10.0, 20.0, material), (20.0, 20.0, unlit(BLUE))]);
        assert_eq!((count(&picture, RED), count(&picture, BLUE)), (red, 1600 - red));
    }
}

#[test]
fn a_figure_shows_its_silhouette_behind_scenery_but_not_behind_itself() {
    let figure = with_depth(Depth::Silhouette(GREEN), RED);
    let shapes = [(10.0, 5.0, unlit(BLUE)), (50.0, 10.0, figure.clone()), (60.0, 20.0, figure)];
    let picture = squares(Atmosphere::default(), &shapes);
    assert_eq!((count(&picture, GREEN), count(&picture, RED)), (100, 1500));
}

#[test]
fn in_front_and_backdrop_ignore_distance() {
    let shapes = [
        (900.0, 5.0, with_depth(Depth::InFront, RED)),
        (50.0, 10.0, unlit(GREEN)),
        (2.0, 20.0, with_depth(Depth::Backdrop, BLUE)),
    ];
    let picture = squares(Atmosphere::default(), &shapes);
    assert_eq!([RED, GREEN, BLUE].map(|color| count(&picture, color)), [100, 300, 1200]);
}

#[test]
fn a_decal_wins_every_pixel_from_the_ground_that_it_lies_on() {
    for blend in [Blend::Normal, Blend::Add] {
        let mut list = list();
        list.begin(Camera::looking(DVec3::ZERO, dvec3(5.0, 2.0, -1.0)));
        ground(&mut list, 700.0, &Material { blend, ..with_depth(Depth::Decal, RED) });
        let alone = render(&list);
        ground(&mut list, 1e6, &unlit(Color::BLACK));
        assert!(count(&alone, RED) > 50_000);
        assert_eq!(render(&list), alone);
    }
}

#[test]
fn fog_fades_what_takes_it_into_the_sky() {
    let air = Atmosphere {
        sky: Sky::flat(BLUE),
        fog: Some(Fog { start: 100.0, end: 200.0 }),
        ..Default::default()
    };
    let cases = [
        (90.0, unlit(RED), 0xff0000),
        (150.0, unlit(RED), 0x800080),
        (210.0, unlit(RED), 0x0000ff),
        (150.0, Material { blend: Blend::Add, ..unlit(RED) }, 0x8000ff),
        (210.0, Material { fog: false, ..unlit(RED) }, 0xff0000),
    ];
    for (depth, material, expected) in cases {
        let mut list = list();
        list.atmosphere = air;
        square(&mut list, depth, 9.0, &material);
        list.billboard(Billboard::centred(dvec3(depth, depth, 0.0), DVec2::splat(9.0)), &material);
        let picture = render(&list);
        [240, 375].into_iter().for_each(|x| assert_pixel(&picture, x, 135, expected));
    }
}

#[test]
fn the_sky_runs_from_the_horizon_up_to_the_zenith() {
    let mut list = list();
    list.atmosphere.sky = Sky { zenith: BLUE, horizon: RED };
    let picture = render(&list);
    for (y, expected) in [(0, 0x0000ff), (135, 0xff0000), (269, 0xff0000)] {
        assert_pixel(&picture, 240, y, expected);
    }
    assert!((100..156).contains(&picture.get(240, 115).unwrap().b));
}

#[test]
fn a_face_takes_the_suns_colour_or_the_shadows() {
    for (direction, expected) in [(DVec3::X, 0xffe0c0), (DVec3::NEG_X, 0x203060)] {
        let sun = Sun { direction, color: Color::hex(0xffe0c0), shadow: Color::hex(0x203060) };
        for alpha in [1.0, 0.999] {
            let shapes = [(50.0, 9.0, Material { alpha, ..Material::LIT })];
            assert_pixel(
                &squares(Atmosphere { sun, ..Default::default() }, &shapes),
                240,
                135,
                expected,
            );
        }
    }
}

#[test]
fn a_lamp_lights_the_middle_of_a_huge_face_as_far_as_its_range() {
    let mut list = list();
    list.atmosphere.sun = Sun { color: Color::BLACK, shadow: Color::BLACK, ..Sun::default() };
    ground(&mut list, 1e5, &Material::LIT);
    list.light(PointLight {
        position: dvec3(60.0, 0.0, -10.0),
        color: BLUE,
        range: 60.0,
        strength: 1.0,
    });
    let picture = render(&list);
    let blue = [0.0, 20.0, 40.0, 61.0].map(|y| {
        let pixel = list.camera().project(dvec3(60.0, y, -20.0)).unwrap().as_uvec2();
        picture.get(pixel.x, pixel.y).unwrap().b
    });
    assert!(blue[0] > 200 && blue.is_sorted_by(|a, b| a > b) && blue[3] == 0, "{blue:?}");
}

#[test]
fn an_outline_follows_a_step_in_depth_and_nothing_else() {
    let mut list = list();
    list.atmosphere.outline = Some(Outline { color: RED, strength: 1.0 });
    square(&mut list, 200.0, 400.0, &Material::LIT);
    // Its edges lie on the seams between tiles.
    square(&mut list, 100.0, 60.0, &Material::LIT);
    assert_eq!(count(&render(&list), RED), 120 * 120 - 118 * 118);
}

#[test]
fn the_overlay_is_drawn_last_and_in_order() {
    let (mut list, place) = (list(), Rect::sized(dvec2(230.0, 125.0), DVec2::splat(20.0)));
    let corners = [(0.0, 0.0), (900.0, 0.0), (0.0, 900.0)];
    list.overlay_rect(place, Rect::UNIT, &unlit(RED));
    let triangle = corners.map(|place| OverlayVertex::new(place.into(), DVec2::ZERO));
    list.overlay_triangle(triangle, &Material { alpha: 0.5, ..unlit(GREEN) });
    list.overlay_rect(place, Rect::UNIT, &Material { alpha: 0.5, ..unlit(BLUE) });
    square(&mut list, 2.0, 50.0, &with_depth(Depth::InFront, Color::WHITE));
    assert_pixel(&render(&list), 240, 135, 0x404080);
}

#[test]
fn sizes_are_read_within_their_limits() {
    assert_eq!(" 960 X 540".parse(), Ok(Size::scaled_view(2)));
    for text in ["", "960", "0x5", "4097x5", "-1x5", "5x5x5", "99999999999x5"] {
        assert_eq!(text.parse::<Size>(), Err(BadSize));
    }
}
