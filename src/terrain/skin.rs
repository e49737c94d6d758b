//! Colours and textures for a surface's triangles.
//!
//! Each vertex gets a cover from its soil, slope and height. A triangle whose corners differ is cut
//! where their cells meet, so that grass meets rock along a crisp line at any detail.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::contour::Triangle;
use super::patch::Point;
use super::theme::Ramps;
use super::{Soil, Terrain, noise};
use crate::math::Color;
use crate::math::palette::{UMBER, WOOD};
use crate::raster::{Mesh, Vertex};

/// Ground is bare where the upward part of its normal is less than this: 37 degrees.
const STEEP: f32 = 0.8;
/// Pixels above the land's level from which ledges hold snow.
const PEAK_HEIGHT: f64 = 230.0;
/// Pixels from one colour of the turf's ramp to the next, and of the rock's.
const TURF_BAND: f64 = 70.0;
const ROCK_BAND: f64 = 110.0;
/// The width of the blotches that unsettle the bands, and how far they shift them, in pixels.
const BLOTCH_WIDTH: f64 = 110.0;
const BLOTCH_SHIFT: f64 = 36.0;
/// Pixels of ground that a texture covers before it repeats.
const TEXTURE_WIDTH: f32 = 96.0;

/// The sprites that give the ground its grain.
pub const TEXTURES: [&str; 3] = ["ground_turf", "ground_rock", "ground_dirt"];

#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Turf,
    Peak,
    Rock,
    Dirt,
    Ash,
}

impl Cover {
    /// An index into `TEXTURES`.
    fn texture(self) -> usize {
        match self {
            Self::Turf => 0,
            Self::Rock | Self::Ash => 1,
            Self::Peak | Self::Dirt => 2,
        }
    }
}

/// A vertex in pixels, with its blotched height above the land's level.
#[derive(Clone, Copy)]
struct Spot {
    position: Vec3,
    normal: Vec3,
    height: f64,
    width: f32,
}

impl Spot {
    /// Where the two vertices' cells meet. It is the same from either end, bit for bit.
    fn border(self, other: Self) -> Self {
        let width = self.width + other.width;
        let mix = |own: Vec3, others: Vec3| (own * other.width + others * self.width) / width;
        let (position, normal) =
            (mix(self.position, other.position), mix(self.normal, other.normal));
        Self { position, normal, height: self.height.midpoint(other.height), width }
    }
}

/// A mesh for each of `TEXTURES`.
pub fn dress(triangles: &[Triangle], terrain: &Terrain) -> [Mesh; TEXTURES.len()] {
    let ramps = terrain.theme.ramps();
    let mut vertices: [Vec<Vertex>; TEXTURES.len()] = Default::default();
    for triangle in triangles {
        let corners = triangle.map(|point| survey(point, terrain));
        let [a, b, c] = corners.map(|(spot, _)| spot.position);
        let facing = (b - a).cross(c - a).normalize_or(Vec3::Z);
        divide(corners, |spots, cover| {
            vertices[cover.texture()].extend(spots.map(|spot| vertex(spot, cover, facing, &ramps)));
        });
    }
    vertices.map(|vertices| {
        let starts = (0..vertices.len() as u32).step_by(3);
        Mesh::new(&vertices, &starts.map(|i| [i, i + 1, i + 2]).collect::<Vec<_>>())
    })
}

fn survey(point: Point, terrain: &Terrain) -> (Spot, Cover) {
    let position = point.position.as_dvec3() * terrain.voxel;
    let blotch = noise::lumps(1, position / BLOTCH_WIDTH);
    let height = position.z - terrain.level + blotch * BLOTCH_SHIFT;
    let cover = match point.soil {
        Soil::Scorched => Cover::Ash,
        Soil::Rock => Cover::Rock,
        _ if point.normal.z < STEEP => Cover::Rock,
        Soil::Dirt => Cover::Dirt,
        Soil::Natural if height > PEAK_HEIGHT => Cover::Peak,
        Soil::Natural => Cover::Turf,
    };
    (
        Spot {
            position: position.as_vec3(),
            normal: point.normal,
            height,
            width: point.width.into(),
        },
        cover,
    )
}

/// Cuts a triangle into pieces of one cover each.
fn divide(mut corners: [(Spot, Cover); 3], mut piece: impl FnMut([Spot; 3], Cover)) {
    // The odd one out comes first.
    let odd = (0..3).find(|i| corners[(i + 1) % 3].1 == corners[(i + 2) % 3].1);
    corners.rotate_left(odd.unwrap_or(0));
    let [(a, first), (b, second), (c, third)] = corners;
    if first == second {
        return piece([a, b, c], first);
    }
    let (ab, bc, ca) = (a.border(b), b.border(c), c.border(a));
    piece([a, ab, ca], first);
    if second == third {
        piece([ab, b, c], second);
        piece([ab, c, ca], second);
    } else {
        piece([ab, b, bc], second);
        piece([ab, bc, ca], second);
        piece([ca, bc, c], third);
    }
}

fn vertex(spot: Spot, cover: Cover, facing: Vec3, ramps: &Ramps) -> Vertex {
    // Lighting leans towards the flat face: a little for soft ground, and most of the way for rock.
    let (color, facets) = match cover {
        Cover::Turf => (band(ramps.turf, spot.height / TURF_BAND), 0.35),
        Cover::Peak => (ramps.peak, 0.5),
        Cover::Rock => (band(ramps.rock, spot.height / ROCK_BAND), 0.75),
        Cover::Dirt => (ramps.dirt, 0.35),
        Cover::Ash => (WOOD.merge(UMBER, f64::from(spot.normal.z * spot.normal.z)), 0.75),
    };
    let uv = flatten(spot.position, facing) / TEXTURE_WIDTH;
    Vertex::new(spot.position, spot.normal.lerp(facing, facets), uv).colored(color)
}

/// The colour `steps` along a ramp from its second entry.
fn band(ramp: [Color; 4], steps: f64) -> Color {
    let place = (steps + 1.0).clamp(0.0, 3.0);
    let below = (place as usize).min(2);
    ramp[below].merge(ramp[below + 1], place - below as f64)
}

/// A position as seen along whichever axis a face is most turned to.
fn flatten(position: Vec3, facing: Vec3) -> Vec2 {
    match facing.abs().max_position() {
        0 => position.yz(),
        1 => position.xz(),
        _ => position.xy(),
    }
}
