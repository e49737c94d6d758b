//! The player's choices. None of them reaches a world except through its input.

use serde::{Deserialize, Serialize};

use super::store::Saved;
use crate::app::Bindings;
use crate::platform::Viewport;

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Level<const LEAST: u32, const MOST: u32>(u32);

impl<const LEAST: u32, const MOST: u32> Level<LEAST, MOST> {
    /// The level nearest to `value`.
    pub fn new(value: u32) -> Self {
        Self(value.clamp(LEAST, MOST))
    }

    /// The number.
    pub fn get(self) -> u32 {
        self.0
    }

    /// The number as a share of the most that it can be.
    pub fn share(self) -> f64 {
        f64::from(self.0) / f64::from(MOST)
    }
}

impl<const LEAST: u32, const MOST: u32> TryFrom<f64> for Level<LEAST, MOST> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        Some(Self::new(value as u32))
            .filter(|level| f64::from(level.0) == value)
            .ok_or_else(|| format!("{value} is not a whole number from {LEAST} to {MOST}"))
    }
}

/// All that `settings.toml` holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Loudness of effects.
    pub effects_volume: Level<0, 10>,
    /// Loudness of tunes.
    pub music_volume: Level<0, 10>,
    /// The rendered size, in multiples of 480x270.
    pub detail: Level<1, { Viewport::MOST_DETAIL }>,
    /// The window's size when it opens, in multiples of 480x270.
    pub window_scale: Level<1, 8>,
    /// Whether the camera may shake.
    pub shake: bool,
    /// Whether the screen may flash.
    pub flashes: bool,
    /// Whether looking left and right are swapped.
    pub invert_x: bool,
    /// Whether looking up and down are swapped.
    pub invert_y: bool,
    /// The keys and buttons.
    pub controls: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            effects_volume: Level(8),
            music_volume: Level(6),
            detail: Level(1),
            window_scale: Level(2),
            shake: true,
            flashes: true,
            invert_x: false,
            invert_y: false,
            controls: Bindings::default(),
        }
    }
}

impl Saved for Settings {
    /// Each setting that was not changed here follows the file.
    fn merge(&mut self, base: &Self, theirs: Self) {
        macro_rules! follow {
            ($($field:ident),*) => {
                let Self { $($field),* } = theirs;
                $(if self.$field == base.$field {
                    self.$field = $field;
                })*
            };
        }
        follow! {
            effects_volume, music_volume, detail, window_scale, shake, flashes, invert_x, invert_y,
            controls
        }
    }
}
