//! The tutorial's player. Each event is the tutorial's; a comment marks each repair.

use super::camera::ObliqueCamera;
use super::{figure, gauges};
use crate::games::common::{Block, hud};
use crate::prelude::*;

/// Pixels a step that it rises or sinks.
const CLIMB: f64 = 1.0;
/// Heights nearer than this many pixels are the same.
const LEVEL: f64 = 1e-6;

const LANDING: Sound = Sound::triangle(140.0).slide_to(60.0).lasting(0.12);
const BUMP: Sound = Sound::noise(900.0).lasting(0.08).volume(0.6);
const HUM: Sound = Sound::triangle(196.0).lasting(0.07).volume(0.45);
const DUST: Burst = Burst::new(10)
    .sprite("puff")
    .ring()
    .radius(9.0)
    .speed(20.0, 35.0)
    .drag(5.0)
    .size(5.0, 2.0)
    .life(0.35);

/// Classic's hero: a cube that turns, drives, rises and sinks, with no gravity. It brings a ground
/// at z 0, and removes the blocks that it starts in. Its speeds are per step, as in the tutorial.
///
/// Its var `z_floor` is the height of what it would land on.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Player {
    /// Degrees that it turns in a step.
    #[schemars(range(min = 0, max = 180))]
    turn_speed: f64,
    /// Pixels that it drives in a step.
    #[schemars(range(min = 0, max = 8))]
    walk_speed: f64,
    /// The highest z that it can rise to.
    #[schemars(range(min = 0, max = 1_000_000))]
    max_z: f64,
    /// The texture of the ground.
    ground: SpriteName,
    /// The height of what it would land on: the highest top under its feet, or else 0.
    #[serde(skip_deserializing)]
    z_floor: f64,
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    camera: ObliqueCamera,
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    gems: usize,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            turn_speed: 7.0,
            walk_speed: 1.0,
            max_z: 64.0,
            ground: "grass".into(),
            z_floor: 0.0,
            camera: ObliqueCamera::default(),
            gems: 0,
        }
    }
}

impl Object for Player {
    fn setup(player: &mut Setup) {
        player.sprite("player").mask_box(16, 16).height(16.0).image_speed(0.0);
        player.role(Role::Hero).collides_with_object::<Block>();
    }

    fn create(&mut self, cx: &mut Context) {
        cx.body_mut().z = cx.body().z.max(0.0);
    }

    fn room_start(&mut self, cx: &mut Context) {
        for block in cx.instance_place_list(cx.body().position(), Target::SOLID) {
            if cx.is(block, Target::of::<Block>()) {
                cx.destroy_instance(block);
            }
        }
        self.gems = cx.instance_number(Role::Collectable);
        self.z_floor = floor_and_ceiling(&cx.view()).0;
        self.camera.start(cx);
    }

    fn step(&mut self, cx: &mut Context) {
        let direction =
            cx.body().direction() + self.turn_speed * cx.axis(Button::Right, Button::Left);
        let speed = self.walk_speed * cx.axis(Button::Down, Button::Up);
        cx.body_mut().motion_set(direction, speed);

        // Repair: a block overhead stops it, as does `max_z`.
        let Body { x, y, z, height, .. } = *cx.body();
        let (floor, ceiling) = floor_and_ceiling(&cx.view());
        let highest = self.max_z.min(ceiling - height).max(z);
        let wanted =
            (z + CLIMB * cx.axis(Button::Sink, Button::Rise)).min(highest).max(floor.min(z));
        if wanted != z && cx.place_free(dvec3(x, y, wanted)) {
            cx.body_mut().z = wanted;
            sound_the_climb(cx, floor, highest);
        }
    }

    // Repair: it fires only where the heights overlap too, so a block has an underside.
    fn collision(&mut self, cx: &mut Context, block: Id) {
        if cx.is(block, Target::SOLID) {
            slide(cx);
        }
    }

    fn end_step(&mut self, cx: &mut Context) {
        // Terrain and the solids of other games are no blocks, so they raise no collision event.
        if !cx.place_free(cx.body().position()) {
            slide(cx);
        }
        // Repair: after moving, so that it is never a step late.
        self.z_floor = floor_and_ceiling(&cx.view()).0;
        self.camera.follow(cx);
    }

    fn resume(&mut self, cx: &mut Context, before: &Self) {
        self.z_floor = floor_and_ceiling(&cx.view()).0;
        self.camera.resume(cx, &before.camera);
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        canvas.ground(0.0, self.ground.as_str());
        figure::draw(cx, canvas, self.z_floor, floor_and_ceiling(cx).1);
    }

    fn draw_gui(&self, cx: &View, canvas: &mut Canvas) {
        hud::gems(cx, canvas, self.gems);
        hud::clock(cx, canvas);
        gauges::altimeter(cx.body(), canvas, floor_and_ceiling(cx), self.max_z);
        gauges::markers(cx, canvas);
    }
}

/// Goes back to where it was free, and then takes as much of its speed as fits, x first.
fn slide(cx: &mut Context) {
    let body = *cx.body();
    let mut at = dvec3(body.xprevious, body.yprevious, body.z);
    for mut left in [DVec3::X * body.hspeed(), DVec3::Y * body.vspeed()] {
        // Repair: against every solid, not only the one that was hit, and a pixel at a time.
        while left != DVec3::ZERO {
            let pixel = left.clamp(DVec3::NEG_ONE, DVec3::ONE);
            if cx.place_meeting(at + pixel, Target::SOLID) {
                break;
            }
            (at, left) = (at + pixel, left - pixel);
        }
    }
    cx.body_mut().set_position(at);

    // The alarm runs for as long as it keeps pushing, so only the first touch sounds.
    if body.alarm(Alarm::A0).is_none() {
        cx.sound(BUMP);
    }
    cx.body_mut().set_alarm(Alarm::A0, steps(0.25));
}

/// The highest top under its feet and the lowest underside over its head.
fn floor_and_ceiling(cx: &View) -> (f64, f64) {
    let me = cx.body();
    // Repair: every block counts, not only the first that `instance_place` finds.
    let blocks = cx.footprint_list(me.xy(), Target::SOLID);
    let bodies = || blocks.iter().filter_map(|&block| cx.body_of(block));
    let tops = bodies().map(Body::top).filter(|&top| top <= me.z + LEVEL);
    let undersides = bodies().map(|block| block.z).filter(|&z| z >= me.top() - LEVEL);
    (tops.fold(0.0, f64::max), undersides.fold(f64::INFINITY, f64::min))
}

/// A hum whose pitch follows its height, and a knock at either end of its travel.
fn sound_the_climb(cx: &mut Context, floor: f64, highest: f64) {
    let at = cx.body().position();
    if at.z <= floor {
        cx.sound(LANDING);
        cx.burst(DUST, at + DVec3::Z * 2.0);
    } else if at.z >= highest {
        cx.sound(BUMP);
    } else if cx.steps().is_multiple_of(4) {
        cx.sound(HUM.transposed((at.z / 3.0).min(24.0)));
    }
}
