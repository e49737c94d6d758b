use super::haul::{loose_at, standing_on};
use super::{Climber, DUST, may_show};
use crate::prelude::*;

/// Steps that it takes to grow back, in the picture.
const GROW_STEPS: u32 = 8;

const CREAK: Sound =
    Sound::noise(1800.0).vibrato(6.0, 18.0).low_pass(1200.0, 2400.0).lasting(0.3).volume(0.5);
const CRASH: Sound =
    Sound::noise(2400.0).slide_to(400.0).low_pass(3000.0, 300.0).lasting(0.4).volume(0.8);
const RUBBLE: Burst =
    Burst::new(16).radius(9.0).speed(5.0, 35.0).gravity(330.0).size(5.5, 2.0).life(0.8).colors(&[
        palette::MIST,
        palette::MIST,
        palette::STONE,
    ]);

/// A block that shakes when a climber stands on it, falls to pieces, and later grows back.
/// Its var `state` is `whole`, `shaking` or `gone`.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Crumble {
    /// How long it holds, in seconds.
    #[schemars(range(min = 0, max = 600))]
    holds: f64,
    /// How long it is gone, in seconds. With 0 it never returns.
    #[schemars(range(min = 0, max = 600))]
    returns: f64,
    /// `whole`, `shaking` or `gone`.
    #[serde(skip_deserializing)]
    state: State,
    /// Steps since its state changed.
    #[serde(skip_deserializing)]
    age: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum State {
    #[default]
    Whole,
    Shaking,
    Gone,
}

impl Default for Crumble {
    fn default() -> Self {
        Self { holds: 0.6, returns: 2.5, state: State::Whole, age: GROW_STEPS }
    }
}

impl Crumble {
    fn enter(&mut self, cx: &mut Context, state: State) {
        (self.state, self.age) = (state, 0);
        cx.body_mut().solid = state != State::Gone;
    }

    fn may_return(&self, cx: &View) -> bool {
        self.returns > 0.0
            && self.age >= steps(self.returns)
            && loose_at(cx, cx.body().position()).is_empty()
    }
}

fn is_trodden(cx: &View) -> bool {
    let is_near = |(_, body, _): (Id, &Body, &Climber)| (body.z - cx.body().top()).abs() < 1.0;
    // The cheap test comes first, since a room may have thousands of these.
    cx.each::<Climber>().any(is_near)
        && standing_on(cx).iter().any(|&id| cx.get::<Climber>(id).is_some())
}

impl Object for Crumble {
    fn setup(crumble: &mut Setup) {
        crumble.sprite("cracked").mask_box(16, 16).height(8.0).solid().fills_cell();
    }

    fn end_step(&mut self, cx: &mut Context) {
        self.age = self.age.saturating_add(1);
        match self.state {
            State::Whole if is_trodden(&cx.view()) => {
                self.enter(cx, State::Shaking);
                cx.sound(CREAK);
                cx.burst(
                    DUST.radius(10.0).gravity(120.0).tint(palette::SAND),
                    cx.body().position(),
                );
            }
            State::Shaking if self.age >= steps(self.holds) => {
                self.enter(cx, State::Gone);
                cx.sound(CRASH);
                cx.burst(RUBBLE.tint(cx.body().color), cx.body().centre());
            }
            State::Gone if self.may_return(&cx.view()) => self.enter(cx, State::Whole),
            _ => {}
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let Some(prism) = cx.prism().filter(|_| may_show(cx, canvas, 2.0)) else { return };
        let age = f64::from(self.age);
        match self.state {
            State::Whole => canvas.set_fade(1.0 - age / f64::from(GROW_STEPS)),
            State::Shaking => {
                canvas.translate(dvec3(dsin(age * 97.0), dsin(age * 131.0), 0.0) * 0.9)
            }
            State::Gone if self.returns > 0.0 => canvas.set_lighting(false).set_fade(0.88),
            State::Gone => return,
        }
        .prism(&prism);
    }
}
