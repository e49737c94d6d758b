//! Colours, and the way files spell them.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lerp;

/// An opaque colour. Files spell it `#rgb`, `#rrggbb` or by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

/// Text that is neither `#rgb`, `#rrggbb` nor the name of a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a colour is `#rgb`, `#rrggbb` or a name such as `orange`")]
pub struct NotAColor;

impl Color {
    /// No light.
    pub const BLACK: Self = Self::hex(0x000000);
    /// As a tint, it changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// The names that files may use.
    pub(crate) const NAMES: [(&str, Self); 23] = [
        ("aqua", Self::hex(0x00ffff)),
        ("black", Self::BLACK),
        ("blue", Self::hex(0x0000ff)),
        ("brown", Self::hex(0x8b5a2b)),
        ("cyan", Self::hex(0x00ffff)),
        ("fuchsia", Self::hex(0xff00ff)),
        ("gold", Self::hex(0xffd700)),
        ("gray", Self::hex(0x808080)),
        ("green", Self::hex(0x00ff00)),
        ("grey", Self::hex(0x808080)),
        ("lime", Self::hex(0x00ff00)),
        ("magenta", Self::hex(0xff00ff)),
        ("maroon", Self::hex(0x800000)),
        ("navy", Self::hex(0x000080)),
        ("olive", Self::hex(0x808000)),
        ("orange", Self::hex(0xffa040)),
        ("pink", Self::hex(0xffc0cb)),
        ("purple", Self::hex(0x800080)),
        ("red", Self::hex(0xff0000)),
        ("silver", Self::hex(0xc0c0c0)),
        ("teal", Self::hex(0x008080)),
        ("white", Self::WHITE),
        ("yellow", Self::hex(0xffff00)),
    ];

    /// The colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b }
    }

    /// The colour as `0xRRGGBB`.
    pub const fn to_hex(self) -> u32 {
        u32::from_be_bytes([0, self.r, self.g, self.b])
    }

    /// The colour with these shares of red, green and blue, each from 0 to 1.
    pub fn from_shares(shares: [f64; 3]) -> Self {
        let [r, g, b] = shares.map(|share| (share * 255.0).round() as u8);
        Self { r, g, b }
    }

    /// Red, green and blue, each from 0 to 1.
    pub fn shares(self) -> [f64; 3] {
        [self.r, self.g, self.b].map(|channel| f64::from(channel) / 255.0)
    }

    /// The colour `amount` of the way to `other`: GameMaker's `merge_color`.
    pub fn merge(self, other: Self, amount: f64) -> Self {
        let (from, to) = (self.shares(), other.shares());
        Self::from_shares([0, 1, 2].map(|i| lerp(from[i], to[i], amount.clamp(0.0, 1.0))))
    }

    /// The colour seen through a filter of colour `tint`.
    pub fn tinted(self, tint: Self) -> Self {
        let (own, tint) = (self.shares(), tint.shares());
        Self::from_shares([0, 1, 2].map(|i| own[i] * tint[i]))
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl FromStr for Color {
    type Err = NotAColor;

    fn from_str(text: &str) -> Result<Self, NotAColor> {
        let Some(digits) = text.trim().strip_prefix('#') else {
            let named = Self::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
            return named.map(|&(_, color)| color).ok_or(NotAColor);
        };
        let digits: Option<Vec<u8>> = digits.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        match *digits.ok_or(NotAColor)? {
            [r, g, b] => Ok(Self { r: r * 17, g: g * 17, b: b * 17 }),
            [r, rr, g, gg, b, bb] => Ok(Self { r: r * 16 + rr, g: g * 16 + gg, b: b * 16 + bb }),
            _ => Err(NotAColor),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:06x}", self.to_hex())
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "color" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_colour() {
        for text in ["#ff0", "#FFff00", "Yellow"] {
            assert_eq!(text.parse(), Ok(Color::hex(0xffff00)));
        }
        for text in ["", "#ff", "#+ff", "#ééé", "ffff00"] {
            assert_eq!(text.parse::<Color>(), Err(NotAColor));
        }
    }
}
