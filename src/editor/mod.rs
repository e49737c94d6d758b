//! The room editor.

mod eye;
mod model;
mod text;

use std::io;
use std::path::PathBuf;

use self::eye::Eye;
pub use self::model::{Document, Edit, Piece, PieceId, Refusal, RoomFile, SaveError};
use crate::audio::Sound;
use crate::draw::Canvas;
use crate::math::DVec3;
use crate::platform::{Devices, Key, MouseButton};
use crate::raster::{Picture, Size};
use crate::replay::Script;
use crate::room::Room;
use crate::world::{RenderOptions, Renderer, World};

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

/// A room open for editing.
pub struct Editor {
    room: Room,
    shown: World,
    eye: Eye,
}

impl Editor {
    /// Opens a room.
    pub fn new(room: &Room) -> Self {
        Self { room: room.clone(), shown: room.start(0), eye: Eye::on(room.unstarted().extent()) }
    }

    /// Takes one frame's input.
    pub fn update(&mut self, devices: &Devices) -> Option<Request> {
        if devices.held(MouseButton::Right) {
            self.eye.orbit(devices.motion());
        }
        if devices.pressed(Key::F2) {
            return Some(Request::Play { from: None });
        }
        devices.pressed(Key::Escape).then_some(Request::Leave)
    }

    /// Draws a frame, with whatever `over` adds on top.
    pub fn draw<'r>(
        &self,
        renderer: &'r mut Renderer,
        size: Size,
        over: impl FnOnce(&mut Canvas),
    ) -> &'r Picture {
        let options = RenderOptions { camera: Some(self.eye.camera()), hud: false, ..size.into() };
        renderer.render_with(&self.shown, options, over)
    }

    /// The room with every edit so far.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// Hands over the last attempt, whose path is drawn. One without input is ignored.
    pub fn set_attempt(&mut self, _seed: u32, _script: &Script) {}

    /// Tells it that the room's file, or a sprite, may have changed on disk.
    pub fn file_changed(&mut self) {}

    /// Whether leaving would lose something.
    pub fn has_unsaved_work(&self) -> bool {
        false
    }

    /// Asks what to do with unsaved work. [`update`](Self::update) gives the answer.
    pub fn ask_to_leave(&mut self) {}

    /// Writes any unsaved work beside the room, and says where.
    pub fn write_recovery_copy(&self) -> io::Result<Option<PathBuf>> {
        Ok(None)
    }

    /// The sounds to play since the last call.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        Vec::new()
    }
}
