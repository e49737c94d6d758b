//! A file as people really save or type it gives the same world as the clean one.

use super::{parse, positions, start};

const CLEAN: &str = r##"title = "Salle d'été"
[prefab.wall]
object = "block"
height = 32
sprite = "brick"
color = "#ff0000"
[legend]
"#" = { object = "wall" }
"@" = { object = "player", name = "hero" }
"*" = [{ object = "wall" }, { object = "gem", value = 16 }]
[[layer]]
map = '''
####
#*..

#@.#
'''
[[instance]]
object = "ship"
pilot = "ai"
x = 0
"##;

#[test]
fn every_way_of_saving_a_room_gives_the_same_world() {
    let each_line = |change: fn(&str) -> String| CLEAN.lines().map(change).collect::<String>();
    let with = |from, to| CLEAN.replace(from, to);
    let variants = [
        ("CRLF", with("\n", "\r\n")),
        ("a byte order mark", format!("\u{feff}{CLEAN}")),
        ("no last line end", CLEAN.trim_end().to_owned()),
        ("trailing spaces", each_line(|line| format!("{line}  \n"))),
        ("trailing tabs and CRLF", each_line(|line| format!("{line}\t\r\n"))),
        ("indented", each_line(|line| format!("    {line}\n"))),
        ("indented by tabs", each_line(|line| format!("\t{line}\n"))),
        ("ragged", with("#*..", "#*")),
        ("spaces for dots", with("#@.#", "#@ #")),
        ("double quotes round the map", with("'''", "\"\"\"")),
        (
            "a map on one line",
            with("'''\n####\n#*..\n\n#@.#\n'''", r#####""####\n#*..\n\n#@.#""#####),
        ),
        ("an object in capitals", with("\"block\"", "\"Block\"")),
        ("a prefab in capitals", with("\"wall\"", "\"WALL\"")),
        ("a sprite's file name", with("brick", "Brick.png")),
        ("a choice in capitals", with("\"ai\"", "\"AI\"")),
        ("a colour's name", with("#ff0000", "Red")),
        ("a short colour", with("#ff0000", "#F00")),
        ("colour", with("color", "colour")),
        ("16.0", with("16", "16.0").replace("32", "32.0")),
        (
            "other spellings of numbers",
            with("16", "0x10").replace("32", "3.2e1").replace("x = 0", "x = -0.0"),
        ),
        ("a spaced header", with("[[instance]]", "[[ \"instance\" ]] # the last")),
        ("a format", format!("format = 1.0\n{CLEAN}")),
        ("a letter with an accent", with("*", "é")),
        ("a letter and its accent", with("*", "e\u{301}")),
        ("an emoji", with("*", "💎")),
        ("an emoji of two code points", with("*", "❤\u{fe0f}")),
    ];
    let clean = start(CLEAN);
    assert_eq!(positions(&clean).len(), 11);
    for (name, text) in variants {
        assert_ne!(text, CLEAN, "{name}");
        let room = parse(&text).unwrap_or_else(|errors| panic!("{name}:\n{errors}"));
        assert!(room.warnings().is_empty(), "{name}:\n{}", room.warnings());
        assert_eq!((room.start(0).hash(), room.title()), (clean.hash(), "Salle d'été"), "{name}");
    }
}

#[test]
fn a_rooms_hash_is_blind_to_line_ends_only() {
    let hash = |text: &str| parse(text).unwrap().hash();
    assert_eq!(hash(&format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"))), hash(CLEAN));
    assert_ne!(hash(&CLEAN.replace("32", "33")), hash(CLEAN));
}

#[test]
fn an_error_has_the_same_line_and_column_however_the_file_was_saved() {
    let place = |text: &str| parse(text).unwrap_err().iter().next().unwrap().line_and_column();
    let bad = CLEAN.replace('*', "é").replace("#é..", "#é?.");
    for text in [
        bad.clone(),
        bad.replace('\n', "\r\n"),
        format!("\u{feff}{bad}"),
        bad.replace("'''", "\"\"\""),
    ] {
        assert_eq!(place(&text), Some((14, 3)));
    }
    assert_eq!(place("\u{feff}seed = -1"), Some((1, 8)));
    assert_eq!(place("legend.'é' = []\n[[layer]]\nmap = \"\\u00e9\\n.?\""), Some((3, 17)));
}
