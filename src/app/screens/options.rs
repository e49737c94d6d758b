//! The settings menu. Each change takes effect, and is saved, at once.

use super::rebinding::Rebinding;
use super::{Go, Screen};
use crate::app::controls::Navigation;
use crate::app::ui::{self, CENTRE, Choice, Layout, List, sounds};
use crate::app::{Level, Settings, Shared};
use crate::draw::{Align, Canvas, Font};
use crate::math::{DVec2, VIEW_HEIGHT, VIEW_WIDTH, dvec2, palette};

const SIZE: DVec2 = dvec2(320.0, 194.0);
const LAYOUT: Layout =
    Layout { corner: dvec2(CENTRE.x - 150.0, 56.0), row: dvec2(300.0, 16.0), rows: ROWS.len() };
/// The width of a value with its arrows, at the right of its row.
const VALUE_WIDTH: f64 = 104.0;
const VALUE_MIDDLE: f64 = LAYOUT.corner.x + LAYOUT.row.x - 6.0 - VALUE_WIDTH / 2.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Effects,
    Music,
    WindowScale,
    Detail,
    Shake,
    Flashes,
    InvertX,
    InvertY,
    Controls,
}

const ROWS: [(Setting, &str, &str); 9] = [
    (Setting::Effects, "Effects", "How loud jumps, shots and menus are."),
    (Setting::Music, "Music", "How loud the tunes are."),
    (Setting::WindowScale, "Window size", "You can also drag the window's edge, or maximise it."),
    (Setting::Detail, "Rendered size", "More is sharper and slower. It is fitted to the window."),
    (Setting::Shake, "Screen shake", "Whether hits and blasts shake the picture."),
    (Setting::Flashes, "Flashes", "Whether the picture flashes and flickers."),
    (Setting::InvertX, "Invert camera X", "Swaps looking left and right."),
    (Setting::InvertY, "Invert camera Y", "Swaps looking up and down."),
    (Setting::Controls, "Controls", "Choose your own keys and pad buttons."),
];

enum Value {
    Meter(u32),
    Words(String),
    None,
}

impl Setting {
    fn nudge(self, settings: &mut Settings, by: i32) {
        fn step<const LEAST: u32, const MOST: u32>(level: &mut Level<LEAST, MOST>, by: i32) {
            *level = Level::new(level.get().saturating_add_signed(by));
        }
        match self {
            Self::Effects => step(&mut settings.effects_volume, by),
            Self::Music => step(&mut settings.music_volume, by),
            Self::WindowScale => step(&mut settings.window_scale, by),
            Self::Detail => step(&mut settings.detail, by),
            Self::Shake => settings.shake ^= true,
            Self::Flashes => settings.flashes ^= true,
            Self::InvertX => settings.invert_x ^= true,
            Self::InvertY => settings.invert_y ^= true,
            Self::Controls => {}
        }
    }

    fn value(self, settings: &Settings) -> Value {
        let size = |scale| Value::Words(format!("{}x{}", VIEW_WIDTH * scale, VIEW_HEIGHT * scale));
        let switch = |on| Value::Words(if on { "On" } else { "Off" }.into());
        match self {
            Self::Effects => Value::Meter(settings.effects_volume.get()),
            Self::Music => Value::Meter(settings.music_volume.get()),
            Self::WindowScale => size(settings.window_scale.get()),
            Self::Detail => size(settings.detail.get()),
            Self::Shake => switch(settings.shake),
            Self::Flashes => switch(settings.flashes),
            Self::InvertX => switch(settings.invert_x),
            Self::InvertY => switch(settings.invert_y),
            Self::Controls => Value::None,
        }
    }
}

impl Value {
    fn draw(&self, canvas: &mut Canvas, right: DVec2) -> f64 {
        let left = right - dvec2(VALUE_WIDTH, 0.0);
        canvas.text(right, "→").set_align(Align::Left);
        match self {
            Self::Meter(level) => {
                for notch in 0..10 {
                    let min = left + dvec2(13.0 + f64::from(notch) * 8.0, 0.0);
                    canvas.set_alpha(if notch < *level { 1.0 } else { 0.25 });
                    canvas.rectangle(min, min + dvec2(6.0, 7.0));
                }
                canvas.set_alpha(1.0).text(left, "←");
            }
            Self::Words(words) => {
                canvas.text(left, "←").set_align(Align::Centre).text(left.midpoint(right), words);
            }
            Self::None => {}
        }
        VALUE_WIDTH
    }
}

/// The list of settings.
pub struct Options {
    list: List,
}

impl Options {
    pub fn new() -> Self {
        Self { list: List::new(LAYOUT, ROWS.len()) }
    }
}

impl Screen for Options {
    fn heading(&self) -> &str {
        "Settings"
    }

    fn update(&mut self, input: &Navigation, shared: &mut Shared) -> Option<Go> {
        let lower = input.clicked && input.devices.pointer().x < VALUE_MIDDLE;
        let (row, by) = match self.list.update(input, &mut shared.sounds)? {
            Choice::Back => return Some(Go::Back),
            Choice::Row(row) => (row, if lower { -1 } else { 1 }),
            Choice::Nudge(row, by) => {
                shared.sounds.push(sounds::ADJUST.transposed(by.into()));
                (row, by)
            }
        };
        let (setting, ..) = ROWS[row];
        shared.saves.change_settings(|settings| setting.nudge(settings, by));
        (setting == Setting::Controls).then(|| Go::to(Rebinding::new()))
    }

    fn draw(&self, canvas: &mut Canvas, shared: &Shared) {
        ui::dim(canvas);
        ui::dialog(canvas, SIZE, "Settings", palette::AQUA);
        let value = |row: usize| ROWS[row].0.value(&shared.saves.settings);
        self.list.draw(
            canvas,
            palette::AQUA,
            |row| ROWS[row].1,
            |canvas, row, at| value(row).draw(canvas, at),
        );
        canvas.set_font(Font::Small).set_align(Align::Centre).set_color(palette::MIST);
        canvas.text(CENTRE + dvec2(0.0, SIZE.y / 2.0 - 19.0), ROWS[self.list.selected()].2);
        let legend = shared.legend();
        ui::hint_bar(canvas, &[legend.confirm("Change"), legend.back("Back")], 1.0);
    }
}
