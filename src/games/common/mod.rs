//! Common.

use crate::prelude::*;

pub(super) fn register(_registry: &mut Registry) {}
