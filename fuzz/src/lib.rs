//! What the fuzz targets share: files to read from, and what is done with a room that loads.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use zfloor::internals::diagnostic::Diagnostics;
use zfloor::internals::raster::Size;
use zfloor::internals::world::Renderer;
use zfloor::prelude::*;

/// Steps between the pictures that are drawn, and how many of those there are.
const STEPS: usize = 4;
const PICTURES: usize = 2;

pub static REGISTRY: LazyLock<Arc<Registry>> =
    LazyLock::new(|| Arc::new(zfloor::games::registry()));

/// Writes a file into this process's own temporary folder.
pub fn write(name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    let path = FOLDER.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

/// Findings must render, and never hold a raw control character.
pub fn read_out(findings: &Diagnostics) {
    let text = findings.to_string();
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

/// Input that makes every hero do something.
pub fn busy_input() -> Input {
    let mut input = Input::default();
    input.buttons = [Button::Up, Button::Left, Button::Jump, Button::Fire].into_iter().collect();
    input
}

/// Runs and draws a few steps. No body may end at a place that is not a number.
pub fn play(mut world: World, mut input: impl Iterator<Item = Input>) {
    let mut renderer = Renderer::default();
    for _ in 0..PICTURES {
        input.by_ref().take(STEPS).for_each(|input| world.step(input));
        renderer.render(&world, Size::new(48, 27).unwrap());
    }
    for id in world.instances(Target::ALL) {
        let position = world.body_of(id).unwrap().position();
        assert!(position.is_finite(), "a {:?} is at {position}", world.object_name(id));
    }
}
