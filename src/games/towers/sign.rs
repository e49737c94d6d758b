use std::sync::LazyLock;

use super::may_show;
use super::sculpt::Sculpt;
use crate::games::common::hud;
use crate::prelude::*;

/// The widest line, in view pixels, which fits between the gems and the clock, and the most lines shown.
const WIDTH: f64 = 288.0;
const MAX_LINES: usize = 14;
/// View pixels around the text.
const PADDING: f64 = 5.0;

const RUSTLE: Sound = Sound::triangle(880.0).notes(&[0, 5]).lasting(0.08).volume(0.5);

static POST: LazyLock<Model> = LazyLock::new(|| {
    let mut post = Model::builder();
    post.slab(palette::WOOD, [0.0, 0.0, 9.5], [0.8, 1.2, 9.5]);
    post.slab(palette::CLAY, [0.0, 0.0, 12.5], [1.1, 9.0, 5.5]).build()
});

/// A board whose text shows while a hero is near it. It is read from along its `direction`.
/// Its var `showing` says whether it is being read.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Sign {
    /// What it says.
    #[schemars(length(max = 400))]
    text: String,
    /// How near a hero must be, in pixels.
    #[schemars(range(min = 0, max = 1000))]
    range: f64,
    /// Whether its text is on show.
    #[serde(skip_deserializing)]
    showing: bool,
}

impl Default for Sign {
    fn default() -> Self {
        Self { text: String::new(), range: 48.0, showing: false }
    }
}

impl Object for Sign {
    fn setup(sign: &mut Setup) {
        sign.height(20.0);
    }

    fn end_step(&mut self, cx: &mut Context) {
        let here = cx.body().position();
        let hero = cx.hero().and_then(|hero| cx.body_of(hero)).map(Body::position);
        let is_read = hero.is_some_and(|hero| {
            hero.distance(here) < self.range
                && cx.instance_nearest(hero, Target::of::<Self>()) == Some(cx.id())
        });
        if is_read && !self.showing {
            cx.sound(RUSTLE);
        }
        self.showing = is_read;
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        if may_show(cx, canvas, 12.0) {
            canvas.shadow(cx.body().position(), 5.0);
            canvas.rotate_z(cx.body().direction()).translate(cx.body().position()).model(&POST);
            for side in [-1.2, 1.2] {
                canvas
                    .set_texture("notice", 0)
                    .wall(dvec3(side, 7.5 * side, 18.0), dvec3(side, -7.5 * side, 7.0));
            }
        }
    }

    fn draw_gui(&self, cx: &View, canvas: &mut Canvas) {
        if !self.showing || self.text.trim().is_empty() || cx.outcome() != Outcome::Playing {
            return;
        }
        let lines = Font::Large.wrap(self.text.trim(), WIDTH);
        let text = lines[..lines.len().min(MAX_LINES)].join("\n");
        let size = canvas.text_size(&text);
        let top = dvec2(f64::from(VIEW_WIDTH) / 2.0, hud::MARGIN + PADDING);
        canvas.panel(
            top - size.with_y(0.0) / 2.0 - PADDING,
            top + size.with_x(size.x / 2.0) + PADDING,
        );
        canvas.set_color(palette::PAPER).set_align(Align::Centre).text(top, &text);
    }
}
