//! The order in which things happen.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Alarm, Body, Event, Id, Input, World};
use crate::collision::Aabb;
use crate::math::Bounds;

impl World {
    /// Runs one sixtieth of a second.
    pub fn step(&mut self, input: Input) {
        self.begin(input);
        self.animate();
        self.fire_for_all(Event::BeginStep);
        self.count_down_alarms();
        self.fire_button_events();
        self.fire_for_all(Event::Step);
        let outside = self.move_bodies();
        self.fire_for(outside, Event::OutsideRoom);
        self.fire_collision_events();
        self.fire_for_all(Event::EndStep);
        self.refile_pending();
        self.instances.remove_destroyed();
    }

    /// Starts a world that has just been built: Create for what the room placed, then Room Start.
    pub(crate) fn start(&mut self, seed: u32) {
        self.random = Xoshiro256PlusPlus::seed_from_u64(seed.into());
        let mut placed: Vec<Id> = self.instances.iter().map(|slot| slot.id).collect();
        placed.sort_unstable_by_key(|id| id.serial);
        for id in placed {
            if !self.is_destroyed(id) {
                self.fire(id, Event::Create.into());
            }
        }
        self.fire_for_all(Event::RoomStart);
        self.settle();
    }

    /// Puts the hero and the camera where they are in `other`. False if that place is not free.
    pub(crate) fn take_hero_from(&mut self, other: &Self) -> bool {
        let (Some(id), Some(old)) =
            (self.hero(), other.hero().and_then(|id| other.instances.get(id)))
        else {
            return false;
        };
        let is_inside =
            self.room.bounds.touches(Bounds::between(old.body.position(), old.body.position()));
        let mut cx = self.context(id);
        if id.kind != old.id.kind || !is_inside || !cx.place_free(old.body.position()) {
            return false;
        }
        cx.set_camera(other.camera);
        let body = cx.body_mut();
        body.set_position(old.body.position());
        body.set_direction(old.body.direction());
        body.remember_position();
        if let Some(before) = old.object.as_deref() {
            self.lift(id, &mut |object, cx| object.resume_from(cx, before));
        }
        true
    }

    /// Fires Room End. Leaving a room fires no Destroy events.
    pub fn end(&mut self) {
        self.fire_for_all(Event::RoomEnd);
    }

    fn begin(&mut self, input: Input) {
        self.step = self.step.saturating_add(1);
        self.pad.advance(input);
        self.effects.advance(self.step);
        self.events.caused = 0;
        self.refile_pending();
    }

    /// Notes where each body is, and moves its sprite on.
    fn animate(&mut self) {
        let mut ended = Vec::new();
        self.instances.for_each_awake(|slot| {
            let body = &mut slot.body;
            body.remember_position();
            if let Some(frames) = body.animation_length(&self.room.sprites) {
                body.image_index += body.image_speed;
                if body.image_index >= frames {
                    body.image_index -= frames;
                    ended.push(slot.id);
                }
            }
        });
        self.fire_for(ended, Event::AnimationEnd);
    }

    /// All instances get one alarm before any gets the next.
    fn count_down_alarms(&mut self) {
        self.refile_pending();
        if !self.index.has_seen_alarm {
            return;
        }
        let is_set = |id: &Id| self.body_of(*id).is_some_and(Body::has_alarm);
        let mut timed: Vec<Id> = self.instances.awake().iter().copied().filter(is_set).collect();
        timed.sort_unstable();
        self.index.has_seen_alarm = !timed.is_empty();
        for alarm in Alarm::ALL {
            for &id in &timed {
                let left = self.instances.active(id).and_then(|slot| slot.body.alarm(alarm));
                if let Some((left, slot)) =
                    left.and_then(|left| Some((left, self.instances.get_mut(id)?)))
                {
                    slot.body.set_alarm(alarm, left - 1);
                    if left == 1 {
                        self.fire(id, Event::Alarm(alarm).into());
                    }
                }
            }
        }
    }

    fn fire_button_events(&mut self) {
        let (pressed, released) = (self.pad.pressed(), self.pad.released());
        pressed.iter().for_each(|button| self.fire_for_all(Event::ButtonPressed(button)));
        released.iter().for_each(|button| self.fire_for_all(Event::ButtonReleased(button)));
    }

    /// Moves each body by its speeds, and gives those that are then outside the room.
    fn move_bodies(&mut self) -> Vec<Id> {
        self.refile_pending();
        let (room, mut outside) = (Aabb::from(self.room.bounds), Vec::new());
        self.instances.for_each_awake(|slot| {
            if slot.body.is_moving() {
                slot.body.advance();
                self.index.refile(slot, &self.room.sprites);
            }
            let point = || Bounds { min: slot.body.position(), max: slot.body.position() }.into();
            if !slot
                .handle
                .map_or_else(point, |handle| *self.index.awake.aabb(handle))
                .touches(&room)
            {
                outside.push(slot.id);
            }
        });
        outside
    }
}
