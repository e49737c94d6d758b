//! What the player is told: health, who is left, where they are and where a spell would go.

use super::{Rival, chest, senses, with_obstacles};
use crate::games::common::hud::{self, MARGIN};
use crate::prelude::palette::*;
use crate::prelude::*;

const VIEW: DVec2 = dvec2(VIEW_WIDTH as f64, VIEW_HEIGHT as f64);
/// Pixels ahead at which the sights are shown, if nothing is nearer.
const SIGHTS_RANGE: f64 = 700.0;
/// The oval on which arrows point to rivals out of view, in view pixels.
const ARROW_RING: DVec2 = dvec2(222.0, 112.0);
/// The most rivals that get a hat each at the top of the view.
const MOST_HATS: usize = 12;

/// Hearts, a hat for each rival, and the clock.
pub fn status(cx: &View, canvas: &mut Canvas, health: u32, full_health: u32) {
    let corner = DVec2::splat(MARGIN);
    canvas.reset().panel(corner, corner + dvec2(12.0 * f64::from(full_health) + 7.0, 17.0));
    for heart in 0..full_health {
        canvas.sprite(
            "heart",
            usize::from(heart >= health),
            corner + dvec2(9.0 + 12.0 * f64::from(heart), 8.0),
        );
    }
    let mut hats: Vec<_> =
        cx.each::<Rival>().map(|(_, body, rival)| (rival.health().0 == 0, body.color)).collect();
    hats.sort_by_key(|&(is_beaten, _)| is_beaten);
    hats.truncate(MOST_HATS);
    if !hats.is_empty() {
        let left = dvec2(VIEW.x / 2.0 - 8.0 * hats.len() as f64, MARGIN);
        canvas.panel(left - DVec2::X * 3.0, dvec2(VIEW.x - left.x + 3.0, MARGIN + 17.0));
        for (index, (is_beaten, color)) in hats.into_iter().enumerate() {
            canvas.set_color(if is_beaten { SLATE } else { color });
            canvas.sprite("wizard_hat", 0, left + dvec2(8.0 + 16.0 * index as f64, 8.0));
        }
    }
    hud::clock(cx, canvas);
}

/// A cross where a spell would land, and brackets around the rival that it is aimed at.
pub fn sights(cx: &View, canvas: &mut Canvas, rival: Option<Id>, aim: DVec3) {
    let ray = Ray::new(chest(cx.body()), aim);
    let hit = with_obstacles(cx.id(), |obstacles| cx.cast_ray(ray, SIGHTS_RANGE, obstacles));
    let is_true = rival.is_some() && hit.is_some_and(|hit| hit.instance == rival);
    if let Some(at) =
        cx.camera().screen(hit.map_or(ray.at(SIGHTS_RANGE), |hit| hit.point)).filter(|_| !is_true)
    {
        for way in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            edged(canvas, at.round() + way * 2.0, at.round() + way * 4.0, PAPER);
        }
    }
    let Some(body) = rival.and_then(|id| cx.body_of(id)) else { return };
    let [Some(feet), Some(head)] =
        [body.z, body.top()].map(|z| cx.camera().project(body.position().with_z(z)))
    else {
        return;
    };
    let half = dvec2(0.3, 0.55) * (feet.y - head.y) + 3.0;
    for sign in [dvec2(1.0, 1.0), dvec2(1.0, -1.0), dvec2(-1.0, 1.0), dvec2(-1.0, -1.0)] {
        let corner = (feet.midpoint(head) + half * sign).round();
        for arm in [sign.with_y(0.0), sign.with_x(0.0)] {
            edged(canvas, corner, corner - arm * 3.0, if is_true { GOLD } else { PAPER });
        }
    }
}

/// Health over each living rival in view, and an arrow towards each of the others.
pub fn markers(cx: &View, canvas: &mut Canvas) {
    for (_, body, rival) in cx.each::<Rival>().filter(|(_, _, rival)| rival.health().0 > 0) {
        let is_warning = rival.is_casting() && cx.steps() % 8 < 5;
        let color = if is_warning { PINK } else { body.color };
        match cx.camera().screen(body.position().with_z(body.top() + 6.0)) {
            Some(at) => pips(canvas, at.round() - DVec2::Y * 8.0, rival.health(), color),
            None => {
                let way = lengthdir(1.0, 90.0 + senses::bearing(cx.body(), body.xy()));
                let at = VIEW / 2.0 + way * ARROW_RING;
                for (size, color) in [(8.0, INK), (5.0, color)] {
                    let corners =
                        [0.0, 130.0, -130.0].map(|turn| at + way.rotate(lengthdir(size, turn)));
                    canvas.set_color(color).triangle(corners);
                }
            }
        }
    }
}

fn pips(canvas: &mut Canvas, middle: DVec2, (health, full_health): (u32, u32), color: Color) {
    let left = middle - DVec2::X * 2.0 * f64::from(full_health);
    canvas.set_color(INK).rectangle(left - 1.0, left + dvec2(4.0 * f64::from(full_health), 4.0));
    for pip in 0..full_health {
        let at = left + DVec2::X * 4.0 * f64::from(pip);
        canvas.set_color(if pip < health { color } else { SLATE }).rectangle(at, at + 3.0);
    }
}

/// A level or upright line of pixels with a shadow, so that it shows on any ground.
fn edged(canvas: &mut Canvas, from: DVec2, to: DVec2, color: Color) {
    let (min, max) = (from.min(to), from.max(to) + 1.0);
    canvas.set_color(INK).set_alpha(0.6).rectangle(min + 1.0, max + 1.0);
    canvas.set_color(color).set_alpha(1.0).rectangle(min, max);
}
