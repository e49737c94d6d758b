//! PNG files in and out.

use std::io::{BufRead, ErrorKind, Seek};

use glam::{UVec2, uvec2};
use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, Transformations};

use super::{MAX_SIDE, SpriteFault};
use crate::raster::Picture;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// A PNG of which only the header has been read, so that its size can be refused cheaply.
pub(super) struct Unread<R: BufRead + Seek> {
    decoder: Decoder<R>,
    pub size: UVec2,
}

/// Rows of red, green, blue and alpha.
pub(super) struct Image {
    pub size: UVec2,
    pub rgba: Vec<u8>,
}

impl<R: BufRead + Seek> Unread<R> {
    pub fn open(mut file: R) -> Result<Self, SpriteFault> {
        if !file.fill_buf()?.starts_with(SIGNATURE) {
            return Err(SpriteFault::NotPng);
        }
        let mut decoder = Decoder::new(file);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let (width, height) = decoder.read_header_info()?.size();
        if width.max(height) > MAX_SIDE {
            return Err(SpriteFault::TooLarge(width, height));
        }
        Ok(Self { decoder, size: uvec2(width, height) })
    }

    pub fn decode(self) -> Result<Image, SpriteFault> {
        let mut reader = self.decoder.read_info()?;
        let too_large = SpriteFault::TooLarge(self.size.x, self.size.y);
        let mut samples = vec![0; reader.output_buffer_size().ok_or(too_large)?];
        let frame = reader.next_frame(&mut samples)?;
        samples.truncate(frame.buffer_size());
        // The transformations leave only two kinds of pixel.
        let rgba = match frame.color_type {
            ColorType::GrayscaleAlpha => {
                samples.chunks_exact(2).flat_map(|p| [p[0], p[0], p[0], p[1]]).collect()
            }
            _ => samples,
        };
        Ok(Image { size: uvec2(frame.width, frame.height), rgba })
    }
}

impl Image {
    pub fn alpha(&self, x: u32, y: u32) -> u8 {
        self.rgba[(y * self.size.x + x) as usize * 4 + 3]
    }

    /// Cuts a strip into `count` frames, which must divide its width.
    pub fn into_frames(self, count: u32) -> Vec<Self> {
        if count == 1 {
            return vec![self];
        }
        let size = uvec2(self.size.x / count, self.size.y);
        let frame = |index| {
            let rows = self.rgba.chunks_exact(size.x as usize * 4).skip(index);
            Self { size, rgba: rows.step_by(count as usize).collect::<Vec<_>>().concat() }
        };
        (0..count as usize).map(frame).collect()
    }
}

impl From<DecodingError> for SpriteFault {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Self::Damaged("it ends too soon".to_owned())
            }
            DecodingError::IoError(error) => error.into(),
            other => Self::Damaged(other.to_string().trim_end_matches('.').to_owned()),
        }
    }
}

/// The bytes of a PNG file that shows `picture`.
pub fn encode_png(picture: &Picture) -> Vec<u8> {
    let rgb = picture.to_rgb();
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, picture.size().width(), picture.size().height());
    encoder.set_color(ColorType::Rgb);
    encoder.set_depth(BitDepth::Eight);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&rgb).and_then(|()| writer.finish()))
        .expect("a picture is never empty and has a pixel for each place");
    bytes
}
