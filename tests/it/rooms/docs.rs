//! The docs' examples are real, and the object reference is the one that the objects give.

use std::fs;
use std::path::{Path, PathBuf};

use zfloor::internals::assets::{Sprites, encode_png};
use zfloor::internals::raster::{Picture, Size};
use zfloor::internals::room::{Room, RoomPath};

use super::commands::zfloor;
use super::write;
use crate::support::{project, registry};

/// A TOML example with one of these at the start of a line is some other sort of file.
const NOT_ROOMS: [&str; 7] = [
    "room =",
    "[[expect]]",
    "[dependencies]",
    "[patch",
    "# settings.toml",
    "# sprites/",
    "# broken.toml",
];
/// An example that begins so continues the one before it.
const CONTINUED: &str = "# Add this";

/// The Markdown files in a folder, and in those up to `depth` below it.
fn pages(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| {
        if depth > 0 && path.is_dir() { pages(&path, depth - 1) } else { vec![path] }
    });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// The fenced blocks of a page that are marked as `language`.
fn examples(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```").skip(1).step_by(2);
    blocks
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

fn example_called(first_line: &str) -> String {
    let mut all = examples(&project("docs/rooms.md"), "toml").into_iter();
    all.find(|example| example.starts_with(first_line)).unwrap()
}

#[test]
fn every_room_in_the_docs_loads() {
    let mut checked = 0;
    for page in [pages(&project(""), 0), pages(&project("docs"), 2)].concat() {
        let mut text = String::new();
        for example in examples(&page, "toml") {
            if example.lines().any(|line| NOT_ROOMS.iter().any(|mark| line.starts_with(mark))) {
                continue;
            }
            text = if example.starts_with(CONTINUED) { text + &example } else { example };
            let room = Room::parse(&text, &RoomPath::from_file(&page), &registry()).unwrap();
            // Other pages show parts of rooms, which may lack a hero.
            assert!(
                !page.ends_with("rooms.md") || room.warnings().is_empty(),
                "{}",
                room.warnings()
            );
            checked += 1;
        }
    }
    assert!(checked >= 7, "only {checked} examples were found");
}

#[test]
fn the_errors_shown_are_those_that_check_prints() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("broken.toml"), example_called("# broken.toml"));
    let shown = &examples(&project("docs/rooms.md"), "text")[0];
    assert_eq!(zfloor(folder.path(), &["check", "broken.toml"]).err.trim(), shown.trim());
}

#[test]
fn the_sidecar_shown_loads() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("walk.toml"), example_called("# sprites/walk.toml"));
    write(&folder.path().join("walk.png"), encode_png(&Picture::new(Size::new(64, 16).unwrap())));
    let mut sprites = Sprites::built_in();
    let walk = sprites.load("walk", &[folder.path().to_owned()]).unwrap();
    assert_eq!((sprites.get(walk).frames(), sprites.get(walk).origin().to_array()), (4, [8, 15]));
}

#[test]
fn the_object_reference_is_up_to_date() {
    assert!(
        zfloor(&project(""), &["objects", "--markdown"]).out
            == fs::read_to_string(project("docs/objects.md")).unwrap(),
        "it is stale: run `cargo run -- objects --markdown > docs/objects.md`"
    );
}
