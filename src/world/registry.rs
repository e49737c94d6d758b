//! The objects that a program knows, and all that can be learned from their structs.

use std::any::TypeId;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::object::AnyObject;
use super::{Game, Kind, Object, Role, Setup};
use crate::diagnostic::schema_of;
use crate::draw::Look;

/// Keys that every instance has, or that are kept for later, so that no property may be so named.
#[rustfmt::skip]
const RESERVED: [&str; 28] = [
    "object", "name", "tag", "x", "y", "z", "height", "direction", "sprite", "mask", "xscale",
    "yscale", "angle", "color", "colour", "solid", "visible", "speed", "zspeed", "gravity",
    "zgravity", "friction", "alpha", "frame", "image_speed", "depth", "active", "code",
];

/// A mistake in an object's struct or in its registration.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegistryError {
    /// Two registrations have the same name or the same type.
    #[error("the object `{0}` is registered twice")]
    Repeated(&'static str),
    /// Its type is not a struct with braces.
    #[error("the object `{0}` must be a struct with braces, such as `struct Wall {{}}`")]
    NotAStruct(&'static str),
    /// A room would have to give every property.
    #[error("the object `{0}` needs `#[serde(default)]` on its struct")]
    NoDefaults(&'static str),
    /// A property has the name of a built-in key.
    #[error("the object `{0}` has a property `{1}`, but that name is reserved")]
    Reserved(&'static str, String),
    /// A numeric property does not say what it can be.
    #[error("the property `{1}` of `{0}` needs `#[schemars(range(min = .., max = ..))]`")]
    NoRange(&'static str, String),
}

/// A registered object.
pub(crate) struct ObjectInfo {
    pub kind: Kind,
    pub name: &'static str,
    /// Its properties' JSON Schema, with the struct's doc comment as `description`.
    pub schema: Value,
    /// Its default value, state included, for a room's values to be merged over.
    pub defaults: Value,
    game: Option<usize>,
    pub(super) setup: Setup,
    pub(super) default: Arc<dyn AnyObject>,
    pub(super) build: fn(Value) -> serde_json::Result<Arc<dyn AnyObject>>,
    /// Its own type, then its parent's, and so on.
    pub(super) lineage: Vec<TypeId>,
}

impl ObjectInfo {
    /// The role of an instance with default properties.
    pub fn role(&self) -> Option<Role> {
        self.default.role().or(self.setup.role)
    }

    /// The look that it brings as a hero.
    pub fn look(&self) -> Option<&Look> {
        self.setup.look.as_ref()
    }

    /// The sprites to load before a world is built.
    pub fn sprite_names(&self) -> impl Iterator<Item = &'static str> {
        self.setup.sprite_names()
    }

    /// Whether its z is `"ground"` unless the room gives one.
    pub fn stands_on_ground(&self) -> bool {
        self.setup.on_ground
    }

    pub fn falls(&self) -> bool {
        self.setup.falls
    }

    /// Whether a map stretches it to its cell.
    pub fn fills_cell(&self) -> bool {
        self.setup.fills_cell
    }

    /// Whether it is drawn as its mask pulled up.
    pub fn is_scenery(&self) -> bool {
        self.setup.is_scenery
    }

    /// Whether the editor offers it.
    pub fn is_placeable(&self) -> bool {
        self.setup.is_placeable
    }

    pub(super) fn has_collision_events(&self) -> bool {
        !(self.setup.collides_with_roles.is_empty() && self.setup.collides_with_objects.is_empty())
    }

    /// Whether it has a collision event for an instance of `other` in `role`.
    pub(super) fn listens_for(&self, other: &Self, role: Option<Role>) -> bool {
        role.is_some_and(|role| self.setup.collides_with_roles.contains(&role))
            || self.setup.collides_with_objects.iter().any(|object| other.lineage.contains(object))
    }
}

/// The objects and games of a program. Events run in the order in which objects are added.
#[derive(Default)]
pub struct Registry {
    objects: Vec<ObjectInfo>,
    games: Vec<Game>,
    errors: Vec<RegistryError>,
    program: Program,
}

/// What a program calls itself.
#[derive(Clone, Copy)]
pub(crate) struct Program {
    pub name: &'static str,
    pub version: &'static str,
}

impl Default for Program {
    fn default() -> Self {
        Self { name: env!("CARGO_PKG_NAME"), version: env!("CARGO_PKG_VERSION") }
    }
}

impl Registry {
    /// A registry with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the program in `--version`, the window's title and the folder of its player's settings
    /// and records. Until then it is zfloor, and shares those with the arcade.
    pub fn set_program(&mut self, name: &'static str, version: &'static str) -> &mut Self {
        self.program = Program { name, version };
        self
    }

    /// Adds an object, under the name that room files use.
    pub fn add<T>(&mut self, name: &'static str) -> &mut Self
    where
        T: Object + Clone + Default + Serialize + DeserializeOwned + JsonSchema,
    {
        let default: Arc<dyn AnyObject> = Arc::new(T::default());
        self.insert(ObjectInfo {
            kind: Kind(self.objects.len() as u16),
            name,
            schema: schema_of::<T>(),
            defaults: default.vars(),
            game: None,
            setup: Setup::of::<T>(),
            default,
            build: |values| Ok(Arc::new(serde_json::from_value::<T>(values)?)),
            lineage: vec![TypeId::of::<T>()],
        })
    }

    /// Adds a game. The objects that `add_objects` adds are its own.
    pub fn add_game(&mut self, game: Game, add_objects: impl FnOnce(&mut Self)) -> &mut Self {
        let first = self.objects.len();
        add_objects(self);
        for object in &mut self.objects[first..] {
            object.game = Some(self.games.len());
        }
        self.games.push(game);
        self
    }

    /// The mistakes found in what was added. Commands and the test harness report them.
    pub fn errors(&self) -> &[RegistryError] {
        &self.errors
    }

    /// Its games, in the order added.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    pub(crate) fn program(&self) -> Program {
        self.program
    }

    pub(crate) fn objects(&self) -> &[ObjectInfo] {
        &self.objects
    }

    pub(crate) fn object(&self, kind: Kind) -> &ObjectInfo {
        &self.objects[kind.index()]
    }

    /// The object of that name, in any letter case.
    pub(crate) fn find(&self, name: &str) -> Option<&ObjectInfo> {
        self.objects.iter().find(|object| object.name.eq_ignore_ascii_case(name))
    }

    /// The game that an object belongs to; none for one that games share.
    pub(crate) fn game_of(&self, kind: Kind) -> Option<&Game> {
        self.object(kind).game.map(|index| &self.games[index])
    }

    pub(super) fn find_type(&self, type_id: TypeId) -> Option<&ObjectInfo> {
        self.objects.iter().find(|object| object.lineage[0] == type_id)
    }

    fn insert(&mut self, object: ObjectInfo) -> &mut Self {
        let name = object.name;
        if self.find(name).or(self.find_type(object.lineage[0])).is_some() {
            self.errors.push(RegistryError::Repeated(name));
            return self;
        }
        if !object.defaults.is_object() {
            self.errors.push(RegistryError::NotAStruct(name));
        } else if object.schema.get("required").is_some() {
            self.errors.push(RegistryError::NoDefaults(name));
        }
        for (key, schema) in properties(&object.schema) {
            if RESERVED.contains(&key.as_str()) {
                self.errors.push(RegistryError::Reserved(name, key.clone()));
            } else if lacks_range(schema) {
                self.errors.push(RegistryError::NoRange(name, key.clone()));
            }
        }
        self.objects.push(object);
        self.trace_lineages();
        self
    }

    /// Done afresh after each addition, since a child may come before its parent.
    fn trace_lineages(&mut self) {
        for index in 0..self.objects.len() {
            let mut lineage = vec![self.objects[index].lineage[0]];
            let mut parent = self.objects[index].setup.parent;
            while let Some(type_id) = parent.filter(|type_id| !lineage.contains(type_id)) {
                lineage.push(type_id);
                parent = self.find_type(type_id).and_then(|object| object.setup.parent);
            }
            self.objects[index].lineage = lineage;
        }
    }
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

/// Whether a number anywhere in `schema` lacks a least or a greatest value.
fn lacks_range(schema: &Value) -> bool {
    let each = |key: &str| match &schema[key] {
        Value::Null => &[],
        Value::Array(several) => several.as_slice(),
        one => std::slice::from_ref(one),
    };
    let is_number = each("type").iter().any(|name| name == "number" || name == "integer");
    is_number && (schema["minimum"].is_null() || schema["maximum"].is_null())
        || ["items", "anyOf", "oneOf", "allOf"].into_iter().flat_map(each).any(lacks_range)
        || properties(schema).any(|(_, schema)| lacks_range(schema))
}
