//! A room in the app: results, rewinding, reloading, recording and watching.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use zfloor::internals::app::{Record, Terms};
use zfloor::internals::platform::{Key, PadButton};
use zfloor::prelude::{Button, Outcome};

use super::desk::{Desk, track};
use crate::support::read_png;

/// Enough steps for the results to appear and to listen.
const UNTIL_RESULTS: u32 = 110;

#[test]
fn a_win_is_on_disk_in_its_own_step_and_leads_to_the_next_room() {
    let first = format!("next = \"b\"\npar = 1\n{}", track("A", 20));
    let mut desk =
        Desk::playing(&[("a.toml", &first), ("b.toml", &track("B", 5))], Terms::default());
    desk.wait(5).hold(Key::D, 20).at("A");
    assert_eq!(desk.record(), Record { cleared: true, score: Some(20), steps: Some(25) });
    desk.wait(UNTIL_RESULTS).at("Cleared").hold(Key::Space, 5).at("B");
    assert_eq!((desk.world().steps(), desk.world().outcome()), (4, Outcome::Playing));
}

#[test]
fn a_player_still_firing_does_not_skip_the_results() {
    let mut desk = Desk::on_track(20);
    for _ in 0..45 {
        desk.tap(Key::Space).wait(1);
    }
    desk.at("Game over");
}

#[test]
fn rewinding_leads_out_of_a_loss_to_a_win_that_sets_no_record() {
    let mut desk = Desk::on_track(100);
    desk.hold(Key::Right, 60).tap(Key::Space).wait(UNTIL_RESULTS).at("Game over");
    desk.hold(PadButton::LeftTrigger, 70).at("A");
    assert_eq!(desk.world().outcome(), Outcome::Playing);
    assert!(desk.x() > 0.0 && desk.x() < 60.0);
    desk.hold(Key::Right, 100).wait(UNTIL_RESULTS).at("Cleared");
    assert_eq!(desk.record(), Record { cleared: true, score: Some(60), steps: None });
}

#[test]
fn a_tap_of_r_does_nothing_and_holding_it_retries_once() {
    let mut desk = Desk::on_track(100);
    assert_eq!(desk.hold(Key::Right, 9).hold(Key::R, 5).at("A").wait(30).x(), 9.0);
    assert_eq!(desk.hold(Key::R, 71).x(), 0.0);
    assert_eq!(desk.world().steps(), 50);
}

#[test]
fn a_recording_with_pauses_and_rewinds_ends_in_the_same_hash() {
    let mut desk = Desk::on_track(30);
    let file = desk.file("out/a.replay.toml");
    desk.app.record_to(&file);
    desk.hold(Key::Right, 20).tap(Key::Escape).wait(9).tap(Key::Escape);
    desk.hold(Key::Backspace, 7).tap(Key::F3).at("A").tap(Key::F3).hold(Key::Right, 25);
    desk.app.finish().unwrap();
    let end = desk.replay("out/a.replay.toml").test().unwrap();
    assert_eq!((end.hash(), end.outcome(), end.score()), (desk.world().hash(), Outcome::Won, 38));
}

#[test]
fn a_save_keeps_the_hero_in_place_as_practice_and_f5_repeats_the_input() {
    let mut desk = Desk::on_track(100);
    let file = desk.file("a.replay.toml");
    desk.app.record_to(&file);
    desk.hold(Key::Right, 12).save(&track("Edited", 15)).at("Edited");
    assert_eq!((desk.x(), desk.world().steps()), (12.0, 0));
    desk.wait(1).hold(Key::Right, 3).wait(UNTIL_RESULTS).at("Cleared").app.finish().unwrap();
    assert_eq!(desk.record(), Record::default());
    assert!(!file.exists());

    desk.save(&track("Again", 50)).at("Again").tap(Key::F5);
    assert_eq!((desk.x(), desk.world().score()), (12.0, 12));
    assert!(!desk.app.attempt().unwrap().is_practice());
}

#[test]
fn f5_after_a_retry_repeats_the_attempt_with_its_own_seed() {
    let mut desk = Desk::on_track(100);
    let seed = |desk: &Desk| desk.app.attempt().unwrap().seed();
    let first = seed(desk.hold(Key::Right, 12));
    assert_eq!(desk.hold(Key::R, 30).x(), 0.0);
    assert_eq!((desk.tap(Key::F5).x(), seed(&desk)), (12.0, first));
}

#[test]
fn a_save_takes_up_the_files_new_seed_unless_the_command_gave_one() {
    for (asked, wanted) in [(None, 2), (Some(7), 7)] {
        let seeded = |seed| format!("seed = {seed}\n{}", track("A", 100));
        let mut desk = Desk::playing(&[("a.toml", &seeded(1))], Terms { seed: asked, steps: None });
        desk.hold(Key::Right, 5).save(&seeded(2));
        assert_eq!(desk.app.attempt().unwrap().seed(), wanted);
        assert_eq!(desk.tap(Key::F5).app.attempt().unwrap().seed(), wanted);
    }
}

#[test]
fn a_broken_save_holds_the_last_good_room_until_it_is_fixed() {
    let mut desk = Desk::on_track(100);
    desk.hold(Key::Right, 4).save("title = ").hold(Key::Right, 4).at("Error - A");
    assert_eq!(desk.x(), 4.0);
    desk.tap(Key::F2).at("Error - A");
    fs::remove_file(desk.file("a.toml")).unwrap();
    desk.app.reload();
    desk.at("Error - A").save(&track("Fixed", 100)).wait(1).hold(Key::Right, 4).at("Fixed");
    assert_eq!(desk.x(), 8.0);
    assert_eq!(
        desk.save(&track("B", 5000)).at("Error").tap(Key::Enter).hold(Key::Right, 4).x(),
        12.0
    );
}

#[test]
fn a_limit_met_while_running_is_shown_and_can_be_rewound() {
    let mut desk = Desk::on_track(100);
    desk.wait(5).tap(Key::C).wait(5).at("Error");
    assert_eq!(desk.world().steps(), 6);
    assert_eq!(desk.hold(Key::Backspace, 2).hold(Key::Right, 3).at("A").x(), 3.0);
}

#[test]
fn time_stands_still_in_another_window_and_nothing_is_drawn_while_paused() {
    let mut desk = Desk::on_track(100);
    desk.devices.set(Key::Right, true);
    desk.wait(3).devices.set_focus(false);
    desk.wait(9).at("A").devices.set_focus(true);
    assert_eq!((desk.wait(2).x(), desk.world().steps()), (3.0, 5));

    desk.tap(Key::Escape);
    let mut last = None;
    for _ in 0..100 {
        if !desk.wait(1).app.is_still() {
            last = Some(desk.app.draw(1).clone());
        }
    }
    assert!(desk.app.is_still() && last.as_ref() == Some(desk.app.draw(1)));
    assert!(!desk.tap(Key::Down).app.is_still());
}

#[test]
fn with_a_number_of_steps_nothing_stops_the_world_before_it() {
    let mut desk =
        Desk::playing(&[("a.toml", &track("A", 2))], Terms { seed: Some(9), steps: Some(200) });
    desk.hold(Key::Right, 2).devices.set_focus(false);
    assert!(desk.wait(197).app.is_running());
    assert!(!desk.wait(1).app.is_running());
    assert_eq!((desk.world().steps(), desk.app.attempt().unwrap().seed()), (200, 9));
}

#[test]
fn a_replay_can_be_paused_hurried_rewound_and_taken_over_and_sets_no_record() {
    let files =
        [("a.replay.toml", "room = 'a.toml'\ninput = '50 right'"), ("a.toml", &track("A", 45))];
    let mut desk = Desk::playing(&files, Terms::default());
    assert_eq!(desk.wait(4).tap(Key::Space).wait(9).at("Replay").x(), 4.0);
    assert_eq!(desk.tap(Key::Right).x(), 5.0);
    assert_eq!(desk.tap(Key::Space).hold(Key::Right, 3).x(), 24.0);
    assert_eq!(desk.wait(200).at("End of replay").x(), 50.0);
    assert_eq!(desk.hold(Key::Left, 10).tap(Key::Enter).wait(5).at("A").x(), 40.0);
    desk.hold(Key::Right, 5).wait(UNTIL_RESULTS).at("Cleared");
    assert_eq!(desk.record(), Record::default());
}

#[test]
fn captures_get_free_names() {
    let mut desk = Desk::on_track(100);
    desk.hold(Key::Right, 6).tap(Key::F6).app.finish().unwrap();
    desk.tap(Key::F6).tap(Key::F8).tap(Key::F7);
    let shown = desk.app.draw(2).clone();
    desk.app.finish().unwrap();
    let length = |name| desk.replay(name).test().unwrap().steps();
    assert_eq!([length("captures/a-1.replay.toml"), length("captures/a-2.replay.toml")], [6, 7]);
    assert!(read_png(&desk.file("captures/a-1.png")) == shown);
    assert!(fs::read(desk.file("captures/a-1.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn the_attempt_that_led_to_a_panic_can_be_saved() {
    let mut desk = Desk::on_track(100);
    desk.hold(Key::Right, 6);
    assert!(catch_unwind(AssertUnwindSafe(|| _ = desk.tap(Key::Shift))).is_err());
    assert_eq!(desk.app.rescue().unwrap().unwrap(), desk.file("captures/crash-a-1.replay.toml"));
    let script = desk.replay("captures/crash-a-1.replay.toml").script;
    assert_eq!((script.len(), script.after(6)), (7, Button::Action.into()));
}

#[test]
fn the_world_is_heard_only_while_it_runs() {
    let mut desk = Desk::on_track(100);
    assert_eq!(desk.tap(Key::Right).app.sounds().len(), 1);
    desk.devices.set_focus(false);
    assert_eq!(desk.wait(1).app.sounds().len(), 0);
}

#[test]
fn a_replay_taken_over_by_way_of_the_editor_sets_no_record() {
    let replay = "room = 'a.toml'\ninput = '30 right'";
    let files = [("a.replay.toml", replay), ("a.toml", &track("A", 20))];
    let mut desk = Desk::playing(&files, Terms::default());
    desk.wait(25).tap(Key::F2).tap(Key::F2).wait(UNTIL_RESULTS).at("Cleared");
    assert_eq!(desk.record(), Record::default());
}

#[test]
fn a_retry_keeps_the_recorded_win_and_the_input_for_f5() {
    let mut desk = Desk::on_track(20);
    let file = desk.file("a.replay.toml");
    desk.app.record_to(&file);
    desk.hold(Key::Right, 20).hold(Key::R, 30).tap(Key::Escape).at("Paused");
    assert_eq!(desk.replay("a.replay.toml").test().unwrap().outcome(), Outcome::Won);
    assert_eq!(desk.tap(Key::F5).at("A").x(), 20.0);
    desk.wait(UNTIL_RESULTS).at("Cleared").tap(Key::F2).at("Editor");
}

#[test]
fn a_save_that_changes_nothing_is_told_from_one_that_does() {
    let desk = Desk::on_track(20);
    assert!(desk.app.is_up_to_date());
    fs::write(desk.file("a.toml"), track("B", 20)).unwrap();
    assert!(!desk.app.is_up_to_date());
}

#[test]
fn a_save_from_before_the_watcher_began_is_caught_up_with() {
    let mut desk = Desk::on_track(20);
    desk.hold(Key::Right, 5).app.catch_up();
    assert_eq!(desk.at("A").world().steps(), 5, "an unchanged room plays on");
    fs::write(desk.file("a.toml"), track("B", 20)).unwrap();
    desk.app.catch_up();
    desk.at("B");
}
