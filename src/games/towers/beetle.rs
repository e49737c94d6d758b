use std::sync::LazyLock;

use super::sculpt::Sculpt;
use super::{Climber, DUST, falling, has_fallen_out, may_show};
use crate::games::common::draw_shadow;
use crate::prelude::palette::*;
use crate::prelude::*;

/// How far below its top a climber's feet may have been and still stomp it, in pixels.
const STOMP_DEPTH: f64 = 6.0;
/// The highest step that it walks up or down, in pixels.
const STEP_UP: f64 = 4.0;
/// Seconds that it lies flat before it vanishes, if it does not revive.
const LINGER: f64 = 0.5;

const SQUISH: Sound = Sound::square(520.0).slide_to(130.0).lasting(0.12).with(&REBOUND);
const REBOUND: Sound = Sound::triangle(300.0).slide_to(900.0).lasting(0.16).after(0.06);

static SHELL: LazyLock<Model> = LazyLock::new(|| {
    let mut beetle = Model::builder();
    beetle.set_steps(8).ball(RED, [-1.0, 1.2, 5.5], [7.0, 5.8, 5.5]).set_steps(6);
    beetle.ball(INK, [0.8, 3.6, 9.3], [1.9, 1.7, 1.2]).ball(INK, [-4.2, 4.2, 7.8], [1.7, 1.6, 1.4]);
    beetle.ball(PAPER, [8.2, 2.0, 6.6], [1.7, 1.7, 2.0]).ball(
        INK,
        [9.4, 1.8, 6.5],
        [0.8, 0.9, 1.1],
    );
    beetle.ball(GOLD, [10.2, 2.2, 2.8], [2.2, 0.8, 0.8]).mirror();
    beetle.ball(NIGHT, [6.0, 0.0, 4.6], [3.6, 4.2, 3.4]);
    beetle.ball(NIGHT, [-1.0, 0.0, 5.6], [7.0, 0.8, 5.6]).build()
});
static FOOT: LazyLock<Model> = LazyLock::new(|| {
    Model::builder().set_steps(4).ball(INK, [0.0, 0.0, 1.2], [1.5, 2.2, 1.4]).build()
});

/// Walks along its `direction`, and turns back at a wall, a drop or the end of its range. It hurts
/// a climber who walks into it, and is flattened by one who lands on it. Its var `flat` says so.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Beetle {
    /// Its speed, in pixels a second.
    #[schemars(range(min = 0, max = 600))]
    pace: f64,
    /// The farthest that it walks either way from its start, in pixels.
    #[schemars(range(min = 0, max = 1_000_000))]
    range: Option<f64>,
    /// How high it throws a climber who stomps it, in pixels.
    #[schemars(range(min = 0, max = 1000))]
    bounce: f64,
    /// How long it stays flat, in seconds. Left out, a stomp is the end of it.
    #[schemars(range(min = 0.5, max = 600))]
    revives: Option<f64>,
    /// Whether it has been stomped.
    #[serde(skip_deserializing)]
    flat: bool,
    #[serde(skip_deserializing)]
    walked: f64,
    #[serde(skip_deserializing)]
    fall: f64,
    #[serde(skip)]
    turning: f64,
}

impl Default for Beetle {
    fn default() -> Self {
        Self {
            pace: 36.0,
            range: None,
            bounce: 48.0,
            revives: None,
            flat: false,
            walked: 0.0,
            fall: 0.0,
            turning: 0.0,
        }
    }
}

impl Beetle {
    fn walk(&mut self, cx: &mut Context) {
        let (direction, stride) = (cx.body().direction(), self.pace * STEP);
        let toes = cx.body().centre() + lengthdir(6.0 + stride, direction).extend(0.0);
        let floor = cx.cast_ray(
            Ray::new(toes, DVec3::NEG_Z),
            cx.body().height / 2.0 + 2.0 * STEP_UP,
            Target::SOLID,
        );
        let is_at_end = floor.is_none() || self.range.is_some_and(|range| self.walked >= range);
        let motion = Motion::by(lengthdir(stride, direction).extend(0.0)).stepping_up(STEP_UP);
        if is_at_end || cx.move_and_collide(motion).wall.is_some() {
            cx.body_mut().set_direction(direction + 180.0);
            (self.walked, self.turning) = (-self.walked, 180.0);
        } else {
            self.walked += stride;
        }
    }
}

impl Object for Beetle {
    fn setup(beetle: &mut Setup) {
        beetle.mask_circle(14).height(11.0).collides_with_object::<Climber>();
    }

    fn route(&self, body: &Body) -> Vec<DVec3> {
        let way = self.range.map(|range| lengthdir(range, body.direction()).extend(0.0));
        way.map_or_else(Vec::new, |way| vec![body.position() - way, body.position() + way])
    }

    fn step(&mut self, cx: &mut Context) {
        self.turning = approach(self.turning, 0.0, 15.0);
        let landed = cx.move_and_collide(DVec3::Z * falling(self.fall)).floor.is_some();
        self.fall = if landed { 0.0 } else { falling(self.fall) };
        if has_fallen_out(&cx.view()) {
            cx.destroy();
        } else if landed && !self.flat && self.pace > 0.0 {
            self.walk(cx);
        }
    }

    fn collision(&mut self, cx: &mut Context, other: Id) {
        let Some(climber) = cx.body_of(other).filter(|_| !self.flat) else { return };
        if climber.zprevious.max(climber.z) < cx.body().top() - STOMP_DEPTH {
            return cx.with::<Climber>(other, Climber::hurt);
        }
        let rise = cx.body().top() + self.bounce - climber.z;
        cx.with::<Climber>(other, |climber, _| climber.launch(rise));
        self.flat = true;
        cx.body_mut().set_alarm(Alarm::A0, steps(self.revives.unwrap_or(LINGER)));
        cx.sound(SQUISH);
        cx.burst(DUST.sprite("star").speed(50.0, 80.0).tint(LEMON), cx.body().centre());
        cx.shake(0.15, 0.12);
    }

    fn alarm(&mut self, cx: &mut Context, alarm: Alarm) {
        // It does not get up under a climber's feet.
        if self.revives.is_some() && cx.distance_to_object(Role::Hero).is_some_and(|gap| gap < 8.0)
        {
            return cx.body_mut().set_alarm(alarm, 10);
        }
        self.flat = false;
        cx.burst(DUST, cx.body().centre());
        if self.revives.is_none() {
            cx.destroy();
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        if !may_show(cx, canvas, 8.0) {
            return;
        }
        let body = cx.body();
        let is_stirring =
            self.revives.is_some() && body.alarm(Alarm::A0).is_some_and(|left| left < 40);
        let gait =
            if self.flat && !is_stirring { 0.0 } else { cx.seconds() * (300.0 + self.pace * 22.0) };
        let size = if self.flat { dvec3(1.25, 1.25, 0.28) } else { DVec3::ONE };
        draw_shadow(cx, canvas, 9.0);
        canvas
            .set_color(body.color)
            .scale(size * dvec3(body.xscale, body.yscale, body.height / 11.0));
        canvas.rotate_z(body.direction() + self.turning).translate(body.position());
        canvas.nested(|shell| _ = shell.rotate_x(5.0 * dsin(gait)).model(&SHELL));
        for (x, side) in [-4.5, 0.0, 4.5].into_iter().flat_map(|x| [(x, -1.0), (x, 1.0)]) {
            let at = dvec3(x + 1.6 * side * dsin(gait + x * 40.0), 6.2 * side, 0.0);
            canvas.nested(|foot| _ = foot.translate(at).model(&FOOT));
        }
    }
}
