//! Sprites read from files that the tests write.

use std::fs;
use std::io::Cursor;

use glam::{ivec2, uvec2};
use png::{BitDepth, ColorType, Encoder, Info};
use tempfile::TempDir;

use super::image::Unread;
use super::*;

/// First column, first row, and the steps between columns and rows, of each interlacing pass.
const ADAM7: [[usize; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

/// A PNG with the header `info` around `rows`, which are stored as they are.
fn png_file(info: Info, rows: &[u8]) -> Vec<u8> {
    let length = rows.len() as u16;
    let sum = |(a, b): (u32, u32), &byte| {
        ((a + u32::from(byte)) % 65521, (a + u32::from(byte) + b) % 65521)
    };
    let (a, b) = rows.iter().fold((1, 0), sum);
    let head = [&[0x78, 1, 1], &length.to_le_bytes()[..], &(!length).to_le_bytes()].concat();
    let zlib = [&head, rows, &(b << 16 | a).to_be_bytes()].concat();
    let mut bytes = Vec::new();
    let mut writer = Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &zlib).unwrap();
    drop(writer);
    bytes
}

/// A PNG of any kind whose pixel at (x, y) has the samples that `pixel` gives.
fn png_of(info: Info, pixel: impl Fn(usize, usize) -> Vec<u16>) -> Vec<u8> {
    let (width, height, depth) = (info.width as usize, info.height as usize, info.bit_depth as u8);
    let passes = if info.interlaced { &ADAM7[..] } else { &[[0, 0, 1, 1]] };
    let mut rows = Vec::new();
    for &[left, top, across, down] in passes.iter().filter(|pass| pass[0] < width) {
        for y in (top..height).step_by(down) {
            let samples = (left..width).step_by(across).flat_map(|x| pixel(x, y));
            let bits: Vec<u8> =
                samples.flat_map(|s| (0..depth).rev().map(move |i| (s >> i & 1) as u8)).collect();
            rows.push(0);
            rows.extend(
                bits.chunks(8).map(|b| b.iter().zip((0..8).rev()).map(|(b, i)| b << i).sum::<u8>()),
            );
        }
    }
    png_file(info, &rows)
}

/// A PNG drawn as text: `#` is opaque, `+` half so, and anything else clear.
fn drawn(rows: &[&str]) -> Vec<u8> {
    let mut info = Info::with_size(rows[0].len() as u32, rows.len() as u32);
    info.color_type = ColorType::GrayscaleAlpha;
    png_of(info, |x, y| match rows[y].as_bytes()[x] {
        b'#' => vec![200, 255],
        b'+' => vec![200, 128],
        _ => vec![0, 0],
    })
}

fn mask_text(sprite: &Sprite, frame: usize) -> Vec<String> {
    let (mask, size) = (sprite.mask(frame), sprite.size().as_ivec2());
    let row = |y| (0..size.x).map(|x| if mask.get(x, y) { '#' } else { '.' }).collect();
    (0..size.y).map(row).collect()
}

/// A `sprites` folder, and the sprites of a room that looks in it.
struct Disk {
    folder: TempDir,
    sprites: Sprites,
}

impl Disk {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        Self { folder, sprites: Sprites::built_in() }
    }

    fn load(&mut self, name: &str) -> Result<&Sprite, SpriteError> {
        let id = self.sprites.load(name, &[self.folder.path().to_owned()])?;
        Ok(self.sprites.get(id))
    }

    fn fault(&mut self, name: &str) -> SpriteFault {
        match self.load(name) {
            Err(SpriteError::File { fault, .. }) => fault,
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn every_kind_of_png_gives_the_same_pixels() {
    use BitDepth::*;
    use ColorType::*;
    let kinds: [(ColorType, &[BitDepth]); 5] = [
        (Grayscale, &[One, Two, Four, Eight, Sixteen]),
        (Indexed, &[One, Two, Four, Eight]),
        (GrayscaleAlpha, &[Eight, Sixteen]),
        (Rgb, &[Eight, Sixteen]),
        (Rgba, &[Eight, Sixteen]),
    ];
    // White on clear black, at a size that leaves every interlacing pass a remainder.
    let white = |x: usize, y: usize| (x * x + 3 * y) % 5 < 2;
    let expected: Vec<u8> =
        (0..11 * 9).flat_map(|i| [255 * u8::from(white(i % 11, i / 11)); 4]).collect();
    for (color_type, depths) in kinds {
        for (&depth, interlaced) in depths.iter().flat_map(|d| [(d, false), (d, true)]) {
            let mut info = Info::with_size(11, 9);
            (info.color_type, info.bit_depth, info.interlaced) = (color_type, depth, interlaced);
            info.palette = (color_type == Indexed).then(|| vec![0, 0, 0, 255, 255, 255].into());
            info.trns = match color_type {
                Indexed => Some(vec![0].into()),
                Grayscale | Rgb => Some(vec![0; 2 * color_type.samples()].into()),
                GrayscaleAlpha | Rgba => None,
            };
            let full = if color_type == Indexed { 1 } else { u16::MAX };
            let file =
                png_of(info, |x, y| vec![full * u16::from(white(x, y)); color_type.samples()]);
            let image = Unread::open(Cursor::new(file)).unwrap().decode().unwrap();
            assert_eq!(image.rgba, expected, "{color_type:?} {depth:?}, interlaced: {interlaced}");
        }
    }
}

#[test]
fn a_png_without_transparency_is_opaque() {
    for (color_type, samples) in
        [(ColorType::Rgb, 3), (ColorType::Grayscale, 1), (ColorType::Indexed, 1)]
    {
        let mut info = Info::with_size(1, 1);
        info.color_type = color_type;
        info.palette = (color_type == ColorType::Indexed).then(|| vec![1; 6].into());
        let file = png_of(info, |_, _| vec![1; samples]);
        assert_eq!(Unread::open(Cursor::new(file)).unwrap().decode().unwrap().rgba, [1, 1, 1, 255]);
    }
}

#[test]
fn a_strip_is_cut_into_frames_that_share_a_mask() {
    let mut disk = Disk::with(&[("Walk_Strip2.PNG", &drawn(&["#.....", "....+."]))]);
    for name in ["walk", "WALK", "walk_strip2", "walk_strip2.png"] {
        let walk = disk.load(name).unwrap();
        assert_eq!((walk.name(), walk.frames()), ("walk", 2));
        assert_eq!((walk.size(), walk.origin()), (uvec2(3, 2), ivec2(1, 1)));
        assert_eq!(mask_text(walk, 1), ["#..", ".#."]);
    }
    assert_eq!(disk.sprites.files().len(), 2, "the PNG and the place of a sidecar, once each");
}

#[test]
fn a_sidecar_sets_frames_origin_tolerance_and_separate_masks() {
    let sidecar = "\u{feff}format = 1\r\nframes = 2.0\r\norigin = [0, -3]\r\ntolerance = 128\r\nseparate_masks = true";
    let png = drawn(&["#+..", "..+#"]);
    let mut disk = Disk::with(&[("flap.png", &png), ("Flap.toml", sidecar.as_bytes())]);
    let flap = disk.load("flap").unwrap();
    assert_eq!(flap.origin(), ivec2(0, -3));
    assert_eq!([mask_text(flap, 0), mask_text(flap, 3)], [["#.", ".."], ["..", ".#"]]);
}

#[test]
fn a_sidecar_sets_the_masks_shape_and_box() {
    let png = drawn(&["#...#.", "......", "..#...", "......", "#....."]);
    let cases = [
        ("shape = 'rectangle'", ["#####."; 5]),
        ("shape = 'Ellipse'", [".###..", "#####.", "#####.", "#####.", ".###.."]),
        ("shape = 'diamond'", ["..#...", ".###..", "#####.", ".###..", "..#..."]),
        ("box = [1, 0, 5, 2]", ["....#.", "......", "..#...", "......", "......"]),
        (
            "box = [4, 3, 5, 3]\nshape = 'rectangle'",
            ["......", "......", "......", "....##", "......"],
        ),
    ];
    for (sidecar, expected) in cases {
        let mut disk = Disk::with(&[("dots.png", &png), ("dots.toml", sidecar.as_bytes())]);
        assert_eq!(mask_text(disk.load("dots").unwrap(), 0), expected, "{sidecar}");
    }
}

#[test]
fn bad_files_are_refused_by_cause() {
    let good = drawn(&["###"]);
    let mut disk = Disk::with(&[
        ("photo.png", b"\xff\xd8\xff\xe0 a JPEG"),
        ("empty.png", b""),
        ("cut.png", &good[..good.len() - 24]),
        ("vast.png", &png_file(Info::with_size(1 << 30, 1 << 30), &[])),
        ("odd_strip2.png", &good),
        ("none_strip0.png", &good),
        ("twin.png", &good),
        ("twin_strip3.png", &good),
        ("boxed.png", &good),
        ("boxed.toml", b"box = [0, 0, 3, 0]"),
        ("long.png", &good),
        ("long.toml", &[b' '; 20_000]),
        ("newer.png", &good),
        ("newer.toml", b"format = 2"),
    ]);
    assert!(matches!(disk.fault("photo"), SpriteFault::NotPng));
    assert!(matches!(disk.fault("empty"), SpriteFault::NotPng));
    assert!(matches!(disk.fault("cut"), SpriteFault::Damaged(_)));
    assert!(matches!(disk.fault("vast"), SpriteFault::TooLarge(..)));
    assert!(matches!(disk.fault("odd"), SpriteFault::UnevenStrip { width: 3, frames: 2 }));
    assert!(matches!(disk.fault("none"), SpriteFault::UnevenStrip { frames: 0, .. }));
    assert!(matches!(disk.fault("twin"), SpriteFault::Twin(_)));
    assert!(matches!(disk.fault("boxed"), SpriteFault::BoxOutside(3, 1)));
    assert!(matches!(disk.fault("long"), SpriteFault::LongSidecar));
    assert!(disk.load("newer").unwrap_err().to_string().contains("newer.toml:1:10"));
    assert!(matches!(disk.load("absent"), Err(SpriteError::Missing(_))));
    assert!(disk.sprites.files().contains(&disk.folder.path().join("cut.png")));
}

#[test]
fn no_damage_to_a_png_goes_further_than_an_error() {
    let good = drawn(&["#+.#", ".##."]);
    let decode = |bytes: &[u8]| Unread::open(Cursor::new(bytes))?.decode().map(|image| image.rgba);
    let pixels = decode(&good).unwrap();
    for at in 0..good.len() {
        let mut flipped = good.clone();
        flipped[at] ^= 0x55;
        for damaged in [&flipped, &good[..at]] {
            assert!(decode(damaged).ok().is_none_or(|read| read == pixels), "byte {at}");
        }
    }
}

#[test]
fn a_rooms_sprites_are_limited_in_all() {
    let largest = png_file(Info::with_size(MAX_SIDE, MAX_SIDE), &[]);
    let small = drawn(&["#"]);
    let mut disk = Disk::with(&[
        ("a.png", &largest),
        ("b.png", &largest),
        ("c.png", &largest),
        ("d.png", &small),
    ]);
    assert!(matches!(
        [disk.fault("a"), disk.fault("b")],
        [SpriteFault::Damaged(_), SpriteFault::Damaged(_)]
    ));
    assert!(matches!(disk.fault("c"), SpriteFault::RoomFull));
    assert!(disk.load("d").is_ok());
}

#[test]
fn the_nearest_folder_and_the_shallowest_file_win_and_replace_a_built_in() {
    let mut sprites = Sprites::built_in();
    let built_in = sprites.find("Ring").unwrap();
    let near = Disk::with(&[("a/ring.png", &drawn(&["#"])), ("a/b/ring.png", &drawn(&["##"]))]);
    let far = Disk::with(&[("ring.png", &drawn(&["###"]))]);
    let folders =
        [near.folder.path().join("absent"), near.folder.path().into(), far.folder.path().into()];
    assert_eq!(sprites.load("ring", &folders).unwrap(), built_in);
    assert_eq!(sprites.get(built_in).size(), uvec2(1, 1));
    assert_ne!(Sprites::built_in().get(built_in).size(), uvec2(1, 1));
}

#[test]
fn every_built_in_sprite_decodes_and_has_a_name_of_its_own() {
    let names: Vec<&str> = built_in::ALL.iter().map(|built_in| built_in.sprite().name()).collect();
    assert!(!names.is_empty());
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn an_unchanged_copy_of_a_built_in_is_not_decoded_again() {
    let png = include_bytes!("../../sprites/common/ring.png");
    let built_in = Sprites::built_in();
    let ring = built_in.get(built_in.find("ring").unwrap());
    assert!(std::ptr::eq(Disk::with(&[("ring.png", png)]).load("ring").unwrap(), ring));
    let mut changed = Disk::with(&[("ring.png", png), ("ring.toml", b"origin = [1, 2]")]);
    assert_eq!(changed.load("ring").unwrap().origin(), ivec2(1, 2));
}
