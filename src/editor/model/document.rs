//! The room being edited, its selection and its history.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::draft::Draft;
use super::sample::Samples;
use super::{Edit, Piece, PieceId, Plan, Sample};
use crate::diagnostic::{Diagnostics, Severity};
use crate::editor::text::{Keys, Splice, spliced};
use crate::math::DVec3;
use crate::room::Room;

/// Why a change was not made: the first error that the room would then have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl From<Diagnostics> for Refusal {
    fn from(found: Diagnostics) -> Self {
        let error = found.iter().find(|finding| finding.severity() == Severity::Error);
        let parts = error.into_iter().flat_map(|error| [Some(error.message()), error.advice()]);
        Self(parts.flatten().collect::<Vec<_>>().join("; "))
    }
}

/// The way to a neighbouring state.
struct Step {
    splice: Splice,
    selection: Vec<PieceId>,
}

/// A room's text, which always loads, with every change that has been made to it.
pub struct Document {
    plan: Arc<Plan>,
    selection: Vec<PieceId>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The state before the gesture that is going on, if that has changed anything.
    before_gesture: Option<(Arc<Plan>, Vec<PieceId>)>,
    samples: Samples,
}

impl Document {
    /// Opens a room.
    pub fn new(room: &Room) -> Self {
        Self {
            plan: Arc::new(Plan::new(room.clone())),
            selection: Vec::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            before_gesture: None,
            samples: Samples::default(),
        }
    }

    /// The text, as it would be saved.
    pub fn text(&self) -> &str {
        self.plan.text()
    }

    /// The room that the text makes.
    pub fn room(&self) -> &Room {
        &self.plan.room
    }

    /// Every instance, in the order of creation.
    pub fn pieces(&self) -> Vec<Piece> {
        self.plan.pieces().map(|piece| self.plan.piece(piece)).collect()
    }

    /// What is selected, in order. After an edit, that is what it made or changed.
    pub fn selection(&self) -> &[PieceId] {
        &self.selection
    }

    /// Selects those of `pieces` that exist, and nothing else.
    pub fn select(&mut self, pieces: impl IntoIterator<Item = PieceId>) {
        self.selection = pieces.into_iter().filter(|&piece| self.plan.has(piece)).collect();
        self.selection.sort_unstable();
        self.selection.dedup();
    }

    /// Makes an edit, and says whether the text changed.
    pub fn apply(&mut self, edit: &Edit) -> Result<bool, Refusal> {
        self.finish_gesture();
        let changed = self.preview(edit);
        self.finish_gesture();
        changed
    }

    /// Makes `edit` what the present gesture does, such as a drag, in place of what it did so far.
    /// Its pieces are those from before the gesture. Says whether the text changed.
    pub fn preview(&mut self, edit: &Edit) -> Result<bool, Refusal> {
        let base = self.base().clone();
        let changes = base.changes(edit, &self.samples)?;
        let text = Draft::new(&base, &self.samples, &changes)?.text();
        let has_changed = text != self.text();
        if has_changed {
            let plan = Arc::new(Plan::new(base.room.edited(&text)?));
            let before = (std::mem::replace(&mut self.plan, plan), self.selection.clone());
            self.before_gesture.get_or_insert(before);
            let chosen = changes.iter().filter(|change| change.is_chosen);
            self.select(find(&self.plan, chosen.filter_map(|change| change.new.as_ref())));
        }
        Ok(has_changed)
    }

    /// Ends a gesture, which is then one step of the history.
    pub fn finish_gesture(&mut self) {
        let Some((before, selection)) = self.before_gesture.take() else { return };
        if before.text() != self.text() {
            self.undo.push(Step { splice: Splice::between(self.text(), before.text()), selection });
            self.redo.clear();
        }
    }

    /// Takes back the gesture that is going on.
    pub fn cancel_gesture(&mut self) {
        if let Some(before) = self.before_gesture.take() {
            (self.plan, self.selection) = before;
        }
    }

    /// Takes another text, such as the file's, as a step that can be undone.
    pub fn replace(&mut self, text: &str) -> Result<(), Refusal> {
        self.finish_gesture();
        // Afresh, since sprites may have changed too.
        let room = Room::parse(text, self.room().path(), self.plan.world().registry())?;
        let is_same = text == self.text();
        let before = std::mem::replace(&mut self.plan, Arc::new(Plan::new(room)));
        self.before_gesture = Some((before, self.selection.clone()));
        self.finish_gesture();
        self.selection.retain(|_| is_same);
        self.samples = Samples::default();
        Ok(())
    }

    /// Goes back a step, and says whether there was one.
    pub fn undo(&mut self) -> Result<bool, Refusal> {
        self.finish_gesture();
        let Some(step) = self.undo.last() else { return Ok(false) };
        let back = self.take(step.splice.clone(), step.selection.clone())?;
        self.undo.pop();
        self.redo.push(back);
        Ok(true)
    }

    /// Goes forward a step that was undone, and says whether there was one.
    pub fn redo(&mut self) -> Result<bool, Refusal> {
        self.finish_gesture();
        let Some(step) = self.redo.last() else { return Ok(false) };
        let back = self.take(step.splice.clone(), step.selection.clone())?;
        self.redo.pop();
        self.undo.push(back);
        Ok(true)
    }

    /// Whether there is a step to undo, and one to redo.
    pub fn history(&self) -> (bool, bool) {
        (!self.undo.is_empty(), !self.redo.is_empty())
    }

    pub(crate) fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// The state that the gesture going on began from.
    pub(crate) fn base(&self) -> &Arc<Plan> {
        self.before_gesture.as_ref().map_or(&self.plan, |(plan, _)| plan)
    }

    pub(crate) fn sample(&self, keys: &Keys) -> Result<Arc<Sample>, Refusal> {
        self.samples.get(&self.plan, keys)
    }

    /// Goes to a neighbouring state, and gives the way back.
    fn take(&mut self, splice: Splice, selection: Vec<PieceId>) -> Result<Step, Refusal> {
        let plan = Plan::new(self.room().edited(&spliced(self.text(), vec![splice]))?);
        if !plan.has_prefabs_of(&self.plan) {
            self.samples = Samples::default();
        }
        let back = Step {
            splice: Splice::between(plan.text(), self.text()),
            selection: self.selection.clone(),
        };
        (self.plan, self.selection) = (Arc::new(plan), selection);
        Ok(back)
    }
}

/// Which pieces of `plan` the `wanted` ones have become.
fn find<'a>(plan: &Plan, wanted: impl Iterator<Item = &'a Piece>) -> Vec<PieceId> {
    let place = |at: DVec3| (at.truncate() * 64.0).round().to_array().map(|part| part as i64);
    let wanted: Vec<&Piece> = wanted.collect();
    let mut columns: BTreeMap<_, Vec<PieceId>> =
        wanted.iter().map(|piece| (place(piece.position), Vec::new())).collect();
    for piece in plan.pieces() {
        columns
            .get_mut(&place(plan.body(piece).position()))
            .into_iter()
            .for_each(|column| column.push(piece));
    }
    let claim = |piece: &Piece| {
        let column = columns.get_mut(&place(piece.position))?;
        let unlike = |&index: &usize| {
            let table = plan.table(column[index]);
            let differences =
                piece.keys.iter().filter(|&(key, value)| table.get(key) != Some(value)).count();
            (differences, (plan.body(column[index]).z - piece.position.z).abs().to_bits())
        };
        // The last of equals, since a copy is written after its original.
        let best = (0..column.len()).rev().min_by_key(unlike)?;
        Some(column.remove(best))
    };
    wanted.into_iter().filter_map(claim).collect()
}
