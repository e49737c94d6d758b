//! Room files: what they mean, what is said about bad ones, and the commands that work on them.

mod commands;
mod docs;
mod errors;
mod extremes;
mod format;
mod limits;
mod mutations;
mod objects;
mod saved;
mod sprites;

use std::fs;
use std::path::Path;

use serde_json::Value;
use zfloor::internals::diagnostic::Diagnostics;
use zfloor::internals::room::{Room, RoomPath};
use zfloor::prelude::*;

/// A room of this module's own objects, in a folder that does not exist.
fn parse(text: &str) -> Result<Room, Diagnostics> {
    Room::parse(text, &RoomPath::from_file("room.toml"), &objects::registry())
}

fn load(path: &Path) -> Result<Room, Diagnostics> {
    Room::load(&RoomPath::find(path)?, &objects::registry())
}

#[track_caller]
fn start(text: &str) -> World {
    parse(text).unwrap().start(0)
}

/// The message of the one error in a room.
#[track_caller]
fn refusal(text: &str) -> String {
    let errors = parse(text).unwrap_err();
    assert_eq!(errors.errors(), 1, "{errors}");
    errors.to_string()
}

/// Every instance, in creation order.
fn ids(world: &World) -> Vec<Id> {
    let mut ids: Vec<_> = world.instances(Target::ALL).collect();
    ids.sort_by_key(|id| id.number());
    ids
}

fn positions(world: &World) -> Vec<[f64; 3]> {
    ids(world).into_iter().map(|id| world.body_of(id).unwrap().position().into()).collect()
}

#[track_caller]
fn named(world: &World, name: &str) -> Body {
    *world.body_of(world.instance_find(Target::named(name)).unwrap()).unwrap()
}

/// The values of each `T`, in creation order.
fn values<T: Object + Serialize>(world: &World) -> Vec<Value> {
    world.each::<T>().map(|(_, _, object)| serde_json::to_value(object).unwrap()).collect()
}

/// Writes a file, and the folders that it is in.
fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}
