//! The rival: its properties and events here, and its decisions in `mind`.

mod mind;

use super::Wizard;
use super::figure::Pose;
use super::legs::Legs;
use super::spell::Impact;
use super::staff::Staff;
use super::{DEATH_STEPS, HEIGHT, WIDTH, chest};
use crate::games::common::FANFARE;
use crate::prelude::*;
use mind::Mind;

/// Pixels a step at which a hit knocks it back, and the steps that it reels.
const KNOCKBACK: f64 = 4.0;
const REEL_STEPS: u32 = 20;
const HIT_POINTS: u32 = 100;
const KILL_POINTS: u32 = 500;

const YELP: Sound = Sound::pulse(520.0, 0.25).slide_to(240.0).lasting(0.22);
const WAIL: Sound =
    Sound::pulse(620.0, 0.25).slide_to(70.0).vibrato(1.5, 12.0).lasting(0.9).hold(0.5);
const SPIRIT: Burst = Burst::new(24)
    .towards(DVec3::Z, 40.0)
    .radius(14.0)
    .speed(30.0, 110.0)
    .size(9.0, 2.0)
    .life(1.3)
    .sprite("spark")
    .additive();

/// A wizard who fights back. The room is won when every rival is dead.
///
/// Its vars include `state`: `wait`, `attack`, `escape`, `die` or `dead`. `health` counts down.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rival {
    /// The damage that it can still take.
    #[schemars(range(min = 1, max = 20))]
    health: u32,
    /// Pixels a second. It escapes half as fast again.
    #[schemars(range(min = 0, max = 2000))]
    walk_speed: f64,
    /// Degrees a second.
    #[schemars(range(min = 0, max = 1440))]
    turn_speed: f64,
    /// Seconds that a spell takes to make. It stands still for them, and cannot dodge.
    #[schemars(range(min = 0, max = 10))]
    cast_time: f64,
    /// About how many seconds it circles between spells.
    #[schemars(range(min = 0, max = 60))]
    rest_time: f64,
    /// How far it sees, in pixels.
    #[schemars(range(min = 0, max = 10_000))]
    sight_range: f64,
    /// The width of the cone that it sees, in degrees.
    #[schemars(range(min = 0, max = 360))]
    sight_angle: f64,
    /// The share of the player's motion that it allows for in aiming.
    #[schemars(range(min = 0, max = 1))]
    foresight: f64,
    /// Seconds after one dodge until it can make another.
    #[schemars(range(min = 0, max = 3600))]
    dodge_rest: f64,
    /// Seconds that it goes on shooting at the place where it lost sight of the player.
    #[schemars(range(min = 0, max = 60))]
    memory: f64,
    /// Seconds that it waits before it first goes looking for the player.
    #[schemars(range(min = 0, max = 86_400))]
    patience: f64,
    /// What it casts.
    spell: PrefabName,
    /// What it is doing.
    #[serde(skip_deserializing)]
    state: RivalState,
    /// Steps since it began to.
    #[serde(skip_deserializing)]
    timer: u32,
    #[serde(skip_deserializing)]
    full_health: u32,
    /// Steps left of reeling from a hit.
    #[serde(skip_deserializing)]
    reel: u32,
    #[serde(skip_deserializing)]
    mind: Mind,
    #[serde(skip_deserializing)]
    legs: Legs,
    #[serde(skip_deserializing)]
    staff: Staff,
}

/// What a rival is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RivalState {
    /// Looking out for the player, or looking for them.
    Wait,
    /// Circling and casting.
    Attack,
    /// Dodging a spell, or running for cover.
    Escape,
    /// Falling over.
    Die,
    /// Lying still.
    Dead,
}

impl Default for Rival {
    fn default() -> Self {
        Self {
            health: 2,
            walk_speed: 80.0,
            turn_speed: 80.0,
            cast_time: 47.0 * STEP,
            rest_time: 1.5,
            sight_range: 900.0,
            sight_angle: 120.0,
            foresight: 0.0,
            dodge_rest: 2.5,
            memory: 3.0,
            patience: 20.0,
            spell: "spell".into(),
            state: RivalState::Wait,
            timer: 0,
            full_health: 0,
            reel: 0,
            mind: Mind::default(),
            legs: Legs::default(),
            staff: Staff::default(),
        }
    }
}

impl Rival {
    /// What it is doing.
    pub fn state(&self) -> RivalState {
        self.state
    }

    /// The health that it has left, and that it began with.
    pub(super) fn health(&self) -> (u32, u32) {
        (self.health, self.full_health)
    }

    /// Whether a spell of its is about to appear.
    pub fn is_casting(&self) -> bool {
        self.staff.is_casting()
    }

    fn enter(&mut self, state: RivalState) {
        (self.state, self.timer) = (state, 0);
        self.staff.interrupt();
    }

    fn die(&mut self, cx: &mut Context) {
        self.health = 0;
        cx.body_mut().mask = None;
        cx.sound(WAIL);
        cx.burst(SPIRIT.tint(self.staff.magic), chest(cx.body()));
        self.enter(RivalState::Die);
    }

    fn finish_dying(&mut self, cx: &mut Context) {
        self.enter(RivalState::Dead);
        // In a trade of last blows, the player loses.
        let is_trade = cx.each::<Wizard>().any(|(_, _, wizard)| !wizard.is_alive());
        if !is_trade && cx.each::<Self>().all(|(_, _, other)| other.state == RivalState::Dead) {
            cx.sound_everywhere(FANFARE);
            cx.win();
        }
    }
}

impl Object for Rival {
    fn setup(rival: &mut Setup) {
        rival.mask_circle(WIDTH).height(HEIGHT).color(Color::hex(0x5fd04f)).on_ground().falls();
    }

    fn create(&mut self, cx: &mut Context) {
        (self.full_health, self.mind) = (self.health, Mind::new(cx, self.patience));
        (self.staff, self.legs.is_grounded) = (Staff::new(cx, &self.spell), true);
    }

    fn step(&mut self, cx: &mut Context) {
        (self.timer, self.reel) = (self.timer.saturating_add(1), self.reel.saturating_sub(1));
        let way = match self.state {
            RivalState::Die if self.timer >= DEATH_STEPS => return self.finish_dying(cx),
            RivalState::Die | RivalState::Dead => DVec2::ZERO,
            _ => self.think(cx),
        };
        self.legs.walk(cx, way * self.walk_speed * STEP);
    }

    fn message(&mut self, cx: &mut Context, message: &Message) {
        let Some(impact) = message.get::<Impact>().filter(|_| self.health > 0) else { return };
        self.health = self.health.saturating_sub(impact.damage);
        self.legs.shove(impact.way.truncate() * KNOCKBACK);
        if cx.hero() == Some(impact.caster) {
            cx.add_score(if self.health == 0 { KILL_POINTS } else { HIT_POINTS });
        }
        if self.health == 0 {
            return self.die(cx);
        }
        self.reel = REEL_STEPS;
        cx.sound(YELP);
        self.take_cover(cx, impact);
    }

    fn outside_room(&mut self, cx: &mut Context) {
        if self.health > 0 {
            self.die(cx);
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let walking = Pose::walking(&self.legs, canvas.time());
        let pose = match self.state {
            RivalState::Die => Pose::dying(f64::from(self.timer) / f64::from(DEATH_STEPS)),
            RivalState::Dead => Pose::dying(1.0),
            _ if cx.outcome() == Outcome::Lost => walking.cheering(canvas.time()),
            _ => self.staff.pose(walking).reeling(f64::from(self.reel) / f64::from(REEL_STEPS)),
        };
        pose.draw(cx.body(), &self.legs, self.staff.magic, canvas);
    }

    /// Its cone of sight.
    fn draw_debug(&self, cx: &View, canvas: &mut Canvas) {
        let eye = chest(cx.body());
        for side in [-0.5, 0.5].into_iter().filter(|_| self.health > 0) {
            let edge = lengthdir(self.sight_range, cx.body().direction() + side * self.sight_angle);
            canvas.set_color(palette::LEMON).line(eye, eye + edge.extend(0.0), 1.0);
        }
    }
}
