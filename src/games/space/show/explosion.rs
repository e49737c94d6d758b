use super::super::plane;
use super::noise;
use crate::prelude::*;

/// Steps that its light lasts after each blast.
const GLOW: u32 = 24;
/// A ship with a larger radius than this goes up in a string of blasts, in pixels.
const LARGE: f64 = 30.0;
const STRING: u32 = 7;
/// Steps between the blasts of a string.
const INTERVAL: u32 = 7;

const THUMP: Sound = Sound::sine(120.0).slide_to(28.0).lasting(0.45).volume(1.6);
const BOOM: Sound = Sound::noise(4200.0)
    .slide_to(400.0)
    .low_pass(6000.0, 250.0)
    .lasting(0.8)
    .volume(1.8)
    .with(&THUMP);
const CRUMBLE: Sound = Sound::noise(1100.0).slide_to(200.0).low_pass(3000.0, 400.0).lasting(0.5);

const FLAMES: &[Color] =
    &[palette::PAPER, palette::LEMON, palette::GOLD, palette::ORANGE, palette::RED, palette::WINE];
const FIRE: Burst = Burst::new(6).sprite("fireball").drag(3.0).life(0.85);
const EMBERS: Burst = Burst::new(28).drag(2.2).size(3.5, 1.0).life(1.1).colors(FLAMES).additive();
const SHOCKWAVE: Burst = Burst::new(1).sprite("shockwave").speed(0.0, 0.0).life(0.5).additive();
const DUST: Burst = Burst::new(9).sprite("puff").drag(3.0).life(0.8).spin(90.0);
const SHARDS: Burst = Burst::new(12)
    .sprite("wedge")
    .speed(30.0, 120.0)
    .drag(1.2)
    .size(6.0, 2.0)
    .spin(700.0)
    .life(1.5);

/// The end of a ship. It hurts nothing.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Explosion {
    /// Blasts still to come.
    #[serde(skip_deserializing)]
    blasts: u32,
}

impl Explosion {
    /// Blows up the ship that `cx` is.
    pub fn of_ship(cx: &mut Context) {
        let ship = *cx.body();
        if cx.role_of(cx.id()) == Some(Role::Hero) {
            cx.flash(palette::PAPER, 1.0, 0.5);
            cx.shake(1.0, 0.8);
        }
        let blasts = if plane::radius(&ship) > LARGE { STRING } else { 1 };
        cx.create_with(Self { blasts }, ship.position(), |body| {
            plane::set_radius(body, plane::radius(&ship));
            body.set_velocity(ship.velocity() / 2.0);
            body.color = ship.color;
        });
    }

    /// Crumbles the asteroid that `cx` is.
    pub fn of_rock(cx: &mut Context) {
        let (rock, size) = (*cx.body(), plane::radius(cx.body()));
        let dust = DUST.radius(size / 2.0).speed(size, 2.5 * size).size(0.7 * size, 1.1 * size);
        cx.burst(dust.tint(rock.color.merge(palette::DUSK, 0.5)), rock.centre());
        cx.burst(SHARDS.radius(size / 2.0).tint(rock.color), rock.centre());
        cx.sound(CRUMBLE.volume(1.5));
    }

    fn blast(&mut self, cx: &mut Context) {
        self.blasts = self.blasts.saturating_sub(1);
        let (body, mut size) = (*cx.body(), plane::radius(cx.body()));
        let mut at = body.centre();
        if self.blasts > 0 {
            at += lengthdir(size, 360.0 * noise([cx.id().number(), self.blasts, 0])).extend(0.0);
            size /= 2.5;
        }
        let drift = plane::velocity(&body).extend(0.0);
        cx.burst(FIRE.speed(1.5 * size, 6.0 * size).size(3.0 * size, 4.2 * size).moving(drift), at);
        cx.burst(EMBERS.speed(4.0 * size, 16.0 * size).moving(drift), at);
        cx.burst(SHARDS.tint(body.color).moving(drift), at);
        cx.burst(SHOCKWAVE.size(2.0 * size, 11.0 * size).tint(palette::PEACH), at);
        cx.sound(BOOM.transposed(4.0 - size / 4.0));
        if cx.camera().screen(at).is_some() {
            cx.shake(size / 40.0, 0.3);
        }
        cx.body_mut().set_alarm(Alarm::A0, if self.blasts > 0 { INTERVAL } else { GLOW });
    }
}

impl Object for Explosion {
    fn setup(explosion: &mut Setup) {
        explosion.spawned();
    }

    fn prepare(&self, body: &mut Body) {
        plane::set_radius(body, plane::radius(body).min(256.0));
    }

    fn create(&mut self, cx: &mut Context) {
        self.blast(cx);
    }

    fn alarm(&mut self, cx: &mut Context, _: Alarm) {
        if self.blasts > 0 { self.blast(cx) } else { cx.destroy() }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let (body, size) = (cx.body(), plane::radius(cx.body()));
        let left = f64::from(body.alarm(Alarm::A0).unwrap_or(0)) / f64::from(GLOW);
        let above = body.centre() + DVec3::Z * 2.0 * size;
        canvas.light(above, palette::ORANGE, 14.0 * size, 1.6 * left);
        canvas.set_blend(Blend::Add).set_color(palette::GOLD).set_alpha(left * left);
        canvas.billboard("glow", 0, above, 10.0 * size);
    }
}
