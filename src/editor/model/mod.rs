//! What is being edited, apart from how it is shown. The document is the room's text.
//!
//! An [`Edit`] says what should become of some instances. `draft` finds each a place in a map or
//! among the `[[instance]]`s, `legend` finds the characters, and `rewrite` changes the text as little
//! as it can. The new text is then loaded as any room is, so what is shown is what will be saved, and
//! an edit that would break the room is refused.

mod document;
mod draft;
mod edit;
mod file;
mod labels;
mod legend;
mod piece;
mod plan;
mod rewrite;
mod sample;
mod sheet;

pub use document::{Document, Refusal};
pub use edit::Edit;
pub use file::{RoomFile, SaveError};
pub use piece::{Piece, PieceId};
pub(super) use plan::Plan;
pub(super) use rewrite::DEFAULT_CELL;
pub(super) use sample::Sample;
