//! What a living rival decides. Each state's method gives the way to walk, as a share of its speed.

use super::super::spell::{Impact, Spell};
use super::super::{chest, senses, staff};
use super::{Rival, RivalState};
use crate::prelude::*;

/// While it keeps watch it looks so many degrees to each side, at this many degrees of phase a step.
const SCAN: f64 = 50.0;
const SCAN_RATE: f64 = 1.1;
/// It begins a cast once it is within so many degrees of its aim.
const READY_ANGLE: f64 = 10.0;
/// Degrees that its spells may stray from its heading.
const AIM_ASSIST: f64 = 3.0;
/// It tries to stay between these distances from the player, in pixels.
const KEEPS: (f64, f64) = (260.0, 520.0);
/// When hurt it circles for up to so many steps to get so many degrees off the player's heading.
const FLANK_STEPS: u32 = 100;
const FLANK_ANGLE: f64 = 16.0;
/// A spell nearer than this is dodged, in pixels.
const DODGE_RANGE: f64 = 420.0;
const ESCAPE_PACE: f64 = 1.5;
/// Steps that a dodge lasts, that a run for cover may last, and that it lurks once it has lost the player.
const DODGE_STEPS: u32 = 34;
const COVER_STEPS: u32 = 130;
const LURK_STEPS: u32 = 45;
/// A hunt that gains less than so many pixels in so many steps is stuck, and blasts its way on.
const STUCK: (f64, u32) = (50.0, 120);
/// It looks for a new way round obstacles once in so many steps.
const STEER_STEPS: u32 = 8;

const ALERT: Sound = Sound::square(660.0).notes(&[0, 6]).lasting(0.16).volume(0.7);

/// Where it is escaping to.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "snake_case")]
enum Refuge {
    #[default]
    None,
    /// Out of a spell's path, in this direction.
    Aside(f64),
    Cover(DVec2),
}

/// What a rival knows and intends. Times are the room's steps.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Mind {
    /// The direction that it guards.
    post: f64,
    /// Where the player last was, when, and their pixels a step then.
    #[schemars(skip)]
    foe: DVec3,
    seen_at: u32,
    #[schemars(skip)]
    foe_velocity: DVec3,
    #[schemars(skip)]
    refuge: Refuge,
    hunts_at: u32,
    casts_at: u32,
    dodges_at: u32,
    flanks_until: u32,
    /// 1 or -1: the way that it circles, and goes round things.
    side: f64,
    /// The direction that it last found open.
    detour: Option<f64>,
    /// Its distance from the player when a hunt was last checked.
    gap: Option<f64>,
}

impl Mind {
    pub fn new(cx: &mut Context, patience: f64) -> Self {
        let side = if cx.chance(0.5) { 1.0 } else { -1.0 };
        Self {
            post: cx.body().direction(),
            hunts_at: cx.steps() + steps(patience),
            side,
            ..Self::default()
        }
    }

    fn notice(&mut self, cx: &Context, foe: &Body) {
        (self.foe, self.seen_at) = (chest(foe), cx.steps());
        self.foe_velocity = (foe.position() - foe.previous()).with_z(0.0);
    }

    /// The way to walk so as to get on in `direction`.
    fn steer(&mut self, cx: &Context, timer: u32, direction: f64) -> DVec2 {
        if timer % STEER_STEPS == 1 {
            self.detour = senses::way_round(&cx.view(), direction, self.side);
        }
        self.detour.map_or(DVec2::ZERO, |way| lengthdir(1.0, way))
    }
}

impl Rival {
    pub(super) fn think(&mut self, cx: &mut Context) -> DVec2 {
        let player = cx
            .hero()
            .and_then(|id| Some((id, *cx.body_of(id)?)))
            .filter(|(_, body)| body.mask.is_some());
        let sees = |&(id, _): &(Id, Body)| {
            senses::sees(&cx.view(), id, self.sight_angle / 2.0, self.sight_range)
        };
        let seen = player.filter(sees).inspect(|(_, body)| self.mind.notice(cx, body));
        if self.staff.advance() {
            self.release(cx);
        }
        self.dodge_if_able(cx);
        match (self.state, player) {
            (RivalState::Escape, _) => return self.escape(cx),
            (RivalState::Attack, Some(_)) if self.remembers(cx) => return self.attack(cx),
            (RivalState::Attack, _) => {
                (self.mind.post, self.mind.hunts_at) =
                    (cx.body().direction(), cx.steps() + LURK_STEPS);
                self.enter(RivalState::Wait);
            }
            _ if seen.is_some() => {
                cx.sound(ALERT);
                cx.float_text(
                    "!",
                    cx.body().position().with_z(cx.body().top() + 24.0),
                    palette::LEMON,
                );
                self.enter(RivalState::Attack);
            }
            (_, Some((_, player))) if cx.steps() >= self.mind.hunts_at => {
                return self.hunt(cx, &player);
            }
            _ => self.turn_to(cx, self.mind.post + SCAN * dsin(f64::from(self.timer) * SCAN_RATE)),
        }
        DVec2::ZERO
    }

    fn remembers(&self, cx: &Context) -> bool {
        self.is_casting() || cx.steps() - self.mind.seen_at <= steps(self.memory)
    }

    fn hunt(&mut self, cx: &mut Context, player: &Body) -> DVec2 {
        let (direction, gap) =
            (point_direction(cx.body().xy(), player.xy()), cx.body().xy().distance(player.xy()));
        if self.timer.is_multiple_of(STUCK.1)
            && self.mind.gap.replace(gap).is_some_and(|last| (last - gap).abs() < STUCK.0)
        {
            self.mind.notice(cx, player);
            self.mind.gap = None;
            self.enter(RivalState::Attack);
        }
        self.turn_to(cx, direction);
        self.mind.steer(cx, self.timer, direction)
    }

    fn attack(&mut self, cx: &mut Context) -> DVec2 {
        let target = self.target(cx).truncate();
        let direction = point_direction(cx.body().xy(), target);
        self.turn_to(cx, direction);
        if self.is_casting() {
            return DVec2::ZERO;
        }
        if cx.steps() >= self.mind.casts_at && !self.is_flanking(cx) {
            if senses::bearing(cx.body(), target).abs() < READY_ANGLE {
                self.staff.begin(cx, self.cast_time);
            }
            return DVec2::ZERO;
        }
        let slant = match cx.body().xy().distance(target) {
            gap if gap < KEEPS.0 => 130.0,
            gap if gap > KEEPS.1 => 45.0,
            _ => 90.0,
        };
        self.mind.steer(cx, self.timer, direction + slant * self.mind.side)
    }

    /// Once bitten, it puts off a cast for a while to get out of the player's sights.
    fn is_flanking(&self, cx: &Context) -> bool {
        let is_aimed_at =
            |player: &Body| senses::bearing(player, cx.body().xy()).abs() < FLANK_ANGLE;
        cx.steps() < self.mind.flanks_until
            && cx.hero().and_then(|id| cx.body_of(id)).is_some_and(is_aimed_at)
    }

    /// Where it expects the player to be when a spell gets there.
    fn target(&self, cx: &Context) -> DVec3 {
        let speed =
            cx.prefab_values::<Spell>(&self.spell).unwrap_or_default().flight_speed() * STEP;
        let flight = if self.mind.seen_at == cx.steps() {
            chest(cx.body()).distance(self.mind.foe) / speed
        } else {
            0.0
        };
        self.mind.foe + self.mind.foe_velocity * flight * self.foresight
    }

    fn release(&mut self, cx: &mut Context) {
        let aim = staff::aim(&cx.view(), Some(self.target(cx)), AIM_ASSIST);
        self.staff.release(cx, &self.spell, aim);
        self.mind.casts_at = cx.steps() + steps(self.rest_time * cx.random_range(0.7, 1.3));
        if cx.chance(0.4) {
            self.mind.side = -self.mind.side;
        }
    }

    fn dodge_if_able(&mut self, cx: &mut Context) {
        if self.state == RivalState::Escape || self.is_casting() || cx.steps() < self.mind.dodges_at
        {
            return;
        }
        let range = self.sight_range.min(DODGE_RANGE);
        let Some((caster, aside)) = senses::threat(&cx.view(), self.sight_angle / 2.0, range)
        else {
            return;
        };
        let aside = if senses::is_open(&cx.view(), aside) { aside } else { aside + 180.0 };
        self.mind.dodges_at = cx.steps() + steps(self.dodge_rest);
        self.blame(cx, caster);
        self.flee(Refuge::Aside(aside));
    }

    pub(super) fn take_cover(&mut self, cx: &mut Context, impact: &Impact) {
        self.blame(cx, impact.caster);
        self.mind.flanks_until = cx.steps() + COVER_STEPS + FLANK_STEPS;
        let source =
            cx.body_of(impact.caster).map_or(chest(cx.body()) - impact.way * KEEPS.1, chest);
        let open_ground = cx.body().xy()
            + impact.way.truncate().rotate(lengthdir(KEEPS.0, 65.0 * self.mind.side));
        self.flee(Refuge::Cover(senses::cover_from(&cx.view(), source).unwrap_or(open_ground)));
    }

    /// A spell gives the player away.
    fn blame(&mut self, cx: &Context, caster: Id) {
        if let Some(player) = cx.body_of(caster).filter(|_| cx.is(caster, Role::Hero)) {
            self.mind.notice(cx, player);
            self.mind.post = point_direction(cx.body().xy(), player.xy());
            self.mind.hunts_at = cx.steps();
        }
    }

    fn flee(&mut self, refuge: Refuge) {
        self.mind.refuge = refuge;
        self.enter(RivalState::Escape);
    }

    fn escape(&mut self, cx: &mut Context) -> DVec2 {
        match self.mind.refuge {
            Refuge::Aside(direction) if self.timer < DODGE_STEPS => {
                lengthdir(ESCAPE_PACE, direction)
            }
            Refuge::Cover(place)
                if self.timer < COVER_STEPS && place.distance(cx.body().xy()) < 12.0 =>
            {
                self.turn_to(cx, self.mind.post);
                DVec2::ZERO
            }
            Refuge::Cover(place) if self.timer < COVER_STEPS => {
                let direction = point_direction(cx.body().xy(), place);
                self.turn_to(cx, direction);
                self.mind.steer(cx, self.timer, direction) * ESCAPE_PACE
            }
            _ => {
                self.mind.refuge = Refuge::None;
                let knows_foe = self.mind.seen_at > 0 && self.remembers(cx);
                self.enter(if knows_foe { RivalState::Attack } else { RivalState::Wait });
                DVec2::ZERO
            }
        }
    }

    fn turn_to(&self, cx: &mut Context, direction: f64) {
        let (now, most) = (cx.body().direction(), self.turn_speed * STEP);
        cx.body_mut().set_direction(now + angle_difference(direction, now).clamp(-most, most));
    }
}
