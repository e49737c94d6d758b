use std::sync::LazyLock;

use super::sculpt::Sculpt;
use super::{Climber, may_show};
use crate::prelude::*;

/// Seconds for which their tips show before they rise.
const WARNING: f64 = 0.4;
/// Seconds that they take to rise or sink.
const SLIDE: f64 = 0.07;
/// How far into them a climber may lean unhurt, in pixels.
const MERCY: f64 = 4.0;
/// Pixels from one spike to the next, and the most along a side.
const SPACING: f64 = 8.0;
const MAX_ROW: f64 = 16.0;

const SHING: Sound = Sound::noise(14_000.0).slide_to(7000.0).lasting(0.1).volume(0.16);

static SPIKE: LazyLock<Model> = LazyLock::new(|| {
    let mut spike = Model::builder();
    spike.set_steps(4).peak(palette::PAPER, [0.0, 0.0, 0.5], [3.0, 3.0, 0.5]).faceted().build()
});

/// A bed of spikes that hurts a climber. It can sink and rise in time.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Spikes {
    /// How long they stay up, in seconds.
    #[schemars(range(min = 0.1, max = 600))]
    up: f64,
    /// How long they stay down, in seconds. With 0 they never sink.
    #[schemars(range(min = 0, max = 600))]
    down: f64,
    /// How late they are, as a share of their whole round.
    #[schemars(range(min = 0, max = 1))]
    phase: f64,
}

impl Default for Spikes {
    fn default() -> Self {
        Self { up: 1.0, down: 0.0, phase: 0.0 }
    }
}

impl Spikes {
    /// Seconds since they last rose.
    fn age(&self, world: &World) -> f64 {
        let round = self.up + self.down;
        (world.seconds() - self.phase * round).rem_euclid(round)
    }

    fn is_up(&self, world: &World) -> bool {
        self.down == 0.0 || self.age(world) < self.up
    }

    /// The share of their length that shows.
    fn shown(&self, world: &World) -> f64 {
        let age = self.age(world);
        if self.down == 0.0 {
            1.0
        } else if age < self.up {
            (age.min(self.up - age) / SLIDE).min(1.0)
        } else if self.up + self.down - age < WARNING {
            0.25 + 0.06 * dsin(age * 4000.0)
        } else {
            0.0
        }
    }
}

impl Object for Spikes {
    fn setup(spikes: &mut Setup) {
        spikes.sprite("spike_bed").mask_box(16, 16).height(8.0).fills_cell();
        spikes.collides_with_object::<Climber>();
    }

    fn step(&mut self, cx: &mut Context) {
        if self.down > 0.0 && self.age(cx) < STEP {
            cx.sound(SHING);
        }
    }

    fn collision(&mut self, cx: &mut Context, other: Id) {
        let inset = dvec3(MERCY, MERCY, 0.0);
        let core = cx.bounds_of(other).map(|all| Bounds::between(all.min + inset, all.max - inset));
        if self.is_up(cx) && core.is_some_and(|core| !cx.space_free(core, cx.id())) {
            cx.with::<Climber>(other, Climber::hurt);
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let Some(bed) = cx.prism().filter(|_| may_show(cx, canvas, 0.0)) else { return };
        canvas.prism(&Prism { height: 0.5, ..bed });
        let (size, length) = (bed.scale.abs() * 16.0, self.shown(cx) * (bed.height + 2.0));
        if length == 0.0 {
            return;
        }
        let rows = (size / SPACING).round().clamp(DVec2::ONE, DVec2::splat(MAX_ROW));
        canvas.rotate_z(bed.angle).translate(bed.position);
        for (column, row) in
            (0..rows.x as u32).flat_map(|x| (0..rows.y as u32).map(move |y| (x, y)))
        {
            let at = ((dvec2(column.into(), row.into()) + 0.5) / rows - 0.5) * size;
            canvas.nested(|spike| {
                _ = spike.scale(dvec3(1.0, 1.0, length)).translate(at.extend(0.0)).model(&SPIKE)
            });
        }
    }
}
