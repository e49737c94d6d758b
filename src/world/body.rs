//! An instance's built-in variables, and the motion that they describe.

use std::hash::Hasher;

use crate::assets::{SpriteId, Sprites};
use crate::collision::{Collider, Pose};
use crate::math::{Color, DVec2, DVec3, dvec2, dvec3, lengthdir, point_direction, wrap_direction};

/// A speed or direction this near a whole number becomes it, as in GameMaker.
const SNAP: f64 = 0.0001;

/// One of an instance's twelve alarms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "they are only numbers")]
#[rustfmt::skip]
pub enum Alarm { A0, A1, A2, A3, A4, A5, A6, A7, A8, A9, A10, A11 }

impl Alarm {
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 12] = {
        use Alarm::*;
        [A0, A1, A2, A3, A4, A5, A6, A7, A8, A9, A10, A11]
    };
}

/// GameMaker's built-in variables, with z. Speeds are in pixels a step.
///
/// A body fills its mask from `z` up to, but not including, `z + height`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Pixels to the right.
    pub x: f64,
    /// Pixels down the map.
    pub y: f64,
    /// Its underside, in pixels up.
    pub z: f64,
    /// From its underside to its top.
    pub height: f64,
    /// `x` when this step began.
    pub xprevious: f64,
    /// `y` when this step began.
    pub yprevious: f64,
    /// `z` when this step began.
    pub zprevious: f64,
    /// Where it was made.
    pub start: DVec3,
    // Either pair follows from the other, so they are set through methods.
    speed: f64,
    direction: f64,
    velocity: DVec2,
    /// Upward speed.
    pub zspeed: f64,
    /// Taken off `zspeed` each step, so a positive one pulls down.
    pub zgravity: f64,
    /// Added to the speed each step, in `gravity_direction`.
    pub gravity: f64,
    /// The way along the map that `gravity` pulls.
    pub gravity_direction: f64,
    /// Taken off the speed each step.
    pub friction: f64,
    /// What it is drawn with.
    pub sprite: Option<SpriteId>,
    /// What it collides with, if not `sprite`.
    pub mask: Option<SpriteId>,
    /// The frame of its sprite.
    pub image_index: f64,
    /// Frames a step.
    pub image_speed: f64,
    /// Stretch of its sprite and mask along their own x.
    pub xscale: f64,
    /// Stretch along their own y.
    pub yscale: f64,
    /// Turn of its mask, in degrees.
    pub angle: f64,
    /// Opacity, from 0 to 1.
    pub alpha: f64,
    /// Tint.
    pub color: Color,
    /// Whether it stops `move_and_collide`, `place_free`, rays and cameras.
    pub solid: bool,
    /// Whether it gets Draw events.
    pub visible: bool,
    /// Steps until each alarm; 0 for one that is not set.
    pub(super) alarms: [u32; 12],
}

impl Default for Body {
    fn default() -> Self {
        Self {
            x: 0.0,
            y: 0.0,
            z: 0.0,
            height: 16.0,
            xprevious: 0.0,
            yprevious: 0.0,
            zprevious: 0.0,
            start: DVec3::ZERO,
            speed: 0.0,
            direction: 0.0,
            velocity: DVec2::ZERO,
            zspeed: 0.0,
            zgravity: 0.0,
            gravity: 0.0,
            gravity_direction: 270.0,
            friction: 0.0,
            sprite: None,
            mask: None,
            image_index: 0.0,
            image_speed: 1.0,
            xscale: 1.0,
            yscale: 1.0,
            angle: 0.0,
            alpha: 1.0,
            color: Color::WHITE,
            solid: false,
            visible: true,
            alarms: [0; 12],
        }
    }
}

fn snapped(value: f64) -> f64 {
    let whole = value.round();
    if (value - whole).abs() < SNAP { whole + 0.0 } else { value }
}

impl Body {
    /// `x`, `y` and `z`.
    pub fn position(&self) -> DVec3 {
        dvec3(self.x, self.y, self.z)
    }

    /// Puts it somewhere, whatever is in the way.
    pub fn set_position(&mut self, position: DVec3) {
        [self.x, self.y, self.z] = position.to_array();
    }

    /// Its place on the map.
    pub fn xy(&self) -> DVec2 {
        dvec2(self.x, self.y)
    }

    /// Where it was when this step began.
    pub fn previous(&self) -> DVec3 {
        dvec3(self.xprevious, self.yprevious, self.zprevious)
    }

    /// The point halfway up it.
    pub fn centre(&self) -> DVec3 {
        dvec3(self.x, self.y, self.z + self.height / 2.0)
    }

    /// `z + height`.
    pub fn top(&self) -> f64 {
        self.z + self.height
    }

    /// Its speed along `direction`, which is negative when it moves backwards.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The way it faces and moves. Stopping does not change it.
    pub fn direction(&self) -> f64 {
        self.direction
    }

    /// Its speed along x.
    pub fn hspeed(&self) -> f64 {
        self.velocity.x
    }

    /// Its speed along y.
    pub fn vspeed(&self) -> f64 {
        self.velocity.y
    }

    /// `hspeed`, `vspeed` and `zspeed`.
    pub fn velocity(&self) -> DVec3 {
        self.velocity.extend(self.zspeed)
    }

    /// Sets the speed, keeping the direction.
    pub fn set_speed(&mut self, speed: f64) {
        self.motion_set(self.direction, speed);
    }

    /// Sets the direction, keeping the speed.
    pub fn set_direction(&mut self, direction: f64) {
        self.motion_set(direction, self.speed);
    }

    /// Sets the speed along x.
    pub fn set_hspeed(&mut self, hspeed: f64) {
        self.set_velocity(self.velocity().with_x(hspeed));
    }

    /// Sets the speed along y.
    pub fn set_vspeed(&mut self, vspeed: f64) {
        self.set_velocity(self.velocity().with_y(vspeed));
    }

    /// Sets `hspeed`, `vspeed` and `zspeed`.
    pub fn set_velocity(&mut self, velocity: DVec3) {
        self.zspeed = velocity.z;
        if velocity.truncate() == self.velocity {
            return;
        }
        self.velocity = velocity.truncate();
        self.speed = self.velocity.length();
        if self.speed > 0.0 {
            self.direction = wrap_direction(snapped(point_direction(DVec2::ZERO, self.velocity)));
        }
    }

    /// Sets direction and speed together.
    pub fn motion_set(&mut self, direction: f64, speed: f64) {
        (self.direction, self.speed) = (wrap_direction(direction), speed);
        self.velocity = lengthdir(speed, self.direction).map(snapped);
    }

    /// Adds a motion to the one that it has.
    pub fn motion_add(&mut self, direction: f64, speed: f64) {
        self.set_velocity(self.velocity() + lengthdir(speed, direction).extend(0.0));
    }

    /// Heads for a place on the map. It does not stop there.
    pub fn move_towards_point(&mut self, point: DVec2, speed: f64) {
        self.motion_set(point_direction(self.xy(), point), speed);
    }

    /// Rounds its place on the map to a grid. An axis with no spacing is left alone.
    pub fn move_snap(&mut self, spacing: DVec2) {
        for (at, spacing) in [(&mut self.x, spacing.x), (&mut self.y, spacing.y)] {
            if spacing > 0.0 {
                *at = (*at / spacing).round_ties_even() * spacing;
            }
        }
    }

    /// Steps until `alarm` goes off, if it is set.
    pub fn alarm(&self, alarm: Alarm) -> Option<u32> {
        Some(self.alarms[alarm as usize]).filter(|&steps| steps > 0)
    }

    /// Makes `alarm` go off in so many steps. With 0 it never does.
    pub fn set_alarm(&mut self, alarm: Alarm, steps: u32) {
        self.alarms[alarm as usize] = steps;
    }

    /// The whole frame that `image_index` stands for, of a sprite with so many.
    pub fn frame(&self, frames: usize) -> usize {
        match frames {
            0 | 1 => 0,
            _ => (self.image_index.floor() as i64).rem_euclid(frames as i64) as usize,
        }
    }

    /// Puts a new body where it begins.
    pub(super) fn start_at(&mut self, position: DVec3) {
        self.set_position(position);
        self.start = position;
        self.remember_position();
    }

    pub(super) fn remember_position(&mut self) {
        (self.xprevious, self.yprevious, self.zprevious) = (self.x, self.y, self.z);
    }

    /// Whether [`Self::advance`] would change it.
    pub(super) fn is_moving(&self) -> bool {
        self.speed != 0.0 || self.zspeed != 0.0 || self.gravity != 0.0 || self.zgravity != 0.0
    }

    /// One step of friction, then gravity, then motion.
    pub(super) fn advance(&mut self) {
        if self.friction != 0.0 && self.speed != 0.0 {
            self.set_speed((self.speed.abs() - self.friction).max(0.0) * self.speed.signum() + 0.0);
        }
        if self.gravity != 0.0 {
            self.motion_add(self.gravity_direction, self.gravity);
        }
        self.zspeed -= self.zgravity;
        self.set_position(self.position() + self.velocity());
    }

    /// The frames of its sprite, if it runs through several.
    pub(super) fn animation_length(&self, sprites: &Sprites) -> Option<f64> {
        let sprite = self.sprite.filter(|_| self.image_speed != 0.0)?;
        Some(sprites.get(sprite).frames() as f64).filter(|&frames| frames > 1.0)
    }

    pub(crate) fn collider<'a>(&self, sprites: &'a Sprites) -> Option<Collider<'a>> {
        let sprite = sprites.get(self.mask.or(self.sprite)?);
        let scale = dvec2(self.xscale, self.yscale);
        let pose =
            Pose { position: self.position(), height: self.height, scale, angle: self.angle };
        Collider::new(sprite.mask(self.frame(sprite.frames())), pose)
    }

    pub(super) fn has_alarm(&self) -> bool {
        self.alarms.iter().fold(0, |any, steps| any | steps) != 0
    }

    #[rustfmt::skip]
    pub(super) fn hash(&self, sprites: &Sprites, hasher: &mut impl Hasher) {
        // No `..`, so that a new field cannot be forgotten.
        let Self {
            x, y, z, height, xprevious, yprevious, zprevious, start, speed, direction, velocity,
            zspeed, zgravity, gravity, gravity_direction, friction, sprite, mask, image_index,
            image_speed, xscale, yscale, angle, alpha, color, solid, visible, alarms,
        } = *self;
        let numbers = [
            x, y, z, height, xprevious, yprevious, zprevious, start.x, start.y, start.z, speed,
            direction, velocity.x, velocity.y, zspeed, zgravity, gravity, gravity_direction,
            friction, image_index, image_speed, xscale, yscale, angle, alpha,
        ];
        hasher.write(numbers.map(f64::to_le_bytes).as_flattened());
        hasher.write(alarms.map(u32::to_le_bytes).as_flattened());
        hasher.write(&[color.r, color.g, color.b, solid.into(), visible.into()]);
        for id in [sprite, mask] {
            hasher.write(id.map_or("", |id| sprites.get(id).name()).as_bytes());
            hasher.write_u8(0);
        }
    }
}
