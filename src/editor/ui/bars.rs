//! The toolbar along the top, and the palette along the bottom.

use super::screen::{fitted, rect};
use super::{Area, Icon, KEYS_TOP, PALETTE_TOP, Screen, TOOLBAR_END, VIEW};
use crate::draw::{Font, TextEdge};
use crate::editor::Editor;
use crate::editor::command::{Command, Tool, Way};
use crate::editor::form::about;
use crate::editor::model::Piece;
use crate::editor::palette::{PAGE, PICTURE};
use crate::editor::text::{Text, number, tidy};
use crate::math::{dvec2, palette};
use crate::raster::Rect;

/// Pixels from one brush to the next, and between groups of buttons.
const SLOT: f64 = 35.0;
const GROUP_GAP: f64 = 5.0;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Off,
    On,
    /// It has something to do that should not be forgotten.
    Due,
    Idle,
}

impl From<bool> for State {
    fn from(is_on: bool) -> Self {
        if is_on { Self::On } else { Self::Off }
    }
}

/// A row of buttons, laid from the left.
struct Toolbar<'a> {
    screen: &'a mut Screen,
    x: f64,
}

impl Toolbar<'_> {
    fn button(
        &mut self,
        icon: Icon,
        label: &str,
        command: Command,
        state: State,
        [title, tip]: [&str; 2],
    ) {
        let words = if label.is_empty() { 0.0 } else { Font::Small.width(label) + 2.0 };
        let place = rect(self.x, 1.0, 13.0 + words, TOOLBAR_END - 3.0);
        let is_over = self.screen.spot(place, command);
        let (plate, ink) = match state {
            State::On => (palette::GOLD, palette::INK),
            State::Idle => (palette::NIGHT, palette::SLATE),
            _ if is_over => (palette::SLATE, palette::PAPER),
            State::Due => (palette::DUSK, palette::GOLD),
            State::Off => (palette::DUSK, palette::PAPER),
        };
        self.screen.plate(place, plate);
        self.screen.icon(place.min + 6.0, icon, ink);
        self.screen.text(place.min + dvec2(13.0, 4.0), label, ink);
        if is_over {
            self.screen.tip(place, title, tip);
        }
        self.x = place.max.x + 1.0;
    }

    fn gap(&mut self) {
        self.x += GROUP_GAP;
    }
}

#[rustfmt::skip]
const TOOLS: [(Tool, Icon, &str, [&str; 2]); 4] = [
    (Tool::Select, Icon::Select, "Select", ["Select (V)", "Click things to change them, and drag to move them."]),
    (Tool::Place, Icon::Place, "Place", ["Place (B)", "Click the grid or a face to place the brush, and drag to paint."]),
    (Tool::Erase, Icon::Erase, "Erase", ["Erase (X)", "Click a thing, or drag over those at its height."]),
    (Tool::Pick, Icon::Pick, "Pick", ["Pick (I)", "Click a thing to place more like it, at its height."]),
];

impl Editor {
    pub(super) fn add_toolbar(&self, screen: &mut Screen) {
        add_band(screen, rect(0.0, 0.0, VIEW.x, TOOLBAR_END), Area::Other, TOOLBAR_END - 1.0);
        let bar = &mut Toolbar { screen, x: 2.0 };
        for (tool, icon, label, tip) in TOOLS {
            bar.button(icon, label, Command::Use(tool), (self.tool == tool).into(), tip);
        }
        bar.gap();
        let (can_undo, can_redo) = self.document.history();
        let usable = |can| if can { State::Off } else { State::Idle };
        bar.button(Icon::Undo, "", Command::Undo, usable(can_undo), ["Undo (Ctrl+Z)", ""]);
        bar.button(Icon::Redo, "", Command::Redo, usable(can_redo), ["Redo (Ctrl+Y)", ""]);
        bar.gap();
        self.add_grid_buttons(bar);
        bar.x = VIEW.x - 85.0;
        let saving = if self.has_unsaved_work() { State::Due } else { State::Off };
        bar.button(
            Icon::Save,
            "Save",
            Command::Save,
            saving,
            ["Save (Ctrl+S)", &self.file.path().to_string_lossy()],
        );
        bar.button(
            Icon::Play,
            "Play",
            Command::Play,
            State::Off,
            ["Play (F2)", "F2 comes back. P plays from the pointer."],
        );
        bar.button(Icon::Help, "", Command::Help, State::Off, ["All the keys (F1)", ""]);
    }

    fn add_grid_buttons(&self, bar: &mut Toolbar) {
        let about_level = "The height that you place things at.";
        bar.button(
            Icon::Down,
            "",
            Command::Level(Way::Less),
            State::Off,
            ["Lower the grid (PgDn)", about_level],
        );
        let level = fitted(&format!("z {}", tidy(self.grid.level)), 28.0);
        bar.screen.text(
            dvec2(bar.x + 15.0 - Font::Small.width(&level) / 2.0, 5.0),
            &level,
            palette::PAPER,
        );
        bar.x += 30.0;
        bar.button(
            Icon::Up,
            "",
            Command::Level(Way::More),
            State::Off,
            ["Raise the grid (PgUp)", about_level],
        );
        let tip = ["Hide above (H)", "Hides what is higher than one block on the grid."];
        bar.button(Icon::Ceiling, "Cut", Command::HideAbove, self.grid.hides_above.into(), tip);
        bar.gap();
        let tip = ["Top view (T)", "Looks straight down, with the map as it is written."];
        bar.button(Icon::Overhead, "Top", Command::Overhead, self.eye.is_overhead.into(), tip);
        let tip = [
            "Snap (G)",
            "To cells, quarter cells or pixels. What is off the cells is saved as an [[instance]].",
        ];
        bar.button(
            Icon::Snap,
            &fitted(&self.grid.step().to_string(), 20.0),
            Command::Snap,
            State::Off,
            tip,
        );
    }

    pub(super) fn add_palette(&self, screen: &mut Screen) {
        add_band(
            screen,
            rect(0.0, PALETTE_TOP, VIEW.x, KEYS_TOP - PALETTE_TOP),
            Area::Palette,
            PALETTE_TOP,
        );
        let left = ((VIEW.x - SLOT * PAGE as f64) / 2.0).ceil();
        for (index, brush) in self.palette.page() {
            let place =
                rect(left + (index % PAGE) as f64 * SLOT, PALETTE_TOP + 2.0, SLOT - 1.0, 27.0);
            self.add_brush(screen, place, index, brush);
        }
        let ends = [(Way::Less, Icon::Left, 1.0), (Way::More, Icon::Right, VIEW.x - left + 1.0)];
        for (way, icon, x) in ends.into_iter().filter(|_| self.palette.pages() > 1) {
            let place = rect(x, PALETTE_TOP + 2.0, left - 2.0, 27.0);
            let is_over = screen.spot(place, Command::Page(way));
            screen.plate(place, if is_over { palette::SLATE } else { palette::DUSK });
            screen.icon(place.min.midpoint(place.max), icon, palette::PAPER);
            if is_over {
                screen.tip(
                    place,
                    format!("Page {} of {}", self.palette.page + 1, self.palette.pages()),
                    "",
                );
            }
        }
    }

    fn add_brush(&self, screen: &mut Screen, place: Rect, index: usize, brush: &Piece) {
        let is_over = screen.spot(place, Command::Brush(index));
        let is_held =
            self.brush().is_some_and(|held| held.keys == brush.keys && held.offset == brush.offset);
        let (plate, ink) = match (is_held, is_over) {
            (true, _) => (palette::GOLD, palette::INK),
            (_, true) => (palette::SLATE, palette::PAPER),
            _ => (palette::DUSK, palette::MIST),
        };
        screen.plate(place, plate);
        let picture = Rect::sized(place.min + 1.0, dvec2(PICTURE.0.into(), PICTURE.1.into()));
        screen.fill(picture, palette::DUSK);
        match self.pictures.get(&brush.keys) {
            Some(Some(texture)) => screen.picture(picture, texture),
            Some(None) => {
                screen.icon(picture.min.midpoint(picture.max), Icon::Marker, palette::ROSE)
            }
            None => {}
        }
        if index % PAGE < 9 {
            screen.lettering(
                place.min + 2.0,
                &(index % PAGE + 1).to_string(),
                palette::STONE,
                Font::Small,
                TextEdge::Shadow,
            );
        }
        // Blocks differ by their textures, so those name them best.
        let plan = self.document.plan();
        let is_plain_block = plan
            .inherited(&brush.keys)
            .1
            .is_some_and(|object| object.is_scenery() && object.name == brush.object());
        let texture =
            brush.keys.get("sprite").and_then(|name| name.as_str()).filter(|_| is_plain_block);
        let name = fitted(texture.unwrap_or(brush.object()), SLOT - 2.0);
        screen.text(
            dvec2(place.min.x + (SLOT - Font::Small.width(&name)) / 2.0, place.max.y - 7.0).floor(),
            &name,
            ink,
        );
        if is_over {
            let mut keys = brush.keys.clone();
            keys.shift_remove("object");
            keys.extend((brush.offset.z != 0.0).then(|| ("z".into(), number(brush.offset.z))));
            let text = format!("{}\n{}", Text::pairs(&keys).join(", "), about(plan, &brush.keys));
            screen.tip(place, brush.object(), text.trim());
        }
    }
}

/// A dark band across the view, with a line along the side that faces the room.
fn add_band(screen: &mut Screen, place: Rect, area: Area, edge: f64) {
    screen.cover(place, area);
    screen.fill(place, palette::NIGHT);
    screen.fill(rect(0.0, edge, VIEW.x, 1.0), palette::INK);
}
