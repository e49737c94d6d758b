//! The direction of imports, as the architecture gives it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project;

/// A module may import only from later rows.
const ROWS: [&str; 15] = [
    "cli",
    "app",
    "editor",
    "platform",
    "games",
    "prelude",
    "replay",
    "room",
    "world",
    "terrain",
    "draw",
    "assets audio",
    "collision raster",
    "diagnostic",
    "files math",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// What follows each `crate::` in the files of a module, with the file.
fn imports(module: &str) -> Vec<(PathBuf, String)> {
    let in_file = |file: PathBuf| {
        let text = fs::read_to_string(&file).unwrap_or_default();
        let code: String =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let path = |rest: &str| {
            rest.chars().take_while(|&c| c.is_alphanumeric() || "_:".contains(c)).collect()
        };
        code.split(" crate::").skip(1).map(|rest| (file.clone(), path(rest))).collect::<Vec<_>>()
    };
    sources(&project(&format!("src/{module}"))).into_iter().flat_map(in_file).collect()
}

fn first_part(path: &str) -> &str {
    path.split(':').next().unwrap()
}

#[test]
fn a_module_imports_only_from_rows_below_its_own_and_only_the_games_name_a_game() {
    let mut seen = 0;
    for (row, modules) in ROWS.iter().enumerate() {
        let below: Vec<&str> = ROWS[row + 1..].iter().flat_map(|row| row.split(' ')).collect();
        for module in modules.split(' ') {
            for (file, path) in imports(module) {
                let used = first_part(&path);
                assert!(
                    used == module || used != "games" && below.contains(&used),
                    "{} uses {path}",
                    file.display()
                );
                seen += 1;
            }
        }
    }
    assert!(seen > 300);
}

#[test]
fn a_game_uses_only_the_prelude_and_what_games_share() {
    for game in ["classic", "common", "disks", "duel", "landscape", "space", "towers"] {
        for (file, path) in imports(&format!("games/{game}")) {
            let allowed = ["prelude", "games::common", &format!("games::{game}")];
            assert!(
                allowed.iter().any(|allowed| path.starts_with(allowed)),
                "{} uses {path}",
                file.display()
            );
        }
    }
}
