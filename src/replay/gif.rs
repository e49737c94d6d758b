//! GIFs, made by running the steps again. One palette serves all frames, so nothing flickers, and a
//! pixel that has not changed is left transparent, so the file stays small.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::files::fill_atomically;
use crate::math::{Color, STEPS_PER_SECOND};
use crate::raster::Size;
use crate::world::{Input, Renderer, World};

/// Steps from one frame to the next. Viewers slow down a GIF of 60 frames a second.
const STEPS_A_FRAME: usize = 2;
/// How many frames the palette is chosen from.
const SAMPLED_FRAMES: usize = 16;
/// The palette's last entry, which no colour gets.
const TRANSPARENT: u8 = 255;
/// The bits of a pixel that choose its palette entry.
const SIGNIFICANT: u32 = 0xfcfcfc;

/// Writes a GIF of `world` stepping through `inputs`.
pub fn write_gif(
    path: &Path,
    world: &World,
    inputs: impl Iterator<Item = Input> + Clone,
    size: Size,
) -> io::Result<()> {
    fill_atomically(path, |file| encode(BufWriter::new(file), world, inputs, size))
}

fn encode(
    file: impl Write,
    world: &World,
    inputs: impl Iterator<Item = Input> + Clone,
    size: Size,
) -> io::Result<()> {
    let mut renderer = Renderer::default();
    let mut palette = Palette::new(&mut renderer, world, inputs.clone());
    let (width, height) = (size.width() as u16, size.height() as u16);
    let mut encoder =
        Encoder::new(file, width, height, &palette.rgb()).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let mut shown = vec![TRANSPARENT; size.area()];
    for (number, world) in frames(world, inputs, STEPS_A_FRAME).enumerate() {
        let pixels = renderer.render(&world, size).pixels().iter().zip(&mut shown);
        let changes = pixels.map(|(&pixel, shown)| {
            let index = palette.index(pixel);
            if std::mem::replace(shown, index) == index { TRANSPARENT } else { index }
        });
        let hundredths = |frame: usize| frame * STEPS_A_FRAME * 100 / STEPS_PER_SECOND as usize;
        let frame = Frame {
            width,
            height,
            delay: (hundredths(number + 1) - hundredths(number)) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            buffer: Cow::Owned(changes.collect()),
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    encoder.into_inner().map_err(io::Error::other)?.flush()
}

/// The world at the start, and after every so many steps.
fn frames(
    start: &World,
    inputs: impl Iterator<Item = Input>,
    spacing: usize,
) -> impl Iterator<Item = World> {
    let mut world = start.clone();
    let later = inputs.enumerate().filter_map(move |(index, input)| {
        world.step(input);
        (index + 1).is_multiple_of(spacing).then(|| world.clone())
    });
    std::iter::once(start.clone()).chain(later)
}

struct Palette {
    colors: NeuQuant,
    /// The entry for each colour met so far, by its significant bits.
    known: Vec<u8>,
}

impl Palette {
    fn new(
        renderer: &mut Renderer,
        world: &World,
        inputs: impl Iterator<Item = Input> + Clone,
    ) -> Self {
        let spacing = inputs.clone().count().div_ceil(SAMPLED_FRAMES).max(1);
        let mut samples = Vec::new();
        for world in frames(world, inputs, spacing) {
            samples.extend(
                renderer
                    .render(&world, Size::scaled_view(1))
                    .pixels()
                    .iter()
                    .flat_map(|&pixel| rgba(pixel)),
            );
        }
        Self {
            colors: NeuQuant::new(10, TRANSPARENT.into(), &samples),
            known: vec![TRANSPARENT; 1 << 18],
        }
    }

    fn rgb(&self) -> Vec<u8> {
        [self.colors.color_map_rgb(), vec![0; 3]].concat()
    }

    fn index(&mut self, pixel: u32) -> u8 {
        let [r, g, b, _] = rgba(pixel).map(|channel| usize::from(channel >> 2));
        let known = &mut self.known[r << 12 | g << 6 | b];
        if *known == TRANSPARENT {
            *known = self.colors.index_of(&rgba(pixel & SIGNIFICANT | 0x020202)) as u8;
        }
        *known
    }
}

fn rgba(pixel: u32) -> [u8; 4] {
    let Color { r, g, b } = Color::hex(pixel);
    [r, g, b, u8::MAX]
}
