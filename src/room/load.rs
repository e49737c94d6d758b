//! The order in which a room's text becomes a world.

use std::path::PathBuf;
use std::sync::Arc;

use super::layer::drop_indentation;
use super::placing::Placed;
use super::prefabs::Prefabs;
use super::sprites::SpriteShelf;
use super::{Layout, Loaded, Room, RoomPath};
use crate::assets::Sprites;
use crate::diagnostic::{
    Checker, Data, Diagnostic, Diagnostics, Form, Node, Parsed, Shape, Source, Span, parse,
};
use crate::world::{Registry, WorldBuilder};

/// The state of loading one room. Each stage adds its methods in its own file.
pub(super) struct Loader<'a> {
    pub registry: &'a Registry,
    pub checker: Checker,
    pub builder: WorldBuilder,
    pub shelf: SpriteShelf,
    pub prefabs: Prefabs,
    pub placed: Placed,
    pub layout: Layout,
    /// Whether there was no syntax error. If there was, something may seem missing that is not.
    pub is_whole: bool,
}

/// The room or its errors, and the files that were read for it.
pub(super) fn load(
    source: Source,
    path: &RoomPath,
    registry: &Arc<Registry>,
    mut stock: Sprites,
) -> (Result<Room, Diagnostics>, Vec<PathBuf>) {
    let mut files = vec![path.writable_file()];
    let mut checker = Checker::new(&source);
    let Some(mut parsed) = parse(&source, Some("instance"), &mut checker.found) else {
        return (Err(checker.found), files);
    };
    let mut loader = Loader {
        registry,
        checker,
        shelf: SpriteShelf::stocking(&mut stock, path, registry),
        builder: WorldBuilder::new(registry.clone(), stock.clone()),
        prefabs: Prefabs::default(),
        placed: Placed::default(),
        layout: Layout::default(),
        is_whole: parsed.is_whole,
    };
    let [prefab, legend, layer, instance] = ["prefab", "legend", "layer", "instance"]
        .map(|key| parsed.root.take(key).map(|entry| entry.value));

    let head = loader.read_head(&mut parsed.root, path);
    loader.read_prefabs(prefab);
    let legend = loader.read_legend(legend);
    loader.read_layers(layer);
    loader.layout.indentation = drop_indentation(&mut loader.layout.layers);
    if loader.place_layers(&legend) {
        loader.place_instances(instance, &parsed);
        loader.check_links();
    }
    loader.lint_indentation();
    files.extend_from_slice(loader.builder.sprites_mut().files());
    if loader.checker.found.errors() > 0 {
        return (Err(loader.checker.found), files);
    }

    let Loader { checker: Checker { mut found, .. }, mut builder, placed, layout, .. } = loader;
    builder.describe(&head.title, head.par);
    let look = head.look_over(placed.look_from.and_then(|kind| registry.object(kind).look()));
    let world = match builder.finish(look, head.bounds) {
        Ok(world) => world,
        Err((index, error)) => {
            let span = layout.span_of(&layout.origins[index], &source);
            found.push(source.error(span, format!("this cannot be placed: {error}")));
            return (Err(found), files);
        }
    };
    super::lint::heroes(&world, &layout, &source, &mut found);
    let (path, name, next, seed) = (path.clone(), path.name(), head.next, head.seed);
    let loaded = Loaded {
        path,
        name,
        source,
        world,
        next,
        seed,
        layout,
        warnings: found,
        stock,
        files: files.clone(),
    };
    (Ok(Room(Arc::new(loaded))), files)
}

impl Loader<'_> {
    /// An error at a place in the room's text. It has yet to be reported.
    pub fn error(&self, span: &Span, message: impl AsRef<str>) -> Diagnostic {
        self.checker.source.error(span.clone(), message)
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.checker.found.push(diagnostic);
    }

    /// Whether there are so many errors that no more are worth finding.
    pub fn has_given_up(&self) -> bool {
        self.checker.found.is_full()
    }

    /// Whether `node` is a table. If not, that is reported.
    pub fn expect_table(&mut self, key: &str, node: &Node, help: impl FnOnce() -> String) -> bool {
        if !matches!(node.data, Data::Table(_) | Data::Broken) {
            let table = Form::Table { fields: Vec::new(), others: None };
            self.report(self.checker.wrong_sort(key, node, &table).help(help()));
        }
        matches!(node.data, Data::Table(_))
    }

    /// The tables of the list `key`.
    pub fn tables_of(&mut self, key: &str, list: Option<Node>) -> Vec<Node> {
        let help = || format!("begin each with `[[{key}]]`, in double brackets");
        match list {
            Some(Node { data: Data::List(mut items), .. }) => {
                items.retain(|item| self.expect_table(key, item, help));
                items
            }
            None | Some(Node { data: Data::Broken, .. }) => Vec::new(),
            Some(other) => {
                let message = format!("`{key}` must be a list of tables, not {}", other.sort());
                self.report(self.error(&other.span, message).help(help()));
                Vec::from_iter(matches!(other.data, Data::Table(_)).then_some(other))
            }
        }
    }

    fn read_layers(&mut self, list: Option<Node>) {
        let shape = Shape::of::<super::layer::LayerKeys>();
        for mut table in self.tables_of("layer", list) {
            self.take_misplaced_keys(&mut table);
            let values = self.checker.check("layer", &table, &shape);
            let keys = values.and_then(|values| serde_json::from_value(values).ok());
            let blank = Node { span: table.span.clone(), data: Data::Text(String::new()) };
            let map = table.take("map").map_or(blank, |entry| entry.value);
            // A layer with a bad key is still read, for the mistakes in its map.
            let layer = super::Layer::new(&keys.unwrap_or_default(), map, &self.checker.source);
            self.layout.layers.push(layer);
        }
    }

    fn place_instances(&mut self, inline: Option<Node>, parsed: &Parsed) {
        if let (Some(list), Some(header)) = (&inline, parsed.long_list_headers().next()) {
            let error = self.error(&(header..header + 2), "`instance` is given twice");
            self.report(
                error
                    .related(list.span.clone(), "first here")
                    .help("begin each with `[[instance]]`"),
            );
        }
        let inline = self.tables_of("instance", inline);
        let headers = inline.iter().map(|table| table.span.start).chain(parsed.long_list_headers());
        if !self.has_room_for(headers) {
            return;
        }
        let source = self.checker.source.clone();
        let mut index = 0;
        for (tables, errors) in
            [(inline, Diagnostics::default())].into_iter().chain(parsed.long_list(&source))
        {
            self.is_whole &= errors.is_empty();
            self.checker.found.append(errors);
            for table in tables {
                if self.has_given_up() || !self.place_instance(index, &table) {
                    self.is_whole = false;
                    return;
                }
                index += 1;
            }
            if self.has_given_up() {
                return;
            }
        }
    }
}
