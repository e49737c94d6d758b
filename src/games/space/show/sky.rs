//! What lies under the fight: a nebula, a planet and an endless field of stars, all fixed in the
//! world at their own depths.

use super::super::{Mission, plane};
use super::noise;
use crate::prelude::*;

/// Each sheet of the nebula: its sprite, its depth and the width of a tile in pixels, and its alpha.
const SHEETS: [(&str, f64, f64, f64); 2] =
    [("nebula", 4200.0, 12_000.0, 0.46), ("nebula_wisps", 2600.0, 8200.0, 0.26)];
/// Tiles drawn on each side of the one under the camera.
const TILES: f64 = 2.0;
/// The planet's place from where the player starts, with +x ahead and +y to the right.
const PLANET_PLACE: DVec3 = dvec3(2900.0, 3100.0, -5000.0);
const PLANET_WIDTH: f64 = 4600.0;
/// The direction from which the planets' pictures are lit.
const PAINTED_SUN: f64 = 140.0;
/// Dims the planet, so that nobody takes it for something to steer around.
const PLANET_HAZE: Color = Color::hex(0xa4a4c8);
/// Pixels below the camera's usual height at which each layer of stars begins.
const STAR_DEPTHS: [f64; 4] = [2000.0, 1100.0, 650.0, 380.0];
const CAMERA_HEIGHT: f64 = 310.0;
/// A layer has one star in each square, which is this share of its depth wide.
const STAR_SPACING: f64 = 0.26;
/// Squares drawn on each side of the middle of the view.
const STAR_SQUARES: i32 = 9;
/// Seconds in which a star fades in and out. Then another takes over its square.
const STAR_LIFE: f64 = 10.0;
const STAR_COLORS: [Color; 4] = [palette::PAPER, palette::ICE, palette::SKY, palette::PEACH];

/// A world to fight over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Planet {
    /// Deep space.
    None,
    /// Seas and clouds.
    Ocean,
    /// A gas giant with rings.
    Ringed,
    /// Grey and cratered.
    Moon,
    /// Cracked with fire.
    Molten,
}

/// A black sky and a hard sun.
pub fn look() -> Look {
    let mut look = Look::default();
    (look.sky, look.fog) = ([palette::INK.merge(Color::BLACK, 0.35); 2], [20_000.0, 40_000.0]);
    (look.sun_direction, look.sun_height) = (PAINTED_SUN, 55.0);
    (look.sunlight, look.shadow) = (Color::WHITE, Color::hex(0x7470a8));
    (look.horizon, look.below) = (Horizon::None, Below::Stars);
    (look.clouds, look.stars, look.outline) = (0.0, 0.15, 0.4);
    look
}

pub fn draw_sky(mission: &Mission, origin: &Body, canvas: &mut Canvas) {
    canvas.set_depth(Depth::Backdrop).set_lighting(false).set_culling(Cull::None);
    canvas.nested(|canvas| draw_nebula(mission.nebula, canvas));
    canvas.nested(|canvas| draw_stars(0, canvas));
    draw_planet(mission.planet, origin, canvas);
    (1..STAR_DEPTHS.len()).for_each(|layer| draw_stars(layer, canvas));
}

fn draw_nebula(colors: [Color; 2], canvas: &mut Canvas) {
    let eye = canvas.camera().position.truncate();
    canvas.set_blend(Blend::Add).set_repeat(2.0 * TILES + 1.0, 2.0 * TILES + 1.0);
    for ((sprite, depth, tile, alpha), color) in SHEETS.into_iter().zip(colors) {
        let under = (eye / tile).floor();
        let [from, to] = [under - TILES, under + TILES + 1.0].map(|at| (at * tile).extend(-depth));
        canvas.set_texture(sprite, 0).set_color(color).set_alpha(alpha).floor(from, to);
    }
}

fn draw_planet(planet: Planet, origin: &Body, canvas: &mut Canvas) {
    let sprite = match planet {
        Planet::None => return,
        Planet::Ocean => "planet_ocean",
        Planet::Ringed => "planet_ringed",
        Planet::Moon => "planet_moon",
        Planet::Molten => "planet_molten",
    };
    let at = plane::attached(origin, PLANET_PLACE.truncate()).extend(PLANET_PLACE.z);
    // Its picture is lit from the top left, and turns so that the sun stays there.
    let [right, top, _] = canvas.camera().axes();
    let sun = lengthdir(1.0, canvas.look().sun_direction).extend(0.0);
    let angle = darctan2(sun.dot(top), sun.dot(right)) - PAINTED_SUN;
    canvas.set_color(PLANET_HAZE).billboard_ext(
        sprite,
        0,
        at,
        DVec2::splat(PLANET_WIDTH / 256.0),
        angle,
    );
}

fn draw_stars(layer: usize, canvas: &mut Canvas) {
    let (camera, depth) = (canvas.camera(), STAR_DEPTHS[layer]);
    let (spacing, forward) = (depth * STAR_SPACING, camera.axes()[2]);
    let middle = ((camera.position + forward * 2.0 * depth).truncate() / spacing).as_ivec2();
    let around = || -STAR_SQUARES..=STAR_SQUARES;
    canvas.set_blend(Blend::Add);
    for (across, down) in around().flat_map(|across| around().map(move |down| (across, down))) {
        let (x, y) = (middle.x.wrapping_add(across), middle.y.wrapping_add(down));
        let lives = canvas.time() / STAR_LIFE + noise([x as u32, y as u32, layer as u32]);
        let star = (lives as u32).wrapping_mul(64).wrapping_add(8 * (layer as u32 + 1));
        let [u, v, w, kind] =
            [0, 1, 2, 3].map(|n| noise([x as u32, y as u32, star.wrapping_add(n)]));
        let place = (dvec2(x.into(), y.into()) + dvec2(u, v)) * spacing;
        let at = place.extend(CAMERA_HEIGHT - depth * (1.0 + 0.25 * w));
        let pixel = (at - camera.position).dot(forward) / camera.focal_length();
        canvas.set_color(STAR_COLORS[(kind * 400.0) as usize % STAR_COLORS.len()]);
        canvas.set_alpha(dsin(180.0 * lives.fract()) * lerp(0.35, 1.0, kind));
        match kind {
            0.985.. => canvas.billboard("spark", 0, at, 6.0 * pixel),
            0.92.. => canvas.dot(at, 2.0 * pixel),
            _ => canvas.dot(at, pixel),
        };
    }
}
