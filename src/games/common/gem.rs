use std::sync::LazyLock;

use super::{draw_shadow, may_show};
use crate::prelude::*;

/// Degrees a second.
const SPIN: f64 = 110.0;
/// Pixels that it floats up and down.
const BOB: f64 = 1.2;
/// Degrees that it leans from a camera straight overhead.
const LEAN: f64 = 50.0;

const CHIME: Sound = Sound::pulse(988.0, 0.25).notes(&[0, 5, 12, 12]).lasting(0.26).volume(0.7);
const SPARKLE: Burst =
    Burst::new(12).sprite("spark").speed(30.0, 80.0).drag(4.0).size(6.0, 2.0).life(0.55);

/// It shines by itself, so each facet has its shade painted on.
static CRYSTAL: LazyLock<Model> = LazyLock::new(|| crystal(1.0).build());
static OUTLINE: LazyLock<Model> = LazyLock::new(|| crystal(1.17).inside_out().build());

fn crystal(size: f64) -> ModelBuilder {
    let corner = |radius, z, i: u32| lengthdir(radius, 60.0 * f64::from(i)).extend(z) * size;
    let shade = |depth| Color::WHITE.merge(palette::BLUE, depth);
    let (girdle, table) = (|i| corner(6.5, 2.0, i), |i| corner(3.6, 5.5, i));
    let mut gem = Model::builder();
    for i in 0..6 {
        let turned = f64::from(i % 3) * 0.2;
        gem.set_color(shade(0.35 + turned)).face(&[corner(0.0, -7.0, 0), girdle(i + 1), girdle(i)]);
        gem.set_color(shade(0.5 - turned)).face(&[
            girdle(i),
            girdle(i + 1),
            table(i + 1),
            table(i),
        ]);
    }
    gem.set_color(Color::WHITE).face(&[0, 1, 2, 3, 4, 5].map(table));
    gem
}

/// A hero collects it by touching it. A `goal` opens when none is left.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Gem {
    /// Points it is worth.
    #[schemars(range(max = 1000))]
    value: u32,
}

impl Default for Gem {
    fn default() -> Self {
        Self { value: 10 }
    }
}

impl Object for Gem {
    fn setup(gem: &mut Setup) {
        gem.mask_box(12, 12).height(14.0).color(palette::AQUA);
        gem.role(Role::Collectable).collides_with(Role::Hero);
    }

    fn collision(&mut self, cx: &mut Context, _hero: Id) {
        let body = *cx.body();
        cx.add_score(self.value);
        cx.sound(CHIME);
        cx.burst(SPARKLE.tint(body.color), body.centre());
        cx.destroy();
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let body = cx.body();
        if !may_show(cx, canvas, 16.0 * body.xscale.abs().max(body.yscale.abs())) {
            return;
        }
        draw_shadow(cx, canvas, 4.5);
        if body.sprite.is_some() {
            return cx.draw_self(canvas);
        }
        // Neighbours are a little out of step, so that a row of gems ripples.
        let phase = cx.seconds() * SPIN + (body.x + body.y) * 2.0;
        let centre = body.centre() + DVec3::Z * (1.0 + BOB * dsin(phase * 1.5));
        let toward_eye = (canvas.camera().position - centre).normalize_or_zero();
        canvas.nested(|canvas| {
            canvas.set_lighting(false).set_color(body.color).scale(dvec3(
                body.xscale,
                body.yscale,
                body.xscale.abs(),
            ));
            // It leans away from a high camera, which would otherwise see only its flat top.
            canvas.rotate_z(phase).rotate_y(LEAN * toward_eye.z);
            canvas.rotate_z(point_direction(DVec2::ZERO, toward_eye.truncate()));
            canvas.translate(centre).model(&CRYSTAL);
            // A larger, inside-out copy shows only around the edge, as an outline.
            canvas.set_color(palette::INK).model(&OUTLINE);
        });

        canvas.set_blend(Blend::Add).set_color(body.color).set_alpha(0.4);
        canvas.billboard("glow", 0, centre - toward_eye * 5.0, 30.0);
        let glint = dsin(phase * 1.3) * 8.0 - 7.0;
        if glint > 0.0 {
            let at = centre + toward_eye * 8.0 + DVec3::Z * 3.0;
            canvas.set_color(Color::WHITE).set_alpha(1.0).billboard("spark", 0, at, 9.0 * glint);
        }
    }
}
