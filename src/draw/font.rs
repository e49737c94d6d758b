//! The two pixel fonts. Each glyph is rasterised once, at the one size where it has no grey.

use std::sync::{Arc, LazyLock, OnceLock};

use glam::{DVec2, dvec2};

use crate::raster::Texture;

/// The size at which both fonts were drawn, in pixels.
const NATIVE_SIZE: f32 = 8.0;
const HALF_COVERED: u8 = 127;

static LARGE: LazyLock<Face> =
    LazyLock::new(|| Face::new(include_bytes!("../../sprites/fonts/PressStart2P_400Regular.ttf")));
static SMALL: LazyLock<Face> =
    LazyLock::new(|| Face::new(include_bytes!("../../sprites/fonts/Tiny5_400Regular.ttf")));

/// A typeface. Both have Latin, Cyrillic and the four arrows; other characters show as `?`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Font {
    /// For titles and the HUD: capitals 7 pixels high, and every character 8 wide.
    #[default]
    Large,
    /// For sentences: capitals 5 pixels high, and about 4 wide.
    Small,
}

impl Font {
    /// Pixels from one line to the next.
    pub fn line_height(self) -> f64 {
        match self {
            Self::Large => 11.0,
            Self::Small => 8.0,
        }
    }

    /// The width of the longest line of `text`, in pixels.
    pub fn width(self, text: &str) -> f64 {
        let width = |line| self.glyphs(line).map(|glyph| glyph.advance).sum();
        text.lines().map(width).fold(0.0, f64::max)
    }

    /// Breaks `text` into lines of at most `width` pixels: at line ends, then at spaces, then anywhere.
    pub fn wrap(self, text: &str, width: f64) -> Vec<&str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let (line, next) = rest.split_at(self.line_end(rest, width));
                lines.push(line.trim_end());
                rest = next.trim_start();
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }

    /// Where to break `text`. At least one character goes on the line.
    fn line_end(self, text: &str, width: f64) -> usize {
        let (mut used, mut space) = (0.0, None);
        for (i, c) in text.char_indices() {
            if c == ' ' && i > 0 {
                space = Some(i);
            }
            used += self.face().glyph(c).map_or(0.0, |glyph| glyph.advance);
            if used > width && i > 0 {
                return space.unwrap_or(i);
            }
        }
        text.len()
    }

    pub(super) fn glyphs(self, line: &str) -> impl Iterator<Item = &'static Glyph> {
        line.chars().filter_map(move |c| self.face().glyph(c))
    }

    fn face(self) -> &'static Face {
        match self {
            Self::Large => &LARGE,
            Self::Small => &SMALL,
        }
    }
}

pub(super) struct Glyph {
    pub advance: f64,
    /// From the pen, which is level with the top of the capitals, to the top left of its pictures.
    pub offset: DVec2,
    pub size: DVec2,
    /// Its ink, and that ink grown by a pixel all round. A space has neither.
    pub pictures: Option<[Arc<Texture>; 2]>,
}

struct Face {
    font: fontdue::Font,
    cap_top: i32,
    glyphs: Vec<OnceLock<Glyph>>,
}

impl Face {
    fn new(file: &'static [u8]) -> Self {
        let font = fontdue::Font::from_bytes(file, fontdue::FontSettings::default())
            .expect("the built-in fonts are valid");
        let (capital, coverage) = font.rasterize('H', NATIVE_SIZE);
        // A glyph's box may have a blank row on top.
        let blank_rows =
            coverage.iter().take_while(|&&ink| ink <= HALF_COVERED).count() / capital.width;
        let glyphs = (0..font.glyph_count()).map(|_| OnceLock::new()).collect();
        Self { cap_top: capital.ymin + (capital.height - blank_rows) as i32, font, glyphs }
    }

    /// Control characters have no glyph, but a tab is a space.
    fn glyph(&self, c: char) -> Option<&Glyph> {
        let shown = match c {
            _ if c.is_whitespace() => ' ',
            _ if c.is_control() => return None,
            _ if self.font.has_glyph(c) => c,
            _ => '?',
        };
        let slot = self.glyphs.get(usize::from(self.font.lookup_glyph_index(shown)))?;
        Some(slot.get_or_init(|| self.rasterize(shown)))
    }

    fn rasterize(&self, c: char) -> Glyph {
        let (metrics, coverage) = self.font.rasterize(c, NATIVE_SIZE);
        let (width, height) = (metrics.width as i32, metrics.height as i32);
        let ink = |x, y| {
            (0..width).contains(&x)
                && (0..height).contains(&y)
                && coverage[(y * width + x) as usize] > HALF_COVERED
        };
        let picture = |set: &dyn Fn(i32, i32) -> bool| {
            let pixels = (-1..=height).flat_map(|y| (-1..=width).map(move |x| (x, y)));
            let rgba: Vec<u8> =
                pixels.flat_map(|(x, y)| [255, 255, 255, 255 * u8::from(set(x, y))]).collect();
            Arc::new(
                Texture::from_rgba(width as u32 + 2, height as u32 + 2, &rgba).without_mipmaps(),
            )
        };
        let near_ink = |x, y| (0..9).any(|i| ink(x + i % 3 - 1, y + i / 3 - 1));
        Glyph {
            advance: metrics.advance_width.round().into(),
            offset: dvec2(metrics.xmin.into(), (self.cap_top - metrics.ymin - height).into()) - 1.0,
            size: dvec2(width.into(), height.into()) + 2.0,
            pictures: (width * height > 0).then(|| [picture(&ink), picture(&near_ink)]),
        }
    }
}
