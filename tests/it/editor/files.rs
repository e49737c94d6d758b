//! Saving, leaving and recovering: nothing is lost without asking.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use zfloor::internals::editor::Request;
use zfloor::internals::platform::Key;
use zfloor::internals::room::{Room, RoomPath};

use super::objects::registry;
use super::user::User;

const ROOM: &str = "\u{feff}[[instance]]\r\nobject = 'walker' # me\r\nx = 0";
const THEIRS: &str = "[[instance]]\nobject = 'walker'\nx = 77\n";
const SAVE: [Key; 2] = [Key::Ctrl, Key::S];

struct Desk {
    file: PathBuf,
    _folder: TempDir,
}

impl Desk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("room.toml");
        fs::write(&file, ROOM).unwrap();
        Self { file, _folder: folder }
    }

    fn open(&self) -> User {
        User::new(&Room::load(&RoomPath::from_file(&self.file), &registry()).unwrap())
    }

    /// Opens the room, and moves its hero 16 pixels right.
    fn edit(&self) -> User {
        let mut user = self.open();
        user.press(&[Key::Ctrl, Key::A]).press(&[Key::Right]).press(&[Key::Escape]);
        user
    }

    fn read(&self) -> String {
        fs::read_to_string(&self.file).unwrap()
    }
}

fn edited() -> String {
    ROOM.replace("x = 0", "x = 16")
}

#[test]
fn saving_writes_the_edit_and_with_none_the_same_bytes() {
    let desk = Desk::new();
    desk.open().press(&SAVE).sees("Saved");
    assert_eq!(desk.read(), ROOM);
    assert!(!desk.edit().sees("not saved").press(&SAVE).editor.has_unsaved_work());
    assert_eq!(desk.read(), edited());
}

#[cfg(unix)]
#[test]
fn saving_keeps_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    fs::set_permissions(&desk.file, fs::Permissions::from_mode(0o640)).unwrap();
    desk.edit().press(&SAVE);
    assert_eq!(
        (desk.read(), fs::metadata(&desk.file).unwrap().permissions().mode() & 0o777),
        (edited(), 0o640)
    );
}

#[test]
fn a_change_on_disk_is_taken_up_when_there_is_nothing_to_lose() {
    let desk = Desk::new();
    let mut user = desk.open();
    fs::write(&desk.file, "object = ").unwrap();
    user.editor.file_changed();
    assert_eq!(user.sees("has an error").text(), ROOM);
    fs::write(&desk.file, THEIRS).unwrap();
    user.editor.file_changed();
    assert_eq!((user.text(), user.editor.has_unsaved_work()), (THEIRS, false));
}

#[test]
fn saving_over_a_change_on_disk_asks_first() {
    let desk = Desk::new();
    let mut user = desk.edit();
    fs::write(&desk.file, THEIRS).unwrap();
    user.press(&SAVE).sees("The file has changed").press(&[Key::Enter]);
    assert_eq!((desk.read(), user.text()), (THEIRS.into(), &*edited()));
    assert_eq!(user.press(&SAVE).click_on("Load it").text(), THEIRS);
    assert_eq!(user.press(&[Key::Ctrl, Key::Z]).text(), edited());
    fs::write(&desk.file, b"\xff").unwrap();
    user.press(&SAVE).click_on("Overwrite it");
    assert_eq!(desk.read(), edited());
}

#[test]
fn leaving_with_unsaved_work_asks_first() {
    let desk = Desk::new();
    assert_eq!(desk.open().press(&[Key::Escape]).request, Some(Request::Leave));
    let mut user = desk.edit();
    assert_eq!(user.press(&[Key::Escape]).click_on("Stay").request, None);
    assert_eq!(user.press(&[Key::Escape]).click_on("Discard").request, Some(Request::Leave));
    assert_eq!(desk.read(), ROOM);
    assert_eq!(
        desk.edit().press(&[Key::Escape]).press(&[Key::Enter]).request,
        Some(Request::Leave)
    );
    assert_eq!(desk.read(), edited());
}

#[test]
fn a_save_that_fails_says_so_and_does_not_leave() {
    let desk = Desk::new();
    let (mut user, folder) = (desk.edit(), desk.file.parent().unwrap());
    fs::remove_dir_all(folder).unwrap();
    fs::write(folder, "a file where the folder was").unwrap();
    assert_eq!(user.press(&[Key::Escape]).press(&[Key::Enter]).sees("Cannot save").request, None);
    fs::remove_file(folder).unwrap();
}

#[test]
fn a_recovery_copy_is_offered_and_goes_once_its_work_is_saved() {
    let desk = Desk::new();
    assert_eq!(desk.open().editor.write_recovery_copy().unwrap(), None);
    let copy = desk.edit().editor.write_recovery_copy().unwrap().unwrap();
    assert_eq!((desk.read(), fs::read_to_string(&copy).unwrap()), (ROOM.into(), edited()));

    let mut user = desk.open();
    user.click_on("Not now").press(&[Key::Ctrl, Key::A]).press(&[Key::Left]);
    let second = user.editor.write_recovery_copy().unwrap().unwrap();
    assert_ne!(second, copy);
    desk.open().click_on("Delete the copy");

    desk.open().click_on("Restore").press(&SAVE);
    assert_eq!((desk.read(), copy.exists(), second.exists()), (edited(), false, false));
}

#[test]
fn unsaved_work_is_kept_in_one_copy_for_as_long_as_it_is_unsaved() {
    let desk = Desk::new();
    let (mut user, copy) = (desk.edit(), desk.file.with_extension("toml.recovered"));
    for _ in 0..2 {
        user.press(&[Key::Ctrl, Key::A]).press(&[Key::Right]);
        (0..300).for_each(|_| _ = user.frame());
        assert_eq!(fs::read_to_string(&copy).unwrap(), user.text());
    }
    user.press(&SAVE);
    assert_eq!(fs::read_dir(desk.file.with_file_name("")).unwrap().count(), 1);
}

#[test]
fn a_room_whose_file_was_removed_is_not_left_without_asking() {
    let desk = Desk::new();
    let mut user = desk.open();
    fs::remove_file(&desk.file).unwrap();
    user.press(&[Key::Escape]).sees("Save your work?").press(&[Key::Enter]);
    assert_eq!(fs::read_to_string(&desk.file).unwrap(), ROOM);
}

#[test]
fn a_read_only_room_is_not_replaced() {
    let desk = Desk::new();
    let mut permissions = desk.file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&desk.file, permissions).unwrap();
    desk.edit().press(&SAVE).sees("read-only");
    assert_eq!(fs::read_to_string(&desk.file).unwrap(), ROOM);
}
