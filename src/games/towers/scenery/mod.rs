//! What is only there to be looked at.

mod ornament;
mod weather;

pub use ornament::Ornament;
pub use weather::Weather;
