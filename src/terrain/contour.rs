//! Dual contouring on a chunk's octree.
//!
//! Each leaf that the surface crosses has one vertex. Each edge that it crosses joins the vertices
//! of the four leaves around that edge, and is dealt with by the smallest of them. The rule does not
//! care about the leaves' sizes or chunks, which is why there are no cracks and no skirts.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::{IVec3, Vec3};

use super::chunk::{Chunk, chunk_of};
use super::octree::{Cell, Octree, SIDE, corner, lattice};
use super::patch::{Patch, Point};

/// Three vertices, with the air on the side that `(b - a).cross(c - a)` points to.
pub type Triangle = [Point; 3];

/// How coarse a surface may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// How far it may stray from the field, in voxels.
    pub tolerance: f32,
    /// The most voxels along the edge of a merged cell.
    pub widest: i32,
}

struct Leaf {
    signs: u8,
    point: Option<Point>,
}

/// A chunk's octree, simplified to some level of detail, with its vertices.
pub struct Surface {
    leaves: Octree<Leaf>,
    /// See [`Surface::border`].
    borders: [u64; 27],
}

impl Surface {
    /// The surface of the chunk with that key.
    pub fn new(chunk: &Chunk, key: IVec3, detail: Detail) -> Self {
        let patches = chunk.voxels.leaves().map(|(cell, &voxel)| (cell, Patch::new(cell, voxel)));
        let merged = Octree::merging(patches, |parent, children| {
            (parent.size() <= detail.widest)
                .then(|| Patch::merge(parent, children, detail.tolerance))?
        });
        let origin = (key * SIDE).as_vec3();
        let placed = |point: Point| Point { position: origin + point.position, ..point };
        let leaves = merged
            .map(|cell, patch| Leaf { signs: patch.signs, point: patch.point(cell).map(placed) });
        Self { borders: border_digests(&leaves), leaves }
    }

    /// A digest of the vertices that a seam may share with the chunk at `offset`, or at no offset
    /// with any. While it stays the same, so does the seam.
    pub fn border(&self, offset: IVec3) -> u64 {
        self.borders[border_index(offset)]
    }

    /// The triangles that depend on no other chunk.
    pub fn interior(&self) -> Vec<Triangle> {
        self.triangles(false, |_| Some(self))
    }

    /// Its share of the triangles that join it to the chunks around it, which `neighbour` gives by
    /// their offset from this one.
    pub fn seam<'a>(&'a self, neighbour: impl Fn(IVec3) -> Option<&'a Self>) -> Vec<Triangle> {
        self.triangles(true, neighbour)
    }

    fn triangles<'a>(
        &'a self,
        seam: bool,
        neighbour: impl Fn(IVec3) -> Option<&'a Self>,
    ) -> Vec<Triangle> {
        let leaf_at =
            |voxel: IVec3| Some(neighbour(chunk_of(voxel))?.leaves.leaf(voxel & (SIDE - 1)));
        let mut triangles = Vec::new();
        for (cell, leaf) in self.leaves.leaves().filter(|(_, leaf)| leaf.point.is_some()) {
            if seam && !cell.is_at_border() {
                continue;
            }
            let crossed = Edge::ALL.into_iter().filter(|edge| edge.is_crossed(leaf.signs));
            for edge in crossed.filter(|edge| edge.is_on_seam(cell) == seam) {
                if let Some(quad) = edge.quad(cell, leaf, leaf_at) {
                    triangles.extend(split(quad).into_iter().filter(has_three_corners));
                }
            }
        }
        triangles
    }
}

fn border_index(offset: IVec3) -> usize {
    (offset + 1).dot(IVec3::new(1, 3, 9)) as usize
}

fn border_digests(leaves: &Octree<Leaf>) -> [u64; 27] {
    let mut digests = [0; 27];
    for (cell, leaf) in leaves.leaves() {
        let Some(point) = leaf.point.filter(|_| cell.is_at_border()) else { continue };
        let bits = [point.position, point.normal].map(|vector| vector.to_array().map(f32::to_bits));
        let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one((
            cell,
            leaf.signs,
            point.soil as u8,
            bits,
        ));
        let [lower, upper] = cell.borders();
        lattice(lower, upper).for_each(|offset| digests[border_index(offset)] ^= digest);
    }
    digests
}

/// One of the twelve edges of a cell.
#[derive(Clone, Copy)]
struct Edge {
    axis: usize,
    /// The cell's place among the four around the edge, as an index into `AROUND`.
    place: usize,
}

/// The four voxels around an edge, counter-clockwise, as steps back along the other two axes.
const AROUND: [[usize; 2]; 4] = [[1, 1], [0, 1], [0, 0], [1, 0]];

impl Edge {
    const ALL: [Self; 12] = {
        let mut all = [Self { axis: 0, place: 0 }; 12];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self { axis: index / 4, place: index % 4 };
            index += 1;
        }
        all
    };

    /// The corner at which the edge starts, for a cell in that place around it.
    fn start(self, place: usize) -> usize {
        let [u, v] = AROUND[place];
        u << ((self.axis + 1) % 3) | v << ((self.axis + 2) % 3)
    }

    fn is_crossed(self, signs: u8) -> bool {
        let from_start = signs >> self.start(self.place);
        (from_start ^ from_start >> (1 << self.axis)) & 1 == 1
    }

    fn position(self, cell: Cell) -> IVec3 {
        cell.origin() + corner(self.start(self.place)) * cell.size()
    }

    fn is_on_seam(self, cell: Cell) -> bool {
        let position = self.position(cell);
        [1, 2].into_iter().any(|other| position[(self.axis + other) % 3] % SIDE == 0)
    }

    /// The vertices around it, unless a smaller or an earlier leaf deals with it.
    fn quad<'a>(
        self,
        cell: Cell,
        own: &Leaf,
        leaf_at: impl Fn(IVec3) -> Option<(Cell, &'a Leaf)>,
    ) -> Option<[Point; 4]> {
        let position = self.position(cell);
        let mut quad = [own.point?; 4];
        for place in (0..4).filter(|&place| place != self.place) {
            let (other, leaf) = leaf_at(position - corner(self.start(place)))?;
            if (other.size(), place) < (cell.size(), self.place) {
                return None;
            }
            quad[place] = leaf.point?;
        }
        if own.signs >> self.start(self.place) & 1 == 0 {
            quad.reverse();
        }
        Some(quad)
    }
}

/// Cuts a quad along its shorter diagonal, which keeps closer to the surface.
fn split([a, b, c, d]: [Point; 4]) -> [Triangle; 2] {
    let length = |from: Point, to: Point| Vec3::distance_squared(from.position, to.position);
    if length(a, c) <= length(b, d) { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
}

/// A large leaf can be two of the four around an edge.
fn has_three_corners([a, b, c]: &Triangle) -> bool {
    a.position != b.position && b.position != c.position && c.position != a.position
}
