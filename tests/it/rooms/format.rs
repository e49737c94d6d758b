//! What each part of a room file means.

use serde_json::json;
use zfloor::internals::room::{Room, RoomPath};
use zfloor::prelude::*;

use super::objects::{Gem, HERO_SKY, Ship, Switch};
use super::{ids, load, named, parse, positions, start, values, write};
use crate::support::project;

const LEGEND: &str = "[legend]\n'#' = { object = 'block' }\n";

#[test]
fn a_character_makes_an_instance_in_the_middle_of_its_cell() {
    let world = start(&format!(
        "{LEGEND}[[layer]]\nx = 100\ny = -50\nz = 8\ncell = 32\nmap = '''\n#.\n\n. #\n'''"
    ));
    assert_eq!(positions(&world), [[116.0, -34.0, 8.0], [180.0, 30.0, 8.0]]);
}

#[test]
fn a_legend_entry_adds_its_own_place() {
    let world =
        start("legend.g = { object = 'gem', x = 1, y = -2, z = 3 }\n[[layer]]\nz = 10\nmap = '.g'");
    assert_eq!(positions(&world), [[25.0, 6.0, 13.0]]);
}

#[test]
fn a_block_fills_its_cell_unless_it_is_given_a_scale() {
    let world = start(
        "[legend]
         a = { object = 'block', name = 'filling' }
         b = { object = 'block', name = 'scaled', xscale = 0.5 }
         c = { object = 'gem', name = 'gem' }
         [[layer]]
         cell = 48
         map = 'abc'",
    );
    let scales = ["filling", "scaled", "gem"]
        .map(|name| named(&world, name))
        .map(|body| [body.xscale, body.yscale]);
    assert_eq!(scales, [[3.0, 3.0], [0.5, 3.0], [1.0, 1.0]]);
}

#[test]
fn each_of_a_stack_stands_on_the_one_before() {
    let world = start(
        "legend.s = [{ object = 'block', height = 40 }, { object = 'gem' }, { object = 'gem', z = 2 }]
         legend.n = []
         [[layer]]
         z = 5
         map = 'ns'",
    );
    assert_eq!(positions(&world), [[24.0, 8.0, 5.0], [24.0, 8.0, 45.0], [24.0, 8.0, 55.0]]);
}

#[test]
fn only_the_indentation_of_all_layers_is_dropped() {
    let room =
        format!("{LEGEND}[[layer]]\nmap = '''\n    #\n'''\n[[layer]]\nmap = '''\n\n  #\n  '''");
    assert_eq!(positions(&start(&room)), [[40.0, 8.0, 0.0], [8.0, 24.0, 0.0]]);
}

#[test]
fn spaces_after_the_opening_quotes_make_no_row_but_a_blank_row_counts() {
    let y_of = |map: &str| positions(&start(&format!("{LEGEND}[[layer]]\nmap = {map}")))[0][1];
    assert_eq!(y_of("'''  \n#'''"), 8.0);
    assert_eq!(y_of("'''#\n'''"), 8.0);
    assert_eq!(y_of("'''\n  \n#'''"), 24.0);
    assert_eq!(y_of("'''  \n\n#'''"), 24.0);
}

#[test]
fn layers_come_before_instances_wherever_they_are_written() {
    let world = start(&format!(
        "[[instance]]\nobject = 'gem'\nx = 1\n[[layer]]\nmap = '#'\n[[instance]]\nobject = 'player'\nx = 99\n{LEGEND}"
    ));
    let names: Vec<_> = ids(&world).into_iter().filter_map(|id| world.object_name(id)).collect();
    assert_eq!(names, ["block", "gem", "player"]);
}

#[test]
fn ground_is_the_highest_solid_top_even_of_a_later_instance() {
    let world = start(
        "instance = [
           { object = 'gem', name = 'on', z = 'ground' },
           { object = 'gem', name = 'beside', x = 100, z = 'ground' },
           { object = 'wizard', name = 'by habit' },
           { object = 'wizard', name = 'told', z = 90 },
           { object = 'block', z = 30, height = 4 },
           { object = 'block' },
         ]",
    );
    let heights = ["on", "beside", "by habit", "told"].map(|name| named(&world, name).z);
    assert_eq!(heights, [34.0, 0.0, 34.0, 90.0]);
}

#[test]
fn values_merge_deeply_over_prefabs_and_defaults() {
    let world = start(
        "[prefab.ace]
         object = 'fighter'
         shield.regain = 3
         [prefab.fighter]
         object = 'ship'
         pilot = 'ai'
         height = 4
         shield = { capacity = 20, regain = 1 }
         [[instance]]
         object = 'ace'
         name = 'red'
         [look]
         [instance.hull]
         capacity = 7",
    );
    let (hull, shield) =
        (json!({ "capacity": 7, "regain": 2.0 }), json!({ "capacity": 20, "regain": 3.0 }));
    assert_eq!(values::<Ship>(&world), [json!({ "pilot": "ai", "hull": hull, "shield": shield })]);
    assert_eq!(named(&world, "red").height, 4.0);
}

#[test]
fn a_list_replaces_the_prefabs_list() {
    let world = start(
        "prefab.s = { object = 'switch', route = [1, 2, 3] }\ninstance = [{ object = 's', route = [4] }]",
    );
    assert_eq!(values::<Switch>(&world)[0]["route"], json!([4.0]));
}

#[test]
fn a_prefab_hides_the_object_of_its_name_and_may_build_on_it() {
    let world =
        start("prefab.gem = { object = 'gem', value = 7 }\ninstance = [{ object = 'gem' }]");
    assert_eq!(values::<Gem>(&world), [json!({ "value": 7 })]);
    assert!(world.prefab_values::<Gem>(&"GEM".into()).is_some());
}

#[test]
fn a_link_takes_a_name_or_a_tag_and_one_that_is_not_placed_needs_neither() {
    parse(
        "prefab.unused = { object = 'switch', opens = 'nothing' }
         instance = [
           { object = 'switch', opens = 'doors' },
           { object = 'unused', opens = 'gate' },
           { object = 'block', name = 'gate', tag = 'doors' },
         ]",
    )
    .unwrap();
}

#[test]
fn bounds_default_to_a_margin_around_everything() {
    let corners = |text: &str| {
        let bounds = start(text).room_bounds();
        [bounds.min, bounds.max].map(<[f64; 3]>::from)
    };
    assert_eq!(
        corners("instance = [{ object = 'block' }]"),
        [[-264.0, -264.0, -256.0], [264.0, 264.0, 272.0]]
    );
    assert_eq!(
        corners("bounds = { min = [1, 2, 3], max = [4, 5, 6] }"),
        [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]
    );
}

#[test]
fn the_look_is_laid_over_the_heros() {
    let world = start("look.stars = 0.25\ninstance = [{ object = 'player' }]");
    assert_eq!((world.look().sky, world.look().stars), (HERO_SKY, 0.25));
}

#[test]
fn an_empty_file_is_a_room_called_by_its_name() {
    let room = parse("").unwrap();
    assert_eq!((room.title(), room.seed(), room.par(), room.next()), ("room", None, None, None));
}

#[test]
fn next_is_a_file_beside_the_room() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (folder.path().join("1 été.toml"), folder.path().join("level 1.5.toml"));
    write(&second, "");
    for name in ["level 1.5", "level 1.5.toml"] {
        write(&first, format!("next = '{name}'"));
        assert_eq!(load(&first).unwrap().next().unwrap().file(), Some(second.as_path()));
    }
}

#[test]
fn instances_far_apart_in_a_long_file_keep_their_order_and_their_tables() {
    let instance = |index| {
        format!(
            "[[instance]]\nobject = 'ship'\nx = {index}\n[instance.hull]\ncapacity = {}\n",
            index % 500
        )
    };
    let text: String = (0..3000).map(instance).collect();
    let world = start(&text);
    assert!(
        positions(&world).iter().zip(0..).all(|(position, index)| position[0] == f64::from(index))
    );
    let capacities: Vec<_> =
        values::<Ship>(&world).iter().map(|ship| ship["hull"]["capacity"].clone()).collect();
    assert_eq!(capacities, (0..3000).map(|index| json!(index % 500)).collect::<Vec<_>>());

    let errors = parse(&format!("[look]\n{text}[look]\n")).unwrap_err();
    assert_eq!(errors.iter().next().unwrap().line_and_column(), Some((15_002, 2)));
}

/// The fixture uses every key of format 1. It must never be edited to suit a later version.
#[test]
fn a_format_1_room_and_sidecar_load_whole() {
    let path = RoomPath::from_file(project("tests/it/rooms/fixtures/format-1.toml"));
    let room = Room::load(&path, &crate::support::registry()).unwrap();
    assert!(room.warnings().is_empty(), "{}", room.warnings());
    assert_eq!((room.title(), room.seed(), room.par()), ("Format 1: é", Some(7), Some(12.5)));
    assert_eq!(room.next(), Some(&path));

    let world = room.start(7);
    assert_eq!(world.room_bounds().min, dvec3(-500.0, -500.0, -100.0));
    assert_eq!((world.look().fog, world.look().sky[1]), ([200.0, 600.0], Color::hex(0xffaa55)));
    let map = [[26.0, 6.0, 4.0], [58.0, 6.0, 4.0], [58.0, 6.0, 36.0], [27.0, 40.0, 7.0]];
    assert_eq!(positions(&world), [&map[..], &[[26.0, 6.0, 36.0], [200.0, 100.0, 0.0]]].concat());

    let body = named(&world, "everything");
    assert_eq!(
        [body.height, body.direction(), body.xscale, body.yscale, body.angle],
        [8.0, 90.0, 2.0, -1.0, 180.0]
    );
    assert_eq!((body.color, body.solid, body.visible), (Color::hex(0x008080), false, false));
    assert_eq!((body.sprite, body.mask), (world.sprite("brick"), world.sprite("pad")));
    // The sidecar's box is 6x4 pixels, and begins at its origin.
    let space = world.bounds_of(world.instance_find(Target::named("pads")).unwrap()).unwrap();
    assert_eq!([space.min, space.max], [dvec3(188.0, 100.0, 0.0), dvec3(200.0, 104.0, 8.0)]);
}
