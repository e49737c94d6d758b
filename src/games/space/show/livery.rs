//! A ship as it is seen and heard: its hull, flames, wake and shield, and the marks of a fight.

use super::super::damage::{AWAY, HOME};
use super::super::parts::Drive;
use super::super::{Ship, plane};
use super::plans::Coat;
use super::{Hull, noise};
use crate::prelude::*;

/// Degrees of bank for each degree a second of turn, on a hull with a radius of 13.
const BANK: f64 = 0.22;
/// The player's hull is drawn at this share of its distance and of its size. That looks the same,
/// but keeps it whole above any ship that it overlaps.
const PLAYER_NEARNESS: f64 = 0.9;
/// Steps of flight that its wake shows.
const WAKE: usize = 20;
/// Steps that each of these is seen for.
const WARP: u32 = 16;
const SHIELD_FLASH: u32 = 18;
const BLINK: u32 = 4;
const MUZZLE_FLASH: u32 = 3;
/// With less than this share of its health, a ship burns.
pub const CRITICAL: f64 = 0.35;
/// A bump at fewer pixels a second is silent.
const HARD_BUMP: f64 = 50.0;

const WARP_IN: Sound = Sound::saw(90.0).slide_to(900.0).attack(0.1).lasting(0.3).volume(0.5);
const DEFLECT: Sound = Sound::sine(1300.0).slide_to(700.0).vibrato(2.0, 40.0).lasting(0.16);
const CLANG: Sound = Sound::noise(5200.0).slide_to(1500.0).lasting(0.08).volume(0.8);
const HURT: Sound = Sound::square(190.0).slide_to(60.0).lasting(0.2).volume(1.3).with(&CLANG);
const THUD: Sound = Sound::noise(500.0).low_pass(900.0, 150.0).lasting(0.25).volume(2.0);
const RUMBLE: Sound =
    Sound::noise(900.0).low_pass(350.0, 350.0).attack(0.12).hold(0.5).lasting(0.4);
const ALARM: Sound = Sound::square(880.0).notes(&[0, -5]).lasting(0.18).volume(0.35);

const HOT: &[Color] = &[palette::PAPER, palette::LEMON, palette::GOLD, palette::ORANGE];
const SPARKS: Burst =
    Burst::new(9).speed(60.0, 190.0).drag(4.0).size(3.0, 1.0).life(0.4).colors(HOT).additive();
const IMPACT: Burst =
    Burst::new(1).sprite("spark").size(26.0, 8.0).life(0.18).spin(300.0).additive();
const SMOKE: Burst = Burst::new(1).sprite("fireball").speed(4.0, 16.0).size(7.0, 14.0).life(0.6);
const RIFT: Burst = Burst::new(1).sprite("shockwave").speed(0.0, 0.0).life(0.4).additive();

/// What has lately happened to a ship. Each number counts steps down.
#[derive(Clone, Copy, Default)]
pub struct Livery {
    warp: u32,
    shield_flash: u32,
    /// The direction from which the shield was struck.
    struck_from: f64,
    blink: u32,
    muzzle_flash: u32,
    /// Its place and heading in the last steps, the latest first.
    wake: Option<[(DVec2, f64); WAKE]>,
}

impl Livery {
    /// Warps the ship in, unless it was there from the start.
    pub fn arrive(&mut self, cx: &mut Context) {
        if cx.steps() > 0 {
            self.warp = WARP;
            let body = *cx.body();
            cx.burst(RIFT.size(8.0 * plane::radius(&body), 0.0).tint(body.color), body.centre());
            cx.sound(WARP_IN);
        }
    }

    pub fn fired(&mut self) {
        self.muzzle_flash = MUZZLE_FLASH + 1;
    }

    pub fn struck(
        &mut self,
        cx: &mut Context,
        place: Option<DVec2>,
        on_shield: bool,
        on_hull: bool,
    ) {
        let (own, is_hero) = (cx.body().xy(), cx.is(cx.id(), Role::Hero));
        let at = plane::lifted(place.unwrap_or(own)) + DVec3::Z * 8.0;
        cx.burst(IMPACT.tint(if on_hull { palette::LEMON } else { palette::AQUA }), at);
        if on_shield {
            self.shield_flash = SHIELD_FLASH;
            self.struck_from = point_direction(own, at.truncate());
            cx.sound(DEFLECT);
        }
        if on_hull {
            self.blink = BLINK;
            cx.burst(SPARKS, at);
            cx.sound(if is_hero { HURT } else { CLANG });
        }
        if on_hull && is_hero {
            cx.shake(0.5, 0.25);
            cx.flash(palette::RED, 0.3, 0.2);
        }
    }

    /// The way it faced when it was last animated.
    pub fn heading(&self) -> Option<f64> {
        self.wake.map(|wake| wake[0].1)
    }
}

pub fn team_color(ship: &Ship) -> Color {
    match ship.team() {
        _ if ship.is_player() => palette::SKY,
        team if team == &HOME => palette::LIME,
        team if team == &AWAY => palette::RED,
        _ => palette::GOLD,
    }
}

/// Shows that a ship has met an asteroid at `speed` pixels a second.
pub fn bump(cx: &mut Context, place: DVec2, speed: f64) {
    if speed > HARD_BUMP {
        cx.burst(SPARKS, plane::lifted(place));
        cx.sound(THUD);
        if cx.is(cx.id(), Role::Hero) {
            cx.shake(speed / 400.0, 0.2);
        }
    }
}

/// Moves a ship's looks on by a step.
pub fn animate(ship: &mut Ship, cx: &mut Context) {
    let (body, livery) = (*cx.body(), &mut ship.livery);
    let Livery { warp, shield_flash, blink, muzzle_flash, .. } = livery;
    for left in [warp, shield_flash, blink, muzzle_flash] {
        *left = left.saturating_sub(1);
    }
    let wake = livery.wake.get_or_insert([(body.xy(), body.angle); WAKE]);
    wake.rotate_right(1);
    wake[0] = (body.xy(), body.angle);

    let every = |steps: u32| cx.steps().is_multiple_of(steps);
    let is_critical = ship.health < CRITICAL * ship.full_health;
    let is_flown = ship.is_player() && cx.outcome() == Outcome::Playing;
    let (burns, beeps, rumbles) = (every(5) && is_critical, every(75) && is_critical, every(12));
    if burns {
        cx.burst(SMOKE.radius(plane::radius(&body) / 2.0), body.centre() + DVec3::Z * 6.0);
    }
    if is_flown && beeps {
        cx.sound_everywhere(ALARM);
    }
    if is_flown && rumbles && effort(ship) != 0.0 {
        cx.sound_everywhere(RUMBLE.volume(0.7 * effort(ship).abs()));
    }
}

fn effort(ship: &Ship) -> f64 {
    ship.drive.as_ref().map_or(0.0, Drive::effort)
}

pub fn draw_ship(ship: &Ship, body: &Body, canvas: &mut Canvas) {
    let (size, centre) = (plane::radius(body), plane::lifted(body.xy()));
    if !canvas.may_show(Bounds::between(centre, centre).grown(3.0 * size + 90.0)) {
        return;
    }
    let (scale, warp) =
        (size / ship.hull().radius(), f64::from(ship.livery.warp) / f64::from(WARP));
    if ship.mount.is_none() {
        canvas.nested(|canvas| {
            canvas.scale(DVec3::splat(scale * (1.0 - warp))).translate(centre);
            canvas.set_color(palette::STONE).model(ship.hull().model(Coat::Base));
        });
    }
    canvas.nested(|canvas| {
        let bank = if ship.drive.is_some() { -ship.spin * BANK * 13.0 / size } else { 0.0 };
        canvas.scale(dvec3(1.0 + 4.0 * warp * warp, 1.0 - warp, 1.0) * scale);
        canvas.rotate_x(bank.clamp(-60.0, 60.0)).rotate_z(body.angle).translate(centre);
        if ship.is_player() {
            let eye = canvas.camera().position;
            canvas.translate(-eye).scale(DVec3::splat(PLAYER_NEARNESS)).translate(eye);
        }
        canvas.nested(|canvas| draw_hull(ship, body, canvas));
        draw_flames(ship, body, canvas.set_blend(Blend::Add));
    });
    canvas.set_blend(Blend::Add);
    // A haze in its colour tells friend from foe at a glance.
    canvas.nested(|canvas| {
        let below = centre + (centre - canvas.camera().position).normalize_or_zero() * size;
        canvas.set_color(body.color).set_alpha(0.4).billboard("glow", 0, below, 3.0 * size + 36.0);
    });
    draw_wake(ship, body, scale, canvas);
    draw_shield(ship, centre, size, canvas);
}

fn draw_hull(ship: &Ship, body: &Body, canvas: &mut Canvas) {
    let is_white = ship.livery.blink > 0 || ship.livery.warp > WARP / 2;
    let is_dart = ship.hull() == Hull::Dart;
    let is_lamp_lit = !ship.is_kamikaze() || (canvas.time() * 5.0).fract() < 0.5;
    let glass = if is_dart { palette::NAVY } else { palette::LEMON };
    let coats = [
        (Coat::Metal, if is_dart { palette::PAPER } else { palette::MIST }, true),
        (Coat::Trim, palette::SLATE, true),
        (Coat::Paint, body.color, true),
        (Coat::Glass, if is_lamp_lit { glass } else { palette::WINE }, true),
        (Coat::Engine, palette::SLATE, ship.drive.is_some()),
        (Coat::Gun, palette::MIST, ship.weapon.is_some()),
        (Coat::Armor, palette::SAND, ship.armor.is_some()),
    ];
    if ship.is_player() {
        canvas.set_silhouette(body.color);
    }
    // A large hull under steady fire would be nothing but a white blot.
    let whiteness = if is_white { (12.0 / plane::radius(body)).min(0.8) } else { 0.0 };
    for (coat, color, _) in coats.into_iter().filter(|&(_, _, is_fitted)| is_fitted) {
        canvas.set_color(color.merge(Color::WHITE, whiteness)).set_lighting(coat != Coat::Glass);
        canvas.model(ship.hull().model(coat));
    }
}

/// The engines and the muzzle, in the hull's own space. Widths are the world's, so are scaled here.
fn draw_flames(ship: &Ship, body: &Body, canvas: &mut Canvas) {
    let (plan, size) = (ship.hull().plan(), plane::radius(body));
    let hot = body.color.merge(palette::PAPER, 0.65);
    if ship.livery.muzzle_flash > 0 {
        let muzzle = dvec3(1.7 * plan.radius, 0.0, 4.0);
        canvas.set_color(hot).billboard("spark", 0, muzzle, 1.4 * size.min(24.0));
    }
    if ship.drive.is_none() {
        return;
    }
    let ((x, y, nozzle), effort) = (plan.nozzle, effort(ship).max(0.0));
    let width = nozzle * size / plan.radius;
    for (side, y) in [(0, y), (1, -y)] {
        let flicker = noise([(canvas.time() * 30.0) as u32, side, 0]);
        let length = nozzle * (1.2 + effort * (4.5 + 1.5 * flicker));
        let [root, core, tip] = [0.0, 0.6, 1.0].map(|along| dvec3(x - length * along, y, 2.0));
        canvas.set_color(body.color).ribbon(&[root, tip], [1.4 * width, 0.0], [1.0, 0.5]);
        canvas.billboard("glow", 0, root, width * (3.0 + 2.5 * effort));
        canvas.set_color(hot).ribbon(&[root, core], [0.7 * width, 0.0], [1.0, 1.0]);
    }
}

fn draw_wake(ship: &Ship, body: &Body, scale: f64, canvas: &mut Canvas) {
    let Some(wake) = ship.livery.wake.filter(|_| ship.drive.is_some()) else { return };
    let (x, y, width) = ship.hull().plan().nozzle;
    let strength = (plane::velocity(body).length() / 500.0).min(0.4);
    for nozzle in [dvec2(x, y), dvec2(x, -y)] {
        let points = wake.map(|(place, heading)| {
            plane::lifted(place + lengthdir(scale, heading).rotate(nozzle))
        });
        canvas.set_color(body.color).ribbon(&points, [0.7 * width * scale, 1.0], [strength, 0.0]);
    }
}

/// A faint bubble while it holds a charge, which flares on the side that is struck.
fn draw_shield(ship: &Ship, centre: DVec3, size: f64, canvas: &mut Canvas) {
    let Some((shield, charge)) = ship.shield.zip(ship.shield_charge) else { return };
    let (flash, camera) =
        (f64::from(ship.livery.shield_flash) / f64::from(SHIELD_FLASH), canvas.camera());
    let width = 2.0 * size + 30.0;
    canvas
        .set_color(palette::AQUA)
        .set_alpha(0.16 * charge / shield.capacity.max(1.0) + 0.3 * flash);
    canvas.billboard("shockwave", 0, centre, width);
    if flash > 0.0 {
        let [right, top, _] = camera.axes();
        let blow = lengthdir(1.0, ship.livery.struck_from).extend(0.0);
        let (angle, texel) = (darctan2(blow.dot(top), blow.dot(right)), width / 48.0);
        canvas.set_alpha(flash).billboard_ext(
            "shield_bubble",
            0,
            centre,
            DVec2::splat(texel),
            angle,
        );
    }
}
