//! Short messages that slide in at the foot of the view and leave by themselves.

use std::io::Write;

use super::{Icon, VIEW, card, icon};
use crate::draw::{Canvas, Font};
use crate::math::{dvec2, palette};

const MOST_SHOWN: usize = 3;
const MOST_LINES: usize = 4;
const TEXT_WIDTH: f64 = 300.0;
/// Steps that a message stays, and more for each of its characters.
const STAY: u32 = 100;
const STAY_PER_CHARACTER: u32 = 3;
/// Steps that it takes to slide in or out.
const SLIDE: f64 = 8.0;

struct Notice {
    icon: Icon,
    text: String,
    age: u32,
    life: u32,
}

/// The messages now showing.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// Shows a message in the window.
    pub fn show(&mut self, icon: Icon, text: impl Into<String>) {
        let text = text.into();
        // A notice of work under way gives way to the next, which is usually its result.
        self.0.retain(|notice| notice.text != text && notice.icon != Icon::Record);
        let life = STAY + STAY_PER_CHARACTER * text.len().min(160) as u32;
        self.0.push(Notice { icon, text, age: 0, life });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    /// Shows a message that is worth keeping, so on the terminal too.
    pub fn report(&mut self, icon: Icon, text: &str) {
        let text = crate::diagnostic::printable(text);
        let level = if icon == Icon::Warning { "warning: " } else { "" };
        // With standard error closed the window still shows it.
        writeln!(std::io::stderr(), "{level}{text}").ok();
        self.show(icon, text);
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|notice| notice.text.as_str())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Ages them. Returns whether any has moved.
    pub fn step(&mut self) -> bool {
        self.0.iter_mut().for_each(|notice| notice.age += 1);
        let moved = self.0.iter().any(|notice| notice.steps_from_an_end() <= SLIDE);
        self.0.retain(|notice| notice.age < notice.life);
        moved
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut bottom = VIEW.y - 36.0;
        for notice in self.0.iter().rev() {
            let mut lines = Font::Small.wrap(&notice.text, TEXT_WIDTH);
            lines.truncate(MOST_LINES);
            let text = lines.join("\n");
            let size = canvas.reset().set_font(Font::Small).text_size(&text) + dvec2(27.0, 10.0);
            let out = 1.0 - (notice.steps_from_an_end() / SLIDE).min(1.0);
            let max = dvec2(VIEW.x - 6.0 + out * out * (size.x + 10.0), bottom).round();
            let min = max - size;
            let color = if notice.icon == Icon::Warning { palette::GOLD } else { palette::AQUA };
            card(canvas, min, max, color);
            icon(canvas, notice.icon, min + dvec2(11.0, 9.0));
            canvas
                .set_font(Font::Small)
                .set_color(palette::PAPER)
                .text(min + dvec2(21.0, 6.0), &text);
            bottom = min.y - 3.0;
        }
        canvas.reset();
    }
}

impl Notice {
    fn steps_from_an_end(&self) -> f64 {
        self.age.min(self.life - self.age).into()
    }
}
