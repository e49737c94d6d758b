use std::sync::LazyLock;

use super::UNIT;
use super::flight::{GRAVITY, Throw};
use crate::prelude::*;

/// The smallest and largest size in the easiest round and in the hardest, in units.
const SIZES: [[f64; 2]; 2] = [[2.0, 3.0], [1.0, 1.8]];
/// Its thickness, as a share of its width.
const THICKNESS: f64 = 0.2;
/// Degrees that it is always tipped towards the eye, so that it is never seen edge on.
const TIP: f64 = 32.0;
/// View pixels beyond its edge at which a shot still counts.
const GRACE: f64 = 4.0;

/// The red, green and blue that score, and the colour of the palette that shows them.
const COLORS: [([f64; 3], Color); 9] = [
    ([0.0, 0.0, 0.0], palette::NIGHT),
    ([0.0, 0.0, 1.0], palette::BLUE),
    ([0.0, 1.0, 1.0], palette::AQUA),
    ([0.5, 0.5, 0.5], palette::STONE),
    ([0.0, 1.0, 0.0], palette::GRASS),
    ([1.0, 0.0, 1.0], palette::PINK),
    ([1.0, 0.0, 0.0], palette::RED),
    ([1.0, 1.0, 1.0], palette::PAPER),
    ([1.0, 1.0, 0.0], palette::GOLD),
];

const CRACK: Sound = Sound::noise(9000.0).lasting(0.18).after(0.04).with(&PING);
const PING: Sound =
    Sound::pulse(1047.0, 0.25).notes(&[0, 7, 12]).lasting(0.18).volume(0.6).after(0.05);
const SHARDS: Burst =
    Burst::new(16).sprite("wedge").spin(900.0).speed(30.0, 110.0).gravity(9.8 * UNIT).life(1.3);
const SMOKE: Burst = Burst::new(7).sprite("puff").speed(15.0, 55.0).drag(5.0).life(0.5);

/// A stepped dome 1 across, in shades that take any tint.
static DOME: LazyLock<Model> = LazyLock::new(|| {
    let mut dome = Model::builder();
    for (radius, top, shade) in [(0.5, 0.0, 0xd8d8e4), (0.39, 0.06, 0xffffff), (0.2, 0.1, 0xb4b4c8)]
    {
        dome.set_steps(16).set_color(Color::hex(shade));
        dome.cylinder(dvec3(-radius, -radius, -0.08), dvec3(radius, radius, top));
    }
    dome.build()
});

/// A clay disk. A `disk_launcher` throws it, and deactivates it when it is hit or has fallen.
///
/// Its vars include `rgb` (three numbers from 0 to 1), `size` (pixels across) and `launch_speed`
/// (pixels a second).
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Disk {
    /// Its red, green and blue, each from 0 to 1.
    #[serde(skip_deserializing)]
    rgb: [f64; 3],
    /// Its width in pixels.
    #[serde(skip_deserializing)]
    size: f64,
    /// Its speed as it left the trap, in pixels a second.
    #[serde(skip_deserializing)]
    launch_speed: f64,
    /// Its place in the round, from 0.
    #[serde(skip_deserializing)]
    pub(super) number: u32,
}

impl Object for Disk {
    fn setup(disk: &mut Setup) {
        disk.mask_circle(UNIT as u32).spawned();
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let body = cx.body();
        let past = |steps: f64| {
            body.centre() - (body.velocity() + DVec3::Z * GRAVITY * steps / 2.0) * steps
        };
        let flown = body.start.distance(body.position()) / body.velocity().length().max(1.0);
        let trail = [0.0, 0.33, 0.67, 1.0].map(|share| past(share * flown.min(14.0)));
        canvas.ground_shadow(body.position(), self.size / 2.0).set_fog(false);
        canvas.set_color(body.color.merge(palette::PAPER, 0.6)).ribbon(
            &trail,
            [self.size * 0.4, 0.0],
            [0.6, 0.0],
        );

        canvas.scale(DVec3::splat(self.size));
        let (bank, tip, heading) = attitude(body, cx.camera());
        canvas.rotate_y(tip).rotate_x(bank).rotate_z(heading).translate(body.centre());
        canvas.set_lighting(false).set_color(body.color).model(&DOME);
        // A contrasting rim keeps every colour clear against any sky.
        let is_night = canvas.look().sky[0].shares().iter().sum::<f64>() < 0.75;
        let is_dark = is_night || self.rgb == [0.0; 3];
        canvas.set_color(if is_dark { palette::PAPER } else { palette::INK }).set_steps(16);
        canvas.cylinder(dvec3(-0.53, -0.53, -0.1), dvec3(0.53, 0.53, -0.07));
    }
}

impl Disk {
    /// Gives it a new colour and size, and sets it flying. `difficulty` is from 0 to 1.
    pub(super) fn launch(&mut self, cx: &mut Context, number: u32, throw: Throw, difficulty: f64) {
        let [smallest, largest] = [0, 1].map(|end| lerp(SIZES[0][end], SIZES[1][end], difficulty));
        let size = cx.random_range(smallest, largest) * UNIT;
        let (rgb, color) = COLORS[cx.irandom(COLORS.len() as u32 - 1) as usize];
        *self = Self { rgb, size, launch_speed: throw.velocity.length() / STEP, number };

        let body = cx.body_mut();
        (body.color, body.height, body.zgravity) = (color, size * THICKNESS, GRAVITY);
        (body.xscale, body.yscale, body.start) = (size / UNIT, size / UNIT, throw.from);
        body.set_position(throw.from);
        body.set_velocity(throw.velocity);
    }

    /// How far along `ray` it is, if the ray passes through it or just by its edge.
    pub(super) fn struck_by(&self, body: &Body, ray: Ray, camera: Camera) -> Option<f64> {
        let along = (body.centre() - ray.origin).dot(ray.direction);
        let (bank, tip, heading) = attitude(body, camera);
        let level = Transform::IDENTITY.rotate_z(-heading).rotate_x(-bank).rotate_y(-tip);
        let radii =
            dvec3(1.0, 1.0, THICKNESS) * self.size / 2.0 + GRACE * along / camera.focal_length();
        // Squeezed by its radii, it is a ball of radius 1.
        let origin = level.apply(ray.origin - body.centre()) / radii;
        let direction = (level.apply(ray.direction) / radii).normalize_or_zero();
        (along > 0.0 && origin.cross(direction).length() <= 1.0).then_some(along)
    }

    /// Scores it and shatters it.
    pub(super) fn shatter(&self, cx: &mut Context) {
        let parts = [self.rgb.iter().sum(), self.size / UNIT, self.launch_speed / UNIT];
        let points = parts.map(|part: f64| part.round_ties_even() as u32).iter().sum();
        let body = *cx.body();
        let (at, velocity) = (body.centre(), body.velocity() / STEP);
        cx.add_score(points);
        cx.sound(CRACK);
        cx.burst(
            SHARDS
                .moving(velocity)
                .radius(self.size / 4.0)
                .size(self.size / 4.0, self.size / 7.0)
                .tint(body.color),
            at,
        );
        cx.burst(SMOKE.moving(velocity).size(self.size * 0.4, self.size * 0.8), at);
        // It starts above the crosshair, which would hide it.
        let view_pixel = at.distance(cx.camera().position) / cx.camera().focal_length();
        cx.float_text(&format!("+{points}"), at + DVec3::Z * 18.0 * view_pixel, palette::LEMON);
    }
}

/// Its roll into its flight, its pitch and the direction from the eye to it, in degrees.
fn attitude(body: &Body, camera: Camera) -> (f64, f64, f64) {
    let sight = body.centre() - camera.position;
    let elevation = darctan2(sight.z, sight.truncate().length());
    let bank = -body.velocity().dot(camera.axes()[0]) * body.zspeed * 2.5;
    (bank.clamp(-20.0, 20.0), TIP + elevation, point_direction(DVec2::ZERO, sight.truncate()))
}
