//! How disks fly.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use zfloor::prelude::*;

use super::{await_disk, flying, number, on_screen, range, var};

#[test]
fn flight_is_ballistic_with_speed_updated_before_position() {
    let mut test = range("disks = 1");
    let disk = await_disk(&mut test, 0);
    let gravity = DVec3::NEG_Z * 9.8 * 16.0 / 3600.0;
    let mut before = *test.body(disk);
    assert!(
        ((before.velocity() - gravity).length() * 60.0 - number(&test.vars(disk)["launch_speed"]))
            .abs()
            < 1e-3
    );
    while test.wait(1).instance_exists(disk) {
        let now = *test.body(disk);
        assert!(now.velocity().abs_diff_eq(before.velocity() + gravity, 1e-9));
        assert!(now.position().abs_diff_eq(before.position() + now.velocity(), 1e-9));
        assert!(now.z >= 0.0);
        before = now;
    }
    assert!(
        test.body_of(disk).unwrap().z < 0.0,
        "it is deactivated, not destroyed, below the ground"
    );
}

/// The round, the vars and the steps in view of each disk of a game in which nobody shoots.
fn watch(keys: &str, seed: u32) -> Vec<(u32, Value, u32)> {
    let mut test = range(&format!("quota = 0, {keys}")).seeded(seed);
    let (mut airborne, mut landed) = (BTreeMap::new(), Vec::new());
    while test.outcome() == Outcome::Playing {
        let now = flying(test.wait(1));
        for &disk in &now {
            let seen =
                airborne.entry(disk).or_insert_with(|| (var(&test, "round"), test.vars(disk), 0));
            seen.2 += u32::from(on_screen(&test, disk).is_some());
        }
        landed.extend(airborne.extract_if(.., |disk, _| !now.contains(disk)).map(|(_, seen)| seen));
    }
    landed
}

#[test]
fn every_disk_is_in_view_for_long_enough_and_within_its_ranges() {
    let mut colors = BTreeSet::new();
    for (seed, flight) in (0..).zip(["away", "across", "up", "incoming"]) {
        let disks = watch(&format!("flights = ['{flight}'], direction = {}", 70 * seed), seed);
        assert_eq!(disks.len(), 100);
        for (_, vars, in_view) in &disks {
            assert!(*in_view >= 45, "{flight}: {in_view} steps");
            assert!((16.0..=48.0).contains(&number(&vars["size"])));
            assert!((160.0..=480.0).contains(&number(&vars["launch_speed"])));
            colors.insert(vars["rgb"].to_string());
        }
        let speeds: BTreeSet<String> =
            disks.iter().map(|(_, vars, _)| vars["launch_speed"].to_string()).collect();
        assert!(speeds.len() > 97, "{flight} falls back on the plain throw too often");
    }
    assert_eq!(colors.len(), 9);
}

#[test]
fn late_disks_are_smaller_and_faster() {
    let disks = watch("", 1);
    let mean = |round: u32, name: &str| {
        disks.iter().filter(|disk| disk.0 == round).map(|disk| number(&disk.1[name])).sum::<f64>()
            / 10.0
    };
    assert!(mean(10, "size") < 0.7 * mean(1, "size"));
    assert!(mean(10, "launch_speed") > 1.4 * mean(1, "launch_speed"));
}
