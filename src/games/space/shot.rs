use super::Damage;
use super::damage::{AWAY, Team};
use super::plane::{self, Path};
use crate::prelude::*;

pub const DAMAGE: f64 = 10.0;
/// Pixels a second.
pub const SPEED: f64 = 320.0;
/// Seconds.
pub const LIFE: f64 = 5.0;
pub const MASS: f64 = 0.001;
/// Pixels.
pub const RADIUS: f64 = 3.0;
/// Seconds of its flight that its trail shows.
const TRAIL: f64 = 0.3;
/// The last seconds of its life, in which it fades.
const FADE: f64 = 0.2;

/// What a ship's `weapon` fires. It ends at the first asteroid or ship of another team that it meets.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Shot {
    /// Health that it takes.
    #[schemars(range(min = 0, max = 1_000_000))]
    damage: f64,
    /// Pixels a second along its `direction`, to which the speed of the ship that fired it is added.
    #[schemars(range(min = 0, max = 100_000))]
    launch_speed: f64,
    /// Seconds that it lasts.
    #[schemars(range(min = 0, max = 60))]
    life: f64,
    /// Sets the knock-back.
    #[schemars(range(min = 0, max = 1000))]
    mass: f64,
    /// The team that it passes through.
    team: Team,
    /// The ship that fired it.
    #[serde(skip_deserializing)]
    owner: Id,
    /// In steps.
    #[serde(skip_deserializing)]
    age: u32,
}

impl Default for Shot {
    fn default() -> Self {
        Self::new(DAMAGE, SPEED, LIFE, MASS)
    }
}

impl Shot {
    pub(super) fn new(damage: f64, launch_speed: f64, life: f64, mass: f64) -> Self {
        Self { damage, launch_speed, life, mass, team: AWAY.clone(), owner: Id::NOONE, age: 0 }
    }

    pub(super) fn fired_by(self, owner: Id, team: &Team) -> Self {
        Self { owner, team: team.clone(), ..self }
    }

    /// The ship that fired it.
    pub fn owner(&self) -> Id {
        self.owner
    }
}

impl Object for Shot {
    fn setup(shot: &mut Setup) {
        shot.color(palette::RED).spawned();
    }

    fn prepare(&self, body: &mut Body) {
        body.set_speed(self.launch_speed * STEP);
    }

    fn end_step(&mut self, cx: &mut Context) {
        self.age += 1;
        let hit = Path::flown(cx.body(), RADIUS).first_hit(cx, |id| self.team.can_hit(cx, id));
        if let Some((target, place)) = hit {
            let impulse = plane::velocity(cx.body()) * self.mass;
            Damage::new(target, self.damage, self.owner).striking(place, impulse).deal(cx);
        }
        if hit.is_some() || self.age >= steps(self.life) {
            cx.destroy();
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let (body, age) = (cx.body(), f64::from(self.age) * STEP);
        let head = plane::lifted(body.xy());
        let behind = |seconds: f64| head - plane::velocity(body).extend(0.0) * seconds.min(age);
        if !canvas.may_show(Bounds::between(head, behind(TRAIL)).grown(16.0)) {
            return;
        }
        // A heavier blow looks heavier.
        let width = RADIUS * (self.damage / DAMAGE).sqrt().clamp(0.8, 2.0);
        canvas.set_blend(Blend::Add).set_alpha((self.life - age) / FADE).set_color(body.color);
        canvas.ribbon(&[head, behind(TRAIL)], [1.5 * width, 0.0], [0.75, 0.0]);
        canvas.billboard("glow", 0, head, 7.0 * width);
        canvas.set_color(body.color.merge(palette::PAPER, 0.7));
        canvas.ribbon(&[head, behind(0.05)], [width, 0.4 * width], [1.0, 0.5]).dot(head, width);
    }
}
