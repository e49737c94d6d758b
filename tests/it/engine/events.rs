//! The order of events.

use zfloor::prelude::*;
use zfloor::{Event, Fault};

use super::{A, Actor, B, C, script, start, who_got};

const ONE: &str = r#"{ object = "a", name = "me" }"#;

#[test]
fn a_step_runs_its_events_in_the_documented_order() {
    let mut test = start(
        r#"{ object = "a", name = "me", sprite = "grass" }, { object = "b", name = "other" }"#,
    );
    test.step(Button::Fire);
    let (me, other, far) = (test.id("me"), test.id("other"), dvec3(5000.0, 0.0, 0.0));
    test.act(me, |cx| {
        cx.body_of_mut(other).unwrap().set_position(far);
        let body = cx.body_mut();
        body.set_alarm(Alarm::A3, 1);
        body.set_velocity(far);
        body.image_speed = 3.0;
    });
    test.step(Button::Jump);

    let second = test.events().iter().filter(|fired| fired.id == me && fired.step == 2);
    assert_eq!(
        second.map(|fired| fired.event).collect::<Vec<_>>(),
        [
            Event::AnimationEnd,
            Event::BeginStep,
            Event::Alarm(Alarm::A3),
            Event::ButtonPressed(Button::Jump),
            Event::ButtonReleased(Button::Fire),
            Event::Step,
            Event::OutsideRoom,
            Event::Collision(other),
            Event::EndStep,
        ]
    );
}

#[test]
fn create_goes_in_room_order_and_steps_go_object_by_object() {
    let mut test =
        start(r#"{ object = "c" }, { object = "a" }, { object = "c" }, { object = "a" }"#);
    test.wait(1).end();
    assert_eq!(who_got(&test, |event| event == Event::Create), [1, 2, 3, 4]);
    for phase in [Event::RoomStart, Event::Step, Event::RoomEnd] {
        assert_eq!(who_got(&test, |event| event == phase), [2, 4, 1, 3]);
    }
    assert_eq!(test.events()[4].event, Event::RoomStart);
    assert!(who_got(&test, |event| event == Event::Destroy).is_empty());
}

#[test]
fn an_alarm_of_three_goes_off_in_the_third_step_and_one_of_zero_never_does() {
    let mut test = start(ONE);
    test.act("me", |cx| {
        cx.body_mut().set_alarm(Alarm::A0, 3);
        cx.body_mut().set_alarm(Alarm::A1, 0);
    });
    let left = [(); 4].map(|()| test.wait(1).body("me").alarm(Alarm::A0));
    assert_eq!(left, [Some(2), Some(1), None, None]);
    let fired: Vec<_> =
        test.events().iter().filter(|fired| matches!(fired.event, Event::Alarm(_))).collect();
    assert_eq!((fired.len(), fired[0].step), (1, 3));
}

#[test]
fn alarms_count_without_an_event_and_all_get_one_before_any_gets_the_next() {
    let mut test =
        start(r#"{ object = "a" }, { object = "a" }, { object = "block", name = "mute" }"#);
    for id in test.instances(Target::ALL).collect::<Vec<_>>() {
        test.act(id, |cx| [Alarm::A1, Alarm::A0].map(|alarm| cx.body_mut().set_alarm(alarm, 2)));
    }
    assert_eq!(test.wait(1).body("mute").alarm(Alarm::A0), Some(1));
    test.wait(1);
    assert_eq!(who_got(&test, |event| matches!(event, Event::Alarm(_))), [1, 2, 1, 2]);
}

#[test]
fn an_instance_made_in_a_step_gets_that_step_only_if_its_object_comes_later() {
    let mut test = start(r#"{ object = "b", name = "maker", y = 100 }"#);
    script::<B>(&mut test, "maker", |cx, event| {
        if event == Event::Step {
            let moving = |body: &mut Body| body.set_hspeed(1.0);
            cx.create_with(A::default(), DVec3::ZERO, moving);
            cx.create_with(B::default(), DVec3::ZERO, moving);
            cx.create_with(C::default(), DVec3::ZERO, moving);
        }
    });
    test.wait(1);
    assert_eq!(who_got(&test, |event| event == Event::Step), [1, 4]);
    assert_eq!(who_got(&test, |event| event == Event::EndStep), [2, 1, 3, 4]);
    let moved = test.instances(Target::ALL).filter(|&id| test.body(id).x == 1.0);
    assert_eq!(moved.count(), 3);
}

#[test]
fn a_held_button_is_pressed_once_and_the_stick_and_directions_imply_each_other() {
    let mut test = start(ONE);
    test.play("2 jump; 2 jump up");
    assert_eq!(who_got(&test, |event| event == Event::ButtonPressed(Button::Jump)).len(), 1);
    assert_eq!(test.movement(), dvec2(0.0, -1.0));
    assert!(test.play("1 move=-80,10").held(Button::Left) && !test.held(Button::Down));
    assert_eq!(test.pointer(), dvec2(240.0, 135.0));
    assert_eq!(test.play("1 pointer=7,9; 5").pointer(), dvec2(7.0, 9.0));
}

#[test]
fn an_event_aimed_at_a_running_instance_runs_right_after_it_returns() {
    let mut test = start(r#"{ object = "a", name = "ping" }, { object = "c", name = "pong" }"#);
    script::<A>(&mut test, "ping", |cx, event| match event {
        Event::Step => {
            cx.send("pong", ());
            assert_eq!(cx.score(), 1, "pong has run, and its answer is waiting");
        }
        Event::Message(_) => cx.add_score(10),
        _ => {}
    });
    script::<C>(&mut test, "pong", |cx, event| match event {
        Event::Message(sender) => {
            cx.add_score(1);
            cx.send(sender, ());
        }
        Event::Step => assert_eq!(cx.score(), 11),
        _ => {}
    });
    assert_eq!(test.wait(1).score(), 11);
}

#[test]
fn endless_chains_of_events_are_cut_short_with_a_fault() {
    type Chain = fn(&mut Context, Event);
    let echo: Chain = |cx, event| {
        if matches!(event, Event::Step | Event::Message(_)) {
            cx.send(Target::ALL, ());
        }
    };
    fn breed(cx: &mut Context, event: Event) {
        if matches!(event, Event::Step | Event::Create) && cx.fault().is_none() {
            cx.create(A::doing(breed), DVec3::ZERO);
        }
    }
    for chain in [echo, breed] {
        let mut test = start(ONE).allowing_faults();
        script::<A>(&mut test, "me", chain);
        assert_eq!(test.wait(1).fault(), Some(Fault::EndlessEvents));
    }
}

#[test]
fn the_first_end_reached_stays_and_the_world_steps_on() {
    let mut test = start(ONE);
    test.wait(2).act("me", |cx| {
        cx.lose();
        cx.win();
    });
    test.wait(3);
    assert_eq!((test.outcome(), test.ended_at(), test.steps()), (Outcome::Lost, Some(2), 5));
}

#[test]
fn outside_room_begins_a_margin_beyond_what_was_placed_and_a_fall_counts() {
    let mut test = start(ONE);
    test.act("me", |cx| cx.body_mut().zspeed = -1.0);
    test.wait(256 + 16);
    assert!(who_got(&test, |event| event == Event::OutsideRoom).is_empty());
    test.wait(2);
    assert_eq!(who_got(&test, |event| event == Event::OutsideRoom), [1, 1]);
}
