//! Running and jumping, with the quiet help that makes them feel fair.

use super::super::{Crate, DUST, Ice, falling};
use super::Climber;
use crate::prelude::*;

/// Steps to reach top speed, and to stop from it.
const ON_GROUND: Grip = Grip { starting: 8.0, stopping: 5.0 };
const IN_AIR: Grip = Grip { starting: 11.0, stopping: 14.0 };
const ON_ICE: Grip = Grip { starting: 34.0, stopping: 60.0 };
/// Pixels a step lost each step of a rise: while `jump` is held, and once it is let go.
const RISING_GRAVITY: f64 = 0.16;
const CUT_GRAVITY: f64 = 0.5;
/// Steps after leaving a ledge in which it can still jump.
const COYOTE_STEPS: u32 = 7;
/// Steps before a landing in which a press of `jump` is remembered.
const BUFFER_STEPS: u32 = 7;
/// The highest step that it walks up, and the deepest that it walks down, in pixels.
const STEP_UP: f64 = 4.0;
/// The fall, in pixels a step, from which a landing raises dust.
const HARD_LANDING: f64 = 2.0;

const JUMP: Sound = Sound::pulse(300.0, 0.25).slide_to(640.0).lasting(0.14).volume(0.6);
const THUD: Sound = Sound::noise(1400.0).low_pass(1800.0, 250.0).lasting(0.09).volume(0.7);
const BUMP: Sound = Sound::triangle(180.0).slide_to(110.0).lasting(0.08);
const FOOTFALL: Sound = Sound::noise(2600.0).low_pass(1500.0, 500.0).lasting(0.035).volume(0.25);

#[derive(Clone, Copy)]
struct Grip {
    starting: f64,
    stopping: f64,
}

/// What the climber's motion remembers from step to step. Speeds are in pixels a step.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub(super) struct Legs {
    /// Its own speed along the map.
    #[schemars(with = "[f64; 2]")]
    run: DVec2,
    zspeed: f64,
    /// The speed of what it last stood on, which it keeps in the air.
    #[schemars(with = "[f64; 3]")]
    drift: DVec3,
    /// Steps left in which it can jump.
    coyote: u32,
    /// Steps left in which a press of `jump` counts.
    buffer: u32,
    /// The height of the floor that it last stood on.
    ledge: f64,
    /// Whether something threw it, so that letting go of `jump` does not shorten its rise.
    thrown: bool,
    on_ice: bool,
    pushing: bool,
}

impl Legs {
    pub fn velocity(&self) -> DVec3 {
        self.run.extend(self.zspeed)
    }

    pub fn is_thrown(&self) -> bool {
        self.thrown
    }

    pub fn is_pushing(&self) -> bool {
        self.pushing
    }

    pub fn launch(&mut self, height: f64) {
        // Half a step's gravity makes up for adding the rise a step at a time.
        self.zspeed = (2.0 * RISING_GRAVITY * height.max(0.0)).sqrt() + RISING_GRAVITY / 2.0;
        (self.coyote, self.thrown) = (0, true);
    }

    fn accelerate(&mut self, wish: DVec2, top_speed: f64, grip: Grip) {
        // Turning back brakes as hard as letting go does, where that is harder.
        let steps = match wish.dot(self.run) {
            _ if wish == DVec2::ZERO => grip.stopping,
            ..0.0 => grip.stopping.min(grip.starting),
            _ => grip.starting,
        };
        self.run = self.run.move_towards(wish * top_speed, top_speed / steps);
    }

    fn fall(&mut self, holds_jump: bool) {
        self.zspeed = match self.zspeed {
            ..=0.0 => falling(self.zspeed),
            rise if !self.thrown && !holds_jump => rise - CUT_GRAVITY,
            rise => rise - RISING_GRAVITY,
        };
    }
}

impl Climber {
    pub(super) fn run_and_jump(&mut self, cx: &mut Context) {
        let is_playing = cx.outcome() == Outcome::Playing;
        let wish = if is_playing { self.wish(cx) } else { DVec2::ZERO };
        let legs = &mut self.legs;
        legs.buffer = match is_playing && cx.pressed(Button::Jump) {
            true => BUFFER_STEPS,
            false => legs.buffer.saturating_sub(1),
        };
        if self.on_ground {
            // So far in this step, only a platform can have moved it.
            legs.drift = cx.body().position() - cx.body().previous();
            (legs.coyote, legs.ledge, legs.thrown) = (COYOTE_STEPS, cx.body().z, false);
        } else {
            legs.coyote = legs.coyote.saturating_sub(1);
        }
        let grip = match (self.on_ground, legs.on_ice) {
            (false, _) => IN_AIR,
            (true, false) => ON_GROUND,
            (true, true) => ON_ICE,
        };
        legs.accelerate(wish, self.run_speed * STEP, grip);
        let drift = if self.on_ground { DVec2::ZERO } else { legs.drift.truncate() };
        if legs.buffer > 0 && legs.coyote > 0 {
            self.jump(cx);
        }
        self.legs.fall(cx.held(Button::Jump));
        self.move_along(cx, wish, drift);
        self.move_vertically(cx);
    }

    /// The way that the player wants to go, on the map, of length up to 1.
    fn wish(&self, cx: &Context) -> DVec2 {
        let (stick, ahead) = (cx.movement().clamp_length_max(1.0), self.orbit.direction());
        lengthdir(-stick.y, ahead) + lengthdir(stick.x, ahead - 90.0)
    }

    fn jump(&mut self, cx: &mut Context) {
        // A late jump starts from the ledge, so that it is as high as one on time.
        let sunk = self.legs.ledge - cx.body().z;
        self.figure.lag(cx.body().z, cx.move_and_collide(DVec3::Z * sunk.max(0.0)).position.z);
        self.launch(self.jump_height);
        self.legs.zspeed += self.legs.drift.z.max(0.0);
        (self.legs.buffer, self.legs.thrown) = (0, false);
        cx.sound(JUMP);
        cx.burst(DUST.count(5), cx.body().position());
    }

    fn move_along(&mut self, cx: &mut Context, wish: DVec2, drift: DVec2) {
        let from = cx.body().position();
        // Stepping up while rising would add to a jump; while falling, it saves a near miss.
        let step_up = if self.legs.zspeed > 0.0 { 0.0 } else { STEP_UP };
        let motion = Motion::by((self.legs.run + drift).extend(0.0)).stepping_up(step_up);
        let moved = cx.move_and_collide(motion);
        self.figure.lag(from.z, moved.position.z);
        self.legs.pushing = self.on_ground && self.push(cx, from, &moved, wish);
        for axis in (0..2).filter(|&axis| moved.blocked[axis] && !self.legs.pushing) {
            (self.legs.run[axis], self.legs.drift[axis]) = (0.0, 0.0);
        }
        let distance = cx.body().xy().distance(from.truncate());
        if self.on_ground && self.figure.stride(distance) {
            cx.sound(FOOTFALL);
            cx.burst(DUST.count(1).speed(2.0, 8.0).radius(1.0), cx.body().position() + DVec3::Z);
        }
    }

    /// Pushes a crate that it has run squarely into, and keeps up with it.
    fn push(&mut self, cx: &mut Context, from: DVec3, moved: &Moved, wish: DVec2) -> bool {
        let Some(Contact { instance: Some(id), normal, .. }) = moved.wall else { return false };
        if cx.get::<Crate>(id).is_none() || wish.normalize_or_zero().dot(-normal.truncate()) < 0.6 {
            return false;
        }
        let mut way = DVec3::ZERO;
        cx.with::<Crate>(id, |pushed, cx| way = pushed.push(cx, -normal));
        let behind = way.length() + (moved.position - from).dot(normal);
        cx.move_and_collide(-normal * behind.max(0.0));
        true
    }

    fn move_vertically(&mut self, cx: &mut Context) {
        let (from, zspeed) = (cx.body().z, self.legs.zspeed);
        let step_down = self.on_ground.then(|| cx.sweep(cx.body(), DVec3::NEG_Z * STEP_UP));
        let moved = match step_down.filter(|down| down.floor.is_some()) {
            Some(down) => {
                cx.body_mut().set_position(down.position);
                self.figure.lag(from, down.position.z);
                down
            }
            None => cx.move_and_collide(DVec3::Z * zspeed),
        };
        if moved.ceiling.is_some() {
            self.legs.zspeed = 0.0;
            cx.sound(BUMP);
        }
        if let Some(floor) = moved.floor {
            self.legs.zspeed = 0.0;
            self.legs.on_ice = floor.instance.is_some_and(|id| cx.get::<Ice>(id).is_some());
            if !self.on_ground && -zspeed > HARD_LANDING {
                self.figure.squash(-zspeed);
                cx.sound(THUD);
                cx.burst(DUST.count(10), moved.position + DVec3::Z);
            }
        }
        self.on_ground = moved.floor.is_some();
    }
}
