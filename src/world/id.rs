//! How instances and their objects are referred to.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

/// An object's place in its registry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Kind(pub(super) u16);

impl Kind {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// An instance. An id outlives its instance harmlessly: it is never given to another.
///
/// Ids sort in the order that events run: by object, then by creation. The default is
/// [`Id::NOONE`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub(super) kind: Kind,
    pub(super) serial: u32,
    pub(super) slot: u32,
}

impl Id {
    /// The id of no instance.
    pub const NOONE: Self = Self { kind: Kind(u16::MAX), serial: 0, slot: u32::MAX };

    /// The number that stands for it in a state: 1 for the first instance made, and so on.
    pub fn number(self) -> u32 {
        self.serial
    }
}

impl Default for Id {
    fn default() -> Self {
        Self::NOONE
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.serial)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.serial)
    }
}

impl JsonSchema for Id {
    fn schema_name() -> Cow<'static, str> {
        "Id".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer" })
    }
}
