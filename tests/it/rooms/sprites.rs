//! How a room finds its sprites, and what it says of one that is no good.

use std::path::Path;
use std::sync::Arc;

use zfloor::Harness;
use zfloor::internals::assets::encode_png;
use zfloor::internals::raster::{Picture, Size};
use zfloor::internals::room::{Room, RoomPath};
use zfloor::prelude::*;

use super::{ids, load, write};
use crate::support::registry;

const ROOM: &str = "[[instance]]\nobject = 'block'\nmask = 'Slab'";

fn png(width: u32, height: u32) -> Vec<u8> {
    encode_png(&Picture::new(Size::new(width, height).unwrap()))
}

/// The width and depth of the room's first instance.
fn footprint(room: &Path) -> [f64; 2] {
    let world = load(room).unwrap().start(0);
    world.bounds_of(ids(&world)[0]).unwrap().size().truncate().into()
}

#[test]
fn the_nearest_sprites_folder_wins() {
    let folder = tempfile::tempdir().unwrap();
    let (top, room) = (folder.path(), folder.path().join("mes niveaux/été/room.toml"));
    write(&room, ROOM);
    write(&top.join("sprites/slab.png"), png(10, 6));
    assert_eq!(footprint(&room), [10.0, 6.0]);
    write(&top.join("mes niveaux/sprites/slab_strip4.png"), png(20, 3));
    assert_eq!(footprint(&room), [5.0, 3.0]);

    let (_, files) = Room::load_noting_files(&RoomPath::from_file(&room), &registry());
    let names: Vec<_> = files.iter().map(|file| file.file_name().unwrap()).collect();
    assert_eq!(names, ["room.toml", "slab_strip4.png", "slab.toml"]);
}

#[test]
fn a_file_replaces_the_built_in_sprite_of_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let room = folder.path().join("room.toml");
    write(&room, "instance = [{ object = 'block', mask = 'ring' }]");
    assert_eq!(footprint(&room), [64.0, 64.0]);
    write(&folder.path().join("sprites/ring.png"), png(7, 9));
    assert_eq!(footprint(&room), [7.0, 9.0]);
}

#[test]
fn a_bad_png_is_reported_where_the_room_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let room = folder.path().join("room.toml");
    write(&room, ROOM);
    let mut huge = Vec::new();
    let mut writer = png::Encoder::new(&mut huge, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0]).unwrap();
    drop(writer);
    let faults = [
        (b"GIF89a, not a picture".to_vec(), "not a PNG"),
        (png(9, 9)[..50].to_vec(), "damaged"),
        (huge, "4096x4096"),
    ];
    for (bytes, cause) in faults {
        write(&folder.path().join("sprites/slab.png"), bytes);
        let errors = load(&room).unwrap_err();
        let error = errors.iter().next().unwrap();
        assert!(
            error.message().contains(cause) && error.message().contains("slab.png"),
            "{errors}"
        );
        assert_eq!(error.line_and_column(), Some((3, 8)));
    }
}

#[test]
fn a_bad_file_for_an_objects_own_sprite_matters_only_to_rooms_that_use_the_object() {
    let folder = tempfile::tempdir().unwrap();
    let room = folder.path().join("room.toml");
    write(&folder.path().join("sprites/block.png"), "no picture at all");
    write(&room, "instance = [{ object = 'gem' }]");
    assert!(load(&room).is_ok());
    write(&room, "instance = [{ object = 'block' }]");
    assert!(load(&room).unwrap_err().to_string().contains("block.png"));
}

#[test]
fn a_mistake_in_a_sidecar_is_marked_in_the_sidecar() {
    let folder = tempfile::tempdir().unwrap();
    let room = folder.path().join("room.toml");
    write(&room, ROOM);
    write(&folder.path().join("sprites/slab.png"), png(8, 8));
    write(&folder.path().join("sprites/slab.toml"), "\nframs = 2");
    let said = load(&room).unwrap_err().to_string();
    assert!(said.contains("slab.toml:2:1") && said.contains("did you mean `frames`?"), "{said}");
}

#[test]
fn an_object_gets_the_users_sprites_that_it_says_it_uses() {
    #[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
    struct Poster {}

    impl Object for Poster {
        fn setup(poster: &mut Setup) {
            poster.uses_sprites(&["portrait"]);
        }

        fn draw_gui(&self, _: &View, canvas: &mut Canvas) {
            canvas.sprite("portrait", 0, dvec2(100.0, 100.0));
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let room = folder.path().join("room.toml");
    write(&room, "instance = [{ object = 'poster' }]");
    let mut registry = Registry::new();
    registry.add::<Poster>("poster");
    let registry = Arc::new(registry);
    let errors = Room::load(&RoomPath::from_file(&room), &registry).err().unwrap();
    assert!(errors.to_string().contains("portrait"), "{errors}");

    write(&folder.path().join("sprites/portrait.png"), png(8, 8));
    let picture = Harness::open(registry, room.to_str().unwrap()).picture();
    assert_eq!(picture.get(102, 102), Some(Color::BLACK));
    assert_ne!(picture.get(120, 102), Some(Color::BLACK));
}
