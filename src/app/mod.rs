//! The windowed program: the arcade's menus, playing with rewind and reload, and the editor's host.
//!
//! [`App`] is all of it but the window. A frame of devices goes in for each step, and a picture and
//! sounds come out, so it is tested without a display. It shows a *stage*, which is a room, under a
//! stack of *screens*, which are menus. Either may answer a step with a `Go`, and `flow.rs` follows
//! that. `shell.rs` joins the app to the window, the speaker and the file watcher.

mod captures;
mod controls;
mod flow;
mod library;
mod meter;
mod saves;
mod screens;
mod shell;
mod stage;
mod tune;
mod ui;
mod workshop;

use std::sync::Arc;
use std::time::Instant;

pub use controls::{Bindings, Mapper};
pub use saves::{Folders, Level, Progress, Record, Saves, Settings};
pub(crate) use shell::run_in_window;
pub use stage::Terms;

use self::captures::Captures;
use self::controls::Navigator;
use self::flow::Recorder;
use self::meter::{Meter, Phase};
use self::screens::{Go, Preview, Screen};
use self::stage::Stage;
use self::ui::{Icon, Legend, Notices, Transition, Wipe, sounds};
use self::workshop::Workshop;
use crate::audio::{Sound, Tune};
use crate::draw::Canvas;
use crate::platform::{Devices, Key, Watched};
use crate::raster::{Picture, Size};
use crate::replay::Attempt;
use crate::world::{Played, Registry, RenderOptions, Renderer};

/// Steps for which menus may still move after the player has done something.
const SETTLE_STEPS: u32 = 30;

/// What every screen and stage may use.
struct Shared {
    registry: Arc<Registry>,
    saves: Saves,
    notices: Notices,
    /// The menus' own sounds in this step.
    sounds: Vec<Sound>,
    navigator: Navigator,
}

impl Shared {
    fn legend(&self) -> Legend<'_> {
        Legend { bindings: &self.saves.settings.controls, device: self.navigator.device }
    }
}

/// The whole windowed program, without its window.
pub struct App {
    shared: Shared,
    stage: Stage,
    screens: Vec<Box<dyn Screen>>,
    workshop: Option<Workshop>,
    /// Whether the program was started to edit this room.
    only_editing: bool,
    captures: Captures,
    recorder: Option<Recorder>,
    /// The attempt at the room that was last left.
    left: Option<Attempt>,
    renderer: Renderer,
    transition: Option<Transition>,
    /// The last picture, if a transition was mixed into it.
    mixed: Option<Picture>,
    meter: Meter,
    heard: Vec<Played>,
    /// Pictures to draw before nothing moves any more.
    unsettled: u32,
    debug: bool,
    focused: bool,
    running: bool,
}

impl App {
    fn new(registry: &Arc<Registry>, folders: &Folders, stage: Stage) -> Self {
        Self {
            shared: Shared {
                registry: Arc::clone(registry),
                saves: Saves::open(folders),
                notices: Notices::default(),
                sounds: Vec::new(),
                navigator: Navigator::default(),
            },
            stage,
            screens: Vec::new(),
            workshop: None,
            only_editing: false,
            captures: Captures::new(folders.captures()),
            recorder: None,
            left: None,
            renderer: Renderer::default(),
            transition: None,
            mixed: None,
            meter: Meter::default(),
            heard: Vec::new(),
            unsettled: SETTLE_STEPS,
            debug: false,
            focused: true,
            running: true,
        }
    }

    /// Runs one sixtieth of a second.
    pub fn step(&mut self, devices: &Devices) {
        let started = Instant::now();
        self.heard.clear();
        self.transition.take_if(Transition::step);
        let input = self.shared.navigator.read(devices);
        let refocused = std::mem::replace(&mut self.focused, devices.focused()) != self.focused;
        if refocused || input.made.is_some() || self.focused && !devices.is_quiet() {
            self.unsettled = SETTLE_STEPS;
        }
        self.function_keys(devices);

        let editing = self.shown_editor().is_some();
        let go = match (self.screens.last_mut(), &mut self.stage) {
            _ if editing => self.step_editor(devices),
            (Some(_), Stage::Session(_)) if devices.pressed(Key::F2) => Some(Go::Edit),
            (Some(_), Stage::Session(session)) if devices.pressed(Key::F5) => {
                session.repeat(&mut self.shared);
                self.screens.truncate(1);
                Some(Go::Back)
            }
            (Some(screen), _) => screen.update(&input, &mut self.shared),
            (None, Stage::Session(session)) => {
                session.update(&input, &mut self.shared, &mut self.heard)
            }
            (None, Stage::Backdrop(_)) => None,
        };
        if let Some(go) = go {
            self.follow(go);
        }
        self.step_backdrop();
        self.gather_news();
        if self.stage.take_moved() | self.shared.notices.step() {
            self.unsettled = self.unsettled.max(1);
        }
        self.meter.note(Phase::Step, started.elapsed());
    }

    /// Draws the picture, `detail` times the view's size.
    pub fn draw(&mut self, detail: u32) -> &Picture {
        let Self { shared, stage, screens, meter, renderer, .. } = self;
        let workshop = self.workshop.as_mut().filter(|workshop| workshop.shown);
        let settings = &shared.saves.settings;
        let options = RenderOptions {
            size: Size::scaled_view(detail),
            hud: matches!(stage, Stage::Session(_)) && screens.is_empty(),
            shake: settings.shake,
            flashes: settings.flashes,
            debug: self.debug,
            ..RenderOptions::default()
        };
        let (started, counts) = (Instant::now(), renderer.counts());
        let mut listed = started;
        let mut over_all = |canvas: &mut Canvas| {
            if options.debug {
                meter.draw(canvas.reset(), stage.world(), options.size, counts);
            }
            shared.notices.draw(canvas.reset());
            listed = Instant::now();
        };
        let picture = match workshop {
            Some(workshop) => workshop.editor.draw(renderer, options.size, over_all),
            None => renderer.render_with(stage.world(), options, |canvas| {
                stage.draw(canvas, shared, screens.is_empty());
                if let Some(screen) = screens.last() {
                    screen.draw(canvas.reset(), shared);
                }
                over_all(canvas);
            }),
        };
        meter.note(Phase::Draw, listed - started);
        meter.note(Phase::Raster, listed.elapsed());
        meter.count_frame();
        self.captures.offer(picture);
        self.unsettled = self.unsettled.saturating_sub(1);
        self.mixed = self.transition.as_ref().map(|transition| transition.over(picture));
        self.mixed.as_ref().unwrap_or(picture)
    }

    /// Whether the picture would be the same as the last, so that it need not be drawn.
    pub fn is_still(&self) -> bool {
        self.unsettled == 0 && self.mixed.is_none()
    }

    /// False once the player has quit, or the steps asked for have run.
    pub fn is_running(&self) -> bool {
        self.running && !self.stage.session().is_some_and(|session| session.is_over())
    }

    /// The sounds that the last step started.
    pub fn sounds(&self) -> &[Played] {
        &self.heard
    }

    /// The tune that should be playing.
    pub fn tune(&self) -> Option<Tune> {
        match &self.stage {
            _ if !self.focused || self.shown_editor().is_some() => None,
            Stage::Backdrop(_) => Some(tune::TUNE),
            Stage::Session(session) => session.game().tune,
        }
    }

    /// The window's title, which says where the player is.
    pub fn title(&self) -> String {
        let editor = self.shown_editor().map(|editor| ("Editor", editor.room()));
        let room = editor.map(|(_, room)| room).or(self.stage.room());
        let screen =
            editor.map(|(name, _)| name).or(self.screens.last().map(|screen| screen.heading()));
        let place = screen.or(self.stage.session().and_then(|session| session.status()));
        let program = self.shared.registry.program().name;
        let parts = [place, room.map(|room| room.title()), Some(program)].into_iter().flatten();
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" - ")
    }

    /// Whether the system's mouse cursor should show. A game draws its own crosshair.
    pub fn shows_cursor(&self) -> bool {
        let live = self.stage.session().is_some_and(|session| session.is_live());
        !live || !self.screens.is_empty() || self.shown_editor().is_some()
    }

    /// The files whose saving calls for [`reload`](Self::reload).
    pub fn watched(&self) -> Option<&Watched> {
        self.stage.session().map(|session| session.watched())
    }

    /// The attempt being played or watched.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.stage.session().map(|session| session.attempt())
    }

    /// That attempt, or else the one that was last left.
    pub fn last_attempt(&self) -> Option<&Attempt> {
        self.attempt().or(self.left.as_ref())
    }

    /// The player's settings.
    pub fn settings(&self) -> &Settings {
        &self.shared.saves.settings
    }

    /// The messages now showing.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.shared.notices.texts()
    }

    fn function_keys(&mut self, devices: &Devices) {
        self.debug ^= devices.pressed(Key::F3);
        let (editing, draft) = (self.shown_editor().is_some(), self.has_unsaved_work());
        let Self { captures, shared, stage, .. } = self;
        let attempt = stage.session().map(|session| session.attempt());
        if devices.pressed(Key::F7) {
            shared.notices.clear();
            shared.sounds.push(sounds::SHUTTER);
            captures.screenshot(attempt);
        }
        let Some(attempt) = attempt.filter(|_| !editing) else { return };
        if devices.pressed(Key::F6) && draft {
            shared
                .notices
                .show(Icon::Warning, "A replay needs its room on disk. Save the room first.");
        } else if devices.pressed(Key::F6) {
            shared.sounds.push(sounds::SHUTTER);
            captures.replay(attempt);
        }
        if devices.pressed(Key::F8) {
            shared.sounds.push(sounds::SHUTTER);
            shared.notices.show(Icon::Record, "Making a GIF of the last ten seconds");
            captures.gif(attempt);
        }
    }

    fn step_backdrop(&mut self) {
        let wanted = self.screens.last().map_or(Preview::Unchanged, |screen| screen.preview());
        if let Stage::Backdrop(backdrop) = &mut self.stage
            && self.focused
            && backdrop.step(wanted)
        {
            self.wipe(Wipe::Dissolve);
        }
    }

    fn gather_news(&mut self) {
        let Shared { saves, notices, sounds, .. } = &mut self.shared;
        for warning in saves.take_warnings() {
            notices.report(Icon::Warning, &warning);
        }
        self.captures.report(notices);
        self.heard.extend(sounds.drain(..).map(|sound| Played { sound, pan: 0.0, volume: 1.0 }));
    }

    /// Starts a transition from the last picture.
    fn wipe(&mut self, wipe: Wipe) {
        let old = self.mixed.as_ref().unwrap_or(self.renderer.picture());
        self.transition = Some(Transition::new(wipe, old.clone()));
        self.unsettled = SETTLE_STEPS;
        self.shared.navigator.forget();
    }
}
