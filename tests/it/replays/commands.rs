//! `run` and `rooms`, through the program.

use std::fs::File;
use std::process::Stdio;

use serde_json::{Value, json};

use super::Folder;
use crate::support::read_png;

fn states(folder: &Folder, arguments: &[&str]) -> Vec<Value> {
    let said = folder.run(arguments);
    assert_eq!((said.status, said.errors.as_str()), (0, ""));
    said.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn json_is_the_last_state_with_every_promised_key() {
    let state =
        &states(&Folder::new(), &["run", "lane.toml", "--input", "30 up; 10 up", "--json"])[0];
    let keys =
        |table: &Value| table.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ");
    assert_eq!(keys(state), "room step outcome score hash camera instances");
    let hero = &state["instances"][0];
    assert_eq!(
        keys(hero),
        "id object name x y z height direction angle speed hspeed vspeed zspeed screen vars"
    );
    assert_eq!(
        [&state["step"], &state["score"], &hero["x"], &hero["name"]],
        [&json!(40), &json!(10), &json!(40.0), &json!("hero")]
    );
    assert_eq!(state["instances"][1]["object"], "goal");
}

#[test]
fn a_trace_starts_at_step_zero_and_past_the_input_nothing_is_held() {
    let trace =
        states(&Folder::new(), &["run", "lane.toml", "--input", "2 up", "--steps", "4", "--trace"]);
    let places: Vec<_> =
        trace.iter().map(|state| state["instances"][0]["x"].as_f64().unwrap()).collect();
    assert_eq!(places, [0.0, 1.0, 2.0, 2.0, 2.0]);
}

#[test]
fn the_seed_comes_from_the_flag_then_the_replay_then_the_room() {
    let folder = Folder::new()
        .with("seeded.toml", "seed = 5\ninstance = [{ object = 'player' }]")
        .with("plain.replay.toml", "room = 'seeded.toml'")
        .with("other.replay.toml", "room = 'seeded.toml'\nseed = 6");
    let hash = |arguments: &[&str]| {
        states(&folder, &[&["run", "--json"], arguments].concat())[0]["hash"].clone()
    };
    assert_eq!(hash(&["plain.replay.toml"]), hash(&["other.replay.toml", "--seed", "5"]));
    assert_eq!(hash(&["other.replay.toml"]), hash(&["seeded.toml", "--seed", "6"]));
    assert_ne!(hash(&["other.replay.toml"]), hash(&["seeded.toml"]));
}

#[test]
fn pictures_and_gifs_have_the_size_asked_for() {
    let folder = Folder::new();
    let said = folder.run(&[
        "run",
        "lane.toml",
        "--input",
        "6 up",
        "--size",
        "160x90",
        "--shot",
        "a.png",
        "--gif",
        "a.gif",
    ]);
    assert_eq!(said.out, "lane.toml: step 6, playing, score 0\n");
    assert_eq!(read_png(&folder.0.path().join("a.png")).size().to_string(), "160x90");
    let gif = gif::Decoder::new(File::open(folder.0.path().join("a.gif")).unwrap()).unwrap();
    assert_eq!((gif.width(), gif.height()), (160, 90));
    assert_eq!(gif.into_iter().map(|frame| frame.unwrap().delay).collect::<Vec<_>>(), [3, 3, 4, 3]);
}

#[test]
fn a_wrong_call_exits_with_two_and_a_bad_file_with_one() {
    let folder = Folder::new().with("bad.toml", "instance = [{ object = 'blok' }]");
    let cases: [(&[&str], i32, &str); 7] = [
        (&["run", "lane.toml", "--input", "5 upp"], 2, "did you mean `up`?"),
        (&["run", "lane.toml", "--steps", "5184001"], 2, "24 hours"),
        (&["run", "lane.toml", "--size", "5000x10"], 2, "4096"),
        (&["run", "lane.toml", "--json", "--trace"], 2, "cannot be used with"),
        (&["run", "bad.toml"], 1, "bad.toml:1:"),
        (&["run", "lame.toml"], 1, "did you mean `lane.toml`?"),
        (&["run", "lane.toml", "--shot", "lane.toml/a.png"], 1, "cannot write"),
    ];
    for (arguments, status, message) in cases {
        let said = folder.run(arguments);
        assert!(
            said.status == status && said.out.is_empty() && said.errors.contains(message),
            "{said:?}"
        );
    }
}

#[test]
fn every_listed_room_is_built_in() {
    let folder = Folder::new();
    let names = folder.run(&["rooms"]).out;
    assert!(names.lines().any(|name| name == "classic/tutorial") && !names.contains("replay"));
    assert_eq!(folder.run(&["run", names.lines().last().unwrap()]).status, 0);
}

#[test]
fn output_into_a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut command = folder.command(&["run", "lane.toml", "--steps", "100000", "--trace"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
