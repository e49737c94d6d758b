//! Sends the mixer's samples to the sound device. With no device there is silence, and no message.

#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod output;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::audio::Mixer;

/// A mixer that is heard for as long as this lives.
pub(crate) struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    _output: output::Output,
}

impl Speaker {
    /// Opens the default device.
    pub fn open() -> Option<Self> {
        let (mixer, output) = output::open()?;
        Some(Self { mixer, _output: output })
    }

    /// The mixer. The device waits while it is held.
    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        lock(&self.mixer)
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}
