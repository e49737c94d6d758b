//! Where instances are kept: in chunks that clones of the world share until one of them writes.

use std::any::Any;
use std::sync::Arc;

use super::object::AnyObject;
use super::{Body, Id, Kind, Role};
use crate::collision::Handle;

/// Slots in a chunk: few enough to copy cheaply, and enough that a large room has few chunks.
const CHUNK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Life {
    Active,
    Inactive,
    /// Its slot is freed when the step ends.
    Destroyed,
}

/// What a room calls an instance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub name: Option<String>,
    pub tag: Option<String>,
}

/// An instance.
#[derive(Clone)]
pub(super) struct Slot {
    /// [`Id::NOONE`] while the slot is free.
    pub id: Id,
    pub life: Life,
    pub role: Option<Role>,
    /// Whether it is looked at in each step. One that is not has never changed since the start.
    pub is_awake: bool,
    /// Its box in the grid of awake bodies.
    pub handle: Option<Handle>,
    /// `None` while one of its events runs.
    pub object: Option<Arc<dyn AnyObject>>,
    pub label: Option<Arc<Label>>,
    pub body: Body,
}

impl Slot {
    pub fn object<T: Any>(&self) -> Option<&T> {
        (self.object.as_deref()? as &dyn Any).downcast_ref()
    }
}

/// The instances of one object.
#[derive(Clone, Default)]
struct Members {
    /// In creation order. During a step it only grows, so a loop may index it.
    ids: Arc<Vec<Id>>,
    /// A bit for each role that one of them has had, so that a search can skip the rest.
    roles: u8,
}

#[derive(Clone, Default)]
pub(super) struct Instances {
    chunks: Vec<Arc<Vec<Slot>>>,
    free: Arc<Vec<u32>>,
    members: Vec<Members>,
    awake: Arc<Vec<Id>>,
    destroyed: Vec<Id>,
    /// The greatest serial number given out.
    pub made: u32,
    pub count: usize,
}

impl Instances {
    pub fn new(kinds: usize) -> Self {
        Self { members: vec![Members::default(); kinds], ..Self::default() }
    }

    /// Stores `slot`, whose id has its kind and serial number, and gives the whole id.
    pub fn insert(&mut self, mut slot: Slot) -> Id {
        let reused = (!self.free.is_empty()).then(|| Arc::make_mut(&mut self.free).pop()).flatten();
        slot.id.slot = reused.unwrap_or(self.count as u32);
        let (id, index) = (slot.id, slot.id.slot as usize);
        let members = &mut self.members[id.kind.index()];
        Arc::make_mut(&mut members.ids).push(id);
        members.roles |= slot.role.map_or(0, |role| 1 << role as u8);
        if index / CHUNK == self.chunks.len() {
            self.chunks.push(Arc::new(Vec::with_capacity(CHUNK)));
        }
        let chunk = Arc::make_mut(&mut self.chunks[index / CHUNK]);
        match chunk.get_mut(index % CHUNK) {
            Some(free) => *free = slot,
            None => chunk.push(slot),
        }
        self.made = self.made.max(id.serial);
        self.count += 1;
        id
    }

    pub fn get(&self, id: Id) -> Option<&Slot> {
        let index = id.slot as usize;
        self.chunks.get(index / CHUNK)?.get(index % CHUNK).filter(|slot| slot.id == id)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Slot> {
        let index = id.slot as usize;
        let chunk = Arc::make_mut(self.chunks.get_mut(index / CHUNK)?);
        chunk.get_mut(index % CHUNK).filter(|slot| slot.id == id)
    }

    pub fn active(&self, id: Id) -> Option<&Slot> {
        self.get(id).filter(|slot| slot.life == Life::Active)
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.members.len() as u16).map(Kind)
    }

    pub fn of_kind(&self, kind: Kind) -> &[Id] {
        &self.members[kind.index()].ids
    }

    pub fn may_have_role(&self, kind: Kind, role: Role) -> bool {
        self.members[kind.index()].roles >> role as u8 & 1 == 1
    }

    /// In a crowd with no roles, this fetches no slot.
    pub fn role_of(&self, id: Id) -> Option<Role> {
        (self.members[id.kind.index()].roles != 0).then(|| self.get(id)?.role)?
    }

    /// Every instance, inactive ones too, in the order of events.
    pub fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.members.iter().flat_map(|members| members.ids.iter()).filter_map(|&id| self.get(id))
    }

    /// The awake instances, in no promised order.
    pub fn awake(&self) -> &[Id] {
        &self.awake
    }

    pub fn add_awake(&mut self, id: Id) {
        Arc::make_mut(&mut self.awake).push(id);
    }

    /// Visits the instances that are awake and active, in no promised order.
    pub fn for_each_awake(&mut self, mut visit: impl FnMut(&mut Slot)) {
        // Neighbours mostly share a chunk, and making sure of owning one is an atomic operation.
        for run in self.awake.chunk_by(|a, b| a.slot as usize / CHUNK == b.slot as usize / CHUNK) {
            let chunk = Arc::make_mut(&mut self.chunks[run[0].slot as usize / CHUNK]);
            for id in run {
                let slot = &mut chunk[id.slot as usize % CHUNK];
                if slot.life == Life::Active {
                    visit(slot);
                }
            }
        }
    }

    pub fn put_all_to_sleep(&mut self) {
        for &id in std::mem::take(&mut self.awake).iter() {
            if let Some(slot) = self.get_mut(id) {
                (slot.is_awake, slot.handle) = (false, None);
            }
        }
    }

    pub fn mark_destroyed(&mut self, id: Id) {
        self.destroyed.push(id);
    }

    /// Frees the slots of the instances destroyed since it was last called.
    pub fn remove_destroyed(&mut self) {
        let mut gone = std::mem::take(&mut self.destroyed);
        if gone.is_empty() {
            return;
        }
        gone.sort_unstable();
        let is_kept = |id: &Id| gone.binary_search(id).is_err();
        for of_kind in gone.chunk_by(|a, b| a.kind == b.kind) {
            Arc::make_mut(&mut self.members[of_kind[0].kind.index()].ids).retain(is_kept);
        }
        Arc::make_mut(&mut self.awake).retain(is_kept);
        for &id in &gone {
            if let Some(slot) = self.get_mut(id) {
                (slot.id, slot.object, slot.label) = (Id::NOONE, None, None);
            }
        }
        Arc::make_mut(&mut self.free).extend(gone.iter().map(|id| id.slot));
        self.count -= gone.len();
    }
}
