//! Choosing the keys and pad buttons.

use super::{Go, Screen};
use crate::app::controls::{Device, LOOK, Navigation, PAUSE};
use crate::app::ui::{self, CENTRE, Cap, Choice, Icon, Layout, Legend, List, sounds};
use crate::app::{Bindings, Shared};
use crate::draw::{Align, Canvas, Font};
use crate::math::{DVec2, dvec2, palette};
use crate::world::Button;

const SIZE: DVec2 = dvec2(320.0, 226.0);
const LAYOUT: Layout =
    Layout { corner: dvec2(CENTRE.x - 150.0, 52.0), row: dvec2(300.0, 15.0), rows: 12 };
/// Where the caps of each device start, from the right of a row.
const COLUMNS: [(f64, Device, &str); 2] =
    [(150.0, Device::Keyboard, "KEYS AND MOUSE"), (56.0, Device::Pad, "PAD")];

/// The list of the virtual pad's buttons.
pub struct Rebinding {
    list: List,
    /// The button whose new control is awaited.
    asking: Option<Button>,
}

impl Rebinding {
    pub fn new() -> Self {
        Self { list: List::new(LAYOUT, Button::ALL.len() + 1), asking: None }
    }

    fn listen(&mut self, button: Button, input: &Navigation, shared: &mut Shared) {
        let Some(&control) = input.devices.presses().first() else { return };
        let mut bound = Ok(());
        if !PAUSE.contains(&control) && control != LOOK {
            shared
                .saves
                .change_settings(|settings| bound = settings.controls.bind(button, control));
        }
        match bound {
            Ok(()) => {
                shared.sounds.push(sounds::CONFIRM);
                self.asking = None;
            }
            Err(reserved) => {
                shared.sounds.push(sounds::REFUSE);
                shared.notices.show(Icon::Warning, reserved.to_string());
            }
        }
    }
}

fn label(button: Button) -> String {
    let name = button.name().replace('_', " ");
    name[..1].to_uppercase() + &name[1..]
}

impl Screen for Rebinding {
    fn heading(&self) -> &str {
        "Rebinding"
    }

    fn update(&mut self, input: &Navigation, shared: &mut Shared) -> Option<Go> {
        if let Some(button) = self.asking {
            self.listen(button, input, shared);
            return None;
        }
        match self.list.update(input, &mut shared.sounds)? {
            Choice::Row(row) if row < Button::ALL.len() => self.asking = Some(Button::ALL[row]),
            Choice::Row(_) => {
                shared.saves.change_settings(|all| all.controls = Bindings::default())
            }
            Choice::Back => return Some(Go::Back),
            Choice::Nudge(..) => {}
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas, shared: &Shared) {
        let legend = shared.legend();
        ui::dim(canvas);
        ui::dialog(canvas, SIZE, "Controls", palette::AQUA);
        canvas.set_font(Font::Small).set_color(palette::STONE);
        for (from_right, _, heading) in COLUMNS {
            canvas.text(LAYOUT.corner + dvec2(LAYOUT.row.x - 6.0 - from_right, -10.0), heading);
        }
        let name =
            |row| Button::ALL.get(row).map_or("Reset all".to_owned(), |&button| label(button));
        self.list.draw(canvas, palette::AQUA, name, |canvas, row, at| {
            let Some(&button) = Button::ALL.get(row) else { return 0.0 };
            for (from_right, device, _) in COLUMNS {
                let caps: Vec<_> = Legend { device, ..legend }.bound(button).take(3).collect();
                Cap::draw_all(&caps, canvas, at - dvec2(from_right, 1.0));
            }
            COLUMNS[0].0
        });
        let Some(button) = self.asking else {
            return ui::hint_bar(canvas, &[legend.confirm("Change"), legend.back("Back")], 1.0);
        };
        ui::dim(canvas);
        ui::dialog(canvas, dvec2(220.0, 50.0), &label(button), palette::GOLD);
        canvas
            .set_align(Align::Centre)
            .set_color(palette::PAPER)
            .text(CENTRE, "Press a key or button");
        ui::hint_bar(canvas, &[legend.pause("Cancel")], 1.0);
    }
}
