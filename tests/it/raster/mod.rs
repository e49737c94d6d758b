//! The rasteriser: what lands on which pixel, and that nothing drawn can break it.

mod edges;
mod looks;
mod random;

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec2, Vec3, dvec3, vec3};
use zfloor::internals::math::{Camera, Color};
use zfloor::internals::raster::*;

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);

/// A list seen from the origin along +x, so that +y is to the right. A length of 1 at a depth of
/// 135 covers one pixel.
fn list() -> DrawList {
    let mut list = DrawList::default();
    list.begin(Camera::looking(DVec3::ZERO, DVec3::X).with_fov(90.0));
    list
}

fn unlit(tint: Color) -> Material {
    Material { tint, lit: false, ..Material::LIT }
}

fn textured(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Material {
    let rgba: Vec<u8> = (0..width * height).flat_map(|i| texel(i % width, i / width)).collect();
    Material {
        texture: Some(Arc::new(Texture::from_rgba(width, height, &rgba))),
        ..unlit(Color::WHITE)
    }
}

/// Draws clockwise `corners` that show the whole texture.
fn quad(list: &mut DrawList, corners: [Vec3; 4], transform: DAffine3, material: &Material) {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    let uvs = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let vertices = [0, 1, 2, 3].map(|i| Vertex::new(corners[i], normal, uvs[i]));
    list.triangles(&vertices, &[[0, 1, 2], [0, 2, 3]], transform, material);
}

/// A square that faces the camera and reaches `half` pixels from the view's centre.
fn square(list: &mut DrawList, depth: f64, half: f64, material: &Material) {
    let corners =
        [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|(y, z)| vec3(1.0, y, z));
    let side = half * depth / 135.0;
    quad(list, corners, DAffine3::from_scale(dvec3(depth, side, side)), material);
}

/// Level ground 20 below the camera, which reaches `half` every way.
fn ground(list: &mut DrawList, half: f32, material: &Material) {
    let corners = [(-half, -half), (half, -half), (half, half), (-half, half)];
    let below = DAffine3::from_translation(list.camera().position - DVec3::Z * 20.0);
    quad(list, corners.map(|(x, y)| vec3(x, y, 0.0)), below, material);
}

fn render(list: &DrawList) -> Picture {
    Rasterizer::default().render(list, Size::VIEW).clone()
}

fn count(picture: &Picture, color: Color) -> usize {
    picture.pixels().iter().filter(|&&pixel| pixel == color.to_hex()).count()
}

#[track_caller]
fn assert_pixel(picture: &Picture, x: u32, y: u32, expected: u32) {
    let found = picture.get(x, y).unwrap();
    let pairs = found.to_hex().to_le_bytes().into_iter().zip(expected.to_le_bytes());
    assert!(pairs.into_iter().all(|(a, b)| a.abs_diff(b) <= 2), "{found}, not #{expected:06x}");
}
