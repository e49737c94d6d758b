//! One try at a room: its world, and the input that led there.

use std::io;
use std::path::Path;

use super::history::History;
use super::{Recording, Script, write_gif};
use crate::math::DVec3;
use crate::raster::Size;
use crate::room::Room;
use crate::world::{Input, World};

/// A room being played. It can be rewound, saved, and run again in an edited room.
#[derive(Clone)]
pub struct Attempt {
    room: Room,
    seed: u32,
    world: World,
    script: Script,
    history: History,
    was_rewound: bool,
    is_practice: bool,
    /// The seed and input of the last real attempt before this one.
    earlier: (u32, Script),
}

impl Attempt {
    /// Starts a room.
    pub fn new(room: &Room, seed: u32) -> Self {
        Self::from_world(room, seed, room.start(seed))
    }

    /// Starts a room for practice with its hero at `position`. `None` if it would not fit there.
    pub fn practice_from(room: &Room, seed: u32, position: DVec3) -> Option<Self> {
        let mut world = room.start(seed);
        let mut elsewhere = world.clone();
        elsewhere.body_of_mut(world.hero()?)?.set_position(position);
        world
            .take_hero_from(&elsewhere)
            .then(|| Self { is_practice: true, ..Self::from_world(room, seed, world) })
    }

    fn from_world(room: &Room, seed: u32, world: World) -> Self {
        Self {
            room: room.clone(),
            seed,
            history: History::new(&world),
            world,
            script: Script::default(),
            was_rewound: false,
            is_practice: false,
            earlier: (seed, Script::default()),
        }
    }

    /// Starts the edited `room`. If the hero has moved and its place is still free, it and the camera
    /// stay where they are, and the attempt is practice.
    pub fn reloaded(&self, room: &Room, seed: u32) -> Self {
        let mut world = room.start(seed);
        let hero = self.world.hero().and_then(|hero| self.world.body_of(hero));
        let has_moved = hero.is_some_and(|hero| hero.position() != hero.start) || self.has_input();
        let is_practice = has_moved && world.take_hero_from(&self.world);
        Self { is_practice, ..Self::from_world(room, seed, world) }.following(self)
    }

    /// The same attempt, remembering `earlier`'s input for as long as it has none of its own to repeat.
    pub fn following(self, earlier: &Self) -> Self {
        let (seed, script) = earlier.to_repeat();
        Self { earlier: (seed, script.clone()), ..self }
    }

    /// The last real attempt, run from the start in `room`, with its own seed unless one is given.
    /// It counts as rewound.
    pub fn repeated_in(&self, room: &Room, seed: Option<u32>) -> Self {
        let (own_seed, script) = self.to_repeat();
        let mut attempt = Self::new(room, seed.unwrap_or(own_seed));
        script.iter().for_each(|input| attempt.step(input));
        Self { was_rewound: true, ..attempt }
    }

    /// This attempt's seed and input, or those of the one it follows if this is practice or idle.
    pub fn to_repeat(&self) -> (u32, &Script) {
        let is_real = !self.is_practice && self.has_input();
        if is_real { (self.seed, &self.script) } else { (self.earlier.0, &self.earlier.1) }
    }

    /// Runs a step.
    pub fn step(&mut self, input: Input) {
        // First, so that if the step panics the recording still leads there.
        self.script.push(input, 1);
        self.world.step(input);
        self.history.record(&self.world);
    }

    /// Goes back so many steps, or to the start, and forgets them.
    pub fn rewind(&mut self, steps: u32) {
        let steps = steps.min(self.script.len());
        if steps > 0 {
            let now = self.script.len() - steps;
            self.world = self.history.world_at(now, &self.script);
            self.script.truncate(now);
            self.history.go_back(now, steps, &self.script);
            self.was_rewound = true;
        }
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The room.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// The seed.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// The input so far.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// Whether it has gone back in time, and so sets no record.
    pub fn was_rewound(&self) -> bool {
        self.was_rewound
    }

    /// Whether its hero was put somewhere, so that no replay could repeat it.
    pub fn is_practice(&self) -> bool {
        self.is_practice
    }

    /// It as a replay that expects its outcome and score. `None` for practice.
    pub fn recording(&self) -> Option<Recording<'_>> {
        let end = Some((self.world.outcome(), self.world.score()));
        (!self.is_practice).then_some(Recording {
            room: &self.room,
            seed: self.seed,
            script: &self.script,
            end,
        })
    }

    /// Writes its last so many steps as a GIF, on this thread alone so that play goes on smoothly.
    pub fn save_gif(&self, path: &Path, steps: u32) -> io::Result<()> {
        let first = self.script.len().saturating_sub(steps);
        let inputs = (first..self.script.len()).map(|step| self.script.after(step));
        let alone =
            rayon::ThreadPoolBuilder::new().num_threads(1).build().map_err(io::Error::other)?;
        alone.install(|| {
            write_gif(
                path,
                &self.history.world_at(first, &self.script),
                inputs,
                Size::scaled_view(1),
            )
        })
    }

    /// Whether anything has been pressed. A mouse that merely lies on the window does not count.
    pub fn has_input(&self) -> bool {
        self.script.runs().any(|(_, mut input)| {
            input.pointer = None;
            input != Input::default()
        })
    }
}
