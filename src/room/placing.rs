//! Putting recipes in their places, within the limits, and checking the names that they then have.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::Origin;
use super::legend::{Legend, Stack, missing_key};
use super::load::Loader;
use super::recipe::{Recipe, Surface, Z};
use crate::diagnostic::{Diagnostics, Named, Node, Parsed, Span, did_you_mean, grouped, quoted};
use crate::math::{DVec3, dvec2};
use crate::world::{Elevation, Kind, Label, Placement, Role};

/// The most instances that a room may place.
const MAX_INSTANCES: usize = 250_000;
/// The most property values in a room, counted again for each prefab and instance that inherits them.
const MAX_VALUES: usize = 4_000_000;

/// What is known of the instances placed so far.
#[derive(Default)]
pub(super) struct Placed {
    /// Each name, and where it was given.
    names: BTreeMap<String, Origin>,
    /// Names that have been reported as repeated.
    repeated: BTreeSet<String>,
    tags: BTreeSet<String>,
    /// What their properties link to.
    links: BTreeSet<String>,
    values: usize,
    has_hero: bool,
    /// The object whose look the room starts from: the hero, or else the first that brings one.
    pub look_from: Option<Kind>,
}

/// A map's character that is in the legend.
struct Filled<'a> {
    layer: usize,
    row: usize,
    column: usize,
    stack: &'a Stack,
}

impl Loader<'_> {
    /// Places what the maps make, unless that is past a limit.
    pub fn place_layers(&mut self, legend: &Legend) -> bool {
        let Some(cells) = self.survey(legend) else { return false };
        for Filled { layer, row, column, stack } in cells {
            let centre = self.layout.layers[layer].centre(row, column);
            for (stacked, recipe) in stack.recipes.iter().enumerate() {
                let origin = Origin::Cell { layer, row, column, stacked };
                if let Some(name) = &recipe.place.name {
                    self.claim_name(name, origin.clone());
                }
                self.place(recipe, centre, origin);
            }
        }
        true
    }

    /// Looks up and counts the maps' characters before anything is made.
    fn survey<'a>(&mut self, legend: &'a Legend) -> Option<Vec<Filled<'a>>> {
        let (layers, source) = (mem::take(&mut self.layout.layers), self.checker.source.clone());
        let (mut filled, mut count, mut seen) = (Vec::new(), 0, BTreeSet::new());
        for (index, layer) in layers.iter().enumerate() {
            for cell in layer.cells() {
                let (is_new, span) = (seen.insert(cell.key), || layer.span_of(cell, &source));
                let Some(stack) = legend.get(cell.key) else {
                    if is_new && self.is_whole {
                        self.report(missing_key(cell, span(), legend, &source));
                    }
                    if self.has_given_up() {
                        return None;
                    }
                    continue;
                };
                count += stack.recipes.len();
                if count > MAX_INSTANCES {
                    self.report_too_many(span());
                    return None;
                }
                if !self.has_values_to_spare(
                    stack.recipes.iter().map(|recipe| recipe.weight).sum(),
                    span,
                ) {
                    return None;
                }
                if is_new {
                    stack.recipes.iter().for_each(|recipe| self.note_links(recipe));
                }
                if !stack.recipes.is_empty() {
                    filled.push(Filled { layer: index, row: cell.row, column: cell.column, stack });
                }
            }
        }
        self.lint_legend(legend, &seen);
        self.layout.layers = layers;
        Some(filled)
    }

    /// Places each `[[instance]]`, or those of a list written as `instance = [...]`.
    pub fn place_instances(&mut self, inline: Option<Node>, parsed: &Parsed) {
        if let (Some(list), Some(header)) = (&inline, parsed.long_list_headers().next()) {
            let error = self.error(&(header..header + 2), "`instance` is given twice");
            let error = error.related(list.span.clone(), "first here");
            self.report(error.help("begin each with `[[instance]]`"));
        }
        let inline = self.tables_of("instance", inline);
        if !self.has_room_for(
            inline.iter().map(|table| table.span.start).chain(parsed.long_list_headers()),
        ) {
            return;
        }
        let source = self.checker.source.clone();
        let pieces =
            [(inline, Diagnostics::default())].into_iter().chain(parsed.long_list(&source));
        let mut indices = 0..;
        for (tables, errors) in pieces {
            self.is_whole &= errors.is_empty();
            self.checker.found.append(errors);
            tables
                .iter()
                .zip(&mut indices)
                .for_each(|(table, index)| self.place_instance(index, table));
            if self.has_given_up() || self.placed.values > MAX_VALUES {
                self.is_whole = false;
                return;
            }
        }
    }

    /// Whether instances whose tables begin at `headers` are within the limit.
    fn has_room_for(&mut self, mut headers: impl Iterator<Item = usize>) -> bool {
        let beyond = headers.nth(MAX_INSTANCES - self.layout.origins.len());
        if let Some(at) = beyond {
            self.report_too_many(at..at + 1);
            self.is_whole = false;
        }
        beyond.is_none()
    }

    /// Counts `weight` more values, and says whether that is within the limit.
    pub fn has_values_to_spare(&mut self, weight: usize, span: impl FnOnce() -> Span) -> bool {
        let before = self.placed.values;
        self.placed.values = before.saturating_add(weight);
        if before <= MAX_VALUES && self.placed.values > MAX_VALUES {
            let message = format!(
                "the room has more than the limit of {} property values",
                grouped(MAX_VALUES)
            );
            let help = "each instance counts those of its prefab or legend entry again";
            self.report(self.error(&span(), message).help(help));
        }
        self.placed.values <= MAX_VALUES
    }

    fn place_instance(&mut self, index: usize, table: &Node) {
        let recipe = self.recipe(table);
        self.note_links(&recipe);
        if let Some(name) = &recipe.place.name {
            let span = table.get("name").unwrap_or(table).span.clone();
            self.claim_name(name, Origin::Instance { index, span });
        }
        self.place(&recipe, DVec3::ZERO, Origin::Instance { index, span: table.span.clone() });
    }

    /// Reports each link of a placed instance that is neither a name nor a tag.
    pub fn check_links(&mut self) {
        let Placed { names, tags, links, .. } = &self.placed;
        for link in mem::take(&mut self.checker.mentions) {
            let word = &link.name;
            if !self.is_whole || self.checker.found.is_full() {
                return;
            } else if links.contains(word) && !names.contains_key(word) && !tags.contains(word) {
                let meant = did_you_mean(word, tags.iter().chain(names.keys()).map(String::as_str));
                let help = meant
                    .as_deref()
                    .unwrap_or("give it to an instance that is placed, as `name` or `tag`");
                let error = self
                    .error(&link.span, format!("no instance has the name or tag {}", quoted(word)));
                self.checker.found.push(error.help(help));
            }
        }
    }

    fn place(&mut self, recipe: &Recipe, offset: DVec3, origin: Origin) {
        let layer = match origin {
            Origin::Cell { layer, stacked, .. } => Some((&self.layout.layers[layer], stacked)),
            Origin::Instance { .. } => None,
        };
        let keys = &recipe.place;
        if let Some(prefab) = &recipe.prefab {
            let object = self.registry.object(prefab.kind);
            let has_z = layer.is_some_and(|(layer, _)| layer.has_z);
            let elevation = match (keys.z, layer) {
                (Some(Z::On(Surface::Ground)), _) => Elevation::Ground,
                (Some(Z::Pixels(gap)), Some((_, 1..))) => Elevation::OnPrevious(gap),
                (None, Some((_, 1..))) => Elevation::OnPrevious(0.0),
                (Some(Z::Pixels(z)), _) => Elevation::At(offset.z + z),
                (None, _) if object.stands_on_ground() && !has_z => Elevation::Ground,
                (None, _) => Elevation::At(offset.z),
            };
            let place = offset.truncate() + dvec2(keys.x.unwrap_or(0.0), keys.y.unwrap_or(0.0));
            let label = Label { name: keys.name.clone(), tag: keys.tag.clone() };
            let cell = layer.map(|(layer, _)| layer.cell);
            self.builder.place(prefab, Placement { place, elevation, cell, label });

            let is_first_hero =
                prefab.role == Some(Role::Hero) && !mem::replace(&mut self.placed.has_hero, true);
            if object.look().is_some() && (is_first_hero || self.placed.look_from.is_none()) {
                self.placed.look_from = Some(prefab.kind);
            }
        }
        if let Some(tag) = keys.tag.as_ref().filter(|tag| !self.placed.tags.contains(*tag)) {
            self.placed.tags.insert(tag.clone());
        }
        self.layout.origins.push(origin);
    }

    fn claim_name(&mut self, name: &str, origin: Origin) {
        let Some(first) = self.placed.names.get(name) else {
            self.placed.names.insert(name.to_owned(), origin);
            return;
        };
        if !self.has_given_up() && self.placed.repeated.insert(name.to_owned()) {
            let [first, second] =
                [first, &origin].map(|origin| self.layout.span_of(origin, &self.checker.source));
            let error =
                self.error(&second, format!("two instances have the name {}", quoted(name)));
            let help = "a `name` is for one instance; several can share a `tag`";
            self.report(error.label("the second").related(first, "the first").help(help));
        }
    }

    fn note_links(&mut self, recipe: &Recipe) {
        if let (Some((_, shape)), Some(properties)) = (&recipe.object, &recipe.properties) {
            shape.each_name(properties, &mut |named, name| {
                if named == Named::Link && !name.is_empty() {
                    self.placed.links.insert(name.to_owned());
                }
            });
        }
    }

    fn report_too_many(&mut self, span: Span) {
        let message =
            format!("the room has more than the limit of {} instances", grouped(MAX_INSTANCES));
        let help = "one block with `xscale` and `yscale` can stand for a whole floor";
        self.report(self.error(&span, message).label("the limit is passed here").help(help));
    }
}
