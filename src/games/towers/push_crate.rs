use super::haul::{haul, loose_at};
use super::{Climber, DUST, falling, has_fallen_out};
use crate::games::common::draw_shadow;
use crate::prelude::*;

/// Pixels a step. A whole number keeps the climber behind it from jittering.
const PUSH_SPEED: f64 = 1.0;
/// The highest sill that it slides over, in pixels.
const STEP_UP: f64 = 2.0;
/// Steps between scrapes.
const SCRAPE_GAP: u32 = 9;

const SCRAPE: Sound =
    Sound::noise(900.0).low_pass(900.0, 500.0).lasting(0.14).hold(0.5).volume(0.5);
const THUMP: Sound = Sound::sine(120.0).slide_to(45.0).lasting(0.2).volume(1.5).with(&SCRAPE);
const POP: Sound = Sound::triangle(260.0).slide_to(620.0).lasting(0.12);

/// A box that a climber pushes by running into it. It falls, stacks, rides platforms and holds
/// switches down. One that is lost returns to where it started.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Crate {
    #[serde(skip_deserializing)]
    fall: f64,
    #[serde(skip_deserializing)]
    lost: bool,
}

impl Crate {
    /// Slides it one step along `way`, with whatever is on it, and gives how far it went.
    pub(super) fn push(&mut self, cx: &mut Context, way: DVec3) -> DVec3 {
        let from = cx.body().position();
        let motion = Motion::by(way * PUSH_SPEED).stepping_up(STEP_UP);
        let delta = cx.sweep(cx.body(), motion).position - from;
        if self.fall < 0.0 || delta == DVec3::ZERO || !haul(cx, delta) {
            return DVec3::ZERO;
        }
        if cx.steps().is_multiple_of(SCRAPE_GAP) {
            cx.sound(SCRAPE);
            cx.burst(DUST.count(3).radius(10.0), from);
        }
        delta.with_z(0.0)
    }

    /// Makes it return to its start as soon as there is room. True if it was not yet lost.
    pub(super) fn lose(&mut self) -> bool {
        !std::mem::replace(&mut self.lost, true)
    }

    fn return_to_start(&mut self, cx: &mut Context) {
        let start = cx.body().start;
        if cx.place_free(start) && loose_at(&cx.view(), start).is_empty() {
            *self = Self::default();
            cx.body_mut().set_position(start);
            cx.sound(POP);
            cx.burst(DUST.count(12).radius(10.0), cx.body().centre());
        }
    }
}

impl Object for Crate {
    fn setup(pushable: &mut Setup) {
        pushable.sprite("crate").mask_box(16, 16).solid();
    }

    fn step(&mut self, cx: &mut Context) {
        if self.lost || has_fallen_out(&cx.view()) {
            self.return_to_start(cx);
        }
        if has_fallen_out(&cx.view()) {
            return;
        }
        // It comes to rest on a climber's head rather than around them.
        let floors = [Target::SOLID, Target::of::<Climber>()];
        let fall = falling(self.fall);
        let moved = cx.sweep(cx.body(), Motion::by(DVec3::Z * fall).against(Target::any(&floors)));
        if moved.position != cx.body().position() {
            cx.body_mut().set_position(moved.position);
        }
        if moved.floor.is_some() && fall < -2.0 {
            cx.sound(THUMP);
            cx.burst(DUST.count(14).radius(12.0), moved.position);
        }
        self.fall = if moved.floor.is_some() { 0.0 } else { fall };
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let (Some(bounds), Some(sprite)) = (cx.bounds_of(cx.id()), cx.body().sprite) else {
            return;
        };
        draw_shadow(cx, canvas, bounds.size().x * 0.72);
        canvas.set_color(cx.body().color).set_texture(sprite, 0).block(bounds.min, bounds.max);
    }
}
