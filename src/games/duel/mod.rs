//! Duel: wizards on terrain that their spells blast apart.
//!
//! The player's `wizard` and each `rival` are state machines over the same legs, staff and figure,
//! so both sides fight under the same rules.

mod figure;
mod grove;
mod hud;
mod legs;
mod model;
mod prop;
mod prop_models;
mod rival;
mod senses;
mod spell;
mod staff;
mod tune;
mod wizard;

pub use grove::Grove;
pub use prop::{Prop, PropKind};
pub use rival::{Rival, RivalState};
pub use spell::{Impact, Spell, SpellState};
pub use wizard::{Wizard, WizardState};

use crate::prelude::*;

/// A wizard's height and width, in pixels.
const HEIGHT: f64 = 64.0;
const WIDTH: u32 = 24;
/// Steps that a wizard takes to die.
const DEATH_STEPS: u32 = 70;

const GAME: Game = Game::new("duel", "Duel")
    .blurb("Outspell every rival. Rock is cover, until it is blown away.")
    .controls(&[
        (Control::Move, "walk and turn"),
        (Control::Buttons(&[Button::TurnLeft, Button::TurnRight]), "sidestep"),
        (Control::Buttons(&[Button::Fire, Button::Jump]), "cast"),
        (Control::Buttons(&[Button::ZoomIn, Button::ZoomOut]), "zoom"),
    ])
    .tune(tune::TUNE)
    .color(palette::VIOLET)
    .starter(include_str!("starter.toml"))
    .showcase(&["duel/02-standing-stones", "duel/03-red-arches", "duel/04-crystal-cave"]);

pub(super) fn register(registry: &mut Registry) {
    registry.add_game(GAME, |duel| {
        duel.add::<Wizard>("wizard").add::<Rival>("rival").add::<Spell>("spell");
        duel.add::<Prop>("prop").add::<Grove>("grove");
    });
}

/// Asks a question about whatever stops a wizard or a spell, except `own`. The dead have no mask,
/// so they stop nothing.
fn with_obstacles<R>(own: Id, ask: impl FnOnce(Target) -> R) -> R {
    let all = [Target::SOLID, Target::of::<Wizard>(), Target::of::<Rival>(), Target::of::<Prop>()];
    ask(Target::any(&all).except(own))
}

/// Where spells leave a wizard, and where they are aimed at one.
fn chest(body: &Body) -> DVec3 {
    body.position() + DVec3::Z * 0.65 * body.height
}
