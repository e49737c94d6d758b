//! A sprite, and the rules that give it a mask.

use std::fmt;
use std::sync::Arc;

use glam::{IVec2, UVec2};

use super::SpriteFault;
use super::file_name::FileName;
use super::image::Image;
use super::sidecar::Sidecar;
use crate::collision::{Mask, MaskShape, PixelBox};
use crate::raster::Texture;

/// One or more frames of the same size, with an origin and a mask.
pub struct Sprite {
    name: String,
    textures: Vec<Arc<Texture>>,
    /// One for each frame, or one for all.
    masks: Vec<Mask>,
}

impl Sprite {
    pub(super) fn new(
        name: &FileName,
        image: Image,
        sidecar: &Sidecar,
    ) -> Result<Self, SpriteFault> {
        let count = sidecar.frame_count(name, image.size.x)?;
        let frames = image.into_frames(count);
        let sharing = if sidecar.separate_masks { 1 } else { frames.len() };
        let masks = frames.chunks(sharing).map(|frames| mask_of(frames, sidecar));
        let masks = masks.collect::<Result<Vec<_>, _>>()?;
        // An instance's box is the same in every frame, as in GameMaker.
        let common = masks.iter().map(Mask::pixel_box).fold(PixelBox::EMPTY, PixelBox::union);
        Ok(Self {
            name: name.sprite.clone(),
            masks: masks.into_iter().map(|mask| mask.with_box(common)).collect(),
            textures: frames.iter().map(texture_of).collect(),
        })
    }

    pub(super) fn of_mask(mask: Mask) -> Self {
        let size = mask.size().max(UVec2::ONE);
        let cells = (0..size.y as i32).flat_map(|y| (0..size.x as i32).map(move |x| (x, y)));
        let rgba = cells.flat_map(|(x, y)| [255, 255, 255, 255 * u8::from(mask.get(x, y))]);
        let texture = texture_of(&Image { size, rgba: rgba.collect() });
        Self { name: String::new(), textures: vec![texture], masks: vec![mask] }
    }

    /// Its name, in lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The width and height of a frame.
    pub fn size(&self) -> UVec2 {
        self.masks[0].size()
    }

    /// The pixel of a frame that sits at an instance's x and y.
    pub fn origin(&self) -> IVec2 {
        self.masks[0].origin()
    }

    /// How many frames it has: at least one.
    pub fn frames(&self) -> usize {
        self.textures.len()
    }

    /// The picture of a frame. Frames past the last start again from the first.
    pub fn texture(&self, frame: usize) -> &Arc<Texture> {
        &self.textures[frame % self.textures.len()]
    }

    /// The mask of a frame. Frames past the last start again from the first.
    pub fn mask(&self, frame: usize) -> &Mask {
        &self.masks[frame % self.masks.len()]
    }
}

impl fmt::Debug for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sprite({:?}, {} frames of {})", self.name, self.frames(), self.size())
    }
}

fn texture_of(frame: &Image) -> Arc<Texture> {
    Arc::new(Texture::from_rgba(frame.size.x, frame.size.y, &frame.rgba))
}

/// The one mask that `frames` share.
fn mask_of(frames: &[Image], sidecar: &Sidecar) -> Result<Mask, SpriteFault> {
    let size = frames[0].size;
    let origin = sidecar.origin.map_or(size.as_ivec2() / 2, IVec2::from);
    let [left, top, right, bottom] = match sidecar.pixel_box {
        Some(edges) if lies_in(edges, size.as_ivec2()) => edges,
        Some(_) => return Err(SpriteFault::BoxOutside(size.x, size.y)),
        None => [0, 0, size.x as i32 - 1, size.y as i32 - 1],
    };
    let given = PixelBox { left, top, right, bottom };
    let precise = Mask::new(size, origin, |x, y| {
        given.contains(x as i32, y as i32)
            && frames.iter().any(|frame| frame.alpha(x, y) > sidecar.tolerance)
    });
    let area = sidecar.pixel_box.map_or(precise.pixel_box(), |_| given);
    Ok(match sidecar.shape {
        MaskShape::Precise => precise.with_box(area),
        shape => Mask::shaped(size, origin, shape, area),
    })
}

fn lies_in([left, top, right, bottom]: [i32; 4], size: IVec2) -> bool {
    (0..=right).contains(&left) && right < size.x && (0..=bottom).contains(&top) && bottom < size.y
}
