//! Shading a tile's surfaces, once a pixel: sun, lamps, outlines, fog and sky.

use fearless_simd::prelude::*;
use glam::{DVec3, Vec2, Vec3, vec2};

use super::lamps::{Lamp, lamplight};
use super::{BLOCKS, SIDE, Tile, dither};
use crate::math::Color;
use crate::raster::lanes::*;
use crate::raster::lens::{Lens, TILE};
use crate::raster::paint::{FULL_SUN, NO_OUTLINE, UNLIT};
use crate::raster::{DrawList, Fog};

/// The sine of the height at which the sky is the zenith's colour.
const ZENITH: f32 = 0.5;
/// Steps from the horizon's colour to the zenith's, dithered into each other.
const SKY_BANDS: f32 = 14.0;
/// A pixel is outlined if its neighbours are, all together, farther by this share.
const OUTLINE_STEP: f32 = 0.045;
/// Outlines are two pixels wide from this many pixels to a view pixel.
const THICK_OUTLINES: f64 = 2.5;
/// Levels out of 255 that a lamp adds even to black, so that its colour shows on any surface.
const LAMP_HAZE: f32 = 36.0;
/// The share of its colour at which a fogged surface starts to dissolve into the backdrop.
const DISSOLVE: f32 = 0.1;

/// A frame's atmosphere, in the terms that pixels need. Colours are levels out of 255.
pub(in crate::raster) struct Shading {
    pub(super) fog: Option<[f32; 2]>,
    horizon: [f32; 3],
    /// The change of colour from one band of the sky to the next.
    band: [f32; 3],
    /// The world's z axis in the view's terms.
    up: [f32; 3],
    /// Factors on a surface with no sunlight, and their growth with each level of it.
    shadow: [f32; 3],
    sun: [f32; 3],
    outline: Option<([f32; 3], f32)>,
    thick_outlines: bool,
    lamps: Vec<Lamp>,
    centre: Vec2,
    focal: Vec2,
}

impl Shading {
    pub fn new(list: &DrawList, lens: &Lens) -> Self {
        let air = &list.atmosphere;
        let levels = |color: Color| Vec3::new(color.r.into(), color.g.into(), color.b.into());
        let outline = air.outline.filter(|outline| outline.strength > 0.0);
        Self {
            fog: air.finite_fog().map(Fog::ramp),
            horizon: levels(air.sky.horizon).into(),
            band: ((levels(air.sky.zenith) - levels(air.sky.horizon)) / SKY_BANDS).into(),
            up: (lens.to_view * DVec3::Z).as_vec3().into(),
            shadow: (levels(air.sun.shadow) / 255.0).into(),
            sun: ((levels(air.sun.color) - levels(air.sun.shadow)) / 255.0 / FULL_SUN as f32)
                .into(),
            outline: outline.map(|line| (levels(line.color).into(), line.strength.min(1.0) as f32)),
            thick_outlines: lens.scale.y >= THICK_OUTLINES,
            lamps: Lamp::all(list, lens),
            centre: lens.centre.as_vec2(),
            focal: lens.focal.as_vec2(),
        }
    }

    pub fn needs_neighbours(&self) -> bool {
        self.outline.is_some() || !self.lamps.is_empty()
    }

    pub fn lamp_count(&self) -> usize {
        self.lamps.len()
    }

    /// Whether the sky is one colour between the rays `min` and `max`.
    fn is_flat(&self, min: Vec2, max: Vec2) -> bool {
        let up = vec2(self.up[0], self.up[1]);
        self.band == [0.0; 3] || (min * up).max(max * up).element_sum() + self.up[2] <= 0.0
    }

    #[inline(always)]
    fn sky<S: Simd>(&self, [x, y]: [Floats<S>; 2]) -> [Floats<S>; 3] {
        let height = x.mul_add(self.up[0], y.mul_add(self.up[1], self.up[2]));
        let share =
            saturate(height * inverse_root(x.mul_add(x, y.mul_add(y, 1.0))) * (1.0 / ZENITH));
        let eased = share * share.mul_add(-SKY_BANDS, 2.0 * SKY_BANDS);
        let band = floats(ints(eased + dither(x.simd)));
        each!(i in [0, 1, 2] => band.mul_add(self.band[i], self.horizon[i]))
    }
}

impl<S: Simd> Tile<'_, S> {
    /// Turns its surfaces into final colours. Their top bytes stay.
    #[inline(never)]
    pub(super) fn shade(&mut self) {
        let (simd, shading) = (self.simd, self.scene.shading);
        let min =
            (vec2(self.origin[0] as f32, self.origin[1] as f32) - shading.centre) / shading.focal;
        let max = min + TILE as f32 / shading.focal;
        let reaching = shading.lamps.iter().enumerate().filter(|(_, lamp)| lamp.reaches(min, max));
        let lamps: u64 = reaching.map(|(index, _)| 1 << index).sum();
        let (flat, per_pixel) = (shading.is_flat(min, max), shading.focal.recip());
        vectorized!(simd, {
            let horizon = each!(i in [0, 1, 2] => Floats::splat(simd, shading.horizon[i]));
            for block in 0..((self.last[1] as usize / 4 + 1) * SIDE).min(BLOCKS) {
                let places = [self.places[0][block % SIDE], self.places[1][block / SIDE]];
                let ray = each!(i in [0, 1] => floats(places[i]).mul_add(per_pixel[i], min[i]));
                let sky = if flat { horizon } else { shading.sky(ray) };
                let is_surface = self.nearness[block].simd_gt(0.0);
                let [r, g, b] = if is_surface.any_true() {
                    let (color, left) = self.surface(block, ray, lamps);
                    each!(i in [0, 1, 2] => is_surface.select((color[i] - sky[i]).mul_add(left, sky[i]), sky[i]))
                } else {
                    sky
                };
                let rgb = pack([r + 0.5, g + 0.5, b + 0.5, Floats::splat(simd, 0.0)]);
                self.color[block] = rgb | self.color[block] & 0xff00_0000;
            }
        });
    }

    /// A block's lit and outlined colours, and the share of them that the fog leaves.
    #[inline(always)]
    fn surface(
        &self,
        block: usize,
        ray: [Floats<S>; 2],
        lamps: u64,
    ) -> ([Floats<S>; 3], Floats<S>) {
        let (shading, one) = (self.scene.shading, Floats::splat(self.simd, 1.0));
        let (own, nearness) = (self.color[block], self.nearness[block]);
        let (depth, albedo) = (one / nearness, unpack(own & (UNLIT << 24 | 0xff_ffff)));
        let mut color = each!(i in [0, 1, 2] => albedo[i] * albedo[3].mul_add(shading.sun[i], shading.shadow[i]));
        if lamps != 0 {
            let [left, right, above, below] = self.neighbours(block, false);
            // The lesser difference is the one that does not cross to another face.
            let slope = each!(axis in [(left, right, shading.focal.x), (above, below, shading.focal.y)] => {
                let (before, after) = (nearness - axis.0, axis.1 - nearness);
                before.abs().simd_lt(after.abs()).select(before, after) * axis.2
            });
            let light = lamplight(&shading.lamps, lamps, ray, [nearness, depth], slope);
            color = each!(i in [0, 1, 2] => light[i].mul_add(albedo[i] + LAMP_HAZE, color[i]).min(255.0));
        }
        if let Some((ink, strength)) = shading.outline {
            // Nearness is linear over a face, so only a step makes it differ from the mean.
            let [left, right, above, below] = self.neighbours(block, shading.thick_outlines);
            let is_edge = (left + right + above + below).simd_lt(nearness * (4.0 - OUTLINE_STEP))
                & (own & NO_OUTLINE << 24).simd_eq(0);
            color = each!(i in [0, 1, 2] => is_edge.select(color[i].mul_add(1.0 - strength, ink[i] * strength), color[i]));
        }
        let is_lit = albedo[3].simd_lt(UNLIT as f32);
        let left = match shading.fog {
            Some([factor, offset]) => {
                is_fogged(own).select(saturate(depth.mul_add(factor, offset)), one)
            }
            None => one,
        };
        (each!(i in [0, 1, 2] => is_lit.select(color[i], albedo[i])), left)
    }

    /// The nearness one or two pixels left, right, above and below. In the margin it is nonsense.
    #[inline(always)]
    fn neighbours(&self, block: usize, two: bool) -> [Floats<S>; 4] {
        let own = self.nearness[block];
        let [left, right, above, below] = each!(offset in [BLOCKS - 1, 1, BLOCKS - SIDE, SIDE] => self.nearness[(block + offset) % BLOCKS]);
        if two {
            let across = [left.slide_within_blocks::<2>(own), own.slide_within_blocks::<2>(right)];
            [across[0], across[1], above.slide::<8>(own), own.slide::<8>(below)]
        } else {
            let across = [left.slide_within_blocks::<3>(own), own.slide_within_blocks::<1>(right)];
            [across[0], across[1], above.slide::<12>(own), own.slide::<4>(below)]
        }
    }

    /// Counts surfaces that are all but lost in the fog as sky, so that the backdrop shows there.
    #[inline(never)]
    pub(super) fn open_fog(&mut self) {
        let Some([factor, offset]) = self.scene.shading.fog else { return };
        let simd = self.simd;
        vectorized!(simd, {
            let least = Floats::splat(simd, factor) / dither(simd).mul_add(DISSOLVE, -offset);
            for block in 0..BLOCKS {
                let nearness = self.nearness[block];
                let lost = nearness.simd_lt(least) & is_fogged(self.color[block]);
                self.nearness[block] = lost.select(Floats::splat(simd, 0.0), nearness);
                self.farthest[block / SIDE][block % SIDE] = self.nearness[block].reduce_min();
            }
        });
    }
}

/// The flag for no fog is the sign bit.
#[inline(always)]
fn is_fogged<S: Simd>(surface: Words<S>) -> Mask<S> {
    surface.bitcast::<Ints<S>>().simd_ge(0)
}
