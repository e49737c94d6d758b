//! All that an object's file needs: `use zfloor::prelude::*;`.

pub use schemars::JsonSchema;
pub use serde::{Deserialize, Serialize};

pub use crate::assets::SpriteId;
pub use crate::audio::{Sound, Track, Tune, TuneError};
pub use crate::draw::{
    Align, Below, Blend, Canvas, Cull, Depth, Font, Horizon, Look, Model, ModelBuilder, Orb, Prism,
    SpriteKey, TextEdge, Transform,
};
pub use crate::math::{
    Bounds, Camera, Color, DVec2, DVec3, Ray, STEP, STEPS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH,
    angle_difference, approach, closing, darctan2, dcos, dsin, dvec2, dvec3, lengthdir, lerp,
    palette, point_direction, steps, wrap_direction,
};
pub use crate::terrain::{Land, Shape, Soil, Terrain, TerrainError, Theme};
pub use crate::world::orbit::*;
pub use crate::world::{
    Alarm, Axes, Body, Burst, Button, Buttons, Contact, Context, Control, Game, Hit, Id, Input,
    Link, Message, Motion, Moved, Object, Outcome, Pointer, PrefabName, Record, Registry, Role,
    Scope, Setup, SpriteName, Target, View, World,
};
