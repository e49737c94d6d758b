//! Seeded comparisons with brute force, in random rooms.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use zfloor::internals::assets::Sprites;
use zfloor::internals::collision::{Aabb, PairFinder};
use zfloor::prelude::*;
use zfloor::{Event, Harness};

use super::start;
use crate::support::generator;

const MASKS: [&str; 6] = ["block", "ring", "horseshoe", "cross", "circle", "wedge"];

/// An instance of any mask, size and turn, near the origin.
fn random_instance(object: &str, random: &mut impl Rng) -> String {
    let [x, y] = [(); 2].map(|()| random.random_range(-150.0..150.0));
    let (z, height) = (random.random_range(-20..20), random.random_range(1..40));
    let [xscale, yscale] =
        [(); 2].map(|()| *[1.0, 1.0, 1.0, 1.0, -1.0, 0.3, 2.5].choose(random).unwrap());
    let angle = *[0.0, 0.0, 0.0, 90.0, random.random_range(0.0..360.0)].choose(random).unwrap();
    let mask = MASKS.choose(random).unwrap();
    format!(
        "{{ object = '{object}', mask = '{mask}', x = {x}, y = {y}, z = {z}, height = {height}, \
         xscale = {xscale}, yscale = {yscale}, angle = {angle} }},"
    )
}

/// The pixels of the room that a body covers, straight from the rule: its mask at their centres.
fn pixels(body: &Body, sprites: &Sprites) -> BTreeSet<(i32, i32)> {
    let mask = sprites.get(body.mask.unwrap()).mask(0);
    let [x, y] = [body.x, body.y].map(|at| at.round_ties_even() as i32);
    let reach = (mask.size().as_dvec2() * dvec2(body.xscale, body.yscale)).length() as i32 / 2 + 2;
    let (cos, sin) = (dcos(body.angle), dsin(body.angle));
    let is_set = |&(dx, dy): &(i32, i32)| {
        let (dx, dy) = (f64::from(dx) + 0.5, f64::from(dy) + 0.5);
        let turned =
            dvec2((dx * cos - dy * sin) / body.xscale, (dx * sin + dy * cos) / body.yscale);
        let cell = (turned + mask.origin().as_dvec2()).floor().as_ivec2();
        mask.get(cell.x, cell.y)
    };
    let around = (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy)));
    around.filter(is_set).map(|(dx, dy)| (x + dx, y + dy)).collect()
}

fn overlapping_by_brute_force(test: &Harness) -> BTreeSet<(Id, Id)> {
    let sprites = Sprites::built_in();
    let all: Vec<_> = test
        .instances(Target::ALL)
        .map(|id| (id, test.body(id), pixels(test.body(id), &sprites)))
        .collect();
    let pairs = all.iter().flat_map(|a| all.iter().map(move |b| (a, b)));
    let meeting = pairs.filter(|(a, b)| {
        a.0 != b.0 && a.1.z < b.1.top() && b.1.z < a.1.top() && !a.2.is_disjoint(&b.2)
    });
    meeting.map(|(a, b)| (a.0, b.0)).collect()
}

#[test]
fn queries_and_collision_events_find_what_brute_force_does() {
    for seed in 0..6 {
        let mut random = generator(seed);
        let room: String = (0..40)
            .map(|index| random_instance(["a", "b", "block"][index % 3], &mut random))
            .collect();
        let mut test = start(&room);
        let ids: Vec<Id> = test.instances(Target::ALL).collect();
        for &id in ids.iter().step_by(3) {
            let velocity =
                dvec3(random.random_range(-9.0..9.0), random.random_range(-9.0..9.0), 0.25);
            test.act(id, |cx| cx.body_mut().set_velocity(velocity));
        }
        let expected = overlapping_by_brute_force(test.wait(8));
        assert!(expected.len() > 10);

        let events = test.events().iter().filter_map(|fired| match fired.event {
            Event::Collision(other) if fired.step == 8 => Some((fired.id, other)),
            _ => None,
        });
        let is_heard = |&&(id, other): &&(Id, Id)| {
            test.object_name(id) != Some("block") && test.object_name(other) == Some("b")
        };
        assert_eq!(
            events.collect::<BTreeSet<_>>(),
            expected.iter().filter(is_heard).copied().collect(),
            "seed {seed}"
        );

        let mut met =
            |id| test.act(id, |cx| cx.instance_place_list(cx.body().position(), Target::ALL));
        let found: BTreeSet<_> =
            ids.iter().flat_map(|&id| met(id).into_iter().map(move |other| (id, other))).collect();
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn the_grid_and_the_pair_finder_agree_with_brute_force_on_boxes_of_every_size() {
    let mut finder = PairFinder::default();
    for seed in 0..12 {
        let mut random = generator(seed);
        let spread = [100.0, 3000.0, 400_000.0][seed as usize % 3];
        let room: String = (0..150)
            .map(|_| {
                let [x, y] = [(); 2].map(|()| random.random_range(-spread..spread));
                let [xscale, yscale] = [(); 2].map(|()| {
                    [0.1, 1.0, 1.0, 1.0, 2.0, 40.0, 900.0, 60_000.0]
                        [random.random_range(0..2 + seed as usize / 2 + 1)]
                });
                format!(
                    "{{ object = 'a', x = {x}, y = {y}, xscale = {xscale}, yscale = {yscale} }},"
                )
            })
            .collect();
        let test = start(&room);
        let ids: Vec<Id> = test.instances(Target::ALL).collect();
        let bounds: Vec<Bounds> = ids.iter().map(|&id| test.bounds_of(id).unwrap()).collect();
        let (mut expected, mut found) = (Vec::new(), Vec::new());
        for (a, &own) in bounds.iter().enumerate() {
            expected
                .extend((0..a).filter(|&b| own.touches(bounds[b])).map(|b| (a as u32, b as u32)));
            let inside =
                ids.iter().zip(&bounds).filter(|(_, other)| own.grown(-0.25).touches(**other));
            assert_eq!(
                test.instances_in(own, Target::ALL),
                inside.map(|(&id, _)| id).collect::<Vec<_>>()
            );
        }
        let boxes: Vec<Aabb> = bounds.into_iter().map(Aabb::from).collect();
        assert!(finder.find(&boxes, usize::MAX, |a, b| found.push((a.max(b), a.min(b)))));
        found.sort_unstable();
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn no_move_ever_ends_inside_a_solid() {
    let mut walls_met = 0;
    for seed in 0..9 {
        let mut random = generator(seed);
        let blocks: String = (0..60).map(|_| random_instance("block", &mut random)).collect();
        let mask = ["block", "circle", "wedge"][seed as usize % 3];
        let mut test =
            start(&format!("{{ object = 'a', name = 'me', mask = '{mask}', z = 70 }}, {blocks}"));
        let me = test.id("me");
        for _ in 0..400 {
            let speed = *[0.2, 1.0, 3.0, 17.0, 60.0].choose(&mut random).unwrap();
            let goal = dvec3(
                random.random_range(-150.0..150.0),
                random.random_range(-150.0..150.0),
                random.random_range(-20.0..40.0),
            );
            let way = (goal - test.body(me).position()).clamp_length_max(speed);
            let motion = Motion::by(way).stepping_up(*[0.0, 4.0].choose(&mut random).unwrap());
            walls_met += u32::from(test.act(me, |cx| cx.move_and_collide(motion)).wall.is_some());
            assert!(!test.is_stuck(me), "seed {seed}, at {}", test.body(me).position());
        }
    }
    assert!(walls_met > 300);
}

#[test]
fn a_ray_stops_where_marching_along_it_first_meets_a_mask() {
    let (mut hits, sprites) = (0, Sprites::built_in());
    for seed in 0..10 {
        let mut random = generator(seed);
        let test =
            start(&(0..20).map(|_| random_instance("block", &mut random)).collect::<String>());
        let is_inside = |id, point: DVec3| {
            let body = test.body(id);
            let mask = sprites.get(body.mask.unwrap()).mask(0);
            let offset = point.truncate() - body.xy().map(f64::round_ties_even);
            let turned = dvec2(dcos(body.angle), dsin(body.angle)).rotate(offset)
                / dvec2(body.xscale, body.yscale);
            let cell = (turned + mask.origin().as_dvec2()).floor().as_ivec2();
            (body.z..body.top()).contains(&point.z) && mask.get(cell.x, cell.y)
        };
        // A plain box is hit on its whole pixels, which the rule above does not round to.
        let is_painted = |_, body: &Body| body.mask != sprites.find("block");
        let painted = Target::matching(&is_painted);
        for _ in 0..20 {
            let [from, to] = [(); 2].map(|()| {
                dvec3(
                    random.random_range(-150.0..150.0),
                    random.random_range(-150.0..150.0),
                    random.random_range(-20.0..40.0),
                )
            });
            let (ray, hit) = (Ray::new(from, to - from), test.cast_line(from, to, painted));
            let clear = hit.map_or(from.distance(to), |hit| hit.distance);
            for along in (0..(clear * 2.0) as u32).map(|half| ray.at(f64::from(half) / 2.0)) {
                assert!(!test.instances(painted).any(|id| is_inside(id, along)), "seed {seed}");
            }
            hits += hit
                .iter()
                .inspect(|hit| assert!(is_inside(hit.instance.unwrap(), ray.at(clear + 1e-7))))
                .count();
        }
    }
    assert!(hits > 40);
}
