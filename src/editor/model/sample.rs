//! A piece alone in a room of its own, which is how its size and its picture are learned.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value;

use super::piece::AXES;
use super::{Plan, Refusal};
use crate::editor::text::{Keys, to_json, written};
use crate::math::{DVec2, palette};
use crate::room::Room;
use crate::world::{Body, Id, Role, Target};

/// The most samples that are kept.
const MAX_KEPT: usize = 256;

/// What some keys make.
pub struct Sample {
    /// It has the one instance, at the origin, against a plain sky.
    pub room: Room,
    pub id: Id,
    pub body: Body,
    pub role: Option<Role>,
    /// Along which of x and y a map stretches it to its cell.
    fills: [bool; 2],
    /// The size of its mask, unscaled.
    pub mask: DVec2,
}

impl Sample {
    pub(super) fn new(plan: &Plan, keys: &Keys) -> Result<Self, Refusal> {
        let mut alone = keys.clone();
        for (_, link) in plan.links_of(keys) {
            plan.relink(&mut alone, &link, None);
        }
        alone.extend(AXES.map(|axis| (axis.to_owned(), 0.into())));
        let sky = palette::DUSK;
        let mut text = format!(
            "look = {{ sky = ['{sky}', '{sky}'], horizon = 'none', below = 'haze', orb = 'none', \
             clouds = 0, stars = 0, sunlight = 'white', fog = [20000, 30000] }}\ninstance = [{}]\n",
            written(&Value::from(alone))
        );
        // The legend comes along so that the sprites that it names get the same ids as in the room.
        for name in ["prefab", "legend"] {
            text.extend(
                plan.root.get(name).map(|table| format!("{name} = {}\n", written(&to_json(table)))),
            );
        }
        let room = plan.room.edited(&text)?;

        let world = room.unstarted();
        let id = world.instance_find(Target::ALL).unwrap_or_default();
        let (body, role) = (world.body_of(id).copied().unwrap_or_default(), world.role_of(id));
        let mask =
            body.mask.or(body.sprite).map(|mask| world.sprites().get(mask).size().as_dvec2());
        let (effective, object) = plan.effective(keys);
        let stretches = mask.is_some() && object.is_some_and(|object| object.fills_cell());
        let fills = ["xscale", "yscale"].map(|key| stretches && !effective.contains_key(key));
        Ok(Self { room, id, body, role, fills, mask: mask.unwrap_or(DVec2::ONE).max(DVec2::ONE) })
    }

    /// Whether a map stretches it to its cell.
    pub fn fills_cell(&self) -> bool {
        self.fills.contains(&true)
    }

    /// Its scale in a cell of that side, or outside any map.
    pub fn scale(&self, cell: Option<f64>) -> DVec2 {
        let own = DVec2::new(self.body.xscale, self.body.yscale);
        cell.map_or(own, |cell| DVec2::select(self.fills.into(), cell / self.mask, own))
    }
}

/// The samples made so far. They hold until the room's prefabs change.
#[derive(Default)]
pub(super) struct Samples(Mutex<BTreeMap<String, Arc<Sample>>>);

impl Samples {
    pub fn get(&self, plan: &Plan, keys: &Keys) -> Result<Arc<Sample>, Refusal> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut keys = keys.clone();
        keys.shift_remove("name");
        let name = Value::from(keys.clone()).to_string();
        if let Some(sample) = known.get(&name) {
            return Ok(sample.clone());
        }
        if known.len() >= MAX_KEPT {
            known.clear();
        }
        let sample = Arc::new(Sample::new(plan, &keys)?);
        known.insert(name, sample.clone());
        Ok(sample)
    }
}
