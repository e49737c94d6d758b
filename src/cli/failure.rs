//! The ways in which a command ends badly, and their exit statuses.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::diagnostic::{Diagnostics, printable};

pub(super) enum Failure {
    /// Mistakes in files.
    Files(Diagnostics),
    /// Anything else that went wrong.
    Message(String),
    /// A wrong call.
    Usage(String),
    /// A check that failed, and has said so.
    Reported,
    /// Standard output could not be written.
    Output(io::Error),
}

impl Failure {
    pub fn message(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    /// For `map_err` on writing a file.
    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Message(format!("cannot write {}: {error}", path.display()))
    }

    pub fn report(self) -> ExitCode {
        match &self {
            // Whoever was reading, such as `head`, has had enough.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => tell(format_args!("error: cannot write the output: {error}")),
            Self::Message(message) | Self::Usage(message) => tell(format_args!("error: {message}")),
            Self::Files(diagnostics) => diagnostics.print(),
            Self::Reported => {}
        }
        ExitCode::from(if let Self::Usage(_) = self { 2 } else { 1 })
    }
}

/// Writes lines to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(super) fn tell(message: impl Display) {
    for line in message.to_string().lines() {
        writeln!(io::stderr(), "{}", printable(line)).ok();
    }
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::Files(diagnostics)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
