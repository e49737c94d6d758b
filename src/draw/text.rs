//! Text in the 2D layer.

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::{Canvas, Font};
use crate::math::{VIEW_HEIGHT, VIEW_WIDTH, palette};
use crate::raster::{Material, Rect};

const VIEW: DVec2 = dvec2(VIEW_WIDTH as f64, VIEW_HEIGHT as f64);
const MAX_SCALE: u32 = 16;

/// Which part of each line of text is at the x given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    #[default]
    Left,
    /// Its middle.
    Centre,
    /// Its end.
    Right,
}

/// The dark edge that sets text off from what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextEdge {
    /// None.
    None,
    /// Below and to the right: for text on a panel.
    #[default]
    Shadow,
    /// All round: for text over the game.
    Outline,
}

#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    font: Font,
    scale: f64,
    align: Align,
    edge: TextEdge,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            font: Font::default(),
            scale: 1.0,
            align: Align::default(),
            edge: TextEdge::default(),
        }
    }
}

impl Canvas<'_> {
    /// The typeface of the text that follows.
    pub fn set_font(&mut self, font: Font) -> &mut Self {
        self.state.text.font = font;
        self
    }

    /// Enlarges text by a whole number, from 1 to 16.
    pub fn set_text_scale(&mut self, scale: u32) -> &mut Self {
        self.state.text.scale = scale.clamp(1, MAX_SCALE).into();
        self
    }

    /// Which part of each line is at the x given.
    pub fn set_align(&mut self, align: Align) -> &mut Self {
        self.state.text.align = align;
        self
    }

    /// The dark edge of the text that follows.
    pub fn set_text_edge(&mut self, edge: TextEdge) -> &mut Self {
        self.state.text.edge = edge;
        self
    }

    /// The width of the longest line of `text` and the height of all its lines, as now set.
    pub fn text_size(&self, text: &str) -> DVec2 {
        let TextStyle { font, scale, .. } = self.state.text;
        dvec2(font.width(text), text.lines().count() as f64 * font.line_height()) * scale
    }

    /// Text with the top of its capitals at `at.y`. A line end starts a new line.
    pub fn text(&mut self, at: DVec2, text: &str) -> &mut Self {
        self.lines(at, text.lines())
    }

    /// Text broken into lines of at most `width` pixels. [`Font::wrap`] tells how many there are.
    pub fn text_wrapped(&mut self, at: DVec2, text: &str, width: f64) -> &mut Self {
        let TextStyle { font, scale, .. } = self.state.text;
        self.lines(at, font.wrap(text, width / scale).into_iter())
    }

    fn lines<'t>(&mut self, at: DVec2, lines: impl Iterator<Item = &'t str>) -> &mut Self {
        let TextStyle { font, scale, align, edge } = self.state.text;
        let (spacing, ink) = (font.line_height() * scale, self.ink());
        let dark = Material { tint: palette::INK, ..ink.clone() };
        let tops = (0u32..).map(|row| at.y + f64::from(row) * spacing);
        let shown = lines.zip(tops).take_while(|&(_, top)| top < VIEW.y + spacing);
        for (line, top) in shown.filter(|&(_, top)| top > -2.0 * spacing) {
            let before = match align {
                Align::Left => 0.0,
                Align::Centre => (font.width(line) / 2.0).floor(),
                Align::Right => font.width(line),
            };
            let pen = dvec2(at.x - before * scale, top).round();
            match edge {
                TextEdge::None => {}
                TextEdge::Shadow => self.stamp(line, pen + scale, Pass::Ink, &dark),
                TextEdge::Outline => self.stamp(line, pen, Pass::Outline, &dark),
            }
            self.stamp(line, pen, Pass::Ink, &ink);
        }
        self
    }

    fn stamp(&mut self, line: &str, mut pen: DVec2, pass: Pass, material: &Material) {
        let TextStyle { font, scale, .. } = self.state.text;
        for glyph in font.glyphs(line) {
            let rect = Rect::sized(pen + glyph.offset * scale, glyph.size * scale);
            if let Some(pictures) = &glyph.pictures
                && rect.max.x > 0.0
                && rect.min.x < VIEW.x
            {
                let texture = Some(Arc::clone(&pictures[pass as usize]));
                self.list.overlay_rect(rect, Rect::UNIT, &Material { texture, ..*material });
            }
            pen.x += glyph.advance * scale;
        }
    }
}

/// Which of a glyph's pictures to draw.
#[derive(Clone, Copy)]
enum Pass {
    Ink,
    Outline,
}
