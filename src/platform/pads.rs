//! Gamepads, through gilrs. All that are plugged in act as one, and they may come and go.

use gilrs::{Axis, EventType, Gilrs};

use super::{Control, Devices, PadButton, Stick};

/// Every gamepad.
pub(super) struct Pads(Option<Gilrs>);

impl Pads {
    /// Starts listening. A system that cannot list its pads has none.
    pub fn open() -> Self {
        Self(gilrs::GilrsBuilder::new().with_force_feedback(false).build().ok())
    }

    /// Writes what the pads did into `devices`.
    pub fn poll(&mut self, devices: &mut Devices) {
        while let Some(event) = self.0.as_mut().and_then(Gilrs::next_event) {
            apply(event.event, devices);
        }
    }
}

fn apply(event: EventType, devices: &mut Devices) {
    match event {
        EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
            if let Some(button) = translate(button) {
                devices.set(button, matches!(event, EventType::ButtonPressed(..)));
            }
        }
        EventType::AxisChanged(axis, value, _) => {
            let (stick, index, sign) = match axis {
                Axis::LeftStickX => (Stick::Left, 0, 1.0),
                Axis::LeftStickY => (Stick::Left, 1, -1.0),
                Axis::RightStickX => (Stick::Right, 0, 1.0),
                Axis::RightStickY => (Stick::Right, 1, -1.0),
                _ => return,
            };
            let mut lean = devices.stick(stick);
            lean[index] = sign * f64::from(value);
            devices.lean(stick, lean);
        }
        // A pad that is pulled out never reports letting go.
        EventType::Disconnected => {
            devices.release_where(Control::is_pad);
            devices.lean(Stick::Left, Default::default());
            devices.lean(Stick::Right, Default::default());
        }
        _ => {}
    }
}

fn translate(button: gilrs::Button) -> Option<PadButton> {
    use gilrs::Button as Theirs;
    Some(match button {
        Theirs::South => PadButton::South,
        Theirs::East => PadButton::East,
        Theirs::West => PadButton::West,
        Theirs::North => PadButton::North,
        Theirs::DPadLeft => PadButton::DpadLeft,
        Theirs::DPadRight => PadButton::DpadRight,
        Theirs::DPadUp => PadButton::DpadUp,
        Theirs::DPadDown => PadButton::DpadDown,
        Theirs::LeftTrigger => PadButton::LeftShoulder,
        Theirs::RightTrigger => PadButton::RightShoulder,
        Theirs::LeftTrigger2 => PadButton::LeftTrigger,
        Theirs::RightTrigger2 => PadButton::RightTrigger,
        Theirs::LeftThumb => PadButton::LeftStick,
        Theirs::RightThumb => PadButton::RightStick,
        Theirs::Select => PadButton::Select,
        Theirs::Start => PadButton::Start,
        _ => return None,
    })
}
