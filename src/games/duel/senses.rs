//! What a wizard can tell of its surroundings: who is in sight, what is coming and where to go.

use super::spell::Spell;
use super::{chest, with_obstacles};
use crate::prelude::*;

/// A spell that will pass within so many pixels is a threat.
const DANGER: f64 = 44.0;
/// Pixels ahead that a way must be open, and the deepest drop that may be at its end.
const LOOK_AHEAD: f64 = 56.0;
const SAFE_DROP: f64 = 70.0;
/// The turns that are tried in getting round something, in degrees.
const DETOURS: [f64; 8] = [0.0, 30.0, 60.0, 90.0, -30.0, -60.0, 120.0, -100.0];
/// Cover is looked for at these distances, in pixels, and in this many directions.
const COVER_RINGS: [f64; 3] = [90.0, 180.0, 280.0];
const COVER_WAYS: u32 = 16;
/// Cover must hide so many pixels, which leaves room to stop a little short.
const COVER_WIDTH: f64 = 44.0;

/// The degrees that a body would turn to the left to face a place.
pub fn bearing(body: &Body, place: DVec2) -> f64 {
    angle_difference(point_direction(body.xy(), place), body.direction())
}

/// Whether another instance is within `range`, within `angle` of the heading, and not hidden.
pub fn sees(cx: &View, id: Id, angle: f64, range: f64) -> bool {
    let Some(other) = cx.body_of(id).filter(|other| other.mask.is_some()) else { return false };
    let (eye, place) = (chest(cx.body()), chest(other));
    eye.distance(place) <= range
        && bearing(cx.body(), other.xy()).abs() <= angle
        && cx
            .cast_line(eye, place, Target::SOLID.except(cx.id()))
            .is_none_or(|hit| hit.instance == Some(id))
}

/// A spell in sight that is about to hit: its caster, and the way to step out of its path.
pub fn threat(cx: &View, angle: f64, range: f64) -> Option<(Id, f64)> {
    cx.each::<Spell>().find_map(|(id, body, spell)| {
        let (way, offset) = (spell.flight()?, cx.body().centre() - body.centre());
        let along = offset.dot(way);
        let is_coming =
            spell.caster() != cx.id() && along > 0.0 && offset.distance(way * along) < DANGER;
        let side = -90.0 * way.truncate().perp_dot(offset.truncate()).signum();
        (is_coming && sees(cx, id, angle, range)).then(|| (spell.caster(), body.direction() + side))
    })
}

/// Whether a wizard could walk some way in that direction, without a bump or a long fall.
pub fn is_open(cx: &View, direction: f64) -> bool {
    let (hips, way) = (cx.body().centre(), lengthdir(1.0, direction));
    // Raised a little, so that a slope is no wall.
    let ray = Ray::new(hips, way.extend(0.3));
    let width = f64::from(super::WIDTH) / 2.0;
    with_obstacles(cx.id(), |obstacles| cx.cast_cube(ray, LOOK_AHEAD, width - 1.0, obstacles))
        .is_none()
        && footing(cx, ray.at(LOOK_AHEAD), SAFE_DROP + cx.body().height).is_some()
}

/// The open direction nearest to `direction`. The sign of `side` says which way round is tried first.
pub fn way_round(cx: &View, direction: f64, side: f64) -> Option<f64> {
    DETOURS.into_iter().map(|turn| direction + turn * side).find(|&way| is_open(cx, way))
}

/// The nearest place to stand that cannot be seen from `foe`.
pub fn cover_from(cx: &View, foe: DVec3) -> Option<DVec2> {
    let (body, solid) = (cx.body(), Target::SOLID.except(cx.id()));
    let away = point_direction(foe.truncate(), body.xy());
    let ways = (0..COVER_WAYS).map(|way| away + f64::from(way) * 360.0 / f64::from(COVER_WAYS));
    let mut places =
        COVER_RINGS.into_iter().flat_map(|ring| ways.clone().map(move |way| lengthdir(ring, way)));
    places.find_map(|offset| {
        let feet = footing(cx, chest(body) + offset.extend(0.0), SAFE_DROP + body.height)?;
        let hidden = chest(body) + (feet - body.position());
        let aside = lengthdir(COVER_WIDTH / 2.0, away + 90.0).extend(0.0);
        let is_hidden = |point| cx.cast_line(foe, point, solid).is_some();
        (is_hidden(hidden - aside) && is_hidden(hidden + aside)).then_some(feet.truncate())
    })
}

/// The ground within `drop` pixels under a point that is in the open.
fn footing(cx: &View, point: DVec3, drop: f64) -> Option<DVec3> {
    let hit = cx.cast_ray(Ray::new(point, DVec3::NEG_Z), drop, Target::SOLID.except(cx.id()))?;
    (hit.distance > 0.0).then_some(hit.point)
}
