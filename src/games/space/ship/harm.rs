//! How a ship is hurt and destroyed.

use super::super::mission::Bounty;
use super::super::plane::{self, Path};
use super::super::show::Explosion;
use super::super::{Damage, Mission};
use super::Ship;
use crate::prelude::*;

/// The knock-back from a kamikaze, in pixels a second.
const BLAST_IMPULSE: f64 = 90.0;

impl Ship {
    pub(super) fn suffer(&mut self, cx: &mut Context, damage: &Damage) {
        // Shots that are still in flight do not spoil a victory.
        if self.is_player() && cx.outcome() == Outcome::Won {
            return;
        }
        let absorbed = self.shield_charge.unwrap_or(0.0).min(damage.amount);
        self.shield_charge = self.shield_charge.map(|charge| charge - absorbed);
        let rest = damage.amount - absorbed;
        let landed = self.armor.map_or(rest, |armor| armor.reduce(rest));
        self.health -= landed;

        let knocked = plane::velocity(cx.body()) + damage.impulse / self.mass;
        plane::set_velocity(cx.body_mut(), knocked.clamp_length_max(plane::SPEED_LIMIT));
        if self.team().opposes(cx, damage.instigator) {
            self.ai.grudge = damage.instigator;
        }
        self.livery.struck(cx, damage.place, absorbed > 0.0, landed > 0.0);
        if self.health <= 0.0 {
            let bounty = Bounty { team: self.team().clone(), points: self.bounty };
            cx.send(Target::of::<Mission>(), bounty);
            self.explode(cx);
        }
    }

    /// Explodes if it has touched a ship of another team.
    pub(super) fn ram(&mut self, cx: &mut Context) {
        let own = *cx.body();
        let path = Path::flown(&own, plane::radius(&own));
        if let Some((target, place)) = path.first_hit(cx, |id| self.team().opposes(cx, id)) {
            let impulse = lengthdir(BLAST_IMPULSE, own.angle);
            Damage::new(target, self.ai.blast, cx.id()).striking(place, impulse).deal(cx);
            self.explode(cx);
        }
    }

    pub(super) fn explode(&mut self, cx: &mut Context) {
        if !cx.instance_exists(cx.id()) {
            return;
        }
        cx.destroy();
        Explosion::of_ship(cx);
        if let Some(drops) = &self.drops {
            cx.create_prefab(drops, cx.body().position(), |_| {});
        }
    }
}
