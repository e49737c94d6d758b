//! A mask put in space, and the exact tests between such things.
//!
//! The position is rounded once, and the mask is sampled at the centres of the room's pixels. So a
//! box keeps its size wherever it stands, and quarter turns and mirroring are exact.

use glam::IVec2;

use super::{Mask, PixelBox};
use crate::math::{Bounds, DVec2, DVec3, dcos, dsin, dvec2, dvec3};

/// Ranges of z that overlap by less than this many pixels only touch. It absorbs rounding errors.
pub(crate) const Z_SLACK: f64 = 1e-6;
/// The most pixels that one test samples. A larger overlap is sampled on a coarser lattice.
const MAX_SAMPLES: f64 = 65_536.0;
/// Pixel coordinates are cut to this, so that sums of them cannot overflow.
const FAR: f64 = (1 << 28) as f64;

/// Where a mask is put.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub position: DVec3,
    pub height: f64,
    pub scale: DVec2,
    pub angle: f64,
}

/// How a mask's pixels lie on the room's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fit {
    /// They fill the box.
    Filled,
    /// One on one, so rows can be compared a word at a time.
    Aligned,
    /// Scaled or turned.
    Transformed,
}

/// A mask in space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Collider<'a> {
    pub(super) mask: &'a Mask,
    pub(super) at: IVec2,
    pub(super) scale: DVec2,
    /// The cosine and sine of its angle.
    pub(super) turn: DVec2,
    fit: Fit,
    pub pixel_box: PixelBox,
    pub bottom: f64,
    pub top: f64,
}

/// The pixel coordinate nearest to `value`, ties to even.
fn nearest(value: f64) -> i32 {
    // Adding 1.5 * 2^52 pushes the fraction out of an f64, which rounds it without a library call.
    const ROUNDER: f64 = 6_755_399_441_055_744.0;
    (value.clamp(-FAR, FAR) + ROUNDER - ROUNDER) as i32
}

/// The first pixel whose centre is at or after `edge`.
fn first_from(edge: f64) -> i32 {
    let pixel = nearest(edge);
    pixel - i32::from(f64::from(pixel) - 0.5 >= edge)
}

impl<'a> Collider<'a> {
    /// `None` if the mask has no pixels.
    pub fn new(mask: &'a Mask, pose: Pose) -> Option<Self> {
        let own = mask.pixel_box();
        if own.is_empty() {
            return None;
        }
        let turn =
            if pose.angle == 0.0 { DVec2::X } else { dvec2(dcos(pose.angle), dsin(pose.angle)) };
        let fit = match turn {
            _ if mask.is_box() && (turn.x == 0.0 || turn.y == 0.0) => Fit::Filled,
            DVec2::X if pose.scale == DVec2::ONE => Fit::Aligned,
            _ => Fit::Transformed,
        };
        let half = own.size().as_dvec2() / 2.0;
        let middle =
            ((IVec2::new(own.left, own.top) - mask.origin()).as_dvec2() + half) * pose.scale;
        let centre = dvec2(middle.dot(turn), turn.perp_dot(middle));
        let (half, spread) = (half * pose.scale.abs(), turn.abs());
        let reach = dvec2(half.dot(spread), half.x * spread.y + half.y * spread.x);
        let at = IVec2::new(nearest(pose.position.x), nearest(pose.position.y));
        let (min, max) = (centre - reach, centre + reach);
        let (left, top) = (at.x + first_from(min.x), at.y + first_from(min.y));
        let pixel_box = PixelBox {
            left,
            top,
            right: left.max(at.x + first_from(max.x) - 1),
            bottom: top.max(at.y + first_from(max.y) - 1),
        };
        let (bottom, top) = (pose.position.z, pose.position.z + pose.height);
        Some(Self { mask, at, scale: pose.scale, turn, fit, pixel_box, bottom, top })
    }

    /// The same collider at another position.
    pub fn moved_to(mut self, position: DVec3) -> Self {
        let at = IVec2::new(nearest(position.x), nearest(position.y));
        let (shift, area) = (at - self.at, &mut self.pixel_box);
        (area.left, area.right) = (area.left + shift.x, area.right + shift.x);
        (area.top, area.bottom) = (area.top + shift.y, area.bottom + shift.y);
        Self { at, bottom: position.z, top: position.z + (self.top - self.bottom), ..self }
    }

    /// Whether it fills its box.
    pub fn is_box(&self) -> bool {
        self.fit == Fit::Filled
    }

    /// The space that its box of pixels takes up.
    pub fn bounds(&self) -> Bounds {
        let PixelBox { left, top, right, bottom } = self.pixel_box;
        Bounds {
            min: dvec3(left.into(), top.into(), self.bottom),
            max: dvec3((right + 1).into(), (bottom + 1).into(), self.top),
        }
    }

    /// A vector of the room in the mask's pixels.
    pub(super) fn to_mask(self, vector: DVec2) -> DVec2 {
        self.turn.rotate(vector) / self.scale
    }

    /// Whether a pixel of the room is set.
    pub fn covers(&self, x: i32, y: i32) -> bool {
        self.pixel_box.contains(x, y)
            && (self.is_box() || {
                let offset = (IVec2::new(x, y) - self.at).as_dvec2() + 0.5;
                let cell = self.mask.origin().as_dvec2() + self.to_mask(offset);
                cell.min_element() >= 0.0 && self.mask.get(cell.x as i32, cell.y as i32)
            })
    }

    /// Whether it shares some height with the range from `bottom` up to `top`.
    pub fn spans(&self, bottom: f64, top: f64) -> bool {
        self.top.min(top) - self.bottom.max(bottom) > Z_SLACK
    }

    /// Whether masks and ranges of z both overlap.
    pub fn meets(&self, other: &Self) -> bool {
        self.spans(other.bottom, other.top) && self.footprints_meet(other)
    }

    /// Whether the masks share a pixel, whatever their z.
    pub fn footprints_meet(&self, other: &Self) -> bool {
        let shared = self.pixel_box.intersection(other.pixel_box);
        match (self.fit, other.fit) {
            _ if shared.is_empty() => false,
            (Fit::Filled, Fit::Filled) => true,
            (Fit::Transformed, _) | (_, Fit::Transformed) => {
                any_pixel(shared, |x, y| self.covers(x, y) && other.covers(x, y))
            }
            _ => (shared.top..=shared.bottom).any(|y| {
                (shared.left..=shared.right).step_by(64).any(|x| {
                    let within = u64::MAX >> (63 - (shared.right - x).min(63));
                    self.bits(x, y) & other.bits(x, y) & within != 0
                })
            }),
        }
    }

    /// Whether any of it is inside `space`.
    pub fn meets_bounds(&self, space: Bounds) -> bool {
        let (first, last) = (space.min.truncate().floor(), space.max.truncate().ceil() - 1.0);
        self.spans(space.min.z, space.max.z) && self.meets_rectangle(first, last.max(first), true)
    }

    /// GameMaker's `collision_point`: the box is tested before the point is rounded.
    pub fn meets_point(&self, point: DVec2, precise: bool) -> bool {
        self.nearest_in_box(point) == point
            && (!precise || self.covers(nearest(point.x), nearest(point.y)))
    }

    /// GameMaker's `collision_rectangle`: the corners are rounded, inclusive and in any order.
    pub fn meets_rectangle(&self, a: DVec2, b: DVec2, precise: bool) -> bool {
        let shared = self.pixels_between(a, b);
        !shared.is_empty()
            && (!precise || self.is_box() || any_pixel(shared, |x, y| self.covers(x, y)))
    }

    /// GameMaker's `collision_circle`.
    pub fn meets_circle(&self, centre: DVec2, radius: f64, precise: bool) -> bool {
        let inside = |point: DVec2| point.distance_squared(centre) <= radius * radius;
        let around = self.pixels_between(centre - radius, centre + radius);
        let set_inside = |x, y| inside(IVec2::new(x, y).as_dvec2()) && self.covers(x, y);
        inside(self.nearest_in_box(centre))
            && (!precise || self.is_box() || any_pixel(around, set_inside))
    }

    fn nearest_in_box(&self, point: DVec2) -> DVec2 {
        let PixelBox { left, top, right, bottom } = self.pixel_box;
        point.max(IVec2::new(left, top).as_dvec2()).min(IVec2::new(right, bottom).as_dvec2())
    }

    /// The part of its box between two corners.
    fn pixels_between(&self, a: DVec2, b: DVec2) -> PixelBox {
        let [left, top] = a.min(b).to_array().map(nearest);
        let [right, bottom] = a.max(b).to_array().map(nearest);
        self.pixel_box.intersection(PixelBox { left, top, right, bottom })
    }

    /// The 64 pixels of the room from (`x`, `y`) rightwards, for a mask that is not transformed.
    fn bits(&self, x: i32, y: i32) -> u64 {
        let cell = IVec2::new(x, y) - self.at + self.mask.origin();
        if self.is_box() { u64::MAX } else { self.mask.bits(cell.x, cell.y) }
    }
}

/// Whether `test` holds for a pixel of `area`.
fn any_pixel(area: PixelBox, test: impl Fn(i32, i32) -> bool) -> bool {
    let size = area.size().as_dvec2();
    let spacing =
        (size.element_product() / MAX_SAMPLES).sqrt().max(size.max_element() / MAX_SAMPLES);
    let spacing = (spacing.ceil() as usize).max(1);
    (area.top..=area.bottom)
        .step_by(spacing)
        .any(|y| (area.left..=area.right).step_by(spacing).any(|x| test(x, y)))
}
