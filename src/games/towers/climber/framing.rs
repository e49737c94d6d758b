//! How the climber's camera frames it: steady through a jump, and looking down on a flight.

use super::Climber;
use crate::games::common::Tree;
use crate::prelude::*;

/// Degrees. The lens is wide and tipped up, so that the sky and the towers ahead show.
const PITCH: f64 = 27.0;
const FOV: f64 = 58.0;
const TILT: f64 = 8.0;
/// Seconds in which the lens tips as far down, once a spring or a beetle has thrown the climber.
const PEER_SECONDS: f64 = 0.6;
/// Pixels that the climber can rise above its last floor before the camera rises too.
const SLACK: f64 = 28.0;
/// The rate a second at which the camera closes on the height that it wants.
const RISE_RATE: f64 = 7.0;

#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
pub(super) struct Framing {
    /// The height of the feet that the camera wants to frame, and the one that it frames now.
    level: f64,
    eased: f64,
    /// From 0 to 1, how far the lens has tipped down.
    peer: f64,
}

impl Framing {
    pub fn at(z: f64) -> Self {
        Self { level: z, eased: z, peer: 0.0 }
    }
}

pub(super) fn camera_behind(body: &Body) -> Orbit {
    Orbit::behind(body.direction()).looking_down(PITCH).with_lens(FOV, TILT)
}

impl Climber {
    pub(super) fn place_camera(&mut self, cx: &mut Context) {
        let body = *cx.body();
        let Framing { level, eased, peer } = &mut self.framing;
        *level = if self.on_ground { body.z } else { level.max(body.z - SLACK).min(body.z) };
        // Closing on a height never quite gets there, so the last of the way is walked.
        *eased = approach(lerp(*eased, *level, closing(RISE_RATE)), *level, 0.01);
        let is_flying = !self.on_ground && self.legs.is_thrown();
        *peer = approach(*peer, if is_flying { 1.0 } else { 0.0 }, STEP / PEER_SECONDS);
        self.orbit.set_tilt(TILT * dcos(*peer * 180.0));

        // A trunk passes in a moment, and darting in for it would be worse than seeing past it.
        let trees: Vec<Id> = cx.instances(Target::of::<Tree>()).collect();
        let is_wall = |id, body: &Body| body.solid && trees.binary_search(&id).is_err();
        let walls = [Target::matching(&is_wall), Target::TERRAIN];
        let anchor = body.centre() + DVec3::Z * (*eased - body.z);
        self.orbit.follow_ext(cx, body.centre(), anchor, Target::any(&walls));
    }
}
