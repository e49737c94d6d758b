//! The hulls, as bevelled plates. Lengths are in pixels, with the nose along +x.

use Coat::*;

/// What a plate is made of. The last three show only on a ship that has that part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coat {
    Metal,
    Trim,
    /// In the team's colour.
    Paint,
    /// Shines by itself.
    Glass,
    /// Does not turn with the ship, and is left out when another carries it.
    Base,
    Engine,
    Gun,
    Armor,
}

impl Coat {
    pub const ALL: [Self; 8] = [Metal, Trim, Paint, Glass, Base, Engine, Gun, Armor];
}

/// A coat, its lowest and highest z, the size of its top beside its bottom, and a convex outline.
///
/// Only the right-hand side is given. An outline that starts on the centre line is joined to its
/// mirror image, and any other makes a pair.
pub struct Plate(pub Coat, pub (i8, i8), pub f64, pub &'static [(i8, i8)]);

pub struct Plan {
    pub radius: f64,
    /// Where the right-hand flame begins, and how wide it is.
    pub nozzle: (f64, f64, f64),
    pub plates: &'static [Plate],
}

pub const DART: Plan = Plan {
    radius: 13.0,
    nozzle: (-18.0, 6.0, 5.0),
    plates: &[
        Plate(Metal, (-1, 1), 0.85, &[(8, 3), (-8, 19), (-14, 19), (-11, 3)]),
        Plate(Paint, (0, 2), 0.85, &[(0, 11), (-6, 17), (-13, 17), (-12, 11)]),
        Plate(Paint, (-1, 3), 0.6, &[(3, 20), (-6, 22), (-18, 21), (-17, 18), (-6, 18)]),
        Plate(Metal, (-1, 5), 0.55, &[(26, 0), (12, 4), (-7, 6), (-15, 3)]),
        Plate(Paint, (4, 7), 0.6, &[(-3, 0), (-6, 2), (-18, 1)]),
        Plate(Glass, (4, 8), 0.5, &[(13, 0), (7, 3), (0, 3), (-3, 0)]),
        Plate(Engine, (0, 5), 0.7, &[(-3, 5), (-5, 9), (-19, 9), (-19, 3)]),
        Plate(Gun, (0, 2), 0.9, &[(14, 7), (14, 9), (0, 10), (0, 6)]),
        Plate(Armor, (2, 6), 0.6, &[(6, 4), (1, 9), (-5, 10), (-5, 4)]),
    ],
};

pub const FIGHTER: Plan = Plan {
    radius: 16.0,
    nozzle: (-16.0, 4.0, 5.0),
    plates: &[
        Plate(Paint, (-1, 2), 0.75, &[(2, 4), (3, 20), (-7, 22), (-15, 10), (-12, 4)]),
        Plate(Paint, (-1, 4), 0.45, &[(23, 13), (8, 22), (-7, 23), (-3, 16)]),
        Plate(Trim, (1, 3), 0.8, &[(0, 10), (0, 13), (-12, 14), (-14, 11)]),
        Plate(Metal, (-1, 6), 0.5, &[(16, 0), (7, 6), (-7, 8), (-14, 3)]),
        Plate(Glass, (5, 8), 0.5, &[(9, 0), (4, 3), (-1, 3), (-3, 0)]),
        Plate(Engine, (0, 6), 0.7, &[(-7, 1), (-8, 7), (-17, 7), (-17, 1)]),
        Plate(Gun, (-1, 2), 0.9, &[(22, 0), (22, 1), (8, 2)]),
        Plate(Armor, (2, 6), 0.6, &[(5, 6), (3, 13), (-8, 13), (-8, 6)]),
    ],
};

pub const RAIDER: Plan = Plan {
    radius: 15.0,
    nozzle: (-20.0, 10.0, 5.0),
    plates: &[
        Plate(Trim, (-1, 1), 0.9, &[(2, 0), (-3, 12), (-11, 12)]),
        Plate(Paint, (-1, 5), 0.5, &[(28, 7), (8, 13), (-14, 14), (-14, 6), (6, 6)]),
        Plate(Metal, (0, 2), 0.7, &[(-2, 13), (-20, 22), (-15, 12)]),
        Plate(Metal, (0, 6), 0.55, &[(11, 0), (3, 5), (-9, 5), (-16, 0)]),
        Plate(Glass, (5, 8), 0.5, &[(6, 0), (1, 3), (-5, 2)]),
        Plate(Engine, (0, 6), 0.7, &[(-9, 7), (-9, 13), (-21, 12), (-21, 8)]),
        Plate(Gun, (0, 2), 0.9, &[(21, 0), (21, 1), (6, 2)]),
        Plate(Armor, (4, 7), 0.6, &[(10, 7), (6, 13), (-5, 13), (-5, 7)]),
    ],
};

pub const GUNSHIP: Plan = Plan {
    radius: 24.0,
    nozzle: (-28.0, 9.0, 8.0),
    plates: &[
        Plate(Trim, (-2, 2), 0.9, &[(12, 0), (4, 26), (-12, 26), (-18, 6)]),
        Plate(
            Paint,
            (-2, 6),
            0.6,
            &[(20, 22), (12, 30), (-14, 31), (-21, 24), (-14, 18), (10, 18)],
        ),
        Plate(Metal, (-2, 7), 0.7, &[(26, 0), (24, 7), (10, 14), (-16, 14), (-23, 7)]),
        Plate(Paint, (7, 10), 0.7, &[(4, 0), (2, 7), (-13, 7), (-16, 2)]),
        Plate(Glass, (6, 9), 0.7, &[(18, 0), (16, 5), (10, 7), (9, 1)]),
        Plate(Engine, (0, 8), 0.7, &[(-15, 4), (-15, 14), (-29, 13), (-29, 5)]),
        Plate(Gun, (0, 4), 0.9, &[(34, 2), (34, 5), (18, 6), (18, 2)]),
        Plate(Armor, (5, 9), 0.7, &[(9, 20), (7, 28), (-9, 28), (-11, 20)]),
    ],
};

pub const TURRET: Plan = Plan {
    radius: 16.0,
    nozzle: (-12.0, 4.0, 4.0),
    plates: &[
        Plate(Base, (-6, -1), 0.8, &[(18, 0), (13, 13), (0, 18), (-13, 13), (-18, 0)]),
        Plate(Base, (-7, -3), 0.7, &[(13, 7), (21, 17), (17, 21), (7, 13)]),
        Plate(Base, (-7, -3), 0.7, &[(-13, 7), (-21, 17), (-17, 21), (-7, 13)]),
        Plate(Paint, (-1, 7), 0.65, &[(11, 0), (9, 8), (0, 12), (-9, 10), (-13, 3)]),
        Plate(Glass, (7, 9), 0.6, &[(4, 0), (1, 3), (-3, 3), (-5, 0)]),
        Plate(Gun, (1, 5), 0.85, &[(24, 2), (24, 5), (6, 6), (6, 2)]),
        Plate(Armor, (0, 8), 0.6, &[(10, 8), (5, 14), (-7, 14), (-4, 8)]),
    ],
};

pub const DRONE: Plan = Plan {
    radius: 11.0,
    nozzle: (-9.0, 1.0, 5.0),
    plates: &[
        Plate(Metal, (-1, 3), 0.3, &[(18, 0), (4, 4)]),
        Plate(Metal, (-1, 3), 0.3, &[(8, 15), (-1, 6), (5, 2)]),
        Plate(Metal, (-1, 3), 0.3, &[(-13, 13), (-7, 1), (0, 6)]),
        Plate(Paint, (-1, 6), 0.6, &[(9, 0), (5, 8), (-5, 8), (-9, 0)]),
        Plate(Glass, (6, 8), 0.5, &[(4, 0), (2, 4), (-2, 4), (-4, 0)]),
    ],
};

pub const DREADNOUGHT: Plan = Plan {
    radius: 48.0,
    nozzle: (-60.0, 17.0, 15.0),
    plates: &[
        Plate(Trim, (-8, -2), 0.9, &[(26, 10), (32, 58), (20, 60), (4, 10)]),
        Plate(Trim, (-8, -2), 0.9, &[(-8, 10), (-22, 64), (-36, 62), (-34, 10)]),
        Plate(
            Metal,
            (-8, -1),
            0.8,
            &[(56, 56), (30, 71), (-32, 76), (-52, 64), (-34, 49), (26, 45)],
        ),
        Plate(Paint, (-1, 1), 0.85, &[(8, 52), (8, 66), (-10, 68), (-10, 54)]),
        Plate(Metal, (-8, 5), 0.78, &[(48, 0), (44, 16), (10, 37), (-34, 39), (-52, 20)]),
        Plate(Paint, (-4, 9), 0.5, &[(76, 11), (40, 27), (16, 24), (22, 8)]),
        Plate(Paint, (5, 8), 0.8, &[(6, 18), (2, 29), (-28, 30), (-36, 18)]),
        Plate(Trim, (5, 12), 0.75, &[(30, 0), (22, 9), (-10, 14), (-40, 12)]),
        Plate(Metal, (12, 20), 0.65, &[(-4, 0), (-10, 13), (-26, 13), (-32, 4)]),
        Plate(Glass, (12, 14), 0.7, &[(20, 0), (14, 4), (2, 4), (-2, 0)]),
        Plate(Glass, (20, 22), 0.7, &[(-11, 0), (-13, 7), (-17, 7)]),
        Plate(Engine, (-4, 10), 0.75, &[(-38, 8), (-38, 27), (-62, 25), (-62, 10)]),
        Plate(Gun, (-2, 6), 0.85, &[(64, 0), (64, 3), (34, 6)]),
        Plate(Armor, (8, 11), 0.7, &[(-4, 20), (-6, 27), (-22, 28), (-24, 20)]),
    ],
};
