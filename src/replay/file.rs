//! Replay files: reading, running and writing them.

use std::collections::BTreeMap;
use std::io;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::expect::Expectation;
use super::{MAX_STEPS, Script};
use crate::diagnostic::{
    Diagnostic, Diagnostics, Document, FORMAT, MAX_FILE_BYTES, Source, quoted,
};
use crate::files::write_atomically;
use crate::room::{Room, RoomPath};
use crate::world::{Outcome, Registry, World};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Bytes of a file that are kept for what is not input.
const HEADROOM: usize = 64 << 10;

/// A replay.
#[derive(Deserialize, JsonSchema)]
struct Keys {
    /// The room: a path from this file, or a built-in name.
    room: String,
    /// The seed; else the room's, or 0.
    #[serde(default)]
    #[schemars(range(min = 0, max = 4_294_967_295u32))]
    seed: Option<u32>,
    /// The version that recorded it.
    #[serde(default)]
    version: Option<String>,
    /// A hash of the room's text when it was recorded.
    #[serde(default)]
    room_hash: Option<String>,
    /// Lines of a number of steps and what is held.
    #[serde(default, rename = "input")]
    _input: String,
    /// What must be true.
    #[serde(default, rename = "expect")]
    _expect: Vec<OpenTable>,
}

#[derive(Deserialize, JsonSchema)]
struct OpenTable {
    #[serde(flatten)]
    _keys: BTreeMap<String, Value>,
}

/// A replay file that has been read, with its room.
#[derive(Clone)]
pub struct Replay {
    /// The room that it plays.
    pub room: Room,
    /// The seed that it starts with.
    pub seed: u32,
    /// Its input.
    pub script: Script,
    expectations: Vec<Expectation>,
    /// How the program and the room differ from those it was recorded with.
    differences: Diagnostics,
    source: Source,
}

impl Replay {
    /// Reads a replay and its room, and checks what it can without running it.
    pub fn load(path: &RoomPath, registry: &Arc<Registry>) -> Result<Self, Diagnostics> {
        let (keys, document) = Document::read::<Keys>(&path.read()?)?;
        let mut found = Diagnostics::default();
        let script = read_input(&document).map_err(|errors| found.append(errors));
        let room =
            load_room(path, &keys.room, &document, registry).map_err(|errors| found.append(errors));
        let (Ok(script), Ok(room)) = (script, room) else { return Err(found) };

        let seed = keys.seed.or(room.seed()).unwrap_or(0);
        let tables = document.root.get("expect").map_or(&[][..], |list| list.items());
        let read =
            |table| Expectation::read(table, &document.source, room.unstarted(), script.len());
        let mut expectations = Vec::new();
        for expectation in tables.iter().map(read) {
            match expectation {
                Ok(expectation) => expectations.push(expectation),
                Err(error) => found.push(error),
            }
        }
        expectations.sort_by_key(|expectation| expectation.step);
        let differences = differences(&keys, &room, &document);
        found.or_value(Self {
            room,
            seed,
            script,
            expectations,
            differences,
            source: document.source,
        })
    }

    /// Runs it and gives the last world, or else every expectation that does not hold.
    pub fn test(&self) -> Result<World, Diagnostics> {
        let (mut world, mut found) = (self.room.start(self.seed), Diagnostics::default());
        let (mut inputs, mut expectations) =
            (self.script.iter(), self.expectations.iter().peekable());
        while world.fault().is_none() && !found.is_full() {
            while let Some(expectation) = expectations.next_if(|next| next.step == world.steps()) {
                expectation.check(&world, &self.source, &mut found);
            }
            let Some(input) = inputs.next() else { break };
            world.step(input);
        }
        if let Some(fault) = world.fault() {
            found.push(Diagnostic::about_file(
                self.source.name(),
                format!("in step {}: {fault}", world.steps()),
            ));
        }
        if found.is_empty() {
            return Ok(world);
        }
        found.append(self.differences.clone());
        Err(found)
    }
}

/// Read from the document, which keeps the line ends that places in the file depend on.
fn read_input(document: &Document) -> Result<Script, Diagnostics> {
    let Some(input) = document.root.get("input") else { return Ok(Script::default()) };
    Script::parse(input.text().unwrap_or_default()).map_err(|errors| {
        let mut found = Diagnostics::default();
        for error in errors {
            let span = input.span_within(&document.source, error.span);
            found.push(document.source.error(span, error.message).help(error.help));
        }
        found
    })
}

fn load_room(
    replay: &RoomPath,
    name: &str,
    document: &Document,
    registry: &Arc<Registry>,
) -> Result<Room, Diagnostics> {
    let error = |message: String| document.error(&["room"], message);
    match replay.beside(name) {
        Some(path) if path.is_replay() => {
            Err(error(format!("{} is a replay, not a room", quoted(name))).into())
        }
        Some(path) => Room::load(&path, registry),
        None => {
            let help = replay.suggest_beside(name);
            let help = help
                .as_deref()
                .unwrap_or("it is a path from this file's folder, or a built-in name");
            Err(error(format!("there is no room {}", quoted(name))).help(help).into())
        }
    }
}

fn differences(keys: &Keys, room: &Room, document: &Document) -> Diagnostics {
    let mut found = Diagnostics::default();
    let mut warn =
        |key, message: String| found.push(document.source.warning(document.span(&[key]), message));
    if let Some(version) = keys.version.as_deref().filter(|&version| version != VERSION) {
        warn(
            "version",
            format!("this was recorded by version {}, and this is {VERSION}", quoted(version)),
        );
    }
    if keys.room_hash.as_ref().is_some_and(|hash| *hash != room_hash(room)) {
        warn("room_hash", "the room has changed since this was recorded".into());
    }
    found
}

fn room_hash(room: &Room) -> String {
    format!("{:016x}", room.hash())
}

/// An attempt, to be written as a replay file.
pub struct Recording<'a> {
    /// The room that was played.
    pub room: &'a Room,
    /// The seed that it started with.
    pub seed: u32,
    /// The input.
    pub script: &'a Script,
    /// The outcome and score to expect at the end, if the end was reached.
    pub end: Option<(Outcome, u64)>,
}

impl Recording<'_> {
    /// Writes it, and gives the number of steps that fitted within a replay's limits. If that is not
    /// all of them, the file expects nothing.
    pub fn save(&self, path: &Path) -> io::Result<u32> {
        let (input, steps) = self.input_that_fits();
        let room = toml::Value::from(room_from(path, self.room.path())?);
        let (seed, hash) = (self.seed, room_hash(self.room));
        let mut text = format!(
            "format = {FORMAT}\nroom = {room}\nseed = {seed}\nversion = \"{VERSION}\"\n\
             room_hash = \"{hash}\"\ninput = '''\n{input}'''\n"
        );
        if let Some((outcome, score)) = self.end.filter(|_| steps == self.script.len()) {
            text += &format!("\n[[expect]]\noutcome = \"{outcome}\"\nscore = {score}\n");
        }
        write_atomically(path, text.as_bytes())?;
        Ok(steps)
    }

    fn input_that_fits(&self) -> (String, u32) {
        let mut script = self.script.clone();
        script.truncate(MAX_STEPS);
        let (mut input, mut bytes) = (script.to_string(), 0);
        let lines = input.split_inclusive('\n').zip(script.runs());
        let fitting = lines.take_while(|(line, _)| {
            let fits = bytes + line.len() <= MAX_FILE_BYTES - HEADROOM;
            bytes += if fits { line.len() } else { 0 };
            fits
        });
        let steps = fitting.map(|(_, (steps, _))| steps).sum();
        input.truncate(bytes);
        (input, steps)
    }
}

/// What a replay at `replay` must call `room`, so that the two can be moved together.
fn room_from(replay: &Path, room: &RoomPath) -> io::Result<String> {
    let Some(file) = room.file() else { return Ok(room.name()) };
    let (from, to) = (real_folder(replay)?, real_folder(file)?);
    if from != to && RoomPath::built_in_names().contains(&room.name()) {
        return Ok(room.name());
    }
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    // With nothing shared, as between two drives, only the whole path will do.
    let way: PathBuf =
        if shared == 0 { to } else { up.chain(to.components().skip(shared)).collect() };
    let way = way.join(file.file_name().unwrap_or_default());
    let text = way.to_str().ok_or_else(|| io::Error::other("the room's path is not UTF-8"))?;
    Ok(text.replace(path::MAIN_SEPARATOR, "/"))
}

fn real_folder(file: &Path) -> io::Result<PathBuf> {
    let mut folder = path::absolute(file)?;
    folder.pop();
    Ok(folder.canonicalize().unwrap_or(folder))
}
