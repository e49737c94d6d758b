//! Finding one's way with each device alone.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use zfloor::internals::platform::{Control, Key, MouseButton, PadButton, Stick};
use zfloor::prelude::{Button, Registry, dvec2};

use super::desk::{Desk, dash};
use crate::support::{generator, registry, replay};

impl Desk {
    fn click(&mut self, x: f64, y: f64) -> &mut Self {
        self.devices.move_pointer(dvec2(x, y));
        self.tap(MouseButton::Left)
    }
}

#[test]
fn keys_alone_or_a_pad_alone_reach_a_room_and_quit() {
    use PadButton as Pad;
    let keys = [Key::Enter, Key::Escape, Key::Escape, Key::Up].map(Control::from);
    let pad = [Pad::South, Pad::East, Pad::Start, Pad::DpadUp].map(Control::from);
    let game = registry().games()[0].title;
    for [confirm, back, pause, up] in [keys, pad] {
        let mut desk = Desk::arcade(&registry());
        desk.at("zfloor").tap(confirm).at("Games").tap(confirm).at(game);
        desk.tap(confirm).at("Controls").wait(9).tap(confirm).wait(3);
        assert_eq!(desk.world().steps(), 3);
        desk.tap(pause).at("Paused").tap(up).tap(up).tap(confirm).at(game);
        desk.tap(back).at("Games").tap(back).at("zfloor").tap(up).tap(confirm);
        assert!(!desk.app.is_running());
    }
}

#[test]
fn the_mouse_alone_reaches_a_room_and_changes_a_setting() {
    let mut desk = Desk::arcade(&registry());
    desk.click(20.0, 20.0).at("zfloor").click(240.0, 205.0).at("Games").click(80.0, 60.0);
    desk.click(80.0, 60.0).at("Controls").click(0.0, 0.0).tap(MouseButton::Middle).at("Paused");
    desk.click(80.0, 90.0).at("Settings").click(285.0, 62.0).click(380.0, 78.0);
    let settings = desk.saves().settings;
    assert_eq!([settings.effects_volume.get(), settings.music_volume.get()], [7, 7]);
    desk.tap(MouseButton::Right).at("Paused").click(80.0, 138.0);
    assert!(!desk.app.is_running());
}

#[test]
fn the_stick_moves_once_and_then_repeats_and_moves_in_one_frame_all_count() {
    let mut desk = Desk::arcade(&dash());
    desk.devices.tap(Key::Down);
    desk.tap(Key::Enter).wait(1).at("Settings");
    desk.devices.lean(Stick::Left, dvec2(-1.0, 0.0));
    assert_eq!(desk.wait(17).app.settings().effects_volume.get(), 7);
    assert_eq!(desk.wait(120).app.settings().effects_volume.get(), 0);
}

#[test]
fn a_rebound_key_is_saved_and_plays() {
    let mut desk = Desk::on_track(100);
    desk.tap(Key::Escape)
        .tap(Key::Down)
        .tap(Key::Down)
        .tap(Key::Enter)
        .tap(Key::Up)
        .tap(Key::Enter);
    desk.at("Rebinding").tap(Key::Down).tap(Key::Enter).at("Rebinding").tap(Key::R);
    assert!(desk.app.notices().any(|notice| notice.starts_with("R is kept")));
    desk.tap(Key::L).tap(Key::Escape).tap(Key::Escape).tap(Key::Escape).at("A");
    assert_eq!(desk.hold(Key::Right, 2).hold(Key::L, 3).x(), 3.0);
    let controls = [PadButton::DpadRight.into(), Key::L.into()];
    assert_eq!(desk.saves().settings.controls.controls(Button::Right), controls);
}

#[test]
fn a_rooms_replay_can_be_watched_from_the_list() {
    let mut desk = Desk::arcade(&registry());
    desk.tap(Key::Enter).tap(Key::Enter).tap(Key::Right).wait(30).at("Replay");
    let attempt = desk.app.attempt().unwrap();
    assert!(attempt.script().iter().eq(replay(attempt.room().name()).script.iter().take(30)));
}

#[test]
fn one_game_needs_no_choice_of_games_and_none_is_no_error() {
    Desk::arcade(&dash())
        .wait(2)
        .at("zfloor")
        .tap(Key::Enter)
        .at("Dash")
        .tap(Key::Down)
        .tap(Key::Enter)
        .at("Dash");
    Desk::arcade(&Arc::new(Registry::new())).at("zfloor").tap(Key::Enter).at("Your rooms");
}

#[test]
fn the_title_has_a_tune_and_its_backdrop_moves() {
    let mut desk = Desk::arcade(&registry());
    assert_eq!(desk.app.tune().map(|tune| tune.check()), Some(Ok(())));
    let between_logo_and_menu =
        |desk: &mut Desk| desk.app.draw(1).pixels()[480 * 100..480 * 190].to_vec();
    assert!(between_logo_and_menu(&mut desk) != between_logo_and_menu(desk.wait(120)));
}

#[test]
fn no_mashing_of_keys_gets_the_app_stuck() {
    let keys = [
        Key::Up,
        Key::Down,
        Key::Right,
        Key::Enter,
        Key::Space,
        Key::Escape,
        Key::Backspace,
        Key::F1,
        Key::F5,
    ];
    for seed in 0..12 {
        let (mut desk, mut random) = (Desk::on_track(12), generator(seed));
        for turn in 0..150 {
            desk.hold(
                *keys.choose(&mut random).unwrap(),
                *[1, 1, 2, 30].choose(&mut random).unwrap(),
            );
            if turn % 30 == 0 {
                desk.app.draw(1);
            }
        }
        // Going back always ends at the title screen or in a room.
        let is_home =
            |desk: &mut Desk| ["zfloor", "A - zfloor"].contains(&desk.app.title().as_str());
        assert!(
            (0..9).any(|_| is_home(desk.tap(PadButton::East).wait(30))),
            "seed {seed}: {}",
            desk.app.title()
        );
    }
}
