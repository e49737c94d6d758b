//! Terrain, and the duel that is fought on it.

mod field;
