//! A player with only the keyboard's buttons, who sees a spell late and acts a few times a second.

use zfloor::internals::games::{Rival, Spell, Wizard, WizardState};
use zfloor::prelude::*;

/// Pixels within which it notices a spell that is coming for it.
const NOTICE: f64 = 330.0;
/// It walks up to this distance, and casts within the next.
const CLOSE: f64 = 330.0;
const RANGE: f64 = 560.0;
/// Steps between its decisions to walk or to stop.
const THINK: u32 = 15;

pub struct Pilot {
    /// Steps between its casts.
    rhythm: u32,
    turning: Option<Button>,
    is_walking: bool,
    /// A sidestep, and the step at which it ends.
    sidestep: Option<(Button, u32)>,
    casts_at: u32,
}

impl Pilot {
    pub fn new(rhythm: u32) -> Self {
        Self { rhythm, turning: None, is_walking: false, sidestep: None, casts_at: 0 }
    }

    pub fn input(&mut self, world: &World) -> Input {
        let (id, own, wizard) = world.each::<Wizard>().next().unwrap();
        let living =
            world.each::<Rival>().map(|(_, body, _)| body).filter(|body| body.mask.is_some());
        let is_seen =
            |rival: &Body| world.cast_line(own.centre(), rival.centre(), Target::SOLID).is_none();
        let cost =
            |rival: &Body| own.xy().distance(rival.xy()) + if is_seen(rival) { 0.0 } else { 250.0 };
        let Some(rival) = living.min_by(|a, b| cost(a).total_cmp(&cost(b))) else {
            return Input::default();
        };
        let turn = angle_difference(point_direction(own.xy(), rival.xy()), own.direction());
        let (gap, now) = (own.xy().distance(rival.xy()), world.steps());

        let ahead = Ray::new(own.centre(), lengthdir(1.0, own.direction()).extend(0.3));
        let is_blocked = world.cast_cube(ahead, 70.0, 12.0, Target::ALL.except(id)).is_some();
        self.sidestep = self.sidestep.filter(|&(_, end)| now < end);
        if self.sidestep.is_none() {
            let round = is_blocked.then_some(if now / 240 % 2 == 0 {
                Button::TurnLeft
            } else {
                Button::TurnRight
            });
            self.sidestep = dodge(world, id, own).or(round).map(|button| (button, now + 26));
        }
        let is_worth_it = gap < RANGE && turn.abs() < 8.0;
        let casts = is_worth_it && wizard.state() == WizardState::Walk && now >= self.casts_at;
        if casts {
            self.casts_at = now + self.rhythm + if is_seen(rival) { 0 } else { 30 };
        }
        if now % THINK == 0 {
            self.is_walking = turn.abs() < 50.0 && (gap > CLOSE || !is_seen(rival));
        }
        let towards = if turn > 0.0 { Button::Left } else { Button::Right };
        let slack = if self.turning == Some(towards) { 1.0 } else { 7.0 };
        self.turning = (turn.abs() > slack).then_some(towards);
        let sidestep = self.sidestep.map(|(button, _)| button);
        let held = [
            self.turning,
            sidestep,
            self.is_walking.then_some(Button::Up),
            casts.then_some(Button::Fire),
        ];
        held.into_iter().flatten().fold(Input::default(), Input::with)
    }
}

/// The way out of the path of a spell that is about to hit.
fn dodge(world: &World, id: Id, own: &Body) -> Option<Button> {
    world.each::<Spell>().filter(|(_, _, spell)| spell.caster() != id).find_map(
        |(_, body, spell)| {
            let (way, offset) = (spell.flight()?.truncate(), own.xy() - body.xy());
            let miss = offset.reject_from(way);
            let is_left_clear = miss.dot(lengthdir(1.0, own.direction() + 90.0)) > 0.0;
            (offset.dot(way) > 0.0 && offset.length() < NOTICE && miss.length() < 50.0)
                .then_some(if is_left_clear { Button::TurnLeft } else { Button::TurnRight })
        },
    )
}
