//! The keys: those that matter now along the foot of the view, and all of them on F1.

use super::boxes::add_box;
use super::screen::rect;
use super::{Area, KEYS_TOP, Screen, VIEW};
use crate::draw::{Font, TextEdge};
use crate::editor::command::Tool;
use crate::editor::{Editor, Modal};
use crate::math::{DVec2, dvec2, palette};

/// Something to press, and what it does.
type Hint = (&'static str, &'static str);

#[rustfmt::skip]
const COLUMNS: [&[(&str, &[Hint])]; 3] = [
    &[
        ("Look", &[
            ("Right drag", "orbit"), ("Q E", "orbit"), ("Middle drag", "pan"), ("Space drag", "pan"), ("W A S D", "pan"),
            ("Wheel", "zoom"), ("+ -", "zoom"), ("T", "top view"), ("F", "frame the selection"),
        ]),
        ("Grid", &[
            ("PgUp PgDn", "raise, lower"), ("Ctrl wheel", "raise, lower"), ("H", "hide what is above"),
            ("G", "snap finer"),
        ]),
    ],
    &[
        ("Build", &[
            ("B", "place"), ("1-9", "take a brush"), ("Drag", "paint"), ("Shift drag", "fill a rectangle"),
            ("Ctrl click", "on the grid only"), ("X", "erase"), ("I", "pick a brush"),
        ]),
        ("Room", &[
            ("F2", "play, and come back"), ("P", "play from the pointer"), ("L", "hide the last run's path"),
            ("Ctrl Z", "undo"), ("Ctrl Y", "redo"), ("Ctrl S", "save"), ("Esc", "let go, then leave"),
        ]),
    ],
    &[
        ("Change", &[
            ("V", "select"), ("Shift click", "add or drop one"), ("Shift drag", "add a rectangle"),
            ("Tab", "the next one behind"), ("Ctrl A", "all that shows"), ("Drag", "move"), ("Arrows", "move a step"),
            ("Ctrl drag", "raise, lower"), ("PgUp PgDn", "or Shift ↑ ↓"), ("[ ]", "height, or Shift ← →"),
            ("R", "turn 90°"), ("Shift R", "turn 15°"), ("Ctrl D", "duplicate"), ("Del", "erase"),
        ]),
    ],
];

#[rustfmt::skip]
impl Editor {
    fn hints(&self) -> &'static [Hint] {
        match (&self.modal, self.tool) {
            (Some(Modal::Typing(typing)), _) if typing.is_link => &[
                ("Click", "the thing to link to"), ("↑ ↓", "choose a name"), ("Enter", "set"), ("Esc", "cancel"),
            ],
            (Some(Modal::Typing(_)), _) => &[
                ("Type", "a value, or nothing for the default"), ("→", "keep the text"), ("↑ ↓", "choose"),
                ("Enter", "set"), ("Esc", "cancel"),
            ],
            (_, Tool::Select) if self.document.selection().is_empty() => &[
                ("Click", "select"), ("1-9", "place"), ("Right drag", "orbit"), ("WASD", "pan"), ("Wheel", "zoom"),
                ("F2", "play"), ("P", "play from here"),
            ],
            (_, Tool::Select) => &[
                ("Drag", "move"), ("PgUp PgDn", "raise"), ("[ ]", "height"), ("R", "turn"), ("Ctrl D", "copy"),
                ("Del", "erase"), ("Tab", "behind"), ("Shift", "more"),
            ],
            (_, Tool::Place) => &[
                ("Drag", "paint"), ("Shift drag", "fill"), ("PgUp PgDn", "grid"), ("[ ]", "height"), ("R", "turn"),
                ("X", "erase"), ("Esc", "select"),
            ],
            (_, Tool::Erase) => &[
                ("Click", "erase"), ("Drag", "erase at one height"), ("Ctrl Z", "undo"), ("B", "place"), ("Esc", "select"),
            ],
            (_, Tool::Pick) => &[("Click", "take as the brush"), ("Esc", "select")],
        }
    }
}

impl Editor {
    pub(super) fn add_key_line(&self, screen: &mut Screen) {
        let band = rect(0.0, KEYS_TOP, VIEW.x, VIEW.y - KEYS_TOP);
        screen.cover(band, Area::Other);
        screen.fill(band, palette::INK);
        let mut at = dvec2(3.0, KEYS_TOP + 2.0);
        for &hint in self.hints() {
            at.x = add_hint(screen, at, hint, 0.0) + 6.0;
        }
        add_hint(screen, at.with_x(VIEW.x - 45.0), ("F1", "all keys"), 0.0);
    }
}

pub fn add_all(screen: &mut Screen) {
    const COLUMN: f64 = 150.0;
    let corner = add_box(screen, dvec2(3.0 * COLUMN + 14.0, 216.0)) + 10.0;
    for (groups, column) in COLUMNS.into_iter().zip(0u32..) {
        let mut at = corner + DVec2::X * f64::from(column) * COLUMN;
        for &(title, hints) in groups {
            screen.lettering(at, title, palette::GOLD, Font::Large, TextEdge::Shadow);
            at.y += 12.0;
            for &hint in hints {
                add_hint(screen, at, hint, 52.0);
                at.y += 11.0;
            }
            at.y += 8.0;
        }
    }
}

/// Adds a key's cap and, at least `indent` to the right, what it does. Gives the x at which that ends.
fn add_hint(screen: &mut Screen, at: DVec2, (keys, does): Hint, indent: f64) -> f64 {
    let width = Font::Small.width(keys) + 5.0;
    screen.plate(rect(at.x, at.y, width, 9.0), palette::MIST);
    screen.text(at + dvec2(3.0, 2.0), keys, palette::INK);
    screen.text(at + dvec2(indent.max(width + 3.0), 2.0), does, palette::PAPER)
}
