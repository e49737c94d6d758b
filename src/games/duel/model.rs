//! The parts of a wizard. Each faces +x and has its joint at the origin.

use std::sync::LazyLock;

use crate::prelude::palette::*;
use crate::prelude::*;

/// Cloth is modelled in greys, to be tinted with the wizard's colour.
const CLOTH: Color = Color::WHITE;
const LINING: Color = Color::hex(0xa898b8);

/// A part of the figure: what takes the wizard's colour, and what keeps its own.
pub struct Part {
    cloth: Model,
    trim: Model,
}

impl Part {
    fn new(build: impl FnOnce(&mut ModelBuilder, &mut ModelBuilder)) -> Self {
        let (mut cloth, mut trim) = (Model::builder(), Model::builder());
        build(cloth.set_color(CLOTH).set_steps(6), trim.set_steps(6));
        Self { cloth: cloth.build(), trim: trim.build() }
    }

    pub fn draw(&self, canvas: &mut Canvas, color: Color) {
        canvas.set_color(color).model(&self.cloth).set_color(Color::WHITE).model(&self.trim);
    }
}

/// Adds a skin over level rings, each given as its middle's x, its z and its radius.
pub fn lathe(model: &mut ModelBuilder, sides: u32, rings: &[[f64; 3]]) {
    let ring = |&[x, z, radius]: &[f64; 3]| -> Vec<DVec3> {
        let corners = if radius == 0.0 { 1 } else { sides };
        let angle = |corner| (f64::from(corner) + 0.5) * 360.0 / f64::from(sides);
        (0..corners)
            .map(|corner| lengthdir(radius, angle(corner)).extend(z) + DVec3::X * x)
            .collect()
    };
    let rings: Vec<_> = rings.iter().map(ring).collect();
    model.loft(&rings.iter().map(Vec::as_slice).collect::<Vec<_>>());
}

/// Hangs from the waist.
pub static SKIRT: LazyLock<Part> = LazyLock::new(|| {
    Part::new(|cloth, trim| {
        lathe(cloth, 8, &[[-1.0, -22.0, 11.6], [0.0, -10.0, 8.8], [0.0, 0.0, 6.6]]);
        lathe(trim.set_color(GOLD), 8, &[[-1.2, -24.5, 12.6], [-1.0, -22.0, 11.8]]);
    })
});

/// Stands on the waist.
pub static CHEST: LazyLock<Part> = LazyLock::new(|| {
    Part::new(|cloth, trim| {
        lathe(cloth, 8, &[[0.0, 0.0, 6.4], [0.0, 10.0, 7.4]]);
        lathe(cloth.set_color(LINING), 8, &[[0.0, 9.0, 10.2], [0.0, 14.0, 7.8], [0.0, 16.5, 3.5]]);
        lathe(trim.set_color(UMBER), 8, &[[0.0, -1.5, 7.4], [0.0, 1.8, 7.2]]);
        trim.set_color(GOLD).block(dvec3(6.0, -2.0, -1.8), dvec3(7.6, 2.0, 2.1));
        trim.set_color(CLAY).ellipsoid(dvec3(-3.0, -10.5, -7.0), dvec3(3.0, -6.0, 0.0));
    })
});

/// Hangs from the back of the neck. It bears a star, since a player mostly sees a wizard's back.
pub static CAPE: LazyLock<Part> = LazyLock::new(|| {
    Part::new(|cloth, trim| {
        let at = |y: f64, drop: f64| dvec3(y.abs() * 0.25 - drop * 0.14, y, -drop);
        let star = |y: f64, drop: f64| at(y, drop) - DVec3::X * 0.6;
        cloth.set_color(LINING).polygon(&[
            at(0.0, 0.0),
            at(6.5, 0.0),
            at(11.0, 27.0),
            at(0.0, 30.0),
        ]);
        trim.set_color(GOLD).polygon(&[
            at(0.0, 30.0),
            at(11.0, 27.0),
            at(11.3, 28.8),
            at(0.0, 31.8),
        ]);
        trim.set_color(LEMON).polygon(&[star(0.0, 8.0), star(1.7, 14.0), star(0.0, 20.0)]);
        trim.polygon(&[star(0.0, 12.3), star(5.5, 14.0), star(0.0, 15.7)]);
        cloth.mirror();
        trim.mirror();
    })
});

/// Stands on the neck.
pub static HEAD: LazyLock<Part> = LazyLock::new(|| {
    Part::new(|_, trim| {
        trim.set_color(INK).block(dvec3(4.0, 1.3, 4.4), dvec3(5.2, 2.7, 6.0));
        trim.set_color(PAPER).block(dvec3(4.2, 0.8, 6.2), dvec3(5.8, 4.2, 7.2)).mirror();
        lathe(trim.set_color(PEACH), 6, &[[0.3, 0.0, 3.6], [0.3, 4.0, 5.2], [0.0, 9.0, 4.6]]);
        trim.set_color(ROSE).ellipsoid(dvec3(4.2, -1.3, 2.4), dvec3(8.0, 1.3, 5.0));
        lathe(trim.set_color(PAPER), 6, &[[9.0, -13.0, 0.0], [6.4, -3.0, 4.2], [2.6, 2.8, 4.6]]);
        lathe(trim.set_color(MIST), 6, &[[-4.6, -2.5, 3.4], [-2.4, 3.0, 5.4], [-1.2, 8.6, 4.8]]);
    })
});

/// Stands on the brow.
pub static HAT: LazyLock<Part> = LazyLock::new(|| {
    Part::new(|cloth, trim| {
        let crown = [[0.0, 1.0, 6.0], [-0.8, 8.0, 3.8], [-3.0, 13.0, 2.2], [-9.0, 15.0, 0.0]];
        lathe(cloth, 8, &crown);
        lathe(cloth, 10, &[[0.0, -0.8, 12.0], [0.0, 1.4, 6.0]]);
        lathe(trim.set_color(GOLD), 8, &[[0.0, 1.2, 6.5], [-0.3, 3.6, 5.7]]);
    })
});

/// Hangs from the shoulder.
pub static ARM: LazyLock<Part> = LazyLock::new(|| {
    Part::new(|cloth, trim| {
        lathe(cloth, 6, &[[0.0, -12.0, 4.2], [0.0, 1.0, 2.6]]);
        lathe(trim.set_color(GOLD), 6, &[[0.0, -13.4, 4.5], [0.0, -12.0, 4.4]]);
        lathe(trim.set_color(PEACH), 4, &[[0.0, -18.0, 2.2], [0.0, -13.0, 2.6]]);
    })
});

/// Hangs from the hip.
pub static LEG: LazyLock<Part> = LazyLock::new(|| {
    Part::new(|_, trim| {
        trim.set_color(UMBER).block(dvec3(-2.0, -2.0, -22.0), dvec3(2.0, 2.0, -12.0));
        lathe(trim.set_color(WOOD), 4, &[[2.5, -24.0, 4.4], [0.0, -20.0, 3.0]]);
    })
});

/// Held at the origin. Its fork is open for the orb.
pub static STAFF: LazyLock<Part> = LazyLock::new(|| {
    Part::new(|_, trim| {
        lathe(trim.set_color(WOOD), 4, &[[0.0, -28.0, 1.0], [0.6, 4.0, 1.5], [0.0, 22.0, 1.5]]);
        lathe(trim.set_color(GOLD), 4, &[[0.0, 20.0, 1.6], [0.0, 24.0, 3.4]]);
        for side in [-1.0, 1.0] {
            lathe(
                trim,
                4,
                &[[2.0 * side, 23.0, 1.2], [4.6 * side, 28.0, 1.2], [2.0 * side, 34.0, 0.0]],
            );
        }
    })
});
