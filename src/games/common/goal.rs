use std::sync::LazyLock;

use super::FANFARE;
use super::may_show;
use crate::prelude::*;

/// Seconds between reminders to a hero who comes too early.
const REMINDER_GAP: f64 = 1.5;
/// Seconds from one twirl to the next, and the length of one.
const TWIRL_GAP: f64 = 2.0;
const TWIRL: f64 = 0.6;
/// Pixels.
const BEAM_HEIGHT: f64 = 96.0;

const OPENING: Sound =
    Sound::triangle(523.0).notes(&[0, 4, 7, 12, 16, 19, 24, 24]).lasting(0.7).hold(0.6).after(0.2);
const SHUT: Sound = Sound::square(147.0).notes(&[0, -3]).lasting(0.2).hold(0.6).volume(0.6);
const STARS: Burst = Burst::new(28)
    .sprite("star")
    .speed(50.0, 130.0)
    .drag(2.0)
    .gravity(90.0)
    .size(7.0, 3.0)
    .spin(300.0)
    .life(1.3)
    .colors(&[palette::LEMON, palette::GOLD, palette::ORANGE]);
const MOTES: Burst =
    Burst::new(1).ring().radius(9.0).speed(0.0, 2.0).gravity(-50.0).life(1.3).colors(&[
        palette::PAPER,
        palette::LEMON,
        palette::GOLD,
    ]);

static PLINTH: LazyLock<Model> = LazyLock::new(|| {
    let mut plinth = Model::builder();
    plinth
        .set_steps(8)
        .set_color(palette::SLATE)
        .cylinder(dvec3(-13.0, -13.0, 0.0), dvec3(13.0, 13.0, 1.5));
    plinth
        .set_color(palette::MIST)
        .cylinder(dvec3(-10.5, -10.5, 0.0), dvec3(10.5, 10.5, 2.5))
        .faceted()
        .build()
});

/// A five-pointed star, upright and facing +x.
static STAR: LazyLock<Model> = LazyLock::new(|| {
    let point = |i: u32| {
        let at =
            lengthdir(if i.is_multiple_of(2) { 10.0 } else { 4.6 }, 90.0 + 36.0 * f64::from(i));
        dvec3(0.0, at.x, -at.y)
    };
    let mut star = Model::builder();
    for (i, side) in (0..10).flat_map(|i| [(i, 3.2), (i, -3.2)]) {
        star.polygon(&[DVec3::X * side, point(i), point(i + 1)]);
    }
    star.build()
});

/// A hero who touches it wins, once every gem has been taken. Its var `open` says whether they have.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Goal {
    #[serde(skip_deserializing)]
    open: bool,
}

impl Object for Goal {
    fn setup(goal: &mut Setup) {
        goal.mask_circle(20).height(28.0).role(Role::Goal).collides_with(Role::Hero);
    }

    fn room_start(&mut self, cx: &mut Context) {
        self.open = !cx.instance_exists(Role::Collectable);
    }

    fn collision(&mut self, cx: &mut Context, _hero: Id) {
        let (left, above) =
            (cx.instance_number(Role::Collectable), cx.body().centre() + DVec3::Z * 16.0);
        if left == 0 && cx.outcome() == Outcome::Playing {
            cx.win();
            cx.sound_everywhere(FANFARE);
            cx.burst(STARS, above);
            cx.flash(palette::LEMON, 0.5, 0.3);
        } else if left > 0 && cx.body().alarm(Alarm::A0).is_none() {
            cx.body_mut().set_alarm(Alarm::A0, steps(REMINDER_GAP));
            cx.sound(SHUT);
            cx.float_text(&format!("{left} MORE"), above, palette::AQUA);
        }
    }

    fn end_step(&mut self, cx: &mut Context) {
        let was_open = std::mem::replace(&mut self.open, !cx.instance_exists(Role::Collectable));
        if self.open && !was_open {
            cx.sound_everywhere(OPENING);
            cx.burst(STARS.count(12), cx.body().centre());
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        if !may_show(cx, canvas, BEAM_HEIGHT) {
            return;
        }
        let (foot, time) = (cx.body().position(), cx.seconds());
        if cx.body().sprite.is_some() {
            return cx.draw_self(canvas);
        }
        let won_for = cx
            .ended_at()
            .filter(|_| cx.outcome() == Outcome::Won)
            .map_or(0.0, |end| time - f64::from(end) * STEP);
        let star = foot + DVec3::Z * (18.0 + 1.5 * dsin(time * 150.0) + (won_for * 40.0).min(18.0));
        let color = if self.open { palette::GOLD } else { palette::CLAY };
        // It faces the camera and rocks. Once open, it twirls now and then.
        let to_eye = (canvas.camera().position - star).normalize_or_zero();
        let twirl = if self.open { 360.0 * (time % TWIRL_GAP / TWIRL).min(1.0) } else { 0.0 };
        canvas.translate(foot).model(&PLINTH).identity();
        canvas.rotate_z(25.0 * dsin(time * 120.0) + twirl).rotate_y(50.0 * to_eye.z);
        canvas.rotate_z(point_direction(DVec2::ZERO, to_eye.truncate())).translate(star);
        canvas.set_color(color.tinted(cx.body().color)).model(&STAR).identity();
        canvas.decal("halo", foot + DVec3::Z * 2.5, DVec3::Z, 8.5);
        if self.open {
            cx.draw_stream(canvas, &MOTES, foot, 12.0);
            canvas.light(star, palette::GOLD, 80.0, 0.35).set_blend(Blend::Add);
            canvas.set_alpha(0.5).billboard("glow", 0, star - to_eye * 6.0, 44.0);
            canvas.ribbon(&[foot, foot + DVec3::Z * BEAM_HEIGHT], [16.0, 12.0], [0.6, 0.0]);
        }
    }
}
