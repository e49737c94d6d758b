//! Testing objects without a window.

use std::any::type_name;
use std::ops::Deref;
use std::sync::Arc;

use serde_json::Value;

use super::Script;
use crate::diagnostic::Diagnostics;
use crate::raster::{Picture, Size};
use crate::room::{Room, RoomPath};
use crate::world::{Body, Context, Fired, Id, Input, Object, Registry, Renderer, Target, World};

/// A running room in a test. It also has every query of [`World`].
///
/// An instance is picked by its name in the room, its [`Role`](crate::prelude::Role), its [`Id`] or
/// any other [`Target`]. As befits a test, whatever goes wrong is a panic that says why.
///
/// ```
/// use zfloor::{Harness, games};
///
/// let mut test = Harness::new(games::registry(), r#"instance = [{ object = "player", name = "hero" }]"#);
/// test.play("10 up");
/// assert_eq!(test.body("hero").x, 10.0);
/// ```
#[derive(Clone)]
pub struct Harness {
    room: Room,
    world: World,
    allows_faults: bool,
}

impl Harness {
    /// Starts the room with this text.
    #[track_caller]
    pub fn new(registry: impl Into<Arc<Registry>>, room: &str) -> Self {
        Self::start(registry.into(), |registry| {
            Room::parse(room, &RoomPath::from_file("test.toml"), registry)
        })
    }

    /// Starts the room at a path, or with a built-in name.
    #[track_caller]
    pub fn open(registry: impl Into<Arc<Registry>>, room: &str) -> Self {
        Self::start(registry.into(), |registry| Room::load(&RoomPath::find(room)?, registry))
    }

    #[track_caller]
    fn start(
        registry: Arc<Registry>,
        load: impl FnOnce(&Arc<Registry>) -> Result<Room, Diagnostics>,
    ) -> Self {
        if let Some(error) = registry.errors().first() {
            panic!("{error}");
        }
        match load(&registry) {
            Ok(room) => {
                Self { world: room.unstarted().clone(), room: room.clone(), allows_faults: false }
                    .seeded(room.seed().unwrap_or(0))
            }
            Err(errors) => panic!("the room does not load:\n{errors}"),
        }
    }

    /// Starts the room afresh with a seed.
    pub fn seeded(mut self, seed: u32) -> Self {
        self.world = self.room.unstarted().clone();
        self.world.keep_log();
        self.world.start(seed);
        self
    }

    /// Goes on stepping after a [`Fault`](crate::Fault), which is otherwise a panic.
    pub fn allowing_faults(self) -> Self {
        Self { allows_faults: true, ..self }
    }

    /// Runs one step.
    #[track_caller]
    pub fn step(&mut self, input: impl Into<Input>) -> &mut Self {
        self.hold(input, 1)
    }

    /// Runs so many steps with a button, an array of buttons or any [`Input`] held.
    #[track_caller]
    pub fn hold(&mut self, input: impl Into<Input>, steps: u32) -> &mut Self {
        let input = input.into();
        (0..steps).for_each(|_| self.world.step(input));
        if let Some(fault) = self.world.fault().filter(|_| !self.allows_faults) {
            panic!("by step {}: {fault}", self.world.steps());
        }
        self
    }

    /// Runs so many steps with nothing held.
    #[track_caller]
    pub fn wait(&mut self, steps: u32) -> &mut Self {
        self.hold(Input::default(), steps)
    }

    /// Runs input text, such as `30 up; 1 jump; 20`.
    #[track_caller]
    pub fn play(&mut self, input: &str) -> &mut Self {
        match input.parse::<Script>() {
            Ok(script) => script.iter().for_each(|input| self.world.step(input)),
            Err(error) => panic!("{error}"),
        }
        self.wait(0)
    }

    /// Holds `input` until `is_done`, and gives the steps that took. It panics after `limit` steps.
    #[track_caller]
    pub fn until(
        &mut self,
        limit: u32,
        input: impl Into<Input>,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> u32 {
        let input = input.into();
        for steps in 0..=limit {
            if is_done(self) {
                return steps;
            }
            self.step(input);
        }
        panic!("it did not happen within {limit} steps");
    }

    /// Acts as an instance between steps: to move it, send a message or make something.
    #[track_caller]
    pub fn act<'a, R>(
        &mut self,
        who: impl Into<Target<'a>>,
        act: impl FnOnce(&mut Context) -> R,
    ) -> R {
        let id = self.id(who);
        act(&mut self.world.context(id))
    }

    /// Leaves the room, which fires Room End.
    pub fn end(&mut self) -> &mut Self {
        self.world.end();
        self
    }

    /// The first active instance that matches.
    #[track_caller]
    pub fn id<'a>(&self, who: impl Into<Target<'a>>) -> Id {
        self.instance_find(who).expect("no active instance matches")
    }

    /// Its body.
    #[track_caller]
    pub fn body<'a>(&self, who: impl Into<Target<'a>>) -> &Body {
        self.body_of(self.id(who)).expect("an active instance has a body")
    }

    /// Its object.
    #[track_caller]
    pub fn object<'a, T: Object>(&self, who: impl Into<Target<'a>>) -> &T {
        match self.get(self.id(who)) {
            Some(object) => object,
            None => panic!("that instance is not a `{}`", type_name::<T>()),
        }
    }

    /// Its properties and state as `--json` prints them, private fields included.
    #[track_caller]
    pub fn vars<'a>(&self, who: impl Into<Target<'a>>) -> Value {
        self.world.vars(self.id(who)).unwrap_or_default()
    }

    /// Every event that an object has handled since the room started, in order.
    pub fn events(&self) -> &[Fired] {
        self.world.log()
    }

    /// What the player would see, at 480x270.
    pub fn picture(&self) -> Picture {
        Renderer::default().render(&self.world, Size::scaled_view(1)).clone()
    }
}

impl Deref for Harness {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}
