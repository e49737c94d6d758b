//! Random input, drawn from the buttons that do something and the moves that have paid off.

use std::collections::VecDeque;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Random, Route};
use crate::math::DVec2;
use crate::world::{Button, Input, Role, Target, World};

/// Buttons that a game may or may not use. The directions are always tried.
const OPTIONAL: [Button; 8] = [
    Button::Jump,
    Button::Fire,
    Button::Rise,
    Button::Sink,
    Button::TurnLeft,
    Button::TurnRight,
    Button::Action,
    Button::Alt,
];
/// Steps that a button is held for to see whether it does anything.
const PROBE_STEPS: u32 = 60;
/// How many of the moves that last found something are remembered.
const REMEMBERED: usize = 200;
/// How often one of those is repeated in place of a new one.
const REPEAT_CHANCE: f64 = 0.4;

/// An input, held for a while.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub input: Input,
    pub steps: u32,
}

#[derive(Default)]
pub(super) struct Moves {
    useful: Vec<Button>,
    /// Whether the place of the pointer has been seen to matter.
    aims: bool,
    paid_off: VecDeque<Move>,
}

impl Moves {
    /// Finds out whether buttons that have done nothing so far do something after a route.
    pub fn probe(&mut self, from: &Route, random: &mut Random) {
        let world = &from.world;
        let effect = |input: Input| {
            let mut world = world.clone();
            (0..PROBE_STEPS).take_while(|_| !from.is_over()).for_each(|_| world.step(input));
            let hero =
                world.hero().and_then(|hero| world.body_of(hero)).map(|body| body.position());
            (hero, world.score(), world.instance_number(Target::SOLID), world.instances_made())
        };
        let (idle, pointer) = (effect(Input::default()), aim(world, random).map(Into::into));
        for button in OPTIONAL {
            let (plain, mut aimed) = (Input::from(button), Input::from(button));
            aimed.pointer = pointer;
            if !self.useful.contains(&button) && effect(aimed) != idle {
                self.useful.push(button);
            }
            self.aims |= button == Button::Fire && !self.aims && effect(aimed) != effect(plain);
        }
    }

    /// Remembers a move that found something new.
    pub fn reward(&mut self, good: Move) {
        self.paid_off.truncate(REMEMBERED - 1);
        self.paid_off.push_front(good);
    }

    pub fn choose(&self, world: &World, random: &mut Random) -> Move {
        let mut chosen = match self.paid_off.len() {
            count if count > 0 && random.random_bool(REPEAT_CHANCE) => {
                self.paid_off[random.random_range(0..count)]
            }
            _ => self.invent(random),
        };
        chosen.input.pointer = if self.aims { aim(world, random).map(Into::into) } else { None };
        chosen
    }

    fn invent(&self, random: &mut Random) -> Move {
        let mut input = Input::default();
        for (less, more) in [(Button::Left, Button::Right), (Button::Up, Button::Down)] {
            let choice = random.random_range(0..3);
            input.buttons.set(less, choice == 1);
            input.buttons.set(more, choice == 2);
        }
        let chance = 1.0 / (self.useful.len() + 1) as f64;
        for &button in &self.useful {
            input.buttons.set(button, random.random_bool(chance));
        }
        // Mostly short, since aiming and turning need that, and now and then a long run.
        let share: f64 = random.random();
        Move { input, steps: 3 + (share * share * 42.0) as u32 }
    }
}

/// Where some instance that is neither scenery nor a hero is on the screen.
fn aim(world: &World, random: &mut Random) -> Option<DVec2> {
    let things = world.awake_instances().filter(|&id| world.role_of(id) != Some(Role::Hero));
    let places: Vec<DVec2> =
        things.filter_map(|id| world.camera().screen(world.body_of(id)?.centre())).collect();
    places.choose(random).copied()
}
