//! A room that loads, with the tables of its text beside the instances that they make.

use std::collections::BTreeMap;
use std::ops::Range;
use std::slice;
use std::sync::Arc;

use serde_json::Value;

use super::piece::{Lift, Member, object_of};
use super::{Piece, PieceId};
use crate::diagnostic::{Data, Diagnostics, Node, Span, parse};
use crate::editor::text::{Keys, Spot, merge, to_keys};
use crate::math::{Bounds, DVec2};
use crate::room::{Origin, Room};
use crate::world::{Body, Id, ObjectInfo, Role, Target, World};

/// A character of the legend.
pub(super) struct Symbol {
    pub key: String,
    /// From the bottom up.
    pub tables: Vec<Arc<Keys>>,
    /// How many cells have it.
    pub uses: usize,
}

/// What placed one instance.
struct Placed {
    id: Id,
    table: Arc<Keys>,
    symbol: Option<usize>,
}

/// One state of the document.
pub struct Plan {
    pub room: Room,
    /// The box around all that is in it.
    pub extent: Bounds,
    /// The text's tree, without the `[[instance]]`s.
    pub(super) root: Node,
    pub(super) instances: Vec<Node>,
    pub(super) legend: Vec<Symbol>,
    /// By their names in lower case.
    prefabs: BTreeMap<String, Keys>,
    placed: Vec<Placed>,
}

impl Plan {
    pub(super) fn new(room: Room) -> Self {
        let source = room.source();
        let parsed = parse(source, Some("instance"), &mut Diagnostics::default());
        let mut instances: Vec<Node> = parsed
            .iter()
            .flat_map(|parsed| parsed.long_list(source))
            .flat_map(|(tables, _)| tables)
            .collect();
        let root =
            parsed.map_or(Node { span: 0..0, data: Data::Table(Vec::new()) }, |parsed| parsed.root);
        instances.extend_from_slice(root.get("instance").map_or(&[], Node::items));
        let entries = |key| root.get(key).map_or(&[][..], Node::entries).iter();
        let prefabs = entries("prefab")
            .map(|entry| (entry.key.trim().to_lowercase(), to_keys(&entry.value)))
            .collect();
        let legend = entries("legend").map(|entry| {
            let tables = if let Data::List(stack) = &entry.value.data {
                stack
            } else {
                slice::from_ref(&entry.value)
            };
            Symbol {
                key: entry.key.clone(),
                tables: tables.iter().map(to_keys).map(Arc::new).collect(),
                uses: 0,
            }
        });
        let legend = legend.collect();
        let extent = room.unstarted().extent();
        let mut plan = Self { room, extent, root, instances, legend, prefabs, placed: Vec::new() };
        plan.match_instances();
        plan
    }

    /// Goes through the text in the order of creation.
    fn match_instances(&mut self) {
        let index: BTreeMap<_, _> =
            self.legend.iter().map(|symbol| symbol.key.clone()).zip(0usize..).collect();
        let mut tables = Vec::new();
        for cell in self.room.layout().layers.iter().flat_map(|layer| layer.cells()) {
            let Some(&symbol) = index.get(cell.key) else { continue };
            self.legend[symbol].uses += 1;
            tables.extend(
                self.legend[symbol].tables.iter().map(|table| (table.clone(), Some(symbol))),
            );
        }
        tables.extend(self.instances.iter().map(|table| (Arc::new(to_keys(table)), None)));
        let mut ids: Vec<Id> = self.world().instances(Target::ALL).collect();
        ids.sort_unstable_by_key(|id| id.number());
        self.placed = ids
            .into_iter()
            .zip(tables)
            .map(|(id, (table, symbol))| Placed { id, table, symbol })
            .collect();
    }

    pub fn text(&self) -> &str {
        self.room.source().text()
    }

    /// The world as the text places it, before any event.
    pub fn world(&self) -> &World {
        self.room.unstarted()
    }

    pub fn pieces(&self) -> impl Iterator<Item = PieceId> + use<> {
        (0..self.placed.len()).map(PieceId)
    }

    pub fn has(&self, piece: PieceId) -> bool {
        piece.0 < self.placed.len()
    }

    pub fn id(&self, piece: PieceId) -> Id {
        self.placed.get(piece.0).map_or(Id::NOONE, |placed| placed.id)
    }

    /// The piece that is this instance of the unstarted world.
    pub fn piece_of(&self, id: Id) -> PieceId {
        PieceId((id.number() as usize).saturating_sub(1))
    }

    pub fn body(&self, piece: PieceId) -> Body {
        self.world().body_of(self.id(piece)).copied().unwrap_or_default()
    }

    /// The box around a piece, which is only a line if it has no mask.
    pub fn bounds(&self, piece: PieceId) -> Bounds {
        self.world().bounds_of(self.id(piece)).unwrap_or_else(|| {
            let body = self.body(piece);
            Bounds::between(body.position(), body.position().with_z(body.top()))
        })
    }

    /// The table that describes a piece. Those of one legend entry share it.
    pub fn table(&self, piece: PieceId) -> &Arc<Keys> {
        &self.placed[piece.0].table
    }

    pub fn origin(&self, piece: PieceId) -> &Origin {
        &self.room.layout().origins[piece.0]
    }

    pub(super) fn symbol(&self, piece: PieceId) -> Option<usize> {
        self.placed[piece.0].symbol
    }

    /// The character that stands for a piece in its map.
    pub fn character(&self, piece: PieceId) -> Option<&str> {
        Some(&self.legend[self.symbol(piece)?].key)
    }

    /// The hero whose character or header begins at `span`.
    pub fn hero_at(&self, span: &Span) -> Option<PieceId> {
        let (layout, source) = (self.room.layout(), self.room.source());
        let mut heroes = self.world().instances(Role::Hero).map(|id| self.piece_of(id));
        heroes.find(|&piece| layout.span_of(self.origin(piece), source).start == span.start)
    }

    pub fn piece(&self, piece: PieceId) -> Piece {
        let (member, cell) = (self.member(piece), self.cell_of(piece));
        let gap = if let Lift::Gap(gap) = member.lift { gap } else { 0.0 };
        Piece {
            position: self.body(piece).position(),
            is_grounded: member.lift == Lift::Ground,
            cell,
            offset: cell.map(|_| member.offset.extend(gap)).unwrap_or_default(),
            keys: member.keys,
        }
    }

    fn cell_of(&self, piece: PieceId) -> Option<f64> {
        let &Origin::Cell { layer, .. } = self.origin(piece) else { return None };
        Some(self.room.layout().layers[layer].cell)
    }

    pub(super) fn member(&self, piece: PieceId) -> Member {
        let has_floor = match *self.origin(piece) {
            Origin::Cell { layer, stacked, .. } => {
                stacked > 0 || self.room.layout().layers[layer].has_z
            }
            Origin::Instance { .. } => false,
        };
        Member::read(self.table(piece), self.unsaid(self.table(piece), has_floor))
    }

    /// What a symbol says on a layer that `has_z`, or has none.
    pub(super) fn members(&self, symbol: &Symbol, has_z: bool) -> Vec<Member> {
        let tables = symbol.tables.iter().enumerate();
        tables
            .map(|(index, table)| Member::read(table, self.unsaid(table, has_z || index > 0)))
            .collect()
    }

    /// The pieces that one cell of a map makes.
    pub(super) fn stack(&self, layer: usize, spot: Spot) -> Range<usize> {
        let place = |origin: &Origin| match *origin {
            Origin::Cell { layer, row, column, .. } => (layer, row as i64, column as i64),
            Origin::Instance { .. } => (usize::MAX, 0, 0),
        };
        let (origins, wanted) = (&self.room.layout().origins, (layer, spot.row, spot.column));
        origins.partition_point(|at| place(at) < wanted)
            ..origins.partition_point(|at| place(at) <= wanted)
    }

    /// What a table's `x`, `y` and `z` are if it gives none. With `has_floor`, a layer's `z` or an
    /// instance below holds it up.
    pub(super) fn unsaid(&self, keys: &Keys, has_floor: bool) -> (DVec2, Lift) {
        let (inherited, object) = self.inherited(keys);
        let falls = !has_floor && object.is_some_and(ObjectInfo::stands_on_ground);
        let own = Member::read(
            &inherited,
            (DVec2::ZERO, if falls { Lift::Ground } else { Lift::Gap(0.0) }),
        );
        (own.offset, own.lift)
    }

    /// What a table's prefabs say, and the object under them all.
    pub fn inherited(&self, keys: &Keys) -> (Keys, Option<&ObjectInfo>) {
        let mut name = object_of(keys).trim().to_lowercase();
        let mut chain: Vec<(&String, &Keys)> = Vec::new();
        // A prefab that names itself means the object that it hides.
        while let Some(prefab) =
            self.prefabs.get_key_value(&name).filter(|prefab| !chain.contains(prefab))
        {
            chain.push(prefab);
            name = object_of(prefab.1).trim().to_lowercase();
        }
        let mut merged = Value::from(Keys::new());
        chain.into_iter().rev().for_each(|(_, keys)| merge(&mut merged, keys.clone().into()));
        (serde_json::from_value(merged).unwrap_or_default(), self.world().registry().find(&name))
    }

    /// A table laid over its prefabs, and its object.
    pub fn effective(&self, keys: &Keys) -> (Keys, Option<&ObjectInfo>) {
        let (inherited, object) = self.inherited(keys);
        let mut merged = Value::from(inherited);
        merge(&mut merged, keys.clone().into());
        (serde_json::from_value(merged).unwrap_or_default(), object)
    }

    pub fn has_prefabs_of(&self, other: &Self) -> bool {
        self.prefabs == other.prefabs
    }

    pub fn prefab_names(&self) -> impl Iterator<Item = &str> {
        self.root
            .get("prefab")
            .map_or(&[][..], Node::entries)
            .iter()
            .map(|entry| entry.key.as_str())
    }

    /// The first piece that each table of the legend makes, in the legend's order.
    pub fn legend_pieces(&self) -> Vec<PieceId> {
        let mut first = BTreeMap::new();
        for piece in self.pieces() {
            if let (Some(symbol), &Origin::Cell { stacked, .. }) =
                (self.symbol(piece), self.origin(piece))
            {
                first.entry((symbol, stacked)).or_insert(piece);
            }
        }
        first.into_values().collect()
    }
}
