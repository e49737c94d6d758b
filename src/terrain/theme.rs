//! The colours of terrain: by soil, then by slope and height.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the surface is made of.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Soil {
    /// Grown over where it is flat, and bare where it is steep.
    #[default]
    Natural,
    /// Bare rock.
    Rock,
    /// Trodden earth.
    Dirt,
    /// Burnt by a blast.
    Scorched,
}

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
