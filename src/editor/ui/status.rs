//! What the editor has to say: the room's name, how the trail ends, `check`'s findings, and notices.

use super::screen::{fitted, rect};
use super::{Area, Icon, PALETTE_TOP, Screen, TOOLBAR_END, VIEW};
use crate::diagnostic::plural;
use crate::draw::{Font, TextEdge};
use crate::editor::Editor;
use crate::editor::command::Command;
use crate::editor::gesture::Gesture;
use crate::editor::text::tidy;
use crate::editor::trail::Author;
use crate::math::{Color, DVec3, STEPS_PER_SECOND, dvec2, palette};
use crate::raster::Rect;
use crate::world::Outcome;

/// The most findings that are listed.
const MAX_FINDINGS: usize = 4;
const LINE: f64 = 12.0;
/// The widest line of status, in view pixels.
const WIDTH: f64 = 250.0;

/// A message that goes away.
pub struct Notice {
    text: String,
    color: Color,
    frames_left: u32,
}

impl Notice {
    pub fn plain(text: impl Into<String>) -> Self {
        Self::new(text.into(), palette::MIST)
    }

    pub fn good(text: impl Into<String>) -> Self {
        Self::new(text.into(), palette::LIME)
    }

    pub fn bad(text: impl Into<String>) -> Self {
        Self::new(text.into(), palette::RED)
    }

    fn new(text: String, color: Color) -> Self {
        // Time to notice it, and then to read it.
        let frames_left = 2 * STEPS_PER_SECOND + 3 * text.len().min(200) as u32;
        Self { text: text.replace('`', "'"), color, frames_left }
    }

    /// It a frame later, unless it is gone.
    pub fn aged(self) -> Option<Self> {
        Some(Self { frames_left: self.frames_left.checked_sub(1)?, ..self })
    }

    pub fn add_to(&self, screen: &mut Screen) {
        let mut lines = Font::Small.wrap(&self.text, VIEW.x - 140.0);
        lines.truncate(6);
        let width = lines.iter().map(|line| Font::Small.width(line)).fold(0.0, f64::max);
        let size = dvec2(width + 12.0, lines.len() as f64 * Font::Small.line_height() + 8.0);
        let corner = dvec2(3.0, PALETTE_TOP - size.y - 2.0);
        screen.panel(Rect::sized(corner, size), self.color);
        screen.lines(corner + dvec2(6.0, 5.0), &lines, palette::PAPER);
    }
}

impl Editor {
    pub(super) fn add_status(&self, screen: &mut Screen) {
        let mut y = TOOLBAR_END + 4.0;
        let title: String = self.room().title().chars().take(30).collect();
        let end =
            screen.lettering(dvec2(4.0, y), &title, palette::PAPER, Font::Large, TextEdge::Outline);
        if self.has_unsaved_work() {
            screen.lettering(
                dvec2(end + 4.0, y + 2.0),
                "not saved",
                palette::GOLD,
                Font::Small,
                TextEdge::Outline,
            );
        }
        y += LINE - 1.0;
        if let Some((text, color)) = self.trail_status() {
            let place = add_line(screen, y, Icon::Path, color, &text, Command::HideTrail);
            if screen.is_over(place) {
                let tip = "The same input is played again after every edit. A thin white line is where it went before.";
                screen.tip(place, "Show or hide the path (L)", tip);
            }
            y += LINE;
        }
        let findings = self.room().warnings();
        for (index, finding) in findings.iter().enumerate().take(MAX_FINDINGS) {
            let text = finding.message().replace('`', "'");
            let place = add_line(
                screen,
                y,
                Icon::Warning,
                palette::GOLD,
                &text,
                Command::ShowFinding(index),
            );
            if screen.is_over(place) {
                let line = finding
                    .line_and_column()
                    .map_or("Warning".into(), |(line, _)| format!("Line {line}"));
                screen.tip(place, line, finding.advice().unwrap_or(&text).replace('`', "'"));
            }
            y += LINE;
        }
        if let Some(more @ 1..) = findings.warnings().checked_sub(MAX_FINDINGS) {
            let text = format!("and {more} more; zfloor check lists them");
            screen.lettering(
                dvec2(4.0, y + 1.0),
                &text,
                palette::PAPER,
                Font::Small,
                TextEdge::Outline,
            );
        }
        if let Some(text) = self.pointer_status().filter(|_| self.notice.is_none()) {
            screen.lettering(
                dvec2(4.0, PALETTE_TOP - 9.0),
                &fitted(&text, WIDTH),
                palette::PAPER,
                Font::Small,
                TextEdge::Outline,
            );
        }
    }

    fn trail_status(&self) -> Option<(String, Color)> {
        let who =
            if self.trail.author()? == Author::Player { "Your last run" } else { "The replay" };
        let path = &self.trail.path;
        let (end, color) = match path.outcome {
            _ if self.trail.is_hidden => return Some((format!("{who} is hidden"), palette::STONE)),
            _ if self.trail.first.is_none() => {
                return Some((format!("{who} is being played"), palette::MIST));
            }
            Outcome::Won => ("wins in", palette::LIME),
            Outcome::Lost => ("loses after", palette::RED),
            Outcome::Playing => ("ends without a win after", palette::ORANGE),
        };
        let restarts = path.stretches.len().checked_sub(1).filter(|&count| count > 0);
        let restarts = restarts
            .map(|count| format!(", with {}", plural(count, "restart")))
            .unwrap_or_default();
        let waiting = if self.trail.is_stale() { "..." } else { "" };
        Some((format!("{who} {end} {:.1} s{restarts}{waiting}", path.seconds), color))
    }

    /// What the pointer is on, or is doing.
    fn pointer_status(&self) -> Option<String> {
        let place = |at: DVec3| format!("x {}  y {}  z {}", tidy(at.x), tidy(at.y), tidy(at.z));
        match (&self.gesture, &self.hover.ghost) {
            (Some(Gesture::Move { by, .. }), _) => Some(format!("Moved by {}", place((*by)?))),
            (_, Some(ghost)) => {
                Some(format!("{} at {}", ghost.piece.object(), place(ghost.piece.position)))
            }
            _ => {
                let piece = self.document.plan().piece(self.hover.piece?);
                let name =
                    piece.keys.get("name").map(|name| format!(" {name}")).unwrap_or_default();
                Some(format!("{}{name} at {}", piece.object(), place(piece.position)))
            }
        }
    }
}

fn add_line(
    screen: &mut Screen,
    y: f64,
    icon: Icon,
    color: Color,
    text: &str,
    command: Command,
) -> Rect {
    let text = fitted(text, WIDTH);
    let place = rect(3.0, y, Font::Small.width(&text) + 16.0, LINE - 1.0);
    screen.cover(place, Area::Other);
    let plate = if screen.spot(place, command) { palette::DUSK } else { palette::NIGHT };
    screen.plate(place, plate);
    screen.icon(place.min + dvec2(6.0, 5.0), icon, color);
    screen.text(place.min + dvec2(14.0, 3.0), &text, palette::PAPER);
    place
}
