//! Tests of arcade.
