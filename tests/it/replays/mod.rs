//! Replays and all that is built on them: `run`, `test`, rewinding, the solver and GIFs.

mod commands;
mod determinism;
mod expectations;
mod input_text;
mod rewind;
mod soak;
mod solver;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// A player, a gem in front of it and a goal beyond that.
const LANE: &str = r#"
instance = [
    { object = "player", name = "hero" },
    { object = "gem", name = "prize", x = 40 },
    { object = "goal", x = 80 },
]
"#;

/// A folder with `lane.toml` in it, to run the program in.
struct Folder(TempDir);

/// What the program said.
#[derive(Debug)]
struct Said {
    status: i32,
    out: String,
    errors: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("lane.toml", LANE)
    }

    fn with(self, name: &str, text: &str) -> Self {
        fs::write(self.0.path().join(name), text).unwrap();
        self
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zfloor"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    fn run(&self, arguments: &[&str]) -> Said {
        let output = self.command(arguments).output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Said { status: output.status.code().unwrap(), out, errors }
    }
}
