use super::super::Asteroid;
use super::super::plane::{self, Path};
use super::{Orders, Weapon};
use crate::prelude::*;

/// Degrees off course at which it turns as hard as it can. Nearer, it eases off.
const FULL_TURN: f64 = 25.0;
/// Seconds of its target's sideways drift that a kamikaze allows for. With none it would orbit.
const HOMING: f64 = 0.4;
/// Pixels ahead that it looks for asteroids, and within which a kamikaze slows to turn.
const LOOKOUT: f64 = 90.0;
/// Degrees away from an asteroid that it steers.
const SWERVE: f64 = 70.0;

/// How the computer flies: at its target, away again once very close, and back for another pass.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Ai {
    /// Pixels from its target within which it fires.
    #[schemars(range(min = 0, max = 10_000))]
    range: f64,
    /// Degrees off its aim within which it fires.
    #[schemars(range(min = 0, max = 180))]
    cone: f64,
    /// Whether it aims where the target is going to be.
    lead: bool,
    /// Pixels from its target within which it stops thrusting.
    #[schemars(range(min = 0, max = 10_000))]
    standoff: f64,
    /// Pixels from its target within which it flees.
    #[schemars(range(min = 0, max = 10_000))]
    flee_distance: f64,
    /// Seconds that it flees for.
    #[schemars(range(min = 0, max = 3600))]
    flee_time: f64,
    /// Seconds that it then pursues for, at least.
    #[schemars(range(min = 0, max = 3600))]
    pursue_time: f64,
    /// Damage from its explosion, if it is a kamikaze.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub blast: f64,
    /// The nearest ship of another team.
    #[serde(skip_deserializing)]
    pub nearest: Id,
    /// The ship that hurt it last, which comes before the nearest.
    #[serde(skip_deserializing)]
    pub grudge: Id,
    /// Steps until it may flee again. The first `flee_time` of them it is fleeing.
    #[serde(skip_deserializing)]
    cycle: u32,
}

impl Default for Ai {
    fn default() -> Self {
        Self {
            range: 192.0,
            cone: 10.0,
            lead: false,
            standoff: 0.0,
            flee_distance: 32.0,
            flee_time: 5.0,
            pursue_time: 5.0,
            blast: 30.0,
            nearest: Id::NOONE,
            grudge: Id::NOONE,
            cycle: 0,
        }
    }
}

impl Ai {
    pub fn orders(&mut self, cx: &View, weapon: Option<&Weapon>, has_drive: bool) -> Orders {
        self.cycle = self.cycle.saturating_sub(1);
        let living = [self.grudge, self.nearest].into_iter().find(|&id| cx.instance_exists(id));
        let Some(target) = living.and_then(|id| cx.body_of(id)) else { return Orders::default() };
        let own = cx.body();
        let offset = target.xy() - own.xy();
        let distance = offset.length();
        if has_drive && weapon.is_some() && self.cycle == 0 && distance <= self.flee_distance {
            self.cycle = steps(self.flee_time) + steps(self.pursue_time);
        }

        let is_fleeing = self.cycle > steps(self.pursue_time);
        let drift = plane::velocity(target) - plane::velocity(own);
        let aim = match weapon.and_then(Weapon::shot_speed) {
            _ if is_fleeing => -offset,
            Some(speed) if self.lead => plane::lead(offset, drift, speed),
            _ if has_drive && weapon.is_none() => {
                offset + drift.reject_from_normalized(offset.normalize_or(DVec2::X)) * HOMING
            }
            _ => offset,
        };
        let course = if has_drive { around_asteroids(cx, aim) } else { plane::heading_of(aim) };
        let error = angle_difference(plane::heading_of(aim), own.angle);
        let is_overshooting = weapon.is_none() && distance < LOOKOUT && error.abs() > FULL_TURN;
        let holds_back = !is_fleeing && distance < self.standoff || is_overshooting;
        Orders {
            turn: (angle_difference(course, own.angle) / FULL_TURN).clamp(-1.0, 1.0),
            throttle: if holds_back { 0.0 } else { 1.0 },
            fire: !is_fleeing && distance <= self.range && error.abs() <= self.cone,
        }
    }
}

/// The heading of `way`, bent aside if an asteroid lies there.
fn around_asteroids(cx: &View, way: DVec2) -> f64 {
    let (own, heading) = (cx.body(), plane::heading_of(way));
    let path = Path::line(own.xy(), own.xy() + way.clamp_length_max(LOOKOUT), plane::radius(own));
    let rock = path.first_hit(cx, |id| cx.is(id, Target::of::<Asteroid>()));
    let Some(rock) = rock.and_then(|(id, _)| cx.body_of(id)) else { return heading };
    let bearing = point_direction(own.xy(), rock.xy());
    let aside = angle_difference(heading, bearing);
    bearing + aside.abs().max(SWERVE).copysign(aside)
}
