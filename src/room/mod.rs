//! The room module.
