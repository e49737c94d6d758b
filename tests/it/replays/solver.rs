//! `zfloor solve`.

use std::time::{Duration, Instant};

use zfloor::internals::replay::{Verdict, solve};
use zfloor::internals::room::RoomPath;

use crate::support;
use std::fs;

use super::Folder;

#[test]
fn it_writes_a_short_replay_that_passes_and_overwrites_nothing() {
    let folder = Folder::new().with("lane.replay.toml", "room = 'lane.toml' # typed");
    let said = folder.run(&["solve", "lane.toml", "--seconds", "600"]);
    assert!(said.status == 0 && said.out.ends_with("lane-2.replay.toml\n"), "{said:?}");
    assert!(
        fs::read_to_string(folder.0.path().join("lane.replay.toml")).unwrap().contains("typed")
    );
    let state = folder.run(&["run", "lane-2.replay.toml", "--json"]).out;
    let state: serde_json::Value = serde_json::from_str(&state).unwrap();
    assert!(state["outcome"] == "won" && state["step"].as_u64().unwrap() < 200, "{state}");
    assert_eq!(folder.run(&["test", "."]).status, 0);
}

#[test]
fn it_aims_the_pointer_where_a_game_needs_that() {
    let range = "instance = [{ object = 'disk_launcher', rounds = 1, disks = 4, quota = 3 }]";
    let said =
        Folder::new().with("range.toml", range).run(&["solve", "range.toml", "--seconds", "600"]);
    assert_eq!(said.status, 0, "{said:?}");
}

#[test]
fn it_names_what_it_never_reached_and_does_not_claim_that_no_win_exists() {
    let room =
        "instance = [{ object = 'player' }, { object = 'gem', x = 4 }, { object = 'goal', y = 4 },
        { object = 'gem', name = 'high', z = 500 }]";
    let said = Folder::new().with("high.toml", room).run(&["solve", "high.toml", "--seconds", "1"]);
    assert!(said.status == 1 && said.errors.contains("no win was found, though there may be one"));
    assert!(said.errors.contains("\n  gem `high` at x 0, y 0, z 500\n"), "{said:?}");
}

#[test]
#[ignore = "takes minutes"]
fn every_room_of_towers_and_classic_is_solved() {
    let mut names = RoomPath::built_in_names();
    names.retain(|name| name.starts_with("towers/") || name.starts_with("classic/"));
    for name in names {
        let (room, began) = (support::room(&name), Instant::now());
        let mut found_after = began.elapsed();
        let start = room.start(room.seed().unwrap_or(0));
        let verdict = solve(&start, Duration::from_secs(300), |now| found_after = now.elapsed);
        assert!(matches!(verdict, Verdict::Won(_)), "{name}");
        println!("{name}: found in {found_after:.1?}, shortened by {:.1?}", began.elapsed());
    }
}
