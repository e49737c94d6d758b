//! Each edit changes the text as a person would have.

use serde_json::{Value, json};
use zfloor::internals::editor::{Document, Edit, Piece, PieceId};
use zfloor::prelude::*;

use super::objects::{at, room};

const ROOM: &str = r##"# A yard.
title = "Yard"   # shown in menus

[legend]
"#" = { object = "brick" }
"@" = { object = "walker", name = "hero" }  # the player
"*" = [{ object = "brick" }, { object = "coin" }]

[[layer]]
map = '''
####
#@.*
####
'''

# Off the grid.
[[instance]]
object = "coin"
x     = 70   # beside the wall
y     = 5
"##;

fn paint(object: &str, x: f64, y: f64, z: f64) -> Edit {
    Edit::Paint(vec![Piece::new(object, dvec3(x, y, z))])
}

fn set(pieces: Vec<PieceId>, key: &str, value: Value) -> Edit {
    Edit::Set(
        pieces,
        key.split('.').map(Into::into).collect(),
        Some(value).filter(|v| !v.is_null()),
    )
}

/// Checks that an edit makes exactly these replacements, with either line end and with a BOM.
#[track_caller]
fn check(text: &str, edit: impl Fn(&Document) -> Edit, replacements: &[(&str, &str)]) {
    let expected = replacements.iter().fold(text.to_owned(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "{old:?}");
        text.replace(old, new)
    });
    let styles: [fn(&str) -> String; 2] =
        [str::to_owned, |text| format!("\u{feff}{}", text.replace('\n', "\r\n"))];
    for style in styles {
        let mut document = Document::new(&room(&style(text)));
        document.apply(&edit(&document)).unwrap();
        assert_eq!(document.text(), style(&expected));
        document.undo().unwrap();
        assert_eq!(document.text(), style(text));
    }
}

#[test]
fn painting_or_erasing_a_cell_changes_one_character() {
    check(ROOM, |_| paint("brick", 40.0, 24.0, 0.0), &[("#@.*", "#@#*")]);
    check(ROOM, |d| Edit::Erase(at(d, 8.0, 24.0)), &[("#@.*", ".@.*")]);
    check(ROOM, |_| paint("brick", 8.0, 24.0, 0.0), &[]);
}

#[test]
fn something_new_gets_a_legend_key_that_looks_like_it() {
    let entry = ("}]\n", "}]\n\"c\" = { object = \"coin\" }\n");
    check(ROOM, |_| paint("coin", 40.0, 24.0, 0.0), &[("#@.*", "#@c*"), entry]);
}

#[test]
fn a_stack_that_the_legend_has_is_used() {
    check(ROOM, |_| paint("coin", 8.0, 24.0, 16.0), &[("#@.*", "*@.*")]);
}

#[test]
fn a_block_at_a_new_height_starts_a_layer_that_lines_up() {
    let layer = "\n[[layer]]\nz = 16\nmap = '''\n....\n#...\n....\n'''\n\n# Off";
    check(ROOM, |_| paint("brick", 8.0, 24.0, 16.0), &[("\n# Off", layer)]);
}

#[test]
fn only_what_is_off_the_grid_becomes_an_instance() {
    let table = "y     = 5\n\n[[instance]]\nobject = \"brick\"\nx = 43\ny = 24\n";
    check(ROOM, |_| paint("brick", 43.0, 24.0, 0.0), &[("y     = 5\n", table)]);
}

#[test]
fn a_map_grows_in_every_direction_and_nothing_shifts() {
    let map = "####\n#@.*\n####\n'''\n";
    let grown = "#.....\n..####\n..#@.*\n..####\n'''\nx = -32\ny = -16\n";
    check(ROOM, |_| paint("brick", -24.0, -8.0, 0.0), &[(map, grown)]);
    let grown = "####\n#@.*\n####\n....\n.....#\n'''\n";
    check(ROOM, |_| paint("brick", 88.0, 72.0, 0.0), &[(map, grown)]);
}

#[test]
fn moving_an_instance_keeps_its_spacing_and_comments() {
    let edit = |d: &_| Edit::Move(at(d, 70.0, 5.0), dvec3(0.5, 0.0, 8.0));
    check(ROOM, edit, &[("= 70 ", "= 70.5 "), ("y     = 5\n", "y     = 5\nz = 8\n")]);
}

#[test]
fn moving_a_cell_moves_its_character() {
    check(ROOM, |d| Edit::Move(at(d, 24.0, 24.0), dvec3(16.0, 0.0, 0.0)), &[("#@.*", "#.@*")]);
}

#[test]
fn a_change_to_the_only_cell_of_an_entry_changes_the_entry() {
    let turned = ("\"hero\" }", "\"hero\", direction = 90 }");
    check(ROOM, |d| Edit::Rotate(at(d, 24.0, 24.0), 90.0), &[turned]);
    let taller = ("[{ object = \"brick\" }", "[{ object = \"brick\", height = 24 }");
    check(ROOM, |d| Edit::Heighten(at(d, 56.0, 24.0), 8.0), &[taller]);
}

#[test]
fn a_change_to_one_cell_of_many_leaves_the_others() {
    let entry = ("}]\n", "}]\n\"=\" = { object = \"brick\", height = 24 }\n");
    check(ROOM, |d| Edit::Heighten(at(d, 8.0, 24.0), 8.0), &[("#@.*", "=@.*"), entry]);
}

#[test]
fn what_stood_on_an_erased_piece_stays_where_it_was() {
    let entry =
        ("[{ object = \"brick\" }, { object = \"coin\" }]", "{ object = \"coin\", z = 16 }");
    check(ROOM, |d| Edit::Erase(at(d, 56.0, 24.0)), &[entry]);
}

#[test]
fn erasing_never_takes_a_comment_on_a_line_that_could_stay() {
    check(ROOM, |d| Edit::Erase(at(d, 24.0, 24.0)), &[("#@.*", "#..*")]);
    let table = "[[instance]]\nobject = \"coin\"\nx     = 70   # beside the wall\ny     = 5\n";
    check(ROOM, |d| Edit::Erase(at(d, 70.0, 5.0)), &[(table, "")]);
}

#[test]
fn indented_maps_and_keys_of_any_script_work() {
    let text = "[legend]\n\"❤️\" = { object = \"coin\" }\n\"é\" = { object = \"brick\" }\n\
                [[layer]]\nmap = '''\n  é❤️ é\n\n  é\n  '''";
    check(text, |_| paint("coin", 40.0, 8.0, 0.0), &[("é❤️ é", "é❤️❤️é")]);
    check(text, |_| paint("brick", 24.0, 24.0, 0.0), &[("é\n\n", "é\n  .é\n")]);
    check(text, |_| paint("brick", 8.0, 56.0, 0.0), &[("  é\n  '''", "  é\n  é...\n  '''")]);
}

#[test]
fn a_map_with_escapes_keeps_them() {
    let text =
        "[legend]\n'\\' = { object = \"brick\" }\n[[layer]]\nmap = \"\"\"\n\\\\.\\u002E\n\"\"\"\n";
    check(text, |_| paint("brick", 24.0, 8.0, 0.0), &[("\\\\.", "\\\\\\\\")]);
}

#[test]
fn a_list_between_brackets_stays_one() {
    let text = "instance = [\n  { object = \"coin\", x = 1 }, # first\n  { object = \"coin\", x = 2 } # last\n]\n";
    let added = ("2 } # last\n", "2 }, # last\n  { object = \"post\", x = 3, y = 0, z = 0 },\n");
    check(text, |_| paint("post", 3.0, 0.0, 0.0), &[added]);
    check(
        text,
        |d| Edit::Erase(at(d, 1.0, 0.0)),
        &[("  { object = \"coin\", x = 1 }, # first\n", "")],
    );
    check(
        text,
        |d| set(at(d, 1.0, 0.0), "spin.rate", json!(3)),
        &[("x = 1 }", "x = 1, spin = { rate = 3 } }")],
    );
}

#[test]
fn a_key_is_changed_in_whichever_way_it_is_written() {
    let text = "[[instance]]\nobject = \"coin\"\nspin.rate = 1 # slow\ncolour = \"red\"\n\n\
                [[instance]]\nobject = \"coin\"\nx = 9\n[instance.spin]\nrate = 2\n";
    check(text, |d| set(at(d, 0.0, 0.0), "spin.rate", json!(7)), &[("1 # slow", "7 # slow")]);
    check(text, |d| set(at(d, 0.0, 0.0), "color", json!("blue")), &[("red", "blue")]);
    check(text, |d| set(at(d, 0.0, 0.0), "color", Value::Null), &[("colour = \"red\"\n", "")]);
    check(text, |d| set(at(d, 9.0, 0.0), "value", json!(5)), &[("x = 9\n", "x = 9\nvalue = 5\n")]);
    check(
        text,
        |d| set(at(d, 9.0, 0.0), "spin.backwards", json!(true)),
        &[("= 2\n", "= 2\nbackwards = true\n")],
    );
}

#[test]
fn typed_text_stays_text() {
    let name = "a\"b\\ ''' # \"\"\" é";
    let mut document = Document::new(&room(ROOM));
    document.apply(&set(at(&document, 8.0, 8.0), "name", json!(name))).unwrap();
    assert!(room(document.text()).start(0).instance_exists(name));
}

#[test]
fn an_empty_file_can_be_built_on() {
    let mut document = Document::new(&room(""));
    document.apply(&paint("brick", 24.0, 8.0, 0.0)).unwrap();
    let expected =
        "[legend]\n\"#\" = { object = \"brick\" }\n\n[[layer]]\nx = 16\nmap = '''\n#\n'''\n";
    assert_eq!(document.text(), expected);
}

const LINKED: &str = "instance = [{ object = \"lever\", x = 1, opens = \"gate\" }, { object = \"brick\", x = 2, name = \"gate\" }]\n";

#[test]
fn a_copy_never_repeats_a_name_and_links_among_copies_follow() {
    let mut document = Document::new(&room(LINKED));
    for _ in 0..2 {
        document.apply(&Edit::Duplicate(vec![PieceId(0), PieceId(1)], DVec3::Y)).unwrap();
    }
    let word = |piece: &Piece| piece.keys.get("name").or(piece.keys.get("opens")).cloned();
    let words: Vec<_> = document.pieces().iter().filter_map(word).collect();
    assert_eq!(words, ["gate", "gate", "gate2", "gate2", "gate3", "gate3"]);
    assert_eq!(document.selection(), [PieceId(4), PieceId(5)]);
}

#[test]
fn links_follow_a_new_name_and_go_with_their_target() {
    let renamed =
        [("opens = \"gate\"", "opens = \"door\""), ("name = \"gate\"", "name = \"door\"")];
    check(LINKED, |d| set(at(d, 2.0, 0.0), "name", json!("door")), &renamed);
    let gone = (", opens = \"gate\" }, { object = \"brick\", x = 2, name = \"gate\" }", " }");
    check(LINKED, |d| Edit::Erase(at(d, 2.0, 0.0)), &[gone]);
}

#[test]
fn an_edit_that_would_break_the_room_is_refused_with_the_reason() {
    let mut document = Document::new(&room(ROOM));
    let coin = at(&document, 70.0, 5.0);
    let edits = [
        (set(coin.clone(), "value", json!(1001)), "1,000"),
        (set(coin.clone(), "name", json!("hero")), "two instances"),
        (Edit::Move(coin.clone(), DVec3::X * 1e300), "1,000,000"),
        (Edit::Move(at(&document, 8.0, 8.0), DVec3::NAN), "must be"),
    ];
    for (edit, reason) in edits {
        let refusal = document.apply(&edit).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
    assert_eq!((document.text(), document.history()), (ROOM, (false, false)));
}

#[test]
fn a_drag_is_one_step_and_leaves_no_trace_of_its_way() {
    let mut document = Document::new(&room(ROOM));
    let hero = at(&document, 24.0, 24.0);
    for by in [dvec3(-160.0, 0.0, 0.0), dvec3(3.0, 0.0, 8.0), dvec3(16.0, 0.0, 0.0)] {
        document.preview(&Edit::Move(hero.clone(), by)).unwrap();
    }
    assert_eq!(document.text(), ROOM.replace("#@.*", "#.@*"));
    assert_eq!((document.undo(), document.undo()), (Ok(true), Ok(false)));
    assert_eq!(document.text(), ROOM);
}
