use super::prop::Prop;
use super::with_obstacles;
use crate::prelude::palette::*;
use crate::prelude::*;

/// Its collision body's edge, and its picture's width at a scale of 1, in pixels.
const BODY: u32 = 16;
const RADIUS: f64 = BODY as f64 / 2.0;
const FULL_WIDTH: f64 = 108.0;
/// Degrees a second that the picture turns.
const SPIN: f64 = 900.0;
/// The deepest that a crater bites into the ground, as a share of its radius. Any deeper, and it
/// would be a trap.
const BITE: f64 = 0.42;
/// Pixels from the camera at which an explosion no longer shakes it.
const SHAKE_RANGE: f64 = 600.0;

const TRAIL: Burst =
    Burst::new(2).radius(5.0).speed(4.0, 24.0).size(4.0, 0.5).life(0.45).additive();
const SPARKS: Burst =
    Burst::new(26).speed(90.0, 320.0).drag(3.5).gravity(120.0).size(5.0, 1.0).life(0.7).additive();
const RUBBLE: Burst = Burst::new(18)
    .towards(DVec3::Z, 65.0)
    .radius(12.0)
    .speed(110.0, 280.0)
    .gravity(620.0)
    .size(7.0, 3.0)
    .life(0.9)
    .colors(&[ORANGE, WOOD, UMBER, UMBER]);
const SMOKE: Burst = Burst::new(7)
    .radius(14.0)
    .speed(10.0, 50.0)
    .drag(2.0)
    .gravity(-50.0)
    .size(22.0, 44.0)
    .life(1.1)
    .sprite("puff")
    .colors(&[STONE, SLATE, DUSK]);
const WHOOSH: Sound = Sound::saw(980.0)
    .slide_to(190.0)
    .lasting(0.3)
    .volume(0.6)
    .with(&Sound::noise(9000.0).lasting(0.25).volume(0.4));
const BOOM: Sound = Sound::noise(2400.0)
    .slide_to(260.0)
    .lasting(0.6)
    .volume(1.4)
    .with(&Sound::sine(120.0).slide_to(38.0).lasting(0.4).volume(1.6));

/// A ball of magic. It flies along its direction until it hits something, and leaves a crater.
///
/// Its vars include `state`: `fly` or `explode`. `scale` and `light_range` grow as it explodes.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Spell {
    /// Pixels a second.
    #[schemars(range(min = 1, max = 10_000))]
    flight_speed: f64,
    /// Seconds until it fades out, if it hits nothing.
    #[schemars(range(min = 0, max = 60))]
    lifetime: f64,
    /// The health that a hit takes.
    #[schemars(range(max = 100))]
    damage: u32,
    /// The radius of the hole that it blows, in pixels.
    #[schemars(range(min = 0, max = 200))]
    crater: f64,
    /// The size of its picture; 0.15 is about 16 pixels. An explosion ends when this passes 1.
    #[schemars(range(min = 0.01, max = 1))]
    scale: f64,
    /// The share by which an explosion and its light grow in a step.
    #[schemars(range(min = 0.01, max = 10))]
    growth: f64,
    /// The colour of its light.
    glow: Color,
    /// How far its light reaches, in pixels.
    #[schemars(range(min = 0, max = 10_000))]
    light_range: f64,
    /// What it is doing.
    #[serde(skip_deserializing)]
    state: SpellState,
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    way: DVec3,
    #[serde(skip_deserializing)]
    caster: Id,
    #[serde(skip_deserializing)]
    age: u32,
}

/// What a spell is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SpellState {
    /// On its way.
    Fly,
    /// Swelling where it hit.
    Explode,
}

/// The message that a spell sends to what it hits.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Impact {
    /// The health that it takes.
    pub damage: u32,
    /// Who cast the spell.
    pub caster: Id,
    /// The way that the spell was going, of length 1.
    pub way: DVec3,
}

/// The message by which a caster sends a new spell on its way.
pub(super) struct Launch(pub DVec3);

impl Default for Spell {
    fn default() -> Self {
        Self {
            flight_speed: 640.0,
            lifetime: 3.0,
            damage: 1,
            crater: 44.0,
            scale: 0.15,
            growth: 0.133,
            glow: Color::hex(0x4f94ff),
            light_range: 300.0,
            state: SpellState::Fly,
            way: DVec3::X,
            caster: Id::NOONE,
            age: 0,
        }
    }
}

impl Spell {
    /// The way that it is going, while it flies.
    pub fn flight(&self) -> Option<DVec3> {
        (self.state == SpellState::Fly).then_some(self.way)
    }

    /// Who cast it.
    pub fn caster(&self) -> Id {
        self.caster
    }

    pub(super) fn glow(&self) -> Color {
        self.glow
    }

    pub(super) fn flight_speed(&self) -> f64 {
        self.flight_speed
    }

    /// The whole of the coming move is swept first, so nothing is too thin to stop it.
    fn fly(&mut self, cx: &mut Context) {
        let (ray, reach) = (Ray::new(cx.body().centre(), self.way), self.flight_speed * STEP);
        match with_obstacles(self.caster, |obstacles| cx.cast_cube(ray, reach, RADIUS, obstacles)) {
            Some(distance) => {
                let stop = cx.body().position() + self.way * distance;
                cx.body_mut().set_position(stop);
                self.hit(cx);
            }
            None if self.age > steps(self.lifetime) => cx.destroy(),
            None => {
                cx.body_mut().set_velocity(self.way * reach);
                cx.burst(TRAIL.tint(self.glow), ray.origin);
            }
        }
    }

    fn hit(&mut self, cx: &mut Context) {
        self.state = SpellState::Explode;
        cx.body_mut().set_velocity(DVec3::ZERO);
        let at = cx.body().centre();
        let touched = Bounds::between(at, at).grown(RADIUS + 1.0);
        let impact = Impact { damage: self.damage, caster: self.caster, way: self.way };
        for id in with_obstacles(self.caster, |obstacles| cx.instances_in(touched, obstacles)) {
            cx.send(id, impact);
        }
        if cx.terrain().overlaps(touched) {
            cx.burst(RUBBLE, at);
            cx.burst(SMOKE, at);
        }
        self.dig(cx, at + self.way * RADIUS);
        cx.burst(SPARKS.tint(self.glow.merge(PAPER, 0.3)), at);
        cx.sound(BOOM);
        cx.shake(0.5 * (1.0 - at.distance(cx.camera().position) / SHAKE_RANGE).max(0.0), 0.25);
    }

    fn dig(&self, cx: &mut Context, at: DVec3) {
        let under = cx.terrain().cast(Ray::new(cx.body().centre(), DVec3::NEG_Z), self.crater);
        let lowest = under
            .map_or(at.z, |(drop, _)| cx.body().centre().z - drop + (1.0 - BITE) * self.crater);
        let centre = at.with_z(at.z.max(lowest));
        cx.terrain_mut().blast(centre, self.crater);
        cx.with(Target::of::<Prop>(), |prop: &mut Prop, cx| {
            prop.feel_blast(cx, centre, self.crater)
        });
    }

    fn explode(&mut self, cx: &mut Context) {
        self.scale *= 1.0 + self.growth;
        self.light_range *= 1.0 + self.growth;
        if self.scale > 1.0 {
            cx.destroy();
        }
    }
}

impl Object for Spell {
    fn setup(spell: &mut Setup) {
        spell.mask_box(BODY, BODY).height(BODY.into()).spawned();
    }

    fn create(&mut self, cx: &mut Context) {
        self.way = lengthdir(1.0, cx.body().direction()).extend(0.0);
        cx.sound(WHOOSH);
    }

    fn message(&mut self, _cx: &mut Context, message: &Message) {
        if let Some(&Launch(way)) = message.get() {
            (self.way, self.caster) = (way, message.sender());
        }
    }

    fn step(&mut self, cx: &mut Context) {
        self.age += 1;
        match self.state {
            SpellState::Fly => self.fly(cx),
            SpellState::Explode => self.explode(cx),
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let (at, width) = (cx.body().centre(), self.scale * FULL_WIDTH);
        let mut strength = 1.0;
        if self.state == SpellState::Explode {
            let flicker = if self.age % 4 < 2 { 1.0 } else { 0.75 };
            strength = flicker * (1.3 - self.scale).min(1.0);
            canvas.set_depth(Depth::InFront);
        } else {
            // Added light is lost against a bright sky, so it has a solid heart.
            canvas.set_lighting(false).set_steps(6).set_color(self.glow).sphere(at, width * 0.36);
        }
        canvas.light(at, self.glow, self.light_range, 0.95 * strength);
        canvas.set_blend(Blend::Add).set_alpha(strength).set_color(self.glow);
        canvas.billboard("glow", 0, at, 40.0 + 1.4 * width);
        let (scale, turn) = (DVec2::splat(width / 48.0), f64::from(self.age) * STEP * SPIN);
        canvas.billboard_ext("spell", 0, at, scale * 1.4, turn);
        canvas.set_color(PAPER).billboard_ext("spell", 0, at, scale * 0.9, -turn);
    }
}
