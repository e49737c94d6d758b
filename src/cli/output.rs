//! Checks on the files that commands are told to write.

use std::fs::{self, File};
use std::path::{self, Path};

use super::Failure;
use super::failure::tell;
use crate::room::RoomPath;

/// Finds out before the work is done, not after, that its replay could not be kept.
pub(super) fn check_replay(file: &Path) -> Result<(), Failure> {
    if !RoomPath::from_file(file).is_replay() {
        let (name, rule) =
            (file.display(), "only a name that ends in `.replay.toml` is read as a replay");
        // It might be a room.
        if file.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
            return Err(Failure::usage(format_args!("{name} is left as it is, since {rule}")));
        }
        tell(format_args!("warning: {rule}"));
    }
    let probe = || {
        if file.exists() && !file.is_file() {
            return File::options().write(true).open(file).map(drop);
        }
        let folder = path::absolute(file)?.with_file_name("");
        fs::create_dir_all(&folder)?;
        tempfile::tempfile_in(folder).map(drop)
    };
    probe().map_err(Failure::writing(file))
}

/// Keeps a slip of the hand from turning a room into a picture.
pub(super) fn check_picture(file: &Path) -> Result<(), Failure> {
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        let name = file.display();
        return Err(Failure::usage(format_args!("{name} is a room's name, not a picture's")));
    }
    Ok(())
}
