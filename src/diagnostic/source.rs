//! A file's text, under the name that messages call it by.

use std::fmt;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::{Diagnostic, Diagnostics, Severity};

/// The largest text file that is read.
pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;

/// A range of bytes in a [`Source`].
pub type Span = Range<usize>;

/// The text of a file, exactly as saved: a byte order mark and line ends are kept. Cheap to clone.
#[derive(Clone)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
}

impl Source {
    /// Text that messages will call `name`.
    pub fn new(name: impl Into<Arc<str>>, text: impl Into<Arc<str>>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Reads a UTF-8 file of at most 16 MiB.
    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let limit = MAX_FILE_BYTES as u64 + 1;
        match File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)) {
            Ok(_) => Self::from_bytes(&name, &bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(Diagnostic::about_file(&name, "there is no such file").into())
            }
            Err(error) => {
                Err(Diagnostic::about_file(&name, format!("cannot read the file: {error}")).into())
            }
        }
    }

    /// The text of a UTF-8 file of at most 16 MiB.
    pub(crate) fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        check_size(name, bytes.len())?;
        let text = str::from_utf8(bytes).map_err(|error| {
            let at = error.valid_up_to();
            let line = bytes[at..].iter().take(200).take_while(|&&byte| byte != b'\n').count();
            Self::new(name, String::from_utf8_lossy(&bytes[..at + line]))
                .error(at..at + 1, "the file is not UTF-8 text")
                .help("save it again with the encoding UTF-8")
        })?;
        Ok(Self::new(name, text))
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// An error at a place in the text.
    pub(crate) fn error(&self, span: Span, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::new(Severity::Error, self, Some(span), message.as_ref())
    }

    /// A warning at a place in the text.
    pub(crate) fn warning(&self, span: Span, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, self, Some(span), message.as_ref())
    }

    /// The line around a byte, without its line end or a byte order mark.
    pub(crate) fn line_around(&self, offset: usize) -> Span {
        let at = self.text.floor_char_boundary(offset);
        let mark = if self.text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        let start = self.text[..at].rfind('\n').map_or(mark, |newline| newline + 1);
        let end = self.text[at..].find('\n').map_or(self.text.len(), |newline| at + newline);
        start..start + self.text[start..end].trim_end_matches('\r').len()
    }

    /// The line and column of a byte, both counted from 1.
    pub(crate) fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let start = self.line_around(offset).start;
        let at = self.text.floor_char_boundary(offset).max(start);
        let lines_before = self.text[..start].bytes().filter(|&byte| byte == b'\n').count();
        (lines_before + 1, self.text[start..at].chars().count() + 1)
    }
}

pub(super) fn check_size(name: &str, bytes: usize) -> Result<(), Diagnostic> {
    if bytes > MAX_FILE_BYTES {
        let message = format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(Diagnostic::about_file(name, message));
    }
    Ok(())
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name).finish()
    }
}
