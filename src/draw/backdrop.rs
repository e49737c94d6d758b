//! What is painted on the sky: stars, a sun or moon, clouds and a skyline. It travels with the eye.

use glam::{DAffine3, DVec2, DVec3};

use super::faces::{Faces, vertex};
use super::look::towards;
use super::{Below, Blend, Canvas, Cull, Depth, Horizon, Look, Orb};
use crate::math::{Color, dsin, lerp, palette};
use crate::raster::Material;

/// How far from the eye it is drawn, in pixels. Any distance would look the same.
const DISTANCE: f64 = 1000.0;
/// How many there are all round at the fullest setting.
const STARS: f64 = 900.0;
const CLOUDS: f64 = 56.0;
const SEA_CLOUDS: u32 = 260;
/// Degrees a second that the nearest clouds drift.
const WIND: f64 = 0.35;
/// Upright strips in each ridge of the skyline.
const STRIPS: u32 = 480;
/// Each ridge, the farthest first: its height in degrees and the share of haze in its colour.
const RIDGES: [(f64, f64); 3] = [(8.5, 0.68), (5.2, 0.42), (2.6, 0.2)];

impl Canvas<'_> {
    pub(super) fn backdrop(&mut self) {
        let eye = self.camera().position;
        self.set_depth(Depth::Backdrop).translate(eye);
        self.nested(Self::stars).nested(Self::orb).nested(Self::clouds).nested(Self::skyline);
        if self.look.below == Below::Clouds {
            self.cloud_sea();
        }
        self.reset();
    }

    /// The size at which something along `way` covers one view pixel, if it is ahead.
    fn pixel_towards(&self, way: DVec3) -> Option<f64> {
        let ahead = way.dot(self.camera().axes()[2]);
        (ahead > 0.3).then(|| ahead * DISTANCE / self.camera().focal_length())
    }

    fn stars(&mut self) {
        let lowest = if self.look.below == Below::Stars { -1.0 } else { 0.03 };
        for star in 0..(self.look.stars * STARS * (1.0 - lowest)) as u32 {
            let z = lerp(lowest, 1.0, noise(star, 1));
            let way = (towards(360.0 * noise(star, 2), 0.0) * (1.0 - z * z).sqrt()).with_z(z);
            let Some(pixel) = self.pixel_towards(way) else { continue };
            let brightness = noise(star, 3);
            let twinkle = 0.8 + 0.2 * dsin(self.time() * 140.0 + 3600.0 * brightness);
            let haze = if lowest < 0.0 { 1.0 } else { (z * 5.0).min(1.0) };
            self.set_color([palette::PAPER, palette::ICE, palette::LEMON][star as usize % 3]);
            self.set_alpha((0.3 + 0.7 * brightness) * twinkle * haze);
            if brightness > 0.96 {
                self.billboard("spark", 0, way * DISTANCE, 5.0 * pixel);
            } else {
                self.dot(way * DISTANCE, pixel);
            }
        }
    }

    fn orb(&mut self) {
        let way = towards(self.look.orb_place[0], self.look.orb_place[1]);
        let Some(pixel) = self.pixel_towards(way) else { return };
        let (frame, color, glow) = match self.look.orb {
            Orb::None => return,
            Orb::Sun => (0, palette::LEMON.merge(self.look.sky[1], 0.15), 0.4),
            Orb::Moon => (1, Color::WHITE, 0.25),
        };
        self.set_color(self.look.sky[1].merge(color, 0.5)).set_blend(Blend::Add).set_alpha(glow);
        self.billboard("glow", 0, way * DISTANCE, 112.0 * pixel);
        self.set_color(color).set_blend(Blend::Normal).set_alpha(1.0);
        self.billboard("sky_orb", frame, way * DISTANCE, 32.0 * pixel);
    }

    fn clouds(&mut self) {
        let count = (self.look.clouds * CLOUDS).round() as u32;
        for cloud in 0..count {
            let near = f64::from(cloud) / f64::from(count);
            self.cloud(cloud, lerp(5.0, 30.0, near * near), near, 1.0);
        }
    }

    fn cloud_sea(&mut self) {
        for cloud in 0..SEA_CLOUDS {
            let near = f64::from(cloud) / f64::from(SEA_CLOUDS);
            self.cloud(cloud, lerp(-4.0, -75.0, near * near), near, 0.7);
        }
    }

    /// Far clouds, with `near` at 0, are small, slow and lost in haze.
    fn cloud(&mut self, number: u32, height: f64, near: f64, brightness: f64) {
        // Steps of the golden angle never bunch.
        let direction = 137.5 * f64::from(number) + self.time() * WIND * (0.3 + near);
        let way = towards(direction, height);
        let Some(pixel) = self.pixel_towards(way) else { return };
        let haze = self.look.sky[1];
        let lit = haze.merge(
            self.look.sunlight,
            (0.2 + 0.75 * luminance(haze)) * lerp(0.45, 1.0, near) * brightness,
        );
        let scale = DVec2::splat(pixel * lerp(0.6, 1.6, near));
        let mirror = if noise(number, 4) < 0.5 { -1.0 } else { 1.0 };
        self.set_color(lit);
        self.billboard_ext(
            "sky_cloud",
            number as usize,
            way * DISTANCE,
            scale.with_x(scale.x * mirror),
            0.0,
        );
    }

    fn skyline(&mut self) {
        if self.look.horizon == Horizon::None {
            return;
        }
        let kept = self.cache.skyline.take().filter(|(look, _)| *look == self.look);
        let (_, mesh) = self
            .cache
            .skyline
            .insert(kept.unwrap_or_else(|| (self.look.clone(), ridges(&self.look).to_mesh())));
        let material =
            Material { lit: false, cull: Cull::None, depth: Depth::Backdrop, ..Material::LIT };
        let eye = self.list.camera().position;
        self.list.mesh(mesh, DAffine3::from_translation(eye), &material);
    }
}

fn luminance(color: Color) -> f64 {
    DVec3::from(color.shares()).dot(DVec3::new(0.3, 0.6, 0.1))
}

/// Rings of upright strips, each fading into the haze at its foot.
fn ridges(look: &Look) -> Faces {
    let [zenith, haze] = look.sky;
    let rock = look.horizon_color.unwrap_or(zenith.merge(palette::DUSK, 0.45));
    let mut faces = Faces::default();
    for (ridge, (tallest, hazy)) in (0..).zip(RIDGES) {
        let color = rock.merge(haze, hazy);
        for strip in 0..STRIPS {
            let [left, right] = skyline_heights(look.horizon, ridge, strip);
            let corner = |strip: u32, height: f64, color| {
                let way = towards(360.0 * f64::from(strip) / f64::from(STRIPS), 0.0);
                vertex(way.with_z(height.to_radians()) * DISTANCE, DVec3::ZERO, DVec2::ZERO)
                    .colored(color)
            };
            // Slopes that face one way catch the light, which gives flat shapes some body.
            let facing = if right > left { color.merge(haze, 0.1) } else { color };
            let at = |strip, share: f64| {
                corner(strip, share * tallest, facing.merge(haze, 0.45 * (1.0 - share)))
            };
            faces.polygon(&[
                at(strip, 0.0),
                at(strip, left),
                at(strip + 1, right),
                at(strip + 1, 0.0),
            ]);
            let foot = |strip| corner(strip, -2.0, haze);
            faces.polygon(&[foot(strip), at(strip, 0.0), at(strip + 1, 0.0), foot(strip + 1)]);
        }
    }
    faces
}

/// The height at each side of a strip, from 0 to about 1.
fn skyline_heights(horizon: Horizon, ridge: u32, strip: u32) -> [f64; 2] {
    // Random heights every `span` strips, joined by straight or eased lines.
    let wave = |at: u32, span: u32, ease: fn(f64) -> f64| {
        let knot = |i: u32| noise(i % (STRIPS / span), span * 8 + ridge);
        lerp(knot(at / span), knot(at / span + 1), ease(f64::from(at % span) / f64::from(span)))
    };
    let (straight, eased) = (|t| t, |t| t * t * (3.0 - 2.0 * t));
    let hills = |at| 0.1 + 0.5 * wave(at, 30, eased) + 0.15 * wave(at, 12, eased);
    [strip, strip + 1].map(|at| match horizon {
        Horizon::None => 0.0,
        Horizon::Hills => hills(at),
        Horizon::Mountains => {
            0.1 + 0.6 * wave(at, 12, straight)
                + 0.3 * wave(at, 40, straight)
                + 0.12 * wave(at, 3, straight)
        }
        Horizon::Mesas => {
            let cliff = ((wave(at, 10, straight) - 0.55) * 9.0).clamp(0.0, 1.0);
            0.08 + 0.25 * wave(at, 10, straight) + cliff * (0.3 + 0.25 * wave(at, 60, straight))
        }
        Horizon::Forest => {
            hills(at)
                + f64::from(at % 2) * (0.08 + 0.1 * f64::from(ridge)) * (0.5 + noise(at, ridge))
        }
        Horizon::City => {
            0.15 + noise(strip / 3, ridge) * (0.3 + 0.7 * wave(strip / 3 * 3, 30, eased))
        }
    })
}

/// A fixed number from 0 to 1 for each pair of whole numbers.
pub(super) fn noise(index: u32, salt: u32) -> f64 {
    let hash = xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), salt.into());
    f64::from(hash as u32) / f64::from(u32::MAX)
}
