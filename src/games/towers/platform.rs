use super::Signal;
use super::haul::haul;
use crate::prelude::*;

/// Pixels between the dots that mark its way, and the most of them.
const DOT_SPACING: f64 = 10.0;
const MAX_DOTS: f64 = 64.0;

/// A block that goes to and fro, carrying whatever stands on it. It shoves climbers and crates out
/// of its way, and waits rather than push one into a solid.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Platform {
    /// How far it goes along x, y and z, in pixels.
    #[schemars(inner(range(min = -10_000, max = 10_000)))]
    travel: [f64; 3],
    /// The time that it takes one way, in seconds.
    #[schemars(range(min = 0.1, max = 600))]
    seconds: f64,
    /// Its rest at each end, in seconds.
    #[schemars(range(min = 0, max = 600))]
    pause: f64,
    /// How much of a round trip it has made when the room starts; 0.5 is the far end.
    #[schemars(range(min = 0, max = 1))]
    phase: f64,
    /// How many switches must be on for it to move.
    #[schemars(range(max = 100))]
    needs: u32,
    /// Steps for which it has moved.
    #[serde(skip_deserializing)]
    clock: u32,
    /// How many of its switches are on.
    #[serde(skip_deserializing)]
    signals: u32,
}

impl Default for Platform {
    fn default() -> Self {
        Self {
            travel: [64.0, 0.0, 0.0],
            seconds: 2.0,
            pause: 0.6,
            phase: 0.0,
            needs: 0,
            clock: 0,
            signals: 0,
        }
    }
}

impl Platform {
    /// Its offset from where it was placed, when it has moved for `clock` steps.
    fn offset(&self, clock: u32) -> DVec3 {
        let leg = self.pause + self.seconds;
        let time = (f64::from(clock) * STEP + self.phase * 2.0 * leg) % (2.0 * leg);
        let along = ((time % leg - self.pause) / self.seconds).max(0.0);
        let eased = (1.0 - dcos(along * 180.0)) / 2.0;
        DVec3::from(self.travel) * if time < leg { eased } else { 1.0 - eased }
    }
}

impl Object for Platform {
    fn setup(platform: &mut Setup) {
        platform.sprite("deck").mask_box(32, 32).height(8.0).image_speed(0.0).solid();
    }

    fn route(&self, body: &Body) -> Vec<DVec3> {
        vec![body.start, body.start + DVec3::from(self.travel)]
    }

    fn create(&mut self, cx: &mut Context) {
        let position = cx.body().start + self.offset(0);
        cx.body_mut().set_position(position);
    }

    fn begin_step(&mut self, cx: &mut Context) {
        let next = self.clock.wrapping_add(1);
        let delta = cx.body().start + self.offset(next) - cx.body().position();
        if self.signals >= self.needs && (delta == DVec3::ZERO || haul(cx, delta)) {
            self.clock = next;
        }
    }

    fn message(&mut self, _: &mut Context, message: &Message) {
        Signal::count(message, &mut self.signals);
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        if self.signals < self.needs {
            canvas.set_color(palette::STONE);
        }
        if let Some(prism) = cx.prism() {
            canvas.prism(&prism);
        }
        let (from, travel) = (cx.body().start + DVec3::Z * 2.0, DVec3::from(self.travel));
        let dots = (travel.length() / DOT_SPACING).ceil().clamp(1.0, MAX_DOTS);
        canvas.set_color(palette::LEMON);
        for dot in 0..=dots as u32 {
            canvas.dot(from + travel * (f64::from(dot) / dots), 1.4);
        }
    }
}
