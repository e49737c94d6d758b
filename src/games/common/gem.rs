use std::sync::LazyLock;

use super::{draw_shadow, may_show};
use crate::prelude::*;

/// Degrees a second.
const SPIN: f64 = 110.0;
/// Pixels that it floats up and down.
const BOB: f64 = 1.2;

const CHIME: Sound = Sound::pulse(988.0, 0.25).notes(&[0, 5, 12, 12]).lasting(0.26).volume(0.7);
const SPARKLE: Burst =
    Burst::new(12).sprite("spark").speed(30.0, 80.0).drag(4.0).size(6.0, 2.0).life(0.55);

static CRYSTAL: LazyLock<Model> = LazyLock::new(|| {
    let ring =
        |radius, z| [0, 1, 2, 3, 4, 5].map(|i| lengthdir(radius, 60.0 * f64::from(i)).extend(z));
    let (girdle, table) = (ring(6.0, 1.5), ring(3.4, 5.0));
    let mut gem = Model::builder();
    gem.set_color(Color::hex(0xe4e4f0)).loft(&[&[DVec3::Z * -6.0], &girdle]);
    gem.set_color(Color::WHITE).loft(&[&girdle, &table]).build()
});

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
        canvas.nested(|canvas| {
            canvas.set_color(body.color).scale(dvec3(body.xscale, body.yscale, body.xscale.abs()));
            canvas.rotate_z(phase).translate(centre).model(&CRYSTAL);
            // It shines a little of its own accord, so it stands out at night.
            canvas.set_blend(Blend::Add).set_alpha(0.3).set_depth(Depth::Decal).model(&CRYSTAL);
        });
        canvas.set_blend(Blend::Add).set_color(body.color).set_alpha(0.45);
        canvas.billboard("glow", 0, centre, 26.0);
        let glint = dsin(phase * 1.3) * 8.0 - 7.0;
        if glint > 0.0 {
            let at = centre
                + (canvas.camera().position - centre).normalize_or_zero() * 8.0
                + DVec3::Z * 3.0;
            canvas.set_color(Color::WHITE).set_alpha(1.0).billboard("spark", 0, at, 9.0 * glint);
        }
    }
}
