use std::sync::LazyLock;

use super::show::{self, Explosion, noise};
use super::{Damage, plane};
use crate::prelude::*;

/// One of at least this radius breaks into pieces, in pixels.
const SPLITS_FROM: f64 = 22.0;
const PIECES: u32 = 3;
/// A piece's radius and health, as a share of the whole's.
const PIECE_SHARE: f64 = 0.5;
/// Pixels a second at which pieces part.
const PIECE_SPEED: f64 = 22.0;
const POINTS: u32 = 10;
/// Degrees a second that one with a radius of 16 tumbles. Larger ones are slower.
const TUMBLE: f64 = 30.0;
/// Seconds that it shows a hit for.
const BLINK: f64 = 0.05;

const CHIP: Sound = Sound::noise(2200.0).slide_to(700.0).lasting(0.07).volume(0.5);
const GRIT: Burst = Burst::new(6).speed(30.0, 90.0).size(3.0, 1.0).life(0.4).colors(&[
    palette::LEMON,
    palette::SAND,
    palette::CLAY,
    palette::WOOD,
]);

static ROCKS: LazyLock<[Model; 4]> = LazyLock::new(|| [0, 1, 2, 3].map(rock));

/// A rock that stops ships and shots.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Asteroid {
    /// In pixels. From 22 up it breaks into three of half the size.
    #[schemars(range(min = 4, max = 256))]
    radius: f64,
    /// Whether shots wear it down. Those that cannot be broken are blue-grey, and the rest brown.
    breakable: bool,
    /// Damage that breaks it.
    #[schemars(range(min = 1, max = 1_000_000))]
    health: f64,
    /// Pixels a second that it moves along its `direction`.
    #[schemars(range(min = 0, max = 500))]
    drift: f64,
    /// What is found inside, such as a `pickup`.
    drops: Option<PrefabName>,
    #[serde(skip_deserializing)]
    damage_taken: f64,
    #[serde(skip)]
    blinks_until: f64,
}

impl Default for Asteroid {
    fn default() -> Self {
        Self {
            radius: 28.0,
            breakable: true,
            health: 60.0,
            drift: 0.0,
            drops: None,
            damage_taken: 0.0,
            blinks_until: 0.0,
        }
    }
}

impl Asteroid {
    fn shatter(&self, cx: &mut Context) {
        let whole = *cx.body();
        cx.destroy();
        Explosion::of_rock(cx);
        if let Some(drops) = &self.drops {
            cx.create_prefab(drops, whole.position(), |_| {});
        }
        if self.radius < SPLITS_FROM {
            return;
        }
        let (radius, health) = (self.radius * PIECE_SHARE, self.health * PIECE_SHARE);
        let first = cx.random(360.0);
        for piece in 0..PIECES {
            let out = lengthdir(1.0, first + f64::from(piece * 360 / PIECES));
            let place = (whole.xy() + out * radius).extend(0.0);
            cx.create_with(Self { radius, health, ..Self::default() }, place, |body| {
                plane::set_velocity(body, plane::velocity(&whole) + out * PIECE_SPEED);
                body.color = whole.color;
            });
        }
    }
}

impl Object for Asteroid {
    fn setup(asteroid: &mut Setup) {
        asteroid.mask_circle(plane::MASK).solid().look(show::look());
    }

    fn prepare(&self, body: &mut Body) {
        plane::set_radius(body, self.radius);
        body.set_speed(self.drift * STEP);
        if body.color == Color::WHITE {
            body.color = if self.breakable { palette::CLAY } else { palette::STONE };
        }
    }

    fn create(&mut self, cx: &mut Context) {
        plane::settle(cx.body_mut());
    }

    fn message(&mut self, cx: &mut Context, message: &Message) {
        let Some(damage) = message.get::<Damage>() else { return };
        cx.sound(CHIP);
        cx.burst(GRIT, plane::lifted(damage.place.unwrap_or(cx.body().xy())));
        if !self.breakable {
            return;
        }
        self.damage_taken += damage.amount;
        self.blinks_until = cx.seconds() + BLINK;
        if self.damage_taken >= self.health {
            if cx.is(damage.instigator, Role::Hero) {
                cx.add_score(POINTS);
            }
            self.shatter(cx);
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let (body, seed) = (cx.body(), cx.id().number());
        let centre = plane::lifted(body.xy());
        if !canvas.may_show(Bounds::between(centre, centre).grown(1.3 * self.radius)) {
            return;
        }
        let turned = cx.seconds() * TUMBLE * 16.0 / self.radius + 360.0 * noise([seed, 0, 0]);
        let blink = if cx.seconds() < self.blinks_until { 0.6 } else { 0.0 };
        canvas.set_color(body.color.merge(Color::WHITE, blink)).scale(DVec3::splat(self.radius));
        canvas.rotate_x(turned).rotate_z(360.0 * noise([seed, 1, 0])).translate(centre);
        canvas.model(&ROCKS[seed as usize % ROCKS.len()]);
    }
}

/// A lumpy ball with a radius of about 1, in facets of slightly different greys.
fn rock(seed: u32) -> Model {
    const AROUND: u32 = 9;
    const DOWN: u32 = 6;
    let corner = |row: u32, column: u32| {
        let is_pole = row == 0 || row == DOWN;
        let chance =
            |salt| noise([4 * seed + salt, row, if is_pole { 0 } else { column % AROUND }]);
        let down = (f64::from(row) + 0.5 * (chance(0) - 0.5)) * 180.0 / f64::from(DOWN);
        let around = f64::from(column) + 0.5 * (f64::from(row) + chance(1));
        let level = lengthdir(dsin(down), around * 360.0 / f64::from(AROUND));
        (if is_pole { DVec2::ZERO } else { level }).extend(dcos(down)) * lerp(0.86, 1.18, chance(2))
    };
    let mut rock = Model::builder();
    for (row, column) in (0..DOWN).flat_map(|row| (0..AROUND).map(move |column| (row, column))) {
        let [a, b] = [column, column + 1].map(|column| corner(row, column));
        let [c, d] = [column, column + 1].map(|column| corner(row + 1, column));
        for (salt, facet) in [(0, [a, b, c]), (1, [b, d, c])] {
            let shade = noise([seed + 100 * salt, column, row + DOWN]);
            rock.set_color(Color::WHITE.merge(palette::STONE, 0.7 * shade * shade)).polygon(&facet);
        }
    }
    rock.build()
}
