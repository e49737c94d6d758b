//! Particles. A burst keeps no state: where each particle is follows from its number and its age.

use crate::assets::Sprites;
use crate::draw::{Blend, Canvas};
use crate::math::{Color, DVec2, DVec3, Ray, dcos, lengthdir, lerp, palette};

/// The most particles in one burst.
const MAX_COUNT: u32 = 512;
/// The shortest life of a particle, as a share of the longest.
const SHORTEST_LIFE: f64 = 0.55;
/// The last share of its life, in which a particle fades.
const FADE: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spread {
    Sphere,
    Ring,
    /// Within so many degrees of a direction.
    Cone(DVec3, f64),
}

/// A puff of particles, made by [`Context::burst`](super::Context::burst). It is only for show.
///
/// Lengths are in pixels, times in seconds and speeds in pixels a second.
///
/// ```
/// use zfloor::prelude::*;
///
/// const SPARKS: Burst = Burst::new(12).speed(40.0, 90.0).gravity(200.0).additive();
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    count: u32,
    spread: Spread,
    radius: f64,
    speed: [f64; 2],
    velocity: DVec3,
    gravity: f64,
    drag: f64,
    pub(super) life: f64,
    size: [f64; 2],
    colors: &'static [Color],
    tint: Color,
    sprite: Option<&'static str>,
    spin: f64,
    blend: Blend,
}

impl Burst {
    /// So many small squares that fly out every way and shrink.
    pub const fn new(count: u32) -> Self {
        Self {
            count,
            spread: Spread::Sphere,
            radius: 0.0,
            speed: [20.0, 60.0],
            velocity: DVec3::ZERO,
            gravity: 0.0,
            drag: 0.0,
            life: 0.5,
            size: [2.0, 0.5],
            colors: &[palette::PAPER],
            tint: Color::WHITE,
            sprite: None,
            spin: 0.0,
            blend: Blend::Normal,
        }
    }

    /// Another number of particles, up to 512.
    pub const fn count(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// They fly out in a level ring.
    pub const fn ring(self) -> Self {
        Self { spread: Spread::Ring, ..self }
    }

    /// They fly within so many degrees of `direction`.
    pub const fn towards(self, direction: DVec3, degrees: f64) -> Self {
        Self { spread: Spread::Cone(direction, degrees), ..self }
    }

    /// They start this far out.
    pub const fn radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// The least and greatest speed outwards.
    pub const fn speed(self, least: f64, most: f64) -> Self {
        Self { speed: [least, most], ..self }
    }

    /// A velocity that they all share, such as that of what broke.
    pub const fn moving(self, velocity: DVec3) -> Self {
        Self { velocity, ..self }
    }

    /// The pull downwards, in pixels a second each second. Smoke has a negative one.
    pub const fn gravity(self, gravity: f64) -> Self {
        Self { gravity, ..self }
    }

    /// The rate at which they lose speed, a second.
    pub const fn drag(self, drag: f64) -> Self {
        Self { drag, ..self }
    }

    /// How long the longest lives.
    pub const fn life(self, life: f64) -> Self {
        Self { life, ..self }
    }

    /// Their width at birth and at death.
    pub const fn size(self, first: f64, last: f64) -> Self {
        Self { size: [first, last], ..self }
    }

    /// The colours that each steps through.
    pub const fn colors(self, colors: &'static [Color]) -> Self {
        Self { colors, ..self }
    }

    /// A filter over those colours.
    pub const fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// A sprite in place of squares. Each plays its frames once, and fades at the end.
    pub const fn sprite(self, name: &'static str) -> Self {
        Self { sprite: Some(name), ..self }
    }

    /// Sprites turn by up to so many degrees a second, either way.
    pub const fn spin(self, spin: f64) -> Self {
        Self { spin, ..self }
    }

    /// They add light.
    pub const fn additive(self) -> Self {
        Self { blend: Blend::Add, ..self }
    }

    /// Draws it as it is `age` seconds after starting at `at`. Each `seed` scatters it differently.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        sprites: &Sprites,
        at: DVec3,
        age: f64,
        seed: u32,
    ) {
        let flown =
            if self.drag > 0.0 { (1.0 - libm::exp(-self.drag * age)) / self.drag } else { age };
        let centre = at + self.velocity * flown - DVec3::Z * (self.gravity * age * flown / 2.0);
        let sprite = self.sprite.and_then(|name| sprites.find(name));
        canvas.nested(|canvas| {
            canvas.set_blend(self.blend).set_lighting(false);
            for index in 0..self.count.min(MAX_COUNT) {
                let [a, b, c, d] = scatter(seed, index);
                let spent = age / (self.life * lerp(SHORTEST_LIFE, 1.0, c));
                if !(0.0..1.0).contains(&spent) {
                    continue;
                }
                let out = self.radius + lerp(self.speed[0], self.speed[1], d) * flown;
                let place = centre + self.direction(index, a, b) * out;
                let width = lerp(self.size[0], self.size[1], spent);
                let color = self.colors.get((spent * self.colors.len() as f64) as usize);
                canvas.set_color(color.copied().unwrap_or_default().tinted(self.tint));
                let Some((id, sprite)) = sprite.map(|id| (id, sprites.get(id))) else {
                    canvas.dot(place, width);
                    continue;
                };
                let (frame, angle) = (
                    (spent * sprite.frames() as f64) as usize,
                    self.spin * (2.0 * a - 1.0) * (age + b),
                );
                canvas.set_alpha((1.0 - spent) / FADE);
                canvas.billboard_ext(
                    id,
                    frame,
                    place,
                    DVec2::splat(width / f64::from(sprite.size().x)),
                    angle,
                );
            }
        });
    }

    fn direction(&self, index: u32, a: f64, b: f64) -> DVec3 {
        let (axis, lowest) = match self.spread {
            Spread::Ring => {
                return lengthdir(1.0, (f64::from(index) + a) * 360.0 / f64::from(self.count))
                    .extend(0.0);
            }
            Spread::Sphere => (DVec3::Z, -1.0),
            Spread::Cone(direction, degrees) => {
                (Ray::new(DVec3::ZERO, direction).direction, dcos(degrees))
            }
        };
        let along = lerp(lowest, 1.0, b);
        let (around, (u, v)) =
            (lengthdir((1.0 - along * along).sqrt(), a * 360.0), axis.any_orthonormal_pair());
        axis * along + u * around.x + v * around.y
    }
}

/// Four numbers from 0 to 1 that look random, and leave the world's generator alone.
fn scatter(seed: u32, index: u32) -> [f64; 4] {
    let bits = xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), seed.into());
    [0, 16, 32, 48].map(|shift| f64::from((bits >> shift) as u16) / 65536.0)
}
