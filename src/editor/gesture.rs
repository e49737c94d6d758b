//! What the main button does in the room, from its press to its release. Each is one step of undo.

use std::collections::BTreeSet;

use super::aim::Ghost;
use super::command::{Modifiers, Tool};
use super::model::{Edit, Piece, PieceId};
use super::palette::brush_from;
use super::{Editor, sounds};
use crate::math::{DVec2, DVec3, VIEW_HEIGHT};
use crate::world::Role;

/// View pixels that the pointer moves before a click is a drag.
const SLOP: f64 = 3.0;
/// The most pieces that one stroke paints.
const MAX_STROKE: usize = 10_000;

pub enum Gesture {
    /// Painting along the pointer's way, or with `fills` over a rectangle. `steps` count from `first`.
    Paint { first: Ghost, steps: Vec<DVec2>, fills: bool },
    /// Erasing what is level with the first piece and as solid, so that gems go and floors stay.
    Erase { pieces: BTreeSet<PieceId>, like: Option<(f64, bool)>, last: DVec2 },
    Move {
        pieces: Vec<PieceId>,
        grabbed: PieceId,
        grip: DVec3,
        from: DVec2,
        by: Option<DVec3>,
        is_upright: bool,
    },
    /// Selecting in a rectangle. A mere click takes `clicked` into or out of the selection.
    Lasso { from: DVec2, kept: Vec<PieceId>, clicked: Option<PieceId> },
}

impl Editor {
    pub(super) fn press(&mut self, keys: Modifiers) {
        let (from, under) = (self.pointer, self.piece_at(self.document.plan(), self.pointer));
        self.gesture = match (self.tool, under) {
            (Tool::Place, _) => self.start_painting(keys),
            (Tool::Erase, _) => {
                Some(Gesture::Erase { pieces: BTreeSet::new(), like: None, last: from })
            }
            (Tool::Pick, _) => return self.pick(),
            (Tool::Select, Some((grabbed, grip))) if !keys.shift => {
                if !self.document.selection().contains(&grabbed) {
                    self.document.select([grabbed]);
                }
                let pieces = self.document.selection().to_vec();
                Some(Gesture::Move { pieces, grabbed, grip, from, by: None, is_upright: keys.ctrl })
            }
            (Tool::Select, _) => {
                let kept = if keys.shift { self.document.selection().to_vec() } else { Vec::new() };
                Some(Gesture::Lasso { from, kept, clicked: under.map(|(piece, _)| piece) })
            }
        };
    }

    /// Follows the pointer.
    pub(super) fn drag(&mut self) {
        let Some(mut gesture) = self.gesture.take() else { return };
        let edit = match &mut gesture {
            Gesture::Paint { first, steps, fills } => self.stroke(first, steps, *fills),
            Gesture::Erase { pieces, like, last } => self.rub(pieces, like, last),
            Gesture::Move { pieces, grip, from, by, is_upright, .. } => {
                let has_begun = by.is_some() || from.distance(self.pointer) > SLOP;
                let now = self
                    .pull(*grip, *from, *is_upright)
                    .filter(|&now| has_begun && Some(now) != *by);
                *by = now.or(*by);
                now.map(|by| Edit::Move(pieces.clone(), by))
            }
            Gesture::Lasso { from, kept, clicked } => {
                self.lasso(*from, kept, *clicked);
                None
            }
        };
        self.gesture = Some(gesture);
        if let Some(edit) = edit {
            let result = self.document.preview(&edit);
            self.report(&edit, result);
        }
    }

    pub(super) fn release(&mut self) {
        self.document.finish_gesture();
        match self.gesture.take() {
            Some(Gesture::Move { grabbed, by: None, .. }) => self.document.select([grabbed]),
            Some(Gesture::Paint { .. }) => {
                self.palette.keep_brush();
                self.document.select([]);
            }
            _ => {}
        }
    }

    /// Takes what is under the pointer as the brush, and goes to its height.
    pub(super) fn pick(&mut self) {
        let plan = self.document.plan();
        let Some((piece, _)) = self.piece_at(plan, self.pointer) else { return };
        self.palette.brush = brush_from(plan, piece);
        if !self.palette.brush.is_grounded {
            self.grid.set_level(plan.body(piece).z - self.palette.brush.offset.z);
        }
        self.use_tool(Tool::Place);
        self.sounds.push(sounds::CLICK);
    }

    fn start_painting(&mut self, keys: Modifiers) -> Option<Gesture> {
        let first = self.ghost(keys.ctrl)?;
        if first.sample.role == Some(Role::Hero) {
            self.place_hero(&first.piece);
            return None;
        }
        Some(Gesture::Paint { first, steps: Vec::new(), fills: keys.shift })
    }

    /// A room has one hero of a kind, so placing it again moves it.
    fn place_hero(&mut self, hero: &Piece) {
        let plan = self.document.plan().clone();
        let mut heroes = plan.world().instances(Role::Hero).map(|id| plan.piece_of(id));
        let edit = match heroes.find(|&own| plan.piece(own).object() == hero.object()) {
            Some(own) => {
                let by = hero.position - plan.body(own).position();
                let follows_ground = hero.is_grounded && plan.piece(own).is_grounded;
                Edit::Move(vec![own], if follows_ground { by.with_z(0.0) } else { by })
            }
            None => Edit::Paint(vec![hero.clone()]),
        };
        self.edit(&edit);
        self.document.select([]);
    }

    /// Adds to a stroke, and gives its edit if it has changed.
    fn stroke(&self, first: &Ghost, steps: &mut Vec<DVec2>, fills: bool) -> Option<Edit> {
        // Brushes larger than a step are laid edge to edge, not over each other.
        let step = self.grid.step();
        let pitch = (first.placed().1.size().truncate() / step).round().max(DVec2::ONE) * step;
        let start = first.piece.position.truncate();
        let within = (first.grip.truncate() - start).clamp(-pitch * 0.45, pitch * 0.45);
        let point = match first.is_on_terrain {
            true => {
                self.cast(self.document.base(), self.pointer, &|_, _| false).map(|hit| hit.point)
            }
            false => self.pointer_on(first.grip.z),
        };
        let to = point.map(|point| (((point - first.grip).truncate() + within) / pitch).round());
        let last = steps.last().copied();
        let to = to.or(last).unwrap_or_default();
        if last == Some(to) {
            return None;
        } else if fills {
            *steps = rectangle(to).take(MAX_STROKE).collect();
        } else {
            steps.extend(line(last.unwrap_or_default(), to).take(MAX_STROKE - steps.len()));
        }
        let piece = |&step: &DVec2| Piece {
            position: first.piece.position + (step * pitch).extend(0.0),
            ..first.piece.clone()
        };
        Some(Edit::Paint(steps.iter().map(piece).collect()))
    }

    fn rub(
        &self,
        pieces: &mut BTreeSet<PieceId>,
        like: &mut Option<(f64, bool)>,
        last: &mut DVec2,
    ) -> Option<Edit> {
        let (plan, before) = (self.document.base(), pieces.len());
        let way = line(DVec2::ZERO, ((self.pointer - *last) / 2.0).round())
            .map(|step| *last + step * 2.0);
        for (piece, _) in
            way.take(VIEW_HEIGHT as usize).filter_map(|place| self.piece_at(plan, place))
        {
            let (body, is_grounded) = (plan.body(piece), plan.piece(piece).is_grounded);
            let sort = (if is_grounded { f64::MAX } else { body.z }, body.solid);
            if *like.get_or_insert(sort) == sort {
                pieces.insert(piece);
            }
        }
        *last = self.pointer;
        (pieces.len() > before).then(|| Edit::Erase(pieces.iter().copied().collect()))
    }

    /// How far the pointer has pulled what it took hold of at `grip`.
    fn pull(&self, grip: DVec3, from: DVec2, is_upright: bool) -> Option<DVec3> {
        if !is_upright {
            return Some(
                self.grid.whole_steps((self.pointer_on(grip.z)? - grip).truncate()).extend(0.0),
            );
        }
        let camera = self.eye.camera();
        let flat = f64::from(VIEW_HEIGHT) / self.eye.span();
        let per_pixel =
            (camera.project(grip)?.y - camera.project(grip + DVec3::Z)?.y).max(flat / 2.0);
        let rise = self.grid.rise();
        Some(DVec3::Z * ((from.y - self.pointer.y) / per_pixel / rise).round() * rise)
    }

    fn lasso(&mut self, from: DVec2, kept: &[PieceId], clicked: Option<PieceId>) {
        let (plan, camera) = (self.document.plan().clone(), self.eye.camera());
        if from.distance(self.pointer) <= SLOP {
            let others = kept.iter().copied().filter(|&piece| Some(piece) != clicked);
            return self
                .document
                .select(others.chain(clicked.filter(|piece| !kept.contains(piece))));
        }
        let (min, max) = (from.min(self.pointer), from.max(self.pointer));
        let is_inside = |&piece: &PieceId| {
            let body = plan.body(piece);
            self.is_shown(&body)
                && camera.project(body.centre()).is_some_and(|at| at.clamp(min, max) == at)
        };
        let inside: Vec<_> = plan.pieces().filter(is_inside).collect();
        self.document.select(kept.iter().copied().chain(inside));
    }
}

/// The whole steps from `from` to `to`, both included.
fn line(from: DVec2, to: DVec2) -> impl Iterator<Item = DVec2> {
    let count = (to - from).abs().max_element() as u32;
    (0..=count).map(move |index| from.lerp(to, f64::from(index) / f64::from(count.max(1))).round())
}

/// The whole steps in the rectangle from nothing to `corner`, which comes last.
fn rectangle(corner: DVec2) -> impl Iterator<Item = DVec2> {
    line(DVec2::ZERO, corner.with_x(0.0)).flat_map(move |start| line(start, start.with_x(corner.x)))
}
