//! An octree without pointers: only its leaves, in the order of their Morton codes.
//!
//! A Morton code interleaves the bits of x, y and z. Sorted by it, the leaves under any node form
//! one run, so a binary search finds a leaf and eight siblings lie side by side.

use glam::{IVec3, ivec3};

/// Levels below the root.
pub const DEPTH: u8 = 5;
/// Voxels along the root's edge.
pub const SIDE: i32 = 1 << DEPTH;

/// The corner of a unit cube, or the child of a cell, whose x, y and z are the bits of `index`.
pub const fn corner(index: usize) -> IVec3 {
    ivec3(index as i32 & 1, index as i32 >> 1 & 1, index as i32 >> 2 & 1)
}

/// Every point from `min` to `max`, both included, with x counting fastest.
pub fn lattice(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> {
    let rows = (min.z..max.z + 1).flat_map(move |z| (min.y..max.y + 1).map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| (min.x..max.x + 1).map(move |x| ivec3(x, y, z)))
}

/// The Morton code of a voxel whose coordinates are below `SIDE`.
fn encode(voxel: IVec3) -> u16 {
    let spread = |bits: i32| {
        let bits = (bits | bits << 8) & 0x100f;
        let bits = (bits | bits << 4) & 0x10c3;
        (bits | bits << 2) as u16 & 0x1249
    };
    spread(voxel.x) | spread(voxel.y) << 1 | spread(voxel.z) << 2
}

fn decode(code: u16) -> IVec3 {
    let gather = |bits: u16| {
        let bits = bits & 0x1249;
        let bits = (bits | bits >> 2) & 0x10c3;
        let bits = (bits | bits >> 4) & 0x100f;
        i32::from((bits | bits >> 8) & 0x1f)
    };
    ivec3(gather(code), gather(code >> 1), gather(code >> 2))
}

/// A node's place: the code of its first voxel, and its level, which is 0 for one voxel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    code: u16,
    level: u8,
}

impl Cell {
    /// The whole tree.
    pub const ROOT: Self = Self { code: 0, level: DEPTH };

    /// Its corner with the least x, y and z.
    pub fn origin(self) -> IVec3 {
        decode(self.code)
    }

    /// Voxels along its edge.
    pub fn size(self) -> i32 {
        1 << self.level
    }

    /// The faces of the root that it touches: -1 on each axis where it reaches the lower one, and
    /// then 1 where it reaches the upper one.
    pub fn borders(self) -> [IVec3; 2] {
        let (origin, last) = (self.origin(), IVec3::splat(SIDE - self.size()));
        [-IVec3::from(origin.cmpeq(IVec3::ZERO)), origin.cmpeq(last).into()]
    }

    /// Whether it touches a face of the root.
    pub fn is_at_border(self) -> bool {
        self.borders() != [IVec3::ZERO; 2]
    }

    fn child(self, index: u16) -> Self {
        let level = self.level - 1;
        Self { code: self.code | index << (3 * level), level }
    }

    /// Its parent, if it is the last of the eight children.
    fn completes(self) -> Option<Self> {
        let last = 7 << (3 * self.level);
        (self.level < DEPTH && self.code & last == last)
            .then(|| Self { code: self.code & !last, level: self.level + 1 })
    }
}

/// A cube of `SIDE` voxels a side, tiled by leaves that each hold a `V`.
#[derive(Clone, Debug)]
pub struct Octree<V> {
    cells: Vec<Cell>,
    values: Vec<V>,
}

impl<V> Octree<V> {
    /// Builds from the top: a cell is split until `leaf` gives it a value, as it must for a voxel.
    pub fn subdividing(mut leaf: impl FnMut(Cell) -> Option<V>) -> Self {
        let mut tree = Self { cells: Vec::new(), values: Vec::new() };
        tree.subdivide(Cell::ROOT, &mut leaf);
        tree.trimmed()
    }

    fn subdivide(&mut self, cell: Cell, leaf: &mut impl FnMut(Cell) -> Option<V>) {
        match leaf(cell) {
            Some(value) => self.push(cell, value),
            None => (0..8).for_each(|index| self.subdivide(cell.child(index), leaf)),
        }
    }

    /// Builds from the bottom, out of another tree's leaves: eight siblings become their parent
    /// wherever `merge` gives it a value.
    pub fn merging(
        leaves: impl Iterator<Item = (Cell, V)>,
        merge: impl Fn(Cell, &[V; 8]) -> Option<V>,
    ) -> Self {
        let mut tree = Self { cells: Vec::new(), values: Vec::new() };
        for (mut cell, value) in leaves {
            tree.push(cell, value);
            while let Some(parent) = cell.completes()
                && let Some(children) = tree.values.last_chunk()
                && let first = tree.cells.len() - 8
                && tree.cells[first] == parent.child(0)
                && let Some(merged) = merge(parent, children)
            {
                tree.cells.truncate(first);
                tree.values.truncate(first);
                tree.push(parent, merged);
                cell = parent;
            }
        }
        tree.trimmed()
    }

    fn push(&mut self, cell: Cell, value: V) {
        self.cells.push(cell);
        self.values.push(value);
    }

    fn trimmed(mut self) -> Self {
        self.cells.shrink_to_fit();
        self.values.shrink_to_fit();
        self
    }

    /// The same leaves holding something else.
    pub fn map<U>(self, convert: impl Fn(Cell, &V) -> U) -> Octree<U> {
        let values = self.leaves().map(|(cell, value)| convert(cell, value)).collect();
        Octree { cells: self.cells, values }
    }

    /// Every leaf, in Morton order.
    pub fn leaves(&self) -> impl ExactSizeIterator<Item = (Cell, &V)> {
        self.cells.iter().copied().zip(&self.values)
    }

    /// The leaf that holds `voxel`.
    pub fn leaf(&self, voxel: IVec3) -> (Cell, &V) {
        let index = self.index(encode(voxel));
        (self.cells[index], &self.values[index])
    }

    fn index(&self, code: u16) -> usize {
        self.cells.partition_point(|cell| cell.code <= code) - 1
    }

    /// Whether `test` holds for a leaf with a voxel between `min` and `max`, both included.
    pub fn any(&self, min: IVec3, max: IVec3, test: &impl Fn(Cell, &V) -> bool) -> bool {
        let (cell, value) = self.leaf(min);
        let apart = (min ^ max).max_element();
        if apart < cell.size() {
            return test(cell, value);
        }
        // Cut the box along the coarsest boundary between cells that crosses it.
        let axis = (min ^ max).max_position();
        let boundary = max[axis] & -(1 << apart.ilog2());
        let (mut below, mut above) = (max, min);
        (below[axis], above[axis]) = (boundary - 1, boundary);
        self.any(min, below, test) || self.any(above, max, test)
    }
}
