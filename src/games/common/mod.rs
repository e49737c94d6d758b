//! What the games share: blocks, gems, the goal, some scenery and pieces of HUD.

mod block;
mod gem;
mod goal;
pub mod hud;
mod lamp;
mod tree;

pub use block::Block;
pub use gem::Gem;
pub use goal::Goal;
pub use lamp::Lamp;
pub use tree::{Tree, TreeKind};

use crate::prelude::*;

/// The farthest below a thing that its shadow is looked for, in pixels.
const SHADOW_REACH: f64 = 160.0;

/// The sound of a win.
pub(super) const FANFARE: Sound =
    Sound::pulse(523.0, 0.25).notes(&[0, 4, 7, 12, 12, 7, 12, 12, 12, 12]).lasting(1.0).hold(0.7);

pub(super) fn register(registry: &mut Registry) {
    registry.add::<Block>("block").add::<Tree>("tree").add::<Lamp>("lamp");
    registry.add::<Gem>("gem").add::<Goal>("goal");
}

/// Draws a round shadow on whatever is under this instance: a solid, the terrain or a hero's ground.
pub fn draw_shadow(cx: &View, canvas: &mut Canvas, radius: f64) {
    let from = cx.body().position() + DVec3::Z * 0.5;
    let solid =
        cx.cast_ray(Ray::new(from, DVec3::NEG_Z), SHADOW_REACH, Target::SOLID.except(cx.id()));
    match solid {
        Some(hit) => canvas.shadow_on(hit.point, hit.normal, radius),
        None => canvas.ground_shadow(from, radius),
    };
}

/// Whether any of this instance, or of the `margin` around it, may be in view.
fn may_show(cx: &View, canvas: &Canvas, margin: f64) -> bool {
    let body = cx.body();
    canvas.may_show(Bounds::between(body.position(), body.xy().extend(body.top())).grown(margin))
}
