//! The hero of Towers: its life between checkpoints, and the camera that follows it.

mod figure;
mod framing;
mod gui;
mod motion;

use figure::Figure;
use framing::Framing;
use motion::Legs;

use super::{DUST, has_fallen_out};
use crate::prelude::*;

/// Steps from a mishap until it is back at its checkpoint.
const LOST_STEPS: u32 = 36;
/// How far above a blocked checkpoint a free place is looked for, in pixels.
const MAX_RETURN_LIFT: u32 = 256;

const OUCH: Sound = Sound::square(620.0).slide_to(110.0).vibrato(2.0, 24.0).lasting(0.4).hold(0.4);
const RETURN: Sound = Sound::triangle(392.0).notes(&[0, 7, 12]).lasting(0.2).hold(0.5);
const STARS: Burst = Burst::new(9)
    .sprite("star")
    .speed(40.0, 90.0)
    .gravity(160.0)
    .size(6.0, 3.0)
    .spin(400.0)
    .colors(&[palette::LEMON, palette::GOLD]);

/// The hero of Towers. It runs relative to its camera, which starts behind it, and jumps higher the
/// longer `jump` is held. A fall or a hurt returns it to the last `checkpoint`, or to its start.
/// Its vars include `on_ground`, `falls`, and `home`, the place that it returns to.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Climber {
    /// Its top speed, in pixels a second.
    #[schemars(range(min = 0, max = 6000))]
    run_speed: f64,
    /// The height of a full jump, in pixels.
    #[schemars(range(min = 0, max = 1000))]
    jump_height: f64,
    /// Whether it stands on something.
    #[serde(skip_deserializing)]
    on_ground: bool,
    /// How many times it has fallen or been hurt.
    #[serde(skip_deserializing)]
    falls: u32,
    /// Where it returns to: x, y and z.
    #[serde(skip_deserializing)]
    home: [f64; 3],
    #[serde(skip_deserializing)]
    life: Life,
    #[serde(skip_deserializing)]
    legs: Legs,
    #[serde(skip_deserializing)]
    orbit: Orbit,
    #[serde(skip_deserializing)]
    framing: Framing,
    #[serde(skip)]
    figure: Figure,
    #[serde(skip)]
    gems: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Life {
    #[default]
    Climbing,
    /// It has fallen or been hurt, so many steps ago.
    Lost(u32),
}

impl Default for Climber {
    fn default() -> Self {
        Self {
            run_speed: 105.0,
            jump_height: 41.0,
            on_ground: false,
            falls: 0,
            home: [0.0; 3],
            life: Life::default(),
            legs: Legs::default(),
            orbit: Orbit::default(),
            framing: Framing::default(),
            figure: Figure::default(),
            gems: 0,
        }
    }
}

impl Climber {
    /// Whether it stands on something.
    pub fn is_on_ground(&self) -> bool {
        self.on_ground
    }

    /// How many times it has fallen or been hurt.
    pub fn falls(&self) -> u32 {
        self.falls
    }

    /// Its camera.
    pub fn orbit(&self) -> &Orbit {
        &self.orbit
    }

    /// Makes `place` where it returns to.
    pub fn set_home(&mut self, place: DVec3) {
        self.home = place.into();
    }

    /// Throws it `height` pixels up, whether or not `jump` is held.
    pub fn launch(&mut self, height: f64) {
        if self.is_climbing() {
            self.on_ground = false;
            self.legs.launch(height);
            self.figure.stretch();
        }
    }

    /// Sends it back to its checkpoint with a cry. `cx` must be its own.
    pub fn hurt(&mut self, cx: &mut Context) {
        if self.is_climbing() && cx.outcome() == Outcome::Playing {
            cx.sound(OUCH);
            cx.burst(STARS, cx.body().centre());
            cx.shake(0.4, 0.25);
            self.figure.reel();
            self.lose();
        }
    }

    /// Sends it back to its checkpoint quietly.
    pub(super) fn lose(&mut self) {
        if self.is_climbing() {
            (self.life, self.on_ground) = (Life::Lost(0), false);
            self.falls = self.falls.saturating_add(1);
            self.legs = Legs::default();
        }
    }

    /// Whether it is in play, rather than on its way back to a checkpoint.
    pub(super) fn is_climbing(&self) -> bool {
        self.life == Life::Climbing
    }

    fn return_home(&mut self, cx: &mut Context) {
        let home = DVec3::from(self.home);
        let mut places = (0..MAX_RETURN_LIFT).map(|lift| home + DVec3::Z * f64::from(lift));
        // With no room there, as under a shut door, it waits.
        let Some(place) = places.find(|&place| cx.place_free(place)) else { return };
        cx.body_mut().set_position(place);
        cx.sound_everywhere(RETURN);
        cx.burst(DUST, place);
        self.begin(cx);
    }

    fn begin(&mut self, cx: &mut Context) {
        let body = *cx.body();
        self.life = Life::Climbing;
        self.on_ground = !cx.place_free(body.position() - DVec3::Z * 0.1);
        self.framing = Framing::at(body.z);
        self.figure = Figure::new(self.orbit.direction(), cx.steps());
        self.orbit.cut();
    }
}

impl Object for Climber {
    fn setup(climber: &mut Setup) {
        climber.mask_box(12, 12).height(20.0).role(Role::Hero).falls();
    }

    fn room_start(&mut self, cx: &mut Context) {
        self.gems = cx.instance_number(Role::Collectable);
        self.home = cx.body().position().into();
        self.orbit = framing::camera_behind(cx.body());
        self.begin(cx);
        self.place_camera(cx);
    }

    fn resume(&mut self, cx: &mut Context, before: &Self) {
        self.orbit = before.orbit.clone();
        self.begin(cx);
        self.place_camera(cx);
    }

    fn step(&mut self, cx: &mut Context) {
        self.orbit.steer(cx);
        // The legs move the body, past no solid, so the engine must not move it as well.
        cx.body_mut().set_velocity(DVec3::ZERO);
        match self.life {
            Life::Climbing => self.run_and_jump(cx),
            Life::Lost(steps) if steps < LOST_STEPS => self.life = Life::Lost(steps + 1),
            Life::Lost(_) => self.return_home(cx),
        }
    }

    fn outside_room(&mut self, cx: &mut Context) {
        if has_fallen_out(&cx.view()) && self.is_climbing() {
            cx.sound(OUCH);
            self.lose();
        }
    }

    fn end_step(&mut self, cx: &mut Context) {
        cx.body_mut().set_velocity(self.legs.velocity());
        self.figure.animate(&cx.view(), self.on_ground, self.legs.is_pushing());
        self.place_camera(cx);
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        self.figure.draw(cx, canvas, self.orbit.fade());
    }

    fn draw_gui(&self, cx: &View, canvas: &mut Canvas) {
        if cx.hero() == Some(cx.id()) {
            self.draw_hud(cx, canvas);
        }
    }

    fn draw_debug(&self, _: &View, canvas: &mut Canvas) {
        self.orbit.draw_rays(canvas);
    }
}
