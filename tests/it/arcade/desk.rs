//! A player at an app, and a one-object game such as an outside crate would make.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempDir;
use zfloor::internals::app::{App, Folders, Record, Saves, Terms};
use zfloor::internals::platform::{Control, Devices};
use zfloor::internals::replay::Replay;
use zfloor::internals::room::RoomPath;
use zfloor::prelude::{self, *};

const STRIDE: Sound = Sound::square(440.0);
const GAME: Game = Game::new("dash", "Dash").blurb("Run to the right.").controls(&[
    (prelude::Control::Move, "Run"),
    (prelude::Control::Buttons(&[Button::Jump]), "Give up"),
]);

/// Runs a pixel and scores a point a step, and wins at `finish`.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Runner {
    /// Where it wins.
    #[schemars(range(min = 0, max = 1000))]
    finish: f64,
}

#[derive(Clone, Serialize)]
struct Unregistered;

impl Object for Unregistered {}

impl Object for Runner {
    fn setup(runner: &mut Setup) {
        runner.mask_box(8, 8).height(8.0).role(Role::Hero);
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.held(Button::Right) {
            cx.body_mut().x += 1.0;
            cx.add_score(1);
            cx.sound(STRIDE);
        }
        if cx.body().x >= self.finish {
            cx.win();
        } else if cx.held(Button::Jump) {
            cx.lose();
        } else if cx.held(Button::Alt) {
            cx.create(Unregistered, DVec3::ZERO);
        }
        assert!(!cx.held(Button::Action), "the runner has a bug");
    }
}

pub fn dash() -> Arc<Registry> {
    let mut registry = Registry::new();
    registry.add_game(GAME, |objects| {
        objects.add::<Runner>("runner");
    });
    Arc::new(registry)
}

/// The text of a room that is won after `finish` steps to the right.
pub fn track(title: &str, finish: u32) -> String {
    format!("title = \"{title}\"\n[[instance]]\nobject = \"runner\"\nfinish = {finish}\n")
}

pub struct Desk {
    pub app: App,
    pub devices: Devices,
    home: TempDir,
}

impl Desk {
    pub fn arcade(registry: &Arc<Registry>) -> Self {
        let home = tempfile::tempdir().unwrap();
        let app = App::arcade(registry, &Folders::under(home.path())).unwrap();
        Self { app, devices: Devices::default(), home }
    }

    /// Writes some files and plays the first.
    pub fn playing(files: &[(&str, &str)], terms: Terms) -> Self {
        let home = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(home.path().join(name), text).unwrap());
        let path = RoomPath::from_file(home.path().join(files[0].0));
        let app = App::play(&path, terms, &dash(), &Folders::under(home.path())).unwrap();
        Self { app, devices: Devices::default(), home }
    }

    /// Plays `a.toml`, which is won in `finish` steps.
    pub fn on_track(finish: u32) -> Self {
        Self::playing(&[("a.toml", &track("A", finish))], Terms::default())
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn wait(&mut self, steps: u32) -> &mut Self {
        (0..steps).for_each(|_| self.app.step(&self.devices.take_frame()));
        self
    }

    pub fn tap(&mut self, control: impl Into<Control>) -> &mut Self {
        self.devices.tap(control);
        self.wait(1)
    }

    pub fn hold(&mut self, control: impl Into<Control> + Copy, steps: u32) -> &mut Self {
        self.devices.set(control, true);
        self.wait(steps).devices.set(control, false);
        self
    }

    /// Saves `a.toml`, as the watcher would report it.
    pub fn save(&mut self, text: &str) -> &mut Self {
        fs::write(self.file("a.toml"), text).unwrap();
        self.app.reload();
        self
    }

    /// Draws a picture, and checks the start of the window's title.
    #[track_caller]
    pub fn at(&mut self, place: &str) -> &mut Self {
        self.app.draw(1);
        let title = self.app.title();
        assert!(title.starts_with(place), "at `{title}`, not `{place}`");
        self
    }

    pub fn world(&self) -> &World {
        self.app.attempt().unwrap().world()
    }

    pub fn x(&self) -> f64 {
        self.world().body_of(self.world().hero().unwrap()).unwrap().x
    }

    /// What a program started now would find.
    pub fn saves(&self) -> Saves {
        Saves::open(&Folders::under(self.home.path()))
    }

    /// The record on disk for `a.toml`.
    pub fn record(&self) -> Record {
        self.saves()
            .progress
            .record(&self.file("a.toml").canonicalize().unwrap().display().to_string())
    }

    pub fn replay(&self, name: &str) -> Replay {
        Replay::load(&RoomPath::from_file(self.file(name)), &dash()).unwrap()
    }
}
