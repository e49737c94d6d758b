//! The editor's icons, which are white and nine pixels square.

use crate::draw::Canvas;
use crate::math::{Color, DVec2, palette};

/// The frames of `editor_icon`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Icon {
    Select, Place, Erase, Pick, Undo, Redo, Overhead, Ceiling, Snap, Save, Play, Help, Warning,
    Marker, Left, Right, Up, Down, Cross, Flag, Path,
}

impl Icon {
    /// Draws it with its middle pixel at `at`.
    pub fn draw(self, canvas: &mut Canvas, at: DVec2, color: Color) {
        canvas.set_color(color).sprite("editor_icon", self as usize, at.floor() + 1.0);
    }

    /// The same with a dark edge, to stand out against the room.
    pub fn draw_outlined(self, canvas: &mut Canvas, at: DVec2, color: Color) {
        for offset in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            self.draw(canvas, at + offset, palette::INK);
        }
        self.draw(canvas, at, color);
    }
}
