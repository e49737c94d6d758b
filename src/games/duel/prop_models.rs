//! The props that are not trees, each at its usual size with its foot at the origin.

use std::sync::LazyLock;

use super::model::lathe;
use crate::prelude::palette::*;
use crate::prelude::*;

/// Leans by `lean` degrees, stands `out` pixels from the middle, and is turned to face `way`.
fn sprouting(size: f64, lean: f64, out: f64, way: f64) -> Transform {
    Transform::IDENTITY
        .scale(DVec3::splat(size))
        .rotate_y(-lean)
        .translate(DVec3::X * out)
        .rotate_z(way)
}

pub static COLUMN: LazyLock<Model> = LazyLock::new(|| {
    let mut column = Model::builder();
    column.set_color(STONE).block(dvec3(-16.0, -16.0, -6.0), dvec3(16.0, 16.0, 14.0));
    lathe(column.set_color(MIST), 8, &[[0.0, 14.0, 14.5], [0.0, 20.0, 11.5], [0.0, 50.0, 11.0]]);
    lathe(column.set_color(PAPER), 8, &[[1.0, 51.0, 11.0], [1.5, 80.0, 10.5]]);
    lathe(column.set_color(MIST), 8, &[[0.0, 81.0, 10.5], [0.0, 96.0, 10.2], [6.0, 110.0, 3.0]]);
    column.set_transform(sprouting(1.0, 80.0, 22.0, 40.0).translate(DVec3::Z * 10.0));
    lathe(&mut column, 8, &[[0.0, 0.0, 10.0], [0.0, 22.0, 10.0]]);
    column.build()
});

pub static BRAZIER: LazyLock<Model> = LazyLock::new(|| {
    let mut brazier = Model::builder();
    lathe(
        brazier.set_color(STONE),
        6,
        &[[0.0, -3.0, 11.0], [0.0, 8.0, 9.0], [0.0, 12.0, 4.5], [0.0, 36.0, 3.5]],
    );
    lathe(brazier.set_color(CLAY), 6, &[[0.0, 36.0, 4.0], [0.0, 42.0, 11.0], [0.0, 48.0, 12.5]]);
    lathe(brazier.set_color(GOLD), 6, &[[0.0, 48.0, 9.5], [0.0, 55.0, 0.0]]);
    brazier.build()
});

/// It is drawn unlit, so each facet has its own shade.
pub static CRYSTAL: LazyLock<Model> = LazyLock::new(|| {
    let mut crystal = Model::builder();
    for (size, lean, way) in
        [(1.0, 4.0, 0.0), (0.65, 32.0, 100.0), (0.5, 40.0, 220.0), (0.4, 50.0, 330.0)]
    {
        crystal.set_transform(sprouting(size, lean, lean / 8.0, way));
        for (side, shade) in (0..).zip([PAPER, STONE, MIST, SLATE, MIST]) {
            let edge =
                |turn: u32, radius, z| lengthdir(radius, f64::from(side + turn) * 72.0).extend(z);
            let [left, right] = [0, 1].map(|turn| edge(turn, 10.0, 48.0));
            crystal.set_color(shade).polygon(&[
                edge(0, 7.0, -6.0),
                edge(1, 7.0, -6.0),
                right,
                left,
            ]);
            crystal.set_color(shade.merge(Color::WHITE, 0.6)).polygon(&[
                left,
                right,
                DVec3::Z * 66.0,
            ]);
        }
    }
    crystal.build()
});

pub static TOADSTOOLS: LazyLock<Model> = LazyLock::new(|| {
    let mut clump = Model::builder();
    for (size, way, cap) in [(1.0, 0.0, PINK), (0.7, 130.0, VIOLET), (0.5, 240.0, ROSE)] {
        clump.set_transform(sprouting(size, 10.0, 7.0, way));
        lathe(clump.set_color(MIST), 3, &[[0.0, -2.0, 2.2], [0.0, 12.0, 1.4]]);
        lathe(clump.set_color(cap), 6, &[[0.0, 11.0, 7.5], [0.0, 16.0, 4.5], [0.0, 18.0, 0.0]]);
    }
    clump.build()
});

pub static FLOWERS: LazyLock<Model> = LazyLock::new(|| {
    let mut clump = Model::builder();
    for (blade, bloom) in (0..).zip([Some(LEMON), None, Some(PAPER), None, None, Some(ROSE), None])
    {
        let blade = f64::from(blade);
        clump.set_transform(sprouting(1.0 - 0.05 * blade, 20.0, 2.0 + blade, blade * 137.0));
        clump.set_color(FOREST.merge(LIME, blade / 7.0)).polygon(&[
            DVec3::Y * 1.8,
            DVec3::Y * -1.8,
            DVec3::Z * 15.0,
        ]);
        if let Some(bloom) = bloom {
            lathe(clump.set_color(bloom), 4, &[[0.0, 12.0, 0.0], [0.0, 16.0, 2.8]]);
        }
    }
    clump.build()
});
