//! Between playing and the editor, without losing work.

use std::fs;

use zfloor::internals::app::Record;
use zfloor::internals::platform::{Key, PadButton};

use super::desk::{Desk, track};

/// In the editor, with the runner raised and not saved.
fn with_unsaved_work() -> Desk {
    let mut desk = Desk::on_track(3);
    desk.tap(Key::F2).devices.tap(Key::Ctrl);
    desk.tap(Key::A).tap(Key::PageUp);
    desk
}

#[test]
fn f2_goes_to_the_editor_and_back_to_the_same_moment() {
    let mut desk = Desk::on_track(100);
    desk.hold(Key::Right, 7).tap(Key::F2).wait(5).at("Editor - A").tap(Key::F2).at("A");
    assert_eq!((desk.x(), desk.world().steps()), (7.0, 7));
    desk.tap(Key::F2)
        .save(&track("Changed", 9))
        .at("Editor - Changed")
        .tap(PadButton::Start)
        .at("Changed");
    assert_eq!(desk.x(), 0.0);
    assert_eq!(desk.tap(Key::F5).x(), 7.0);
}

#[test]
fn unsaved_edits_are_played_but_set_no_record_and_outlast_a_change_on_disk() {
    let mut desk = with_unsaved_work();
    desk.tap(Key::F2).save(&track("Theirs", 3)).at("A");
    assert!(desk.app.notices().any(|notice| notice.contains("your unsaved copy")));
    desk.hold(Key::Right, 3).tap(Key::F6);
    let world = desk.world();
    assert!(world.body_of(world.hero().unwrap()).unwrap().z > 0.0 && world.ended_at().is_some());
    assert_eq!(desk.record(), Record::default());
    assert!(desk.app.notices().any(|notice| notice.contains("Save the room first")));
}

#[test]
fn quitting_asks_about_unsaved_work_and_then_goes_on() {
    let mut desk = with_unsaved_work();
    desk.tap(Key::F2).tap(Key::Escape).tap(Key::Up).tap(Key::Enter).wait(5).at("Editor");
    assert!(desk.app.is_running());
    assert!(!desk.tap(Key::Enter).app.is_running());
    assert!(fs::read_to_string(desk.file("a.toml")).unwrap().contains("z = "));
}

#[test]
fn closing_the_window_leaves_a_recovery_copy() {
    let mut desk = with_unsaved_work();
    desk.app.finish().unwrap();
    let copy =
        desk.app.notices().find_map(|notice| notice.strip_prefix("Your unsaved edits are in "));
    assert!(fs::read_to_string(copy.unwrap()).unwrap().contains("z = "));
    assert_eq!(fs::read_to_string(desk.file("a.toml")).unwrap(), track("A", 3));
}
