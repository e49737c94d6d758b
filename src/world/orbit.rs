//! The third-person camera.
