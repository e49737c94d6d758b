//! The assets module.
