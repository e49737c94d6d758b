//! Random edits of rooms written in many styles, against a model that knows nothing of text.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use zfloor::internals::editor::{Document, Edit, Piece, PieceId};
use zfloor::prelude::*;

use super::objects::{Coin, room};
use crate::support::generator;

const EDITS: usize = 25;

const ROOMS: [&str; 5] = [
    "",
    r##"# kept: top
[prefab.pillar] # kept: prefab
object = "brick"
height = 32
[prefab.prize]
object = "coin"
x = 4
z = 2
name = "prize"

[legend]
# kept: legend
"#" = { object = "brick" }
"é" = [{ object = "pillar" }, { object = "coin", z = 4 }, { object = "coin", value = 3 }]
"@" = { object = "walker", name = "hero", y = -3 } # kept: hero
"p" = { object = "post" }
"$" = { object = "prize" }

[[layer]]
map = '''
    ##é#
    #@.é

     p$#
    '''
# kept: between
[[layer]]
z = 16
x = -16
map = '''
    #..#'''

[[instance]]
object = "brick"
x = 24
y = 8
z = 48
xscale = 2
# kept: end"##,
    r##"legend = { "#" = { object = "brick" }, o = { object = "coin", spin.rate = 2 } } # kept: a
layer = [{ cell = 32, map = "#o\n##" }, { z = 8, cell = 32, map = '.#' }]
instance = [ # kept: b
  { object = "coin", x = 1 }, { object = "post", x = 2 },
  # kept: c
  { object = "brick", x = 3, name = "b" }
  , { object = "walker", x = 4 } ]
"##,
    r##"[[instance]]
object = "coin"
spin.rate = 4
[legend."#"]
object = "brick"
# kept: stack
[[legend."*"]]
object = "brick"
[[legend."*"]]
object = "coin"
[legend."*".spin]
rate = 1
[[layer]]
cell = 32
x = 0.1
map = """   
#*#
*.*"""
[[instance]]
object = "brick"
x = 8
y = 8
[[layer]]
"##,
    "legend.\"#\".object = 'brick'\nlegend.c = { object = 'coin' }\n# kept: x\n[[layer]]\nmap = '''\n#c\n'''\n[[layer]]\nmap = ''\nz = 16",
];

/// An instance, with lengths in thousandths of a pixel.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Thing {
    object: &'static str,
    place: [i64; 2],
    /// `None` while it follows the ground.
    z: Option<i64>,
    height: i64,
    scale: [i64; 2],
    /// Its direction and its angle together, since which of them turns is the editor's choice.
    turn: i64,
    value: u32,
    is_named: bool,
}

fn fixed(length: f64) -> i64 {
    (length * 1000.0).round() as i64
}

/// What the text, loaded afresh, has in it, in the order of creation, and the z of each.
fn things(document: &Document) -> Vec<(Thing, i64)> {
    let world = room(document.text()).start(0);
    assert_eq!(world.hash(), document.room().start(0).hash());
    let mut ids: Vec<_> = world.instances(Target::ALL).collect();
    ids.sort_by_key(|id| id.number());
    let thing = |(id, piece): (Id, Piece)| {
        let body = world.body_of(id).unwrap();
        let thing = Thing {
            object: world.object_name(id).unwrap(),
            place: [body.x, body.y].map(fixed),
            z: (!piece.is_grounded).then_some(fixed(body.z)),
            height: fixed(body.height),
            scale: [body.xscale, body.yscale].map(fixed),
            turn: fixed(body.direction() + body.angle),
            value: world.get::<Coin>(id).map_or(0, |coin| coin.value),
            is_named: world.name_of(id).is_some(),
        };
        (thing, fixed(body.z))
    };
    ids.into_iter().zip(document.pieces()).map(thing).collect()
}

fn moved((thing, z): &(Thing, i64), by: DVec3) -> Thing {
    let place = [thing.place[0] + fixed(by.x), thing.place[1] + fixed(by.y)];
    Thing { place, z: if by.z == 0.0 { thing.z } else { Some(z + fixed(by.z)) }, ..thing.clone() }
}

/// Picks an edit, and does to `after` what it should do.
fn choose(
    random: &mut Xoshiro256PlusPlus,
    before: &[(Thing, i64)],
    after: &mut Vec<Thing>,
) -> Edit {
    let step = [16.0, 16.0, 32.0, 5.0][random.random_range(0..4)];
    let mut steps = |most: i32| f64::from(random.random_range(-most..=most));
    let by = dvec3(steps(2) * step, steps(2) * step, steps(1) * steps(2) * 8.0);
    let some: Vec<_> =
        (0..before.len()).filter(|_| random.random_ratio(2, before.len().max(4) as u32)).collect();
    let ids: Vec<_> = some.iter().copied().map(PieceId).collect();
    match (random.random_range(0..8), some.first()) {
        (0, Some(_)) => {
            some.iter().rev().for_each(|&index| _ = after.remove(index));
            Edit::Erase(ids)
        }
        (1 | 2, Some(_)) => {
            some.iter().for_each(|&index| after[index] = moved(&before[index], by));
            Edit::Move(ids, by)
        }
        (3, Some(_)) => {
            after.extend(some.iter().map(|&index| moved(&before[index], by)));
            Edit::Duplicate(ids, by)
        }
        (4, Some(&first)) => {
            after[first].turn = (after[first].turn + 15_000) % 360_000;
            Edit::Rotate(vec![ids[0]], 15.0)
        }
        (5, Some(&first)) => {
            after[first].height += 8000;
            Edit::Heighten(vec![ids[0]], 8.0)
        }
        (6, Some(_)) => {
            let value = Some(random.random_range(0..4)).filter(|&value| value > 0);
            let coins: Vec<_> = ids.into_iter().filter(|id| after[id.0].object == "coin").collect();
            coins.iter().for_each(|id| after[id.0].value = value.unwrap_or(0));
            Edit::Set(coins, vec!["value".into()], value.map(Into::into))
        }
        _ => {
            let (object, height) = [("brick", 16_000), ("coin", 8000)][random.random_range(0..2)];
            let position = by + dvec3(8.0, 8.0, 2.0 * f64::from(random.random_range(0..2)));
            let (place, z) = ([position.x, position.y].map(fixed), fixed(position.z));
            if before.iter().any(|(thing, at)| (thing.place, *at) == (place, z)) {
                return Edit::Paint(Vec::new());
            }
            let scale = [1000; 2];
            after.push(Thing {
                object,
                place,
                z: Some(z),
                height,
                scale,
                turn: 0,
                value: 0,
                is_named: false,
            });
            Edit::Paint(vec![Piece::new(object, position)])
        }
    }
}

fn try_edits(original: &str, seed: u64) {
    let (mut random, mut document) = (generator(seed), Document::new(&room(original)));
    let (mut texts, mut before) = (vec![original.to_owned()], things(&document));
    for _ in 0..EDITS {
        let mut expected: Vec<_> = before.iter().map(|(thing, _)| thing.clone()).collect();
        let edit = choose(&mut random, &before, &mut expected);
        let story = format!("seed {seed}: {edit:?} on\n{}", document.text());
        let changed = document.apply(&edit).unwrap_or_else(|refusal| panic!("{refusal}\n{story}"));
        before = things(&document);
        let mut found: Vec<_> = before.iter().map(|(thing, _)| thing.clone()).collect();
        if let Edit::Heighten(pieces, _) = &edit {
            // What comes next in its stack rides up with it.
            let riders = expected.iter_mut().zip(&found).skip(pieces[0].0 + 1);
            riders
                .take_while(|(was, is)| was.z.is_some() && was.z.map(|z| z + 8000) == is.z)
                .for_each(|(was, is)| was.z = is.z);
        }
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{story}\nbecame\n{}", document.text());
        texts.extend(changed.then(|| document.text().to_owned()));
    }

    let last = document.text();
    assert_eq!(last.matches("# kept").count(), original.matches("# kept").count(), "{last}");
    assert_eq!(last.starts_with('\u{feff}'), original.starts_with('\u{feff}'));
    let line_ends = if original.contains('\r') { last.matches('\n').count() } else { 0 };
    assert_eq!(last.matches("\r\n").count(), line_ends, "{last:?}");
    for text in texts.iter().rev().skip(1) {
        assert_eq!((document.undo(), document.text()), (Ok(true), text.as_str()));
    }
    assert_eq!(document.undo(), Ok(false));
    while document.redo().unwrap() {}
    assert_eq!(document.text(), texts[texts.len() - 1]);
}

/// `ZFLOOR_SEEDS` asks for more rounds than the usual few.
#[test]
fn random_edits_make_the_modelled_world_and_undo_to_the_original_bytes() {
    let seeds = std::env::var("ZFLOOR_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    for (seed, text) in (0..seeds).flat_map(|seed| ROOMS.map(|text| (seed, text))) {
        match seed % 2 {
            0 => try_edits(text, seed),
            _ => try_edits(&format!("\u{feff}{}", text.replace('\n', "\r\n")), seed),
        }
    }
}
