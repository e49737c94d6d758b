//! What is under the pointer, and where a click would put the brush.

use std::sync::Arc;

use super::command::Tool;
use super::input::modifiers;
use super::model::{Piece, PieceId, Plan, Sample};
use super::{Editor, Modal};
use crate::math::{Bounds, DVec2, DVec3, Ray};
use crate::platform::Devices;
use crate::world::{Body, Hit, Id, Target, World};

/// View pixels around a marker that count as on it.
const MARKER_REACH: f64 = 6.0;
/// The grid ends so many of the view's heights from the focus.
const GRID_REACH: f64 = 8.0;
/// Heights that differ by fewer pixels than this are one.
const LEVEL: f64 = 0.01;
/// The most pieces behind one another that can be gone through.
const MAX_DEPTH: usize = 64;

/// What a click would place.
#[derive(Clone)]
pub struct Ghost {
    pub piece: Piece,
    pub sample: Arc<Sample>,
    /// The point under the pointer. A drag stays at its height.
    pub grip: DVec3,
    /// Whether that point is on the terrain, which a drag then follows.
    pub is_on_terrain: bool,
}

impl Ghost {
    /// The instance that it would be, and the space that it would take.
    pub fn placed(&self) -> (World, Bounds) {
        let (mut world, id) = (self.sample.room.unstarted().clone(), self.sample.id);
        if let Some(body) = world.body_of_mut(id) {
            [body.xscale, body.yscale] = self.sample.scale(self.piece.cell).to_array();
            body.set_position(self.piece.position);
            body.start = self.piece.position;
        }
        let at = self.piece.position;
        let bounds = world
            .bounds_of(id)
            .unwrap_or(Bounds::between(at - DVec3::ONE.with_z(0.0) * 4.0, at + 4.0));
        (world, bounds)
    }
}

#[derive(Default)]
pub struct Hover {
    pub piece: Option<PieceId>,
    pub ghost: Option<Ghost>,
}

impl Editor {
    pub(super) fn find_hover(&self, devices: &Devices) -> Hover {
        let may_pick = match &self.modal {
            Some(Modal::Typing(typing)) => typing.is_link,
            modal => modal.is_none(),
        };
        if !may_pick || self.gesture.is_some() || self.screen.covers(self.pointer) {
            Hover::default()
        } else if self.tool == Tool::Place && self.modal.is_none() {
            Hover { piece: None, ghost: self.ghost(modifiers(devices).ctrl) }
        } else {
            Hover {
                piece: self.piece_at(self.document.plan(), self.pointer).map(|(piece, _)| piece),
                ghost: None,
            }
        }
    }

    /// The piece at a place in the view, and the point at which it is seen there.
    pub(super) fn piece_at(&self, plan: &Plan, place: DVec2) -> Option<(PieceId, DVec3)> {
        let marked =
            self.markers_at(place).next().filter(|_| std::ptr::eq(plan, &*self.scene.plan));
        marked.map(|piece| (piece, plan.body(piece).centre())).or_else(|| {
            let hit = self.cast(plan, place, &|_, _| true)?;
            Some((plan.piece_of(hit.instance?), hit.point))
        })
    }

    /// Every piece under the pointer, from the nearest.
    pub(super) fn pieces_under_pointer(&self) -> Vec<PieceId> {
        let plan = self.document.plan();
        let mut found: Vec<_> = self.markers_at(self.pointer).collect();
        while found.len() < MAX_DEPTH {
            let hit = self.cast(plan, self.pointer, &|id, _| !found.contains(&plan.piece_of(id)));
            let Some(id) = hit.and_then(|hit| hit.instance) else { break };
            found.push(plan.piece_of(id));
        }
        found
    }

    pub(super) fn is_shown(&self, body: &Body) -> bool {
        self.grid.ceiling().is_none_or(|ceiling| body.z < ceiling)
    }

    /// Where the pointer meets the level plane at `z`.
    pub(super) fn pointer_on(&self, z: f64) -> Option<DVec3> {
        let ray = self.eye.camera().ray(self.pointer);
        let distance = (z - ray.origin.z) / ray.direction.z;
        let point = ray.at(distance).with_z(z);
        let reach = GRID_REACH * self.eye.span() + (z - self.eye.focus.z).abs();
        (distance > 0.0 && point.distance(self.eye.focus) < reach).then_some(point)
    }

    /// Where the hero would stand if it were set down at the pointer.
    pub(super) fn foothold(&self) -> Option<DVec3> {
        let plan = self.document.plan();
        let Some(hit) = self.solid_under_pointer() else { return self.pointer_on(self.grid.level) };
        let inside = (hit.point - hit.normal).truncate();
        Some(match hit.instance.and_then(|id| plan.world().body_of(id)) {
            Some(body) => inside.extend(body.top()),
            None => {
                let hero = plan.world().hero().and_then(|hero| plan.world().bounds_of(hero));
                let half = hero.map_or(DVec2::ONE, |hero| hero.size().truncate() / 2.0 + 1.0);
                inside.extend(
                    plan.world()
                        .terrain()
                        .top_within(inside - half, inside + half)
                        .unwrap_or(hit.point.z),
                )
            }
        })
    }

    pub(super) fn solid_under_pointer(&self) -> Option<Hit> {
        self.cast(self.document.plan(), self.pointer, &|_, body| body.solid)
    }

    fn markers_at(&self, place: DVec2) -> impl Iterator<Item = PieceId> {
        let camera = self.eye.camera();
        self.scene.markers.iter().copied().filter(move |&piece| {
            let body = self.scene.plan.body(piece);
            self.is_shown(&body)
                && camera.screen(body.centre()).is_some_and(|at| at.distance(place) <= MARKER_REACH)
        })
    }

    /// The first thing that shows at a place in the view and passes `test`, or the terrain.
    pub(super) fn cast(
        &self,
        plan: &Plan,
        place: DVec2,
        test: &dyn Fn(Id, &Body) -> bool,
    ) -> Option<Hit> {
        let (ray, mut space) = (self.eye.camera().ray(place), plan.extent.grown(1.0));
        space.max.z = self.grid.ceiling().map_or(space.max.z, |ceiling| ceiling.min(space.max.z));
        let (enter, leave, _) = space.crossing(ray).filter(|_| space.min.z < space.max.z)?;
        let (from, shows) =
            (enter.max(0.0), |id, body: &Body| self.is_shown(body) && test(id, body));
        let targets = [Target::matching(&shows), Target::TERRAIN];
        let mut hit = plan.world().cast_ray(
            Ray::new(ray.at(from), ray.direction),
            leave - from,
            Target::any(&targets),
        )?;
        // It is where the ceiling cuts through something.
        if hit.distance == 0.0 {
            hit.normal = DVec3::Z;
        }
        Some(hit)
    }

    /// The brush on the face under the pointer, or on the grid if that is nearer or `grid_only`.
    pub(super) fn ghost(&self, grid_only: bool) -> Option<Ghost> {
        let (plan, brush) = (self.document.plan(), &self.palette.brush);
        let sample = self.document.sample(&brush.keys).ok()?;
        let (on_grid, eye) = (self.pointer_on(self.grid.level), self.eye.camera().position);
        let is_nearer = |hit: &Hit| {
            on_grid.is_none_or(|point| hit.point.distance(eye) < point.distance(eye) - LEVEL)
        };
        let hit = self
            .solid_under_pointer()
            .filter(|hit| !grid_only && (hit.instance.is_none() || is_nearer(hit)));
        let grip = hit.map(|hit| hit.point).or(on_grid)?;
        let (mut ghost, hover) = (
            Ghost { piece: brush.clone(), sample, grip, is_on_terrain: false },
            brush.offset.z.max(0.0),
        );
        // A solid brush goes flush against a face, whatever its legend entry adds.
        let hover = if ghost.sample.body.solid { 0.0 } else { hover };
        let (place, z) = match hit
            .map(|hit| (hit.normal, hit.instance.and_then(|id| plan.world().body_of(id))))
        {
            None => (grip.truncate(), self.grid.level + brush.offset.z),
            Some((_, None)) => (grip.truncate(), grip.z),
            Some((normal, Some(body))) if normal.z > 0.5 => (grip.truncate(), body.top() + hover),
            Some((normal, Some(body))) if normal.z < -0.5 => {
                (grip.truncate(), body.z - ghost.sample.body.height)
            }
            Some((normal, Some(body))) => {
                let size = ghost.placed().1.size();
                let out = normal.truncate()
                    * (size.truncate() / 2.0).max(DVec2::splat(self.grid.step() / 2.0));
                (grip.truncate() + out, beside(body, grip.z, size.z))
            }
        };
        let place = self.grid.snapped(place) + brush.offset.truncate();
        // A brush that follows the ground goes on doing so wherever that gives the same place.
        let is_on_terrain = hit.is_some_and(|hit| hit.instance.is_none());
        let ground = plan
            .world()
            .ground(place)
            .filter(|&ground| is_on_terrain || brush.is_grounded && ground == z);
        ghost.piece.is_grounded = ground.is_some();
        ghost.piece.position = place.extend(ground.unwrap_or(z));
        ghost.is_on_terrain = is_on_terrain;
        Some(ghost)
    }
}

/// The z for something `height` tall against the side of `body`, pointed at at the height `at`.
/// It is a whole number of its heights below the top, so that a floor can be carried on level.
fn beside(body: &Body, at: f64, height: f64) -> f64 {
    let height = height.max(1.0);
    if height > body.height {
        return body.z;
    }
    (body.top() - height * ((body.top() - at) / height).ceil().max(1.0)).max(body.z)
}
