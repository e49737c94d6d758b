use super::{Climber, Crate};
use crate::prelude::*;

/// How far something sinks before it is lost, in pixels.
const DEPTH: f64 = 12.0;
/// How far from the camera the surf is drawn, in pixels, and around how many solids at most.
const SURF_REACH: f64 = 520.0;
const MAX_SURF: usize = 600;

const SPLASH: Sound =
    Sound::noise(9000.0).low_pass(6000.0, 500.0).attack(0.02).lasting(0.5).with(&GULP);
const GULP: Sound = Sound::sine(520.0).slide_to(140.0).lasting(0.2);
const DROPS: Burst = Burst::new(26)
    .towards(DVec3::Z, 28.0)
    .radius(4.0)
    .speed(60.0, 150.0)
    .gravity(380.0)
    .size(3.5, 1.5)
    .life(0.7);

/// Water or lava without end, at its `z`. A climber or a crate that sinks in it is sent back.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Sea {
    /// What it is made of.
    kind: Liquid,
}

/// What a sea is made of.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Liquid {
    /// Blue, with white surf.
    #[default]
    Water,
    /// Red, and glowing.
    Lava,
}

impl Sea {
    fn foam(&self) -> Color {
        match self.kind {
            Liquid::Water => palette::ICE,
            Liquid::Lava => palette::GOLD,
        }
    }

    /// A band that laps around each solid that stands in it.
    fn draw_surf(&self, cx: &View, canvas: &mut Canvas) {
        let level = cx.body().z;
        let (centre, reach) =
            (canvas.camera().position.with_z(level), dvec3(SURF_REACH, SURF_REACH, 0.1));
        let solids =
            cx.instances_in(Bounds::between(centre - reach, centre + reach), Target::SOLID);
        let width = 3.0 + 1.2 * dsin(cx.seconds() * 110.0);
        canvas
            .set_color(self.foam().tinted(cx.body().color))
            .set_depth(Depth::Decal)
            .set_lighting(false);
        for id in solids.into_iter().take(MAX_SURF) {
            let (Some(bounds), Some(body)) = (cx.bounds_of(id), cx.body_of(id)) else { continue };
            let Bounds { min, max } = bounds.grown(width);
            match body.mask.filter(|&mask| {
                ["pillar", "turret"].iter().any(|name| cx.sprite(name) == Some(mask))
            }) {
                Some(mask) => canvas.decal(
                    mask,
                    bounds.centre().with_z(level),
                    DVec3::Z,
                    (max.x - min.x) / 2.0,
                ),
                None => canvas.floor(min.with_z(level), max.with_z(level)),
            };
        }
    }
}

impl Object for Sea {
    fn end_step(&mut self, cx: &mut Context) {
        let (level, drops) = (cx.body().z, DROPS.tint(self.foam()));
        let splash = |cx: &mut Context| {
            cx.sound(SPLASH);
            cx.burst(drops, cx.body().xy().extend(level));
        };
        cx.with::<Climber>(Target::of::<Climber>(), |climber, cx| {
            if cx.body().z < level - DEPTH && climber.is_climbing() {
                climber.lose();
                splash(cx);
            }
        });
        cx.with::<Crate>(Target::of::<Crate>(), |sunk, cx| {
            if cx.body().top() < level && sunk.lose() {
                splash(cx);
            }
        });
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let body = cx.body();
        let usual = if self.kind == Liquid::Lava { "magma" } else { "waves" };
        let Some(sprite) = body.sprite.or_else(|| cx.sprite(usual)) else { return };
        canvas
            .set_color(body.color)
            .set_lighting(self.kind == Liquid::Water)
            .ground(body.z, sprite);
        self.draw_surf(cx, canvas);
    }
}
