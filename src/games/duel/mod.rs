//! Duel.
