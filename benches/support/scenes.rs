//! The scenes of `peers/llvmpipe.c`, as draw lists.
//!
//! They are written in OpenGL's terms, as there: right-handed, y up and anticlockwise in front.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use zfloor::internals::math::{Camera, Color};
use zfloor::internals::raster::{
    Billboard, Blend, DrawList, Fog, Material, Mesh, Sky, Texture, Vertex,
};

/// World pixels in one of the scenes' units.
const UNIT: f32 = 16.0;
const TAN_HALF_FOV: f32 = 0.577_350_27;
const ASPECT: f32 = 16.0 / 9.0;
const SKY: Color = Color::hex(0x8098b0);
const FOG: Fog = Fog { start: 10.0 * UNIT as f64, end: 70.0 * UNIT as f64 };

/// The generator that the scenes are defined by.
pub struct Lcg(pub u32);

impl Lcg {
    fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / 16_777_216.0
    }

    fn color(&mut self, least: f32) -> Vec3 {
        least + (1.0 - least) * vec3(self.share(), self.share(), self.share())
    }
}

enum Content {
    Mesh(Arc<Mesh>),
    Billboards(Vec<(Billboard, Color)>),
}

/// A still scene.
pub struct Scene {
    pub name: &'static str,
    camera: Camera,
    sky: Color,
    fog: Option<Fog>,
    material: Material,
    content: Content,
}

impl Scene {
    pub fn all() -> [Self; 5] {
        [blocks(false), blocks(true), terrain(), particles(), fill()]
    }

    /// Fills `list` afresh, as a game does in every frame.
    pub fn draw(&self, list: &mut DrawList) {
        list.begin(self.camera);
        (list.atmosphere.sky, list.atmosphere.fog) = (Sky::flat(self.sky), self.fog);
        match &self.content {
            Content::Mesh(mesh) => list.mesh(mesh, DAffine3::IDENTITY, &self.material),
            Content::Billboards(billboards) => {
                let mut material = self.material.clone();
                for &(billboard, tint) in billboards {
                    material.tint = tint;
                    list.billboard(billboard, &material);
                }
            }
        }
    }
}

#[derive(Default)]
struct Quads {
    vertices: Vec<Vertex>,
    quads: Vec<[u32; 4]>,
}

impl Quads {
    fn vertex(&mut self, position: Vec3, uv: Vec2, color: Vec3, light: f32) {
        self.vertices
            .push(Vertex::new(world(position), Vec3::ZERO, uv).colored(bytes(color, light)));
    }

    /// The first two corners get the first light, and the others the second.
    fn quad(&mut self, corners: [[f32; 3]; 4], repeat: Vec2, color: Vec3, lights: [f32; 2]) {
        self.quads.push([0, 1, 2, 3].map(|i| self.vertices.len() as u32 + i));
        for (i, uv) in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].into_iter().enumerate() {
            self.vertex(corners[i].into(), uv * repeat, color, lights[i / 2]);
        }
    }

    fn mesh(&self) -> Content {
        let triangles: Vec<_> =
            self.quads.iter().flat_map(|&[a, b, c, d]| [[a, c, b], [a, d, c]]).collect();
        Content::Mesh(Arc::new(Mesh::new(&self.vertices, &triangles)))
    }
}

fn world(point: Vec3) -> Vec3 {
    point.xzy() * UNIT
}

fn bytes(color: Vec3, light: f32) -> Color {
    let [r, g, b] = (255.0 * color * light).to_array().map(|level| level as u8);
    Color { r, g, b }
}

fn camera(eye: Vec3, target: Vec3) -> Camera {
    Camera::looking(world(eye).into(), world(target).into()).with_fov(60.0)
}

/// The point at `depth` before the default camera that shows at (x, y), each from -1 to 1.
fn unproject(x: f32, y: f32, depth: f32) -> [f32; 3] {
    [x * depth * TAN_HALF_FOV * ASPECT, y * depth * TAN_HALF_FOV, -depth]
}

/// Unlit and without mipmaps, as the peer draws.
fn textured(mut texel: impl FnMut(u32, u32) -> [u8; 4]) -> Material {
    let rgba: Vec<u8> = (0..64 * 64).flat_map(|i| texel(i % 64, i / 64)).collect();
    let texture = Some(Arc::new(Texture::from_rgba(64, 64, &rgba).without_mipmaps()));
    Material { texture, lit: false, ..Material::LIT }
}

fn checker() -> Material {
    let mut random = Lcg(7);
    textured(|x, y| {
        let grey = if (x ^ y) & 8 != 0 { 220 } else { 150 } + (random.bits() >> 27) as u8;
        [grey, grey - 10, grey - 30, 255]
    })
}

fn blocks(reversed: bool) -> Scene {
    let (mut random, mut quads) = (Lcg(1), Quads::default());
    for cell in 0..32 * 32 {
        let (h, color) = (0.5 + 4.0 * random.share(), random.color(0.5));
        let [x0, z0] = [cell % 32, cell / 32].map(|i| 2.0 * i as f32 - 31.7);
        let (x1, z1) = (x0 + 1.4, z0 + 1.4);
        let mut wall = |[xa, za]: [f32; 2], [xb, zb]: [f32; 2], lights| {
            let corners = [[xa, 0.0, za], [xb, 0.0, zb], [xb, h, zb], [xa, h, za]];
            quads.quad(corners, vec2(1.0, h / 1.4), color, lights);
        };
        wall([x0, z1], [x1, z1], [0.4, 0.8]);
        wall([x1, z0], [x0, z0], [0.4, 0.8]);
        wall([x1, z1], [x1, z0], [0.3, 0.6]);
        wall([x0, z0], [x0, z1], [0.3, 0.6]);
        quads.quad(
            [[x0, h, z1], [x1, h, z1], [x1, h, z0], [x0, h, z0]],
            Vec2::ONE,
            color,
            [1.0; 2],
        );
        quads.quad(
            [[x0, 0.0, z0], [x1, 0.0, z0], [x1, 0.0, z1], [x0, 0.0, z1]],
            Vec2::ONE,
            color,
            [0.2; 2],
        );
    }
    let floor =
        [[-64.0, 64.0], [64.0, 64.0], [64.0, -64.0], [-64.0, -64.0]].map(|[x, z]| [x, 0.0, z]);
    quads.quad(floor, Vec2::splat(32.0), vec3(0.5, 0.7, 0.5), [1.0; 2]);
    if reversed {
        quads.quads.reverse();
    }
    Scene {
        name: if reversed { "blocks_rev" } else { "blocks" },
        camera: camera(vec3(-27.0, 9.0, -31.0), vec3(-8.0, 0.0, -6.0)),
        sky: SKY,
        fog: Some(FOG),
        material: checker(),
        content: quads.mesh(),
    }
}

fn terrain() -> Scene {
    let (mut random, mut quads) = (Lcg(1), Quads::default());
    for index in 0..257 * 257 {
        let (i, j) = ((index % 257) as f32, (index / 257) as f32);
        let height = 10.0 * (0.05 * i).sin() * (0.04 * j).cos() + 3.0 * (0.21 * i + 0.17 * j).sin();
        let share = (height + 13.0) / 26.0;
        let color = vec3(0.2 + 0.7 * share, 0.5 + 0.4 * share, 0.3);
        quads.vertex(
            vec3(i - 128.0, height, j - 128.0),
            Vec2::ZERO,
            color,
            0.8 + 0.2 * random.share(),
        );
    }
    let corners = (0..256 * 256).map(|cell| cell / 256 * 257 + cell % 256);
    quads.quads = corners.map(|a| [a, a + 257, a + 258, a + 1]).collect();
    Scene {
        name: "terrain",
        camera: camera(vec3(0.0, 130.0, 175.0), vec3(0.0, 0.0, 30.0)),
        sky: SKY,
        fog: None,
        material: Material { lit: false, ..Material::LIT },
        content: quads.mesh(),
    }
}

fn particles() -> Scene {
    let mut random = Lcg(1);
    let particle = |_| {
        let (x, y) = (1.9 * random.share() - 0.95, 1.9 * random.share() - 0.95);
        let depth = 5.0 + 45.0 * random.share();
        let side = 2.0 * 24.0 / 1080.0 * depth * TAN_HALF_FOV * UNIT;
        let position = DVec3::from(world(unproject(x, y, depth).into()));
        (Billboard::centred(position, DVec2::splat(side.into())), bytes(random.color(0.2), 1.0))
    };
    let glow = textured(|x, y| {
        let left = (1.0 - (vec2(x as f32, y as f32) - 31.5).length_squared() / 1024.0).max(0.0);
        let grey = (255.0 * left * left) as u8;
        [grey, grey, grey, 255]
    });
    Scene {
        name: "particles",
        camera: camera(Vec3::ZERO, Vec3::NEG_Z),
        sky: Color::BLACK,
        fog: None,
        material: Material { blend: Blend::Add, ..glow },
        content: Content::Billboards((0..5000).map(particle).collect()),
    }
}

fn fill() -> Scene {
    let (mut random, mut quads) = (Lcg(1), Quads::default());
    for left in [40.0, 30.0, 20.0, 10.0] {
        let right = 1.2 * left;
        let corners =
            [(-1.0, -1.0, left), (1.0, -1.0, right), (1.0, 1.0, right), (-1.0, 1.0, left)];
        let corners = corners.map(|(x, y, depth)| unproject(x, y, depth));
        quads.quad(corners, vec2(8.0, 4.5), random.color(0.5), [0.5, 1.0]);
    }
    Scene {
        name: "fill",
        camera: camera(Vec3::ZERO, Vec3::NEG_Z),
        sky: SKY,
        fog: Some(FOG),
        material: checker(),
        content: quads.mesh(),
    }
}
