//! Watching a replay.

use crate::app::Shared;
use crate::app::ui::{self, Icon};
use crate::draw::Canvas;
use crate::math::palette;
use crate::platform::{Control, Devices, Key, MouseButton, PadButton};
use crate::replay::Script;

/// Steps run in one while fast-forwarding.
const FAST: u32 = 6;
/// Steps after which the controls get out of the way of the game's HUD.
const BAR_STEPS: u32 = 180;
const HOLD: [Control; 3] =
    [Control::Key(Key::Space), Control::Pad(PadButton::South), Control::Mouse(MouseButton::Left)];
const FORWARD: [Control; 4] = [
    Control::Key(Key::Right),
    Control::Pad(PadButton::DpadRight),
    Control::Pad(PadButton::RightTrigger),
    Control::Mouse(MouseButton::Right),
];
pub const BACKWARD: [Control; 2] = [Control::Key(Key::Left), Control::Pad(PadButton::DpadLeft)];
pub const TAKE_OVER: [Control; 2] = [Control::Key(Key::Enter), Control::Pad(PadButton::North)];

/// A replay's input, and how fast it is being played.
pub struct Viewer {
    pub script: Script,
    paused: bool,
    fast: bool,
    /// Steps for which it has played undisturbed.
    undisturbed: u32,
}

impl Viewer {
    pub fn new(script: Script) -> Self {
        Self { script, paused: false, fast: false, undisturbed: 0 }
    }

    /// How many steps to run now. While it is paused, each press of forward is one.
    pub fn pace(&mut self, devices: &Devices) -> u32 {
        self.paused ^= devices.any_pressed(&HOLD);
        self.fast = !self.paused && devices.any_held(&FORWARD);
        let disturbed = self.paused || self.fast || !devices.is_quiet();
        self.undisturbed = if disturbed { 0 } else { self.undisturbed.saturating_add(1) };
        match (self.paused, self.fast) {
            (true, _) => FORWARD.iter().any(|&control| devices.repeated(control)).into(),
            (_, true) => FAST,
            _ => 1,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, shared: &Shared, step: u32, rewinding: bool) {
        if self.undisturbed > BAR_STEPS && !rewinding && step < self.script.len() {
            return;
        }
        let legend = shared.legend();
        let hints = [
            legend.either(Key::Space, PadButton::South, if self.paused { "Play" } else { "Pause" }),
            legend.either(Key::Left, PadButton::DpadLeft, "Rewind"),
            legend.either(
                Key::Right,
                PadButton::DpadRight,
                if self.paused { "One step" } else { "Fast" },
            ),
            legend.either(Key::Enter, PadButton::North, "Take over"),
            legend.pause("Menu"),
        ];
        ui::hint_bar(canvas, &hints, 1.0);
        let icon = match self {
            _ if rewinding => Icon::Rewind,
            Self { paused: true, .. } => Icon::Pause,
            _ if step >= self.script.len() => Icon::Pause,
            Self { fast: true, .. } => Icon::Fast,
            _ => Icon::Play,
        };
        super::cues::timeline(canvas, icon, step, self.script.len(), palette::GOLD);
    }
}
