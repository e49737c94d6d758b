//! Seeded frames with everything in them, sane and otherwise.

use glam::{DMat3, DVec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

const WILD: [f64; 12] = [
    0.0,
    1e-300,
    1e-30,
    1.0,
    1e6,
    -1e6,
    1e15,
    -1e30,
    1e300,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];

struct Dice {
    random: Xoshiro256PlusPlus,
    /// The chance that a number is one of [`WILD`].
    wildness: f64,
}

impl Dice {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    fn number(&mut self, least: f64, most: f64) -> f64 {
        let wild = self.random.random_bool(self.wildness);
        if wild { self.pick(&WILD) } else { self.random.random_range(least..=most) }
    }

    fn point(&mut self, reach: f64) -> DVec3 {
        [(); 3].map(|()| self.number(-reach, reach)).into()
    }

    fn rect(&mut self, reach: f64) -> Rect {
        Rect { min: self.point(reach).truncate(), max: self.point(reach).truncate() }
    }

    fn color(&mut self) -> Color {
        Color::hex(self.random.random())
    }

    fn material(&mut self) -> Material {
        let [width, height] = [(); 2].map(|()| self.pick(&[0, 1, 3, 16, 41]));
        let (hole, silhouette) = (self.pick(&[0, 99, 255]), Depth::Silhouette(self.color()));
        let texture = textured(width, height, |x, y| {
            [x as u8 * 6, y as u8 * 6, 200, if x == y { hole } else { 255 }]
        });
        let (alpha, fade) = (self.number(0.0, 1.0), self.number(0.0, 1.0));
        let special = self.pick(&[Depth::Decal, silhouette, Depth::InFront, Depth::Backdrop]);
        Material {
            texture: texture.texture.filter(|_| self.pick(&[true, false])),
            repeat: self.point(2.0).truncate(),
            tint: self.color(),
            alpha: self.pick(&[1.0, 1.0, alpha]),
            blend: self.pick(&[Blend::Normal, Blend::Normal, Blend::Normal, Blend::Add]),
            lit: self.pick(&[true, false]),
            fog: self.pick(&[true, false]),
            cull: self.pick(&[Cull::Back, Cull::None]),
            fade: self.pick(&[0.0, 0.0, fade]),
            depth: self.pick(&[Depth::Normal, Depth::Normal, special]),
        }
    }

    fn shape(&mut self, list: &mut DrawList) {
        let material = self.material();
        match self.pick(&[0, 0, 0, 0, 1, 1, 2, 3, 4]) {
            0 => {
                let vertices = [(); 20].map(|()| {
                    let [position, normal, uv] =
                        [15.0, 1.0, 1.0].map(|reach| self.point(reach).as_vec3());
                    Vertex::new(position, normal, uv.truncate()).colored(self.color())
                });
                // Index 20 is out of range.
                let triangles =
                    [(); 30].map(|()| [(); 3].map(|()| self.random.random_range(0..=20)));
                let matrix = DMat3::from_cols(self.point(1.0), self.point(1.0), self.point(1.0));
                list.triangles(
                    &vertices,
                    &triangles,
                    DAffine3::from_mat3_translation(matrix, self.point(150.0)),
                    &material,
                );
            }
            1 => {
                let (position, angle) = (self.point(150.0), self.number(0.0, 360.0));
                let (rect, uv, angle) = (self.rect(20.0), self.rect(2.0), self.pick(&[0.0, angle]));
                list.billboard(Billboard { position, rect, angle, uv }, &material);
            }
            2 => list.line(self.point(300.0), self.point(300.0), self.number(0.0, 4.0), &material),
            3 => list.overlay_rect(self.rect(90.0), self.rect(2.0), &material),
            _ => {
                let corners =
                    [(); 3].map(|()| OverlayVertex::new(self.point(90.0).truncate(), DVec2::ONE));
                list.overlay_triangle(corners, &material);
            }
        }
    }
}

fn frame(seed: u64, wildness: f64, shapes: usize) -> DrawList {
    let (mut dice, mut list) =
        (Dice { random: SeedableRng::seed_from_u64(seed), wildness }, list());
    list.begin(
        Camera::looking(dice.point(150.0), dice.point(9.0)).with_fov(dice.number(40.0, 90.0)),
    );
    list.atmosphere = Atmosphere {
        sky: Sky { zenith: dice.color(), horizon: dice.color() },
        fog: Some(Fog { start: dice.number(0.0, 200.0), end: dice.number(200.0, 400.0) }),
        sun: Sun { direction: dice.point(1.0), color: dice.color(), shadow: dice.color() },
        outline: Some(Outline { color: dice.color(), strength: dice.number(-1.0, 1.0) }),
    };
    for _ in 0..dice.pick(&[0, 2, 70]) {
        let (range, strength) = (dice.number(0.0, 150.0), dice.number(0.0, 1.0));
        list.light(PointLight {
            position: dice.point(150.0),
            color: dice.color(),
            range,
            strength,
        });
    }
    (0..shapes).for_each(|_| dice.shape(&mut list));
    list
}

#[test]
fn no_number_and_no_size_breaks_a_frame_or_the_next() {
    let (sane, levels) = (frame(0, 0.0, 50), SimdLevel::available());
    for (&simd, first_seed) in levels.iter().zip((0..).step_by(1000)) {
        let mut rasterizer = Rasterizer::default().with_simd(simd);
        let before = rasterizer.render(&sane, Size::VIEW).clone();
        let sizes = [(1, 1), (4096, 2), (3, 4096), (61, 65), (160, 90), (121, 59)].iter().cycle();
        for (seed, &(width, height)) in (first_seed..first_seed + 30).zip(sizes) {
            let list = frame(seed, [0.02, 0.1, 0.02, 0.4, 0.05][seed as usize % 5], 60);
            let picture = rasterizer.render(&list, Size::new(width, height).unwrap());
            assert!(picture.pixels().iter().all(|&pixel| pixel <= 0xff_ffff));
        }
        assert_eq!(rasterizer.render(&sane, Size::VIEW), &before);
    }
}

#[test]
fn threads_change_nothing_and_vector_instructions_next_to_nothing() {
    for seed in 0..4 {
        let list = frame(seed, 0.0, 900);
        let with = |threads: usize| Rasterizer::default().with_threads(threads.try_into().unwrap());
        let expected = with(1).render(&list, Size::VIEW).clone();
        for threads in [2, 7] {
            assert_eq!(with(threads).render(&list, Size::VIEW), &expected);
        }
        for simd in SimdLevel::available() {
            let difference =
                with(1).with_simd(simd).render(&list, Size::VIEW).difference(&expected, 8);
            assert!(difference < 0.002, "{difference} with {}", simd.name());
        }
    }
}
