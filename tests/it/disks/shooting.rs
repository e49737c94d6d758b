//! Aiming, hitting and scoring.

use zfloor::Harness;
use zfloor::prelude::*;

use super::{await_disk, flying, number, on_screen, pointing, range, shoot};

const CORNER: DVec2 = DVec2::ZERO;

fn worth(test: &Harness, disk: Id) -> u64 {
    let vars = test.vars(disk);
    let color: f64 = vars["rgb"].as_array().unwrap().iter().map(number).sum();
    [color, number(&vars["size"]) / 16.0, number(&vars["launch_speed"]) / 16.0]
        .iter()
        .map(|part| part.round_ties_even() as u64)
        .sum()
}

/// Holds a disk still, `distance` pixels along the ray through a place in the view.
fn pin(test: &mut Harness, disk: Id, at: DVec2, distance: f64) {
    let centre = test.camera().ray(at).at(distance);
    test.act(disk, |cx| {
        let body = cx.body_mut();
        body.set_position(centre - DVec3::Z * body.height / 2.0);
        body.set_velocity(DVec3::ZERO);
        body.zgravity = 0.0;
    });
}

#[test]
fn a_hit_scores_colour_and_size_and_speed() {
    let mut test = range("disks = 40, volley = [1, 1]");
    let mut has_met_gray = false;
    for _ in 0..39 {
        let disk = await_disk(&mut test, 20);
        let (expected, at) = (test.score() + worth(&test, disk), on_screen(&test, disk).unwrap());
        has_met_gray |= test.vars(disk)["rgb"][0] == 0.5;
        shoot(&mut test, at);
        assert_eq!((test.score(), test.instance_exists(disk)), (expected, false));
    }
    assert!(has_met_gray, "gray is the colour that tests the tie");
}

#[test]
fn a_perfect_round_pays_its_bonus_at_the_end() {
    let mut test = range("disks = 2, volley = [1, 1]");
    let mut points = 0;
    for bonus in [0, 20] {
        let disk = await_disk(&mut test, 10);
        let at = on_screen(&test, disk).unwrap();
        points += worth(&test, disk);
        shoot(&mut test, at);
        assert_eq!(test.score(), points + bonus);
    }
}

#[test]
fn a_shot_takes_only_the_nearest_disk() {
    for distances in [[200.0, 300.0], [300.0, 200.0]] {
        let mut test = range("volley = [2, 2]");
        await_disk(&mut test, 0);
        let (disks, at) = (flying(&test), dvec2(300.0, 80.0));
        disks
            .iter()
            .zip(distances)
            .for_each(|(&disk, distance)| pin(&mut test, disk, at, distance));
        shoot(&mut test, at);
        assert_eq!(flying(&test), [disks[usize::from(distances[1] > distances[0])]]);
    }
}

#[test]
fn a_shot_is_judged_on_where_the_disk_was_shown() {
    let mut test = range("volley = [1, 1]");
    let (disk, at) = (await_disk(&mut test, 0), dvec2(240.0, 80.0));
    pin(&mut test, disk, at, 300.0);
    test.act(disk, |cx| cx.body_mut().set_vspeed(100.0));
    shoot(&mut test, at);
    assert!(!test.instance_exists(disk));
}

#[test]
fn the_edge_is_generous_but_only_slightly() {
    for (beyond, is_hit) in [(2.0, true), (7.0, false)] {
        let mut test = range("volley = [1, 1]");
        let (disk, at) = (await_disk(&mut test, 0), dvec2(240.0, 135.0));
        pin(&mut test, disk, at, 300.0);
        let radius = number(&test.vars(disk)["size"]) / 2.0 * test.camera().focal_length() / 300.0;
        shoot(&mut test, at + DVec2::X * (radius + beyond));
        assert_eq!(!test.instance_exists(disk), is_hit);
    }
}

#[test]
fn shells_run_out_until_the_next_volley() {
    let mut test = range("volley = [1, 1], spare_shells = 1");
    let (disk, at) = (await_disk(&mut test, 0), dvec2(240.0, 40.0));
    pin(&mut test, disk, at, 300.0);
    [CORNER, CORNER, at].into_iter().for_each(|at| shoot(&mut test, at));
    assert!(test.instance_exists(disk));
    shoot(test.wait(120), at);
    assert!(!test.instance_exists(disk));
}

#[test]
fn holding_the_trigger_fires_once_and_jump_fires_too() {
    let mut test = range("volley = [1, 1]");
    let (disk, at) = (await_disk(&mut test, 0), dvec2(240.0, 40.0));
    pin(&mut test, disk, at, 300.0);
    test.step(pointing(CORNER).with(Button::Fire)).hold(pointing(at).with(Button::Fire), 9);
    assert!(test.instance_exists(disk));
    assert!(!test.play("1 jump").instance_exists(disk));
}

#[test]
fn the_crosshair_follows_whichever_of_pointer_and_stick_moved_last() {
    let mut test = range("");
    let crosshair = |test: &Harness| {
        DVec2::from([0, 1].map(|axis| number(&test.vars("hero")["play"]["gun"]["crosshair"][axis])))
    };
    assert_eq!(crosshair(test.play("1 pointer=100,100; 5")), dvec2(100.0, 100.0));
    let moved = crosshair(test.play("10 right; 10 move=0,-50; 5"));
    assert!(moved.x > 120.0 && moved.y < 90.0);
    assert_eq!(crosshair(test.play("1 pointer=50,60")), dvec2(50.0, 60.0));
    assert_eq!(crosshair(test.play("99 left up")), CORNER);
}
