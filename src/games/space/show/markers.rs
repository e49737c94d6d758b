//! What the HUD lays over the fight: the sight, enemies' health, and arrows to what is out of view.

use super::super::parts::Weapon;
use super::super::{Mission, Pickup, Ship, plane};
use crate::prelude::*;

const CENTRE: DVec2 = dvec2(VIEW_WIDTH as f64 / 2.0, VIEW_HEIGHT as f64 / 2.0);
/// The corners of the rectangle that arrows run around, clear of the gauges.
const TRACK: [DVec2; 2] = [dvec2(10.0, 48.0), dvec2(2.0 * CENTRE.x - 10.0, 2.0 * CENTRE.y - 10.0)];
/// The most enemies, and the most pickups, that are marked.
const MOST: usize = 64;
/// Pixels at which an arrow is at its smallest.
const FAR: f64 = 1100.0;
/// Pixels ahead of the ship at which the sight's line begins, and the length of its dashes and gaps.
const SIGHT_START: f64 = 44.0;
const DASH: f64 = 9.0;
const DASHES: u32 = 11;
/// Pixels within which the nearest enemy ahead gets a mark to aim at.
const LEAD_RANGE: f64 = 380.0;

pub fn draw(mission: &Mission, cx: &View, own: &Body, player: &Ship, canvas: &mut Canvas) {
    if let Some(weapon) = player.weapon.as_ref().filter(|_| cx.outcome() == Outcome::Playing) {
        canvas.nested(|canvas| draw_sight(mission, cx, own, weapon, canvas));
    }
    for (_, body, pickup) in cx.each::<Pickup>().take(MOST) {
        if on_screen(canvas, body.xy()).is_none() {
            draw_arrow(canvas.set_color(pickup.badge().1), own.xy(), body.xy(), 0.6);
        }
    }
    for (body, ship) in mission.enemies(cx).take(MOST) {
        canvas.set_color(body.color);
        match on_screen(canvas, body.xy()) {
            Some(at) => draw_health(ship, body, at, canvas),
            None if ship.mount.is_some() => {}
            None => {
                draw_arrow(canvas, own.xy(), body.xy(), if ship.boss.is_some() { 1.5 } else { 1.0 })
            }
        }
    }
}

fn on_screen(canvas: &Canvas, place: DVec2) -> Option<DVec2> {
    canvas.camera().screen(plane::lifted(place))
}

/// A dashed line from the nose. A shot fired when the diamond is on that line will hit.
fn draw_sight(mission: &Mission, cx: &View, own: &Body, weapon: &Weapon, canvas: &mut Canvas) {
    canvas.set_color(palette::AQUA);
    for dash in 0..DASHES {
        let from = SIGHT_START + 2.0 * DASH * f64::from(dash);
        let ends = [from, from + DASH].map(|out| plane::attached(own, DVec2::X * out));
        if let [Some(from), Some(to)] = ends.map(|end| on_screen(canvas, end)) {
            let fading = 1.0 - f64::from(dash) / f64::from(2 * DASHES);
            canvas.set_alpha(0.6 * fading).line_2d(from + 0.5, to + 0.5, 1.0);
        }
    }
    let ahead = lengthdir(1.0, own.angle);
    let sighted = mission.enemies(cx).map(|(body, _)| (body, body.xy() - own.xy()));
    let nearest = sighted
        .filter(|(_, offset)| offset.length() < LEAD_RANGE && offset.dot(ahead) > 0.0)
        .min_by(|a, b| a.1.length().total_cmp(&b.1.length()));
    let Some(((enemy, offset), speed)) = nearest.zip(weapon.shot_speed()) else { return };
    let aim = plane::lead(offset, plane::velocity(enemy) - plane::velocity(own), speed);
    let Some(at) = on_screen(canvas, own.xy() + aim).map(DVec2::round) else { return };
    let is_lined_up = aim.perp_dot(ahead).abs() < plane::radius(enemy);
    canvas.set_color(if is_lined_up { palette::LEMON } else { palette::ICE });
    canvas.set_alpha(if is_lined_up { 1.0 } else { 0.6 });
    for corner in [0.0, 90.0, 180.0, 270.0] {
        canvas.line_2d(at + lengthdir(4.5, corner), at + lengthdir(4.5, corner + 90.0), 1.0);
    }
}

fn draw_health(ship: &Ship, body: &Body, at: DVec2, canvas: &mut Canvas) {
    if ship.health < ship.full_health && ship.boss.is_none() {
        let top = at - DVec2::Y * (plane::radius(body) + 6.0);
        canvas.bar(top - dvec2(10.0, 4.0), top + DVec2::X * 10.0, ship.health / ship.full_health);
    }
}

/// An arrowhead at the edge of the view, which grows as `place` comes nearer to `own`.
fn draw_arrow(canvas: &mut Canvas, own: DVec2, place: DVec2, scale: f64) {
    // A far place may be behind the camera, but one a little way towards it never is.
    let (camera, near) = (canvas.camera(), own.move_towards(place, 40.0));
    let [Some(from), Some(to)] = [own, near].map(|at| camera.project(plane::lifted(at))) else {
        return;
    };
    let (from, way) = (from.clamp(TRACK[0], TRACK[1]), (to - from).normalize_or(DVec2::Y));
    let room = DVec2::select(way.cmpgt(DVec2::ZERO), TRACK[1] - from, from - TRACK[0]);
    let tip = from + way * (room / way.abs().max(DVec2::splat(1e-6))).min_element();
    let size = scale * lerp(10.0, 6.0, (own.distance(place) / FAR).min(1.0));
    let head = |canvas: &mut Canvas, tip: DVec2, size: f64| {
        for side in [way.perp(), -way.perp()] {
            canvas.triangle([tip, tip - way * size + side * 0.6 * size, tip - way * 0.7 * size]);
        }
    };
    canvas.nested(|canvas| head(canvas.set_color(palette::INK), tip + way * 2.0, size + 3.5));
    head(canvas, tip, size);
}
