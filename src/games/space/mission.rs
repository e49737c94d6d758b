use super::camera::Chase;
use super::damage::{HOME, Team};
use super::show::{self, Planet};
use super::{Ship, Shot, Wave, plane, radar};
use crate::games::common::FANFARE;
use crate::prelude::*;

/// Seconds after a kill in which the next is worth more.
pub(super) const CHAIN_TIME: f64 = 4.0;
/// The most that a chain multiplies a bounty by.
const LONGEST_CHAIN: u32 = 5;
/// Points for winning unhurt. Damage takes its share off.
const HEALTH_BONUS: f64 = 1000.0;
/// Pixels between a wreck and its points, so that they do not hide the explosion.
const TEXT_CLEARANCE: f64 = 24.0;
/// The most shots in flight. The oldest make way.
const MOST_SHOTS: usize = 4096;

/// The message from a ship that has been shot down.
pub(super) struct Bounty {
    pub team: Team,
    pub points: u32,
}

/// Runs the fight: the waves, the camera, the HUD and the sky. The room is won when every enemy and
/// wave is beaten, and lost with the player's ship. A room without one is given the default.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Mission {
    /// A sentence shown at the start.
    pub(super) briefing: String,
    /// The colours of the nebula's clouds and of its wisps.
    pub(super) nebula: [Color; 2],
    /// What hangs far below.
    pub(super) planet: Planet,
    /// The player's team, once there has been a player.
    #[serde(skip_deserializing)]
    player_team: Option<Team>,
    /// The ship that the camera follows.
    #[serde(skip_deserializing)]
    subject: Id,
    #[serde(skip_deserializing)]
    was_opposed: bool,
    #[serde(skip_deserializing)]
    pub(super) waves_beaten: usize,
    /// Kills in quick succession.
    #[serde(skip_deserializing)]
    pub(super) chain: u32,
    /// Steps until the chain breaks.
    #[serde(skip_deserializing)]
    pub(super) chain_left: u32,
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    chase: Chase,
}

impl Default for Mission {
    fn default() -> Self {
        Self {
            briefing: String::new(),
            nebula: [palette::PLUM, palette::TEAL],
            planet: Planet::Ocean,
            player_team: None,
            subject: Id::NOONE,
            was_opposed: false,
            waves_beaten: 0,
            chain: 0,
            chain_left: 0,
            chase: Chase::default(),
        }
    }
}

impl Mission {
    /// Makes the default mission if the room has none.
    pub(super) fn ensure(cx: &mut Context) {
        if !cx.instance_exists(Target::of::<Self>()) {
            cx.create(Self::default(), cx.body().position());
        }
    }

    /// Puts the camera behind a ship at once.
    pub(super) fn cut_to(&mut self, cx: &mut Context, ship: &Body) {
        self.chase = Chase::behind(ship);
        cx.set_camera(self.chase.camera());
    }

    /// The team whose enemies must be beaten.
    pub(super) fn side(&self) -> &Team {
        self.player_team.as_ref().unwrap_or(&HOME)
    }

    pub(super) fn enemies<'a>(
        &self,
        world: &'a World,
    ) -> impl Iterator<Item = (&'a Body, &'a Ship)> {
        let ships = world.each::<Ship>().map(|(_, body, ship)| (body, ship));
        ships.filter(|(_, ship)| ship.team() != self.side())
    }

    fn is_opposed(&self, world: &World) -> bool {
        self.enemies(world).next().is_some()
    }

    /// Follows the player or, in a room that has never had one, any ship.
    fn choose_subject(&mut self, world: &World) -> Option<Body> {
        let player = world.each::<Ship>().find(|(_, _, ship)| ship.is_player());
        if let Some((id, _, ship)) = player {
            self.subject = id;
            self.player_team.get_or_insert_with(|| ship.team().clone());
        } else if self.player_team.is_none() && !world.instance_exists(self.subject) {
            self.subject = world.instance_find(Target::of::<Ship>()).unwrap_or_default();
        }
        world.body_of(self.subject).copied().filter(|_| world.instance_exists(self.subject))
    }

    fn run_wave(&mut self, cx: &mut Context) {
        let Some(next) = cx.instance_find(Target::of::<Wave>()) else { return };
        cx.with(next, |wave: &mut Wave, cx| {
            if wave.run(cx, self.side(), self.chase.place, self.chase.heading) {
                self.waves_beaten += 1;
                cx.destroy();
            }
        });
    }

    fn judge(&mut self, cx: &mut Context) {
        let is_opposed = self.is_opposed(cx);
        self.was_opposed |= is_opposed;
        if self.player_team.is_none() {
            return;
        }
        let Some(player) =
            cx.get::<Ship>(self.subject).filter(|_| cx.instance_exists(self.subject))
        else {
            return cx.lose();
        };
        if self.was_opposed && !is_opposed && !cx.instance_exists(Target::of::<Wave>()) {
            cx.add_score((HEALTH_BONUS * player.health / player.full_health) as u32);
            cx.sound_everywhere(FANFARE);
            cx.win();
        }
    }
}

impl Object for Mission {
    fn create(&mut self, cx: &mut Context) {
        if cx.instance_find(Target::of::<Self>()) != Some(cx.id()) {
            cx.destroy();
        }
    }

    fn room_start(&mut self, cx: &mut Context) {
        let start = self.choose_subject(cx).unwrap_or(*cx.body());
        self.cut_to(cx, &start);
        self.was_opposed = self.is_opposed(cx);
        // The planet hangs by the mission's place, which makes it part of the opening view.
        let body = cx.body_mut();
        body.set_position(start.position());
        body.angle = start.angle;
    }

    fn begin_step(&mut self, cx: &mut Context) {
        radar::sweep(cx);
        let shots: Vec<Id> = cx.instances(Target::of::<Shot>()).collect();
        shots.iter().rev().skip(MOST_SHOTS).for_each(|&shot| cx.destroy_instance(shot));
    }

    fn end_step(&mut self, cx: &mut Context) {
        let subject = self.choose_subject(cx);
        self.chase.follow(subject.as_ref());
        cx.set_camera(self.chase.camera());
        self.chain_left = self.chain_left.saturating_sub(1);
        if cx.outcome() == Outcome::Playing {
            self.run_wave(cx);
            self.judge(cx);
        }
    }

    fn message(&mut self, cx: &mut Context, message: &Message) {
        let Some(bounty) = message.get::<Bounty>() else { return };
        if &bounty.team == self.side() || cx.outcome() != Outcome::Playing {
            return;
        }
        self.chain = if self.chain_left > 0 { LONGEST_CHAIN.min(self.chain + 1) } else { 1 };
        self.chain_left = steps(CHAIN_TIME);
        let points = bounty.points * self.chain;
        cx.add_score(points);
        if let Some(wreck) = cx.body_of(message.sender()) {
            let above = wreck.centre() + cx.camera().up * (plane::radius(wreck) + TEXT_CLEARANCE);
            cx.float_text(&points.to_string(), above, palette::GOLD);
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        show::draw_sky(self, cx.body(), canvas);
    }

    fn draw_gui(&self, cx: &View, canvas: &mut Canvas) {
        show::draw_hud(self, cx, canvas);
    }
}
