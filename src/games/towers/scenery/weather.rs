use crate::prelude::palette::*;
use crate::prelude::*;

/// The side of the cube of air around the camera that has specks in it, in pixels.
const AIR: f64 = 260.0;
/// Specks nearer than this, in pixels, would be blots.
const NEAREST: f64 = 36.0;
/// Steps of a sequence that spreads points evenly through a cube.
const SCATTER: DVec3 = dvec3(0.819_172_513, 0.671_043_607, 0.549_700_478);

/// Specks that drift through the air everywhere. It does not matter where it is placed.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Weather {
    /// What drifts.
    kind: Specks,
}

/// What drifts in the air.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Specks {
    /// Blossom on the wind.
    #[default]
    Petals,
    /// Rising sparks.
    Embers,
    /// Falling snow.
    Snow,
}

impl Object for Weather {
    fn draw(&self, cx: &View, canvas: &mut Canvas) {
        if cx.instance_find(Target::of::<Self>()) != Some(cx.id()) {
            return;
        }
        let (count, wind, colors) = match self.kind {
            Specks::Petals => (70, dvec3(22.0, 6.0, -9.0), [ROSE, PAPER]),
            Specks::Embers => (110, dvec3(6.0, 2.0, 15.0), [GOLD, LEMON]),
            Specks::Snow => (320, dvec3(9.0, 3.0, -20.0), [PAPER, MIST]),
        };
        let camera = canvas.camera();
        let corner = camera.position + camera.axes()[2] * AIR / 2.0 - AIR / 2.0;
        for speck in 0..count {
            let number = f64::from(speck);
            let sway = lengthdir(5.0, cx.seconds() * 70.0 + number * 47.0).extend(0.0);
            let drifted = SCATTER * AIR * number + wind * cx.seconds() + sway;
            let at = corner + (drifted - corner).rem_euclid(DVec3::splat(AIR));
            if at.distance(camera.position) > NEAREST {
                canvas.set_color(colors[speck as usize % 2]).dot(at, 0.9);
            }
        }
    }
}
