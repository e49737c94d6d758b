//! One frame's flat things as plain data: what to paint, and what a click on each place asks for.

use std::sync::Arc;

use super::{Icon, VIEW};
use crate::draw::{Canvas, Font, TextEdge};
use crate::editor::command::Command;
use crate::math::{Color, DVec2, dvec2, palette};
use crate::raster::{Material, Rect, Texture};

/// The width of a tip's text, in view pixels.
const TIP_WIDTH: f64 = 170.0;
const MAX_TIP_LINES: usize = 14;

/// A part of the screen that hides the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Form,
    Palette,
    Other,
}

enum Paint {
    Fill(Rect, Color, f64),
    Panel(Rect, Color),
    Text(DVec2, String, Color, Font, TextEdge),
    Icon(DVec2, Icon, Color),
    Picture(Rect, Arc<Texture>),
}

/// What is said of the thing under the pointer.
struct Tip {
    beside: Rect,
    title: String,
    text: String,
}

#[derive(Default)]
pub struct Screen {
    /// Where the pointer is, if things may respond to it.
    pub pointer: Option<DVec2>,
    paints: Vec<Paint>,
    /// From the lowest. One without a command hides those under it.
    spots: Vec<(Rect, Option<Command>)>,
    areas: Vec<(Rect, Area)>,
    tip: Option<Tip>,
}

pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Rect {
    Rect::sized(dvec2(x, y), dvec2(width, height))
}

fn holds(rect: &Rect, point: DVec2) -> bool {
    rect.min.cmple(point).all() && point.cmplt(rect.max).all()
}

/// `text` cut short, if need be, to be at most `width` pixels wide in the small font.
pub fn fitted(text: &str, width: f64) -> String {
    let mut text: String = text.chars().take(width as usize).collect();
    if Font::Small.width(&text) > width {
        while !text.is_empty() && Font::Small.width(&text) + Font::Small.width("..") > width {
            text.pop();
        }
        text += "..";
    }
    text
}

impl Screen {
    pub fn new(pointer: Option<DVec2>) -> Self {
        Self { pointer, ..Self::default() }
    }

    pub fn command_at(&self, point: DVec2) -> Option<Command> {
        self.spots.iter().rfind(|(rect, _)| holds(rect, point))?.1
    }

    pub fn area_at(&self, point: DVec2) -> Option<Area> {
        let outside = (!holds(&Rect::sized(DVec2::ZERO, VIEW), point)).then_some(Area::Other);
        self.areas.iter().rfind(|(rect, _)| holds(rect, point)).map(|&(_, area)| area).or(outside)
    }

    /// Whether the room cannot be seen at `point`.
    pub fn covers(&self, point: DVec2) -> bool {
        self.area_at(point).is_some()
    }

    pub fn words(&self) -> impl Iterator<Item = (&str, DVec2)> {
        self.paints.iter().filter_map(|paint| match paint {
            Paint::Text(at, text, ..) => Some((text.as_str(), *at + 2.0)),
            _ => None,
        })
    }

    pub fn is_over(&self, rect: Rect) -> bool {
        self.pointer.is_some_and(|pointer| holds(&rect, pointer))
    }

    /// Makes a rectangle hide the room, and whatever could be clicked there.
    pub fn cover(&mut self, rect: Rect, area: Area) {
        self.areas.push((rect, area));
        self.spots.push((rect, None));
        self.tip.take_if(|_| self.pointer.is_some_and(|pointer| holds(&rect, pointer)));
    }

    /// Makes a click in a rectangle a command, and says whether the pointer is there.
    pub fn spot(&mut self, rect: Rect, command: Command) -> bool {
        self.spots.push((rect, Some(command)));
        self.is_over(rect)
    }

    /// Has something said beside a rectangle.
    pub fn tip(&mut self, beside: Rect, title: impl Into<String>, text: impl Into<String>) {
        self.tip = Some(Tip { beside, title: title.into(), text: text.into() });
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.shade(rect, color, 1.0);
    }

    pub fn shade(&mut self, rect: Rect, color: Color, alpha: f64) {
        self.paints.push(Paint::Fill(rect, color, alpha));
    }

    /// A filled rectangle without its four corner pixels.
    pub fn plate(&mut self, Rect { min, max }: Rect, color: Color) {
        for inset in [DVec2::X, DVec2::Y] {
            self.fill(Rect { min: min + inset, max: max - inset }, color);
        }
    }

    pub fn panel(&mut self, rect: Rect, frame: Color) {
        self.paints.push(Paint::Panel(rect, frame));
    }

    /// Small text. Gives the x at which it ends.
    pub fn text(&mut self, at: DVec2, text: &str, color: Color) -> f64 {
        self.lettering(at, text, color, Font::Small, TextEdge::None)
    }

    pub fn lettering(
        &mut self,
        at: DVec2,
        text: &str,
        color: Color,
        font: Font,
        edge: TextEdge,
    ) -> f64 {
        self.paints.push(Paint::Text(at, text.to_owned(), color, font, edge));
        at.x + font.width(text)
    }

    /// Lines of small text, one under another.
    pub fn lines(&mut self, at: DVec2, lines: &[&str], color: Color) {
        for (line, row) in lines.iter().zip(0u32..) {
            self.text(at + DVec2::Y * f64::from(row) * Font::Small.line_height(), line, color);
        }
    }

    pub fn icon(&mut self, at: DVec2, icon: Icon, color: Color) {
        self.paints.push(Paint::Icon(at, icon, color));
    }

    pub fn picture(&mut self, rect: Rect, texture: &Arc<Texture>) {
        self.paints.push(Paint::Picture(rect, texture.clone()));
    }

    /// Lays the tip over all else: left of something in the form, and otherwise towards the middle.
    pub fn add_tip(&mut self) {
        let Some(Tip { beside, title, text }) = self.tip.take() else { return };
        let (title, mut lines) = (fitted(&title, TIP_WIDTH), Font::Small.wrap(&text, TIP_WIDTH));
        lines.truncate(MAX_TIP_LINES);
        let width = lines
            .iter()
            .chain([&title.as_str()])
            .map(|line| Font::Small.width(line))
            .fold(0.0, f64::max);
        let size = dvec2(width + 10.0, (lines.len() + 1) as f64 * Font::Small.line_height() + 8.0);
        let corner = match self.area_at(beside.min.midpoint(beside.max)) {
            Some(Area::Form) => beside.min - dvec2(size.x + 4.0, 3.0),
            Some(Area::Palette) => dvec2(beside.min.x - 2.0, beside.min.y - size.y - 2.0),
            _ => dvec2(beside.min.x, beside.max.y + 3.0),
        };
        let corner = corner.min(VIEW - size - 1.0).max(DVec2::ONE).round();
        self.panel(Rect::sized(corner, size), palette::SLATE);
        self.text(corner + 5.0, &title, palette::GOLD);
        self.lines(corner + dvec2(5.0, 13.0), &lines, palette::PAPER);
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        for paint in &self.paints {
            canvas.reset();
            match paint {
                Paint::Fill(rect, color, alpha) => {
                    _ = canvas.set_color(*color).set_alpha(*alpha).rectangle(rect.min, rect.max)
                }
                Paint::Panel(rect, frame) => {
                    canvas.set_color(palette::INK).rectangle(rect.min + 1.0, rect.max - 1.0);
                    canvas.panel_ext(rect.min, rect.max, palette::NIGHT, *frame);
                }
                Paint::Text(at, text, color, font, edge) => {
                    canvas.set_color(*color).set_font(*font).set_text_edge(*edge).text(*at, text);
                }
                Paint::Icon(at, icon, color) => icon.draw(canvas, *at, *color),
                Paint::Picture(rect, texture) => {
                    let material =
                        Material { texture: Some(texture.clone()), lit: false, ..Material::LIT };
                    canvas.list_mut().overlay_rect(*rect, Rect::UNIT, &material);
                }
            }
        }
    }
}
