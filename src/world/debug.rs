//! What F3 shows: masks and bounding boxes.

use super::{View, World};
use crate::draw::{Canvas, Depth};
use crate::math::{Bounds, palette};

/// Boxes are drawn within this many pixels of what the camera looks at, or in sight if they move.
const RANGE: f64 = 96.0;
/// The most that are drawn, nearest first.
const MAX_SHOWN: usize = 400;

impl World {
    pub(super) fn draw_colliders(&self, canvas: &mut Canvas) {
        let hero = self.hero().and_then(|hero| self.body_of(hero));
        let focus = hero.map_or(canvas.camera().target, |hero| hero.centre());
        let mut ids = self.instances.awake().to_vec();
        self.near(Bounds::between(focus, focus).grown(RANGE), |slot| {
            ids.extend((!slot.is_awake).then_some(slot.id))
        });
        let shown = ids
            .into_iter()
            .filter_map(|id| Some((self.instances.active(id)?, self.bounds_of(id)?)));
        let mut shown: Vec<_> = shown.filter(|&(_, bounds)| canvas.may_show(bounds)).collect();
        shown.sort_by_key(|(slot, _)| (slot.body.centre().distance(focus) as u64, slot.id));
        canvas.set_lighting(false).set_fog(false);
        for (slot, bounds) in shown.into_iter().take(MAX_SHOWN) {
            let is_box =
                slot.body.collider(&self.room.sprites).is_some_and(|collider| collider.is_box());
            canvas.set_depth(if slot.is_awake { Depth::InFront } else { Depth::Decal });
            canvas
                .set_color(if slot.body.solid { palette::AQUA } else { palette::LEMON })
                .wire_box(bounds, 1.0);
            if let Some(prism) = (View { world: self, id: slot.id }).prism().filter(|_| !is_box) {
                canvas.set_color(palette::PINK).prism_outline(&prism, 1.0);
            }
        }
    }
}
