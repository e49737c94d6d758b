//! A whole game: roll a marble over the gems to the goal, and do not fall off.

use zfloor::games::common::{Block, Gem, Goal, draw_shadow, hud};
use zfloor::prelude::*;

/// Pixels a step, each step.
const GRAVITY: f64 = 0.15;
/// The share of its speed that it keeps each step.
const ROLL: f64 = 0.975;
const KNOCK: Sound = Sound::triangle(180.0).slide_to(90.0).lasting(0.08);

/// The player's marble. It bounces off walls.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Marble {
    /// How hard the arrows push it, in pixels a second each second.
    #[schemars(range(min = 1, max = 2000))]
    push: f64,
    #[serde(skip_deserializing)]
    velocity: [f64; 3],
}

impl Default for Marble {
    fn default() -> Self {
        Self { push: 200.0, velocity: [0.0; 3] }
    }
}

impl Object for Marble {
    fn setup(marble: &mut Setup) {
        marble.mask_box(10, 10).height(10.0).color(palette::RED).role(Role::Hero);
    }

    fn step(&mut self, cx: &mut Context) {
        let pull = (cx.movement() * self.push * STEP * STEP).extend(-GRAVITY);
        let velocity = DVec3::from(self.velocity) * ROLL + pull;
        let moved = cx.move_and_collide(velocity);
        let bounce = |axis: usize| velocity[axis] * if moved.blocked[axis] { -0.6 } else { 1.0 };
        self.velocity =
            [bounce(0), bounce(1), if moved.floor.is_some() { 0.0 } else { velocity.z }];
        if moved.wall.is_some_and(|wall| wall.normal.dot(velocity) < -0.5) {
            cx.sound(KNOCK);
        }
    }

    fn outside_room(&mut self, cx: &mut Context) {
        cx.lose();
    }

    fn end_step(&mut self, cx: &mut Context) {
        let focus = cx.body().xy().extend(cx.body().start.z);
        cx.set_camera(Camera::looking(focus + dvec3(0.0, 130.0, 110.0), focus));
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        draw_shadow(cx, canvas, 5.0);
        canvas.set_color(cx.body().color).sphere(cx.body().centre(), 5.0);
    }

    fn draw_gui(&self, cx: &View, canvas: &mut Canvas) {
        hud::clock(cx, canvas);
    }
}

const GAME: Game = Game::new("marble", "Marble")
    .blurb("Roll over every gem, then to the goal.")
    .controls(&[(Control::Move, "roll")])
    .starter(include_str!("course.toml"));

fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.set_program("marble", "1.0");
    registry.add::<Block>("block").add::<Gem>("gem").add::<Goal>("goal");
    registry.add_game(GAME, |objects| _ = objects.add::<Marble>("marble"));
    registry
}

fn main() -> std::process::ExitCode {
    zfloor::main(registry())
}

#[test]
fn rolling_off_the_edge_loses() {
    let mut test = zfloor::Harness::new(registry(), GAME.starter);
    assert_eq!(test.play("300 down").outcome(), Outcome::Lost);
}
