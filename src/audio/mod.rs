//! A chip-style synthesiser. Sounds and tunes are constants, and mixing them is a pure function:
//! the same calls give the same samples, and nothing here knows of a device or a clock.

mod echo;
mod mixer;
mod notation;
mod score;
mod sound;
mod tune;
mod voice;

pub use mixer::Mixer;
pub use notation::TuneError;
pub use sound::Sound;
pub use tune::{Track, Tune};
