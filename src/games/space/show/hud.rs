//! The gauges around the edge of the view.

use super::super::mission::CHAIN_TIME;
use super::super::parts::Weapon;
use super::super::{Mission, Ship, Wave};
use super::livery::CRITICAL;
use super::{Icon, markers};
use crate::games::common::hud::{self, MARGIN};
use crate::prelude::*;

const MIDDLE: f64 = VIEW_WIDTH as f64 / 2.0;
const RIGHT: f64 = VIEW_WIDTH as f64 - MARGIN;
/// The size of one of the ship's gauges, and the distance from each to the next, in view pixels.
const GAUGE: DVec2 = dvec2(74.0, 7.0);
const ROW: f64 = 11.0;
/// A magazine of more shots than this is shown as a bar.
const MOST_PIPS: u32 = 24;
/// Seconds that each of these is shown for.
const ANNOUNCEMENT: f64 = 1.5;
const BRIEFING: f64 = 7.0;
/// Seconds before an announcement, in which to enjoy the last kill.
const LULL: f64 = 0.5;

pub fn draw_hud(mission: &Mission, cx: &View, canvas: &mut Canvas) {
    let player = cx.each::<Ship>().find(|(_, _, ship)| ship.is_player());
    if let Some((_, body, ship)) = player {
        canvas.nested(|canvas| markers::draw(mission, cx, body, ship, canvas));
        if cx.outcome() == Outcome::Playing {
            canvas.nested(|canvas| draw_notices(mission, cx, canvas));
        }
        canvas.nested(|canvas| draw_gauges(ship, canvas));
    }
    hud::score(cx, canvas);
    canvas.nested(|canvas| draw_chain(mission, canvas));
    canvas.nested(|canvas| draw_progress(mission, cx, canvas));
    draw_boss(mission, cx, canvas);
}

fn draw_gauges(ship: &Ship, canvas: &mut Canvas) {
    let rows = 1 + u8::from(ship.shield.is_some()) + u8::from(ship.weapon.is_some());
    let corner = DVec2::splat(MARGIN);
    canvas.panel(corner, corner + dvec2(GAUGE.x + 22.0, f64::from(rows) * ROW + 6.0));
    let mut next = corner + dvec2(17.0, 5.0);
    let mut row = |canvas: &mut Canvas, icon: Icon, color: Color| {
        let at = next;
        next.y += ROW;
        canvas.set_color(color).sprite(Icon::SPRITE, icon as usize, at + dvec2(-8.0, 3.0));
        at
    };

    let health = ship.health / ship.full_health;
    let warning = if (canvas.time() * 3.0).fract() < 0.6 { palette::RED } else { palette::ROSE };
    let at = row(canvas, Icon::Cross, if health < CRITICAL { warning } else { palette::LIME });
    canvas.bar(at, at + GAUGE, health);
    if let Some((shield, charge)) = ship.shield.zip(ship.shield_charge) {
        let at = row(canvas, Icon::Shield, palette::AQUA);
        canvas.bar(at, at + GAUGE, charge / shield.capacity);
    }
    if let Some(weapon) = &ship.weapon {
        let at = row(canvas, Icon::Gun, palette::GOLD);
        draw_magazine(weapon, at, canvas);
    }
}

fn draw_magazine(weapon: &Weapon, at: DVec2, canvas: &mut Canvas) {
    let (left, full) = weapon.rounds();
    if let Some(done) = weapon.reloading() {
        canvas.set_color(palette::ORANGE).bar(at, at + GAUGE, done);
        return;
    }
    canvas.bar(at, at + GAUGE, f64::from(left) / f64::from(full));
    canvas.set_color(palette::INK);
    for pip in (1..full).take_while(|_| full <= MOST_PIPS) {
        let gap = at + DVec2::X * ((GAUGE.x - 2.0) * f64::from(pip) / f64::from(full)).ceil();
        canvas.rectangle(gap, gap + GAUGE.with_x(1.0));
    }
}

/// What the last bounty was multiplied by, and the time left to better it.
fn draw_chain(mission: &Mission, canvas: &mut Canvas) {
    if mission.chain_left > 0 && mission.chain > 1 {
        let left = f64::from(mission.chain_left) * STEP / CHAIN_TIME;
        canvas.set_color(palette::GOLD).set_align(Align::Right).set_text_edge(TextEdge::Outline);
        canvas.text(dvec2(RIGHT - 1.0, 27.0), &format!("x{}", mission.chain));
        canvas.bar(dvec2(RIGHT - 61.0, 28.0), dvec2(RIGHT - 21.0, 33.0), left);
    }
}

/// The wave, and how many enemies there are.
fn draw_progress(mission: &Mission, cx: &View, canvas: &mut Canvas) {
    let waves = mission.waves_beaten + cx.instance_number(Target::of::<Wave>());
    let wave = match waves {
        0 => String::new(),
        _ => format!("WAVE {}/{waves} ", waves.min(mission.waves_beaten + 1)),
    };
    let enemies = mission.enemies(cx).count().to_string();
    let [before, after] = [&wave, &enemies].map(|text| Font::Large.width(text));
    let half = ((before + after) / 2.0 + 12.0).round();
    canvas.panel(dvec2(MIDDLE - half, MARGIN), dvec2(MIDDLE + half, MARGIN + 17.0));
    let pen = dvec2(MIDDLE - half + 6.0, MARGIN + 5.0);
    canvas
        .set_color(palette::PAPER)
        .text(pen, &wave)
        .text(pen + DVec2::X * (before + 13.0), &enemies);
    canvas.set_color(palette::RED);
    canvas.sprite(Icon::SPRITE, Icon::Ship as usize, pen + dvec2(before + 4.0, 3.0));
}

fn draw_boss(mission: &Mission, cx: &View, canvas: &mut Canvas) {
    let boss = mission.enemies(cx).find_map(|(_, ship)| Some((ship, ship.boss.as_ref()?)));
    let Some((ship, name)) = boss else { return };
    let (from, to) = (dvec2(MIDDLE - 90.0, 26.0), dvec2(MIDDLE + 90.0, 33.0));
    canvas.set_color(palette::RED).bar(from, to, ship.health / ship.full_health);
    if let Some((shield, charge)) = ship.shield.zip(ship.shield_charge) {
        let end = lerp(from.x + 1.0, to.x - 1.0, charge / shield.capacity.max(1.0));
        canvas.set_color(palette::AQUA).rectangle(from + 1.0, dvec2(end, from.y + 3.0));
    }
    canvas.set_font(Font::Small).set_align(Align::Centre).set_text_edge(TextEdge::Outline);
    canvas.set_color(palette::ROSE).text(dvec2(MIDDLE, to.y + 2.0), name);
}

fn draw_notices(mission: &Mission, cx: &View, canvas: &mut Canvas) {
    if let Some((_, _, wave)) = cx.each::<Wave>().next() {
        let (title, age) =
            (format!("WAVE {}", mission.waves_beaten + 1), f64::from(wave.age) * STEP);
        hud::banner(canvas, &title, &wave.title, palette::ORANGE, age - LULL, ANNOUNCEMENT);
    }
    canvas.set_font(Font::Small).set_align(Align::Centre).set_text_edge(TextEdge::Outline);
    canvas.set_color(palette::ICE).set_alpha(BRIEFING - cx.seconds());
    canvas.text_wrapped(dvec2(MIDDLE, 206.0), &mission.briefing, 400.0);
}
