use std::sync::LazyLock;

use super::haul::loose_at;
use super::sculpt::Sculpt;
use crate::games::common::hud;
use crate::prelude::*;

/// Steps that the spark takes to fly to what it works.
const SPARK_STEPS: f64 = 30.0;
const MAX_SPARKS: usize = 8;
/// Steps between the ticks of a timer, which double in its last quarter.
const TICK_GAP: u32 = 30;
/// Half the size of the gauge of a timer, in view pixels.
const BAR: DVec2 = dvec2(70.0, 5.0);

const ON: Sound = Sound::square(392.0).notes(&[0, 7, 12]).lasting(0.18).hold(0.6).volume(0.6);
const OFF: Sound = Sound::square(392.0).notes(&[7, 0, -5]).lasting(0.18).hold(0.6).volume(0.5);
const TICK: Sound = Sound::pulse(1320.0, 0.25).lasting(0.03).volume(0.4);

static RIM: LazyLock<Model> = LazyLock::new(|| {
    let mut rim = Model::builder();
    rim.slab(palette::NIGHT, [0.0, 0.0, 0.3], [11.0, 11.0, 0.3]);
    rim.drum(palette::PAPER, [0.0, 0.0, 0.6], [10.0, 10.0, 0.6]).build()
});

/// What a [`Switch`] sends to its target, as a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// It has been pressed.
    On,
    /// It has sprung back.
    Off,
}

impl Signal {
    /// Keeps `on` equal to the number of switches that are on.
    pub(super) fn count(message: &Message, on: &mut u32) {
        *on = match message.get() {
            Some(Self::On) => on.saturating_add(1),
            Some(Self::Off) => on.saturating_sub(1),
            None => *on,
        };
    }
}

/// A button in the floor, pressed by a climber or a crate, that works doors and platforms. Give it
/// the `color` of its door. Its var `on` says whether it is on.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Switch {
    /// The name or tag of what it works.
    target: Option<Link>,
    /// How long it stays on once nothing is on it, in seconds. Left out, it stays on for good.
    #[schemars(range(min = 0, max = 600))]
    seconds: Option<f64>,
    /// Whether it is on.
    #[serde(skip_deserializing)]
    on: bool,
    #[serde(skip_deserializing)]
    pressed_at: u32,
    #[serde(skip_deserializing)]
    steps_empty: u32,
}

impl Switch {
    fn turn(&mut self, cx: &mut Context, signal: Signal) {
        (self.on, self.pressed_at) = (signal == Signal::On, cx.steps());
        cx.sound(if self.on { ON } else { OFF });
        if let Some(target) = &self.target {
            cx.send(target, signal);
        }
    }

    /// The share of its time that is left, while a timer worth showing runs.
    fn time_left(&self) -> Option<f64> {
        let seconds =
            self.seconds.filter(|&seconds| self.on && self.steps_empty > 0 && seconds >= 1.0)?;
        Some(1.0 - f64::from(self.steps_empty) * STEP / seconds)
    }

    /// A spark arcs to each thing that it works, so that the player sees what it did.
    fn draw_sparks(&self, cx: &View, canvas: &mut Canvas) {
        let flown = f64::from(cx.steps() - self.pressed_at) / SPARK_STEPS;
        let Some(target) = self.target.as_ref().filter(|_| self.on && flown < 1.5) else { return };
        for to in cx.instances(target).take(MAX_SPARKS).filter_map(|id| cx.body_of(id)) {
            let trail = [0.5, 0.4, 0.3, 0.2, 0.1, 0.0].map(|behind| {
                let along = (flown - behind).clamp(0.0, 1.0);
                cx.body().position().lerp(to.centre(), along)
                    + DVec3::Z * 36.0 * dsin(along * 180.0)
            });
            canvas.ribbon(&trail, [0.5, 3.0], [0.2, 1.0]).billboard("spark", 0, trail[5], 12.0);
        }
    }
}

impl Object for Switch {
    fn setup(switch: &mut Setup) {
        switch.mask_circle(18).height(3.0).color(palette::VIOLET);
    }

    fn end_step(&mut self, cx: &mut Context) {
        let is_pressed = !loose_at(&cx.view(), cx.body().position()).is_empty();
        self.steps_empty = if is_pressed { 0 } else { self.steps_empty.saturating_add(1) };
        if is_pressed && !self.on {
            self.turn(cx, Signal::On);
        } else if self.on && self.seconds.is_some_and(|seconds| self.steps_empty > steps(seconds)) {
            self.turn(cx, Signal::Off);
        } else if let Some(left) = self.time_left()
            && self.steps_empty.is_multiple_of(if left < 0.25 { TICK_GAP / 2 } else { TICK_GAP })
        {
            cx.sound_everywhere(TICK);
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let body = cx.body();
        let top = if self.on { 1.6 } else { 4.5 };
        canvas.nested(|canvas| {
            canvas
                .scale(dvec3(body.xscale, body.yscale, 1.0))
                .translate(body.position())
                .model(&RIM);
            canvas.set_color(body.color).set_lighting(!self.on);
            canvas.cylinder(dvec3(-7.5, -7.5, 0.0), dvec3(7.5, 7.5, top));
            let icon = match self.seconds {
                None => "star",
                Some(..1.0) => "crate",
                Some(_) => "clock",
            };
            canvas.set_color(Color::WHITE).decal(icon, DVec3::Z * top, DVec3::Z, 4.2);
        });
        self.draw_sparks(cx, canvas.set_color(body.color.merge(palette::PAPER, 0.4)));
    }

    fn draw_gui(&self, cx: &View, canvas: &mut Canvas) {
        if let Some(left) = self.time_left().filter(|_| cx.outcome() == Outcome::Playing) {
            let middle =
                dvec2(f64::from(VIEW_WIDTH) / 2.0, f64::from(VIEW_HEIGHT) - hud::MARGIN - BAR.y);
            canvas.set_color(cx.body().color).bar(middle - BAR, middle + BAR, left);
        }
    }
}
