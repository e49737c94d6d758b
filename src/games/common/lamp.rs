use super::may_show;
use crate::prelude::*;

/// Half the width of the lantern, in pixels.
const LANTERN: f64 = 3.5;

/// A lantern on a post as tall as its `height`, which lights what is near in its `color`.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Lamp {
    /// How far its light reaches, in pixels.
    #[schemars(range(min = 0, max = 1000))]
    range: f64,
}

impl Default for Lamp {
    fn default() -> Self {
        Self { range: 110.0 }
    }
}

impl Object for Lamp {
    fn setup(lamp: &mut Setup) {
        lamp.height(28.0).color(palette::GOLD);
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        if !may_show(cx, canvas, self.range.max(24.0)) {
            return;
        }
        let body = cx.body();
        let flame = body.xy().extend(body.top());
        let flicker = 1.0 + 0.06 * dsin(cx.seconds() * 430.0 + body.x * 7.0);
        canvas.set_color(palette::DUSK).set_steps(4).rod(body.position(), flame, 1.5);
        canvas.block(flame + dvec3(-2.0, -2.0, LANTERN), flame + dvec3(2.0, 2.0, LANTERN + 1.5));
        canvas.set_lighting(false).set_color(body.color.merge(palette::PAPER, 0.5));
        canvas.block(flame - LANTERN, flame + LANTERN).light(
            flame,
            body.color,
            self.range,
            0.55 * flicker,
        );
        canvas.set_blend(Blend::Add).set_color(body.color).set_alpha(0.6);
        canvas.billboard("glow", 0, flame, 36.0 * flicker);
    }
}
