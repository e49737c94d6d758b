//! The `[look]` table of a room: its sky, fog and light.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::math::{Color, DVec3, dcos, dsin, lengthdir, palette};
use crate::raster::{Atmosphere, Fog, Outline, Sky, Sun};

/// The sky, fog and light of a room. None of it affects play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Look {
    /// The colours of the zenith and of the horizon.
    pub sky: [Color; 2],
    /// The distances in pixels at which things begin to fade into the sky, and are gone.
    #[schemars(inner(range(min = 0, max = 1_000_000)))]
    pub fog: [f64; 2],
    /// The direction in which the sun stands, in degrees.
    #[schemars(range(min = -360, max = 360))]
    pub sun_direction: f64,
    /// How high the sun stands, in degrees. A low sun casts long shadows.
    #[schemars(range(min = 5, max = 90))]
    pub sun_height: f64,
    /// The light on faces turned to the sun. Darken it for night.
    pub sunlight: Color,
    /// The light on faces turned away, and in cast shadows.
    pub shadow: Color,
    /// How dark the line around near things is, from 0 (none) to 1.
    #[schemars(range(min = 0, max = 1))]
    pub outline: f64,
    /// What stands along the horizon.
    pub horizon: Horizon,
    /// Its colour, before haze. By default it follows the sky.
    pub horizon_color: Option<Color>,
    /// How cloudy the sky is, from 0 to 1.
    #[schemars(range(min = 0, max = 1))]
    pub clouds: f64,
    /// How starry the sky is, from 0 to 1.
    #[schemars(range(min = 0, max = 1))]
    pub stars: f64,
    /// What hangs in the sky.
    pub orb: Orb,
    /// Where it hangs: its direction and its height above the horizon, in degrees.
    #[schemars(inner(range(min = -360, max = 360)))]
    pub orb_place: [f64; 2],
    /// What shows under the horizon where there is no ground.
    pub below: Below,
}

/// A skyline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Horizon {
    /// Nothing.
    None,
    /// Rolling hills.
    Hills,
    /// Sharp peaks.
    Mountains,
    /// Flat-topped desert rocks.
    Mesas,
    /// Hills covered in firs.
    Forest,
    /// Towers.
    City,
}

/// A light in the sky.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Orb {
    /// Nothing.
    None,
    /// A glowing disc.
    Sun,
    /// A full moon.
    Moon,
}

/// The lower half of the sky.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Below {
    /// The horizon's colour.
    Haze,
    /// A sea of clouds.
    Clouds,
    /// More stars.
    Stars,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            sky: [palette::SKY.merge(palette::BLUE, 0.3), palette::ICE.merge(palette::SKY, 0.35)],
            fog: [320.0, 1100.0],
            sun_direction: 215.0,
            sun_height: 52.0,
            sunlight: Color::hex(0xfffaee),
            shadow: Color::hex(0x7c78b0),
            outline: 0.55,
            horizon: Horizon::Mountains,
            horizon_color: None,
            clouds: 0.5,
            stars: 0.0,
            orb: Orb::None,
            orb_place: [70.0, 14.0],
            below: Below::Clouds,
        }
    }
}

impl Look {
    /// The way the sunlight travels.
    pub(super) fn sun_ray(&self) -> DVec3 {
        -towards(self.sun_direction, self.sun_height.clamp(5.0, 90.0))
    }

    pub(super) fn atmosphere(&self) -> Atmosphere {
        let [zenith, horizon] = self.sky;
        let [start, end] = self.fog;
        Atmosphere {
            sky: Sky { zenith, horizon },
            fog: Some(Fog { start: start.min(end), end: start.max(end) }),
            sun: Sun { direction: self.sun_ray(), color: self.sunlight, shadow: self.shadow },
            outline: (self.outline > 0.0)
                .then_some(Outline { color: palette::INK, strength: self.outline }),
        }
    }
}

/// The unit vector along `direction`, raised `height` degrees above the horizon.
pub(super) fn towards(direction: f64, height: f64) -> DVec3 {
    lengthdir(dcos(height), direction).extend(dsin(height))
}
