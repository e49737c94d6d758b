//! Rounds, volleys, the quota and the pool.

use std::collections::BTreeSet;

use zfloor::prelude::*;

use super::{flying, play_round, range, var};
use crate::support::random_input;

#[test]
fn a_round_is_exactly_its_disks_in_volleys_two_seconds_apart() {
    let mut sizes = BTreeSet::new();
    for seed in 0..6 {
        let mut test = range("rounds = 1, quota = 0, difficulty = [0.6, 0.6]").seeded(seed);
        assert_eq!((flying(&test).len(), var(&test, "round"), var(&test, "launched")), (0, 1, 0));
        let (mut launched, mut volleys) = (0, 0);
        while launched < 10 {
            assert_eq!(var(test.wait(119), "launched"), launched);
            let now = var(test.wait(1), "launched");
            sizes.insert(now - launched);
            (launched, volleys) = (now, volleys + 1);
        }
        assert_eq!((launched, test.steps()), (10, 120 * volleys));
        test.until(900, Input::default(), |test| {
            assert_eq!(flying(test).is_empty(), test.outcome() == Outcome::Won);
            test.outcome() == Outcome::Won
        });
        assert!(flying(test.wait(400)).is_empty());
    }
    assert_eq!(sizes, BTreeSet::from([1, 2, 3]));
}

#[test]
fn the_last_volley_is_cut_to_what_remains() {
    let mut test = range("disks = 4, volley = [3, 3]");
    assert_eq!([var(test.wait(120), "launched"), var(test.wait(120), "launched")], [3, 4]);
}

#[test]
fn no_more_disks_are_ever_made_than_a_round_has() {
    for disks in [1, 3, 10] {
        let mut test = range(&format!("disks = {disks}, rounds = 4, quota = 0"));
        let mut made = BTreeSet::new();
        for input in random_input(disks).take(6000) {
            made.extend(flying(test.step(input)));
        }
        assert_eq!(test.outcome(), Outcome::Won);
        assert!((1..=disks as usize).contains(&made.len()), "{} made for {disks}", made.len());
    }
}

#[test]
fn the_quota_starts_at_half_and_rises_to_four_fifths() {
    for (hits, outcome, round) in
        [(&[4][..], Outcome::Lost, 1), (&[5, 7], Outcome::Lost, 2), (&[5, 8], Outcome::Won, 2)]
    {
        let mut test = range("rounds = 2");
        hits.iter().for_each(|&hits| play_round(&mut test, hits));
        assert_eq!((test.outcome(), var(&test, "round")), (outcome, round), "{hits:?}");
    }
}

#[test]
fn a_quota_of_0_never_loses_and_one_past_the_disks_asks_for_all() {
    let mut easy = range("rounds = 2, disks = 2, quota = 0");
    (0..2).for_each(|_| play_round(&mut easy, 0));
    assert_eq!((easy.outcome(), easy.score()), (Outcome::Won, 0));
    for (hits, outcome) in [(1, Outcome::Lost), (2, Outcome::Won)] {
        let mut hard = range("rounds = 1, disks = 2, quota = 100");
        play_round(&mut hard, hits);
        assert_eq!(hard.outcome(), outcome);
    }
}

#[test]
fn both_ends_of_every_range_play_and_draw() {
    for keys in [
        "rounds = 1, disks = 1, spare_shells = 0, volley = [3, 1], difficulty = [1, 0], landscape = 'bare'",
        "rounds = 1000, disks = 100, quota = 100, spare_shells = 20, x = -1e6, y = 1e6, z = 1e5, direction = 33",
    ] {
        let mut test = range(keys);
        let before = test.picture();
        assert!(!flying(test.wait(150)).is_empty());
        assert!(test.picture() != before);
    }
}
