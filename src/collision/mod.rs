//! The collision module.
