mod flight;
mod harm;

use super::damage::{AWAY, HOME, Team};
use super::parts::{Ai, Armor, Drive, Orders, Pilot, Shield, Weapon};
use super::show::{self, Hull, Livery};
use super::{Damage, Mission, plane};
use crate::prelude::*;

/// The least and the most that `xscale` enlarges a ship by.
const SCALES: (f64, f64) = (0.25, 8.0);

/// The player's ship, a wingman or an enemy, by the parts that it is given. A part is present if
/// its table is, even an empty one. An AI with no `drive` is a turret, and one with no `weapon` is
/// a kamikaze. It faces along its `angle`, which starts at its `direction`. Its vars include
/// `health`, as it is now, and `shield_charge` if it has a shield.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Ship {
    /// Its side: by default `a` for the player and `b` for the rest.
    team: Option<Team>,
    /// Who flies it. With no pilot it only drifts.
    pub(super) pilot: Option<Pilot>,
    /// Its shape and size; by default one that suits its parts.
    hull: Option<Hull>,
    /// It is destroyed when this reaches 0.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub(super) health: f64,
    /// Divides thrust and knock-back.
    #[schemars(range(min = 0.01, max = 10_000))]
    mass: f64,
    /// The rate at which it loses speed, a second.
    #[schemars(range(min = 0, max = 60))]
    drag: f64,
    /// Its fastest turn, in degrees a second.
    #[schemars(range(min = 0, max = 720))]
    turn_speed: f64,
    /// Its engine.
    pub(super) drive: Option<Drive>,
    /// Its gun.
    pub(super) weapon: Option<Weapon>,
    /// Absorbs damage.
    pub(super) shield: Option<Shield>,
    /// Reduces damage.
    pub(super) armor: Option<Armor>,
    /// How it is flown, if its `pilot` is `ai`.
    pub(super) ai: Ai,
    /// Ships that ride on it, in pairs to left and right. They are lost with it.
    #[schemars(length(max = 4))]
    turrets: Vec<PrefabName>,
    /// What it leaves behind, such as a `pickup`.
    drops: Option<PrefabName>,
    /// Points for shooting it down.
    #[schemars(range(max = 100_000))]
    bounty: u32,
    /// A name that makes it a boss, with its health across the top of the view.
    pub(super) boss: Option<String>,

    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub(super) shield_charge: Option<f64>,
    #[serde(skip_deserializing)]
    pub(super) full_health: f64,
    /// Degrees a second, to the left.
    #[serde(skip_deserializing)]
    pub(super) spin: f64,
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    pub(super) mount: Option<flight::Mount>,
    #[serde(skip)]
    pub(super) livery: Livery,
}

impl Default for Ship {
    fn default() -> Self {
        Self {
            team: None,
            pilot: None,
            hull: None,
            health: 100.0,
            mass: 1.0,
            drag: 1.0,
            turn_speed: 170.0,
            drive: None,
            weapon: None,
            shield: None,
            armor: None,
            ai: Ai::default(),
            turrets: Vec::new(),
            drops: None,
            bounty: 100,
            boss: None,
            shield_charge: None,
            full_health: 0.0,
            spin: 0.0,
            mount: None,
            livery: Livery::default(),
        }
    }
}

impl Ship {
    /// The health that it has left.
    pub fn health(&self) -> f64 {
        self.health
    }

    /// Whether the two are on different teams.
    pub fn opposes(&self, other: &Self) -> bool {
        self.team() != other.team()
    }

    pub(super) fn team(&self) -> &Team {
        self.team.as_ref().unwrap_or(if self.is_player() { &HOME } else { &AWAY })
    }

    pub(super) fn is_player(&self) -> bool {
        self.pilot == Some(Pilot::Player)
    }

    pub(super) fn is_kamikaze(&self) -> bool {
        self.pilot == Some(Pilot::Ai) && self.weapon.is_none()
    }

    pub(super) fn hull(&self) -> Hull {
        self.hull.unwrap_or(match self.drive {
            _ if self.is_player() => Hull::Dart,
            _ if self.is_kamikaze() => Hull::Drone,
            None if self.weapon.is_some() => Hull::Turret,
            _ if self.team() == &HOME => Hull::Dart,
            _ => Hull::Fighter,
        })
    }

    /// Readies parts that are new to it.
    pub(super) fn fit_parts(&mut self) {
        self.drive.iter_mut().for_each(|drive| drive.fit(self.pilot));
        self.weapon.iter_mut().for_each(|weapon| weapon.fit(self.pilot));
        self.shield_charge = self.shield_charge.or(self.shield.map(|shield| shield.capacity));
    }

    fn orders(&mut self, cx: &View) -> Orders {
        match self.pilot {
            Some(Pilot::Player) => Orders::from_pad(cx),
            Some(Pilot::Ai) => self.ai.orders(cx, self.weapon.as_ref(), self.drive.is_some()),
            None => Orders::default(),
        }
    }
}

impl Object for Ship {
    fn setup(ship: &mut Setup) {
        ship.mask_circle(plane::MASK).look(show::look());
    }

    fn role(&self) -> Option<Role> {
        self.is_player().then_some(Role::Hero)
    }

    fn prepare(&self, body: &mut Body) {
        plane::set_radius(body, self.hull().radius() * body.xscale.abs().clamp(SCALES.0, SCALES.1));
        body.angle = wrap_direction(body.angle + body.direction());
        if body.color == Color::WHITE {
            body.color = show::team_color(self);
        }
    }

    fn create(&mut self, cx: &mut Context) {
        plane::settle(cx.body_mut());
        self.team = Some(self.team().clone());
        self.full_health = self.health;
        self.fit_parts();
        self.livery.arrive(cx);
    }

    fn room_start(&mut self, cx: &mut Context) {
        Mission::ensure(cx);
    }

    fn step(&mut self, cx: &mut Context) {
        self.mount_turrets(cx);
        let orders = self.orders(&cx.view());
        self.fly(cx.body_mut(), orders);
        let team = self.team().clone();
        if self.weapon.as_mut().is_some_and(|weapon| weapon.run(cx, &team, orders.fire)) {
            self.livery.fired();
        }
        self.shield_charge = self.shield.zip(self.shield_charge).map(|(s, now)| s.recharged(now));
    }

    fn end_step(&mut self, cx: &mut Context) {
        match self.mount {
            Some(mount) => self.ride(cx, mount),
            None => flight::stop_at_asteroids(cx),
        }
        if self.is_kamikaze() {
            self.ram(cx);
        }
        show::animate(self, cx);
    }

    fn message(&mut self, cx: &mut Context, message: &Message) {
        if let Some(damage) = message.get::<Damage>() {
            self.suffer(cx, damage);
        }
    }

    fn resume(&mut self, cx: &mut Context, before: &Self) {
        cx.body_mut().angle = before.livery.heading().unwrap_or(cx.body().direction());
        let body = *cx.body();
        cx.with(Target::of::<Mission>(), |mission: &mut Mission, cx| mission.cut_to(cx, &body));
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        show::draw_ship(self, cx.body(), canvas);
    }
}
