//! Towers.
