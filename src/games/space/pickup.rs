use super::parts::{Armor, Drive, Shield, Weapon};
use super::show::Icon;
use super::{Ship, plane};
use crate::prelude::*;

/// Health restored by one that carries nothing else.
const REPAIR: f64 = 30.0;
/// Pixels within which it is drawn towards the player.
const MAGNET_RANGE: f64 = 90.0;
/// Pixels a second at which it comes, at the nearest.
const MAGNET_SPEED: f64 = 360.0;

const CHIME: Sound = Sound::pulse(660.0, 0.25).notes(&[0, 4, 7, 12, 16, 16]).lasting(0.36);
const SPARKLE: Burst =
    Burst::new(14).sprite("spark").ring().speed(60.0, 110.0).drag(3.0).size(10.0, 3.0).additive();

/// A canister for the player to fly through. It repairs the ship, or fits it with new parts.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Pickup {
    /// Health that it restores, up to what the ship began with: 30 if it carries no part, else 0.
    #[schemars(range(min = 0, max = 1_000_000))]
    repair: Option<f64>,
    /// Takes the place of the ship's weapon.
    weapon: Option<Weapon>,
    /// Takes the place of the ship's shield, fully charged.
    shield: Option<Shield>,
    /// Takes the place of the ship's armor.
    armor: Option<Armor>,
    /// Takes the place of the ship's drive.
    drive: Option<Drive>,
    /// The words shown when it is taken; by default the kind of part.
    label: Option<String>,
}

impl Pickup {
    /// How it looks, by the most notable thing in it.
    pub(super) fn badge(&self) -> (Icon, Color, &'static str) {
        match self {
            Self { weapon: Some(_), .. } => (Icon::Gun, palette::GOLD, "WEAPON"),
            Self { shield: Some(_), .. } => (Icon::Shield, palette::AQUA, "SHIELD"),
            Self { armor: Some(_), .. } => (Icon::Shield, palette::PEACH, "ARMOR"),
            Self { drive: Some(_), .. } => (Icon::Bolt, palette::PINK, "DRIVE"),
            _ => (Icon::Cross, palette::LIME, "REPAIR"),
        }
    }

    fn fit_to(&mut self, ship: &mut Ship) {
        let usual = if self.badge().0 == Icon::Cross { REPAIR } else { 0.0 };
        ship.health = (ship.health + self.repair.unwrap_or(usual)).min(ship.full_health);
        ship.shield_charge = self.shield.map(|shield| shield.capacity).or(ship.shield_charge);
        ship.shield = self.shield.or(ship.shield);
        ship.armor = self.armor.or(ship.armor);
        ship.weapon = self.weapon.take().or(ship.weapon.take());
        ship.drive = self.drive.take().or(ship.drive.take());
        ship.fit_parts();
    }
}

impl Object for Pickup {
    fn setup(pickup: &mut Setup) {
        pickup.mask_circle(24).collides_with(Role::Hero);
    }

    fn create(&mut self, cx: &mut Context) {
        plane::settle(cx.body_mut());
    }

    fn step(&mut self, cx: &mut Context) {
        let place = cx.body().xy();
        let hero = cx.hero().and_then(|id| cx.body_of(id)).map_or(place, Body::xy);
        let pull = (1.0 - hero.distance(place) / MAGNET_RANGE).max(0.0);
        let velocity = (hero - place).normalize_or_zero() * MAGNET_SPEED * pull.sqrt();
        plane::set_velocity(cx.body_mut(), velocity);
    }

    fn collision(&mut self, cx: &mut Context, hero: Id) {
        let ((_, color, kind), at) = (self.badge(), cx.body().centre());
        let Some(ship) = cx.get_mut::<Ship>(hero) else { return };
        self.fit_to(ship);
        cx.sound(CHIME);
        cx.burst(SPARKLE.tint(color), at);
        cx.float_text(self.label.as_deref().unwrap_or(kind), at, color);
        cx.destroy();
    }

    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        let ((icon, color, _), at) = (self.badge(), plane::lifted(cx.body().xy()));
        let beat = dsin(cx.seconds() * 300.0);
        canvas.set_color(palette::NIGHT).billboard("circle", 0, at, 22.0).set_color(color);
        let nearer = (canvas.camera().position - at).normalize_or_zero() * 2.0;
        canvas.billboard(Icon::SPRITE, icon as usize, at + nearer, 13.0);
        canvas.set_blend(Blend::Add).billboard("shockwave", 0, at + nearer, 27.0 + 2.0 * beat);
        canvas.set_alpha(0.4 + 0.15 * beat).billboard("glow", 0, at - nearer, 60.0);
    }
}
