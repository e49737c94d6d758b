//! What a session draws over its world.

use super::{Pilot, RETRY_STEPS, Session};
use crate::app::Shared;
use crate::app::controls::RETRY;
use crate::app::stage::cues;
use crate::app::ui::{self, Hint, Icon};
use crate::draw::Canvas;
use crate::math::palette;
use crate::platform::{Key, PadButton};

/// The last steps of the list of controls, in which it fades.
const HINT_FADE: f64 = 20.0;

impl Session {
    pub fn draw(&self, canvas: &mut Canvas, shared: &Shared) {
        let (step, legend) = (self.attempt.world().steps(), shared.legend());
        if self.rewind_held > 0 {
            cues::rewinding(canvas, self.rewind_held, shared.saves.settings.flashes);
        }
        if let Pilot::Replay(viewer) = &self.pilot {
            viewer.draw(canvas, shared, step, self.rewind_held > 0);
        } else if self.rewind_held > 0 {
            cues::timeline(canvas, Icon::Rewind, step, self.rewound_from, palette::AQUA);
            ui::hint_bar(canvas, &[legend.rewind("Let go to play on from here")], 1.0);
        } else if self.hint_steps > 0 {
            let mut hints = legend.game(&self.game());
            hints.extend([legend.rewind("Rewind"), legend.pause("Menu")]);
            ui::hint_bar(canvas, &hints, (f64::from(self.hint_steps) / HINT_FADE).min(1.0));
        }
        if let Some(held) = self.retry_held {
            cues::retrying(canvas, f64::from(held) / f64::from(RETRY_STEPS));
        }
        if let Some(errors) = &self.errors {
            let (advice, key) = match self.attempt.world().fault() {
                Some(_) => ("The room cannot go on.", Hint::new(RETRY, "Hold to retry")),
                None => (
                    "Play goes on when the file is fixed.",
                    legend.either(Key::Enter, PadButton::South, "Play the last good room"),
                ),
            };
            ui::findings(canvas, errors, advice, &[key, legend.pause("Menu")]);
        } else if self.is_held() {
            ui::badge(canvas, Icon::Pause, "PAUSED", ui::VIEW.y - 56.0, palette::MIST);
        }
    }
}
