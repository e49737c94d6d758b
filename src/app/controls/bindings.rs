//! Which keys and buttons hold each button of the virtual pad.

use std::collections::BTreeMap;
use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::is_reserved;
use crate::platform::{Control, Key, MouseButton, PadButton};
use crate::world::Button;

type Table = BTreeMap<Button, Vec<Control>>;

/// The controls of every button. In a file, a button that is left out keeps its usual ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Table")]
pub struct Bindings(Table);

/// A control that cannot be bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is kept for the arcade itself")]
pub struct Reserved(Control);

impl Bindings {
    /// The controls that hold `button`.
    pub fn controls(&self, button: Button) -> &[Control] {
        self.0.get(&button).map_or(&[], Vec::as_slice)
    }

    /// Makes `control` the only one for `button` on its device: keyboard, mouse or pad.
    ///
    /// A button that loses its last control there gets the replaced ones in exchange.
    pub fn bind(&mut self, button: Button, control: Control) -> Result<(), Reserved> {
        if is_reserved(control) {
            return Err(Reserved(control));
        }
        let same_device = |other: &Control| discriminant(other) == discriminant(&control);
        let own = self.0.entry(button).or_default();
        let mut replaced: Vec<_> = own.extract_if(.., |other| same_device(other)).collect();
        for controls in self.0.values_mut().filter(|controls| controls.contains(&control)) {
            controls.retain(|&other| other != control);
            if !controls.iter().any(same_device) {
                controls.append(&mut replaced);
            }
        }
        self.0.entry(button).or_default().push(control);
        Ok(())
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self(Button::ALL.iter().map(|&button| (button, usual(button))).collect())
    }
}

impl TryFrom<Table> for Bindings {
    type Error = Reserved;

    fn try_from(chosen: Table) -> Result<Self, Reserved> {
        let taken: Vec<_> = chosen.values().flatten().copied().collect();
        if let Some(&control) = taken.iter().find(|&&control| is_reserved(control)) {
            return Err(Reserved(control));
        }
        let Self(mut table) = Self::default();
        table.values_mut().for_each(|usual| usual.retain(|control| !taken.contains(control)));
        table.extend(chosen);
        Ok(Self(table))
    }
}

fn usual(button: Button) -> Vec<Control> {
    use PadButton as Pad;
    let (keys, pad): (&[Key], &[Pad]) = match button {
        Button::Left => (&[Key::Left, Key::A], &[Pad::DpadLeft]),
        Button::Right => (&[Key::Right, Key::D], &[Pad::DpadRight]),
        Button::Up => (&[Key::Up, Key::W], &[Pad::DpadUp]),
        Button::Down => (&[Key::Down, Key::S], &[Pad::DpadDown]),
        Button::Jump => (&[Key::Space], &[Pad::South]),
        Button::Fire => (&[Key::F], &[Pad::West, Pad::RightTrigger]),
        Button::Rise => (&[Key::Z, Key::Y], &[Pad::North]),
        Button::Sink => (&[Key::X], &[Pad::East]),
        Button::TurnLeft => (&[Key::Q], &[Pad::LeftShoulder]),
        Button::TurnRight => (&[Key::E], &[Pad::RightShoulder]),
        Button::Action => (&[Key::Shift], &[Pad::LeftStick]),
        Button::Alt => (&[Key::C], &[Pad::Select]),
        Button::ZoomIn => (&[Key::Plus], &[]),
        Button::ZoomOut => (&[Key::Minus], &[]),
    };
    let click = (button == Button::Fire).then_some(Control::Mouse(MouseButton::Left));
    let keys = keys.iter().copied().map(Control::Key);
    click.into_iter().chain(keys).chain(pad.iter().copied().map(Control::Pad)).collect()
}
