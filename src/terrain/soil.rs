//! What the surface is made of.

/// What the surface is made of, which decides its colour along with slope and height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

impl Soil {
    pub(super) const ALL: [Self; 4] = [Self::Natural, Self::Rock, Self::Dirt, Self::Scorched];
}
