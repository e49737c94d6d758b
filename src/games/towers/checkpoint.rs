use super::{Climber, may_show};
use crate::prelude::*;

/// The length of its flag in pixels, and the flat pieces that a flag is made of.
const FLAG: f64 = 15.0;
const FLAPS: u32 = 4;

const HOIST: Sound =
    Sound::pulse(587.0, 0.25).notes(&[0, 4, 7, 12, 12]).lasting(0.36).hold(0.6).volume(0.6);
const CONFETTI: Burst = Burst::new(20)
    .speed(30.0, 70.0)
    .drag(2.5)
    .gravity(70.0)
    .life(0.9)
    .colors(&[palette::PAPER, palette::LEMON, palette::GOLD]);

/// A flag. A climber who has passed it returns here after a fall, until they pass another.
/// Its var `raised` says whether it is the one in force.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Checkpoint {
    /// Whether it is the last one that was passed.
    #[serde(skip_deserializing)]
    raised: bool,
    #[serde(skip)]
    raised_at: f64,
}

impl Object for Checkpoint {
    fn setup(checkpoint: &mut Setup) {
        checkpoint.mask_circle(40).height(44.0).collides_with_object::<Climber>();
    }

    fn collision(&mut self, cx: &mut Context, other: Id) {
        let (mut passed, home) = (false, cx.body().position());
        cx.with::<Climber>(other, |climber, _| {
            passed = climber.is_climbing();
            if passed {
                climber.set_home(home);
            }
        });
        if passed && !self.raised {
            cx.with::<Self>(Target::of::<Self>(), |other, _| other.raised = false);
            (self.raised, self.raised_at) = (true, cx.seconds());
            cx.sound(HOIST);
            cx.burst(CONFETTI, home + DVec3::Z * 28.0);
        }
    }

    fn end_step(&mut self, cx: &mut Context) {
        let place = cx.body().position();
        // It may be riding a platform.
        if self.raised && place != cx.body().previous() {
            cx.with::<Climber>(Target::of::<Climber>(), |climber, _| climber.set_home(place));
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        if !may_show(cx, canvas, 0.0) {
            return;
        }
        let foot = cx.body().position();
        let hoisted =
            if self.raised { ((cx.seconds() - self.raised_at) * 4.0).min(1.0) } else { 0.0 };
        canvas.set_color(palette::SLATE.merge(palette::GOLD, hoisted));
        canvas.decal("halo", foot, DVec3::Z, 12.0);
        // The pole is to one side, so that a climber who returns is not skewered by it.
        let pole = foot + dvec3(-10.0, -7.0, 0.0);
        canvas.set_steps(6).sphere(pole + DVec3::Z * 33.0, 2.0);
        canvas.set_color(palette::PAPER).rod(pole, pole + DVec3::Z * 32.0, 0.9);
        canvas.set_color(palette::STONE.merge(palette::GOLD, hoisted));
        draw_flag(canvas, pole + DVec3::Z * lerp(12.0, 26.0, hoisted), FLAG);
    }
}

/// A pennant `length` pixels long that flutters from `at`.
pub(super) fn draw_flag(canvas: &mut Canvas, at: DVec3, length: f64) {
    let wind = canvas.time() * 420.0 + at.x * 3.0;
    let point = |flap: u32| {
        let along = f64::from(flap) / f64::from(FLAPS);
        at + dvec3(along, 0.3 * along + 0.14 * along.sqrt() * dsin(wind - along * 300.0), 0.0)
            * length
    };
    for flap in 0..FLAPS {
        let half = DVec3::Z * length * 0.32 * (1.0 - f64::from(flap) / (f64::from(FLAPS) + 0.6));
        canvas.wall(point(flap) + half, point(flap + 1) - half);
    }
}
