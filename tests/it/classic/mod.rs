//! Tests of classic.
