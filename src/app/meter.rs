//! F3's times and counts.

use std::time::{Duration, Instant};

use super::ui::{self, VIEW};
use crate::diagnostic::grouped;
use crate::draw::{Align, Canvas, Font};
use crate::math::{Color, DVec2, STEP, dvec2, lerp, palette};
use crate::raster::{Counts, Size};
use crate::world::World;

/// The weight of the newest time in each running mean.
const SMOOTHING: f64 = 0.08;
const CORNER: DVec2 = dvec2(4.0, 56.0);
const WIDTH: f64 = VIEW.x / 5.0;
const PHASES: [(&str, Color); 4] = [
    ("step", palette::LIME),
    ("draw", palette::GOLD),
    ("raster", palette::PINK),
    ("window", palette::SKY),
];

/// A part of a frame's work.
#[derive(Clone, Copy)]
pub enum Phase {
    Step,
    /// Filling the draw list.
    Draw,
    Raster,
    /// Scaling the picture and sending it to the window.
    Window,
}

/// Running means, in seconds.
#[derive(Default)]
pub struct Meter {
    phases: [f64; PHASES.len()],
    between_frames: f64,
    last_frame: Option<Instant>,
}

impl Meter {
    pub fn note(&mut self, phase: Phase, took: Duration) {
        let mean = &mut self.phases[phase as usize];
        *mean = lerp(*mean, took.as_secs_f64(), SMOOTHING);
    }

    pub fn count_frame(&mut self) {
        let now = Instant::now();
        if let Some(last) = self.last_frame.replace(now) {
            self.between_frames = lerp(self.between_frames, (now - last).as_secs_f64(), SMOOTHING);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, world: &World, size: Size, counts: Counts) {
        let (instances, awake) = world.population();
        let times = PHASES.into_iter().zip(self.phases);
        let mut lines: Vec<_> = times
            .map(|((name, color), time)| (name, format!("{:.2} ms", time * 1000.0), color))
            .collect();
        let figures = [
            ("frames/s", format!("{:.0}", 1.0 / self.between_frames.max(0.001))),
            ("picture", format!("{}x{}", size.width(), size.height())),
            ("steps", grouped(world.steps())),
            ("instances", grouped(instances)),
            ("awake", grouped(awake)),
            ("shapes", grouped(counts.shapes)),
            ("triangles", grouped(counts.triangles)),
            ("rectangles", grouped(counts.rectangles)),
            ("lights", grouped(counts.lights)),
        ];
        lines.extend(figures.map(|(name, value)| (name, value, palette::MIST)));
        let hero = world.hero().and_then(|hero| world.body_of(hero));
        let place = hero
            .into_iter()
            .flat_map(|hero| ["x", "y", "z"].into_iter().zip(hero.position().to_array()));
        lines.extend(place.map(|(axis, value)| (axis, format!("{value:.2}"), palette::PAPER)));

        let line_height = Font::Small.line_height();
        ui::card(
            canvas,
            CORNER,
            CORNER + dvec2(WIDTH, 18.0 + lines.len() as f64 * line_height),
            palette::SLATE,
        );
        self.draw_budget(canvas);
        let mut at = CORNER + dvec2(6.0, 14.0);
        for (name, value, color) in lines {
            canvas.set_font(Font::Small).set_color(color).set_align(Align::Left).text(at, name);
            canvas.set_align(Align::Right).text(at + dvec2(WIDTH - 12.0, 0.0), &value);
            at.y += line_height;
        }
    }

    /// A bar that is full when a frame takes all of its sixtieth of a second.
    fn draw_budget(&self, canvas: &mut Canvas) {
        let (mut min, max) = (CORNER + 6.0, CORNER + dvec2(WIDTH - 6.0, 10.0));
        let width = max.x - min.x;
        canvas.set_color(palette::DUSK).rectangle(min, max);
        for ((_, color), time) in PHASES.into_iter().zip(self.phases) {
            let end = max.with_x((min.x + time / STEP * width).min(max.x));
            canvas.set_color(color).rectangle(min, end);
            min.x = end.x;
        }
    }
}
