use super::haul::loose_at;
use super::{DUST, Signal};
use crate::prelude::*;

/// Seconds that it takes to open or shut.
const SLIDE: f64 = 0.4;
/// What is left of it when open, in pixels: a sill that shows where it is.
const SILL: f64 = 0.25;

const GRIND: Sound =
    Sound::saw(70.0).vibrato(1.5, 28.0).low_pass(900.0, 400.0).lasting(SLIDE).hold(0.8);

/// A gate that sinks into the floor while enough switches that name it are on. It never shuts on a
/// climber or a crate. Its var `open` says whether it is open or opening.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Door {
    /// How many switches must be on.
    #[schemars(range(min = 1, max = 100))]
    needs: u32,
    /// Turns it about, so that it is open until its switches shut it.
    inverted: bool,
    /// Whether it is open, or opening.
    #[serde(skip_deserializing)]
    open: bool,
    /// How many of its switches are on.
    #[serde(skip_deserializing)]
    signals: u32,
    #[serde(skip_deserializing)]
    full_height: f64,
}

impl Default for Door {
    fn default() -> Self {
        Self { needs: 1, inverted: false, open: false, signals: 0, full_height: 0.0 }
    }
}

impl Object for Door {
    fn setup(door: &mut Setup) {
        door.sprite("bars").mask_box(16, 16).height(48.0).color(palette::VIOLET);
        door.image_speed(0.0).solid().fills_cell();
    }

    fn create(&mut self, cx: &mut Context) {
        (self.full_height, self.open) = (cx.body().height, self.inverted);
        if self.open {
            resize(cx.body_mut(), SILL);
        }
    }

    fn message(&mut self, _: &mut Context, message: &Message) {
        Signal::count(message, &mut self.signals);
    }

    fn begin_step(&mut self, cx: &mut Context) {
        let open = (self.signals >= self.needs) != self.inverted;
        if std::mem::replace(&mut self.open, open) != open {
            cx.sound(GRIND);
            cx.burst(DUST.radius(10.0), cx.body().position());
        }
        let (from, wanted) = (cx.body().height, if open { SILL } else { self.full_height });
        if from == wanted {
            return;
        }
        resize(cx.body_mut(), approach(from, wanted, self.full_height.max(1.0) * STEP / SLIDE));
        if !open && !loose_at(&cx.view(), cx.body().position()).is_empty() {
            resize(cx.body_mut(), from);
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        if let Some(prism) = cx.prism() {
            canvas.prism(&prism);
        }
    }
}

fn resize(body: &mut Body, height: f64) {
    (body.height, body.solid) = (height, height > SILL);
}
