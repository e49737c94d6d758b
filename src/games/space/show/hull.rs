//! Turns the plans of hulls into models.

use std::sync::LazyLock;

use super::plans::{self, Coat, Plan, Plate};
use crate::prelude::*;

/// A ship's shape. Only its radius matters to the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Hull {
    /// Swept wings; a radius of 13 pixels.
    Dart,
    /// Wings like claws; 16.
    Fighter,
    /// Two long booms; 15.
    Raider,
    /// Broad and blunt; 24.
    Gunship,
    /// A gun on a platform; 16.
    Turret,
    /// All spikes; 11.
    Drone,
    /// A capital ship with room for four turrets; 48.
    Dreadnought,
}

impl Hull {
    const ALL: [Self; 7] = {
        use Hull::*;
        [Dart, Fighter, Raider, Gunship, Turret, Drone, Dreadnought]
    };

    pub fn radius(self) -> f64 {
        self.plan().radius
    }

    pub(super) fn plan(self) -> &'static Plan {
        match self {
            Self::Dart => &plans::DART,
            Self::Fighter => &plans::FIGHTER,
            Self::Raider => &plans::RAIDER,
            Self::Gunship => &plans::GUNSHIP,
            Self::Turret => &plans::TURRET,
            Self::Drone => &plans::DRONE,
            Self::Dreadnought => &plans::DREADNOUGHT,
        }
    }

    /// All its plates of one coat, in white.
    pub(super) fn model(self, coat: Coat) -> &'static Model {
        static MODELS: LazyLock<[[Model; Coat::ALL.len()]; Hull::ALL.len()]> =
            LazyLock::new(|| Hull::ALL.map(|hull| Coat::ALL.map(|coat| hull.build(coat))));
        &MODELS[self as usize][coat as usize]
    }

    fn build(self, wanted: Coat) -> Model {
        let mut model = Model::builder();
        for &Plate(_, heights, taper, half) in self.plan().plates.iter().filter(|p| p.0 == wanted) {
            let right = || half.iter().map(|&(x, y)| dvec2(x.into(), y.into()));
            let left = || right().map(|corner| corner * dvec2(1.0, -1.0));
            if half[0].1 == 0 {
                let outline = right().chain(left().rev().filter(|corner| corner.y != 0.0));
                add_plate(&mut model, &outline.collect::<Vec<_>>(), heights, taper);
            } else {
                add_plate(&mut model, &right().collect::<Vec<_>>(), heights, taper);
                add_plate(&mut model, &left().collect::<Vec<_>>(), heights, taper);
            }
        }
        model.build()
    }
}

fn add_plate(model: &mut ModelBuilder, outline: &[DVec2], (bottom, top): (i8, i8), taper: f64) {
    let middle = outline.iter().sum::<DVec2>() / outline.len() as f64;
    let section = |z: i8, share: f64| -> Vec<DVec3> {
        outline.iter().map(|&corner| middle.lerp(corner, share).extend(z.into())).collect()
    };
    model.loft(&[&section(bottom, 1.0), &section(top, taper)]);
}
