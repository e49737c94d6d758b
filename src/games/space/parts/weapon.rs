use super::super::damage::Team;
use super::super::plane::{self, Path};
use super::super::show::Beam;
use super::super::{Damage, Shot, shot};
use super::Pilot;
use crate::prelude::*;

/// Seconds between shots, unless the room says.
const PLAYER_DELAY: f64 = 0.1;
const AI_DELAY: f64 = 1.0;

const PEW: Sound = Sound::pulse(1500.0, 0.25).slide_to(380.0).lasting(0.09).volume(0.4);
const AI_PEW: Sound = Sound::saw(620.0).slide_to(170.0).lasting(0.14).volume(0.5);
const SCATTER: Sound = Sound::noise(6000.0).slide_to(900.0).lasting(0.16).volume(0.7).with(&PEW);
const ZAP: Sound = Sound::saw(1900.0).slide_to(500.0).vibrato(3.0, 45.0).lasting(0.22).volume(0.6);
const RELOADED: Sound = Sound::square(520.0).notes(&[0, 7]).lasting(0.08).volume(0.35);

/// What a weapon fires.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    /// A `shot`, which takes time to arrive.
    Projectile,
    /// A ray that hits at once.
    Beam,
}

/// A gun that fires straight ahead. It never runs out of magazines.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Weapon {
    /// What it fires.
    kind: Kind,
    /// Shots between reloads.
    #[schemars(range(min = 1, max = 1000))]
    magazine: u32,
    /// Seconds to reload. If above 0, a reload also ends a burst.
    #[schemars(range(min = 0, max = 3600))]
    reload: f64,
    /// Seconds between shots: 0.1, or 1 for an AI.
    #[schemars(range(min = 0, max = 3600))]
    delay: Option<f64>,
    /// Degrees that a pellet may stray, either way.
    #[schemars(range(min = 0, max = 180))]
    spread: f64,
    /// Shots for one pull of the trigger.
    #[schemars(range(min = 1, max = 1000))]
    burst: u32,
    /// Damage from each pellet.
    #[schemars(range(min = 0, max = 1_000_000))]
    damage: f64,
    /// Projectiles or beams in each shot.
    #[schemars(range(min = 1, max = 32))]
    pellets: u32,
    /// A projectile's speed in pixels a second, to which the ship's own is added.
    #[schemars(range(min = 1, max = 100_000))]
    shot_speed: f64,
    /// Seconds that a projectile lasts.
    #[schemars(range(min = 0, max = 60))]
    shot_life: f64,
    /// A pellet's mass, which sets the knock-back.
    #[schemars(range(min = 0, max = 1000))]
    shot_mass: f64,
    /// Pixels that a beam reaches.
    #[schemars(range(min = 1, max = 10_000))]
    reach: f64,
    /// Shots fired from this magazine.
    #[serde(skip_deserializing)]
    spent: u32,
    #[serde(skip_deserializing)]
    burst_left: u32,
    /// Steps until it can fire.
    #[serde(skip_deserializing)]
    wait: u32,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            kind: Kind::Projectile,
            magazine: 1,
            reload: 0.0,
            delay: None,
            spread: 10.0,
            burst: 1,
            damage: shot::DAMAGE,
            pellets: 1,
            shot_speed: shot::SPEED,
            shot_life: shot::LIFE,
            shot_mass: shot::MASS,
            reach: 400.0,
            spent: 0,
            burst_left: 0,
            wait: 0,
        }
    }
}

impl Weapon {
    /// Settles the defaults that depend on the pilot.
    pub fn fit(&mut self, pilot: Option<Pilot>) {
        self.delay.get_or_insert(if pilot == Some(Pilot::Ai) { AI_DELAY } else { PLAYER_DELAY });
    }

    /// Runs for a step, and says whether it fired.
    pub fn run(&mut self, cx: &mut Context, team: &Team, trigger: bool) -> bool {
        self.wait = self.wait.saturating_sub(1);
        if self.wait > 0 {
            return false;
        }
        if self.spent == self.magazine {
            self.spent = 0;
            if cx.is(cx.id(), Role::Hero) {
                cx.sound(RELOADED);
            }
        }
        if trigger && self.burst_left == 0 {
            self.burst_left = self.burst;
        }
        if self.burst_left == 0 {
            return false;
        }
        (0..self.pellets).for_each(|_| self.fire_pellet(cx, team));
        cx.sound(self.sound(cx));
        self.spend_a_shot();
        true
    }

    /// The speed that a shot must be led by; none for a beam.
    pub fn shot_speed(&self) -> Option<f64> {
        (self.kind == Kind::Projectile).then_some(self.shot_speed)
    }

    /// The shots left, and those of a full magazine.
    pub fn rounds(&self) -> (u32, u32) {
        (self.magazine - self.spent, self.magazine)
    }

    /// How far a reload has got, from 0 to 1.
    pub fn reloading(&self) -> Option<f64> {
        let whole = f64::from(steps(self.reload).max(self.wait).max(1));
        (self.spent == self.magazine).then(|| 1.0 - f64::from(self.wait) / whole)
    }

    fn spend_a_shot(&mut self) {
        self.burst_left -= 1;
        self.spent += 1;
        self.wait = steps(self.delay.unwrap_or_default());
        if self.spent == self.magazine && self.reload > 0.0 {
            self.burst_left = 0;
            self.wait = self.wait.max(steps(self.reload));
        } else if self.spent == self.magazine {
            self.spent = 0;
        }
    }

    fn fire_pellet(&self, cx: &mut Context, team: &Team) {
        let ship = *cx.body();
        let aim = lengthdir(1.0, ship.angle + cx.random_range(-self.spread, self.spread));
        let muzzle = plane::attached(&ship, DVec2::X * plane::radius(&ship));
        if self.kind == Kind::Beam {
            return self.fire_beam(cx, team, muzzle, aim);
        }
        let shot = Shot::new(self.damage, self.shot_speed, self.shot_life, self.shot_mass);
        cx.create_with(shot.fired_by(cx.id(), team), muzzle.extend(0.0), |body| {
            plane::set_velocity(body, aim * self.shot_speed + plane::velocity(&ship));
            body.color = ship.color;
        });
    }

    fn fire_beam(&self, cx: &mut Context, team: &Team, muzzle: DVec2, aim: DVec2) {
        let end = muzzle + aim * self.reach;
        let hit = Path::line(muzzle, end, shot::RADIUS).first_hit(cx, |id| team.can_hit(cx, id));
        Beam::show(cx, muzzle, hit.map_or(end, |(_, place)| place));
        if let Some((target, place)) = hit {
            let impulse = aim * self.shot_speed * self.shot_mass;
            Damage::new(target, self.damage, cx.id()).striking(place, impulse).deal(cx);
        }
    }

    fn sound(&self, cx: &Context) -> Sound {
        match self.kind {
            Kind::Beam => ZAP,
            Kind::Projectile if self.pellets > 1 => SCATTER,
            // A little variety keeps a long burst from droning.
            Kind::Projectile if cx.is(cx.id(), Role::Hero) => {
                PEW.transposed((self.spent % 3).into())
            }
            Kind::Projectile => AI_PEW,
        }
    }
}
