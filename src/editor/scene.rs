//! What is shown of one state of the room besides its picture: markers, routes and links.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::model::{Document, PieceId, Plan};
use super::palette::Pictures;
use crate::math::DVec3;
use crate::world::{Target, World};

/// The most markers, routes and links that are shown, each.
pub const MAX_SHOWN: usize = 2000;

pub struct Scene {
    pub plan: Arc<Plan>,
    /// The room as a player first sees it.
    pub world: World,
    /// The pieces that could not otherwise be seen or picked.
    pub markers: Vec<PieceId>,
    pub routes: Vec<(PieceId, Vec<DVec3>)>,
    /// Each piece that links to another, and that other.
    pub links: Vec<[PieceId; 2]>,
}

impl Scene {
    pub fn of(document: &Document, pictures: &mut Pictures) -> Self {
        let plan = document.plan().clone();
        let (placed, world) = (plan.world(), plan.room.start(plan.room.seed().unwrap_or(0)));
        let mut is_drawn = BTreeMap::new();
        let needs_marker = |&piece: &PieceId| {
            let (id, body) = (plan.id(piece), plan.body(piece));
            let stays = world.is(id, Target::ALL)
                && world.body_of(id).is_some_and(|now| now.xy() == body.xy());
            let has_picture = || {
                let object = plan.table(piece).iter().filter(|(key, _)| *key == "object");
                let keys = object.map(|(key, value)| (key.clone(), value.clone())).collect();
                pictures.take(document, &keys).is_some()
            };
            let is_solid_shape =
                placed.bounds_of(id).is_some_and(|bounds| bounds.size().min_element() > 0.0);
            !(stays && body.visible && is_solid_shape)
                || body.sprite.is_none()
                    && !*is_drawn.entry(placed.object_name(id)).or_insert_with(has_picture)
        };
        let markers = plan.pieces().filter(needs_marker).take(MAX_SHOWN).collect();
        let routes = plan.pieces().map(|piece| (piece, placed.route_of(plan.id(piece))));
        let routes = routes.filter(|(_, route)| route.len() > 1).take(MAX_SHOWN).collect();
        Self { links: links(&plan), plan, world, markers, routes }
    }
}

fn links(plan: &Plan) -> Vec<[PieceId; 2]> {
    let mut links = Vec::new();
    for (from, names) in plan.per_table(|keys| plan.links_of(keys)) {
        for (_, name) in names {
            let targets = plan.world().instances(Target::named(&name));
            links.extend(targets.map(|to| [from, plan.piece_of(to)]).take(MAX_SHOWN - links.len()));
        }
    }
    links
}
