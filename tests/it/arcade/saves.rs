//! Settings and progress, and everything that can happen to their files.

use std::fs;

use tempfile::TempDir;
use zfloor::internals::app::{Folders, Level, Record, Saves, Settings};
use zfloor::internals::platform::{Key, PadButton};
use zfloor::internals::world::Button;

const SETTINGS: &str = include_str!("fixtures/settings.toml");
const PROGRESS: &str = include_str!("fixtures/progress.toml");

fn home_with(files: &[(&str, &[u8])]) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(home.path().join(name), bytes).unwrap();
    }
    home
}

fn open(home: &TempDir) -> Saves {
    Saves::open(&Folders::under(home.path()))
}

fn win(score: u64, steps: u32) -> Record {
    Record { cleared: true, score: Some(score), steps: Some(steps) }
}

#[test]
fn format_1_loads_whole_also_as_windows_saves_it() {
    for respell in [str::to_owned, |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let (settings, progress) = (respell(SETTINGS), respell(PROGRESS));
        let files =
            [("settings.toml", settings.as_bytes()), ("progress.toml", progress.as_bytes())];
        let mut saves = open(&home_with(&files));
        assert_eq!(saves.take_warnings(), [""; 0]);
        let controls = &saves.settings.controls;
        let expected = Settings {
            effects_volume: Level::new(3),
            music_volume: Level::new(0),
            detail: Level::new(2),
            window_scale: Level::new(4),
            shake: false,
            flashes: false,
            invert_x: true,
            invert_y: true,
            controls: controls.clone(),
        };
        assert_eq!(*saves.settings, expected);
        let jump = [Key::J.into(), Key::Numpad0.into(), PadButton::RightTrigger.into()];
        assert_eq!(controls.controls(Button::Jump), jump);
        assert_eq!(controls.controls(Button::TurnLeft)[0], Key::Q.into());
        assert_eq!(saves.progress.record("towers/01-first-steps"), win(1200, 1815));
        assert_eq!(saves.progress.record("mine/été").score, Some(40));
    }
}

#[test]
fn what_is_saved_is_read_back_and_records_only_improve() {
    let home = home_with(&[]);
    let mut saves = open(&home);
    saves.change_settings(|settings| settings.controls.bind(Button::Up, Key::I.into()).unwrap());
    let room = "odd \"name\"\n[x]";
    saves.add_record(room, win(10, 500));
    saves.add_record(room, win(30, 900));
    saves.add_record(room, Record::default());
    let again = open(&home);
    assert_eq!(*again.settings, *saves.settings);
    assert_eq!(again.progress.record(room), win(30, 500));
}

#[test]
fn running_copies_keep_each_others_changes() {
    let home = home_with(&[]);
    let mut copies = [open(&home), open(&home)];
    copies[0].change_settings(|settings| settings.shake = false);
    copies[1].change_settings(|settings| settings.flashes = false);
    std::thread::scope(|scope| {
        for (copy, saves) in copies.iter_mut().enumerate() {
            scope.spawn(move || {
                (0..8).for_each(|n| saves.add_record(&format!("{copy}/{n}"), win(1, 1)))
            });
        }
    });
    let saves = open(&home);
    assert!(!saves.settings.shake && !saves.settings.flashes);
    assert!((0..16).all(|n| saves.progress.record(&format!("{}/{}", n / 8, n % 8)).cleared));
}

#[test]
fn a_damaged_file_is_set_aside_and_so_is_the_next() {
    let home = home_with(&[]);
    let damage: [&[u8]; 6] = [
        b"shake = tr",
        b"\xff\xfe\0",
        b"detail = 9",
        b"shaek = true",
        b"format = \"one\"",
        b"[controls]\njump = [\"escape\"]",
    ];
    for (index, bytes) in damage.into_iter().enumerate() {
        fs::write(home.path().join("settings.toml"), bytes).unwrap();
        let mut saves = open(&home);
        saves.change_settings(|settings| settings.shake = false);
        let aside = format!("settings.damaged-{}.toml", index + 1);
        assert!(matches!(&saves.take_warnings()[..], [warning] if warning.contains(&aside)));
        assert_eq!(fs::read(home.path().join(aside)).unwrap(), bytes);
        assert!(!open(&home).settings.shake);
    }
}

#[test]
fn a_newer_file_is_left_untouched_even_if_it_appears_during_play() {
    let newer = "format = 2\nmedals = 3\n";
    let home = home_with(&[]);
    let early = open(&home);
    fs::write(home.path().join("progress.toml"), newer).unwrap();
    for mut saves in [early, open(&home)] {
        saves.add_record("a", win(1, 1));
        saves.add_record("b", win(1, 1));
        assert!(matches!(&saves.take_warnings()[..], [warning] if warning.contains("newer")));
        assert!(saves.progress.record("a").cleared);
        assert_eq!(fs::read_to_string(home.path().join("progress.toml")).unwrap(), newer);
    }
}

#[test]
fn an_unwritable_folder_gets_one_warning_and_the_next_save_makes_up_for_it() {
    // A file where the folder should be stops even an administrator.
    let scratch = home_with(&[("home", b"")]);
    let folders = Folders::under(scratch.path().join("home"));
    let mut saves = Saves::open(&folders);
    saves.add_record("a", win(1, 1));
    saves.change_settings(|settings| settings.shake = false);
    assert_eq!(saves.take_warnings().len(), 1);

    fs::remove_file(scratch.path().join("home")).unwrap();
    saves.add_record("b", win(1, 1));
    assert!(Saves::open(&folders).progress.record("a").cleared);
}
