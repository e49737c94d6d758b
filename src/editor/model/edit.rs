//! The commands, and what each means for the pieces that it names.

use std::collections::BTreeSet;

use serde_json::Value;

use super::labels::claim_name;
use super::sample::Samples;
use super::{Piece, PieceId, Plan, Refusal};
use crate::editor::text::tidy;
use crate::math::{Bounds, DVec2, DVec3, lengthdir, wrap_direction};
use crate::world::{Body, Role, Target};

/// The least height that lowering leaves, in pixels.
const LEAST_HEIGHT: f64 = 1.0;

/// One change to a room, which is undone as a whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Adds pieces. Each replaces whatever is at its very position and is as solid as it is.
    Paint(Vec<Piece>),
    /// Removes pieces. What stood on them stays where it is.
    Erase(Vec<PieceId>),
    /// Moves pieces by so many pixels.
    Move(Vec<PieceId>, DVec3),
    /// Adds copies of pieces, so many pixels away.
    Duplicate(Vec<PieceId>, DVec3),
    /// Turns pieces by so many degrees, about the one nearest to their middle.
    Rotate(Vec<PieceId>, f64),
    /// Makes pieces taller by so many pixels. What is stacked on them in the legend rides along.
    Heighten(Vec<PieceId>, f64),
    /// Makes the z of pieces follow the ground.
    Ground(Vec<PieceId>),
    /// Gives a key of pieces a value, or takes it away. The path leads through tables to the key.
    Set(Vec<PieceId>, Vec<String>, Option<Value>),
    /// Makes a key of pieces link to another piece, which gets a name if it has no name or tag.
    Link(Vec<PieceId>, Vec<String>, PieceId),
}

/// What becomes of one piece. With no `old` it is added, and with no `new` removed.
pub(super) struct Change {
    pub old: Option<PieceId>,
    pub new: Option<Piece>,
    /// Whether the edit names it, and it is not just changed to suit.
    pub is_chosen: bool,
}

impl Change {
    fn add(piece: Piece) -> Self {
        Self { old: None, new: Some(piece), is_chosen: true }
    }

    fn remove(piece: PieceId) -> Self {
        Self { old: Some(piece), new: None, is_chosen: true }
    }
}

impl Plan {
    pub(super) fn changes(&self, edit: &Edit, samples: &Samples) -> Result<Vec<Change>, Refusal> {
        let mut changes = match edit {
            Edit::Paint(pieces) => self.paint(pieces.clone(), samples)?,
            Edit::Erase(pieces) => self.valid(pieces).map(Change::remove).collect(),
            Edit::Move(pieces, by) => {
                self.alter(pieces, |_, piece| *piece = piece.clone().moved(*by))
            }
            Edit::Duplicate(pieces, by) => {
                let mut copies: Vec<_> =
                    self.valid(pieces).map(|id| self.piece(id).moved(*by)).collect();
                self.rename_copies(&mut copies);
                copies.into_iter().map(Change::add).collect()
            }
            Edit::Rotate(pieces, degrees) => self.rotate(pieces, *degrees),
            Edit::Heighten(pieces, by) => self.alter(pieces, |id, piece| {
                let height = self.body(id).height;
                if height + by >= LEAST_HEIGHT.min(height) {
                    piece.set_number("height", height + by);
                }
            }),
            Edit::Ground(pieces) => self.alter(pieces, |_, piece| piece.is_grounded = true),
            Edit::Set(pieces, path, value) => {
                self.alter(pieces, |_, piece| piece.set(path, value.clone()))
            }
            Edit::Link(pieces, path, target) => self.link(pieces, path, *target),
        };
        self.mend_links(&mut changes);
        Ok(changes)
    }

    /// Those of `pieces` that exist, each once.
    fn valid(&self, pieces: &[PieceId]) -> impl Iterator<Item = PieceId> + use<> {
        pieces.iter().copied().filter(|&piece| self.has(piece)).collect::<BTreeSet<_>>().into_iter()
    }

    fn alter(&self, pieces: &[PieceId], change: impl Fn(PieceId, &mut Piece)) -> Vec<Change> {
        let altered = |id| {
            let mut piece = self.piece(id);
            change(id, &mut piece);
            Change { old: Some(id), new: Some(piece), is_chosen: true }
        };
        self.valid(pieces).map(altered).collect()
    }

    fn paint(&self, mut pieces: Vec<Piece>, samples: &Samples) -> Result<Vec<Change>, Refusal> {
        let mut seen = BTreeSet::new();
        pieces.retain(|piece| seen.insert(piece.position.map(tidy).to_array().map(f64::to_bits)));
        let (mut covered, mut added) = (BTreeSet::new(), Vec::new());
        for piece in pieces {
            let is_solid = samples.get(self, &piece.keys)?.body.solid;
            let there =
                self.pieces_at(piece.position).filter(|&id| self.body(id).solid == is_solid);
            let there: Vec<_> = there.collect();
            if !there.iter().any(|&id| self.member(id).keys == piece.keys) {
                covered.extend(there);
                added.push(piece);
            }
        }
        self.rename_copies(&mut added);
        Ok(covered
            .into_iter()
            .map(Change::remove)
            .chain(added.into_iter().map(Change::add))
            .collect())
    }

    /// The pieces with a mask whose position is `position`. A hero or a goal is never painted over.
    fn pieces_at(&self, position: DVec3) -> impl Iterator<Item = PieceId> {
        let near =
            self.world().instances_in(Bounds::between(position, position).grown(1.0), Target::ALL);
        let is_vital = |&id: &_| matches!(self.world().role_of(id), Some(Role::Hero | Role::Goal));
        let pieces = near.into_iter().filter(move |id| !is_vital(id)).map(|id| self.piece_of(id));
        pieces
            .filter(move |&piece| (self.body(piece).position() - position).map(tidy) == DVec3::ZERO)
    }

    fn rotate(&self, pieces: &[PieceId], degrees: f64) -> Vec<Change> {
        let places: Vec<DVec2> = self.valid(pieces).map(|piece| self.body(piece).xy()).collect();
        let middle = places.iter().sum::<DVec2>() / places.len() as f64;
        let from_middle = |place: &&DVec2| place.distance_squared(middle);
        let pivot = places.iter().min_by(|a, b| from_middle(a).total_cmp(&from_middle(b)));
        let (pivot, turn) = (pivot.copied().unwrap_or_default(), lengthdir(1.0, degrees));
        self.alter(pieces, |id, piece| {
            let body = self.body(id);
            piece.position = (pivot + turn.rotate(body.xy() - pivot)).extend(body.z);
            if !(degrees % 90.0 == 0.0 && self.is_square(id)) {
                self.turn(piece, &body, degrees);
            }
        })
    }

    /// Turns a piece where it stands. `angle` turns a thing, and `direction` one that acts.
    pub fn turn(&self, piece: &mut Piece, body: &Body, degrees: f64) {
        let (given, object) = self.effective(&piece.keys);
        let is_thing = object
            .is_some_and(|object| object.is_scenery() || body.solid && object.role().is_none());
        let [has_direction, has_angle] = ["direction", "angle"].map(|key| given.contains_key(key));
        let (inherited, _) = self.inherited(&piece.keys);
        let turns = [
            ("direction", body.direction(), has_direction || !has_angle && !is_thing),
            ("angle", body.angle, has_angle || !has_direction && is_thing),
        ];
        for (key, now, _) in turns.into_iter().filter(|&(.., turns)| turns) {
            piece.set_number(key, wrap_direction(now + degrees));
            // Turned all the way round, a block is the plain one again.
            if key == "angle" && piece.keys[key] == 0 && !inherited.contains_key(key) {
                piece.keys.shift_remove(key);
            }
        }
    }

    /// Whether a piece is a square block, which a quarter turn leaves as it was.
    fn is_square(&self, piece: PieceId) -> bool {
        let (body, bounds) = (self.body(piece), self.bounds(piece));
        let is_box =
            body.mask.is_some_and(|mask| self.world().sprites().get(mask).mask(0).is_box());
        let is_scenery =
            self.inherited(self.table(piece)).1.is_some_and(|object| object.is_scenery());
        is_scenery && is_box && body.angle == 0.0 && bounds.size().x == bounds.size().y
    }

    fn link(&self, pieces: &[PieceId], path: &[String], target: PieceId) -> Vec<Change> {
        if !self.has(target) {
            return Vec::new();
        }
        let mut linked = self.piece(target);
        let [name, tag] = self.labels_of(&linked.keys);
        let needs_name = name.is_none() && tag.is_none();
        let label = tag.or(name).unwrap_or_else(|| claim_name(linked.object(), &mut self.labels()));
        let others: Vec<_> = pieces.iter().copied().filter(|&piece| piece != target).collect();
        let mut changes =
            self.alter(&others, |_, piece| piece.set(path, Some(label.as_str().into())));
        if needs_name && !changes.is_empty() {
            linked.keys.insert("name".into(), label.into());
            changes.push(Change { old: Some(target), new: Some(linked), is_chosen: false });
        }
        changes
    }
}
