//! Changing TOML without disturbing it.
//!
//! Nothing is ever written out afresh. The parser says where each key and value is, and a change is
//! a few [`Splice`]s at those places, so comments, spacing and line ends stay byte for byte.

mod lines;
mod map;
mod sequence;
mod splice;
mod tables;
mod values;

pub use lines::Text;
pub use map::{MapText, Spot};
pub use splice::{Splice, spliced};
pub use values::{Keys, merge, number, parse_value, tidy, to_json, to_keys, written};
