//! Scaling, pacing, latching and watching.

use std::fs;
use std::time::{Duration, Instant};

use glam::uvec2;
use zfloor::internals::math::dvec2;
use zfloor::internals::platform::{Devices, Key, Pacer, PadButton, Viewport, Watched, Watcher};

#[test]
fn the_view_is_centred_at_a_whole_scale_and_the_pointer_follows() {
    let viewport = Viewport::new(uvec2(1000, 700), 1);
    assert_eq!(viewport.to_view(dvec2(20.0, 80.0)), dvec2(0.0, 0.0));
    assert_eq!(viewport.to_view(dvec2(980.0, 620.0)), dvec2(480.0, 270.0));

    let picture: Vec<u32> = (1..=480 * 270).collect();
    let mut window = vec![0; 1000 * 700];
    viewport.blit(&picture, uvec2(480, 270), &mut window);
    for (index, &pixel) in window.iter().enumerate() {
        let at = viewport.to_view(dvec2((index % 1000) as f64, (index / 1000) as f64)).floor();
        let inside = (0.0..480.0).contains(&at.x) && (0.0..270.0).contains(&at.y);
        assert_eq!(pixel, if inside { (at.y * 480.0 + at.x) as u32 + 1 } else { 0 });
    }
}

#[test]
fn the_detail_gives_way_to_the_window() {
    let detail = |scale: u32, wanted| Viewport::new(uvec2(480, 270) * scale, wanted).detail();
    assert_eq!([detail(4, 1), detail(4, 2), detail(4, 4), detail(8, 2)], [1, 2, 4, 2]);
    assert_eq!([detail(2, 4), detail(3, 2), detail(4, 3)], [2, 3, 4]);
}

#[test]
fn a_window_of_any_size_shows_something() {
    for (width, height) in [(0, 0), (1, 1), (3, 900), (900, 2), (479, 270), (240, 135)] {
        let viewport = Viewport::new(uvec2(width, height), 4);
        let mut window = vec![0; viewport.window().element_product() as usize];
        viewport.blit(&vec![7; 480 * 270], uvec2(480, 270), &mut window);
        assert!(viewport.detail() == 1 && window.contains(&7), "{width}x{height}");
    }
}

#[test]
fn oversleeping_does_not_add_up_and_a_stall_is_not_made_up() {
    let start = Instant::now();
    let mut pacer = Pacer::new(start);
    let late = Duration::from_millis(5);
    let steps: u32 = (0..600).map(|_| pacer.take_steps(pacer.deadline() + late)).sum();
    assert_eq!(steps, 600);
    assert!((pacer.deadline() - start).abs_diff(Duration::from_secs(10)) < late);

    let continued = start + Duration::from_secs(3600);
    assert_eq!((pacer.take_steps(continued), pacer.take_steps(continued)), (6, 0));
}

#[test]
fn a_tap_lasts_one_frame_and_a_repeat_is_no_press() {
    let mut devices = Devices::default();
    devices.tap(Key::A);
    devices.set(Key::B, true);
    assert!(devices.take_frame().held(Key::A));
    devices.set(Key::B, true);
    let frame = devices.take_frame();
    assert!(!frame.held(Key::A) && !frame.pressed(Key::B) && frame.repeated(Key::B));
}

#[test]
fn losing_the_focus_lets_go_of_keys_but_not_of_the_pad() {
    let mut devices = Devices::default();
    devices.set(Key::W, true);
    devices.set(PadButton::South, true);
    devices.take_frame();
    devices.set_focus(false);
    assert!(!devices.held(Key::W) && devices.held(PadButton::South));
}

fn sees_a_save(watcher: &mut Watcher) -> bool {
    (0..2000).any(|_| {
        std::thread::sleep(Duration::from_millis(5));
        watcher.saved().is_some()
    })
}

#[test]
fn every_way_of_saving_is_seen() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("rooms");
    let [room, draft, sprites] = ["a.toml", "a.tmp", "sprites"].map(|name| folder.join(name));
    fs::create_dir(&folder).unwrap();
    let watched = Watched { files: vec![room.clone()], sprite_folders: vec![sprites.clone()] };
    let mut watcher = Watcher::new(watched).unwrap();
    let saves: [(&str, &dyn Fn() -> std::io::Result<()>); 7] = [
        ("in place", &|| fs::write(&room, "1")),
        ("by rename", &|| fs::write(&draft, "2").and_then(|()| fs::rename(&draft, &room))),
        ("a new sprite folder", &|| fs::create_dir(&sprites)),
        ("a sprite", &|| fs::write(sprites.join("ring.PNG"), "")),
        ("the folder deleted", &|| fs::remove_dir_all(&folder)),
        ("the folder back", &|| fs::create_dir(&folder)),
        ("in the new folder", &|| fs::write(&room, "3")),
    ];
    for (way, save) in saves {
        save().unwrap();
        assert!(sees_a_save(&mut watcher), "{way}");
    }
}
