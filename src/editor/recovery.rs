//! The copy of unsaved work that outlives a crash or a closed window.

use std::path::PathBuf;
use std::{fs, io};

use super::Editor;
use crate::files::write_atomically;
use crate::math::STEPS_PER_SECOND;

/// Frames from one copy to the next.
const INTERVAL: u32 = 5 * STEPS_PER_SECOND;

#[derive(Default)]
pub struct Recovery {
    /// The copy that this editor has written or restored from.
    path: Option<PathBuf>,
    /// What it last wrote there.
    written: Option<String>,
    frames: u32,
}

impl Recovery {
    /// Makes a copy that has been restored the one that later work goes to.
    pub fn take_over(&mut self, copy: PathBuf) {
        self.path = Some(copy);
    }

    /// If the copy cannot be removed, it is only offered again.
    pub fn remove(&mut self) {
        std::mem::take(self).path.map(fs::remove_file);
    }

    /// Removes the copy, unless it is still the one that an earlier run left.
    pub fn withdraw(&mut self) {
        if self.written.is_some() {
            self.remove();
        }
    }
}

impl Editor {
    /// Writes any unsaved work beside the room, and says where.
    pub fn write_recovery_copy(&mut self) -> io::Result<Option<PathBuf>> {
        if !self.has_unsaved_work() {
            self.recovery.withdraw();
            return Ok(None);
        }
        let (text, Recovery { path, written, .. }) = (self.document.text(), &mut self.recovery);
        match path {
            Some(path) if path.exists() && written.as_deref() == Some(text) => {}
            Some(path) => write_atomically(path, text.as_bytes())?,
            None => *path = Some(self.file.write_recovery_copy(text)?),
        }
        *written = Some(text.to_owned());
        Ok(path.clone())
    }

    pub(super) fn keep_recovery_copy_fresh(&mut self) {
        self.recovery.frames += 1;
        if self.recovery.frames >= INTERVAL && self.gesture.is_none() && self.request.is_none() {
            self.recovery.frames = 0;
            // A failure is reported when the program ends, where it matters.
            self.write_recovery_copy().ok();
        }
    }
}
