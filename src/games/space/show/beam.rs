use super::super::plane;
use crate::prelude::*;

/// Steps that it is seen for.
const LIFE: u32 = 12;

/// The afterglow of a beam weapon. The damage is already done.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Beam {
    #[serde(skip)]
    length: DVec2,
}

impl Beam {
    /// Shows one in the colour of the ship that fired it.
    pub fn show(cx: &mut Context, from: DVec2, to: DVec2) {
        let color = cx.body().color;
        cx.create_with(Self { length: to - from }, from.extend(0.0), |body| body.color = color);
    }
}

impl Object for Beam {
    fn setup(beam: &mut Setup) {
        beam.spawned();
    }

    fn create(&mut self, cx: &mut Context) {
        cx.body_mut().set_alarm(Alarm::A0, LIFE);
    }

    fn alarm(&mut self, cx: &mut Context, _: Alarm) {
        cx.destroy();
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let body = cx.body();
        let left = f64::from(body.alarm(Alarm::A0).unwrap_or(0)) / f64::from(LIFE);
        let ends = [body.xy(), body.xy() + self.length].map(plane::lifted);
        canvas.set_blend(Blend::Add).set_color(body.color).set_alpha(left);
        canvas.ribbon(&ends, [9.0 * left; 2], [0.7, 0.4]).billboard("glow", 0, ends[1], 40.0);
        canvas.set_color(palette::PAPER).ribbon(&ends, [3.0 * left; 2], [1.0, 0.7]);
    }
}
