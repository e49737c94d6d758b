//! What the climber shows over the picture.

use super::{Climber, LOST_STEPS, Life};
use crate::games::common::hud;
use crate::prelude::*;

/// Steps that the iris takes to close on a mishap, and to open afterwards.
const IRIS_STEPS: f64 = 16.0;
/// View pixels from the centre that clear the corners.
const IRIS_RADIUS: f64 = 300.0;
/// This near the goal, in pixels, it is shown where the gems that it missed are.
const HINT_RANGE: f64 = 56.0;
const MAX_HINTS: usize = 8;
const CENTRE: DVec2 = dvec2(VIEW_WIDTH as f64 / 2.0, VIEW_HEIGHT as f64 / 2.0);

impl Climber {
    pub(super) fn draw_hud(&self, cx: &View, canvas: &mut Canvas) {
        let open = match self.life {
            Life::Lost(steps) => f64::from(LOST_STEPS - steps) / IRIS_STEPS,
            Life::Climbing if self.falls == 0 => 1.0,
            Life::Climbing => f64::from(cx.steps() - self.figure.appeared) / IRIS_STEPS,
        };
        if open < 1.0 {
            canvas.set_color(palette::INK);
            canvas.circle_outline(CENTRE, IRIS_RADIUS, IRIS_RADIUS * (1.0 - open * open));
        }
        if cx.distance_to_object(Role::Goal).is_some_and(|distance| distance < HINT_RANGE) {
            draw_missed_gems(cx, canvas);
        }
        hud::gems(cx, canvas, self.gems);
        hud::clock(cx, canvas);
    }
}

/// Points to each gem that is left, from a ring around the climber.
fn draw_missed_gems(cx: &View, canvas: &mut Canvas) {
    let [right, ..] = cx.camera().axes();
    let turn = point_direction(DVec2::ZERO, right.truncate());
    let radius = 58.0 + 2.0 * dsin(cx.seconds() * 400.0);
    for gem in cx.instances(Role::Collectable).take(MAX_HINTS).filter_map(|id| cx.body_of(id)) {
        let way = point_direction(cx.body().xy(), gem.xy()) - turn;
        let at = |out, aside| CENTRE + lengthdir(radius + out, way) + lengthdir(aside, way + 90.0);
        canvas.set_color(palette::PAPER).triangle([at(15.0, 0.0), at(9.0, 4.0), at(9.0, -4.0)]);
        canvas.set_color(Color::WHITE).sprite("gem", 0, at(0.0, 0.0));
    }
}
