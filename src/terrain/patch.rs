//! The piece of surface inside one cell, and the error measure that decides when eight become one.
//!
//! A patch sums the tangent planes of the voxels under it. Its vertex is the point nearest to all of
//! them, and its error is how far that point still is from them.

use glam::{Mat3, Vec3, vec3};

use super::Soil;
use super::chunk::{Corners, Voxel};
use super::octree::{Cell, corner};

/// Draws a vertex to the middle of its voxels, which settles it where the planes are parallel.
const PULL_TO_MIDDLE: f32 = 0.02;
/// The worst distance of a curved surface from its triangles, over its planes' mean from the vertex.
const WORST_OVER_MEAN: f32 = 4.0;
/// The error, in widths of the merged cell, for a change of sign that its corners would not show.
const LOST_SIGN_ERROR: f32 = 0.25;
/// The error, in widths of the merged cell, for running two soils together.
const MIXED_SOIL_ERROR: f32 = 0.15;

/// The corners at the ends of each of a cube's edges.
const EDGES: [[usize; 2]; 12] = [
    [0, 1],
    [2, 3],
    [4, 5],
    [6, 7],
    [0, 2],
    [1, 3],
    [4, 6],
    [5, 7],
    [0, 4],
    [1, 5],
    [2, 6],
    [3, 7],
];

/// A vertex of the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// In voxels.
    pub position: Vec3,
    /// The field's gradient, of length 1.
    pub normal: Vec3,
    pub soil: Soil,
    /// Voxels along the edge of its cell.
    pub width: u8,
}

/// What a leaf holds while a chunk's surface is being simplified.
#[derive(Clone, Copy, Default)]
pub struct Patch {
    /// A bit for each of the cell's corners that is in rock.
    pub signs: u8,
    /// How many of its voxels the surface crosses, for each soil.
    soils: [u16; Soil::ALL.len()],
    // Sums over those voxels, each with a point p, a normal n and an offset d = n·p.
    points: Vec3,
    normals: Vec3,
    /// Of nx², ny² and nz².
    squares: Vec3,
    /// Of nx ny, ny nz and nz nx.
    products: Vec3,
    /// Of d n.
    offsets: Vec3,
    /// Of d².
    offsets_squared: f32,
}

impl Patch {
    /// The patch of one of the field's leaves.
    pub fn new(cell: Cell, voxel: Voxel) -> Self {
        let (corners, soil) = match voxel {
            Voxel::Air => return Self::default(),
            Voxel::Rock => return Self { signs: u8::MAX, ..Self::default() },
            Voxel::Surface(corners, soil) => (corners, soil),
        };
        let (place, normal) = tangent_plane(corners);
        let point = cell.origin().as_vec3() + place;
        let offset = normal.dot(point);
        Self {
            signs: corners.signs(),
            soils: Soil::ALL.map(|each| u16::from(each == soil)),
            points: point,
            normals: normal,
            squares: normal * normal,
            products: normal * vec3(normal.y, normal.z, normal.x),
            offsets: normal * offset,
            offsets_squared: offset * offset,
        }
    }

    /// One patch in place of eight, if that errs by no more than `tolerance` voxels.
    pub fn merge(parent: Cell, children: &[Self; 8], tolerance: f32) -> Option<Self> {
        let mut sum = Self::default();
        for (index, child) in children.iter().enumerate() {
            sum.signs |= child.signs & 1 << index;
            if child.count() > 0 {
                sum.include(child);
            }
        }
        let mixed = sum.soils.iter().filter(|&&count| count > 0).count() > 1;
        let penalty = f32::from(loses_a_sign(sum.signs, children)) * LOST_SIGN_ERROR
            + f32::from(mixed) * MIXED_SOIL_ERROR;
        let allowed = tolerance - penalty * parent.size() as f32;
        (allowed > 0.0 && sum.error(parent) <= allowed).then_some(sum)
    }

    /// Its vertex, if the surface crosses the cell.
    pub fn point(&self, cell: Cell) -> Option<Point> {
        let (soil, &count) = Soil::ALL.into_iter().zip(&self.soils).max_by_key(|(_, n)| **n)?;
        let normal = self.normals.normalize_or(Vec3::Z);
        (count > 0).then(|| Point {
            position: self.position(cell),
            normal,
            soil,
            width: cell.size() as u8,
        })
    }

    fn count(&self) -> u16 {
        self.soils.iter().sum()
    }

    fn include(&mut self, other: &Self) {
        self.soils = std::array::from_fn(|soil| self.soils[soil] + other.soils[soil]);
        self.points += other.points;
        self.normals += other.normals;
        self.squares += other.squares;
        self.products += other.products;
        self.offsets += other.offsets;
        self.offsets_squared += other.offsets_squared;
    }

    /// The sum of n nᵀ, with `extra` added along the diagonal.
    fn matrix(&self, extra: f32) -> Mat3 {
        let (s, p) = (self.squares + extra, self.products);
        Mat3::from_cols(vec3(s.x, p.x, p.z), vec3(p.x, s.y, p.y), vec3(p.z, p.y, s.z))
    }

    fn position(&self, cell: Cell) -> Vec3 {
        if self.count() == 1 {
            return self.points;
        }
        let count = f32::from(self.count());
        let middle = self.points / count;
        let pull = self.offsets - self.matrix(0.0) * middle;
        let best = middle + self.matrix(PULL_TO_MIDDLE * count).inverse() * pull;
        let origin = cell.origin().as_vec3();
        best.clamp(origin, origin + cell.size() as f32)
    }

    /// About how far, in voxels, triangles through its vertex stray from the surface.
    fn error(&self, cell: Cell) -> f32 {
        if self.count() <= 1 {
            return 0.0;
        }
        let at = self.position(cell);
        let squared = at.dot(self.matrix(0.0) * at - 2.0 * self.offsets) + self.offsets_squared;
        WORST_OVER_MEAN * (squared.max(0.0) / f32::from(self.count())).sqrt()
    }
}

/// The mean of the places where the surface crosses a voxel's edges, and the gradient there.
fn tangent_plane(corners: Corners) -> (Vec3, Vec3) {
    let distances = corners.0.map(f32::from);
    let (mut sum, mut crossings) = (Vec3::ZERO, 0.0);
    let mut rises = [0.0; EDGES.len()];
    for (rise, [from, to]) in rises.iter_mut().zip(EDGES) {
        *rise = distances[to] - distances[from];
        if (corners.0[from] ^ corners.0[to]) < 0 {
            sum += corner(from).as_vec3() - corner(to - from).as_vec3() * (distances[from] / *rise);
            crossings += 1.0;
        }
    }
    let place = sum / crossings;
    let blend = |rises: &[f32], u: f32, v: f32| {
        let (near, far) =
            (rises[0] + (rises[1] - rises[0]) * u, rises[2] + (rises[3] - rises[2]) * u);
        near + (far - near) * v
    };
    let gradient = vec3(
        blend(&rises[..4], place.y, place.z),
        blend(&rises[4..8], place.x, place.z),
        blend(&rises[8..], place.x, place.y),
    );
    (place, gradient.normalize_or(Vec3::Z))
}

/// Whether the middle of an edge, of a face or of the whole cell has a sign that none of that
/// part's corners has. Merging there would close a hole or lose a thin wall.
fn loses_a_sign(signs: u8, children: &[Patch; 8]) -> bool {
    // Each part is given by its first corner, the axes that it spans, and all its corners as bits.
    const FACES: [(usize, usize, u8); 7] = [
        (0, 3, 0x0f),
        (4, 3, 0xf0),
        (0, 5, 0x33),
        (2, 5, 0xcc),
        (0, 6, 0x55),
        (1, 6, 0xaa),
        (0, 7, 0xff),
    ];
    let edges = EDGES.map(|[from, to]| (from, to - from, 1 << from | 1 << to));
    edges.into_iter().chain(FACES).any(|(first, axes, corners)| {
        let middle_is_rock = children[first].signs >> (first | axes) & 1 == 1;
        signs & corners == if middle_is_rock { 0 } else { corners }
    })
}
