use std::sync::LazyLock;

use super::{Block, may_show};
use crate::prelude::*;

/// The height at which the models are built, in pixels.
const HEIGHT: f64 = 48.0;
/// Degrees that the wind leans it.
const SWAY: f64 = 1.2;

/// A tree, as large as its `height`. Only the trunk is solid.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Tree {
    /// What sort it is.
    kind: TreeKind,
}

/// A sort of tree.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TreeKind {
    /// Round and leafy.
    #[default]
    Oak,
    /// Pointed.
    Fir,
    /// A fir under snow.
    SnowyFir,
    /// A bare trunk under fronds.
    Palm,
    /// A cactus with two arms.
    Cactus,
}

impl Object for Tree {
    fn setup(tree: &mut Setup) {
        tree.mask_circle(8).height(HEIGHT).solid().parent::<Block>();
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let body = cx.body();
        if may_show(cx, canvas, body.height) {
            self.kind.draw(canvas.set_color(body.color), body.position(), body.height);
        }
    }
}

impl TreeKind {
    /// Draws one that stands at `foot`, with its shadow. Each place turns it differently.
    pub fn draw(self, canvas: &mut Canvas, foot: DVec3, height: f64) {
        static MODELS: LazyLock<[Model; 5]> = LazyLock::new(|| {
            [
                oak(),
                fir(palette::FOREST, palette::GRASS),
                fir(palette::FOREST, palette::PAPER),
                palm(),
                cactus(),
            ]
        });
        let turn = foot.x * 37.0 + foot.y * 17.0;
        let lean = SWAY * dsin(canvas.time() * 70.0 + turn);
        canvas.shadow(foot, height * 0.3).nested(|canvas| {
            canvas.rotate_z(turn).rotate_y(lean).scale(DVec3::splat(height / HEIGHT));
            canvas.translate(foot).model(&MODELS[self as usize]);
        });
    }
}

fn trunk(height: f64) -> ModelBuilder {
    let mut tree = Model::builder();
    tree.set_steps(6)
        .set_color(palette::WOOD)
        .cylinder(dvec3(-3.0, -3.0, 0.0), dvec3(3.0, 3.0, height));
    tree
}

fn oak() -> Model {
    let mut oak = trunk(22.0);
    let (dark, light) =
        (palette::GRASS.merge(palette::FOREST, 0.4), palette::GRASS.merge(palette::LIME, 0.6));
    let clumps = [
        (8.0, 3.0, 24.0, 11.0, dark),
        (-7.0, 6.0, 26.0, 11.0, palette::GRASS),
        (-2.0, -8.0, 25.0, 11.0, dark),
        (0.0, 0.0, 35.0, 13.0, light),
    ];
    for (x, y, z, radius, color) in clumps {
        oak.set_steps(7)
            .set_color(color)
            .ellipsoid(dvec3(x, y, z) - radius, dvec3(x, y, z) + radius);
    }
    oak.faceted().build()
}

fn fir(low: Color, high: Color) -> Model {
    let mut fir = trunk(12.0);
    for (tier, (radius, bottom, top)) in
        [(15.0, 8.0, 28.0), (12.0, 19.0, 38.0), (8.5, 30.0, HEIGHT)].into_iter().enumerate()
    {
        fir.set_steps(7).set_color(low.merge(high, tier as f64 / 2.0));
        fir.cone(dvec3(-radius, -radius, bottom), dvec3(radius, radius, top));
    }
    fir.faceted().build()
}

fn palm() -> Model {
    let ring = |x: f64, radius, z| {
        [0.0, 72.0, 144.0, 216.0, 288.0]
            .map(|way| (lengthdir(radius, way) + DVec2::X * x).extend(z))
    };
    let mut palm = Model::builder();
    palm.set_color(palette::CLAY).loft(&[
        &ring(0.0, 3.5, 0.0),
        &ring(1.0, 2.4, 22.0),
        &ring(5.0, 1.8, 42.0),
    ]);
    for frond in 0..7 {
        palm.set_transform(
            Transform::IDENTITY.rotate_z(f64::from(frond) * 51.0).translate(dvec3(5.0, 0.0, 42.0)),
        );
        palm.set_color(palette::GRASS.merge(palette::LIME, f64::from(frond % 2) * 0.4));
        let [left, right] = [-4.5, 4.5].map(|y| dvec3(10.0, y, 4.0));
        palm.polygon(&[DVec3::ZERO, left, right]).polygon(&[left, dvec3(22.0, 0.0, -5.0), right]);
    }
    palm.build()
}

fn cactus() -> Model {
    let mut cactus = Model::builder();
    cactus.set_steps(6).set_color(palette::GRASS.merge(palette::FOREST, 0.4));
    for (x, radius, bottom, top) in
        [(0.0, 4.5, 0.0, 44.0), (11.0, 3.0, 16.0, 33.0), (-11.0, 3.0, 22.0, 38.0)]
    {
        cactus.cylinder(dvec3(x - radius, -radius, bottom), dvec3(x + radius, radius, top));
        cactus.ellipsoid(dvec3(x, 0.0, top) - radius, dvec3(x, 0.0, top) + radius);
        cactus.block(dvec3(0.0, -2.2, bottom), dvec3(x, 2.2, bottom + 5.0));
    }
    cactus.faceted().build()
}
