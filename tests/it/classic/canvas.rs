//! The canvas, judged by its pixels.

use zfloor::Picture;
use zfloor::internals::assets::Sprites;
use zfloor::internals::draw::CanvasCache;
use zfloor::internals::raster::{Counts, DrawList, Rasterizer, Size};
use zfloor::prelude::*;

pub const RED: Color = Color::hex(0xff0000);
pub const BLUE: Color = Color::hex(0x0000ff);

/// A black sky with nothing in it, and no outlines.
pub fn plain() -> Look {
    let mut look = Look::default();
    (look.sky, look.fog, look.outline, look.clouds) =
        ([Color::BLACK; 2], [5000.0, 6000.0], 0.0, 0.0);
    (look.horizon, look.below) = (Horizon::None, Below::Haze);
    look
}

/// At the origin, facing +x.
pub fn ahead() -> Camera {
    Camera::looking(DVec3::ZERO, DVec3::X)
}

pub fn render(camera: Camera, look: &Look, draw: impl FnOnce(&mut Canvas)) -> (Picture, Counts) {
    let (mut list, mut cache, mut rasterizer) =
        (DrawList::default(), CanvasCache::default(), Rasterizer::default());
    draw(&mut Canvas::new(&mut list, &Sprites::built_in(), &mut cache, camera, look, 0));
    (rasterizer.render(&list, Size::VIEW).clone(), rasterizer.counts())
}

pub fn picture(draw: impl FnOnce(&mut Canvas)) -> Picture {
    render(ahead(), &plain(), draw).0
}

pub fn color_at(picture: &Picture, camera: Camera, point: DVec3) -> Color {
    let at = camera.screen(point).unwrap();
    picture.get(at.x as u32, at.y as u32).unwrap()
}

/// The number of pixels that are not black.
pub fn inked(picture: &Picture) -> usize {
    picture.pixels().iter().filter(|&&pixel| pixel != 0).count()
}

#[track_caller]
fn assert_centre(picture: &Picture, expected: [u8; 3], tolerance: u8) {
    let Color { r, g, b } = picture.get(240, 135).unwrap();
    assert!(
        [r, g, b].iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= tolerance),
        "{:?} is not {expected:?}",
        [r, g, b]
    );
}

/// An unlit wall across the middle of the view.
fn screen(canvas: &mut Canvas, depth: f64, color: Color) {
    canvas
        .set_lighting(false)
        .set_color(color)
        .wall(dvec3(depth, -20.0, -20.0), dvec3(depth, 20.0, 20.0));
}

#[test]
fn transforms_act_in_the_order_of_the_calls() {
    let (none, shift, point) = (Transform::IDENTITY, dvec3(10.0, 20.0, 30.0), dvec3(3.0, 0.0, 0.0));
    assert_eq!(none.rotate_z(90.0).translate(shift).apply(point), dvec3(10.0, 17.0, 30.0));
    assert_eq!(none.translate(shift).rotate_z(90.0).apply(point), dvec3(20.0, -13.0, 30.0));
    assert_eq!(none.rotate_x(90.0).apply(DVec3::Y), DVec3::NEG_Z);
    assert_eq!(none.rotate_y(90.0).apply(DVec3::X), DVec3::Z);
}

#[test]
fn a_nested_transform_acts_first_and_is_then_forgotten() {
    picture(|canvas| {
        canvas.rotate_z(90.0).nested(|canvas| {
            assert_eq!(canvas.translate(DVec3::X).transformed(DVec3::ZERO), DVec3::NEG_Y);
            assert_eq!(canvas.identity().transformed(DVec3::X), DVec3::NEG_Y);
            canvas.translate(DVec3::Z);
        });
        assert_eq!(canvas.transformed(DVec3::X), DVec3::NEG_Y);
    });
}

#[test]
fn game_makers_lens_draws_a_point_where_game_maker_does() {
    // At 640x480 it is 64 right of the centre and 32 above, which is 36 and 18 in a view 270 high.
    let camera = ahead().with_fov(2.0 * darctan2(240.0, 640.0));
    let (picture, _) =
        render(camera, &plain(), |canvas| _ = canvas.dot(dvec3(100.0, 10.0, 5.0), 0.55));
    assert_eq!(inked(&picture), 4);
    assert_eq!([picture.get(275, 116), picture.get(276, 117)], [Some(Color::WHITE); 2]);
}

#[test]
fn added_light_is_scaled_by_alpha_and_clamped() {
    let picture = picture(|canvas| {
        screen(canvas, 100.0, Color { r: 100, g: 200, b: 50 });
        screen(canvas.set_blend(Blend::Add).set_alpha(0.4), 50.0, Color::hex(0xffff00));
    });
    assert_centre(&picture, [202, 255, 50], 1);
}

#[test]
fn fog_is_linear_in_depth_and_its_ends_may_come_in_either_order() {
    for fog in [[100.0, 300.0], [300.0, 100.0]] {
        let mut look = plain();
        look.fog = fog;
        assert_centre(
            &render(ahead(), &look, |canvas| screen(canvas, 200.0, Color::hex(0xc8c8c8))).0,
            [100; 3],
            1,
        );
    }
}

#[test]
fn every_solid_shape_shows_its_near_side_and_stays_in_its_box() {
    let (a, b) = (dvec3(140.0, 20.0, 20.0), dvec3(100.0, -20.0, -20.0));
    let lozenge = [
        dvec3(0.0, 20.0, 0.0),
        dvec3(0.0, 0.0, 20.0),
        dvec3(0.0, -20.0, 0.0),
        dvec3(0.0, 0.0, -20.0),
    ];
    let crystal =
        Model::builder().loft(&[&[DVec3::X * -20.0], &lozenge, &[DVec3::X * 20.0]]).build();
    let mirrored = Model::builder()
        .block(dvec3(-20.0, 0.0, -20.0), dvec3(20.0, 20.0, 20.0))
        .mirror()
        .faceted()
        .build();
    let shapes: [&dyn Fn(&mut Canvas); 7] = [
        &|canvas| _ = canvas.block(a, b),
        &|canvas| _ = canvas.cylinder(a, b),
        &|canvas| _ = canvas.cone(a, b),
        &|canvas| _ = canvas.ellipsoid(a, b),
        &|canvas| _ = canvas.rod(dvec3(120.0, -20.0, 0.0), dvec3(120.0, 20.0, 0.0), 10.0),
        &|canvas| _ = canvas.translate(a.midpoint(b)).model(&crystal),
        &|canvas| _ = canvas.translate(a.midpoint(b)).model(&mirrored),
    ];
    let boxed = inked(&picture(|canvas| shapes[0](canvas)));
    for (number, shape) in shapes.iter().enumerate() {
        assert!(inked(&picture(shape)) <= boxed, "shape {number}");
        // A wall through its middle would show if only its far side were drawn.
        let cut = picture(|canvas| {
            screen(canvas, 120.0, BLUE);
            shape(canvas.set_color(RED));
        });
        assert_eq!([238, 242].map(|x| cut.get(x, 137)), [Some(RED); 2], "shape {number}");
    }
}

#[test]
fn side_textures_are_upright() {
    let (a, b) = (dvec3(100.0, -20.0, -20.0), dvec3(140.0, 20.0, 20.0));
    let shapes: [&dyn Fn(&mut Canvas); 3] =
        [&|canvas| _ = canvas.block(a, b), &|canvas| _ = canvas.cylinder(a, b), &|canvas| {
            _ = canvas.wall(a, b.with_x(a.x))
        }];
    for shape in shapes {
        // The side of a grass block has green turf over brown soil.
        let picture = picture(|canvas| shape(canvas.set_texture("grass", 1).set_lighting(false)));
        let [turf, soil] = [17.0, -17.0].map(|z| color_at(&picture, ahead(), dvec3(100.0, 0.0, z)));
        assert!(turf.g > turf.r && soil.r > soil.g);
    }
}

#[test]
fn a_hidden_figure_shows_as_its_silhouette() {
    let picture = picture(|canvas| {
        screen(canvas, 50.0, BLUE);
        canvas.set_silhouette(RED).set_color(Color::WHITE).sphere(DVec3::X * 100.0, 5.0);
    });
    assert_ne!(picture.get(240, 135), Some(BLUE));
    assert_eq!(picture.get(300, 135), Some(BLUE));
}

#[test]
fn rectangles_cover_whole_pixels_up_to_their_far_corner() {
    let (a, b) = (dvec2(20.2, 30.0), dvec2(10.0, 9.8));
    assert_eq!(inked(&picture(|canvas| _ = canvas.rectangle(a, b))), 10 * 20);
    assert_eq!(inked(&picture(|canvas| _ = canvas.rectangle_outline(a, b))), 10 * 20 - 8 * 18);
}

#[test]
fn every_skyline_rises_above_the_horizon() {
    for horizon in
        [Horizon::Hills, Horizon::Mountains, Horizon::Mesas, Horizon::Forest, Horizon::City]
    {
        let mut look = plain();
        (look.horizon, look.horizon_color) = (horizon, Some(Color::WHITE));
        let (picture, _) = render(ahead(), &look, |_| {});
        assert!(
            (0..480).all(|x| picture.get(x, 133) != Some(Color::BLACK)
                && picture.get(x, 20) == Some(Color::BLACK)),
            "{horizon:?}"
        );
    }
}

#[test]
fn nonsense_draws_no_harm() {
    for n in [f64::NAN, f64::INFINITY, -1e300, 0.0] {
        let (flat, solid) = (DVec2::splat(n), DVec3::splat(n));
        let picture = picture(|canvas| {
            canvas
                .set_repeat(n, n)
                .set_steps(0)
                .set_texture("no such sprite", usize::MAX)
                .billboard("", 0, solid, n);
            canvas
                .block(solid, DVec3::X)
                .rod(solid, solid, n)
                .floor(solid, DVec3::ONE)
                .wall(solid, solid)
                .hoop(solid, n, n);
            canvas
                .ribbon(&[], [n; 2], [n; 2])
                .ribbon(&[solid; 3], [n; 2], [n; 2])
                .shadow_on(solid, solid, n)
                .ground(n, "grass");
            canvas
                .arc(flat, n, n, n, n)
                .bar(flat, DVec2::ONE, n)
                .panel(flat, flat)
                .sprite_ext("gem", 9, flat, flat, n);
            canvas
                .text(flat, "a")
                .text_wrapped(DVec2::ZERO, "a b", n)
                .set_alpha(n)
                .set_fade(n)
                .rotate_x(n)
                .sphere(solid, n);
            canvas.model(
                &Model::builder().loft(&[&[], &[solid]]).polygon(&[]).mirror().faceted().build(),
            );
            canvas.reset().set_color(RED).rectangle(dvec2(240.0, 135.0), dvec2(241.0, 136.0));
        });
        assert_centre(&picture, [255, 0, 0], 0);
    }
}

#[test]
fn a_stretched_sprite_fills_its_rectangle() {
    let corners = (dvec2(10.0, 10.0), dvec2(110.0, 40.0));
    let drawn = picture(|canvas| _ = canvas.sprite_stretched("brick", 0, corners.0, corners.1));
    assert_eq!(inked(&drawn), 100 * 30);
}
