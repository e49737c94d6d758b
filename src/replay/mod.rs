//! What follows from the world being one deterministic value: a room, a seed and the input are a
//! recording, a test and a GIF; stepping back is stepping forward from a clone; and a win can be
//! searched for.

mod attempt;
mod expect;
mod file;
mod gif;
mod harness;
mod history;
mod script;
mod solver;

pub use attempt::Attempt;
pub use file::{Recording, Replay};
pub use gif::write_gif;
pub use harness::Harness;
pub use script::{MAX_STEPS, Script, ScriptError};
pub use solver::{Progress, Verdict, solve};
