//! `check`, `new` and `objects`, as a user runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use zfloor::internals::room::RoomPath;

use super::write;
use crate::support::{project, registry};

const GOOD: &str = "[[instance]]\nobject = 'player'";

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn zfloor(folder: &Path, args: &[&str]) -> Run {
    let output =
        Command::new(env!("CARGO_BIN_EXE_zfloor")).current_dir(folder).args(args).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

#[test]
fn every_shipped_room_and_replay_checks_without_a_warning() {
    let run = zfloor(&project(""), &["check", "rooms"]);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    assert!(
        run.out.starts_with(&format!("ok: {} room", RoomPath::built_in_names().len())),
        "{}",
        run.out
    );
}

#[test]
fn check_passes_a_warning_and_fails_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    write(&here.join("a/good.toml"), GOOD);
    write(&here.join("a/deeper/no hero.toml"), "");
    write(&here.join("a/good.replay.toml"), "room = 'good.toml'\ninput = '5 up'");
    for other in ["a/sprites/ring.toml", "a/.hidden.toml", "a/Cargo.toml", "a/notes.txt"] {
        write(&here.join(other), "not a room");
    }
    let run = zfloor(here, &["check", "a"]);
    assert_eq!((run.status, run.out.as_str()), (0, "ok: 2 rooms, 1 replay, 1 warning\n"));
    assert!(run.err.starts_with("warning: the room has no hero"), "{}", run.err);

    write(&here.join("a/good.toml"), "seed = -1");
    write(&here.join("b.replay.toml"), "room = 'a/deeper/no hero.toml'\ninput = '5 upp'");
    let run = zfloor(here, &["check", "a", "missing.toml", "b.replay.toml"]);
    assert_eq!(
        (run.status, run.out.as_str()),
        (1, "FAILED: 2 rooms, 2 replays, 3 errors, 1 warning\n")
    );
    assert!(run.err.contains("b.replay.toml:2:12"), "{}", run.err);
}

#[test]
fn check_needs_something_to_check() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(zfloor(folder.path(), &["check", "."]).status, 1);
    assert_eq!(zfloor(folder.path(), &["check"]).status, 2);
}

#[test]
fn a_built_in_name_means_the_file_under_rooms_where_there_is_one() {
    let folder = tempfile::tempdir().unwrap();
    let name = &RoomPath::built_in_names()[0];
    assert_eq!(zfloor(folder.path(), &["check", name]).status, 0);
    write(&folder.path().join(format!("rooms/{name}.toml")), "seed = -1");
    assert!(zfloor(folder.path(), &["check", name]).err.contains("seed = -1"));
}

#[test]
fn a_copy_of_any_built_in_room_works_in_another_folder() {
    let folder = tempfile::tempdir().unwrap();
    for (index, name) in RoomPath::built_in_names().iter().enumerate() {
        fs::copy(
            project(&format!("rooms/{name}.toml")),
            folder.path().join(format!("{index}.toml")),
        )
        .unwrap();
    }
    let run = zfloor(folder.path(), &["check", "."]);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
}

#[test]
fn new_writes_a_commented_room_without_a_warning_for_every_game() {
    let folder = tempfile::tempdir().unwrap();
    for game in registry().games() {
        let file = format!("rooms/mes niveaux/{}.toml", game.name);
        let run = zfloor(folder.path(), &["new", &file, "--game", game.name]);
        assert_eq!(run.status, 0, "{}", run.err);
        assert!(run.out.contains(&format!("zfloor play \"{file}\"")), "{}", run.out);
        assert!(fs::read_to_string(folder.path().join(&file)).unwrap().contains("# "));
        let run = zfloor(folder.path(), &["check", &file]);
        assert_eq!((run.out.as_str(), run.err.as_str()), ("ok: 1 room\n", ""));
    }
}

#[test]
fn new_never_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let mine = folder.path().join("mine.toml");
    write(&mine, "my work");
    for typed in ["mine.toml", "mine"] {
        let run = zfloor(folder.path(), &["new", typed]);
        assert!(run.status == 1 && run.err.contains("already exists"), "{}", run.err);
    }
    assert_eq!(fs::read_to_string(mine).unwrap(), "my work");
}

#[test]
fn new_writes_nothing_for_a_wrong_call() {
    let folder = tempfile::tempdir().unwrap();
    let run = zfloor(folder.path(), &["new", "a.toml", "--game", "clasic"]);
    assert!(run.status == 2 && run.err.contains("did you mean `classic`?"), "{}", run.err);
    assert_eq!(zfloor(folder.path(), &["new", "a.replay.toml"]).status, 2);
    assert_eq!(zfloor(folder.path(), &["new", "levels/"]).status, 1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn objects_lists_them_and_describes_one() {
    let objects = |args: &[&str]| zfloor(&project(""), &[&["objects"], args].concat());
    assert!(objects(&[]).out.contains("player (hero)"));
    assert!(
        objects(&["GEM"])
            .out
            .contains("value = 10  (a whole number from 0 to 1,000)\n      Points it is worth.")
    );
    let unknown = objects(&["obj_block"]);
    assert!(
        unknown.status == 1 && unknown.err.contains("did you mean `block`?"),
        "{}",
        unknown.err
    );
}

#[test]
fn the_schema_has_each_objects_keys_with_their_ranges() {
    let schema =
        |args: &[&str]| -> Value { serde_json::from_str(&zfloor(&project(""), args).out).unwrap() };
    let room = schema(&["objects", "--schema"]);
    assert_eq!(room["properties"]["seed"]["maximum"], f64::from(u32::MAX));
    let cases = room["definitions"]["instance"]["allOf"].as_array().unwrap();
    let case =
        cases.iter().find(|case| case["if"]["properties"]["object"]["const"] == "gem").unwrap();
    for gem in [&case["then"], &schema(&["objects", "gem", "--schema"])] {
        assert_eq!(gem["additionalProperties"], false);
        assert_eq!(gem["properties"]["value"]["maximum"], 1000.0);
        assert_eq!(gem["properties"]["value"]["default"], 10);
        assert!(gem["properties"].get("colour").is_some());
    }
}

#[test]
fn no_output_replaces_a_room() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.toml");
    write(&other, GOOD);
    for [command, flag] in [["solve", "--out"], ["run", "--shot"], ["run", "--gif"]] {
        let run = zfloor(folder.path(), &[command, "classic/tutorial", flag, "other.toml"]);
        assert_eq!((run.status, fs::read_to_string(&other).unwrap().as_str()), (2, GOOD));
    }
}

#[test]
fn check_warns_of_a_hero_over_nothing_a_buried_gem_and_a_broken_replacement() {
    let folder = tempfile::tempdir().unwrap();
    let things = "{ object = 'climber' }, { object = 'block', x = 99, height = 40 }, { object = 'gem', x = 99 }";
    write(&folder.path().join("a.toml"), format!("instance = [{things}]"));
    write(&folder.path().join("sprites/wizard_hat.png"), "not a picture");
    let run = zfloor(folder.path(), &["check", "a.toml"]);
    assert_eq!(run.out, "ok: 1 room, 3 warnings\n");
    for words in
        ["`climber` has no ground", "`gem` is inside a solid", "`wizard_hat` is not replaced"]
    {
        assert!(run.err.contains(words), "{}", run.err);
    }
}

#[test]
fn check_finds_a_misspelt_expectation() {
    let folder = tempfile::tempdir().unwrap();
    let replay = "room = 'classic/tutorial'\ninput = '5'\n[[expect]]\noutcom = 'won'";
    write(&folder.path().join("a.replay.toml"), replay);
    let run = zfloor(folder.path(), &["check", "a.replay.toml"]);
    assert!(run.status == 1 && run.err.contains("did you mean `outcome`"), "{}", run.err);
}
