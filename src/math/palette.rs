//! The 32 colours of the arcade. Each ramp cools as it darkens and warms as it brightens.

use super::Color;

/// The darkest: outlines and text shadows.
pub const INK: Color = Color::hex(0x14122b);
/// Deep indigo: panels.
pub const NIGHT: Color = Color::hex(0x221e47);
/// Indigo.
pub const DUSK: Color = Color::hex(0x3a3268);
/// Dark grey violet.
pub const SLATE: Color = Color::hex(0x5a5587);
/// Grey.
pub const STONE: Color = Color::hex(0x8785a8);
/// Light grey.
pub const MIST: Color = Color::hex(0xb9bad0);
/// The lightest: text.
pub const PAPER: Color = Color::hex(0xf4f0e4);
/// Darkest red.
pub const WINE: Color = Color::hex(0x5c1f45);
/// Dark red.
pub const BRICK: Color = Color::hex(0x9c2f4b);
/// Red: danger.
pub const RED: Color = Color::hex(0xe0434f);
/// Orange.
pub const ORANGE: Color = Color::hex(0xf2803c);
/// Gold: rewards.
pub const GOLD: Color = Color::hex(0xffc247);
/// Light yellow.
pub const LEMON: Color = Color::hex(0xfff08a);
/// Darkest brown.
pub const UMBER: Color = Color::hex(0x4a2f35);
/// Brown.
pub const WOOD: Color = Color::hex(0x7d4e3c);
/// Light brown.
pub const CLAY: Color = Color::hex(0xb57a4e);
/// Tan.
pub const SAND: Color = Color::hex(0xe3b778);
/// Lightest brown.
pub const PEACH: Color = Color::hex(0xf9d5ae);
/// Darkest green.
pub const PINE: Color = Color::hex(0x1c4648);
/// Dark green.
pub const FOREST: Color = Color::hex(0x27734f);
/// Green.
pub const GRASS: Color = Color::hex(0x4fa84d);
/// Light green.
pub const LIME: Color = Color::hex(0xa3d65c);
/// Darkest blue.
pub const NAVY: Color = Color::hex(0x1f3478);
/// Blue.
pub const BLUE: Color = Color::hex(0x2f62c4);
/// Light blue.
pub const SKY: Color = Color::hex(0x4fa4ec);
/// Blue green.
pub const TEAL: Color = Color::hex(0x2a9d9a);
/// Light blue green.
pub const AQUA: Color = Color::hex(0x7fe3e8);
/// Lightest blue.
pub const ICE: Color = Color::hex(0xc9f4f2);
/// Dark purple.
pub const PLUM: Color = Color::hex(0x63308c);
/// Purple.
pub const VIOLET: Color = Color::hex(0xa04fd0);
/// Pink.
pub const PINK: Color = Color::hex(0xf06fae);
/// Light pink.
pub const ROSE: Color = Color::hex(0xffb0c0);
