//! The order in which a room's text becomes a world.

use std::path::PathBuf;
use std::sync::Arc;

use super::head::{CONTENTS, Head};
use super::placing::Placed;
use super::prefabs::Prefabs;
use super::sprites::SpriteShelf;
use super::{Layout, Loaded, Room, RoomPath, lint};
use crate::assets::Sprites;
use crate::diagnostic::{
    Checker, Data, Diagnostic, Diagnostics, Form, Node, Parsed, Source, Span, parse,
};
use crate::world::{Registry, World, WorldBuilder};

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
    let Some(parsed) = parse(&source, Some("instance"), &mut checker.found) else {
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
    let head = loader.read(parsed, path);
    files.extend_from_slice(loader.builder.sprites_mut().files());
    let room = loader.finish(&head).map(|(world, layout, warnings)| {
        let (path, name, Head { next, seed, .. }) = (path.clone(), path.name(), head);
        Room(Arc::new(Loaded { path, name, source, world, next, seed, layout, warnings, stock }))
    });
    (room, files)
}

impl Loader<'_> {
    /// Checks the whole file, and hands its instances to the builder.
    fn read(&mut self, mut parsed: Parsed, path: &RoomPath) -> Head {
        let [prefab, legend, layer, instance] =
            CONTENTS.map(|key| parsed.root.take(key).map(|entry| entry.value));
        let head = self.read_head(&mut parsed.root, path);
        self.read_prefabs(prefab);
        let legend = self.read_legend(legend);
        self.read_layers(layer);
        self.lint_indentation();
        if self.place_layers(&legend) {
            self.place_instances(instance, &parsed);
            self.check_links();
        }
        self.warn_of_broken_replacements();
        head
    }

    /// The world, where its instances came from, and the warnings.
    fn finish(self, head: &Head) -> Result<(World, Layout, Diagnostics), Diagnostics> {
        let Self {
            registry,
            checker: Checker { source, mut found, .. },
            mut builder,
            placed,
            layout,
            ..
        } = self;
        if found.errors() > 0 {
            return Err(found);
        }
        builder.describe(&head.title, head.par);
        let look = head.look_over(placed.look_from.and_then(|kind| registry.object(kind).look()));
        match builder.finish(look, head.bounds) {
            Ok(world) => {
                lint::heroes(&world, &layout, &source, &mut found);
                lint::places(&world, &layout, &source, &mut found);
                Ok((world, layout, found))
            }
            Err((index, error)) => {
                let span = layout.span_of(&layout.origins[index], &source);
                found.push(source.error(span, format!("this cannot be placed: {error}")));
                Err(found)
            }
        }
    }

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
}
