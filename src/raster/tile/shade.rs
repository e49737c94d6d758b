//! Shading a tile's surfaces, once a pixel: sun, lamps, outlines, fog and sky.

use fearless_simd::prelude::*;
use glam::{DVec3, Vec2, vec2};

use super::lamps::{Lamp, lamplight};
use super::{BLOCKS, SIDE, Tile, dither};
use crate::raster::lanes::*;
use crate::raster::lens::{Lens, TILE};
use crate::raster::paint::{FULL_SUN, NO_OUTLINE, UNLIT};
use crate::raster::{DrawList, Fog};

/// The sine of the height at which the sky is the zenith's colour.
const ZENITH: f32 = 0.5;
/// Steps from the horizon's colour to the zenith's, dithered into each other.
const SKY_BANDS: f32 = 16.0;
/// A pixel is outlined if its neighbours are, all together, farther by this share.
const OUTLINE_STEP: f32 = 0.045;
/// Outlines are two pixels wide from this many pixels to a view pixel.
const THICK_OUTLINES: f64 = 2.5;
/// Levels out of 255 that a lamp adds even to black, so that its colour shows on any surface.
const LAMP_HAZE: f32 = 36.0;
/// The share of its colour at which a fogged surface starts to dissolve into the backdrop.
const DISSOLVE: f32 = 0.1;

/// A frame's atmosphere, in the terms that pixels need. Colours are `0xRRGGBB`.
pub(in crate::raster) struct Shading {
    pub(super) fog: Option<[f32; 2]>,
    horizon: u32,
    zenith: u32,
    /// The world's z axis in the view's terms.
    up: [f32; 3],
    shadow: u32,
    sunlight: u32,
    /// Its colour, and its strength in 256ths.
    outline: Option<(u32, u16)>,
    thick_outlines: bool,
    lamps: Vec<Lamp>,
    centre: Vec2,
    focal: Vec2,
}

impl Shading {
    pub fn new(list: &DrawList, lens: &Lens) -> Self {
        let air = &list.atmosphere;
        let outline = air.outline.filter(|outline| outline.strength > 0.0);
        Self {
            fog: air.finite_fog().map(Fog::ramp),
            horizon: air.sky.horizon.to_hex(),
            zenith: air.sky.zenith.to_hex(),
            up: (lens.to_view * DVec3::Z).as_vec3().into(),
            shadow: air.sun.shadow.to_hex(),
            sunlight: air.sun.color.to_hex(),
            outline: outline
                .map(|line| (line.color.to_hex(), (line.strength.min(1.0) * 256.0) as u16)),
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
}

/// The rays through a tile's pixels, as their x and y at a depth of 1.
#[derive(Clone, Copy)]
struct Rays {
    min: Vec2,
    max: Vec2,
    step: Vec2,
}

/// The sky behind a tile.
#[derive(Clone, Copy)]
struct SkyPatch<S: Simd> {
    horizon: Words<S>,
    /// The zenith's colour and the way to it, unless the patch is all of one colour.
    gradient: Option<(Words<S>, [f32; 3])>,
}

impl<S: Simd> SkyPatch<S> {
    #[inline(always)]
    fn new(simd: S, shading: &Shading, rays: Rays) -> Self {
        let up = vec2(shading.up[0], shading.up[1]);
        let highest = (rays.min * up).max(rays.max * up).element_sum() + shading.up[2];
        let varies = shading.horizon != shading.zenith && highest > 0.0;
        let gradient = varies.then_some((Words::splat(simd, shading.zenith), shading.up));
        Self { horizon: Words::splat(simd, shading.horizon), gradient }
    }

    #[inline(always)]
    fn color(&self, [x, y]: [Floats<S>; 2]) -> Words<S> {
        let Some((zenith, up)) = self.gradient else { return self.horizon };
        let height = x.mul_add(up[0] / ZENITH, y.mul_add(up[1] / ZENITH, up[2] / ZENITH));
        let share = saturate(height * inverse_root(x.mul_add(x, y.mul_add(y, 1.0))));
        let band = ints(share.mul_add(share.mul_add(-SKY_BANDS, 2.0 * SKY_BANDS), dither(x.simd)));
        merge(self.horizon, zenith, doubled(band.bitcast()) * (256.0 / SKY_BANDS) as u16)
    }
}

impl<S: Simd> Tile<'_, S> {
    /// Turns its surfaces into final colours, and makes room for a `backdrop` if there is one.
    #[inline(never)]
    pub(super) fn shade(&mut self, backdrop: bool) {
        let shading = self.scene.shading;
        let min =
            (vec2(self.origin[0] as f32, self.origin[1] as f32) - shading.centre) / shading.focal;
        let rays =
            Rays { min, max: min + TILE as f32 / shading.focal, step: shading.focal.recip() };
        let reaching =
            shading.lamps.iter().enumerate().filter(|(_, lamp)| lamp.reaches(min, rays.max));
        let lamps: u64 = reaching.map(|(index, _)| 1 << index).sum();
        vectorized!(self.simd, {
            if self.has_surfaces && self.scene.list.has_lit_surfaces {
                self.light(rays, lamps);
                if let Some((color, strength)) = shading.outline {
                    self.outline(color, strength);
                }
            }
            if let Some(fog) = shading.fog.filter(|_| backdrop && self.has_surfaces) {
                self.open_fog(fog);
            }
            self.fade_to_sky(rays);
        });
    }

    /// The blocks down to its last row that matters.
    #[inline(always)]
    fn blocks(&self) -> std::ops::Range<usize> {
        0..((self.last[1] as usize / 4 + 1) * SIDE).min(BLOCKS)
    }

    #[inline(always)]
    fn rays(&self, rays: Rays, block: usize) -> [Floats<S>; 2] {
        let places = [self.places[0][block % SIDE], self.places[1][block / SIDE]];
        each!(i in [0, 1] => places[i].mul_add(rays.step[i], rays.min[i]))
    }

    /// Applies the sun, and the lamps whose bits are set. The top bytes stay.
    #[inline(always)]
    fn light(&mut self, rays: Rays, lamps: u64) {
        let shading = self.scene.shading;
        let [shadow, sunlight] = each!(rgb in [shading.shadow, shading.sunlight] => Words::splat(self.simd, 0xff00_0000 | rgb));
        for block in self.blocks() {
            let own = self.color[block];
            let level = own >> 24 & UNLIT;
            let share = (doubled(level) * (256 * 128 / FULL_SUN + 1) as u16) >> 7;
            let mut lit = modulate(own, merge(shadow, sunlight, share));
            if lamps != 0 && self.nearness[block].simd_gt(0.0).any_true() {
                lit = add(lit, self.lamplight(block, rays, lamps));
            }
            self.color[block] = level.simd_eq(UNLIT).select(own, lit);
        }
    }

    /// What the lamps add to a block's colours.
    #[inline(always)]
    fn lamplight(&self, block: usize, rays: Rays, lamps: u64) -> Words<S> {
        let (shading, nearness) = (self.scene.shading, self.nearness[block]);
        let [left, right, above, below] = self.neighbours(block, false);
        // The lesser difference is the one that does not cross to another face.
        let slope = each!(axis in [(left, right, shading.focal.x), (above, below, shading.focal.y)] => {
            let (before, after) = (nearness - axis.0, axis.1 - nearness);
            before.abs().simd_lt(after.abs()).select(before, after) * axis.2
        });
        let light = lamplight(&shading.lamps, lamps, self.rays(rays, block), nearness, slope);
        let own = unpack(self.color[block]);
        let [r, g, b] = each!(i in [0, 1, 2] => (light[i] * (own[i] + LAMP_HAZE)).min(255.0));
        pack([r, g, b, Floats::splat(self.simd, 0.0)])
    }

    #[inline(always)]
    fn outline(&mut self, color: u32, strength: u16) {
        let (ink, strength) = (Words::splat(self.simd, color), Pairs::splat(self.simd, strength));
        let thick = self.scene.shading.thick_outlines;
        for block in self.blocks() {
            // Nearness is linear over a face, so only a step makes it differ from the mean.
            let [left, right, above, below] = self.neighbours(block, thick);
            let is_edge = ((left + right) + (above + below))
                .simd_lt(self.nearness[block] * (4.0 - OUTLINE_STEP));
            if is_edge.any_true() {
                let own = self.color[block];
                let takes_outline = (own >> 24 & (NO_OUTLINE | UNLIT)).simd_lt(UNLIT);
                let inked = merge(own, ink | own & 0xff00_0000, strength);
                self.color[block] = (is_edge & takes_outline).select(inked, own);
            }
        }
    }

    /// Puts the sky where there is no surface, and merges it in where there is fog.
    #[inline(always)]
    fn fade_to_sky(&mut self, rays: Rays) {
        let (simd, fog, has_surfaces) = (self.simd, self.scene.shading.fog, self.has_surfaces);
        let patch = SkyPatch::new(simd, self.scene.shading, rays);
        for block in self.blocks() {
            let sky = patch.color(self.rays(rays, block));
            if !has_surfaces {
                self.color[block] = sky;
                continue;
            }
            let (mut own, nearness) = (self.color[block], self.nearness[block]);
            if let Some([factor, offset]) = fog {
                let left = (Floats::splat(simd, factor * 256.0) / nearness + offset * 256.0)
                    .max(0.0)
                    .min(256.0);
                own = is_fogged(own).select(merge(sky, own, doubled(ints(left).bitcast())), own);
            }
            self.color[block] = nearness.simd_gt(0.0).select(own, sky);
        }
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
    #[inline(always)]
    fn open_fog(&mut self, [factor, offset]: [f32; 2]) {
        let least = Floats::splat(self.simd, factor) / dither(self.simd).mul_add(DISSOLVE, -offset);
        for block in self.blocks() {
            let lost = self.nearness[block].simd_lt(least) & is_fogged(self.color[block]);
            if lost.any_true() {
                self.nearness[block] =
                    lost.select(Floats::splat(self.simd, 0.0), self.nearness[block]);
                self.farthest[block / SIDE][block % SIDE] = 0.0;
            }
        }
    }
}

/// The flag for no fog is the sign bit.
#[inline(always)]
fn is_fogged<S: Simd>(surface: Words<S>) -> Mask<S> {
    surface.bitcast::<Ints<S>>().simd_ge(0)
}
