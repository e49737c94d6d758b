//! Tests of towers.
