//! An object with its values and its body, ready to be placed any number of times.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::instances::{Life, Slot};
use super::object::AnyObject;
use super::{Body, Id, Kind, Object, ObjectInfo, PrefabName, Role, SpriteName, World};
use crate::assets::Sprites;
use crate::math::{Color, DVec3};

/// The keys that a room may give any instance's body, besides its place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct BodyKeys {
    /// From its underside to its top, in pixels.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub height: Option<f64>,
    /// The way it faces, in degrees: 0 is right on the map and 90 is up.
    #[schemars(range(min = -1_000_000, max = 1_000_000))]
    pub direction: Option<f64>,
    /// What it is drawn with; for a block, its texture.
    pub sprite: Option<SpriteName>,
    /// The sprite that it collides by; for a block, also its shape.
    pub mask: Option<SpriteName>,
    /// Stretch along its own x. A negative one mirrors it.
    #[schemars(range(min = -1_000_000, max = 1_000_000))]
    pub xscale: Option<f64>,
    /// Stretch along its own y.
    #[schemars(range(min = -1_000_000, max = 1_000_000))]
    pub yscale: Option<f64>,
    /// Turn of its mask, in degrees counter-clockwise.
    #[schemars(range(min = -1_000_000, max = 1_000_000))]
    pub angle: Option<f64>,
    /// Its tint.
    pub color: Option<Color>,
    /// Whether it stops movers, rays and cameras.
    pub solid: Option<bool>,
    /// Whether it is drawn.
    pub visible: Option<bool>,
}

impl BodyKeys {
    pub(super) fn laid_over(&self, mut body: Body, sprites: &Sprites) -> Body {
        let find = |name: &Option<SpriteName>| sprites.find(name.as_ref()?.as_str());
        body.height = self.height.unwrap_or(body.height);
        body.set_direction(self.direction.unwrap_or(body.direction()));
        body.sprite = find(&self.sprite).or(body.sprite);
        body.mask = find(&self.mask).or(body.mask);
        body.xscale = self.xscale.unwrap_or(body.xscale);
        body.yscale = self.yscale.unwrap_or(body.yscale);
        body.angle = self.angle.unwrap_or(body.angle);
        body.color = self.color.unwrap_or(body.color);
        body.solid = self.solid.unwrap_or(body.solid);
        body.visible = self.visible.unwrap_or(body.visible);
        body
    }
}

/// What an instance is made from. Its instances share one object until they change it.
#[derive(Clone)]
pub(crate) struct Prefab {
    pub kind: Kind,
    pub role: Option<Role>,
    pub body: Body,
    pub(super) object: Arc<dyn AnyObject>,
    /// Along which of x and y a map stretches it to its cell.
    pub(super) fills_cell: [bool; 2],
}

impl Prefab {
    pub(super) fn new(info: &ObjectInfo, object: Arc<dyn AnyObject>, mut body: Body) -> Self {
        object.prepare(&mut body);
        let role = object.role().or(info.setup.role);
        Self { kind: info.kind, role, body, object, fills_cell: [info.setup.fills_cell; 2] }
    }

    pub(super) fn slot(&self, serial: u32, position: DVec3) -> Slot {
        let mut body = self.body;
        body.start_at(position);
        Slot {
            id: Id { kind: self.kind, serial, ..Id::NOONE },
            life: Life::Active,
            role: self.role,
            is_awake: false,
            handle: None,
            object: Some(self.object.clone()),
            label: None,
            body,
        }
    }
}

impl World {
    /// The values that one of the room's prefabs gives its instances, if it is a `T`.
    pub fn prefab_values<T: Object + Clone>(&self, name: &PrefabName) -> Option<T> {
        self.prefab(name)?.slot(0, DVec3::ZERO).object().cloned()
    }

    pub(super) fn prefab(&self, name: &PrefabName) -> Option<Prefab> {
        self.room.prefabs.get(&name.as_str().to_lowercase()).cloned().or_else(|| {
            let info = self.room.registry.find(name.as_str())?;
            Some(Prefab::new(info, info.default.clone(), self.room.bodies[info.kind.index()]))
        })
    }
}
