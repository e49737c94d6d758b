//! The shipped ranges.

use zfloor::prelude::*;

use super::{flying, on_screen, pointing};
use crate::support::{compare_picture, open, record};

const RANGES: [&str; 3] = ["disks/01-meadow", "disks/02-canyon", "disks/03-tundra"];
/// Steps that the pilot takes to notice a disk, and then to swing onto it.
const REACTION: u32 = 18;
const SWING: u32 = 12;

/// Shoots as a quick person does: it sees a disk, swings the pointer over, and fires.
fn pilot() -> impl FnMut(&World) -> Input {
    let mut watched = 0;
    move |world| {
        let seen = flying(world).into_iter().filter_map(|disk| on_screen(world, disk));
        let Some(target) =
            seen.min_by(|a, b| a.distance(world.pointer()).total_cmp(&b.distance(world.pointer())))
        else {
            watched = 0;
            return Input::default();
        };
        watched += 1;
        match (REACTION + SWING).saturating_sub(watched) {
            0 => {
                watched = REACTION / 2;
                pointing(target).with(Button::Fire)
            }
            left @ ..SWING => pointing(world.pointer().lerp(target, 2.0 / f64::from(left + 2))),
            _ => Input::default(),
        }
    }
}

#[test]
#[ignore = "rewrites the replays in rooms/"]
fn regenerate_replays() {
    RANGES.into_iter().for_each(|range| record(range, pilot()));
}

#[test]
fn every_range_is_won_by_aiming_and_lost_by_only_firing() {
    for range in RANGES {
        let (mut aiming, mut pilot) = (open(range).seeded(5), pilot());
        while aiming.outcome() == Outcome::Playing {
            aiming.step(pilot(&aiming));
        }
        let mut firing = open(range).seeded(5);
        while firing.outcome() == Outcome::Playing {
            firing.step(Button::Fire).wait(20);
        }
        assert_eq!([aiming.outcome(), firing.outcome()], [Outcome::Won, Outcome::Lost], "{range}");
    }
}

#[test]
fn the_ranges_look_as_they_did() {
    compare_picture(RANGES[0], 160, "disks-meadow");
    compare_picture(RANGES[1], 165, "disks-canyon");
}
