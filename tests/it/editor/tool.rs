//! The tool, by mouse and keyboard.

use rand::RngExt;
use zfloor::internals::editor::Request;
use zfloor::internals::platform::{Key, MouseButton};
use zfloor::internals::replay::Script;
use zfloor::internals::room::RoomPath;
use zfloor::prelude::*;

use super::objects::room;
use super::user::User;
use crate::support::{self, generator};

const ROOM: &str = r##"[legend]
"#" = { object = "brick" }
"@" = { object = "walker" }
"c" = { object = "coin" }
"l" = { object = "lever" }

[[layer]]
map = '''
#..c.
@....
#...l
'''
"##;

/// The middle of a cell, at a height.
fn cell(column: i32, row: i32, z: f64) -> DVec3 {
    dvec3(f64::from(column) * 16.0 + 8.0, f64::from(row) * 16.0 + 8.0, z)
}

fn user() -> User {
    let mut user = User::new(&room(ROOM));
    user.frame();
    user
}

#[test]
fn a_drag_paints_every_cell_on_its_way_and_is_undone_at_once() {
    let mut user = user();
    user.click_on("brick").drag(cell(1, 2, 0.0), cell(3, 2, 0.0));
    assert_eq!(user.text(), ROOM.replace("#...l", "####l"));
    assert_eq!(user.press(&[Key::Ctrl, Key::Z]).text(), ROOM);
    assert!(user.press(&[Key::Ctrl, Key::Y]).text().contains("####l"));
}

#[test]
fn shift_fills_a_rectangle_and_the_eraser_takes_only_what_is_alike() {
    let mut user = user();
    user.press(&[Key::T]).press(&[Key::Digit1]);
    user.hold(Key::Shift, |user| user.drag(cell(1, 0, 0.0), cell(2, 2, 0.0)));
    assert!(user.text().contains("###c.\n@##..\n###.l"), "{}", user.text());
    user.press(&[Key::X]).drag(cell(1, 0, 16.0), cell(4, 0, 16.0));
    assert!(user.text().contains("#..c.\n@##..\n"), "{}", user.text());
}

#[test]
fn a_click_on_a_face_places_against_it() {
    let mut user = user();
    user.press(&[Key::Digit1]).point_at(cell(0, 2, 16.0)).sees("brick at x 8  y 40  z 16");
    user.point_at(dvec3(8.0, 48.0, 8.0)).sees("brick at x 8  y 56  z 0").click();
    assert!(user.text().contains("#...l\n#....\n"), "{}", user.text());
}

#[test]
fn the_grid_can_be_raised_and_made_finer() {
    let mut user = user();
    user.press(&[Key::Digit1])
        .press(&[Key::PageUp])
        .press(&[Key::G])
        .point_at(dvec3(44.5, 28.5, 8.0))
        .click();
    assert!(
        user.text().ends_with("[[instance]]\nobject = \"brick\"\nx = 44\ny = 28\nz = 8\n"),
        "{}",
        user.text()
    );
}

#[test]
fn both_of_two_blocks_at_one_place_can_be_picked_from_above() {
    let mut user = User::new(&room(&format!("{ROOM}[[layer]]\nz = 32\nmap = '#'")));
    user.press(&[Key::T]).point_at(cell(0, 0, 32.0));
    assert_eq!(user.click().selected(), [cell(0, 0, 32.0)]);
    assert_eq!(user.press(&[Key::Tab]).selected(), [cell(0, 0, 0.0)]);
    user.press(&[Key::Escape]).press(&[Key::H]);
    assert_eq!(user.click().selected(), [cell(0, 0, 0.0)]);
}

#[test]
fn a_selection_is_dragged_nudged_raised_and_copied() {
    let mut user = user();
    user.press(&[Key::T]).drag(cell(3, 0, 8.0), cell(2, 1, 8.0));
    assert_eq!(user.selected(), [cell(2, 1, 0.0)]);
    user.hold(Key::Shift, |user| user.point_at(cell(0, 0, 16.0)).click());
    user.press(&[Key::Right]).press(&[Key::PageUp]).press(&[Key::Ctrl, Key::D]);
    let mut copies = user.selected();
    copies.sort_by(|a, b| a.x.total_cmp(&b.x));
    assert_eq!(copies, [cell(4, 0, 8.0), cell(6, 1, 8.0)]);
    assert_eq!(user.press(&[Key::Delete]).editor.document().pieces().len(), 5);
}

#[test]
fn a_rectangle_selects_many_and_they_turn_together() {
    let mut user = user();
    user.press(&[Key::T]).drag(dvec3(-6.0, -6.0, 8.0), dvec3(20.0, 50.0, 8.0)).sees("3 selected");
    assert!(user.press(&[Key::R]).text().contains("....c.\n#@#...\n.....l"), "{}", user.text());
}

#[test]
fn the_form_has_each_propertys_help_and_range_and_holds_to_it() {
    let mut user = user();
    user.point_at(cell(3, 0, 4.0)).click().point_at_words("value");
    user.sees("Points it is worth.").sees("from 0 to 1,000");
    assert_eq!(user.click().enter("2000").sees("must be").text(), ROOM);
    user.press(&[Key::Backspace]).press(&[Key::Enter]).click_on("spin.backwards");
    assert!(
        user.text().contains("\"coin\", value = 200, spin = { backwards = true } }"),
        "{}",
        user.text()
    );
}

#[test]
fn something_with_no_mask_is_picked_by_its_marker_and_linked_by_a_click() {
    let mut user = user();
    user.press(&[Key::T])
        .point_at(cell(4, 2, 8.0))
        .click()
        .click_on("opens")
        .point_at(cell(3, 0, 8.0))
        .click();
    let linked = ROOM
        .replace("\"coin\"", "\"coin\", name = \"coin\"")
        .replace("\"lever\"", "\"lever\", opens = \"coin\"");
    assert_eq!(user.text(), linked);
}

#[test]
fn the_last_attempt_is_played_again_after_every_edit() {
    let (mut user, mut script) = (user(), Script::default());
    script.push(Input::default(), 28);
    let mut right = Input::default();
    right.buttons.set(Button::Right, true);
    script.push(right, 200);
    user.editor.set_attempt(0, &script);
    user.sees("Your last run wins in 2.0 s");
    user.press(&[Key::T])
        .press(&[Key::Digit1])
        .point_at(cell(2, 1, 0.0))
        .click()
        .sees("ends without a win");
    user.press(&[Key::Ctrl, Key::Z]).sees("wins in 2.0 s");
}

#[test]
fn findings_appear_as_one_works() {
    let mut user = user();
    user.press(&[Key::T])
        .drag(cell(0, 1, 16.0), cell(0, 0, 16.0))
        .sees("the hero starts inside a solid");
    assert!(!user.press(&[Key::Ctrl, Key::Z]).screen().contains("inside a solid"));
}

#[test]
fn placing_the_hero_again_moves_it() {
    let mut user = user();
    user.click_on("walker").point_at(cell(2, 1, 0.0)).click();
    assert_eq!(user.text(), ROOM.replace("@....", "..@.."));
}

#[test]
fn one_key_plays_from_the_pointer() {
    let mut user = user();
    let Some(Request::Play { from: Some(from) }) =
        user.point_at(cell(0, 2, 16.0)).press(&[Key::P]).request
    else {
        panic!("{:?}", user.request);
    };
    assert!(from.abs_diff_eq(cell(0, 2, 16.0), 0.01), "{from}");
    assert_eq!(user.press(&[Key::F2]).request, Some(Request::Play { from: None }));
}

#[test]
fn a_room_of_every_game_can_be_edited_and_put_back() {
    let names = RoomPath::built_in_names();
    for game in support::registry().games() {
        let name = names.iter().find(|name| name.starts_with(game.name)).unwrap();
        let room = support::room(name);
        let mut user = User::new(&room);
        user.press(&[Key::Ctrl, Key::A]).press(&[Key::Right]);
        assert!(user.editor.has_unsaved_work(), "{name}: {}", user.screen());
        assert_eq!(user.press(&[Key::Ctrl, Key::Z]).text(), room.source().text());
    }
}

#[test]
fn whatever_is_pressed_undo_leads_back() {
    use Key::*;
    // Not S, so that nothing is saved.
    let keys = [
        V,
        B,
        X,
        I,
        T,
        H,
        G,
        F,
        R,
        D,
        A,
        Z,
        Y,
        Q,
        Tab,
        Up,
        Left,
        PageUp,
        PageDown,
        LeftBracket,
        Delete,
        Digit2,
        Digit4,
    ];
    let (mut random, mut user) = (generator(1), user());
    for _ in 0..600 {
        let devices = &mut user.devices;
        devices.move_pointer(dvec2(
            random.random_range(-5.0..485.0),
            random.random_range(16.0..275.0),
        ));
        match random.random_range(0..12) {
            0..4 => devices.set(MouseButton::Left, random.random()),
            4 => devices.set(MouseButton::Right, random.random_bool(0.2)),
            5 => devices.set([Ctrl, Shift][random.random_range(0..2)], random.random_bool(0.3)),
            6 => devices.type_char(['1', '-', '"', 'é', '['][random.random_range(0..5)]),
            7 => devices.scroll(random.random_range(-1..=1)),
            _ => devices.tap(keys[random.random_range(0..keys.len())]),
        }
        if user.frame().screen().contains("cancel") && random.random_bool(0.3) {
            user.press(&[Escape]);
        }
    }
    user.devices.set_focus(false);
    user.frame().press(&[Escape]);
    assert_ne!(user.text(), ROOM);
    for _ in 0..600 {
        if user.editor.document().history().0 {
            user.press(&[Ctrl, Z]);
        }
    }
    assert_eq!(user.text(), ROOM);
}
