//! Tests of duel.
