//! What each command does.

use super::command::{Command, Tool, Way};
use super::model::{Edit, PieceId, Refusal};
use super::palette::PAGE;
use super::text::{number, tidy};
use super::ui::Notice;
use super::{Editor, Modal, Request, sounds};
use crate::math::{Bounds, DVec3, lengthdir};

/// View pixels that an arrow key slides the room by.
const PAN_STEP: f64 = 16.0;

impl Editor {
    pub(super) fn run(&mut self, command: Command) {
        let chosen = self.document.selection().to_vec();
        match command {
            Command::Use(tool) => self.use_tool(tool),
            Command::Undo | Command::Redo => self.travel(command == Command::Undo),
            Command::Save => _ = self.save(),
            Command::Play => self.request = Some(Request::Play { from: None }),
            Command::PlayHere => match self.foothold() {
                None => self.refuse("Point at a place in the room to play from"),
                from => self.request = Some(Request::Play { from }),
            },
            Command::Help => self.modal = Some(Modal::Help),
            Command::Back if self.tool != Tool::Select => self.use_tool(Tool::Select),
            Command::Back if !chosen.is_empty() => self.document.select([]),
            Command::Back => self.ask_to_leave(),

            Command::Overhead => self.eye.is_overhead ^= true,
            Command::HideAbove => self.grid.hides_above ^= true,
            Command::HideTrail => self.trail.is_hidden ^= true,
            Command::Frame => {
                self.eye.frame(self.selection_bounds().unwrap_or(self.document.plan().extent))
            }
            Command::Snap => self.grid.next_snap(),
            Command::Level(way) => {
                self.grid.set_level(tidy(self.grid.level + way.sign() * self.grid.rise()))
            }

            Command::Raise(way) if chosen.is_empty() => self.run(Command::Level(way)),
            Command::Raise(way) => {
                _ = self.edit(&Edit::Move(chosen, DVec3::Z * way.sign() * self.grid.rise()))
            }
            Command::Nudge(turn) if chosen.is_empty() => {
                self.eye.pan(lengthdir(PAN_STEP, 270.0 + turn))
            }
            Command::Nudge(turn) => {
                _ = self.edit(&Edit::Move(chosen, self.along_grid(turn) * self.grid.step()))
            }
            Command::Rotate(degrees) if self.tool == Tool::Place => self.turn_brush(degrees),
            Command::Rotate(degrees) => self.edit_chosen(&Edit::Rotate(chosen, degrees)),
            Command::Heighten(way) if self.tool == Tool::Place => self.heighten_brush(way),
            Command::Heighten(way) => {
                self.edit_chosen(&Edit::Heighten(chosen, way.sign() * self.grid.rise()))
            }
            Command::Duplicate => {
                self.edit_chosen(&Edit::Duplicate(chosen, self.room_for_a_copy()))
            }
            Command::Delete => self.edit_chosen(&Edit::Erase(chosen)),
            Command::SelectAll => self.select_all(),
            Command::SelectBehind => self.select_behind(),

            Command::Slot(slot) => self.run(Command::Brush(self.palette.page * PAGE + slot)),
            Command::Brush(index) => self.take_brush(index),
            Command::Page(way) => self.palette.turn(way),
            Command::FoldForm => self.form.is_folded ^= true,
            Command::Open(row) => self.open_row(row),
            Command::Step(row, way) => self.step_row(row, way),
            Command::Reset(row) => _ = self.set_row(row, None),
            Command::ShowFinding(index) => self.show_finding(index),
            Command::Choose(_) | Command::Answer(_) => {}
        }
    }

    /// Makes an edit, and says whether it was allowed.
    pub(super) fn edit(&mut self, edit: &Edit) -> bool {
        let result = self.document.apply(edit);
        self.report(edit, result)
    }

    pub(super) fn report(&mut self, edit: &Edit, result: Result<bool, Refusal>) -> bool {
        match (&result, edit) {
            (Ok(false), _) => {}
            (Ok(true), Edit::Paint(_) | Edit::Duplicate(..)) => self.sounds.push(sounds::PLACE),
            (Ok(true), Edit::Erase(_)) => self.sounds.push(sounds::ERASE),
            (Ok(true), _) => self.sounds.push(sounds::CHANGE),
            (Err(refusal), _) => self.refuse(refusal),
        }
        result.is_ok()
    }

    pub(super) fn refuse(&mut self, why: impl ToString) {
        self.notice = Some(Notice::bad(why.to_string()));
        self.sounds.push(sounds::REFUSE);
    }

    pub(super) fn use_tool(&mut self, tool: Tool) {
        self.tool = tool;
        if tool != Tool::Select {
            self.document.select([]);
        }
    }

    pub(super) fn selection_bounds(&self) -> Option<Bounds> {
        let plan = self.document.plan();
        self.document.selection().iter().map(|&piece| plan.bounds(piece)).reduce(Bounds::union)
    }

    fn edit_chosen(&mut self, edit: &Edit) {
        if self.document.selection().is_empty() {
            self.notice = Some(Notice::plain("Select something first: press V and click it"));
        } else {
            self.edit(edit);
        }
    }

    fn travel(&mut self, back: bool) {
        match if back { self.document.undo() } else { self.document.redo() } {
            Ok(true) => self.sounds.push(sounds::UNDO),
            Ok(false) => {
                self.notice =
                    Some(Notice::plain(if back { "Nothing to undo" } else { "Nothing to redo" }))
            }
            Err(refusal) => self.refuse(refusal),
        }
        self.use_tool(self.tool);
    }

    /// The axis of the map that is nearest to so many degrees from up in the view.
    fn along_grid(&self, turn: f64) -> DVec3 {
        lengthdir(1.0, (self.eye.heading() / 90.0).round() * 90.0 + turn).round().extend(0.0)
    }

    /// The move to the right that takes the selection clear of itself.
    fn room_for_a_copy(&self) -> DVec3 {
        let (right, step) = (self.along_grid(270.0), self.grid.step());
        let width = self.selection_bounds().unwrap_or_default().size().dot(right).abs();
        right * (tidy(width / step).ceil().max(1.0) * step)
    }

    fn take_brush(&mut self, index: usize) {
        if let Some(brush) = self.palette.brushes.get(index) {
            self.palette.brush = brush.clone();
            self.use_tool(Tool::Place);
        }
    }

    fn turn_brush(&mut self, degrees: f64) {
        if let Ok(sample) = self.document.sample(&self.palette.brush.keys) {
            self.document.plan().turn(&mut self.palette.brush, &sample.body, degrees);
        }
    }

    fn heighten_brush(&mut self, way: Way) {
        let Ok(sample) = self.document.sample(&self.palette.brush.keys) else { return };
        let height = sample.body.height + way.sign() * self.grid.rise();
        if height > 0.0 {
            self.set_brush(&["height".into()], Some(number(tidy(height))));
        }
    }

    fn select_all(&mut self) {
        self.use_tool(Tool::Select);
        let plan = self.document.plan();
        let shown: Vec<PieceId> =
            plan.pieces().filter(|&piece| self.is_shown(&plan.body(piece))).collect();
        self.document.select(shown);
    }

    fn select_behind(&mut self) {
        self.use_tool(Tool::Select);
        let under = self.pieces_under_pointer();
        let now = under.iter().position(|piece| self.document.selection() == [*piece]);
        self.document.select(under.iter().copied().cycle().nth(now.map_or(0, |now| now + 1)));
    }

    fn show_finding(&mut self, index: usize) {
        let span = self.room().warnings().iter().nth(index).and_then(|finding| finding.span());
        if let Some(piece) = span.and_then(|span| self.document.plan().hero_at(&span)) {
            self.use_tool(Tool::Select);
            self.document.select([piece]);
            self.run(Command::Frame);
        }
    }
}
