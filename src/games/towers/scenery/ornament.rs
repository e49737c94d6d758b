use std::sync::LazyLock;

use super::super::checkpoint::draw_flag;
use super::super::may_show;
use super::super::sculpt::Sculpt;
use crate::prelude::palette::*;
use crate::prelude::*;

/// Half the width of the `turret` mask, which roofs, windows and battlements fit, in pixels.
const TURRET: f64 = 32.0;
/// Pixels.
const ROOF_HEIGHT: f64 = 60.0;
/// Degrees a second.
const SAIL_SPEED: f64 = 32.0;

static ROOF: LazyLock<Model> = LazyLock::new(|| {
    let ring = |radius, z| {
        [0, 1, 2, 3, 4, 5, 6, 7].map(|i| lengthdir(radius, 22.5 + 45.0 * f64::from(i)).extend(z))
    };
    let mut roof = Model::builder();
    let tiers = [(43.0, -2.0), (30.0, 12.0), (19.0, 27.0), (9.5, 43.0), (0.5, ROOF_HEIGHT)];
    for (tier, pair) in tiers.windows(2).enumerate() {
        roof.set_color(if tier % 2 == 0 { Color::WHITE } else { Color::hex(0xd8d0e0) });
        roof.loft(&[&ring(pair[0].0, pair[0].1), &ring(pair[1].0 - 1.5, pair[1].1 + 1.0)]);
    }
    roof.build()
});
static BATTLEMENTS: LazyLock<Model> = LazyLock::new(|| {
    let mut crown = Model::builder();
    for side in 0..8 {
        crown.set_transform(Transform::IDENTITY.rotate_z(45.0 * f64::from(side)));
        crown.slab(MIST, [TURRET + 1.5, 0.0, -5.0], [2.5, 15.0, 3.0]);
        crown.slab(PAPER, [TURRET + 2.0, 0.0, 0.5], [2.2, 6.5, 4.0]);
    }
    crown.build()
});
static SAILS: LazyLock<Model> = LazyLock::new(|| {
    let mut sails = Model::builder();
    sails.set_steps(6).ball(BRICK, [4.0, 0.0, 0.0], [7.0, 4.5, 4.5]);
    for sail in 0..4 {
        sails.set_transform(Transform::IDENTITY.rotate_x(90.0 * f64::from(sail)));
        sails.slab(WOOD, [6.0, 0.0, 28.0], [1.2, 1.2, 28.0]);
        for (color, z) in [(PAPER, 19.0), (RED, 29.0), (PAPER, 39.0), (RED, 49.0)] {
            sails.slab(color, [6.0, 8.0, z], [0.4, 7.0, 5.0]);
        }
    }
    sails.build()
});
static BUSH: LazyLock<Model> = LazyLock::new(|| {
    let mut bush = Model::builder();
    bush.set_steps(6).ball(FOREST.merge(GRASS, 0.5), [-3.0, 2.0, 2.5], [6.5, 6.5, 6.0]);
    bush.ball(GRASS.merge(LIME, 0.3), [4.0, -2.0, 2.0], [5.0; 3]);
    for berry in [[-4.0, 5.5, 6.5], [0.0, 1.0, 7.8], [5.0, 1.0, 5.5]] {
        bush.ball(ROSE, berry, [1.1; 3]);
    }
    bush.faceted().build()
});
static ROCKS: LazyLock<Model> = LazyLock::new(|| {
    let mut rocks = Model::builder();
    rocks.set_steps(5).ball(MIST, [-2.0, 1.0, 1.0], [6.0, 5.0, 5.5]);
    rocks.ball(STONE, [5.0, -3.0, 0.5], [3.5; 3]).faceted().build()
});
static BRAZIER: LazyLock<Model> = LazyLock::new(|| {
    let mut brazier = Model::builder();
    brazier.set_steps(6).peak(DUSK, [0.0, 0.0, 6.0], [4.0, 4.0, 6.0]);
    brazier
        .ball(SLATE, [0.0, 0.0, 11.0], [4.5, 4.5, 2.5])
        .drum(GOLD, [0.0, 0.0, 12.5], [4.8, 4.8, 0.7])
        .build()
});

/// A decoration that nothing collides with. `xscale` sizes it, and `color` tints it.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Ornament {
    /// What it is.
    kind: Kind,
}

/// A sort of ornament.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "OrnamentKind")]
enum Kind {
    /// A patch of grass and flowers.
    #[default]
    Flowers,
    /// A low bush.
    Bush,
    /// Two stones.
    Rocks,
    /// A fire on a stand, which gives light.
    Brazier,
    /// A pointed roof with a pennant, for the top of a block with the `turret` mask.
    Roof,
    /// A crown for the top of such a block.
    Battlements,
    /// Lit windows on four sides of such a block.
    Windows,
    /// A windmill's sails for the side of such a block, facing along `direction`.
    Sails,
}

impl Object for Ornament {
    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let (body, size) = (cx.body(), cx.body().xscale.abs());
        if !may_show(cx, canvas, 80.0 * size) {
            return;
        }
        // Each place turns it differently.
        let (at, turn) = (body.position(), body.x * 37.0 + body.y * 23.0);
        canvas.set_color(body.color).scale(DVec3::splat(size));
        match self.kind {
            Kind::Flowers => draw_flowers(canvas.identity(), at, turn, size),
            Kind::Bush => _ = canvas.rotate_z(turn).translate(at).model(&BUSH),
            Kind::Rocks => _ = canvas.rotate_z(turn).translate(at).model(&ROCKS),
            Kind::Brazier => draw_brazier(canvas.translate(at), turn),
            Kind::Roof => {
                draw_roof(canvas.set_fade(roof_fade(cx.camera(), at, size)).translate(at))
            }
            Kind::Battlements => _ = canvas.translate(at).model(&BATTLEMENTS),
            Kind::Windows => draw_windows(canvas.translate(at)),
            Kind::Sails => {
                canvas
                    .rotate_x(cx.seconds() * SAIL_SPEED)
                    .translate(DVec3::X * (TURRET + 4.0) * size);
                canvas.rotate_z(body.direction()).translate(at).model(&SAILS);
            }
        }
    }
}

fn draw_flowers(canvas: &mut Canvas, at: DVec3, turn: f64, size: f64) {
    for (frame, out) in [4.0, 8.0, 10.0, 9.0].into_iter().enumerate() {
        let way = turn + 100.0 * frame as f64;
        let foot = at + lengthdir(out * size, way).extend(3.2 * size);
        let sway = 7.0 * dsin(canvas.time() * 120.0 + way);
        canvas.billboard_ext("flowers", frame, foot, DVec2::splat(0.6 * size), sway);
    }
}

fn draw_brazier(canvas: &mut Canvas, turn: f64) {
    let (flame, time) = (DVec3::Z * 19.0, canvas.time());
    let flicker = 1.0 + 0.1 * dsin(time * 700.0 + turn);
    canvas.model(&BRAZIER).set_color(Color::WHITE);
    canvas.billboard("torch_flame", (time * 11.0 + turn.abs()) as usize, flame, 9.0);
    canvas.light(flame, ORANGE, 84.0, 0.7 * flicker).set_blend(Blend::Add).set_color(ORANGE);
    canvas.set_alpha(0.5).billboard("glow", 0, flame, 32.0 * flicker);
}

/// A roof does not stop the camera, so it thins away as the camera comes near.
fn roof_fade(camera: Camera, at: DVec3, size: f64) -> f64 {
    let middle = at + DVec3::Z * ROOF_HEIGHT / 3.0 * size;
    2.4 - camera.position.distance(middle) / (TURRET * size)
}

fn draw_roof(canvas: &mut Canvas) {
    let tip = DVec3::Z * ROOF_HEIGHT;
    canvas.model(&ROOF).set_color(GOLD).set_steps(4).rod(tip, tip + DVec3::Z * 18.0, 0.8);
    draw_flag(canvas, tip + DVec3::Z * 12.0, 20.0);
}

fn draw_windows(canvas: &mut Canvas) {
    canvas.set_texture("casement", 0).set_lighting(false);
    for side in [0.0, 90.0, 180.0, 270.0] {
        let out = TURRET + 0.4;
        canvas.nested(|window| {
            _ = window.rotate_z(side).wall(dvec3(out, 5.0, 14.0), dvec3(out, -5.0, 0.0))
        });
    }
}
