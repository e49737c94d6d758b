//! Making, destroying and setting instances aside.

use zfloor::prelude::*;
use zfloor::{Event, Fault};

use super::{A, B, C, Stranger, script, start, who_got};

const TWO: &str =
    r#"{ object = "a", name = "me" }, { object = "b", name = "you", tag = "them", x = 50 }"#;

#[test]
fn an_id_is_never_given_again_though_its_slot_is() {
    let mut test = start(TWO);
    let old = test.id("you");
    test.act("me", |cx| cx.destroy_instance(old));
    assert!(!test.instance_exists(old) && test.body_of(old).is_some());
    let new = test.wait(1).act("me", |cx| cx.create(B::default(), DVec3::ZERO));
    assert_eq!((new.number(), test.body_of(old), test.instance_exists("them")), (3, None, false));
}

#[test]
fn destroy_runs_once_after_the_event_that_asked_for_it() {
    let mut test = start(TWO);
    script::<A>(&mut test, "me", |cx, event| match event {
        Event::Step => {
            cx.destroy();
            cx.destroy();
            cx.add_score(1);
        }
        Event::Destroy => cx.add_score(cx.score() as u32 * 10),
        _ => {}
    });
    assert_eq!(test.wait(2).score(), 11);
    assert_eq!(who_got(&test, |event| event == Event::EndStep), [2, 2]);
}

#[test]
fn a_deactivated_instance_keeps_its_id_but_gets_no_events_and_is_not_found() {
    let mut test = start(TWO);
    let (you, there) = (test.id("you"), dvec3(50.0, 0.0, 0.0));
    test.act(you, |cx| cx.body_mut().set_vspeed(1.0));
    assert_eq!(test.act("me", |cx| [cx.deactivate(you), cx.deactivate(you)]), [true, false]);
    assert!(test.wait(3).act("me", |cx| cx.place_empty(there)));
    assert_eq!(who_got(&test, |event| event == Event::Step), [1, 1, 1]);

    assert_eq!(test.act("me", |cx| [cx.activate(you), cx.activate(you)]), [true, false]);
    assert_eq!(test.act("me", |cx| cx.instance_place(there, Target::ALL)), Some(you));
    assert_eq!(test.wait(1).body(you).y, 1.0);
}

#[test]
fn with_acts_as_each_match_and_a_parent_matches_its_children() {
    let mut test = start(
        r#"{ object = "b", name = "me" }, { object = "c", x = 40 }, { object = "a", x = 80 }"#,
    );
    assert_eq!(test.instance_number(Target::of::<A>()), 2);
    assert_eq!(test.instance_number(Target::of::<C>()), 1);
    test.act("me", |cx| cx.with(Target::ALL, |_: &mut C, cx| cx.body_mut().z = 7.0));
    assert_eq!(
        test.instances(Target::ALL).map(|id| test.body(id).z).collect::<Vec<_>>(),
        [0.0, 0.0, 7.0]
    );
}

#[test]
fn making_an_object_that_is_not_registered_is_a_fault() {
    let mut test = start(TWO);
    assert_eq!(test.act("me", |cx| cx.create(Stranger::default(), DVec3::ZERO)), Id::NOONE);
    assert!(matches!(test.fault(), Some(Fault::NotRegistered(name)) if name.contains("Stranger")));
}

#[test]
fn the_generator_is_pinned_so_that_replays_last() {
    let mut test = start(TWO).seeded(42);
    let drawn = test.act("me", |cx| (cx.irandom(u32::MAX), cx.irandom(999)));
    assert_eq!(drawn, (3_497_413_967, 318));
}

#[test]
fn show_and_sound_leave_the_hash_alone() {
    let (mut plain, mut showy) = (start(TWO), start(TWO));
    showy.act("me", |cx| {
        cx.burst(Burst::new(50), DVec3::ZERO);
        cx.float_text("5", DVec3::ZERO, palette::GOLD);
        cx.shake(1.0, 1.0);
        cx.flash(palette::RED, 1.0, 1.0);
        cx.sound(Sound::square(440.0));
    });
    assert_eq!(showy.sounds().len(), 1);
    assert_eq!(plain.wait(5).hash(), showy.wait(5).hash());
    assert!(showy.picture().difference(&plain.picture(), 8) > 0.5);
    showy.act("me", |cx| cx.random(1.0));
    assert_ne!(plain.hash(), showy.hash());
}

#[test]
fn a_sound_is_panned_to_the_side_that_it_comes_from() {
    let mut test = start(TWO);
    test.act("me", |cx| {
        [-100.0, 100.0].map(|x| cx.sound_at(Sound::square(440.0), dvec3(x, 0.0, 0.0)))
    });
    assert!(test.sounds()[0].pan < -0.2 && test.sounds()[1].pan > 0.2);
}

#[test]
#[should_panic(expected = "there is no sprite `brik`")]
fn the_harness_stops_at_a_fault() {
    let mut test = start(TWO);
    test.act("me", |cx| cx.set_sprite("brik"));
    test.play("1");
}

#[test]
fn a_sprite_can_be_changed_but_not_to_one_that_is_missing() {
    let mut test = start(TWO);
    test.act("me", |cx| ["brick", "brik"].map(|name| cx.set_sprite(name)));
    assert_eq!(test.body("me").sprite, test.sprite("brick"));
    assert_eq!(test.fault(), Some(Fault::NoSprite("brik")));
}

#[test]
fn instance_position_minds_height() {
    let test = start(TWO);
    let (middle, top) = (test.body("you").centre(), test.body("you").top());
    assert_eq!(test.instance_position(middle, Target::ALL), Some(test.id("you")));
    assert_eq!(test.instance_position(middle.with_z(top), Target::ALL), None);
}
