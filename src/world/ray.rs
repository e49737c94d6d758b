//! Rays and swept cubes, against instances and terrain.

use super::{Id, Target, World};
use crate::collision::Collider;
use crate::math::{Bounds, DVec3, MAX_COORDINATE, Ray};

/// A ray asks the grid about stretches at least this long, in pixels, and stops at the first hit.
const STRETCH: f64 = 48.0;
const MAX_STRETCHES: f64 = 64.0;
/// The most places at which a swept cube is tested against one awkward shape.
const MAX_PROBES: f64 = 512.0;

/// Where a ray met something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it met; `None` for the terrain.
    pub instance: Option<Id>,
    /// The place.
    pub point: DVec3,
    /// The way that the surface faces there.
    pub normal: DVec3,
    /// Pixels from the ray's origin.
    pub distance: f64,
}

/// Rays. They respect masks, and one that starts inside something hits it at once.
impl World {
    /// The nearest thing that `ray` meets within `reach` pixels.
    pub fn cast_ray<'a>(&self, ray: Ray, reach: f64, target: impl Into<Target<'a>>) -> Option<Hit> {
        let target = target.into();
        let hit = |instance, (distance, normal)| Hit {
            instance,
            point: ray.at(distance),
            normal,
            distance,
        };
        let reach = reach.clamp(0.0, 4.0 * MAX_COORDINATE);
        let on_terrain = target.includes_terrain().then(|| self.terrain.cast(ray, reach)).flatten();
        let mut nearest = on_terrain.map(|found| hit(None, found));
        for (from, to) in stretches(reach) {
            if nearest.is_some_and(|nearest| nearest.distance < from) {
                break;
            }
            self.colliders(Bounds::between(ray.at(from), ray.at(to)), target, |id, collider| {
                if let Some(found) = collider.cast(ray, reach)
                    && nearest
                        .is_none_or(|best| (found.0, Some(id)) < (best.distance, best.instance))
                {
                    nearest = Some(hit(Some(id), found));
                }
            });
        }
        nearest
    }

    /// The first thing on the line from `from` to `to`.
    pub fn cast_line<'a>(
        &self,
        from: DVec3,
        to: DVec3,
        target: impl Into<Target<'a>>,
    ) -> Option<Hit> {
        self.cast_ray(Ray::new(from, to - from), from.distance(to), target)
    }

    /// How far a cube that reaches `radius` from its centre can slide along `ray` and stay clear of
    /// everything that matches. `None` if it can go all of `reach`.
    pub fn cast_cube<'a>(
        &self,
        ray: Ray,
        reach: f64,
        radius: f64,
        target: impl Into<Target<'a>>,
    ) -> Option<f64> {
        let (target, reach) = (target.into(), reach.clamp(0.0, 4.0 * MAX_COORDINATE));
        let cube = |distance| Bounds::between(ray.at(distance), ray.at(distance)).grown(radius);
        let against = |collider: Collider| {
            let (enter, leave, _) = collider.bounds().grown(radius).crossing(ray)?;
            let span = (enter.max(0.0), leave.min(reach));
            if collider.is_box() {
                return Some(span.0);
            }
            last_clear(span, radius, |distance| collider.meets_bounds(cube(distance)))
        };
        let mut clear = f64::INFINITY;
        for (from, to) in stretches(reach) {
            self.colliders(cube(from).union(cube(to)), target, |_, collider| {
                clear = clear.min(against(collider).unwrap_or(clear));
            });
            if target.includes_terrain() && self.terrain.overlaps(cube(from).union(cube(to))) {
                let in_terrain = |distance| self.terrain.overlaps(cube(distance));
                clear = clear.min(last_clear((from, to), radius, in_terrain).unwrap_or(clear));
            }
            if clear <= to {
                return Some(clear);
            }
        }
        None
    }
}

fn stretches(reach: f64) -> impl Iterator<Item = (f64, f64)> {
    let count = (reach / STRETCH).ceil().clamp(1.0, MAX_STRETCHES);
    let at = move |index: u32| reach * (f64::from(index) / count);
    (0..count as u32).map(move |index| (at(index), at(index + 1)))
}

/// The last distance in `span` before the first at which `is_blocked`, probing every `spacing`.
fn last_clear(
    (from, to): (f64, f64),
    spacing: f64,
    is_blocked: impl Fn(f64) -> bool,
) -> Option<f64> {
    let count = ((to - from) / spacing).ceil().clamp(1.0, MAX_PROBES);
    let at = |index: u32| from + (to - from) * (f64::from(index) / count);
    let first = (0..=count as u32).find(|&index| is_blocked(at(index)))?;
    Some(bisect(at(first.saturating_sub(1)), at(first), is_blocked))
}

/// The value nearest to `blocked`, coming from `clear`, that is not blocked.
pub(super) fn bisect(mut clear: f64, mut blocked: f64, is_blocked: impl Fn(f64) -> bool) -> f64 {
    /// In pixels.
    const PRECISION: f64 = 1.0 / 64.0;
    while (blocked - clear).abs() > PRECISION {
        let middle = clear.midpoint(blocked);
        *(if is_blocked(middle) { &mut blocked } else { &mut clear }) = middle;
    }
    clear
}
