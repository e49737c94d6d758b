//! The colours of terrain: by soil, then by slope and height.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::math::Color;
use crate::math::palette::*;

/// A set of colours for terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Theme {
    /// Grass under grey mountains.
    #[default]
    Meadow,
    /// Sand under red cliffs.
    Desert,
    /// Blue-green moss and purple heather.
    Moor,
    /// Snow and ice.
    Snow,
}

/// A theme's colours for each kind of ground. Each ramp runs from low to high.
pub(super) struct Ramps {
    pub turf: [Color; 4],
    pub rock: [Color; 4],
    pub dirt: Color,
    pub peak: Color,
}

impl Theme {
    pub(super) fn ramps(self) -> Ramps {
        let (turf, rock, dirt, peak) = match self {
            Self::Meadow => {
                ([FOREST, GRASS, LIME, GRASS], [SLATE, STONE, STONE, MIST], SAND, PAPER)
            }
            Self::Desert => ([CLAY, SAND, PEACH, SAND], [WOOD, CLAY, ORANGE, CLAY], PEACH, SAND),
            Self::Moor => ([FOREST, TEAL, TEAL, VIOLET], [DUSK, SLATE, STONE, SLATE], CLAY, MIST),
            Self::Snow => ([AQUA, ICE, PAPER, PAPER], [DUSK, SLATE, SLATE, STONE], MIST, PAPER),
        };
        Ramps { turf, rock, dirt, peak }
    }
}
