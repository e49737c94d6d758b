//! The shapes that are added to terrain or carved out of it, each as a distance to its surface.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::{Soil, noise};
use crate::math::{Bounds, lengthdir, lerp};

/// How far a ramp's sides spread for each pixel that they rise or fall.
const BANK_SPREAD: f64 = 1.4;
/// The width of a lump, as a multiple of its height.
const LUMP_WIDTH: f64 = 3.5;

/// A solid to add to terrain or to carve out of it. Sizes are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    form: Form,
    origin: DVec3,
    /// The way in which the form's own x points.
    heading: DVec2,
    roughness: f64,
    /// How far below its centre it is cut off.
    floor: f64,
    pub(super) soil: Soil,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Ball { radii: DVec3 },
    Block { half: DVec3 },
    Tube { end: DVec3, radii: [f64; 2] },
    Ring { radius: f64, thickness: f64 },
    Ramp { end: DVec3, half_width: f64, rise: f64 },
}

impl Shape {
    fn new(origin: DVec3, form: Form) -> Self {
        Self {
            form,
            origin,
            heading: DVec2::X,
            roughness: 0.0,
            floor: f64::INFINITY,
            soil: Soil::default(),
        }
    }

    /// A ball, stretched to `size` along each axis.
    pub fn ball(centre: DVec3, size: DVec3) -> Self {
        Self::new(centre, Form::Ball { radii: (size / 2.0).max(DVec3::splat(0.5)) })
    }

    /// A box with rounded edges.
    pub fn block(centre: DVec3, size: DVec3) -> Self {
        Self::new(centre, Form::Block { half: size.abs() / 2.0 })
    }

    /// A rod with round ends, whose radius runs from the first of `radii` to the second.
    pub fn tube(from: DVec3, to: DVec3, radii: [f64; 2]) -> Self {
        Self::new(from, Form::Tube { end: to - from, radii: radii.map(f64::abs) })
    }

    /// An upright ring whose hole, `span` wide, looks along x. Half buried, it is an arch.
    pub fn ring(centre: DVec3, span: f64, thickness: f64) -> Self {
        let thickness = thickness.abs();
        Self::new(centre, Form::Ring { radius: (span.abs() + thickness) / 2.0, thickness })
    }

    /// A road between two points with sloping banks. With a `rise` above 0 it is the cutting over
    /// the road, and with one below 0 the embankment under it.
    pub fn ramp(from: DVec3, to: DVec3, width: f64, rise: f64) -> Self {
        Self::new(from, Form::Ramp { end: to - from, half_width: width.abs() / 2.0, rise })
    }

    /// The same shape turned about the upright through its centre or its first point.
    pub fn turned(self, degrees: f64) -> Self {
        Self { heading: lengthdir(1.0, degrees), ..self }
    }

    /// The same shape with lumps and dents up to `roughness` pixels deep.
    pub fn rough(self, roughness: f64) -> Self {
        Self { roughness: roughness.abs(), ..self }
    }

    /// The same shape cut off flat, `depth` pixels below its centre, or below the axis of a tube.
    pub fn floored(self, depth: f64) -> Self {
        Self { floor: depth, ..self }
    }

    /// The same shape, leaving `soil` on the surface that it makes.
    pub fn with_soil(self, soil: Soil) -> Self {
        Self { soil, ..self }
    }

    /// A box around all of it.
    pub(super) fn bounds(&self) -> Bounds {
        let around = |half: DVec3| Bounds { min: -half, max: half };
        let own = match self.form {
            Form::Ball { radii } => around(radii),
            Form::Block { half } => around(half),
            Form::Tube { end, radii } => {
                Bounds::between(DVec3::ZERO, end).grown(radii[0].max(radii[1]))
            }
            Form::Ring { radius, thickness } => {
                around(dvec3(0.0, radius, radius) + thickness / 2.0)
            }
            Form::Ramp { end, half_width, rise } => {
                let reach = DVec2::splat(half_width + rise.abs() * BANK_SPREAD);
                let line = Bounds::between(DVec3::ZERO, end);
                Bounds {
                    min: line.min + (-reach).extend(rise.min(0.0)),
                    max: line.max + reach.extend(rise.max(0.0)),
                }
            }
        };
        let (centre, half) = (own.centre(), own.size() / 2.0);
        let along = self.heading.abs();
        let half = dvec3(along.dot(half.xy()), along.dot(half.yx()), half.z) + self.roughness;
        around(half).moved(self.origin + self.heading.rotate(centre.xy()).extend(centre.z))
    }

    /// About how far `point` is from the surface; negative inside. Past `reach` it may be rougher.
    pub(super) fn distance(&self, point: DVec3, reach: f64) -> f64 {
        let offset = point - self.origin;
        let own =
            dvec3(self.heading.dot(offset.xy()), self.heading.perp_dot(offset.xy()), offset.z);
        let smooth = self.form.distance(own);
        let is_rough = self.roughness > 0.0 && smooth.abs() <= reach + self.roughness;
        let lump = || noise::lumps(0, point / (self.roughness * LUMP_WIDTH).max(reach));
        let centre = match self.form {
            Form::Tube { end, .. } => end.z * share_along(own.with_z(0.0), end.with_z(0.0)),
            _ => 0.0,
        };
        (if is_rough { smooth + self.roughness * lump() } else { smooth })
            .max(centre - self.floor - own.z)
    }
}

impl Form {
    fn distance(self, point: DVec3) -> f64 {
        match self {
            Self::Ball { radii } => {
                let scaled = point / radii;
                let (length, slope) = (scaled.length(), (scaled / radii).length());
                if slope > 0.0 { (length - 1.0) * length / slope } else { -radii.min_element() }
            }
            Self::Block { half } => {
                let rounding = half.min_element() / 3.0;
                let outside = point.abs() - half + rounding;
                outside.max(DVec3::ZERO).length() + outside.max_element().min(0.0) - rounding
            }
            Self::Tube { end, radii } => {
                let share = share_along(point, end);
                point.distance(end * share) - lerp(radii[0], radii[1], share)
            }
            Self::Ring { radius, thickness } => {
                dvec2(point.yz().length() - radius, point.x).length() - thickness / 2.0
            }
            Self::Ramp { end, half_width, rise } => {
                let offset = point - end * share_along(point.with_z(0.0), end.with_z(0.0));
                let height = offset.z * rise.signum();
                let bank = (offset.xy().length() - half_width) / BANK_SPREAD;
                (bank.max(0.0) - height).max(height - rise.abs())
            }
        }
    }
}

/// How far from the origin to `end`, from 0 to 1, the nearest place to `point` is.
fn share_along(point: DVec3, end: DVec3) -> f64 {
    (point.dot(end) / end.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
