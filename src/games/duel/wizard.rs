use super::figure::{Pose, gloom};
use super::legs::Legs;
use super::spell::Impact;
use super::staff::{self, Staff};
use super::{DEATH_STEPS, HEIGHT, Rival, WIDTH, chest, hud};
use crate::prelude::*;

/// Pixels a step at which a hit knocks it back.
const KNOCKBACK: f64 = 5.0;
/// The rate a second at which the camera follows the feet up and down.
const CAMERA_RISE: f64 = 12.0;
/// So that it does not hide the fight, it begins to fade when the camera is the first distance
/// away, in pixels, and is gone at the second.
const FADE_DISTANCES: (f64, f64) = (100.0, 45.0);
/// The colour in which it shows through a tree or a rock.
const SILHOUETTE: Color = palette::WINE;

const OUCH: Sound = Sound::square(330.0).slide_to(110.0).vibrato(2.0, 30.0).lasting(0.3);
const DIRGE: Sound = Sound::pulse(330.0, 0.25).notes(&[0, -1, -5, -12]).lasting(1.1).hold(0.7);

/// The player's wizard. The room is lost when it is dead.
///
/// Its vars include `state`: `walk`, `cast`, `wait`, `hurt`, `die` or `dead`. `health` counts down.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Wizard {
    /// The damage that it can still take.
    #[schemars(range(min = 1, max = 20))]
    health: u32,
    /// Pixels a second, forwards and back.
    #[schemars(range(min = 0, max = 2000))]
    walk_speed: f64,
    /// Pixels a second, sideways.
    #[schemars(range(min = 0, max = 2000))]
    sidestep_speed: f64,
    /// Degrees a second.
    #[schemars(range(min = 0, max = 1440))]
    turn_speed: f64,
    /// Seconds from `fire` to the spell.
    #[schemars(range(min = 0, max = 10))]
    cast_time: f64,
    /// The share of its speeds that it keeps while it casts and waits.
    #[schemars(range(min = 0, max = 1))]
    casting_pace: f64,
    /// Degrees that a spell may stray from the heading, to meet the rival that it is aimed at.
    #[schemars(range(min = 0, max = 14))]
    aim_assist: f64,
    /// Seconds that it reels from a hit, in which it cannot be hit again.
    #[schemars(range(min = 0, max = 10))]
    hurt_time: f64,
    /// What it casts.
    spell: PrefabName,
    /// How far the camera is behind its centre, to its left and above it, in pixels.
    #[schemars(inner(range(min = -2000, max = 2000)))]
    camera: [f64; 3],
    /// Degrees that the camera looks down.
    #[schemars(range(min = -15, max = 80))]
    camera_pitch: f64,
    /// What it is doing.
    #[serde(skip_deserializing)]
    state: WizardState,
    /// Steps since it began to.
    #[serde(skip_deserializing)]
    timer: u32,
    #[serde(skip_deserializing)]
    full_health: u32,
    #[serde(skip_deserializing)]
    legs: Legs,
    #[serde(skip_deserializing)]
    staff: Staff,
    #[serde(skip_deserializing)]
    orbit: Orbit,
    #[serde(skip_deserializing)]
    camera_height: f64,
}

/// What the player's wizard is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WizardState {
    /// Walking or standing.
    Walk,
    /// Making a spell.
    Cast,
    /// Waiting for `fire` to be released.
    Wait,
    /// Reeling from a hit.
    Hurt,
    /// Falling over.
    Die,
    /// Lying still.
    Dead,
}

impl Default for Wizard {
    fn default() -> Self {
        Self {
            health: 3,
            walk_speed: 80.0,
            sidestep_speed: 80.0,
            turn_speed: 80.0,
            cast_time: 47.0 * STEP,
            casting_pace: 0.0,
            aim_assist: 0.0,
            hurt_time: 0.4,
            spell: "spell".into(),
            camera: [150.0, 10.0, 25.0],
            camera_pitch: 10.0,
            state: WizardState::Walk,
            timer: 0,
            full_health: 0,
            legs: Legs::default(),
            staff: Staff::default(),
            orbit: Orbit::default(),
            camera_height: 0.0,
        }
    }
}

/// With nothing to jump for, `jump` casts too.
const FIRE: [Button; 2] = [Button::Fire, Button::Jump];

impl Wizard {
    /// What it is doing.
    pub fn state(&self) -> WizardState {
        self.state
    }

    pub(super) fn is_alive(&self) -> bool {
        self.health > 0
    }

    fn enter(&mut self, state: WizardState) {
        (self.state, self.timer) = (state, 0);
    }

    fn change_state(&mut self, cx: &mut Context) {
        use WizardState::*;
        let (is_firing, is_cast) =
            (FIRE.iter().any(|&button| cx.held(button)), self.staff.advance());
        match self.state {
            Walk if is_firing => {
                self.staff.begin(cx, self.cast_time);
                self.enter(Cast);
            }
            Cast if is_cast => {
                let (_, aim) = self.aim(&cx.view());
                self.staff.release(cx, &self.spell, aim);
                self.enter(Wait);
            }
            Wait if !is_firing => self.enter(Walk),
            Hurt if self.timer >= steps(self.hurt_time) => self.enter(Walk),
            Die if self.timer >= DEATH_STEPS => {
                cx.lose();
                self.enter(Dead);
            }
            _ => {}
        }
    }

    fn steer(&mut self, cx: &mut Context) {
        let pace = match self.state {
            WizardState::Walk => 1.0,
            WizardState::Cast | WizardState::Wait => self.casting_pace,
            WizardState::Hurt | WizardState::Die | WizardState::Dead => 0.0,
        };
        let turn = cx.movement().x * self.turn_speed * STEP + cx.looking().x;
        let direction = cx.body().direction() - turn * pace;
        cx.body_mut().set_direction(direction);
        let stick = dvec2(-cx.movement().y, cx.axis(Button::TurnLeft, Button::TurnRight))
            .clamp_length_max(1.0);
        let way =
            lengthdir(1.0, direction).rotate(stick * dvec2(self.walk_speed, self.sidestep_speed));
        self.legs.walk(cx, way * pace * STEP);
    }

    /// The rival that it is aiming at, and the way that a spell would go.
    fn aim(&self, cx: &View) -> (Option<Id>, DVec3) {
        let rival = staff::lock(cx, Target::of::<Rival>());
        (rival, staff::aim(cx, rival.and_then(|id| cx.body_of(id)).map(chest), self.aim_assist))
    }

    fn die(&mut self, cx: &mut Context) {
        self.health = 0;
        self.staff.interrupt();
        cx.body_mut().mask = None;
        cx.sound_everywhere(DIRGE);
        self.enter(WizardState::Die);
    }

    fn pose(&self, cx: &View, time: f64) -> Pose {
        let (walking, timer) = (Pose::walking(&self.legs, time), f64::from(self.timer));
        match self.state {
            WizardState::Hurt => {
                walking.reeling(1.0 - timer / f64::from(steps(self.hurt_time).max(1)))
            }
            WizardState::Die => Pose::dying(timer / f64::from(DEATH_STEPS)),
            WizardState::Dead => Pose::dying(1.0),
            WizardState::Walk if cx.outcome() == Outcome::Won => walking.cheering(time),
            _ => self.staff.pose(walking),
        }
    }

    fn place_camera(&mut self, cx: &mut Context) {
        let centre = cx.body().centre();
        self.camera_height = lerp(self.camera_height, centre.z, closing(CAMERA_RISE));
        self.orbit.set_direction(cx.body().direction());
        self.orbit.follow_ext(cx, centre, centre.with_z(self.camera_height), Target::SOLID);
    }
}

impl Object for Wizard {
    fn setup(wizard: &mut Setup) {
        let mut look = Look::default();
        (look.fog, look.below) = ([700.0, 3200.0], Below::Haze);
        wizard.mask_circle(WIDTH).height(HEIGHT).color(palette::RED);
        wizard.role(Role::Hero).on_ground().falls().look(look);
    }

    fn create(&mut self, cx: &mut Context) {
        let [behind, left, up] = self.camera;
        self.orbit =
            Orbit::default().over_shoulder(behind, left, up).looking_down(self.camera_pitch);
        (self.full_health, self.camera_height) = (self.health, cx.body().centre().z);
        (self.staff, self.legs.is_grounded) = (Staff::new(cx, &self.spell), true);
        self.place_camera(cx);
    }

    fn resume(&mut self, cx: &mut Context, before: &Self) {
        let [behind, left, up] = self.camera;
        self.orbit =
            before.orbit.clone().over_shoulder(behind, left, up).looking_down(self.camera_pitch);
        self.orbit.cut();
        self.camera_height = cx.body().centre().z;
        self.place_camera(cx);
    }

    fn step(&mut self, cx: &mut Context) {
        self.timer = self.timer.saturating_add(1);
        self.change_state(cx);
        self.steer(cx);
    }

    fn message(&mut self, cx: &mut Context, message: &Message) {
        let Some(impact) = message.get::<Impact>() else { return };
        if self.health == 0 || self.state == WizardState::Hurt || cx.outcome() == Outcome::Won {
            return;
        }
        self.health = self.health.saturating_sub(impact.damage);
        self.legs.shove(impact.way.truncate() * KNOCKBACK);
        self.staff.interrupt();
        cx.sound(OUCH);
        cx.flash(palette::RED, 0.4, 0.3);
        if self.health == 0 { self.die(cx) } else { self.enter(WizardState::Hurt) }
    }

    fn outside_room(&mut self, cx: &mut Context) {
        if self.health > 0 {
            self.die(cx);
        }
    }

    fn end_step(&mut self, cx: &mut Context) {
        self.orbit.steer_zoom(cx);
        if cx.body().top() >= cx.room_bounds().min.z {
            self.place_camera(cx);
        }
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        // The orb lights only its front, which would leave the player a dark back to look at.
        let behind = chest(cx.body()) + lengthdir(-44.0, cx.body().direction()).extend(24.0);
        let ((far, near), fill) = (FADE_DISTANCES, gloom(canvas));
        let fade = (far - canvas.camera().position.distance(cx.body().centre())) / (far - near);
        canvas.light(behind, palette::PEACH, 100.0, fill).set_fade(fade);
        canvas.set_silhouette(SILHOUETTE);
        self.pose(cx, canvas.time()).draw(cx.body(), &self.legs, self.staff.magic, canvas);
    }

    fn draw_gui(&self, cx: &View, canvas: &mut Canvas) {
        if self.health > 0 && cx.outcome() == Outcome::Playing {
            let (rival, aim) = self.aim(cx);
            hud::sights(cx, canvas, rival, aim);
            hud::markers(cx, canvas);
        }
        hud::status(cx, canvas, self.health, self.full_health);
    }

    fn draw_debug(&self, _cx: &View, canvas: &mut Canvas) {
        self.orbit.draw_rays(canvas);
    }
}
