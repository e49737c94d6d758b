//! Every overlapping pair among many boxes, found afresh each step.
//!
//! Boxes are counting-sorted into cells as wide as the widest, so a box can only touch those of its
//! own cell and the eight around it, and need only look at the four that come after. The table of
//! cells wraps round, so the world has no edge. The few boxes far wider than the rest are set
//! aside, looked up in that table, and then paired among themselves in the same way.

use std::ops::Range;

use super::Aabb;

/// A box more than this many times as wide as the mean is set aside.
const OUTSIZE: f32 = 3.0;

/// Finds overlapping pairs. It keeps nothing between calls but its buffers.
#[derive(Clone, Debug, Default)]
pub struct PairFinder {
    keys: Vec<u32>,
    /// Where each cell's boxes start in `sorted`.
    starts: Vec<u32>,
    sorted: Vec<(Aabb, u32)>,
}

/// How places map to the table of cells.
#[derive(Clone, Copy)]
struct Table {
    cell_width: f32,
    columns: usize,
    /// A power of two.
    cells: usize,
}

impl Table {
    fn new(boxes: usize, widest: f32) -> Self {
        let cells = (2 * boxes).next_power_of_two().max(64);
        // The margin keeps rounding from putting boxes that touch two cells apart.
        Self { cell_width: widest.max(1.0) * 1.001, columns: cells.isqrt() | 1, cells }
    }

    #[inline]
    fn index(self, at: f32) -> i64 {
        // Shifted positive, where a cast rounds down.
        (f64::from(at) * (1.0 / f64::from(self.cell_width)) + f64::from(1 << 30)) as i32 as i64
    }

    #[inline]
    fn key(self, column: i64, row: i64) -> usize {
        (row * self.columns as i64 + column) as usize & (self.cells - 1)
    }
}

impl PairFinder {
    /// Calls `visit` once for each pair of `boxes` that overlap or touch, with their indices. It
    /// stops early, and returns false, once it has found more than `limit` pairs.
    pub fn find(&mut self, boxes: &[Aabb], limit: usize, mut visit: impl FnMut(u32, u32)) -> bool {
        let mut left: Vec<u32> = (0..boxes.len() as u32).collect();
        let mut found = 0;
        while left.len() > 1 && found <= limit {
            let breadth = |&index: &u32| boxes[index as usize].breadth();
            let cut = OUTSIZE * left.iter().map(breadth).sum::<f32>() / left.len() as f32;
            let outsize: Vec<u32> =
                left.extract_if(.., |index| breadth(index) > cut.max(0.0)).collect();
            let table = Table::new(left.len(), left.iter().map(breadth).fold(0.0, f32::max));
            self.sort(boxes, &left, table);
            for (place, &(aabb, index)) in self.sorted[..left.len()].iter().enumerate() {
                let key = table.key(table.index(aabb.min[0]), table.index(aabb.min[1]));
                let below = key + table.columns;
                let beside = place + 1..self.starts[key + 2] as usize;
                for run in [beside, self.run(below - 1..below + 2)] {
                    found += self.test(&aabb, run, |other| visit(index, other));
                }
                if found > limit {
                    return false;
                }
            }
            for &index in &outsize {
                let aabb = &boxes[index as usize];
                found += self.look_up(aabb, table, |other| visit(index, other));
                if found > limit {
                    return false;
                }
            }
            left = outsize;
        }
        true
    }

    fn sort(&mut self, boxes: &[Aabb], chosen: &[u32], table: Table) {
        self.keys.clear();
        self.keys.extend(chosen.iter().map(|&index| {
            let [x, y, _] = boxes[index as usize].min;
            table.key(table.index(x), table.index(y)) as u32
        }));
        self.starts.clear();
        self.starts.resize(table.cells, 0);
        for &key in &self.keys {
            self.starts[key as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sorted.resize(chosen.len(), Default::default());
        for (&key, &index) in self.keys.iter().zip(chosen) {
            self.starts[key as usize] -= 1;
            self.sorted[self.starts[key as usize] as usize] = (boxes[index as usize], index);
        }
        // The first cells again after the last, so that no run of neighbours has to wrap.
        let repeated = table.columns + 2;
        self.sorted.extend_from_within(..self.starts[repeated] as usize);
        self.starts.extend_from_within(..=repeated);
        self.starts[table.cells..].iter_mut().for_each(|start| *start += total);
    }

    /// Where the boxes of some consecutive cells are.
    #[inline]
    fn run(&self, cells: Range<usize>) -> Range<usize> {
        self.starts[cells.start] as usize..self.starts[cells.end] as usize
    }

    /// Visits those of a run of boxes that touch `aabb`, and counts them.
    #[inline]
    fn test(&self, aabb: &Aabb, run: Range<usize>, mut visit: impl FnMut(u32)) -> usize {
        let touching = self.sorted[run].iter().filter(|(other, _)| aabb.touches(other));
        touching.map(|&(_, index)| visit(index)).count()
    }

    fn look_up(&self, aabb: &Aabb, table: Table, mut visit: impl FnMut(u32)) -> usize {
        let [columns, rows] =
            [0, 1].map(|axis| table.index(aabb.min[axis]) - 1..table.index(aabb.max[axis]) + 1);
        let width = (columns.end - columns.start) as usize;
        let height = (rows.end - rows.start) as usize;
        // Beyond this its cells would wrap onto each other.
        if width > table.columns || height >= table.cells / table.columns {
            return self.test(aabb, self.run(0..table.cells), visit);
        }
        let firsts = rows.map(|row| table.key(columns.start, row));
        firsts.map(|first| self.test(aabb, self.run(first..first + width), &mut visit)).sum()
    }
}
