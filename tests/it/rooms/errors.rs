//! The text of every error and warning. After a deliberate change, run with `INSTA_UPDATE=always`.

use insta::assert_snapshot;

use super::{load, parse, write};

/// All that is said about each room.
fn findings(rooms: &[&str]) -> String {
    let said = rooms.iter().map(|text| {
        let found = parse(text).map_or_else(|errors| errors, |room| room.warnings().clone());
        assert!(!found.is_empty(), "nothing is said about:\n{text}");
        found.to_string()
    });
    said.collect::<Vec<_>>().join("\n\n==========\n\n")
}

/// Compares what is said about the rooms with the snapshot called `name`.
#[track_caller]
fn compare(name: &str, rooms: &[&str]) {
    assert_snapshot!(name, findings(rooms));
}

#[test]
fn misspelt_names() {
    compare(
        "misspelt_names",
        &[r#"titel = "Typos"
[look]
fogg = [1, 2]
horizon = "hils"
sky = ["c_blue", "ff8800"]
[prefab.wall]
object = "obj_block"
[[instances]]
[[instance]]
object = "wal"
[[instance]]
object = "block"
name = "gate"
image_xscale = 2
image_blend = "red"
sprite_index = "brick"
sprite = "spr_brick"
mask = "no such picture"
Height = 3
speed = 4
z = "grund"
[[instance]]
object = "switch"
opens = "gaet"
calls = ["wall", "shpi"]
presses = 3
[[instance]]
object = "ship"
pilot = "robot"
shield = { capcity = 5 }
regain = 1
wings = 2
[[instance]]
objet = "gem"
[[instance]]
object = "ｇｅｍ"
[[instance]]
x = 1
"#],
    );
}

#[test]
fn wrong_values() {
    compare(
        "wrong_values",
        &[r##"seed = -1
par = "12,5"
bounds = { min = [0, 9, 0], max = [1, 1, 1] }
[look]
fog = [1, 2, 3]
sky = ["#12", 7]
title = "Too late"
[layer]
cell = 0
[[instance]]
object = "gem"
value = 1.5
x = nan
y = -inf
z = 1e7
height = 99999999999999999999
name = 7
solid = 1
color = "red"
colour = "blue"
[[instance]]
object = "ship"
shield = true
hull = { capacity = 501 }
tag = 2024-01-01
[[instance]]
object = "switch"
calls = "gem"
[[instance]]
object = 3
"##],
    );
}

#[test]
fn mistakes_in_maps() {
    compare(
        "mistakes_in_maps",
        &["[legend]
# = { object = 'block' }
'@' = { object = 'player', name = 'hero' }
g = 'gem'
ab = { object = 'gem' }
'.' = { object = 'block' }
[[layer]]
map = '''
##?#G
@g\t.?
.\u{a0}.@
'''
[[instance]]
object = 'gem'
name = 'one'
[[instance]]
object = 'gem'
name = 'one'
"],
    );
}

#[test]
fn mistakes_in_prefabs() {
    compare(
        "mistakes_in_prefabs",
        &[
            "prefab.a.object = 'b'\nprefab.b.object = 'c'\nprefab.c.object = 'a'\ninstance = [{ object = 'a' }]",
            "prefab.wall.object = 'block'\nprefab.Wall.object = 'block'",
            "[prefab]\nobject = 'block'",
            "prefab.p = { object = 'gem', value = -1 }\ninstance = [{ object = 'p' }, { object = 'p' }]",
        ],
    );
}

#[test]
fn slips_of_syntax() {
    compare(
        "slips_of_syntax",
        &[
            "par = 1,5\n[legend]\ng = { object = 'gem', x = 1,5, y = 2 }\n@ = { object = 'player' }",
            "[[instance]]\nobject = block\ncolor = #ff0000\nsolid = True\nx = .5\ny = 16px\nz = NaN\nangle =\nheigth = 1",
            "[[instance]]\nobject = “gem”\nx\u{a0}= 1\ny = \u{2212}4\nz = 1,000",
            "title = \"Unfinished\nseed = 1\nseed = 2\nnext = \"C:\\rooms\\q\"",
            "[legend]\ng = { object = 'gem'\nb = { object = 'block' }",
            "[look]\nsky = [#123456, #abcdef]",
            "[[layer]]\nmap = '''\n####\n",
            "[[instance]]\nobject: 'gem'",
            "[instance]\nobject = 'gem'\n[instance]\nobject = 'gem'",
            "```toml\n<<<<<<< HEAD\nseed = 1",
            "[[layer]]\nmap = '''\nbb\n[[layer]]\nmap = '''\nb\n'''",
            "title = 'Old Mac'\rseed = 1\r",
        ],
    );
}

#[test]
fn files_of_another_sort() {
    compare(
        "files_of_another_sort",
        &[
            "format = 2\nsomething = 'new'",
            "format = 'one'",
            "room = 'level.toml'",
            "next = 'nowhere'",
            "instance = [{ object = 'gem' }]\n[[instance]]\nobject = 'gem'",
        ],
    );
}

#[test]
fn probable_mistakes_are_warnings() {
    let rooms = [
        "legend.b = { object = 'block' }\nlegend.u = { object = 'gem' }\n[[layer]]\nmap = 'b'",
        "legend.b = { object = 'block' }\nlegend.p = { object = 'player' }\n[[layer]]\nmap = 'bb'\n[[layer]]\nmap = '.p'",
        "legend.p = { object = 'player' }\n[[layer]]\nmap = '''\np\n'''\n[[layer]]\nmap = '''\n  .\n'''",
        "bounds = { min = [0, 0, 0], max = [9, 9, 9] }\n[[instance]]\nobject = 'player'\nx = 50",
        "legend.p = { object = 'player' }\n[[layer]]\nmap = 'p..p'",
    ];
    assert!(rooms.iter().all(|room| parse(room).is_ok()));
    compare("probable_mistakes_are_warnings", &rooms);
}

#[test]
fn a_long_line_is_cut_around_its_mark() {
    let dots = ".".repeat(5000);
    compare(
        "a_long_line_is_cut_around_its_mark",
        &[&format!("[[layer]]\nmap = '{dots}?{dots}'\n{} = 1", "k".repeat(5000))],
    );
}

#[test]
fn control_characters_never_come_out_raw() {
    let rooms = [
        "title = 'a\x1b[2Jb'",
        "\"\\u001b]0;title\\u0007\" = 1",
        "instance = [{ object = \"\\u009b31m\\n\\r\\u202e\", color = \"\\b\\u007f\", sprite = \"\\u001b\" }]",
        "layer = [{ map = \"\\u001b\\u0085\" }] # \u{9b}\u{202e}",
        "next = \"\\u001b[1m\"\nprefab.\"\\u001b\".object = \"\\u001b\"",
        "\0\x01\x02\r\x7f",
    ];
    let said = findings(&rooms);
    let raw: String =
        said.chars().filter(|&c| (c.is_control() && c != '\n') || c == '\u{202e}').collect();
    assert_eq!(raw, "");
    assert!(said.contains("a␛[2Jb"), "{said}");
}

#[test]
fn a_file_that_is_not_utf_8_is_marked_at_its_first_bad_byte() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.toml");
    let latin_1 = b"seed = 1\ntitle = '\xe9t\xe9'".to_vec();
    let utf_16 = "\u{feff}seed = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, place) in [(latin_1, (2, 10)), (utf_16, (1, 1))] {
        write(&path, bytes);
        let errors = load(&path).unwrap_err();
        let error = errors.iter().next().unwrap();
        assert_eq!(
            (error.message(), error.line_and_column()),
            ("the file is not UTF-8 text", Some(place))
        );
    }
}

#[test]
fn a_misspelt_next_or_file_name_suggests_the_neighbour() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("02-bridges.toml"), "");
    write(&folder.path().join("01.toml"), "next = '02-brigdes'");
    let advice = |name| {
        load(&folder.path().join(name))
            .unwrap_err()
            .iter()
            .next()
            .unwrap()
            .advice()
            .unwrap()
            .to_owned()
    };
    assert_eq!(advice("01.toml"), "did you mean `02-bridges`?");
    assert!(advice("02-bridge.toml").ends_with("02-bridges.toml`?"));
}
