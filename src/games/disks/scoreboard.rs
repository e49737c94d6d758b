//! The range's HUD.

use super::card::{Card, Mark};
use super::gun::Gun;
use super::launcher::{RESULT, VOLLEY_GAP};
use crate::games::common::hud::{self, MARGIN};
use crate::prelude::*;

/// The top and bottom of the panel of shells.
const TOP: f64 = 244.0;
const BOTTOM: f64 = VIEW_HEIGHT as f64 - MARGIN;
/// View pixels for each marker, and the most for all of them.
const MARKER: f64 = 11.0;
const MARKERS: f64 = 220.0;
const SHELL: f64 = 8.0;
/// More shells than this are shown as a number.
const MOST_SHELLS: u32 = 8;

pub(super) fn round(canvas: &mut Canvas, round: u32, rounds: u32) {
    hud::counter(
        canvas,
        DVec2::splat(MARGIN),
        "round_flag",
        &format!("{round}/{rounds}"),
        palette::PAPER,
    );
}

/// A marker for each disk, and the hits against the quota.
pub(super) fn card(cx: &View, canvas: &mut Canvas, card: &Card) {
    let count = card.marks.len() as f64;
    let spacing = MARKER.min(MARKERS / count);
    let tally = if card.quota == 0 {
        card.hits().to_string()
    } else {
        format!("{}/{}", card.hits(), card.quota)
    };
    let markers = (count - 1.0) * spacing + MARKER;
    let width = markers + Font::Large.width(&tally) + 14.0;
    let left = ((f64::from(VIEW_WIDTH) - width) / 2.0).round();
    canvas.nested(|canvas| {
        canvas.panel(dvec2(left, MARGIN), dvec2(left + width, MARGIN + 17.0));
        for (place, mark) in (0u32..).zip(&card.marks) {
            let frame = match mark {
                Mark::Waiting => 0,
                Mark::Flying => usize::from(cx.steps() % 16 < 11),
                Mark::Hit => 2,
                Mark::Missed => 3,
            };
            canvas.sprite(
                "disk_marker",
                frame,
                dvec2(left + 9.0 + f64::from(place) * spacing, MARGIN + 8.0),
            );
        }
        canvas.set_color(if card.passes() { palette::LIME } else { palette::PAPER });
        canvas.text(dvec2(left + markers + 9.0, MARGIN + 5.0), &tally);
    });
}

pub(super) fn shells(canvas: &mut Canvas, gun: &Gun) {
    if gun.loaded > MOST_SHELLS {
        return hud::counter(
            canvas,
            dvec2(MARGIN, TOP + 3.0),
            "shell",
            &gun.shells.to_string(),
            palette::PAPER,
        );
    }
    canvas.panel(dvec2(MARGIN, TOP), dvec2(MARGIN + 9.0 + SHELL * f64::from(gun.loaded), BOTTOM));
    for shell in 0..gun.loaded {
        let at = dvec2(MARGIN + 8.0 + SHELL * f64::from(shell), TOP + 10.0);
        canvas.sprite("shell", usize::from(shell >= gun.shells), at);
    }
}

/// What the coming round asks, with `wait` seconds to its first volley.
pub(super) fn announcement(canvas: &mut Canvas, round: u32, card: &Card, wait: f64) {
    let task = match card.quota {
        0 => format!("{} disks", card.marks.len()),
        quota => format!("Hit {quota} of {}", card.marks.len()),
    };
    hud::banner(
        canvas,
        &format!("ROUND {round}"),
        &task,
        palette::GOLD,
        VOLLEY_GAP - wait,
        VOLLEY_GAP - 0.2,
    );
}

/// How the last round went, with `left` seconds still to show it.
pub(super) fn result(canvas: &mut Canvas, card: &Card, left: f64) {
    let (title, detail) = match card.bonus() {
        0 => ("PASSED", format!("{} of {} hit", card.hits(), card.marks.len())),
        bonus => ("PERFECT!", format!("Bonus {bonus}")),
    };
    hud::banner(canvas, title, &detail, palette::LIME, RESULT - left, RESULT);
}
