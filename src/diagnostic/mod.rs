//! The diagnostic module.
