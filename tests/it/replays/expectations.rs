//! Replay files and `zfloor test`.

use std::fs;

use zfloor::internals::replay::{Attempt, Recording, Replay, Script};
use zfloor::internals::room::{Room, RoomPath};
use zfloor::prelude::*;

use super::{Folder, Said};
use crate::support::{project, random_input, registry};

fn test(expectation: &str) -> Said {
    let replay = format!("room = 'lane.toml'\ninput = '80 up'\n[[expect]]\n{expectation}\n");
    Folder::new().with("a.replay.toml", &replay).run(&["test", "."])
}

#[test]
fn true_expectations_pass() {
    let said = test(
        "outcome = 'won'\nscore = 10.0\ncamera.z = { min = 1 }
        [[expect]]\nstep = 0\nobject = 'Gem'\ncount = { min = 1, max = 2 }\nx = 40
        [[expect]]\nstep = 20\ninstance = 'hero'\nx = 20.0009\nvars.z_floor = 0\nobject = 'player'
        [[expect]]\ninstance = 'prize'\nexists = false",
    );
    assert_eq!(said.status, 0, "{said:?}");
    assert!(said.out.ends_with("a.replay.toml ... ok\n\ntest result: ok. 1 passed; 0 failed\n"));
}

#[test]
fn a_false_or_empty_expectation_fails_with_its_line_and_cause() {
    let cases = [
        ("step = 20\ninstance = 'hero'\nx = 20.002", 6, "expected 20.002, found 20.0"),
        ("score = { min = 11 }", 4, "expected at least 11, found 10"),
        ("outcome = 'lost'", 4, "expected 'lost', found \"won\""),
        ("instance = 'prize'\nx = 40", 5, "there is no such instance"),
        ("instance = 'heor'\nexists = false", 4, "did you mean `hero`?"),
        ("object = 'gems'\ncount = 0", 4, "did you mean `gem`?"),
        ("object = 'gem'\nx = 40", 5, "no instance of that object"),
        ("instance = 'hero'\nz_floor = 0", 5, "did you mean `vars.z_floor`?"),
        ("instance = 'hero'\nvars.z_flor = 0", 5, "there is no value `vars.z_flor`"),
        ("instance = 'hero'\nvars = {}", 5, "expected {}"),
        ("score = { least = 1 }", 4, "found 10"),
        ("count = 1", 4, "`count` goes with `object`"),
        ("step = 81\nscore = 10", 4, "from 0 to 80"),
        ("instance = 'hero'", 3, "this expects nothing"),
    ];
    for (expectation, line, cause) in cases {
        let said = test(expectation);
        let is_explained =
            said.out.contains(&format!("a.replay.toml:{line}:")) && said.out.contains(cause);
        assert!(said.status == 1 && is_explained, "{expectation}\n{}", said.out);
    }
}

#[test]
fn finding_no_replays_fails() {
    let said = Folder::new().run(&["test", "."]);
    assert!(said.status == 1 && said.errors.contains("no replays"));
}

#[test]
fn a_mistake_in_the_input_is_marked_where_it_is_even_with_windows_line_ends() {
    let replay = "\u{feff}room = 'lane.toml'\r\ninput = '''\r\n5 up\r\n5 up jmup\r\n'''\r\n";
    let said = Folder::new().with("a.replay.toml", replay).run(&["check", "a.replay.toml"]);
    assert!(said.status == 1 && said.errors.contains("a.replay.toml:4:6"), "{said:?}");
}

#[test]
fn a_failing_recording_says_that_its_room_has_changed() {
    let folder = Folder::new();
    let room =
        Room::load(&RoomPath::from_file(folder.0.path().join("lane.toml")), &registry()).unwrap();
    let mut attempt = Attempt::new(&room, 3);
    (0..80).for_each(|_| attempt.step(Button::Up.into()));
    attempt.recording().unwrap().save(&folder.0.path().join("new folder/a.replay.toml")).unwrap();
    assert_eq!(folder.run(&["test", "."]).status, 0);

    let said = folder.with("lane.toml", "instance = [{ object = 'player' }]").run(&["test", "."]);
    assert!(said.status == 1 && said.out.contains("the room has changed"), "{said:?}");
}

#[test]
fn a_recording_too_long_for_a_file_is_cut_to_one_that_loads() {
    let folder = Folder::new();
    let room =
        Room::load(&RoomPath::from_file(folder.0.path().join("lane.toml")), &registry()).unwrap();
    let mut busy: Vec<Input> = random_input(0).take(400).collect();
    busy.dedup();
    busy.iter_mut().for_each(|input| input.buttons = Button::ALL.iter().copied().collect());
    let script: Script = busy.into_iter().cycle().take(400_000).collect();
    let path = folder.0.path().join("long.replay.toml");
    let saved = Recording { room: &room, seed: 0, script: &script, end: Some((Outcome::Won, 1)) }
        .save(&path)
        .unwrap();
    assert!((100_000..script.len()).contains(&saved));
    assert_eq!(Replay::load(&RoomPath::from_file(&path), &registry()).unwrap().script.len(), saved);
    assert!(!fs::read_to_string(path).unwrap().contains("expect"));
}

#[test]
fn a_replay_of_format_one_loads_whole() {
    let path = RoomPath::from_file(project("tests/it/replays/format-1/all-keys.replay.toml"));
    let replay = Replay::load(&path, &registry()).unwrap();
    assert_eq!((replay.seed, replay.script.len()), (7, 103));
    assert_eq!(replay.script.after(102).buttons.iter().count(), 14);
    replay.test().unwrap_or_else(|errors| panic!("{errors}"));
}

#[test]
fn the_replay_in_the_manual_passes() {
    let manual = fs::read_to_string(project("docs/testing.md")).unwrap().replace('\r', "");
    let [room, replay] = [1, 2]
        .map(|index| manual.split("```toml\n").nth(index).unwrap().split("```").next().unwrap());
    let said =
        Folder::new().with("lane.toml", room).with("lane.replay.toml", replay).run(&["test", "."]);
    assert_eq!(said.status, 0, "{}", said.out);
}
