//! How an attempt ended, and what to do next.

use super::{Go, Screen};
use crate::app::controls::{Navigation, RETRY, REWIND};
use crate::app::ui::{self, CENTRE, Choice, Icon, Layout, List, sounds};
use crate::app::{Record, Shared};
use crate::diagnostic::grouped;
use crate::draw::{Align, Canvas, Font};
use crate::math::{DVec2, dvec2, palette, steps};
use crate::platform::Key;
use crate::room::RoomPath;
use crate::world::{self, Game};

const WIDTH: f64 = 236.0;
/// Pixels from one figure to the next.
const LINE: f64 = 15.0;
/// Steps in which the figures count up. The menu is deaf meanwhile, to a player still firing.
const COUNT_STEPS: u32 = 24;

/// An attempt that has ended.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub won: bool,
    pub steps: u32,
    pub score: u64,
    /// In seconds.
    pub par: Option<f64>,
    /// The record before it.
    pub previous: Record,
    pub aid: Option<Aid>,
}

/// Why an attempt sets no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    /// It went back in time. It still clears the room.
    Rewind,
    /// The player did not play all the way.
    Practice,
}

impl Verdict {
    /// What it adds to the player's progress.
    pub fn record(&self) -> Record {
        let counts = self.aid.is_none();
        Record {
            cleared: self.won && self.aid != Some(Aid::Practice),
            score: counts.then_some(self.score),
            steps: (counts && self.won).then_some(self.steps),
        }
    }

    fn beats(&self, measure: world::Record) -> bool {
        let (old, new) = (self.previous, self.previous.best(self.record()));
        match measure {
            world::Record::Time => new.steps != old.steps,
            world::Record::Score => new.score.unwrap_or(0) > old.score.unwrap_or(0),
        }
    }
}

/// The menu at the end of a room.
pub struct Results {
    game: Game,
    verdict: Verdict,
    items: Vec<Item>,
    list: List,
    size: DVec2,
    age: u32,
}

enum Item {
    Next(RoomPath),
    Retry,
    Rooms,
}

impl Results {
    pub fn new(game: Game, verdict: Verdict, next: Option<RoomPath>) -> Self {
        let items = match (verdict.won, next) {
            (true, Some(next)) => vec![Item::Next(next), Item::Retry, Item::Rooms],
            (true, None) => vec![Item::Rooms, Item::Retry],
            (false, _) => vec![Item::Retry, Item::Rooms],
        };
        let row = dvec2(140.0, 16.0);
        let list_height = items.len() as f64 * row.y;
        let lines = figures(&game, &verdict, 1.0).len() as f64;
        let size = dvec2(WIDTH, 54.0 + lines * LINE + list_height);
        let corner = CENTRE + dvec2(-row.x / 2.0, size.y / 2.0 - list_height - 10.0);
        let list =
            List::new(Layout { corner: corner.round(), row, rows: items.len() }, items.len());
        Self { game, verdict, items, list, size, age: 0 }
    }

    fn draw_remark(&self, canvas: &mut Canvas, at: DVec2) {
        canvas.reset().set_align(Align::Centre);
        if let Some(aid) = self.verdict.aid {
            let excuse = match aid {
                Aid::Rewind => "You turned back time, so this sets no record.",
                Aid::Practice => "This was practice, so it does not count.",
            };
            canvas.set_font(Font::Small).set_color(palette::AQUA).text(at + DVec2::Y, excuse);
        } else if self.verdict.beats(self.game.record) && self.age >= COUNT_STEPS {
            canvas.set_color(palette::LEMON).text(at, "NEW RECORD");
            for side in [-52.0, 50.0] {
                ui::icon(canvas, Icon::Star, at + dvec2(side, 3.0));
            }
        }
    }
}

/// The lines of figures, counted up to `share` of their values.
fn figures(game: &Game, verdict: &Verdict, share: f64) -> Vec<(Icon, &'static str, String)> {
    let counted = |value: f64| (value * share).round();
    let mut lines = vec![(Icon::Clock, "Time", ui::clock(counted(verdict.steps.into()) as u32))];
    if let Some(par) = verdict.par.map(steps).filter(|_| verdict.won) {
        let met = verdict.record().steps.is_some_and(|steps| steps <= par);
        lines.push((if met { Icon::Star } else { Icon::NoStar }, "Par", ui::clock(par)));
    }
    if verdict.score > 0 || game.record == world::Record::Score {
        lines.push((Icon::Coin, "Score", grouped(counted(verdict.score as f64) as u64)));
    }
    let best = match game.record {
        world::Record::Time => verdict.previous.steps.map(ui::clock),
        world::Record::Score => verdict.previous.score.map(grouped),
    };
    let label = if verdict.beats(game.record) { "Old best" } else { "Best" };
    lines.extend(best.map(|best| (Icon::Cup, label, best)));
    lines
}

impl Screen for Results {
    fn heading(&self) -> &str {
        if self.verdict.won { "Cleared" } else { "Game over" }
    }

    fn update(&mut self, input: &Navigation, shared: &mut Shared) -> Option<Go> {
        self.age = self.age.saturating_add(1);
        if self.age == COUNT_STEPS && self.verdict.beats(self.game.record) {
            shared.sounds.push(sounds::RECORD);
        }
        if input.devices.any_held(&REWIND) {
            return Some(Go::Back);
        } else if input.devices.pressed(RETRY) {
            return Some(Go::Retry);
        } else if self.age < COUNT_STEPS {
            return None;
        }
        match self.list.update(input, &mut shared.sounds)? {
            Choice::Row(row) => Some(match &self.items[row] {
                Item::Next(room) => Go::Next(room.clone()),
                Item::Retry => Go::Retry,
                Item::Rooms => Go::Rooms,
            }),
            Choice::Back => Some(Go::Rooms),
            Choice::Nudge(..) => None,
        }
    }

    fn draw(&self, canvas: &mut Canvas, shared: &Shared) {
        let color = if self.verdict.won { palette::GOLD } else { palette::RED };
        ui::dim(canvas);
        ui::dialog(canvas, self.size, self.heading(), color);
        let mut at = (CENTRE - self.size / 2.0 + dvec2(36.0, 22.0)).round();
        let share = f64::from(self.age.min(COUNT_STEPS)) / f64::from(COUNT_STEPS);
        for (icon, label, value) in figures(&self.game, &self.verdict, share) {
            ui::icon(canvas, icon, at + dvec2(0.0, 3.0));
            canvas.reset().set_color(palette::MIST).text(at + dvec2(11.0, 0.0), label);
            canvas.set_align(Align::Right).set_color(palette::PAPER);
            canvas.text(dvec2(CENTRE.x + WIDTH / 2.0 - 30.0, at.y), &value);
            at.y += LINE;
        }
        self.draw_remark(canvas, dvec2(CENTRE.x, at.y + 3.0));
        self.list.draw_plain(canvas, color, |row| match self.items[row] {
            Item::Next(_) => "Next room",
            Item::Retry => "Retry",
            Item::Rooms => "Choose a room",
        });
        let legend = shared.legend();
        let mut hints = vec![legend.confirm("Choose"), legend.rewind("Hold to rewind")];
        if !legend.on_pad() {
            hints.push(ui::Hint::new(Key::F6, "Save the attempt"));
        }
        ui::hint_bar(canvas, &hints, 1.0);
    }
}
