//! The shotgun: its crosshair, its shells and its kick.

use std::sync::LazyLock;

use super::flight;
use crate::prelude::*;

/// View pixels a step that a stick or the arrows move the crosshair: at first, and at most.
const CREEP: f64 = 1.5;
const SWING: f64 = 5.0;
/// What that speed gains in each step that they are held.
const GAIN: f64 = 0.25;
/// Seconds for the kick to die away.
const KICK: f64 = 0.3;
/// Where it is held: pixels to the right of the eye, above it and ahead of it.
const GRIP: DVec3 = dvec3(5.2, -7.2, 10.0);
/// Pixels from the grip to the muzzle.
const BARREL: f64 = 13.0;

const BANG: Sound =
    Sound::noise(6000.0).low_pass(7000.0, 250.0).lasting(0.32).volume(1.5).with(&THUMP);
const THUMP: Sound = Sound::sine(150.0).slide_to(40.0).lasting(0.16).volume(1.5);
const CLICK: Sound = Sound::square(1400.0).lasting(0.025).volume(0.5);

static SHOTGUN: LazyLock<Model> = LazyLock::new(|| {
    let ring = |x, y: f64, z: f64, radius| {
        [0, 1, 2, 3, 4, 5, 6, 7].map(|i| {
            DVec3::X * x
                + dvec3(
                    0.0,
                    y + radius * dcos(45.0 * f64::from(i)),
                    z + radius * dsin(45.0 * f64::from(i)),
                )
        })
    };
    let mut gun = Model::builder();
    gun.set_color(palette::SLATE)
        .loft(&[&ring(0.0, 0.55, 0.0, 0.6), &ring(BARREL, 0.5, 0.0, 0.52)]);
    gun.set_color(palette::WOOD).loft(&[&ring(0.5, 0.5, -0.6, 0.95), &ring(6.0, 0.45, -0.55, 0.8)]);
    gun.set_color(palette::GOLD).loft(&[&ring(6.0, 0.48, -0.2, 0.8), &ring(6.5, 0.48, -0.2, 0.8)]);
    gun.set_color(palette::MIST)
        .loft(&[&ring(-4.0, 0.4, -0.6, 0.9), &ring(0.6, 0.5, -0.2, 0.95)])
        .mirror();
    gun.set_color(palette::STONE).block(dvec3(0.0, -0.16, 0.2), dvec3(BARREL, 0.16, 0.62));
    gun.set_color(palette::GOLD)
        .block(dvec3(BARREL - 0.6, -0.13, 0.6), dvec3(BARREL - 0.2, 0.13, 0.95))
        .build()
});

#[derive(Clone, Serialize)]
pub(super) struct Gun {
    /// In view pixels.
    pub crosshair: DVec2,
    pub shells: u32,
    /// The shells that it was last loaded with.
    pub loaded: u32,
    swing: f64,
    fired_at: Option<f64>,
}

impl Default for Gun {
    fn default() -> Self {
        Self {
            crosshair: Pointer::default().position(),
            shells: 0,
            loaded: 0,
            swing: CREEP,
            fired_at: None,
        }
    }
}

impl Gun {
    pub fn load(&mut self, shells: u32) {
        (self.shells, self.loaded) = (shells, shells);
    }

    /// Follows whichever of the pointer and the stick moved last.
    pub fn aim(&mut self, cx: &Context) {
        let lean = cx.movement();
        self.swing = if lean == DVec2::ZERO { CREEP } else { approach(self.swing, SWING, GAIN) };
        let wanted =
            if cx.pointer_moved() { cx.pointer() } else { self.crosshair + lean * self.swing };
        self.crosshair = wanted.clamp(DVec2::ZERO, dvec2(VIEW_WIDTH.into(), VIEW_HEIGHT.into()));
    }

    /// Pulls the trigger, and gives the path of the shot if there was a shell.
    pub fn fire(&mut self, cx: &mut Context) -> Option<Ray> {
        if self.shells == 0 {
            cx.sound_everywhere(CLICK);
            return None;
        }
        (self.shells, self.fired_at) = (self.shells - 1, Some(cx.seconds()));
        cx.sound_everywhere(BANG);
        cx.flash(palette::LEMON, 0.2, 0.08);
        Some(cx.camera().ray(self.crosshair))
    }

    /// 1 at a shot, dying away to 0.
    fn kick(&self, cx: &View) -> f64 {
        self.fired_at.map_or(0.0, |at| (1.0 - (cx.seconds() - at) / KICK).max(0.0))
    }

    pub fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let (camera, kick) = (flight::camera(cx.body()), self.kick(cx));
        let [right, top, ahead] = camera.axes();
        let drift = (self.crosshair.x / f64::from(VIEW_WIDTH) - 0.5) * 5.0;
        let grip = camera.position + right * (GRIP.x + drift) + top * GRIP.y + ahead * GRIP.z;
        // It follows the crosshair only part of the way, so that it never hides the target.
        let aim = ahead.lerp(camera.ray(self.crosshair).direction, 0.45);
        let elevation = darctan2(aim.z, aim.truncate().length());
        canvas
            .translate(DVec3::NEG_X * 2.5 * kick * kick)
            .rotate_y(elevation + 3.0 + 9.0 * kick * kick);
        canvas
            .rotate_z(point_direction(DVec2::ZERO, aim.truncate()) + 4.0)
            .translate(grip)
            .model(&SHOTGUN);
        if kick > 0.75 {
            let muzzle = DVec3::X * (BARREL + 1.0);
            canvas.light(muzzle, palette::GOLD, 200.0, kick).set_blend(Blend::Add);
            canvas.set_color(palette::ORANGE).billboard("glow", 0, muzzle, 7.0 * kick);
            canvas.set_color(palette::LEMON).billboard_ext(
                "star",
                0,
                muzzle,
                DVec2::splat(0.32 * kick),
                kick * 900.0,
            );
        }
    }

    pub fn draw_crosshair(&self, cx: &View, canvas: &mut Canvas) {
        let kick = self.kick(cx);
        if kick > 0.0 {
            canvas.set_color(palette::LEMON).set_alpha(kick).circle_outline(
                self.crosshair,
                20.0 - 14.0 * kick,
                1.5,
            );
        }
        canvas.set_alpha(1.0).set_color(if self.shells == 0 {
            palette::RED
        } else {
            palette::PAPER
        });
        canvas.sprite("crosshair", 0, self.crosshair);
    }
}
