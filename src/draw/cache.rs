//! Meshes that are worth keeping from one frame to the next.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use super::prism::{MaskKey, PrismKey, PrismMeshes};
use super::relief::Relief;
use super::unit::Unit;
use super::{Look, Scenery};
use crate::raster::Mesh;

/// What a [`Canvas`](super::Canvas) has built. Keep it between frames; any room may use it.
#[derive(Default)]
pub struct CanvasCache {
    pub(super) units: HashMap<Unit, Arc<Mesh>>,
    pub(super) reliefs: Recent<MaskKey, Arc<Relief>>,
    pub(super) prisms: Recent<PrismKey, PrismMeshes>,
    pub(super) skyline: Option<(Look, Arc<Mesh>)>,
    /// A scenery, a height, and the part of it below that height.
    pub(super) lowered: Option<(Scenery, f64, Scenery)>,
}

impl CanvasCache {
    pub(super) fn begin_frame(&mut self) {
        self.reliefs.age(3600);
        self.prisms.age(2);
    }
}

/// A map that forgets what has not been asked for lately, so animated sizes cannot fill memory.
pub(super) struct Recent<K, V> {
    entries: HashMap<K, (V, u32)>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self { entries: HashMap::new() }
    }
}

impl<K: Eq + Hash, V> Recent<K, V> {
    pub fn get_or(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        let (value, idle) = self.entries.entry(key).or_insert_with(|| (make(), 0));
        *idle = 0;
        value
    }

    /// Counts a frame, and drops what has been idle for more than `frames`.
    fn age(&mut self, frames: u32) {
        self.entries.retain(|_, (_, idle)| {
            *idle += 1;
            *idle <= frames
        });
    }
}
