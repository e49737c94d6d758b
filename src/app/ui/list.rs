//! A column of choices that keys, a pad or the mouse can move through.

use std::ops::Range;

use super::{Icon, icon, shortened, sounds};
use crate::app::controls::{Move, Navigation};
use crate::audio::Sound;
use crate::draw::{Align, Canvas, Font, TextEdge};
use crate::math::{Color, DVec2, dvec2, palette};

/// Pixels before a row's label, for the cursor.
const INDENT: f64 = 14.0;
/// The share of its way that the highlight goes in a step.
const GLIDE: f64 = 0.45;

/// Where a list lies.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub corner: DVec2,
    /// The size of one row.
    pub row: DVec2,
    /// How many rows show at once.
    pub rows: usize,
}

/// What the player did to a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Row(usize),
    /// Left, which is -1, or right on a row.
    Nudge(usize, i32),
    Back,
}

/// Which row is selected, and how far the list is scrolled.
#[derive(Debug)]
pub struct List {
    layout: Layout,
    count: usize,
    selected: usize,
    top: usize,
    /// The row that the highlight has reached.
    highlight: f64,
}

impl List {
    pub fn new(layout: Layout, count: usize) -> Self {
        Self { layout, count, selected: 0, top: 0, highlight: 0.0 }
    }

    pub fn starting_at(mut self, row: usize) -> Self {
        self.select(row);
        Self { highlight: self.selected as f64, ..self }
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn shown(&self) -> Range<usize> {
        self.top..self.count.min(self.top + self.layout.rows)
    }

    pub fn update(&mut self, input: &Navigation, play: &mut Vec<Sound>) -> Option<Choice> {
        let before = self.selected;
        let choice = self.point(input).or_else(|| self.press(input.made?));
        if input.devices.wheel() != 0 {
            self.select(self.selected.saturating_add_signed(-input.devices.wheel() as isize));
        }
        self.highlight += (self.selected as f64 - self.highlight) * GLIDE;
        play.extend(match choice {
            Some(Choice::Row(_)) => Some(sounds::CONFIRM),
            Some(Choice::Back) => Some(sounds::BACK),
            _ => (self.selected != before).then_some(sounds::MOVE),
        });
        choice
    }

    /// Draws the rows that show. `detail` adds to one, given its right end, with its colour set.
    pub fn draw<L: AsRef<str>>(
        &self,
        canvas: &mut Canvas,
        accent: Color,
        label: impl Fn(usize) -> L,
        detail: impl Fn(&mut Canvas, usize, DVec2) -> f64,
    ) {
        self.draw_highlight(canvas, accent);
        self.draw_arrows(canvas, accent);
        let Layout { row: size, .. } = self.layout;
        for row in self.shown() {
            let left = self.row_corner(row as f64) + dvec2(INDENT, ((size.y - 8.0) / 2.0).floor());
            canvas.reset().set_color(palette::PAPER);
            if (row as f64 - self.highlight).abs() < 0.5 {
                canvas.set_color(palette::INK).set_text_edge(TextEdge::None);
            }
            let mut width = size.x - INDENT - 6.0;
            canvas.nested(|canvas| {
                width -= detail(canvas.set_align(Align::Right), row, left + dvec2(width, 0.0));
            });
            let label = label(row);
            if Font::Large.width(label.as_ref()) <= width {
                canvas.text(left, label.as_ref());
            } else {
                let label = shortened(Font::Small, &label.as_ref().to_uppercase(), width);
                canvas.set_font(Font::Small).text(left + DVec2::Y, &label);
            }
        }
        canvas.reset();
    }

    /// Draws rows that are only labels.
    pub fn draw_plain<L: AsRef<str>>(
        &self,
        canvas: &mut Canvas,
        accent: Color,
        label: impl Fn(usize) -> L,
    ) {
        self.draw(canvas, accent, label, |_, _, _| 0.0);
    }

    fn press(&mut self, made: Move) -> Option<Choice> {
        let last = self.count.saturating_sub(1);
        match made {
            Move::Back => return Some(Choice::Back),
            _ if self.count == 0 => {}
            Move::Confirm => return Some(Choice::Row(self.selected)),
            Move::Left => return Some(Choice::Nudge(self.selected, -1)),
            Move::Right => return Some(Choice::Nudge(self.selected, 1)),
            Move::Up => self.select(self.selected.checked_sub(1).unwrap_or(last)),
            Move::Down => self.select((self.selected + 1) % self.count),
        }
        None
    }

    fn point(&mut self, input: &Navigation) -> Option<Choice> {
        let at = (input.pointer? - self.layout.corner) / self.layout.row;
        let row = self.top.checked_add_signed(at.y.floor() as isize)?;
        if !(0.0..1.0).contains(&at.x) {
            return None;
        }
        if self.shown().contains(&row) {
            self.selected = row;
            return input.clicked.then_some(Choice::Row(row));
        }
        // The arrows lie where the rows next out of sight would be.
        if input.clicked && row < self.count && (row + 1 == self.top || row == self.shown().end) {
            self.select(row);
        }
        None
    }

    /// Selects a row, and scrolls to show its neighbours too.
    fn select(&mut self, row: usize) {
        let rows = self.layout.rows;
        self.selected = row.min(self.count.saturating_sub(1));
        let top = self.top.max((self.selected + 2).saturating_sub(rows));
        self.top = top.min(self.selected.saturating_sub(1)).min(self.count.saturating_sub(rows));
    }

    fn row_corner(&self, row: f64) -> DVec2 {
        self.layout.corner + dvec2(0.0, (row - self.top as f64) * self.layout.row.y).round()
    }

    fn draw_highlight(&self, canvas: &mut Canvas, accent: Color) {
        let shown = self.shown();
        if shown.is_empty() {
            return;
        }
        let min = self.row_corner(self.highlight.clamp(shown.start as f64, shown.end as f64 - 1.0));
        let max = min + self.layout.row - DVec2::Y;
        let shades =
            [(1.0, accent.merge(palette::NIGHT, 0.55)), (-1.0, accent.merge(palette::PAPER, 0.55))];
        for (way, shade) in shades {
            let (min, max) =
                (min + dvec2(1.0, f64::max(way, 0.0)), max + dvec2(-1.0, way.min(0.0)));
            canvas.reset().set_color(shade).rectangle(min, max);
        }
        canvas.set_color(accent).rectangle(min + DVec2::Y, max - DVec2::Y);
        icon(canvas, Icon::Cursor, dvec2(min.x + 5.0, (min.y + max.y) / 2.0));
    }

    fn draw_arrows(&self, canvas: &mut Canvas, accent: Color) {
        let middle = dvec2(self.layout.row.x / 2.0, 0.0);
        canvas.reset().set_color(accent).set_align(Align::Centre);
        if self.top > 0 {
            canvas.text(self.layout.corner + middle - dvec2(0.0, 9.0), "↑");
        }
        if self.shown().end < self.count {
            canvas.text(self.row_corner(self.shown().end as f64) + middle + DVec2::Y, "↓");
        }
    }
}
