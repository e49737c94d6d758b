//! The terrain module.
