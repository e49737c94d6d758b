//! Shapes given by colour, centre and half size, so that a model reads as a table.

use crate::prelude::*;

type Triple = [f64; 3];

pub(super) trait Sculpt {
    fn ball(&mut self, color: Color, centre: Triple, half: Triple) -> &mut Self;
    fn drum(&mut self, color: Color, centre: Triple, half: Triple) -> &mut Self;
    fn peak(&mut self, color: Color, centre: Triple, half: Triple) -> &mut Self;
    fn slab(&mut self, color: Color, centre: Triple, half: Triple) -> &mut Self;
}

impl Sculpt for ModelBuilder {
    fn ball(&mut self, color: Color, centre: Triple, half: Triple) -> &mut Self {
        self.set_color(color).ellipsoid(corner(centre, half, -1.0), corner(centre, half, 1.0))
    }

    fn drum(&mut self, color: Color, centre: Triple, half: Triple) -> &mut Self {
        self.set_color(color).cylinder(corner(centre, half, -1.0), corner(centre, half, 1.0))
    }

    fn peak(&mut self, color: Color, centre: Triple, half: Triple) -> &mut Self {
        self.set_color(color).cone(corner(centre, half, -1.0), corner(centre, half, 1.0))
    }

    fn slab(&mut self, color: Color, centre: Triple, half: Triple) -> &mut Self {
        self.set_color(color).block(corner(centre, half, -1.0), corner(centre, half, 1.0))
    }
}

fn corner(centre: Triple, half: Triple, sign: f64) -> DVec3 {
    DVec3::from(centre) + DVec3::from(half) * sign
}
