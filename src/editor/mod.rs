//! The room editor.
//!
//! `text` changes TOML without disturbing it, and `model` turns commands into such changes. Neither
//! knows of a screen. The rest is the tool: [`Editor::update`] turns a frame's devices into commands
//! and gestures, and lays out the bars and panels, which [`Editor::draw`] then only paints.

mod actions;
mod aim;
mod command;
mod eye;
mod form;
mod gesture;
mod grid;
mod input;
mod model;
mod overlay;
mod palette;
mod recovery;
mod saving;
mod scene;
mod sounds;
mod text;
mod trail;
mod typing;
mod ui;

use std::sync::Arc;

use self::aim::Hover;
use self::command::Tool;
use self::eye::Eye;
use self::form::Form;
use self::gesture::Gesture;
use self::grid::Grid;
pub use self::model::{Document, Edit, Piece, PieceId, Refusal, RoomFile, SaveError};
use self::palette::{Palette, Pictures};
use self::recovery::Recovery;
use self::saving::Question;
use self::scene::Scene;
use self::trail::Trail;
use self::typing::Typing;
use self::ui::{Notice, Screen};
use crate::audio::Sound;
use crate::draw::Canvas;
use crate::math::{DVec2, DVec3};
use crate::platform::Devices;
use crate::raster::{Picture, Size};
use crate::replay::Script;
use crate::room::Room;
use crate::world::{Input, RenderOptions, Renderer};

/// What the editor asks of the program around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// Play [`Editor::room`].
    Play {
        /// Where the hero begins, if not where the room has it.
        from: Option<DVec3>,
    },
    /// Close the editor. Its work is saved, or has been given up.
    Leave,
}

/// What has the keyboard and the mouse to itself.
enum Modal {
    Question(Question),
    Typing(Typing),
    Help,
}

/// A room open for editing.
pub struct Editor {
    document: Document,
    file: RoomFile,
    eye: Eye,
    grid: Grid,
    tool: Tool,
    palette: Palette,
    gesture: Option<Gesture>,
    modal: Option<Modal>,
    notice: Option<Notice>,
    request: Option<Request>,
    sounds: Vec<Sound>,
    recovery: Recovery,
    pointer: DVec2,
    // These follow from the above.
    scene: Scene,
    trail: Trail,
    form: Form,
    hover: Hover,
    pictures: Pictures,
    screen: Screen,
}

impl Editor {
    /// Opens a room.
    pub fn new(room: &Room) -> Self {
        let (document, mut pictures) = (Document::new(room), Pictures::default());
        let grid = Grid::of(document.plan());
        let mut editor = Self {
            file: RoomFile::of(room),
            eye: Eye::on(room.unstarted().extent()),
            tool: Tool::Select,
            palette: Palette::of(&document, &grid),
            gesture: None,
            modal: None,
            notice: None,
            request: None,
            sounds: Vec::new(),
            recovery: Recovery::default(),
            pointer: DVec2::NEG_ONE,
            scene: Scene::of(&document, &mut pictures),
            trail: Trail::of_replay_beside(room),
            form: Form::default(),
            hover: Hover::default(),
            screen: Screen::default(),
            document,
            grid,
            pictures,
        };
        editor.greet();
        editor.refresh(&Devices::default());
        editor
    }

    /// Takes one frame's input.
    pub fn update(&mut self, devices: &Devices) -> Option<Request> {
        self.pointer = devices.pointer();
        self.take_input(devices);
        self.refresh(devices);
        self.keep_recovery_copy_fresh();
        self.request.take()
    }

    /// Draws a frame, with whatever `over` adds on top.
    pub fn draw<'r>(
        &self,
        renderer: &'r mut Renderer,
        size: Size,
        over: impl FnOnce(&mut Canvas),
    ) -> &'r Picture {
        let options = RenderOptions {
            camera: Some(self.eye.camera()),
            ceiling: self.grid.ceiling(),
            fog: Some(self.eye.fog()),
            hud: false,
            flashes: false,
            ..size.into()
        };
        renderer.render_with(&self.scene.world, options, |canvas| {
            self.draw_overlay(canvas);
            self.screen.paint(canvas.reset());
            over(canvas.reset());
        })
    }

    /// The room with every edit so far.
    pub fn room(&self) -> &Room {
        self.document.room()
    }

    /// Hands over the last attempt, whose path is drawn. One in which nothing was pressed is ignored.
    pub fn set_attempt(&mut self, seed: u32, script: &Script) {
        let is_idle = |(_, mut input): (u32, Input)| {
            input.pointer = None;
            input == Input::default()
        };
        if !script.runs().all(is_idle) {
            self.trail = Trail::of_attempt(self.room(), seed, script);
        }
    }

    /// The sounds to play since the last call.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    /// The text, the selection and the history.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Every piece of text on the screen, with a place in it.
    pub fn words(&self) -> impl Iterator<Item = (&str, DVec2)> {
        self.screen.words()
    }

    /// Where a point of the room is in the view.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        self.eye.camera().screen(point)
    }

    /// Brings up to date all that follows from the document and the pointer.
    fn refresh(&mut self, devices: &Devices) {
        if !Arc::ptr_eq(&self.scene.plan, self.document.plan()) {
            self.scene = Scene::of(&self.document, &mut self.pictures);
            self.trail.follow(self.document.room());
        }
        if self.gesture.is_none() {
            self.grid.fit(self.document.plan());
            self.palette.restock(&self.document, &self.grid);
        }
        self.trail.catch_up();
        self.notice = self.notice.take().and_then(Notice::aged);
        self.refresh_form();
        self.hover = self.find_hover(devices);
        self.pictures.take_some(&self.document, self.palette.page().map(|(_, brush)| brush));
        self.screen = self.lay_out();
    }

    fn refresh_form(&mut self) {
        self.form
            .refresh(&self.document, (self.tool == Tool::Place).then_some(&self.palette.brush));
    }

    /// What a click places, if that is what clicks do.
    fn brush(&self) -> Option<&Piece> {
        (self.tool == Tool::Place).then_some(&self.palette.brush)
    }
}
