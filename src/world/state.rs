//! The world written down: as JSON for people and scripts, and as a hash for comparing.

use std::hash::{Hash, Hasher};
use std::io;

use rand::RngExt;
use serde::Serialize;
use serde_json::Value;
use xxhash_rust::xxh3::Xxh3;

use super::instances::{Life, Slot};
use super::{Id, Outcome, World};

/// What `--json` prints.
#[derive(Serialize)]
pub(crate) struct State<'a> {
    room: &'a str,
    #[serde(flatten)]
    summary: Summary,
    instances: Vec<InstanceState<'a>>,
}

/// The part of a state that is about no instance.
#[derive(Serialize)]
pub(crate) struct Summary {
    step: u32,
    outcome: Outcome,
    score: u64,
    hash: String,
    camera: Point,
}

#[derive(Serialize)]
struct Point {
    x: f64,
    y: f64,
    z: f64,
}

/// One instance in a state.
#[derive(Serialize)]
pub(crate) struct InstanceState<'a> {
    id: Id,
    object: &'a str,
    name: Option<&'a str>,
    x: f64,
    y: f64,
    z: f64,
    height: f64,
    direction: f64,
    angle: f64,
    speed: f64,
    hspeed: f64,
    vspeed: f64,
    zspeed: f64,
    screen: Option<[f64; 2]>,
    vars: Value,
}

/// Lets serde write into a hash.
struct HashWriter(Xxh3);

impl io::Write for HashWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl World {
    /// A digest of all that can affect a later step. It is comparable within one version only.
    pub fn hash(&self) -> u64 {
        let mut out = HashWriter(Xxh3::new());
        let hasher = &mut out.0;
        let (camera, bounds) = (&self.camera, self.room.bounds);
        for vector in [camera.position, camera.target, camera.up, bounds.min, bounds.max] {
            vector.to_array().map(f64::to_bits).hash(hasher);
        }
        (self.step, self.score, self.outcome, self.ended_at, camera.fov.to_bits()).hash(hasher);
        (self.pad, self.instances.made, &self.terrain).hash(hasher);
        self.random.clone().random::<[u64; 4]>().hash(hasher);
        for slot in self.instances.iter() {
            let hasher = &mut out.0;
            let label = slot.label.as_deref().map(|label| (&label.name, &label.tag));
            (slot.id.serial, self.object_name(slot.id), slot.life == Life::Active, label)
                .hash(hasher);
            slot.body.hash(&self.room.sprites, hasher);
            slot.object.iter().for_each(|object| object.write_vars(&mut out));
        }
        out.0.finish()
    }

    pub(crate) fn state<'a>(&'a self, room: &'a str) -> State<'a> {
        let mut slots: Vec<&Slot> = self.instances.iter().collect();
        slots.sort_unstable_by_key(|slot| slot.id.serial);
        let instances = slots.iter().filter_map(|slot| self.instance_state(slot.id)).collect();
        State { room, summary: self.summary(self.hash()), instances }
    }

    /// The caller gives the hash, which is slow to find and seldom wanted.
    pub(crate) fn summary(&self, hash: u64) -> Summary {
        let [x, y, z] = self.camera.position.to_array();
        let (hash, camera) = (format!("{hash:016x}"), Point { x, y, z });
        Summary { step: self.step, outcome: self.outcome, score: self.score, hash, camera }
    }

    /// `None` unless it is active.
    pub(crate) fn instance_state(&self, id: Id) -> Option<InstanceState<'_>> {
        let body = &self.instances.active(id)?.body;
        Some(InstanceState {
            id,
            object: self.object_name(id)?,
            name: self.name_of(id),
            x: body.x,
            y: body.y,
            z: body.z,
            height: body.height,
            direction: body.direction(),
            angle: body.angle,
            speed: body.speed(),
            hspeed: body.hspeed(),
            vspeed: body.vspeed(),
            zspeed: body.zspeed,
            screen: self.camera.screen(body.centre()).map(Into::into),
            vars: self.vars(id)?,
        })
    }

    /// An instance's properties and state.
    pub(crate) fn vars(&self, id: Id) -> Option<Value> {
        Some(self.instances.get(id)?.object.as_ref()?.vars())
    }
}
