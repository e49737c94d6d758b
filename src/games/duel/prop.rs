use super::prop_models as models;
use super::spell::Impact;
use crate::games::common::TreeKind;
use crate::prelude::palette::*;
use crate::prelude::*;

/// The width of what stops wizards and spells, in pixels.
const TRUNK: u32 = 16;
/// Props are left out once they would be fewer view pixels high than this.
const LEAST_SEEN: f64 = 4.0;
/// A prop fades when the camera is within this share of its height, so that it hides nothing.
const FADE_RANGE: f64 = 0.9;
/// It also fades between the camera and the hero: within this share of its height of the line of
/// sight, and fully once it is `FADE_RAMP` pixels inside that.
const CROWN: f64 = 0.4;
const FADE_RAMP: f64 = 20.0;
/// How much is then left out. The rest shows that it would still stop a spell.
const MOST_FADE: f64 = 0.8;

const PIECES: Burst =
    Burst::new(20).radius(16.0).speed(40.0, 170.0).gravity(360.0).size(8.0, 2.0).life(1.0);
const CRACK: Sound = Sound::noise(4200.0).slide_to(1200.0).lasting(0.25);
const FLAME: Burst = Burst::new(3)
    .towards(DVec3::Z, 20.0)
    .radius(4.0)
    .speed(22.0, 48.0)
    .size(9.0, 1.0)
    .life(0.6)
    .colors(&[LEMON, GOLD, ORANGE, RED]);

/// A tree, a ruin or a lamp on the terrain. One spell destroys it.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Prop {
    /// What it is.
    kind: PropKind,
    /// A factor on its usual size.
    #[schemars(range(min = 0.1, max = 10))]
    size: f64,
}

/// A sort of prop.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PropKind {
    /// A pointed tree.
    #[default]
    Fir,
    /// A fir under snow.
    SnowyFir,
    /// A leafy tree.
    Oak,
    /// A cactus.
    Cactus,
    /// A broken column.
    Column,
    /// A bowl of fire that lights what is around it.
    Brazier,
    /// Crystals that glow in the prop's `color`.
    Crystal,
    /// Glowing toadstools. They stop nothing.
    Toadstools,
    /// Grass and flowers. They stop nothing.
    Flowers,
}

impl PropKind {
    /// Its usual height, in pixels.
    pub(super) fn height(self) -> f64 {
        match self {
            Self::Fir | Self::SnowyFir => 170.0,
            Self::Oak => 150.0,
            Self::Column => 110.0,
            Self::Cactus => 84.0,
            Self::Crystal => 64.0,
            Self::Brazier => 48.0,
            Self::Toadstools => 18.0,
            Self::Flowers => 14.0,
        }
    }

    fn piece_color(self) -> Color {
        match self {
            Self::Fir | Self::Cactus => FOREST,
            Self::Oak | Self::Flowers => GRASS,
            Self::SnowyFir | Self::Column | Self::Crystal => PAPER,
            Self::Brazier => ORANGE,
            Self::Toadstools => PINK,
        }
    }
}

impl Default for Prop {
    fn default() -> Self {
        Self::new(PropKind::default(), 1.0)
    }
}

impl Prop {
    pub(super) fn new(kind: PropKind, size: f64) -> Self {
        Self { kind, size }
    }

    /// Breaks it if a crater has taken the ground from under it.
    pub(super) fn feel_blast(&self, cx: &mut Context, centre: DVec3, radius: f64) {
        if cx.body().position().distance(centre) < radius {
            self.shatter(cx);
        }
    }

    fn shatter(&self, cx: &mut Context) {
        let (body, color) = (*cx.body(), self.kind.piece_color());
        let pieces = PIECES.count((body.height / 4.0) as u32).radius(body.height / 4.0);
        cx.burst(pieces.tint(color.tinted(body.color)), body.centre());
        cx.sound(CRACK);
        cx.destroy();
    }

    /// How much of it to leave out, so that it hides neither the hero nor what they aim at.
    fn fade(cx: &View, eye: DVec3) -> f64 {
        let (body, offset) = (cx.body(), cx.body().xy() - eye.truncate());
        let at_lens = 1.6 * (1.0 - offset.length() / (FADE_RANGE * body.height));
        let hero = cx.hero().and_then(|hero| cx.body_of(hero));
        let Some(hero) = hero.filter(|hero| eye.z.max(hero.top()) < body.top()) else {
            return at_lens;
        };
        let (ahead, to_hero) = (hero.xy() - eye.truncate()).normalize_and_length();
        let (along, aside) = (offset.dot(ahead), offset.perp_dot(ahead).abs());
        let inside = along.min(to_hero - along).min(CROWN * body.height - aside);
        at_lens.max(MOST_FADE * (inside / FADE_RAMP).min(1.0))
    }

    fn shine(&self, cx: &View, canvas: &mut Canvas) {
        let body = cx.body();
        match self.kind {
            PropKind::Brazier => {
                let (fire, phase) =
                    (body.position().with_z(body.top()), canvas.time() * 700.0 + body.x);
                let flicker = 1.0 + 0.08 * dsin(phase) + 0.06 * dsin(phase * 2.3);
                canvas.light(
                    fire + DVec3::Z * 12.0,
                    ORANGE.merge(GOLD, 0.4),
                    6.0 * body.height,
                    0.75 * flicker,
                );
                cx.draw_stream(canvas, &FLAME, fire, 14.0);
                canvas.reset().set_blend(Blend::Add).set_color(ORANGE).billboard(
                    "glow",
                    0,
                    fire + DVec3::Z * 8.0,
                    54.0 * flicker,
                );
            }
            PropKind::Crystal => {
                canvas.light(
                    body.position().with_z(body.top()),
                    body.color,
                    4.0 * body.height,
                    0.6,
                );
                canvas.set_blend(Blend::Add).set_alpha(0.5).set_color(body.color);
                canvas.billboard("glow", 0, body.centre(), 1.8 * body.height);
            }
            _ => {}
        }
    }
}

impl Object for Prop {
    fn setup(prop: &mut Setup) {
        prop.mask_circle(TRUNK).on_ground();
    }

    fn prepare(&self, body: &mut Body) {
        body.height = self.kind.height() * self.size;
        (body.xscale, body.yscale) = (body.xscale * self.size, body.yscale * self.size);
        match self.kind {
            PropKind::Toadstools | PropKind::Flowers => body.mask = None,
            PropKind::Crystal if body.color == Color::WHITE => body.color = AQUA,
            _ => {}
        }
    }

    fn message(&mut self, cx: &mut Context, message: &Message) {
        if message.get::<Impact>().is_some() {
            self.shatter(cx);
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let (body, camera) = (cx.body(), canvas.camera());
        canvas.nested(|canvas| self.shine(cx, canvas));
        let distance = camera.position.truncate().distance(body.xy());
        let around = Bounds::between(body.centre(), body.centre()).grown(body.height * 0.6);
        if body.height * camera.focal_length() < LEAST_SEEN * distance || !canvas.may_show(around) {
            return;
        }
        canvas.set_color(body.color).set_fade(Self::fade(cx, camera.position));
        // Sunk a little, so that no side of it floats over a slope.
        let foot = body.position() - DVec3::Z * 0.05 * body.height;
        let model = match self.kind {
            PropKind::Fir => return TreeKind::Fir.draw(canvas, foot, body.height),
            PropKind::SnowyFir => return TreeKind::SnowyFir.draw(canvas, foot, body.height),
            PropKind::Oak => return TreeKind::Oak.draw(canvas, foot, body.height),
            PropKind::Cactus => return TreeKind::Cactus.draw(canvas, foot, body.height),
            PropKind::Column => &models::COLUMN,
            PropKind::Brazier => &models::BRAZIER,
            PropKind::Crystal => &models::CRYSTAL,
            PropKind::Toadstools => &models::TOADSTOOLS,
            PropKind::Flowers => &models::FLOWERS,
        };
        canvas.set_lighting(!matches!(self.kind, PropKind::Crystal | PropKind::Toadstools));
        canvas
            .scale(DVec3::splat(body.height / self.kind.height()))
            .rotate_z(body.x * 37.0 + body.y * 17.0);
        canvas.translate(foot).model(model);
    }
}
