//! What a whole frame shares: sky, fog, sunlight and outlines.

use glam::{DVec3, dvec3};

use crate::math::Color;

/// The air and light of a frame. The default is a black sky, a plain sun and no effects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Atmosphere {
    /// What shows where nothing is drawn.
    pub sky: Sky,
    /// How things fade into the sky.
    pub fog: Option<Fog>,
    /// The light on lit materials.
    pub sun: Sun,
    /// Lines where a surface stands in front of another.
    pub outline: Option<Outline>,
}

impl Atmosphere {
    /// The fog, unless it never ends.
    pub(super) fn finite_fog(&self) -> Option<Fog> {
        self.fog.filter(|fog| fog.end.is_finite())
    }
}

/// A dithered gradient over the world's z axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// The colour from 30 degrees above the horizon upwards.
    pub zenith: Color,
    /// The colour at the horizon and below it.
    pub horizon: Color,
}

impl Sky {
    /// A sky of one colour.
    pub const fn flat(color: Color) -> Self {
        Self { zenith: color, horizon: color }
    }
}

impl Default for Sky {
    fn default() -> Self {
        Self::flat(Color::BLACK)
    }
}

/// A linear fade into the sky, by depth along the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// The depth where it begins, in pixels.
    pub start: f64,
    /// The depth where nothing is left. What lies beyond costs no time.
    pub end: f64,
}

impl Fog {
    /// The factor and offset that turn a depth into the share of a colour that is left.
    pub(super) fn ramp(self) -> [f32; 2] {
        let length = (self.end - self.start).max(self.end.abs() * 1e-4).max(1e-4);
        [(-1.0 / length) as f32, (self.end / length) as f32]
    }
}

/// Light from far away. A lit surface is multiplied by a colour between `shadow` and `color`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// The way the light travels, of any length.
    pub direction: DVec3,
    /// The light on a face turned to the sun.
    pub color: Color,
    /// The light on a face turned away.
    pub shadow: Color,
}

impl Default for Sun {
    fn default() -> Self {
        Self {
            direction: dvec3(0.4, -0.6, -1.0),
            color: Color::WHITE,
            shadow: Color::hex(0x606060),
        }
    }
}

/// A line along the edge of a solid, lit surface that is clearly nearer than its surroundings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// The colour that edges are blended towards.
    pub color: Color,
    /// How far, from 0 to 1.
    pub strength: f64,
}

/// A lamp. It lights solid, lit surfaces pixel by pixel and casts no shadows. A frame shows the
/// 32 that come nearest to the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointLight {
    /// Where it is.
    pub position: DVec3,
    /// Its colour.
    pub color: Color,
    /// The distance at which it has faded to nothing, in pixels.
    pub range: f64,
    /// A factor on its colour. 1 is a bright lamp.
    pub strength: f64,
}
