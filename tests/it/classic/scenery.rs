//! Blocks: what is seen is what collides, and only what is seen is drawn.

use glam::{IVec2, UVec2};
use zfloor::internals::assets::Sprites;
use zfloor::internals::collision::Mask;
use zfloor::internals::draw::{CanvasCache, Scenery};
use zfloor::internals::raster::{DrawList, Rasterizer, Size};
use zfloor::prelude::*;

use super::canvas::{BLUE, RED, color_at, inked, plain, render};
use super::room;

fn block(x: f64, y: f64, z: f64) -> Prism {
    let sprite = Sprites::built_in().find("block").unwrap();
    Prism {
        position: dvec3(x, y, z),
        height: 16.0,
        scale: DVec2::ONE,
        angle: 0.0,
        mask: sprite,
        frame: 0,
        texture: sprite,
        color: Color::WHITE,
    }
}

fn scenery(prisms: &[Prism]) -> Scenery {
    Scenery::build(prisms, &Sprites::built_in())
}

fn from_above() -> Camera {
    Camera::looking(DVec3::Z * 300.0, DVec3::ZERO)
}

fn brightness(color: Color) -> f64 {
    color.shares().iter().sum()
}

#[test]
fn a_painted_mask_is_drawn_where_it_collides() {
    for (name, scale, angle) in [
        ("horseshoe", dvec2(2.0, 1.5), 30.0),
        ("wedge", dvec2(-5.0, 4.0), 90.0),
        ("block", dvec2(6.0, 2.0), 270.0),
    ] {
        let mask = Sprites::built_in().find(name).unwrap();
        let prism = Prism { mask, scale, angle, height: 1.0, ..block(0.0, 0.0, 0.0) };
        let (picture, _) =
            render(from_above(), &plain(), |canvas| _ = canvas.scenery(&scenery(&[prism])));
        let keys =
            format!("mask = '{name}', xscale = {}, yscale = {}, angle = {angle}", scale.x, scale.y);
        let test = room("x = 500", &[&keys]);
        let places = (0..61 * 61).map(|i| dvec2(f64::from(i % 61), f64::from(i / 61)) * 3.0 - 90.0);
        let mut solid = 0;
        for place in places {
            let around = [DVec2::ONE, -DVec2::ONE, dvec2(1.0, -1.0), dvec2(-1.0, 1.0), DVec2::ZERO]
                .map(|way| test.collision_point(place + way * 3.0, Target::SOLID).is_some());
            if around.iter().all(|&hit| hit == around[0]) {
                assert_eq!(
                    color_at(&picture, from_above(), place.extend(1.0)) != Color::BLACK,
                    around[0],
                    "{name} at {place}"
                );
                solid += u32::from(around[0]);
            }
        }
        assert!(solid > 50, "{name}");
    }
}

#[test]
fn covered_faces_are_dropped_and_leave_no_holes() {
    let cube: Vec<Prism> = (0..1000)
        .map(|i| [i % 10, i / 10 % 10, i / 100].map(|n| f64::from(n) * 16.0))
        .map(|[x, y, z]| block(x, y, z))
        .collect();
    let camera = Camera::looking(dvec3(400.0, 450.0, 380.0), DVec3::splat(80.0));
    let (merged, counts) = render(camera, &plain(), |canvas| _ = canvas.scenery(&scenery(&cube)));
    let (apart, _) =
        render(camera, &plain(), |canvas| cube.iter().for_each(|prism| _ = canvas.prism(prism)));
    assert_eq!(inked(&merged), inked(&apart));
    assert!(counts.triangles <= 3 * 100 * 2, "{} triangles", counts.triangles);
}

#[test]
fn the_work_follows_the_view_and_not_the_room() {
    let work = |side: i32| {
        let floor: Vec<Prism> = (0..side * side)
            .map(|i| {
                block(
                    f64::from(i % side - side / 2) * 16.0,
                    f64::from(i / side - side / 2) * 16.0,
                    0.0,
                )
            })
            .collect();
        render(from_above(), &plain(), |canvas| _ = canvas.scenery(&scenery(&floor))).1
    };
    let (small, large) = (work(60), work(316));
    assert_eq!(small.triangles, large.triangles);
    assert!(large.shapes < 60, "{} shapes", large.shapes);
}

#[test]
fn a_block_as_large_as_the_limit_is_a_few_triangles() {
    let huge = Prism { scale: DVec2::splat(62_500.0), ..block(0.0, 0.0, 0.0) };
    let (picture, counts) =
        render(from_above(), &plain(), |canvas| _ = canvas.scenery(&scenery(&[huge])));
    assert_eq!(inked(&picture), 480 * 270);
    assert!(counts.triangles < 20);
}

#[test]
fn a_mask_of_noise_is_drawn_in_less_detail() {
    let mut sprites = Sprites::built_in();
    let mask = sprites.add_mask(Mask::new(UVec2::splat(512), IVec2::splat(256), |x, y| {
        (x * x * 31 + y * y * y * 17 + x * y) % 11 < 5
    }));
    let (mut list, mut cache, mut rasterizer) =
        (DrawList::default(), CanvasCache::default(), Rasterizer::default());
    Canvas::new(&mut list, &sprites, &mut cache, from_above(), &plain(), 0).prism(&Prism {
        mask,
        scale: DVec2::splat(0.4),
        ..block(0.0, 0.0, 0.0)
    });
    assert!(inked(rasterizer.render(&list, Size::VIEW)) > 10_000);
    assert!(rasterizer.counts().triangles <= 2 * 8192);
}

#[test]
fn shadows_fall_away_from_the_sun_on_blocks_and_on_the_ground() {
    let mut look = plain();
    (look.sun_direction, look.sun_height) = (180.0, 45.0);
    let post = Prism { height: 48.0, ..block(0.0, 0.0, 0.0) };
    let floor = Prism { scale: DVec2::splat(12.0), ..block(0.0, 0.0, -16.0) };
    for (ground, floors) in [(None, &[floor][..]), (Some("sand"), &[])] {
        let draw = |canvas: &mut Canvas, posts| {
            _ = canvas.ground(0.0, ground).scenery(&scenery(&[posts, floors].concat()))
        };
        let [with, without] = [&[post][..], &[]]
            .map(|posts| render(from_above(), &look, |canvas| draw(canvas, posts)).0);
        let darkening = |x: f64| {
            let [with, without] = [&with, &without]
                .map(|picture| brightness(color_at(picture, from_above(), DVec3::X * x)));
            with / without
        };
        assert!(darkening(36.0) < 0.8);
        assert_eq!([darkening(-36.0), darkening(68.0)], [1.0; 2]);
        assert!(darkening(-11.0) < 1.0, "the foot of the sunny side is shaded");
    }
}

#[test]
fn a_cut_away_or_a_ceiling_shows_what_is_under_a_roof() {
    let house = scenery(&[
        Prism { color: RED, ..block(0.0, 0.0, 0.0) },
        Prism { color: BLUE, ..block(0.0, 0.0, 16.0) },
    ]);
    let seen = |prepare: &dyn Fn(&mut Canvas)| {
        let draw = |canvas: &mut Canvas| {
            prepare(canvas);
            canvas.scenery(&house);
        };
        render(from_above(), &plain(), draw).0.get(240, 135).unwrap()
    };
    let cut =
        seen(&|canvas| _ = canvas.cut_away(Bounds::between(DVec3::Z * 16.0, DVec3::Z * 99.0)));
    assert!(cut.r > cut.b && cut.b > 0);
    assert_eq!(seen(&|canvas| _ = canvas.set_ceiling(Some(16.0))).b, 0);
    assert_eq!(seen(&|_| {}).r, 0);
}

#[test]
fn a_cut_away_looks_the_same_whatever_was_drawn_before() {
    let storeys = (0..2 * 144).map(|i| [i % 12, i / 12 % 12, i / 144].map(|n| f64::from(n) * 16.0));
    let house: Vec<Prism> = storeys.map(|[x, y, z]| block(x - 96.0, y - 96.0, z)).collect();
    let picture = |house: &Scenery, x: f64| {
        let hole = Bounds::between(dvec3(x - 30.0, -30.0, 16.0), dvec3(x + 30.0, 30.0, 99.0));
        render(from_above(), &plain(), |canvas| _ = canvas.cut_away(hole).scenery(house)).0
    };
    let walked_through = scenery(&house);
    for x in [-500.0, -60.0, -20.0, 0.0, 45.0] {
        assert!(picture(&walked_through, x) == picture(&scenery(&house), x), "at {x}");
    }
}

#[test]
fn the_player_is_in_plain_view_under_a_roof() {
    let reds = |blocks: &[&str]| {
        let picture = room("", blocks).picture();
        let body = (225..255)
            .flat_map(|x| (115..155).map(move |y| (x, y)))
            .filter_map(|(x, y)| picture.get(x, y));
        body.filter(|color| {
            color.r > color.g.saturating_add(40) && color.r > color.b.saturating_add(20)
        })
        .count()
    };
    assert!(reds(&["z = 24, xscale = 20, yscale = 20"]) * 2 > reds(&[]));
}
