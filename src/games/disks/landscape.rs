//! The country that a launcher brings, and the traps that stand in it. Nothing here collides.
//!
//! Places are in the stand's frame: x ahead, y to the right.

use std::sync::LazyLock;

use super::flight::{self, BUNKER, FAR_TOWER, Flight, PITS, TOWERS};
use super::mascot::PERCH;
use crate::games::common::TreeKind;
use crate::prelude::*;

const TREES: u32 = 64;
/// Pixels between the posts of the fence.
const POST_GAP: f64 = 22.0;
/// The hub of the windmill.
const MILL: DVec3 = dvec3(900.0, 330.0, 150.0);

/// The country around a range.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Landscape {
    /// Grass, oaks, a lake and a windmill.
    Meadow,
    /// Sand, cacti and red buttes.
    Canyon,
    /// Snow, firs and a frozen lake.
    Tundra,
    /// Only the traps, for a room that builds its own.
    Bare,
}

/// The ground's texture, two sorts of tree, and the colours of fields, hills and the lake.
struct Country {
    ground: &'static str,
    trees: [TreeKind; 2],
    fields: [Color; 2],
    hill: Color,
    lake: Color,
}

const MEADOW: Country = Country {
    ground: "grass",
    trees: [TreeKind::Oak, TreeKind::Fir],
    fields: [palette::LIME, palette::FOREST],
    hill: palette::GRASS,
    lake: palette::SKY,
};
const CANYON: Country = Country {
    ground: "sand",
    trees: [TreeKind::Cactus; 2],
    fields: [palette::PEACH, palette::CLAY],
    hill: palette::CLAY,
    lake: palette::TEAL,
};
const TUNDRA: Country = Country {
    ground: "snow",
    trees: [TreeKind::SnowyFir; 2],
    fields: [palette::ICE, palette::MIST],
    hill: palette::PAPER,
    lake: palette::AQUA,
};

static HILLS: LazyLock<Model> = LazyLock::new(|| {
    let mut hills = Model::builder();
    for (x, y, radius, height) in [
        (1500.0, -900.0, 520.0, 150.0),
        (1900.0, -250.0, 480.0, 90.0),
        (1650.0, 950.0, 560.0, 170.0),
        (MILL.x + 30.0, MILL.y + 40.0, 230.0, 52.0),
        (900.0, -720.0, 260.0, 70.0),
    ] {
        let half = dvec3(radius * 0.6, radius, height);
        hills
            .set_steps(14)
            .ellipsoid(dvec3(x, y, -0.2 * height) - half, dvec3(x, y, -0.2 * height) + half);
    }
    hills.faceted().build()
});

static BUTTES: LazyLock<Model> = LazyLock::new(|| {
    let mut buttes = Model::builder();
    let rust = palette::ORANGE.merge(palette::BRICK, 0.45);
    for (x, y, radius, height) in [
        (800.0, -560.0, 130.0, 210.0),
        (1000.0, -440.0, 45.0, 170.0),
        (1500.0, 420.0, 150.0, 190.0),
        (860.0, 640.0, 140.0, 260.0),
        (1250.0, 170.0, 34.0, 140.0),
    ] {
        let ring = |spread: f64, rise: f64| {
            [0, 1, 2, 3, 4, 5, 6].map(|i| {
                (dvec2(x, y)
                    + lengthdir(radius * spread * (0.8 + 0.3 * scatter(i, y)), 51.0 * f64::from(i)))
                .extend(height * rise)
            })
        };
        let strata = [(1.7, 0.0), (1.1, 0.3), (1.02, 0.55), (1.0, 0.63), (0.96, 0.9), (0.85, 1.0)];
        for (pair, color) in
            strata.windows(2).zip([palette::CLAY, rust, palette::SAND, rust, palette::ORANGE])
        {
            buttes
                .set_color(color)
                .loft(&[&ring(pair[0].0, pair[0].1), &ring(pair[1].0, pair[1].1)]);
        }
    }
    buttes.build()
});

static FENCE: LazyLock<Model> = LazyLock::new(|| {
    let mut fence = Model::builder();
    for post in (-2..=8).map(|post| PERCH.with_z(0.0) + DVec3::Y * POST_GAP * f64::from(post)) {
        let top = if post.y == PERCH.y { PERCH.z } else { 11.0 };
        fence
            .set_color(palette::CLAY)
            .block(post - dvec3(1.3, 1.3, 0.0), post + dvec3(1.3, 1.3, top));
    }
    for z in [3.5, 7.5] {
        fence
            .set_color(palette::SAND)
            .block(dvec3(PERCH.x, -120.0, z), dvec3(PERCH.x + 0.8, 120.0, z + 1.8));
    }
    fence.build()
});

/// A fixed number from 0 to 1. Multiples of an irrational number never bunch.
fn scatter(index: u32, salt: f64) -> f64 {
    (f64::from(index + 1) * (salt.abs() + 2.0).sqrt()).fract()
}

impl Landscape {
    pub fn draw(self, stand: &Body, canvas: &mut Canvas, flights: &[Flight]) {
        let placed = flight::placed(stand);
        canvas.nested(|canvas| traps(canvas.set_transform(placed), flights));
        canvas.set_transform(placed).model(&FENCE);
        let country = match self {
            Self::Meadow => MEADOW,
            Self::Canyon => CANYON,
            Self::Tundra => TUNDRA,
            Self::Bare => return,
        };
        canvas.ground(stand.z, country.ground).nested(|canvas| country.draw(canvas));
        match self {
            Self::Canyon => canvas.model(&BUTTES),
            Self::Meadow => canvas.nested(windmill).set_color(country.hill).model(&HILLS),
            _ => canvas.set_color(country.hill).model(&HILLS),
        };
    }
}

impl Country {
    fn draw(&self, canvas: &mut Canvas) {
        for tree in 0..TREES {
            // They leave a lane down the middle, so that none hides a disk for long.
            let x = lerp(420.0, 1300.0, scatter(tree, 0.0));
            let side = if tree.is_multiple_of(2) { -1.0 } else { 1.0 };
            let foot = dvec3(x, side * lerp(0.85 - x / 1900.0, 0.95, scatter(tree, 1.0)) * x, 0.0);
            self.trees[usize::from(tree.is_multiple_of(3))].draw(
                canvas,
                foot,
                lerp(50.0, 90.0, scatter(tree, 3.0)),
            );
        }
        let light = canvas.look().sunlight;
        for field in 0..18 {
            let x = lerp(150.0, 900.0, scatter(field, 5.0));
            canvas.set_color(self.fields[field as usize % 2].tinted(light)).set_alpha(0.25);
            canvas.decal(
                "shadow",
                dvec3(x, lerp(-0.8, 0.8, scatter(field, 9.0)) * x, 0.0),
                DVec3::Z,
                x * 0.16,
            );
        }
        canvas.set_alpha(1.0).set_steps(16);
        for (color, shore, z) in [(palette::PEACH, 14.0, 0.5), (self.lake, 0.0, 1.0)] {
            canvas.set_color(color).cylinder(
                dvec3(430.0 - shore, -260.0 - shore, 0.0),
                dvec3(700.0 + shore, 60.0 + shore, z),
            );
        }
    }
}

fn windmill(canvas: &mut Canvas) {
    let foot = MILL.with_z(30.0) + DVec3::X * 26.0;
    canvas.set_steps(8).set_color(palette::PAPER).rod(foot, foot.with_z(MILL.z - 8.0), 21.0);
    canvas
        .set_color(palette::RED)
        .cone(foot + dvec3(-27.0, -27.0, MILL.z - 40.0), foot + dvec3(27.0, 27.0, MILL.z));
    for sail in 0..4 {
        let angle = 90.0 * f64::from(sail) + 30.0 * canvas.time();
        canvas.identity().rotate_x(angle).translate(MILL - DVec3::X * 6.0);
        canvas.set_color(palette::WOOD).block(dvec3(-2.0, -2.0, 0.0), dvec3(2.0, 2.0, 72.0));
        canvas.set_color(palette::PEACH).block(dvec3(-1.0, 2.0, 18.0), dvec3(1.0, 19.0, 72.0));
    }
}

/// The traps that these flights leave from.
fn traps(canvas: &mut Canvas, flights: &[Flight]) {
    if flights.contains(&Flight::Away) {
        hut(canvas, BUNKER.with_z(0.0) - DVec3::X * 12.0, dvec3(9.0, 24.0, 8.0), "brick");
    }
    for pit in PITS.into_iter().filter(|_| flights.contains(&Flight::Up)) {
        hut(canvas, pit.with_z(0.0) - DVec3::X * 14.0, dvec3(8.0, 16.0, 10.0), "stone");
    }
    let side_towers = TOWERS.into_iter().filter(|_| flights.contains(&Flight::Across));
    for mouth in side_towers.chain(flights.contains(&Flight::Incoming).then_some(FAR_TOWER)) {
        tower(canvas, mouth);
    }
}

/// A low house with a flat roof. `size` is half its depth, half its width, and its height.
fn hut(canvas: &mut Canvas, foot: DVec3, size: DVec3, walls: &str) {
    let (half, eaves) = (size.with_z(0.0), dvec3(2.0, 2.0, 0.0));
    canvas
        .shadow(foot, size.y * 1.2)
        .set_color(Color::WHITE)
        .set_texture(walls, 1)
        .set_repeat(size.y / 8.0, size.z / 16.0);
    canvas.block(foot - half, foot + size).set_texture("shingle", 0).set_repeat(1.0, 3.0);
    canvas
        .block(foot - half - eaves + DVec3::Z * size.z, foot + size + eaves + DVec3::Z * 2.0)
        .clear_texture();
}

/// A cabin on stilts, just behind the mouth of its trap, with a lit window.
fn tower(canvas: &mut Canvas, mouth: DVec3) {
    let (foot, floor) = (mouth.with_z(0.0) + DVec3::X * 16.0, mouth.z - 14.0);
    canvas.shadow(foot, 26.0).set_color(palette::WOOD).set_steps(4);
    for (leg, next) in [45.0, 135.0, 225.0, 315.0].map(|way| (way, way + 90.0)) {
        let at = |way, out, z| foot + lengthdir(out, way).extend(z);
        canvas.rod(at(leg, 24.0, 0.0), at(leg, 17.0, floor), 2.2).rod(
            at(leg, 23.0, 6.0),
            at(next, 18.0, floor - 4.0),
            1.2,
        );
    }
    canvas.set_color(Color::WHITE).set_texture("wood", 0).set_repeat(2.0, 1.5);
    canvas
        .block(foot + dvec3(-15.0, -15.0, floor), foot + dvec3(15.0, 15.0, floor + 26.0))
        .clear_texture();
    canvas.nested(|canvas| {
        canvas.rotate_z(45.0).translate(foot).set_color(palette::RED);
        canvas.cone(dvec3(-28.0, -28.0, floor + 26.0), dvec3(28.0, 28.0, floor + 44.0));
        canvas.identity().set_lighting(false).set_color(palette::GOLD);
        canvas.block(foot + dvec3(-15.5, -7.0, floor + 10.0), foot + dvec3(0.0, 7.0, floor + 20.0));
    });
}
