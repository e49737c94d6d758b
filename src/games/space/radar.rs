//! Tells each AI which ship of another team is nearest.

use super::Ship;
use super::parts::Pilot;
use crate::prelude::*;

/// The most pairs of ships compared in a step. With over 256 ships, the AIs take turns.
const PAIRS: usize = 256 * 256;

pub fn sweep(cx: &mut Context) {
    let ships: Vec<_> = cx.each::<Ship>().collect();
    let turns = (ships.len() * ships.len()).div_ceil(PAIRS).max(1);
    let due = ships.iter().skip(cx.steps() as usize % turns).step_by(turns);
    let sightings: Vec<(Id, Id)> = due
        .filter(|(_, _, ship)| ship.pilot == Some(Pilot::Ai))
        .filter_map(|&(id, body, ship)| {
            let others = ships.iter().filter(|(_, _, other)| ship.opposes(other));
            let ranged = others.map(|&(other, at, _)| (other, at.xy().distance_squared(body.xy())));
            Some((id, ranged.min_by(|a, b| a.1.total_cmp(&b.1))?.0))
        })
        .collect();
    for (id, nearest) in sightings {
        if let Some(ship) = cx.get_mut::<Ship>(id) {
            ship.ai.nearest = nearest;
        }
    }
}
