//! The duck, who is glad that the targets are made of clay, and has views on your shooting.

use crate::prelude::*;

/// Seconds that a mood lasts.
const MOOD: f64 = 1.1;
/// Where its feet are in the stand's frame: on a post of the fence.
pub(super) const PERCH: DVec3 = dvec3(104.0, -66.0, 15.0);
/// Pixels of the world, chosen so that each texel is one pixel of the view.
const WIDTH: f64 = 15.2;

const LAUGH: Sound = Sound::saw(392.0)
    .notes(&[0, -24, -2, -24, -4, -24, -7])
    .lasting(0.5)
    .hold(0.8)
    .low_pass(1800.0, 900.0)
    .volume(0.5);

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mood {
    Cheering,
    Laughing,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Mascot {
    /// Its last mood, and the time at which that began.
    mood: Option<(Mood, f64)>,
}

impl Mascot {
    pub fn react(&mut self, cx: &mut Context, mood: Mood) {
        if mood == Mood::Laughing && self.mood(cx.seconds()) != Some(mood) {
            cx.sound_everywhere(LAUGH);
        }
        self.mood = Some((mood, cx.seconds()));
    }

    fn mood(&self, now: f64) -> Option<Mood> {
        self.mood.filter(|&(_, since)| now - since < MOOD).map(|(mood, _)| mood)
    }

    /// Draws it in the stand's frame.
    pub fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let beat = cx.steps() as usize / 7 % 2;
        let frame = match (cx.outcome(), self.mood(cx.seconds())) {
            (Outcome::Won, _) | (Outcome::Playing, Some(Mood::Cheering)) => 2 + beat,
            (Outcome::Lost, _) | (_, Some(Mood::Laughing)) => 4 + beat,
            _ => usize::from(cx.steps() % 200 > 192),
        };
        let light = canvas.look().sunlight;
        canvas.set_color(light).billboard("duck", frame, PERCH + DVec3::Z * WIDTH * 0.52, WIDTH);
    }
}
