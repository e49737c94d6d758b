//! The launcher: rounds, volleys and shots.

use super::card::{Card, Mark};
use super::flight::{self, Flight};
use super::gun::Gun;
use super::landscape::Landscape;
use super::mascot::{Mascot, Mood};
use super::pool::Pool;
use super::{Disk, scoreboard};
use crate::games::common::hud;
use crate::prelude::*;

const NEXT_VOLLEY: Alarm = Alarm::A0;
/// Seconds from one volley to the next, and before the first.
pub(super) const VOLLEY_GAP: f64 = 2.0;
/// Seconds for which a round's result is shown.
pub(super) const RESULT: f64 = 1.5;
/// The share of the disks that the quota rises to by the last round.
const LAST_QUOTA: f64 = 0.8;

const PULL: Sound = Sound::triangle(180.0).slide_to(900.0).lasting(0.22).with(&CLUNK);
const CLUNK: Sound = Sound::noise(1500.0).lasting(0.07);
const PASSED: Sound =
    Sound::pulse(523.0, 0.25).notes(&[0, 4, 7, 12, 12]).lasting(0.55).hold(0.7).after(0.2);
const FAILED: Sound =
    Sound::square(311.0).notes(&[0, -1, -2, -3, -3, -3]).lasting(1.1).hold(0.7).after(0.2);
const PUFF: Burst =
    Burst::new(5).sprite("puff").speed(10.0, 35.0).drag(4.0).size(8.0, 16.0).life(0.45);

/// A whole shooting range, seen from where it stands and along its `direction`. It throws disks in
/// rounds, and passing the last round wins.
///
/// Its vars include `round`, from 1, and `launched`, the disks thrown in this round.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DiskLauncher {
    /// Rounds to pass.
    #[schemars(range(min = 1, max = 1000))]
    rounds: u32,
    /// Disks in each round.
    #[schemars(range(min = 1, max = 100))]
    disks: u32,
    /// Hits that pass the first round; by default half the disks. It rises to four fifths of them
    /// by the last round. With 0 the game is never lost.
    #[schemars(range(max = 100))]
    quota: Option<u32>,
    /// The fewest and the most disks thrown at once. Harder rounds lean towards the most.
    #[schemars(inner(range(min = 1, max = 3)))]
    volley: [u32; 2],
    /// Each volley loads a shell for every disk in the air, and this many more.
    #[schemars(range(max = 20))]
    spare_shells: u32,
    /// How small and fast the disks of the first round and of the last are, from 0 to 1.
    #[schemars(inner(range(min = 0, max = 1)))]
    difficulty: [f64; 2],
    /// The ways of throwing to choose from. Name one twice to see more of it.
    #[schemars(length(min = 1))]
    flights: Vec<Flight>,
    /// The ground and trees that it brings.
    landscape: Landscape,
    /// The round being played, from 1.
    #[serde(skip_deserializing)]
    round: u32,
    /// Disks thrown in this round.
    #[serde(skip_deserializing)]
    launched: u32,
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    play: Play,
}

#[derive(Clone, Default, Serialize)]
struct Play {
    card: Card,
    /// The card of the round before.
    last_card: Option<Card>,
    pool: Pool<Id>,
    gun: Gun,
    mascot: Mascot,
}

impl Default for DiskLauncher {
    fn default() -> Self {
        Self {
            rounds: 10,
            disks: 10,
            quota: None,
            volley: [1, 3],
            spare_shells: 2,
            difficulty: [0.0, 1.0],
            flights: vec![Flight::Away, Flight::Across, Flight::Up],
            landscape: Landscape::Meadow,
            round: 1,
            launched: 0,
            play: Play::default(),
        }
    }
}

impl Object for DiskLauncher {
    fn setup(launcher: &mut Setup) {
        let mut look = Look::default();
        (look.fog, look.horizon) = ([500.0, 2600.0], Horizon::Forest);
        (look.sky, look.below) =
            ([palette::BLUE.merge(palette::SKY, 0.6), palette::ICE], Below::Haze);
        launcher.role(Role::Hero).look(look);
    }

    fn room_start(&mut self, cx: &mut Context) {
        cx.set_camera(flight::camera(cx.body()));
        self.begin_round(cx, 1, VOLLEY_GAP);
    }

    // Begin Step, so that a shot is judged on the picture that the player saw.
    fn begin_step(&mut self, cx: &mut Context) {
        self.play.gun.aim(cx);
        if (cx.pressed(Button::Fire) || cx.pressed(Button::Jump))
            && let Some(ray) = self.play.gun.fire(cx)
            && let Some(disk) = self.nearest_on(cx, ray)
        {
            cx.with(disk, |disk: &mut Disk, cx| disk.shatter(cx));
            self.retire(cx, disk, Mark::Hit);
        }
    }

    fn alarm(&mut self, cx: &mut Context, _next_volley: Alarm) {
        let difficulty = lerp(self.difficulty[0], self.difficulty[1], self.progress());
        let [fewest, most] =
            [self.volley[0].min(self.volley[1]), self.volley[0].max(self.volley[1])];
        let extra =
            (fewest..most).filter(|_| cx.chance(lerp(0.15, 0.75, difficulty))).count() as u32;
        for _ in 0..(fewest + extra).min(self.disks - self.launched) {
            self.launch(cx, difficulty);
        }
        self.play.gun.load(self.play.pool.in_use().len() as u32 + self.spare_shells);
        if self.launched < self.disks {
            cx.body_mut().set_alarm(NEXT_VOLLEY, steps(VOLLEY_GAP));
        }
    }

    fn end_step(&mut self, cx: &mut Context) {
        let has_fallen = |disk: &Id| cx.body_of(*disk).is_none_or(|body| body.z < cx.body().z);
        for disk in self.play.pool.in_use().iter().copied().filter(has_fallen).collect::<Vec<_>>() {
            self.retire(cx, disk, Mark::Missed);
        }
        if self.launched == self.disks
            && self.play.pool.in_use().is_empty()
            && cx.outcome() == Outcome::Playing
        {
            self.end_round(cx);
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        canvas.nested(|canvas| self.play.gun.draw(cx, canvas));
        self.landscape.draw(cx.body(), canvas, &self.flights);
        self.play.mascot.draw(cx, canvas.reset().set_transform(flight::placed(cx.body())));
    }

    fn draw_gui(&self, cx: &View, canvas: &mut Canvas) {
        let Play { card, last_card, gun, .. } = &self.play;
        let wait = cx
            .body()
            .alarm(NEXT_VOLLEY)
            .filter(|_| self.launched == 0)
            .map(|left| f64::from(left) * STEP);
        let result = last_card.as_ref().filter(|_| wait.is_some_and(|wait| wait > VOLLEY_GAP));
        hud::score(cx, canvas);
        scoreboard::round(canvas, self.round, self.rounds);
        scoreboard::card(cx, canvas, result.unwrap_or(card));
        scoreboard::shells(canvas, gun);
        match (result, wait) {
            (Some(result), Some(wait)) => scoreboard::result(canvas, result, wait - VOLLEY_GAP),
            (None, Some(wait)) => scoreboard::announcement(canvas, self.round, card, wait),
            _ => {}
        }
        gun.draw_crosshair(cx, canvas);
    }
}

impl DiskLauncher {
    /// From 0 in the first round to 1 in the last.
    fn progress(&self) -> f64 {
        f64::from(self.round - 1) / f64::from((self.rounds - 1).max(1))
    }

    fn begin_round(&mut self, cx: &mut Context, round: u32, wait: f64) {
        (self.round, self.launched) = (round, 0);
        let first = f64::from(self.quota.unwrap_or(self.disks.div_ceil(2)).min(self.disks));
        let last = if first == 0.0 { 0.0 } else { first.max(LAST_QUOTA * f64::from(self.disks)) };
        self.play.card = Card::new(self.disks, lerp(first, last, self.progress()).round() as u32);
        self.play.gun.load(1 + self.spare_shells);
        cx.body_mut().set_alarm(NEXT_VOLLEY, steps(wait));
    }

    fn end_round(&mut self, cx: &mut Context) {
        let card = self.play.card.clone();
        cx.add_score(card.bonus());
        cx.sound_everywhere(if card.passes() { PASSED } else { FAILED });
        if !card.passes() {
            cx.lose();
        } else if self.round == self.rounds {
            cx.win();
        } else {
            self.play.last_card = Some(card);
            self.begin_round(cx, self.round + 1, RESULT + VOLLEY_GAP);
        }
    }

    fn launch(&mut self, cx: &mut Context, difficulty: f64) {
        let throw =
            cx.choose(&self.flights).unwrap_or(&Flight::Away).throw(cx, self.launched, difficulty);
        let (disk, number) =
            (self.play.pool.take(|| cx.create(Disk::default(), throw.from)), self.launched);
        cx.activate(disk);
        cx.with(disk, |disk: &mut Disk, cx| disk.launch(cx, number, throw, difficulty));
        cx.sound_at(PULL, throw.from);
        cx.burst(PUFF, throw.from);
        self.play.card.mark(number, Mark::Flying);
        self.launched += 1;
    }

    fn nearest_on(&self, cx: &Context, ray: Ray) -> Option<Id> {
        let distance = |&id: &Id| {
            Some((cx.get::<Disk>(id)?.struck_by(cx.body_of(id)?, ray, cx.camera())?, id))
        };
        let struck = self.play.pool.in_use().iter().filter_map(distance);
        struck.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// Marks a disk on the card, and puts it back in the pool.
    fn retire(&mut self, cx: &mut Context, disk: Id, mark: Mark) {
        if let (Ok(()), Some(number)) =
            (self.play.pool.free(disk), cx.get::<Disk>(disk).map(|disk| disk.number))
        {
            self.play.card.mark(number, mark);
            self.play
                .mascot
                .react(cx, if mark == Mark::Hit { Mood::Cheering } else { Mood::Laughing });
            cx.deactivate(disk);
        }
    }
}
