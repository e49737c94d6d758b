//! Gems, the goal, trees and fields of blocks.

use zfloor::Harness;
use zfloor::games::common::Block;
use zfloor::prelude::*;

use super::assert_at;
use crate::support::{open, start};

fn with(others: &str) -> Harness {
    start(&format!("instance = [{{ object = 'player', name = 'hero' }}, {others}]"))
}

#[test]
fn a_gem_scores_once_and_only_at_its_own_height() {
    let mut test =
        with("{ object = 'gem', x = 30, value = 7 }, { object = 'gem', x = 30, z = 16 }");
    test.until(30, Button::Up, |test| test.score() > 0);
    assert!(!test.sounds().is_empty());
    assert_eq!((test.play("60 up").score(), test.instance_number(Role::Collectable)), (7, 1));
}

#[test]
fn the_goal_wins_only_once_every_gem_is_taken() {
    let mut test = with("{ object = 'goal', x = 30, name = 'goal' }, { object = 'gem', x = 80 }");
    assert_eq!(test.play("60 up").outcome(), Outcome::Playing);
    assert_eq!(test.vars("goal")["open"], false);
    assert_eq!(test.play("20 up").vars("goal")["open"], true);
    assert_eq!(test.outcome(), Outcome::Playing);
    assert_eq!(test.play("50 down").outcome(), Outcome::Won);
}

#[test]
fn with_no_gems_the_goal_is_open_and_with_no_goal_nothing_wins() {
    assert_eq!(with("{ object = 'goal', x = 30 }").play("30 up").outcome(), Outcome::Won);
    assert_eq!(with("{ object = 'gem', x = 30 }").play("60 up").outcome(), Outcome::Playing);
}

#[test]
fn a_trees_trunk_is_solid() {
    assert_at(with("{ object = 'tree', x = 32 }").play("60 up"), [20.0, 0.0, 0.0]);
}

fn blocks(test: &Harness) -> Vec<(DVec3, f64)> {
    test.each::<Block>().map(|(_, body, _)| (body.position(), body.height)).collect()
}

#[test]
fn the_tutorials_field_follows_the_seed_and_leaves_room_to_win() {
    let tutorial = |seed| open("classic/tutorial").seeded(seed);
    assert_eq!(blocks(&tutorial(3)), blocks(&tutorial(3)));
    assert_ne!(blocks(&tutorial(3)), blocks(&tutorial(4)));
    for test in (0..30).map(tutorial) {
        assert!(blocks(&test).len() > 50);
        assert_eq!(test.instance_number(Role::Collectable), 5);
        let mut wanted = [Role::Hero, Role::Goal, Role::Collectable]
            .into_iter()
            .flat_map(|role| test.instances(role));
        assert!(wanted.all(|id| !test.is_stuck(id)));
    }
}

#[test]
fn a_field_copes_with_odd_properties() {
    assert!(blocks(&with("{ object = 'block_field', blocks = [] }")).is_empty());
    let crowded =
        with("{ object = 'block_field', x = 160, size = 16, count = 2000, heights = [5, 3] }");
    assert!(matches!(blocks(&crowded)[..], [(_, 3.0..=5.0)]));
    assert!(
        with("{ object = 'block_field', blocks = ['block_field'], count = 20 }")
            .instance_number(Target::ALL)
            <= 2 + 64 * 20
    );
}
