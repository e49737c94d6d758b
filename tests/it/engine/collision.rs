//! Boxes, masks and collision events.

use glam::{IVec2, UVec2};
use zfloor::Event;
use zfloor::internals::collision::{Mask, MaskShape, PixelBox};
use zfloor::prelude::*;

use super::{A, B, script, start, who_got};

/// The inclusive box of a centred 16x16 mask with these keys.
fn box_of(keys: &str) -> [f64; 4] {
    let test = start(&format!(r#"{{ object = "a", name = "me", {keys} }}"#));
    let Bounds { min, max } = test.bounds_of(test.id("me")).unwrap();
    [min.x, min.y, max.x - 1.0, max.y - 1.0]
}

fn collisions(test: &zfloor::Harness) -> Vec<u32> {
    who_got(test, |event| matches!(event, Event::Collision(_)))
}

/// Whether a 16x16x16 body with these keys collides with one at the origin.
fn hits(keys: &str) -> bool {
    !collisions(start(&format!(r#"{{ object = "a", {keys} }}, {{ object = "b" }}"#)).wait(1))
        .is_empty()
}

#[test]
fn a_box_keeps_its_size_wherever_it_is_and_however_it_is_flipped() {
    for keys in ["angle = 0", "xscale = -1", "angle = 90", "angle = 180, yscale = -1"] {
        assert_eq!(box_of(&format!("x = 100, y = 100, {keys}")), [92.0, 92.0, 107.0, 107.0]);
    }
    assert_eq!(box_of("x = 100, y = 100, xscale = 2, yscale = 2"), [84.0, 84.0, 115.0, 115.0]);
    assert_eq!(box_of("x = 100, y = 100, angle = 45"), [89.0, 89.0, 110.0, 110.0]);
    assert_eq!(box_of("x = 100.5, y = 101.5"), [92.0, 94.0, 107.0, 109.0]);
}

#[test]
fn side_by_side_is_free_and_the_position_is_rounded_once() {
    assert_eq!(["x = 16", "x = 15"].map(hits), [false, true]);
    assert_eq!(["x = -15.6", "x = -15.5", "x = -15.4"].map(hits), [false, false, true]);
}

#[test]
fn standing_on_a_body_is_no_hit() {
    assert_eq!(
        ["z = 16", "z = 15.9", "z = -16", "z = -15.9"].map(hits),
        [false, true, false, true]
    );
    assert!(!hits("z = 4, height = 0"));
}

#[test]
fn a_turned_or_painted_mask_collides_by_its_pixels() {
    assert_eq!(["x = 18, angle = 45", "x = 15, y = 15, angle = 45"].map(hits), [true, false]);
    assert_eq!([r#"mask = "ring""#, r#"mask = "ring", x = 28"#].map(hits), [false, true]);
}

#[test]
fn ellipses_and_diamonds_fit_their_box() {
    let area = PixelBox { left: 0, top: 0, right: 15, bottom: 15 };
    let [ellipse, diamond] = [MaskShape::Ellipse, MaskShape::Diamond]
        .map(|shape| Mask::shaped(UVec2::splat(16), IVec2::ZERO, shape, area));
    assert_eq!([(0, 0), (0, 7), (3, 3)].map(|(x, y)| ellipse.get(x, y)), [false, true, true]);
    assert_eq!([(3, 3), (4, 4), (1, 7)].map(|(x, y)| diamond.get(x, y)), [false, true, true]);
}

#[test]
fn each_side_of_a_pair_is_told_once_a_step_and_solids_are_not_reset() {
    let mut test = start(
        r#"{ object = "b", name = "mover", solid = true }, { object = "b", x = 18, solid = true }"#,
    );
    test.act("mover", |cx| cx.body_mut().set_hspeed(5.0));
    assert_eq!(test.wait(1).body("mover").x, 5.0);
    assert_eq!(collisions(test.wait(1)), [1, 2, 1, 2]);
}

#[test]
fn the_second_side_is_told_even_if_the_first_destroys_it() {
    let mut test =
        start(r#"{ object = "b", name = "first" }, { object = "b" }, { object = "b", x = 100 }"#);
    script::<B>(&mut test, "first", |cx, event| {
        if let Event::Collision(other) = event {
            cx.destroy_instance(other);
        }
    });
    assert_eq!(collisions(test.wait(2)), [1, 2]);
}

#[test]
fn a_pair_is_tested_where_its_bodies_are_when_its_turn_comes() {
    let mut test = start(
        r#"{ object = "a", name = "me" }, { object = "b", x = 100 }, { object = "b", x = -10 },
           { object = "b", x = 10 }, { object = "b", x = 100, y = 15, z = 15 }, { object = "b", x = 500 }"#,
    );
    script::<A>(&mut test, "me", |cx, event| {
        if let Event::Collision(_) = event {
            cx.body_mut().x = 100.0;
        }
    });
    test.wait(1);
    let met = test.events().iter().filter_map(|fired| match fired.event {
        Event::Collision(other) if fired.object == "a" => Some(other.number()),
        _ => None,
    });
    // It has left the fourth by then, and the second has had its turn.
    assert_eq!(met.collect::<Vec<_>>(), [3, 5]);
}
