//! Pictures of keys and buttons, and lines that say what they do.

use super::VIEW;
use crate::app::Bindings;
use crate::app::controls::{Device, RETRY};
use crate::draw::{Align, Canvas, Font, TextEdge};
use crate::math::{Color, DVec2, dvec2, palette};
use crate::platform::{Control, Key, MouseButton, PadButton, Stick};
use crate::world::{self, Button};

const HEIGHT: f64 = 11.0;
/// Pixels between one hint and the next.
const GAP: f64 = 9.0;

/// The picture of something to press or move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    Control(Control),
    Mouse,
    Stick(Stick),
}

impl<C: Into<Control>> From<C> for Cap {
    fn from(control: C) -> Self {
        Self::Control(control.into())
    }
}

impl Cap {
    /// Its frame of `arcade_device`, or else the words on it.
    fn face(self) -> Result<usize, String> {
        Ok(match self {
            Self::Control(Control::Pad(PadButton::South)) => 0,
            Self::Control(Control::Pad(PadButton::East)) => 1,
            Self::Control(Control::Pad(PadButton::West)) => 2,
            Self::Control(Control::Pad(PadButton::North)) => 3,
            Self::Control(Control::Mouse(button)) => 4 + button as usize,
            Self::Mouse => 7,
            Self::Stick(stick) => 8 + stick as usize,
            Self::Control(control) => return Err(control.to_string().to_uppercase()),
        })
    }

    /// Its width, with the space after it.
    pub fn width(self) -> f64 {
        self.face()
            .map_or_else(|words| (Font::Small.width(&words) + 6.0).max(HEIGHT + 1.0), |_| 12.0)
    }

    /// Draws some side by side from their top left corner, and returns the corner after them.
    pub fn draw_all(caps: &[Self], canvas: &mut Canvas, mut at: DVec2) -> DVec2 {
        for cap in caps {
            canvas.nested(|canvas| cap.draw(canvas, at));
            at.x += cap.width();
        }
        at
    }

    fn draw(self, canvas: &mut Canvas, at: DVec2) {
        let max = at + dvec2(self.width() - 1.0, HEIGHT);
        let words = match self.face() {
            Ok(frame) => {
                canvas.set_color(Color::WHITE).sprite("arcade_device", frame, at + 6.0);
                return;
            }
            Err(words) => words,
        };
        canvas.set_color(palette::INK).rectangle(at - DVec2::X, max + DVec2::X);
        canvas.rectangle(at - DVec2::Y, max + DVec2::Y);
        canvas.set_color(palette::STONE).rectangle(at + DVec2::Y, max);
        canvas.set_color(palette::PAPER).rectangle(at, max - dvec2(0.0, 2.0));
        canvas.set_color(palette::NIGHT).set_font(Font::Small).set_text_edge(TextEdge::None);
        canvas.set_align(Align::Centre).text(dvec2((at.x + max.x) / 2.0, at.y + 2.0), &words);
    }
}

/// Some caps, and what they do.
#[derive(Clone, Debug)]
pub struct Hint {
    pub caps: Vec<Cap>,
    pub does: &'static str,
}

impl Hint {
    pub fn new(cap: impl Into<Cap>, does: &'static str) -> Self {
        Self { caps: vec![cap.into()], does }
    }

    pub fn caps_width(&self) -> f64 {
        self.caps.iter().map(|cap| cap.width()).sum()
    }

    pub fn width(&self) -> f64 {
        self.caps_width() + 2.0 + Font::Small.width(self.does)
    }

    /// Draws it from its top left corner.
    pub fn draw(&self, canvas: &mut Canvas, at: DVec2) {
        let after = Cap::draw_all(&self.caps, canvas, at);
        canvas.nested(|canvas| {
            canvas.set_color(palette::PAPER).set_font(Font::Small).set_align(Align::Left);
            canvas.set_text_edge(TextEdge::Outline).text(after + dvec2(2.0, 3.0), self.does);
        });
    }
}

/// The width of a line of hints.
pub fn hints_width(line: &[Hint]) -> f64 {
    line.iter().map(|hint| hint.width() + GAP).sum::<f64>() - GAP
}

/// Draws a line of hints from its top left corner.
pub fn hints(canvas: &mut Canvas, mut at: DVec2, line: &[Hint]) {
    for hint in line {
        hint.draw(canvas, at);
        at.x += hint.width() + GAP;
    }
}

/// Draws hints centred on a dark band along the foot of the view, in as many lines as they need.
pub fn hint_bar(canvas: &mut Canvas, all: &[Hint], alpha: f64) {
    const LINE: f64 = 15.0;
    let lines = ((hints_width(all) + 60.0) / VIEW.x).ceil().max(1.0);
    let mut top = VIEW.y - lines * LINE - 2.0;
    canvas.reset().set_color(palette::INK).set_alpha(0.7 * alpha).rectangle(dvec2(0.0, top), VIEW);
    canvas.set_alpha(alpha);
    for line in all.chunks(all.len().div_ceil(lines as usize).max(1)) {
        hints(canvas, dvec2((VIEW.x - hints_width(line)) / 2.0, top + 3.0).round(), line);
        top += LINE;
    }
    canvas.reset();
}

/// Chooses the caps that suit the player's bindings and the device in their hands.
#[derive(Clone, Copy)]
pub struct Legend<'a> {
    pub bindings: &'a Bindings,
    pub device: Device,
}

impl Legend<'_> {
    pub fn on_pad(self) -> bool {
        self.device == Device::Pad
    }

    pub fn confirm(self, does: &'static str) -> Hint {
        self.any(Key::Enter, MouseButton::Left, PadButton::South, does)
    }

    pub fn back(self, does: &'static str) -> Hint {
        self.any(Key::Escape, MouseButton::Right, PadButton::East, does)
    }

    pub fn pause(self, does: &'static str) -> Hint {
        self.any(Key::Escape, MouseButton::Middle, PadButton::Start, does)
    }

    pub fn rewind(self, does: &'static str) -> Hint {
        self.either(Key::Backspace, PadButton::LeftTrigger, does)
    }

    pub fn either(self, key: Key, button: PadButton, does: &'static str) -> Hint {
        if self.on_pad() { Hint::new(button, does) } else { Hint::new(key, does) }
    }

    fn any(self, key: Key, click: MouseButton, button: PadButton, does: &'static str) -> Hint {
        if self.device == Device::Mouse {
            Hint::new(click, does)
        } else {
            self.either(key, button, does)
        }
    }

    /// A game's controls, then those of rewinding and retrying.
    pub fn playing(self, game: &world::Game) -> Vec<Hint> {
        let mut hints = self.game(game);
        hints.push(self.rewind("Hold to rewind"));
        hints.extend((!self.on_pad()).then(|| Hint::new(RETRY, "Hold to retry")));
        hints
    }

    /// A game's controls, less those that this device does not have.
    pub fn game(self, game: &world::Game) -> Vec<Hint> {
        let hint = |&(control, does)| Hint { caps: self.caps(control), does };
        game.controls.iter().map(hint).filter(|hint| !hint.caps.is_empty()).collect()
    }

    fn caps(self, control: world::Control) -> Vec<Cap> {
        use world::Control::{Buttons, Look, Move, Pointer};
        match (control, self.on_pad()) {
            (Move | Pointer, true) => vec![Cap::Stick(Stick::Left)],
            (Look, true) => vec![Cap::Stick(Stick::Right)],
            (Buttons([Button::ZoomIn | Button::ZoomOut, ..]), true) => {
                vec![PadButton::RightStick.into(), Cap::Stick(Stick::Right)]
            }
            (Move, _) => {
                self.caps(Buttons(&[Button::Left, Button::Up, Button::Down, Button::Right]))
            }
            (Pointer, _) => vec![Cap::Mouse],
            (Look, _) => vec![MouseButton::Right.into()],
            (Buttons([button]), _) => self.bound(*button).collect(),
            (Buttons(several), _) => several.iter().filter_map(|&b| self.bound(b).next()).collect(),
        }
    }

    /// Every control of `button` on this device.
    pub fn bound(self, button: Button) -> impl Iterator<Item = Cap> {
        let controls = self.bindings.controls(button).iter().copied();
        controls.filter(move |control| control.is_pad() == self.on_pad()).map(Cap::Control)
    }
}
