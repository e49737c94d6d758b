//! The third-person camera: an arm from a hero to the lens, which shortens for whatever is between.
//!
//! Four rays fan out to just beside the place where the camera wants to be, and the nearest hit
//! draws it in smoothly, mostly before the view is blocked. A cube that holds the near plane is also
//! swept along the arm and stops it at once, so it is never in a solid and never looks through one.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Button, Context, Target, World};
use crate::draw::{Canvas, Depth};
use crate::math::{
    Camera, DVec3, Ray, closing, dcos, dsin, lengthdir, lerp, palette, wrap_direction,
};

/// The nearest, the first and the farthest zoom, and one notch, in pixels.
const NEAREST: f64 = 40.0;
const USUAL: f64 = 120.0;
const FARTHEST: f64 = 160.0;
const NOTCH: f64 = 10.0;
/// How far it can be steered to look up and down, and where it starts, in degrees down.
const PITCHES: (f64, f64) = (-15.0, 80.0);
const USUAL_PITCH: f64 = 30.0;
/// A quarter turn passes a right angle that is nearer than this, in degrees.
const LEAST_TURN: f64 = 18.0;

/// Rates a second at which gaps close.
const PULL_IN: f64 = 20.0;
const EASE_OUT: f64 = 3.0;
const ZOOM_RATE: f64 = 12.0;
const SWING_RATE: f64 = 10.0;

/// How far beside the camera's place the rays end, as a share of the arm.
const FAN: f64 = 0.06;
/// The share of a ray's free length that the camera takes.
const MARGIN: f64 = 0.99;
/// Half the side of the swept cube, in pixels. It holds the near plane.
const LENS_RADIUS: f64 = 3.0 * Camera::NEAR;
/// The widest field of view whose near plane that holds, in degrees.
const WIDEST_LENS: f64 = 60.0;
/// The farthest that an anchor may be from the hero, as a share of the zoom: it keeps them in view.
const MAX_LAG: f64 = 0.25;
/// The hero begins to fade at the first distance, in pixels, and is faintest at the second.
const FADE_DISTANCES: (f64, f64) = (34.0, 14.0);
const MOST_FADE: f64 = 0.8;

/// A third-person camera. A hero keeps one in its state, and in its End Step event calls
/// [`follow`](Self::follow).
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Orbit {
    /// The way it looks along the map, once it has finished swinging.
    direction: f64,
    /// Degrees that it looks down.
    pitch: f64,
    /// The distance chosen, in pixels.
    zoom: f64,
    /// Quarter turns stop at right angles to this direction.
    square: f64,
    /// Behind, to the left and up at the usual zoom, if it is not aimed at the hero.
    shoulder: Option<[f64; 3]>,
    /// The vertical field of view, in degrees.
    fov: f64,
    /// Degrees that the lens is tipped up from `pitch`.
    tilt: f64,
    /// Degrees that the picture lags behind `direction`.
    swing: f64,
    /// Pixels that the picture lags behind `zoom`.
    zoom_lag: f64,
    /// The share of the arm in use; none until it has been placed.
    share: Option<f64>,
    #[serde(skip)]
    seen: Seen,
}

/// What the last step found, kept only for drawing.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    focus: DVec3,
    distance: f64,
    /// Where each ray ended, and whether on a hit.
    rays: [(DVec3, bool); 4],
}

impl Default for Orbit {
    fn default() -> Self {
        Self::behind(0.0)
    }
}

impl Orbit {
    /// A camera 120 pixels behind and above a hero who faces `direction`, aimed at them.
    pub fn behind(direction: f64) -> Self {
        Self {
            direction: wrap_direction(direction),
            pitch: USUAL_PITCH,
            zoom: USUAL,
            square: direction,
            shoulder: None,
            fov: Camera::default().fov,
            tilt: 0.0,
            swing: 0.0,
            zoom_lag: 0.0,
            share: None,
            seen: Seen::default(),
        }
    }

    /// Puts it so many pixels behind the hero, to their left and above them, whatever its pitch.
    /// Zooming scales that offset.
    pub fn over_shoulder(self, behind: f64, left: f64, up: f64) -> Self {
        Self { shoulder: Some([behind, left, up]), ..self }
    }

    /// Makes it look down by so many degrees, if not 30.
    pub fn looking_down(self, degrees: f64) -> Self {
        Self { pitch: degrees.clamp(PITCHES.0, PITCHES.1), ..self }
    }

    /// Gives it a vertical field of view of up to 60 degrees, and tips it up by `tilt` degrees.
    pub fn with_lens(self, fov: f64, tilt: f64) -> Self {
        Self { fov: fov.min(WIDEST_LENS), tilt, ..self }
    }

    /// Tips the lens up without moving it, which puts the hero lower in the view and shows more of
    /// the way ahead. A negative tilt shows more of what is below.
    pub fn set_tilt(&mut self, degrees: f64) {
        self.tilt = degrees;
    }

    /// The way it is meant to look along the map. Steer by this: a swing does not bend it.
    pub fn direction(&self) -> f64 {
        self.direction
    }

    /// Turns it at once to look along `direction`.
    pub fn set_direction(&mut self, direction: f64) {
        self.direction = wrap_direction(direction);
    }

    /// Obeys `look`, `turn_left`, `turn_right` and the zoom buttons. Call it once a step.
    pub fn steer(&mut self, world: &World) {
        let look = world.looking();
        self.set_direction(self.direction - look.x);
        self.pitch = (self.pitch + look.y).clamp(PITCHES.0, PITCHES.1);
        for (button, sign) in [(Button::TurnLeft, 1.0), (Button::TurnRight, -1.0)] {
            if world.pressed(button) {
                let past = (self.direction - self.square) * sign + LEAST_TURN;
                let turn = (90.0 - past.rem_euclid(90.0) + LEAST_TURN) * sign;
                self.set_direction(self.direction + turn);
                self.swing += turn;
            }
        }
        self.steer_zoom(world);
    }

    /// Obeys the zoom buttons alone, for a camera that turns with its hero.
    pub fn steer_zoom(&mut self, world: &World) {
        let wanted = self.zoom + NOTCH * world.axis(Button::ZoomIn, Button::ZoomOut);
        let zoom = wanted.clamp(NEAREST, FARTHEST);
        self.zoom_lag += zoom - self.zoom;
        self.zoom = zoom;
    }

    /// Makes it take its next place without easing, as after a teleport.
    pub fn cut(&mut self) {
        (self.swing, self.zoom_lag, self.share) = (0.0, 0.0, None);
    }

    /// Sets the world's camera to show `focus`, a point inside the hero, past no solid.
    pub fn follow(&mut self, cx: &mut Context, focus: DVec3) {
        self.follow_ext(cx, focus, focus, Target::SOLID);
    }

    /// The same, but stopped by `against`, and framing `anchor`: a steadier point near the hero,
    /// such as one that does not rise with each jump.
    pub fn follow_ext(&mut self, cx: &mut Context, focus: DVec3, anchor: DVec3, against: Target) {
        self.swing = eased(self.swing, 0.0, SWING_RATE);
        self.zoom_lag = eased(self.zoom_lag, 0.0, ZOOM_RATE);
        let (direction, zoom) = (self.direction - self.swing, self.zoom - self.zoom_lag);
        let looking = |pitch| lengthdir(dcos(pitch), direction).extend(-dsin(pitch));
        let forward = looking(self.pitch);
        let offset = self.shoulder.map_or(-forward * zoom, |[behind, left, up]| {
            let level = lengthdir(-behind, direction) + lengthdir(left, direction + 90.0);
            level.extend(up) * (zoom / USUAL)
        });
        let arm = offset + (anchor - focus).clamp_length_max(MAX_LAG * zoom);
        let against = Target::any(std::slice::from_ref(&against)).except(cx.id());
        let share = self.free_share(cx, focus, arm, forward, against);
        // It slides along the line to the hero without turning, so they keep their place in the view.
        let position = focus + arm * share;
        self.share = Some(share);
        (self.seen.focus, self.seen.distance) = (focus, arm.length() * share);
        let target = position + looking(self.pitch - self.tilt) * zoom;
        cx.set_camera(Camera::looking(position, target).with_fov(self.fov));
    }

    /// How much of the hero to leave out, for [`Canvas::set_fade`], so that they do not fill the view.
    pub fn fade(&self) -> f64 {
        let (far, near) = FADE_DISTANCES;
        let nearness = ((far - self.seen.distance) / (far - near)).clamp(0.0, 1.0);
        self.share.map_or(0.0, |_| MOST_FADE * nearness)
    }

    /// Draws the rays, red where they hit. Call it from the hero's `draw_debug`.
    pub fn draw_rays(&self, canvas: &mut Canvas) {
        canvas.set_depth(Depth::InFront);
        for (end, is_hit) in self.seen.rays {
            canvas.set_color(if is_hit { palette::RED } else { palette::LIME });
            canvas.line(self.seen.focus, end, 1.0);
        }
    }

    /// The share of `arm` to use in this step.
    fn free_share(
        &mut self,
        world: &World,
        focus: DVec3,
        arm: DVec3,
        forward: DVec3,
        against: Target,
    ) -> f64 {
        let length = arm.length().max(Camera::NEAR);
        let [right, top, _] = Camera::looking(DVec3::ZERO, forward).axes();
        let mut wanted: f64 = 1.0;
        self.seen.rays = [-top, top, -right, right].map(|side| {
            let end = focus + arm + side * (FAN * length);
            let Some(hit) = world.cast_line(focus, end, against) else { return (end, false) };
            wanted = wanted.min(MARGIN * hit.distance / length);
            (hit.point, true)
        });
        let before = self.share.unwrap_or(wanted);
        let share = eased(before, wanted, if wanted < before { PULL_IN } else { EASE_OUT });
        let clear = world.cast_cube(Ray::new(focus, arm), share * length, LENS_RADIUS, against);
        clear.map_or(share, |distance| share.min(distance / length))
    }
}

/// `value` after one step of closing on `target`, which it does reach.
fn eased(value: f64, target: f64, rate: f64) -> f64 {
    if (value - target).abs() < 1e-4 { target } else { lerp(value, target, closing(rate)) }
}
