//! What the word after `object =` means: one of the room's prefabs, or a registered object.

use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;

use super::load::Loader;
use super::recipe::Recipe;
use crate::diagnostic::{Data, Node, Span, did_you_mean, quoted};

/// The longest chain of prefabs that build on each other.
pub(super) const MAX_CHAIN: usize = 32;

enum Prefab {
    Unread(Node),
    /// It is waiting for the prefab that it builds on.
    Reading,
    Read(Rc<Recipe>),
}

/// The names that a room can use, in lower case.
#[derive(Default)]
pub(super) struct Prefabs {
    own: BTreeMap<String, Prefab>,
    /// The prefabs being read, each waiting for the next.
    chain: Vec<String>,
    /// The registered objects that have been named so far.
    objects: BTreeMap<String, Rc<Recipe>>,
}

impl Loader<'_> {
    /// Reads every `[prefab.name]`. They may come in any order.
    pub fn read_prefabs(&mut self, table: Option<Node>) {
        let help = || "begin each with `[prefab.name]`".to_owned();
        let table = table.filter(|table| self.expect_table("prefab", table, help));
        let Some(Node { data: Data::Table(entries), .. }) = table else { return };
        let mut names = Vec::new();
        for entry in entries {
            let name = entry.key.trim().to_lowercase();
            let is_table = self.expect_table(&entry.key, &entry.value, help);
            let prefab =
                if is_table { Prefab::Unread(entry.value) } else { Prefab::Read(Rc::default()) };
            if self.prefabs.own.insert(name.clone(), prefab).is_some() {
                let message = format!("there are two prefabs called {}", quoted(&name));
                self.report(
                    self.error(&entry.key_span, message).help("letter case makes no difference"),
                );
            }
            names.push((name, entry.key_span));
        }
        for (name, span) in names {
            if let Some(prefab) = &self.own_prefab(&name, &span).prefab {
                self.builder.name_prefab(&name, prefab.clone());
            }
        }
    }

    /// The prefab or object that is named at `span`. A prefab hides an object of the same name,
    /// except from itself.
    pub fn base(&mut self, typed: &str, span: &Span) -> Rc<Recipe> {
        let name = typed.trim().to_lowercase();
        let is_itself =
            self.prefabs.chain.last() == Some(&name) && self.registry.find(&name).is_some();
        if !is_itself && self.prefabs.own.contains_key(&name) {
            return self.own_prefab(&name, span);
        }
        if let Some(known) = self.prefabs.objects.get(&name) {
            return known.clone();
        }
        let Some(object) = self.registry.find(&name) else {
            self.report_unknown_object(typed, span);
            return Rc::default();
        };
        self.check_sprites_of(object, span);
        let recipe = Rc::new(Recipe::of_object(object));
        self.prefabs.objects.insert(name, recipe.clone());
        recipe
    }

    /// Checks a property that names a prefab or an object. An empty one names none.
    pub fn check_prefab_name(&mut self, name: &str, span: &Span) {
        let is_prefab = self.prefabs.own.contains_key(&name.to_lowercase());
        if !name.is_empty() && !is_prefab && self.registry.find(name).is_none() {
            self.report_unknown_object(name, span);
        }
    }

    fn own_prefab(&mut self, name: &str, span: &Span) -> Rc<Recipe> {
        let is_too_deep = self.prefabs.chain.len() > MAX_CHAIN;
        let table = match self.prefabs.own.get_mut(name) {
            Some(Prefab::Read(recipe)) => return recipe.clone(),
            Some(Prefab::Unread(_)) if is_too_deep => {
                self.report_long_chain(span);
                return Rc::default();
            }
            Some(prefab) => mem::replace(prefab, Prefab::Reading),
            None => return Rc::default(),
        };
        let Prefab::Unread(table) = table else {
            let circle = self.prefabs.chain.iter().skip_while(|link| *link != name);
            let circle: Vec<_> = circle.map(String::as_str).chain([name]).map(quoted).collect();
            let error = self.error(span, format!("the prefab {} builds on itself", quoted(name)));
            self.report(error.label(circle.join(" on ")).help("one of them must name an object"));
            return Rc::default();
        };
        self.prefabs.chain.push(name.to_owned());
        let mut recipe = self.recipe(&table);
        self.prefabs.chain.pop();
        if recipe.depth > MAX_CHAIN {
            self.report_long_chain(&table.span);
            recipe = Recipe::default();
        }
        let recipe = Rc::new(recipe);
        self.prefabs.own.insert(name.to_owned(), Prefab::Read(recipe.clone()));
        recipe
    }

    fn report_long_chain(&mut self, span: &Span) {
        self.report(self.error(
            span,
            format!("more than the limit of {MAX_CHAIN} prefabs build on each other"),
        ));
    }

    fn report_unknown_object(&mut self, name: &str, span: &Span) {
        if self.has_given_up() {
            return;
        }
        let objects = self.registry.objects().iter().map(|object| -> &str { object.name });
        let meant = did_you_mean(name, objects.chain(self.prefabs.own.keys().map(String::as_str)));
        let help = meant.as_deref().unwrap_or("`zfloor objects` lists the objects");
        self.report(
            self.error(span, format!("there is no object or prefab {}", quoted(name))).help(help),
        );
    }
}
