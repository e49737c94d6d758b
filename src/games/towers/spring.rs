use std::sync::LazyLock;

use super::sculpt::Sculpt;
use super::{Climber, DUST, may_show};
use crate::prelude::*;

/// Seconds that it quivers for.
const QUIVER: f64 = 0.6;

const BOING: Sound =
    Sound::triangle(160.0).slide_to(720.0).vibrato(2.5, 22.0).lasting(0.38).volume(1.3);

static COIL: LazyLock<Model> = LazyLock::new(|| {
    let mut coil = Model::builder();
    coil.set_steps(8).drum(palette::DUSK, [0.0, 0.0, 0.6], [8.5, 8.5, 0.6]);
    coil.drum(palette::INK, [0.0, 0.0, 3.0], [3.5, 3.5, 3.0]);
    for z in [2.0, 3.7, 5.4] {
        coil.drum(palette::PAPER, [0.0, 0.0, z], [5.5, 5.5, 0.45]);
    }
    coil.build()
});
static PAD: LazyLock<Model> = LazyLock::new(|| {
    let mut pad = Model::builder();
    pad.drum(palette::PINK, [0.0, 0.0, 1.0], [9.0, 9.0, 1.0]);
    pad.drum(palette::PAPER, [0.0, 0.0, 1.2], [6.2, 6.2, 1.1]);
    pad.drum(palette::PINK, [0.0, 0.0, 1.4], [3.4, 3.4, 1.2]).build()
});

/// Throws a climber who touches it straight up.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Spring {
    /// How high above its base it throws, in pixels.
    #[schemars(range(min = 0, max = 10_000))]
    bounce: f64,
    #[serde(skip_deserializing)]
    sprung_at: Option<u32>,
}

impl Default for Spring {
    fn default() -> Self {
        Self { bounce: 100.0, sprung_at: None }
    }
}

impl Object for Spring {
    fn setup(spring: &mut Setup) {
        spring.mask_circle(16).height(8.0).collides_with_object::<Climber>();
    }

    fn collision(&mut self, cx: &mut Context, other: Id) {
        let Some(climber) = cx.body_of(other).filter(|body| body.z <= body.zprevious + 4.0) else {
            return;
        };
        let rise = cx.body().z + self.bounce - climber.z;
        cx.with::<Climber>(other, |climber, _| climber.launch(rise));
        if self.sprung_at.is_none_or(|step| cx.steps() - step > 10) {
            self.sprung_at = Some(cx.steps());
            cx.sound(BOING);
            cx.burst(DUST.radius(8.0).tint(palette::ROSE), cx.body().centre());
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        if !may_show(cx, canvas, 12.0) {
            return;
        }
        let body = cx.body();
        let age = self.sprung_at.map_or(QUIVER, |step| f64::from(cx.steps() - step) * STEP);
        let quiver = (1.0 - age / QUIVER).max(0.0);
        let length = 1.0
            + 1.6 * quiver * quiver * dsin(age * 1100.0).abs()
            + 0.08 * dsin(cx.seconds() * 300.0);
        canvas
            .set_color(body.color)
            .scale(dvec3(body.xscale, body.yscale, 1.0))
            .translate(body.position());
        canvas.nested(|coil| _ = coil.scale(dvec3(1.0, 1.0, length)).model(&COIL));
        canvas.nested(|pad| _ = pad.translate(DVec3::Z * 6.0 * length).model(&PAD));
    }
}
