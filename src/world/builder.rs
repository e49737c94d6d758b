//! Building the world that a room describes. No event runs here.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::instances::{Label, Slot};
use super::query::column;
use super::{Body, BodyKeys, Id, Kind, Prefab, Registry, RoomData, World};
use crate::assets::Sprites;
use crate::draw::Look;
use crate::math::{Bounds, DVec2, DVec3, MAX_COORDINATE};
use crate::terrain::TerrainError;

/// The most colliders of like size whose corners may share a cell of the grid, at any heights.
pub(crate) const MAX_PILE: usize = 1024;
/// The most colliders that are looked at to find the ground under all of a room's instances.
const MAX_GROUND_WORK: usize = 10_000_000;
/// What the default bounds leave around everything placed, in pixels.
const MARGIN: f64 = 256.0;

/// Where an instance's underside is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Elevation {
    At(f64),
    /// On the highest solid or terrain at its place, or at 0 if there is none.
    Ground,
    /// So far above the top of the instance placed just before it.
    OnPrevious(f64),
}

/// Where an instance goes, and what it is called.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub place: DVec2,
    pub elevation: Elevation,
    /// The width of its cell, if a map placed it.
    pub cell: Option<f64>,
    pub label: Label,
}

/// Why an instance cannot be where it was placed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PlacementError {
    #[error("it would be beyond the limit of ±{MAX_COORDINATE} pixels")]
    TooFar,
    #[error("scaled, it is larger than the limit of {MAX_COORDINATE} pixels")]
    TooLarge,
    #[error("more than the limit of {MAX_PILE} colliders are piled on this spot")]
    Piled,
    #[error(
        "finding the ground has passed the limit of {MAX_GROUND_WORK} colliders; give it a `z`"
    )]
    TooManyGrounds,
    #[error(transparent)]
    Terrain(TerrainError),
}

/// An error, and which instance it is about, counting placements from 0.
pub(crate) type BuildError = (usize, PlacementError);

/// Collects a room's instances and then makes its world.
pub(crate) struct WorldBuilder {
    room: RoomData,
    slots: Vec<Slot>,
    elevations: Vec<Elevation>,
}

impl WorldBuilder {
    /// `sprites` must already have those that the registry's objects name.
    pub fn new(registry: Arc<Registry>, mut sprites: Sprites) -> Self {
        let bodies = registry.objects().iter().map(|info| info.setup.body(&mut sprites)).collect();
        let room = RoomData {
            registry,
            sprites,
            bodies,
            prefabs: BTreeMap::new(),
            links: BTreeMap::new(),
            look: Look::default(),
            bounds: Bounds::default(),
            title: String::new(),
            par: None,
        };
        Self { room, slots: Vec::new(), elevations: Vec::new() }
    }

    /// The sprites, to load one that the room names before a prefab uses it.
    pub fn sprites_mut(&mut self) -> &mut Sprites {
        &mut self.room.sprites
    }

    /// An object with `values`, which have been merged over its defaults. `None` is those defaults.
    pub fn prefab(
        &self,
        kind: Kind,
        values: Option<Value>,
        keys: &BodyKeys,
    ) -> serde_json::Result<Prefab> {
        let info = self.room.registry.object(kind);
        let object = values.map_or_else(|| Ok(info.default.clone()), info.build)?;
        let body = keys.laid_over(self.room.bodies[kind.index()], &self.room.sprites);
        let mut prefab = Prefab::new(info, object, body);
        prefab.fills_cell[0] &= keys.xscale.is_none();
        prefab.fills_cell[1] &= keys.yscale.is_none();
        Ok(prefab)
    }

    /// Lets objects make instances of `prefab` by name while the room runs.
    pub fn name_prefab(&mut self, name: &str, prefab: Prefab) {
        self.room.prefabs.insert(name.to_lowercase(), prefab);
    }

    /// Sets what objects may show of the room: its title, and its par time in seconds.
    pub fn describe(&mut self, title: &str, par: Option<f64>) {
        (self.room.title, self.room.par) = (title.to_owned(), par);
    }

    /// Adds an instance. The first gets the [`Id::number`] 1, and so on.
    pub fn place(&mut self, prefab: &Prefab, placement: Placement) {
        let Placement { place, elevation, cell, label } = placement;
        let mut slot = prefab.slot(self.slots.len() as u32 + 1, place.extend(0.0));
        if let Some((cell, size)) = cell.zip(mask_size(&slot.body, &self.room.sprites)) {
            let scales = [&mut slot.body.xscale, &mut slot.body.yscale].into_iter().enumerate();
            for (axis, scale) in scales.filter(|&(axis, _)| prefab.fills_cell[axis]) {
                *scale = cell / size[axis];
            }
        }
        slot.label = (label.name.is_some() || label.tag.is_some()).then(|| Arc::new(label));
        self.slots.push(slot);
        self.elevations.push(elevation);
    }

    /// The world, not yet started. Without `bounds`, they are a margin around all that was placed.
    pub fn finish(self, look: Look, bounds: Option<Bounds>) -> Result<World, BuildError> {
        let Self { room, mut slots, elevations } = self;
        let mut world = World::new(RoomData { look, ..room });
        // Slots go by object, so that chunks of still blocks are never written to.
        slots.sort_by_cached_key(|slot| slot.id.kind);
        let mut ids: Vec<Id> = slots.into_iter().map(|slot| world.instances.insert(slot)).collect();
        ids.sort_unstable_by_key(|id| id.serial);

        let mut grounded = Vec::new();
        for (index, &elevation) in elevations.iter().enumerate() {
            let waits = match elevation {
                Elevation::At(_) => false,
                Elevation::Ground => true,
                Elevation::OnPrevious(_) => grounded.last().is_some_and(|&last| last + 1 == index),
            };
            if waits {
                grounded.push(index);
            } else {
                world.set_down(&ids, index, elevation)?;
            }
        }
        for id in world.instances.iter().map(|slot| slot.id).collect::<Vec<_>>() {
            let index = id.serial as usize - 1;
            world
                .shape_terrain(id, elevations[index])
                .map_err(|error| (index, PlacementError::Terrain(error)))?;
        }
        let mut work = 0;
        for index in grounded {
            let place = world.body_of(ids[index]).map(Body::xy).unwrap_or_default();
            world.near(column(place, place), |_| work += 1);
            if work > MAX_GROUND_WORK {
                return Err((index, PlacementError::TooManyGrounds));
            }
            world.set_down(&ids, index, elevations[index])?;
        }

        let bounds = bounds.unwrap_or_else(|| world.extent().grown(MARGIN));
        let links = world.links();
        let room = Arc::make_mut(&mut world.room);
        (room.bounds, room.links) = (bounds, links);
        Ok(world)
    }
}

fn mask_size(body: &Body, sprites: &Sprites) -> Option<DVec2> {
    Some(sprites.get(body.mask.or(body.sprite)?).size().as_dvec2().max(DVec2::ONE))
}

impl World {
    /// The box around every instance and the terrain.
    pub(crate) fn extent(&self) -> Bounds {
        let bodies = self.instances.iter().map(|slot| {
            let line =
                Bounds::between(slot.body.position(), slot.body.position().with_z(slot.body.top()));
            self.bounds_of(slot.id).unwrap_or(line)
        });
        bodies.chain(self.terrain.bounds()).reduce(Bounds::union).unwrap_or_default()
    }

    /// Gives the instance at `index` its z, and files it so that later ones can stand on it.
    fn set_down(
        &mut self,
        ids: &[Id],
        index: usize,
        elevation: Elevation,
    ) -> Result<(), BuildError> {
        let id = ids[index];
        let Some(mut body) = self.body_of(id).copied() else { return Ok(()) };
        let previous = index.checked_sub(1).and_then(|index| self.body_of(ids[index]));
        body.start_at(body.xy().extend(match elevation {
            Elevation::At(z) => z,
            Elevation::Ground => self.ground_under(&body).unwrap_or(0.0),
            Elevation::OnPrevious(gap) => previous.map_or(0.0, Body::top) + gap,
        }));
        if !body.position().abs().cmple(DVec3::splat(MAX_COORDINATE)).all() {
            return Err((index, PlacementError::TooFar));
        }
        let size = mask_size(&body, &self.room.sprites).unwrap_or(DVec2::ONE);
        if (size * DVec2::new(body.xscale, body.yscale)).abs().max_element() > MAX_COORDINATE {
            return Err((index, PlacementError::TooLarge));
        }
        if let Some(slot) = self.instances.get_mut(id) {
            slot.body = body;
        }
        if let Some(collider) = body.collider(&self.room.sprites) {
            let grid = Arc::make_mut(&mut self.index.asleep);
            let handle = grid.insert(collider.bounds().into(), id);
            if grid.pile(handle) > MAX_PILE {
                return Err((index, PlacementError::Piled));
            }
        }
        Ok(())
    }

    /// The ground at a body's position, or where a slope would hold its box up if that is higher.
    fn ground_under(&self, body: &Body) -> Option<f64> {
        let footprint = body.collider(&self.room.sprites).map(|collider| collider.bounds());
        let slope =
            footprint.and_then(|at| self.terrain.top_within(at.min.truncate(), at.max.truncate()));
        self.ground(body.xy()).into_iter().chain(slope).reduce(f64::max)
    }

    fn shape_terrain(&mut self, id: Id, elevation: Elevation) -> Result<(), TerrainError> {
        let Some(Slot { object: Some(object), body, .. }) = self.instances.get(id) else {
            return Ok(());
        };
        let mut body = *body;
        if elevation == Elevation::Ground {
            body.z = self.terrain.top(body.xy()).unwrap_or(0.0);
        }
        object.shape_terrain(&body, &mut self.terrain)
    }

    fn links(&self) -> BTreeMap<String, Vec<Id>> {
        let mut links = BTreeMap::<String, Vec<Id>>::new();
        for slot in self.instances.iter() {
            let Some(Label { name, tag }) = slot.label.as_deref() else { continue };
            for word in name.iter().chain(tag.iter().filter(|&tag| name.as_ref() != Some(tag))) {
                links.entry(word.clone()).or_default().push(slot.id);
            }
        }
        links
    }
}
