//! A tree of boxes, halved at the median. Huge boxes cost no more than small ones.
//!
//! Items are sorted so that every node is a range of them; node `n` has children `2n` and `2n + 1`.

use std::ops::Range;

use crate::math::Bounds;

/// The most items in a node that has no children.
const LEAF: usize = 8;
/// The most items in a chunk, for a small tree and for a large one. Small chunks are quick to bake
/// again, and large ones make few meshes.
const CHUNK_SIZES: [usize; 2] = [16, 128];
/// Between those sizes, a tree has at least this many chunks.
const CHUNKS: usize = 64;

pub(super) struct Tree<T> {
    items: Vec<(Bounds, T)>,
    nodes: Vec<Bounds>,
}

/// A node small enough to be baked and culled as one.
pub(super) struct Chunk {
    pub number: usize,
    pub bounds: Bounds,
    pub items: Range<usize>,
}

impl<T> Default for Tree<T> {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl<T> Tree<T> {
    pub fn new(items: Vec<(Bounds, T)>) -> Self {
        let nodes = vec![Bounds::default(); node_count(items.len(), LEAF)];
        let mut tree = Self { items, nodes };
        tree.split(1, 0..tree.items.len());
        tree
    }

    pub fn get(&self, index: usize) -> &(Bounds, T) {
        &self.items[index]
    }

    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.items.iter().map(|(_, item)| item)
    }

    /// One more than the highest number that a chunk can have.
    pub fn chunk_count(&self) -> usize {
        node_count(self.items.len(), self.chunk_size())
    }

    fn chunk_size(&self) -> usize {
        (self.items.len() / CHUNKS).clamp(CHUNK_SIZES[0], CHUNK_SIZES[1])
    }

    /// The chunks whose bounds are `wanted`, which must then hold for any box around them too.
    pub fn chunks(&self, wanted: impl Fn(Bounds) -> bool) -> Vec<Chunk> {
        let mut found = Vec::new();
        self.descend(1, 0..self.items.len(), self.chunk_size(), &wanted, &mut |number, items| {
            found.push(Chunk { number, bounds: self.nodes[number], items });
            true
        });
        found
    }

    /// The indices of the items that touch `region`, stopping at about `most`.
    pub fn touching(&self, region: Bounds, most: usize) -> Vec<usize> {
        let mut found = Vec::new();
        self.descend(
            1,
            0..self.items.len(),
            LEAF,
            &|bounds| bounds.touches(region),
            &mut |_, items| {
                found.extend(items.filter(|&index| self.items[index].0.touches(region)));
                found.len() < most
            },
        );
        found
    }

    /// Visits the wanted nodes of at most `size` items, until `visit` returns false.
    fn descend(
        &self,
        node: usize,
        items: Range<usize>,
        size: usize,
        wanted: &impl Fn(Bounds) -> bool,
        visit: &mut impl FnMut(usize, Range<usize>) -> bool,
    ) -> bool {
        if items.is_empty() || !wanted(self.nodes[node]) {
            return true;
        }
        if items.len() <= size {
            return visit(node, items);
        }
        let middle = items.start.midpoint(items.end);
        self.descend(2 * node, items.start..middle, size, wanted, visit)
            && self.descend(2 * node + 1, middle..items.end, size, wanted, visit)
    }

    fn split(&mut self, node: usize, range: Range<usize>) {
        let items = &mut self.items[range.clone()];
        if items.len() <= LEAF {
            self.nodes[node] =
                items.iter().map(|item| item.0).reduce(Bounds::union).unwrap_or_default();
            return;
        }
        let centres =
            items.iter().map(|(bounds, _)| Bounds::between(bounds.centre(), bounds.centre()));
        let axis = centres.reduce(Bounds::union).unwrap_or_default().size().max_position();
        let place = |(bounds, _): &(Bounds, T)| bounds.min[axis] + bounds.max[axis];
        items.select_nth_unstable_by(items.len() / 2, |a, b| place(a).total_cmp(&place(b)));
        let middle = range.start.midpoint(range.end);
        self.split(2 * node, range.start..middle);
        self.split(2 * node + 1, middle..range.end);
        self.nodes[node] = self.nodes[2 * node].union(self.nodes[2 * node + 1]);
    }
}

/// Room for the numbers of all nodes down to those of `size` items.
fn node_count(items: usize, size: usize) -> usize {
    2 * items.div_ceil(size).next_power_of_two()
}
