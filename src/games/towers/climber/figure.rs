//! How the climber looks: a jointed doll in a bobble hat, posed from its motion. None of it
//! affects play.

use std::sync::LazyLock;

use super::super::sculpt::Sculpt;
use crate::prelude::palette::*;
use crate::prelude::*;

/// Pixels run in one step of either foot.
const STRIDE: f64 = 17.0;
/// The speed, in pixels a step, at which the limbs swing their widest.
const FULL_SPEED: f64 = 1.75;
/// Rates a second at which it turns, takes up a pose, and recovers from a squash or a stair.
const TURN_RATE: f64 = 18.0;
const POSE_RATE: f64 = 22.0;
const RECOVERY_RATE: f64 = 11.0;
/// Heights of the joints, in pixels.
const HIP: f64 = 4.6;
const SHOULDER: f64 = 9.8;
const NECK: f64 = 10.8;
/// Its height as modelled, and the farthest below it that its shadow is looked for.
const HEIGHT: f64 = 20.0;
const SHADOW_REACH: f64 = 600.0;

static HEAD: LazyLock<Model> = LazyLock::new(|| {
    let mut head = Model::builder();
    head.set_steps(6).ball(PINK, [3.3, 3.0, 2.3], [0.7, 1.0, 0.7]);
    head.ball(WOOD, [-0.2, 4.2, 3.2], [1.7, 1.2, 1.9]).mirror().set_steps(10);
    head.ball(PEACH, [0.3, 0.0, 3.6], [4.5, 4.7, 4.0]);
    head.ball(WOOD, [-1.4, 0.0, 3.8], [3.6, 4.4, 3.1]);
    head.drum(PAPER, [-0.1, 0.0, 5.9], [4.9, 5.0, 0.8]);
    head.ball(RED, [-0.3, 0.0, 6.6], [4.4, 4.5, 3.3]).build()
});
static EYES: LazyLock<Model> = LazyLock::new(|| {
    Model::builder().slab(INK, [4.3, 1.7, 0.0], [0.4, 0.55, 0.95]).mirror().build()
});
static BOBBLE: LazyLock<Model> =
    LazyLock::new(|| Model::builder().set_steps(6).ball(PAPER, [0.0, 0.0, 3.2], [1.8; 3]).build());
static TRUNK: LazyLock<Model> = LazyLock::new(|| {
    let mut trunk = Model::builder();
    trunk.set_steps(8).ball(BLUE, [0.0, 0.0, 2.9], [3.3, 3.7, 3.9]);
    trunk.drum(BLUE, [0.0, 0.0, 0.9], [3.2, 3.6, 1.1]);
    trunk.drum(GOLD, [0.1, 0.0, 6.1], [3.3, 3.6, 0.8]);
    trunk.slab(ORANGE, [-3.9, 0.0, 2.7], [1.4, 2.5, 2.3]);
    trunk.slab(GOLD, [-4.1, 0.0, 4.3], [1.5, 2.7, 0.9]);
    trunk.slab(UMBER, [-5.5, 0.0, 3.2], [0.2, 0.5, 0.8]).build()
});
static ARM: LazyLock<Model> = LazyLock::new(|| {
    let mut arm = Model::builder();
    arm.set_steps(6).ball(BLUE, [0.0, 0.0, -1.7], [1.2, 1.2, 2.4]);
    arm.ball(PAPER, [0.0, 0.0, -4.3], [1.4; 3]).build()
});
static LEG: LazyLock<Model> = LazyLock::new(|| {
    let mut leg = Model::builder();
    leg.set_steps(6).drum(NAVY, [0.0, 0.0, -1.3], [1.2, 1.2, 1.7]);
    leg.ball(BRICK, [0.7, 0.0, -3.4], [2.4, 1.6, 1.3]).build()
});

/// Angles in degrees. A limb's is its swing forwards, left then right.
#[derive(Clone, Copy, Default)]
struct Pose {
    legs: DVec2,
    arms: DVec2,
    /// How far the arms are out to the sides.
    spread: f64,
    lean: f64,
    /// Pixels that the body is lifted.
    hop: f64,
}

impl Pose {
    fn running(gait: f64, pace: f64) -> Self {
        let swing = dvec2(1.0, -1.0) * dsin(gait * 180.0) * pace;
        let hop = dsin(gait * 180.0).abs() * 1.5 * pace;
        Self { legs: swing * 75.0, arms: swing * -80.0, spread: 16.0, lean: 13.0 * pace, hop }
    }

    fn in_air(zspeed: f64, seconds: f64) -> Self {
        if zspeed > 0.0 {
            return Self {
                legs: dvec2(55.0, -35.0),
                arms: dvec2(-40.0, 160.0),
                spread: 22.0,
                ..Self::default()
            };
        }
        let flap = dsin(seconds * 1500.0) * zspeed * 4.0;
        Self { legs: dvec2(22.0 + flap, -18.0 - flap), spread: 110.0 + flap, ..Self::default() }
    }

    fn pushing(gait: f64) -> Self {
        Self { arms: DVec2::splat(105.0), lean: 22.0, spread: 6.0, ..Self::running(gait, 0.6) }
    }

    fn cheering(seconds: f64) -> Self {
        let beat = dsin(seconds * 380.0).abs();
        Self { spread: 120.0 + 35.0 * beat, hop: 6.0 * beat, lean: -8.0, ..Self::default() }
    }

    fn towards(self, to: Self, share: f64) -> Self {
        Self {
            legs: self.legs.lerp(to.legs, share),
            arms: self.arms.lerp(to.arms, share),
            spread: lerp(self.spread, to.spread, share),
            lean: lerp(self.lean, to.lean, share),
            hop: lerp(self.hop, to.hop, share),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Figure {
    pose: Pose,
    facing: f64,
    /// Steps taken by the feet.
    gait: f64,
    /// Above 0 it is stretched, and below 0 squashed.
    stretch: f64,
    /// Pixels that the picture is still below the body, after a stair.
    sunk: f64,
    /// Steps since it was hurt.
    reeling: Option<u32>,
    /// The step in which it last appeared.
    pub appeared: u32,
}

impl Figure {
    pub fn new(facing: f64, appeared: u32) -> Self {
        Self { facing, appeared, ..Self::default() }
    }

    pub fn stretch(&mut self) {
        self.stretch = 0.42;
    }

    pub fn squash(&mut self, fall_speed: f64) {
        self.stretch = -(fall_speed * 0.09).min(0.45);
    }

    pub fn reel(&mut self) {
        self.reeling = Some(0);
    }

    /// Eases a sudden change of the body's height.
    pub fn lag(&mut self, from: f64, to: f64) {
        self.sunk = (self.sunk + to - from).clamp(-8.0, 8.0);
    }

    /// Moves the feet on by `distance`. True as one of them comes down.
    pub fn stride(&mut self, distance: f64) -> bool {
        let before = self.gait;
        self.gait += (distance / STRIDE).min(0.25);
        self.gait.floor() != before.floor()
    }

    pub fn animate(&mut self, cx: &View, on_ground: bool, is_pushing: bool) {
        let (body, mut facing) = (cx.body(), self.facing);
        if body.speed() > 0.1 {
            facing = body.direction();
        }
        let pose = if !on_ground {
            Pose::in_air(body.zspeed, cx.seconds())
        } else if cx.outcome() == Outcome::Won {
            facing = point_direction(body.xy(), cx.camera().position.truncate());
            Pose::cheering(cx.seconds())
        } else if is_pushing {
            Pose::pushing(self.gait)
        } else {
            Pose::running(self.gait, (body.speed() / FULL_SPEED).min(1.0))
        };
        self.pose = self.pose.towards(pose, closing(POSE_RATE));
        self.facing += angle_difference(facing, self.facing) * closing(TURN_RATE);
        self.stretch *= 1.0 - closing(RECOVERY_RATE);
        self.sunk *= 1.0 - closing(RECOVERY_RATE);
        self.reeling = self.reeling.map(|steps| steps.saturating_add(1));
    }

    pub fn draw(&self, cx: &View, canvas: &mut Canvas, fade: f64) {
        let body = cx.body();
        draw_shadow(cx, canvas);
        if body.sprite.is_some() {
            return cx.draw_self(canvas.set_fade(fade).set_silhouette(DUSK));
        }
        // Hurt, it spins up and shrinks away.
        let reel = self.reeling.map_or(0.0, |steps| (f64::from(steps) / 30.0).min(1.0));
        let tall = 1.0 + self.stretch + 0.02 * dsin(cx.seconds() * 160.0);
        let size = dvec3(1.0 / tall.sqrt(), 1.0 / tall.sqrt(), tall) * body.height / HEIGHT;
        let lift = self.pose.hop - self.sunk + 22.0 * dsin(reel * 100.0);
        canvas.set_color(body.color).set_fade(fade).set_silhouette(DUSK);
        canvas.scale(size * (1.0 - reel * reel)).rotate_z(self.facing + reel * 900.0);
        canvas.translate(body.position() + DVec3::Z * lift);
        for (side, swing) in [(-1.0, self.pose.legs.x), (1.0, self.pose.legs.y)] {
            canvas.nested(|leg| {
                _ = leg.rotate_y(swing).translate(dvec3(0.0, 1.8 * side, HIP)).model(&LEG)
            });
        }
        canvas.nested(|trunk| {
            self.draw_upper_body(trunk.rotate_y(-self.pose.lean).translate(DVec3::Z * HIP))
        });
    }

    fn draw_upper_body(&self, canvas: &mut Canvas) {
        let Pose { arms, spread, lean, hop, .. } = self.pose;
        canvas.model(&TRUNK);
        for (side, swing) in [(-1.0, arms.x), (1.0, arms.y)] {
            canvas.nested(|arm| {
                arm.rotate_x(-spread * side).rotate_y(swing);
                arm.translate(dvec3(0.0, 3.7 * side, SHOULDER - HIP)).model(&ARM);
            });
        }
        let open = if canvas.time() % 3.1 < 0.12 { 0.2 } else { 1.0 };
        canvas.nested(|head| {
            head.rotate_y(lean * 0.6 + 6.0).translate(DVec3::Z * (NECK - HIP)).model(&HEAD);
            head.nested(|eyes| {
                _ = eyes.scale(dvec3(1.0, 1.0, open)).translate(DVec3::Z * 3.5).model(&EYES)
            });
            let flop = 12.0 + lean * 1.5 + hop.min(2.0) * 14.0 + self.stretch * 90.0;
            head.nested(|hat| {
                _ = hat.rotate_y(flop).translate(dvec3(-0.3, 0.0, 7.6)).model(&BOBBLE)
            });
        });
    }
}

/// Marks where it would land, which may be under only a corner of it.
fn draw_shadow(cx: &View, canvas: &mut Canvas) {
    let body = cx.body();
    let hits = [(0.0, 0.0), (-5.0, -5.0), (5.0, -5.0), (-5.0, 5.0), (5.0, 5.0)].map(|(x, y)| {
        cx.cast_ray(
            Ray::new(body.centre() + dvec3(x, y, 0.0), DVec3::NEG_Z),
            SHADOW_REACH,
            Target::SOLID,
        )
    });
    let highest = hits.iter().flatten().min_by(|a, b| a.distance.total_cmp(&b.distance));
    let Some(highest) = highest else { return };
    let hit = hits[0].filter(|centre| centre.distance < highest.distance + 8.0).unwrap_or(*highest);
    let radius = lerp(7.0, 5.0, (hit.distance / 80.0).min(1.0));
    // Twice over, since a jump is aimed by it.
    canvas.shadow_on(hit.point, hit.normal, radius).shadow_on(hit.point, hit.normal, radius - 1.5);
}
