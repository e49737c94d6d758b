//! Classic's own HUD: how high the player is, and which way the rest of the room lies.

use crate::games::common::hud::MARGIN;
use crate::prelude::*;

/// The altimeter's panel and the shaft inside it, in view pixels.
const PANEL: [DVec2; 2] = [dvec2(MARGIN, 178.0), dvec2(MARGIN + 32.0, 264.0)];
const SHAFT: [DVec2; 2] = [dvec2(MARGIN + 5.0, 183.0), dvec2(MARGIN + 27.0, 249.0)];
/// The most markers at the edge of the view, and their distance from it in view pixels.
const MOST_MARKERS: usize = 3;
const INSET: DVec2 = dvec2(52.0, 36.0);

/// The player from the side, between its floor and its ceiling.
pub(super) fn altimeter(
    body: &Body,
    canvas: &mut Canvas,
    (floor, ceiling): (f64, f64),
    max_z: f64,
) {
    let [top_left, bottom_right] = SHAFT;
    let highest = (max_z.max(body.z) + body.height).max(1.0);
    let y = |z: f64| lerp(bottom_right.y, top_left.y, (z / highest).min(1.0));
    let band = |canvas: &mut Canvas, color, low: f64, high: f64, inset: f64| {
        canvas
            .set_color(color)
            .rectangle(dvec2(top_left.x + inset, y(high)), dvec2(bottom_right.x - inset, y(low)));
    };
    canvas.nested(|canvas| {
        canvas.panel(PANEL[0], PANEL[1]);
        band(canvas, palette::INK, 0.0, highest, 0.0);
        for tick in 1..8 {
            let at = top_left.with_y(y(highest * f64::from(tick) / 8.0));
            canvas.set_color(palette::DUSK).rectangle(at, at + dvec2(22.0, 1.0));
        }
        band(canvas, palette::STONE, 0.0, floor, 0.0);
        band(canvas, palette::STONE, ceiling, highest, 0.0);
        band(canvas, palette::RED, body.z, body.top(), 4.0);
        canvas.set_color(palette::PAPER).set_font(Font::Small).set_align(Align::Centre);
        canvas.text(
            dvec2(top_left.midpoint(bottom_right).x, bottom_right.y + 4.0),
            &format!("Z {:.0}", body.z),
        );
    });
}

/// Arrows at the edge of the view towards the nearest gems outside it, or else towards the goal.
pub(super) fn markers(cx: &View, canvas: &mut Canvas) {
    let has_gems = cx.instance_exists(Role::Collectable);
    let (role, icon, color) = if has_gems {
        (Role::Collectable, "gem", palette::AQUA)
    } else {
        (Role::Goal, "star", palette::GOLD)
    };
    let camera = canvas.camera();
    let mut places: Vec<DVec3> =
        cx.instances(role).filter_map(|id| Some(cx.body_of(id)?.centre())).collect();
    let distance = |place: &DVec3| place.distance_squared(camera.target);
    if places.len() > MOST_MARKERS {
        places.select_nth_unstable_by(MOST_MARKERS, |a, b| distance(a).total_cmp(&distance(b)));
    }
    let centre = dvec2(VIEW_WIDTH.into(), VIEW_HEIGHT.into()) / 2.0;
    let [right, top, _] = camera.axes();
    for place in
        places.into_iter().take(MOST_MARKERS).filter(|&place| camera.screen(place).is_none())
    {
        let offset = place - camera.target;
        let way = dvec2(offset.dot(right), -offset.dot(top)).normalize_or(DVec2::Y);
        let at = (centre + way * ((centre - INSET) / way.abs()).min_element()).round();
        let arrow = |size: f64| {
            [
                way * (11.0 + size),
                way * (11.0 - size / 2.0) + way.perp() * size,
                way * (11.0 - size / 2.0) - way.perp() * size,
            ]
        };
        canvas.set_color(palette::INK).triangle(arrow(6.0).map(|corner| at + corner));
        canvas.set_color(color).triangle(arrow(4.0).map(|corner| at + corner));
        canvas.set_color(if has_gems { Color::WHITE } else { color }).sprite(icon, 0, at);
    }
}
