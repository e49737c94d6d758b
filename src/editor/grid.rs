//! The grid: the height being worked at, and the steps that things move by.

use super::model::{DEFAULT_CELL, Plan};
use crate::math::{DVec2, MAX_COORDINATE};

/// How far above the grid things are still shown when those above it are hidden, in pixels.
const HEADROOM: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snap {
    /// To the middles of cells, which a map can say.
    Cell,
    Quarter,
    Pixel,
}

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The working height.
    pub level: f64,
    pub snap: Snap,
    pub hides_above: bool,
    /// Those of the layer nearest to `level`.
    pub corner: DVec2,
    pub cell: f64,
}

impl Grid {
    /// The grid of a room's first layer.
    pub fn of(plan: &Plan) -> Self {
        let level = plan.room.layout().layers.first().map_or(0.0, |layer| layer.position.z);
        let mut grid = Self {
            level,
            snap: Snap::Cell,
            hides_above: false,
            corner: DVec2::ZERO,
            cell: DEFAULT_CELL,
        };
        grid.fit(plan);
        grid
    }

    /// Lines up with the layer nearest to its height.
    pub fn fit(&mut self, plan: &Plan) {
        let distance = |z: f64| (z - self.level).abs();
        let layers = plan.room.layout().layers.iter();
        if let Some(layer) =
            layers.min_by(|a, b| distance(a.position.z).total_cmp(&distance(b.position.z)))
        {
            (self.corner, self.cell) = (layer.position.truncate(), layer.cell);
        }
    }

    pub fn set_level(&mut self, level: f64) {
        self.level = level.clamp(-MAX_COORDINATE, MAX_COORDINATE);
    }

    pub fn next_snap(&mut self) {
        self.snap = match self.snap {
            Snap::Cell => Snap::Quarter,
            Snap::Quarter => Snap::Pixel,
            Snap::Pixel => Snap::Cell,
        };
    }

    /// Pixels of a step on the map.
    pub fn step(&self) -> f64 {
        match self.snap {
            Snap::Cell => self.cell,
            Snap::Quarter => self.cell / 4.0,
            Snap::Pixel => 1.0,
        }
    }

    /// Pixels of a step up or down.
    pub fn rise(&self) -> f64 {
        match self.snap {
            Snap::Cell => 8.0,
            Snap::Quarter => 4.0,
            Snap::Pixel => 1.0,
        }
    }

    /// The nearest place that it allows.
    pub fn snapped(&self, place: DVec2) -> DVec2 {
        let middle = self.corner + self.cell / 2.0;
        middle + self.whole_steps(place - middle)
    }

    /// The nearest move that keeps things on it.
    pub fn whole_steps(&self, by: DVec2) -> DVec2 {
        (by / self.step()).round() * self.step()
    }

    /// The height from which things are hidden.
    pub fn ceiling(&self) -> Option<f64> {
        self.hides_above.then_some(self.level + HEADROOM)
    }
}
