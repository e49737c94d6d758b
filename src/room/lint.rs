//! Warnings: what a room may say, but probably does not mean.

use super::Layout;
use super::load::Loader;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity, Source, plural};
use crate::math::Bounds;
use crate::world::{Id, Role, Target, World};

/// The most instances that each check looks at, since the editor runs them after every change.
const MAX_HEROES: usize = 16;
const MAX_OTHERS: usize = 256;

impl Loader<'_> {
    /// Warns of the first layer that is indented otherwise than those before it.
    pub fn lint_indentation(&mut self) {
        let source = &self.checker.source;
        let mut indented =
            self.layout.layers.iter().filter_map(|layer| Some((layer, layer.indentation()?)));
        let Some((first, usual)) = indented.next() else { return };
        let Some((layer, own)) = indented.find(|&(_, own)| own != usual) else { return };
        let [(own_span, own), (usual_span, usual)] =
            [(layer, own), (first, usual)].map(|(layer, indentation)| {
                let (at, _) = layer.rows().find(|(_, row)| !row.is_empty()).unwrap_or_default();
                let blank = if indentation.contains('\t') { "tab" } else { "space" };
                let span = layer.map.span_within(source, at..at + indentation.len().max(1));
                (span, format!("indented by {}", plural(indentation.len(), blank)))
            });
        let warning = source
            .warning(
                own_span,
                "the layers are indented differently, which shifts one against the other",
            )
            .label(own)
            .related(usual_span, usual)
            .help("indent all maps alike, and write `.` for an empty cell at the start of a row");
        self.report(warning);
    }
}

/// Warns if there is no hero, more than one, or one that cannot start.
pub(super) fn heroes(world: &World, layout: &Layout, source: &Source, found: &mut Diagnostics) {
    if world.hero().is_none() {
        let message = "the room has no hero, so there is nothing to control";
        let warning = Diagnostic::new(Severity::Warning, source, None, message);
        found.push(warning.help("place one; `zfloor objects` marks the heroes"));
    }
    let origins = world.instances(Role::Hero).take(2).filter_map(|hero| layout.origin_of(hero));
    if let [first, second] = origins.collect::<Vec<_>>()[..] {
        let message = "the room has a second hero, and both will obey the same controls";
        let warning = source.warning(layout.span_of(second, source), message);
        let warning = warning.related(layout.span_of(first, source), "the first is here");
        found.push(warning.help("remove one"));
    }
    for hero in world.instances(Role::Hero).take(MAX_HEROES) {
        let (Some(origin), Some(body)) = (layout.origin_of(hero), world.body_of(hero)) else {
            continue;
        };
        let space =
            world.bounds_of(hero).unwrap_or(Bounds::between(body.position(), body.position()));
        let (message, help) = if world.is_stuck(hero) {
            ("the hero starts inside a solid", "move it, or stand it on top with `z = \"ground\"`")
        } else if !space.touches(world.room_bounds()) {
            ("the hero starts outside `bounds`", "move it, or widen them")
        } else {
            continue;
        };
        found.push(source.warning(layout.span_of(origin, source), message).help(help));
    }
}

/// Warns of what would fall at once, and of collectables and goals that nobody can see.
pub(super) fn places(world: &World, layout: &Layout, source: &Source, found: &mut Diagnostics) {
    let mut warn = |id: Id, what: &str, help: &str| {
        let (Some(origin), Some(object)) = (layout.origin_of(id), world.object_name(id)) else {
            return;
        };
        let message = format!("this `{object}` {what}");
        found.push(source.warning(layout.span_of(origin, source), message).help(help));
    };
    let falling = world.registry().objects().iter().filter(|object| object.falls());
    for id in falling.flat_map(|object| world.instances_of(object.kind)).take(MAX_OTHERS) {
        let Some(Bounds { min, max }) = world.bounds_of(id) else { continue };
        let lowest = world.room_bounds().min.z;
        if world.space_free(Bounds::between(min.with_z(lowest), max), Target::SOLID) {
            warn(id, "has no ground under it", "stack it on a block, or put it over terrain");
        }
    }
    let aims = world.instances(Role::Collectable).chain(world.instances(Role::Goal));
    for id in aims.take(MAX_OTHERS) {
        let Some(middle) = world.bounds_of(id).map(Bounds::centre) else { continue };
        if !world.space_free(Bounds::between(middle, middle).grown(0.5), Target::SOLID.except(id)) {
            warn(id, "is inside a solid", "move it, or stand it on top with `z = \"ground\"`");
        }
    }
}
