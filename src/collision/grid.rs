//! A spatial hash for boxes of any size, changed one box at a time.
//!
//! Each level has cells twice as wide as the last. A box is filed once, by its least corner, at the
//! first level whose cells are as wide as it is. So a huge box costs no more than a small one.

use super::Aabb;

/// Width of the finest cells, in pixels.
const FINEST_CELL: f32 = 16.0;
const LEVELS: usize = 28;
const NONE: u32 = u32::MAX;

/// A box's place in a [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handle(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    level: u8,
    x: i32,
    y: i32,
}

impl Cell {
    fn at(level: u8, x: f32, y: f32) -> Self {
        // The cast of a negative number rounds up, so it is made on one that is shifted positive.
        let per_pixel = 1.0 / f64::from(FINEST_CELL * (1u32 << level) as f32);
        let index = |at: f32| (f64::from(at) * per_pixel + f64::from(1 << 26)) as i32;
        Self { level, x: index(x).clamp(0, 1 << 27), y: index(y).clamp(0, 1 << 27) }
    }

    fn of(aabb: &Aabb) -> Self {
        let cells = ((aabb.breadth() / FINEST_CELL * 0.999) as u32).min(1 << (LEVELS - 2));
        Self::at((u32::BITS - cells.leading_zeros()) as u8, aabb.min[0], aabb.min[1])
    }

    /// Neighbours in a row get neighbouring buckets, which spares the cache.
    fn bucket(self, buckets: usize) -> usize {
        let row = (self.y as u64 | u64::from(self.level) << 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((row >> 32) as usize).wrapping_add(self.x as usize) & (buckets - 1)
    }
}

#[derive(Clone, Debug)]
struct Node<T> {
    aabb: Aabb,
    cell: Cell,
    previous: u32,
    next: u32,
    /// `None` while the node is free.
    item: Option<T>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Level {
    count: u32,
    /// The widest box it has held: how far back from a place a box that covers it may start.
    reach: f32,
}

/// Items found by their boxes.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    nodes: Vec<Node<T>>,
    free: Vec<u32>,
    /// The first node of each bucket's list. Its length is a power of two.
    heads: Vec<u32>,
    levels: [Level; LEVELS],
    /// A bit for each level that has boxes.
    used: u32,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        let levels = [Level::default(); LEVELS];
        Self { nodes: Vec::new(), free: Vec::new(), heads: vec![NONE; 16], levels, used: 0 }
    }
}

impl<T: Copy> Grid<T> {
    pub fn insert(&mut self, aabb: Aabb, item: T) -> Handle {
        if self.nodes.len() * 2 >= self.heads.len() {
            self.grow();
        }
        let node =
            Node { aabb, cell: Cell::of(&aabb), previous: NONE, next: NONE, item: Some(item) };
        let index = self.free.pop().unwrap_or(self.nodes.len() as u32);
        match self.nodes.get_mut(index as usize) {
            Some(free) => *free = node,
            None => self.nodes.push(node),
        }
        self.link(index);
        Handle(index)
    }

    pub fn remove(&mut self, Handle(index): Handle) {
        self.unlink(index);
        self.nodes[index as usize].item = None;
        self.free.push(index);
    }

    pub fn update(&mut self, Handle(index): Handle, aabb: Aabb) {
        let (node, cell) = (&mut self.nodes[index as usize], Cell::of(&aabb));
        let stays = node.cell == cell && aabb.breadth() <= self.levels[cell.level as usize].reach;
        node.aabb = aabb;
        if !stays {
            self.unlink(index);
            self.nodes[index as usize].cell = cell;
            self.link(index);
        }
    }

    pub fn aabb(&self, Handle(index): Handle) -> &Aabb {
        &self.nodes[index as usize].aabb
    }

    /// Every box and its item.
    pub fn iter(&self) -> impl Iterator<Item = (&Aabb, T)> {
        self.nodes.iter().filter_map(|node| Some((&node.aabb, node.item?)))
    }

    /// Calls `visit` once for each item whose box touches `area`, in no promised order.
    pub fn query(&self, area: &Aabb, mut visit: impl FnMut(T)) {
        let mut levels = self.used;
        while levels != 0 {
            let level = levels.trailing_zeros() as u8;
            levels &= levels - 1;
            let reach = self.levels[level as usize].reach;
            let first = Cell::at(level, area.min[0] - reach, area.min[1] - reach);
            let last = Cell::at(level, area.max[0], area.max[1]);
            let mut offer = |node: &Node<T>| {
                if let Some(item) = node.item.filter(|_| node.aabb.touches(area)) {
                    visit(item);
                }
            };
            let cells = i64::from(last.x - first.x + 1) * i64::from(last.y - first.y + 1);
            if cells > self.nodes.len() as i64 {
                self.nodes.iter().filter(|node| node.cell.level == level).for_each(offer);
                continue;
            }
            for y in first.y..=last.y {
                for x in first.x..=last.x {
                    self.filed_in(Cell { level, x, y }).for_each(&mut offer);
                }
            }
        }
    }

    /// How many boxes are filed in the same cell as this one, itself included.
    pub fn pile(&self, Handle(index): Handle) -> usize {
        self.filed_in(self.nodes[index as usize].cell).count()
    }

    fn filed_in(&self, cell: Cell) -> impl Iterator<Item = &Node<T>> {
        let first = self.nodes.get(self.heads[cell.bucket(self.heads.len())] as usize);
        std::iter::successors(first, |node| self.nodes.get(node.next as usize))
            .filter(move |node| node.cell == cell)
    }

    fn link(&mut self, index: u32) {
        let node = &mut self.nodes[index as usize];
        let (bucket, level) = (node.cell.bucket(self.heads.len()), node.cell.level as usize);
        let next = std::mem::replace(&mut self.heads[bucket], index);
        (node.previous, node.next) = (NONE, next);
        self.levels[level].count += 1;
        self.levels[level].reach = self.levels[level].reach.max(node.aabb.breadth());
        self.used |= 1 << level;
        if let Some(next) = self.nodes.get_mut(next as usize) {
            next.previous = index;
        }
    }

    fn unlink(&mut self, index: u32) {
        let Node { cell, previous, next, .. } = self.nodes[index as usize];
        let bucket = cell.bucket(self.heads.len());
        match self.nodes.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => self.heads[bucket] = next,
        }
        if let Some(next) = self.nodes.get_mut(next as usize) {
            next.previous = previous;
        }
        let level = &mut self.levels[cell.level as usize];
        level.count -= 1;
        if level.count == 0 {
            self.used &= !(1 << cell.level);
        }
    }

    fn grow(&mut self) {
        self.heads = vec![NONE; self.heads.len() * 2];
        self.levels = [Level::default(); LEVELS];
        for index in 0..self.nodes.len() {
            if self.nodes[index].item.is_some() {
                self.link(index as u32);
            }
        }
    }
}
