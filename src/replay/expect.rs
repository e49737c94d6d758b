//! A replay's `[[expect]]` tables. They are compared with the state that `--json` prints.

use serde_json::Value;

use crate::diagnostic::{
    Data, Diagnostic, Diagnostics, Entry, Node, Source, did_you_mean, listed, printable, quoted,
};
use crate::world::{Id, Kind, Target, World};

/// Numbers this close are equal.
const TOLERANCE: f64 = 0.001;

/// What an expectation is about.
#[derive(Clone)]
enum Subject {
    World,
    Instance(Id),
    /// Its `count`, and any other keys of each of its instances.
    Object(Kind),
}

/// One `[[expect]]`.
#[derive(Clone)]
pub(super) struct Expectation {
    pub step: u32,
    subject: Subject,
    entries: Vec<Entry>,
}

impl Expectation {
    /// `world` is the room before it starts, and `steps` the length of the input.
    pub fn read(
        table: &Node,
        source: &Source,
        world: &World,
        steps: u32,
    ) -> Result<Self, Diagnostic> {
        let mut table = table.clone();
        let step =
            table.take("step").map_or(Ok(steps), |step| read_step(&step.value, source, steps))?;
        let subject = if let Some(Entry { value, .. }) = table.take("instance") {
            Subject::Instance(read_instance(&value, source, world)?)
        } else if let Some(Entry { value, .. }) = table.take("object") {
            Subject::Object(read_object(&value, source, world)?)
        } else {
            Subject::World
        };
        if table.entries().is_empty() {
            let help = "add a value, such as `outcome = \"won\"`, `x = 40`, `exists = true` or `count = 1`";
            return Err(source.error(table.span, "this expects nothing").help(help));
        }
        if matches!(subject, Subject::World) {
            let summary = to_value(&world.summary(0));
            let mut unknown = table.entries().iter().filter(|it| summary.get(&it.key).is_none());
            unknown.try_for_each(|entry| Comparison { source, step }.entry(entry, &summary, ""))?;
        }
        Ok(Self { step, subject, entries: table.entries().to_vec() })
    }

    /// Adds an error to `found` for each value that `world` does not have.
    pub fn check(&self, world: &World, source: &Source, found: &mut Diagnostics) {
        let instance = |id| world.instance_state(id).map(|state| to_value(&state));
        let compare = |entry: &Entry, state: &Value| {
            Comparison { source, step: self.step }.entry(entry, state, "")
        };
        let missing = |entry: &Entry, who: &str| {
            let message = format!(
                "after step {}, there is no {who} to have {}",
                self.step,
                quoted(&entry.key)
            );
            source.error(entry.key_span.clone(), message)
        };
        for entry in &self.entries {
            let result = match (&self.subject, entry.key.as_str()) {
                (Subject::World, "hash") => compare(entry, &to_value(&world.summary(world.hash()))),
                (Subject::World, _) => compare(entry, &to_value(&world.summary(0))),
                (&Subject::Instance(id), "exists") => {
                    compare(entry, &serde_json::json!({ "exists": world.instance_exists(id) }))
                }
                (&Subject::Instance(id), _) => instance(id)
                    .ok_or_else(|| missing(entry, "such instance"))
                    .and_then(|state| compare(entry, &state)),
                (&Subject::Object(kind), "count") => compare(
                    entry,
                    &serde_json::json!({ "count": world.instances_of(kind).count() }),
                ),
                (&Subject::Object(kind), _) => match world.instances_of(kind).next() {
                    None => Err(missing(entry, "instance of that object")),
                    Some(_) => world
                        .instances_of(kind)
                        .filter_map(instance)
                        .try_for_each(|state| compare(entry, &state)),
                },
            };
            result.unwrap_or_else(|error| found.push(error));
        }
    }
}

fn to_value(state: &impl serde::Serialize) -> Value {
    serde_json::to_value(state).unwrap_or_default()
}

fn read_step(node: &Node, source: &Source, steps: u32) -> Result<u32, Diagnostic> {
    let step =
        node.number().filter(|step| step.fract() == 0.0 && (0.0..=steps.into()).contains(step));
    step.map(|step| step as u32).ok_or_else(|| {
        let help = format!("a step is a whole number from 0 to {steps}, where the input ends");
        source.error(node.span.clone(), "the replay has no such step").help(help)
    })
}

fn read_name<'a>(node: &'a Node, source: &Source) -> Result<&'a str, Diagnostic> {
    node.text().ok_or_else(|| {
        source
            .error(node.span.clone(), format!("this must be a name in quotes, not {}", node.sort()))
    })
}

fn read_instance(node: &Node, source: &Source, world: &World) -> Result<Id, Diagnostic> {
    let name = read_name(node, source)?;
    world.instances(name).find(|&id| world.name_of(id) == Some(name)).ok_or_else(|| {
        let help =
            did_you_mean(name, world.instances(Target::ALL).filter_map(|id| world.name_of(id)));
        let help = help.as_deref().unwrap_or("give it a `name` in the room, or use `object` here");
        source
            .error(node.span.clone(), format!("the room has no instance named {}", quoted(name)))
            .help(help)
    })
}

fn read_object(node: &Node, source: &Source, world: &World) -> Result<Kind, Diagnostic> {
    let (name, registry) = (read_name(node, source)?, world.registry());
    registry.find(name).map(|object| object.kind).ok_or_else(|| {
        let help = did_you_mean(name, registry.objects().iter().map(|object| object.name));
        source
            .error(node.span.clone(), format!("there is no object {}", quoted(name)))
            .help(help.as_deref().unwrap_or("for a prefab, name the object that it is made of"))
    })
}

/// Compares what was written with what was found, and stops at the first difference.
struct Comparison<'a> {
    source: &'a Source,
    step: u32,
}

impl Comparison<'_> {
    fn entry(&self, entry: &Entry, table: &Value, prefix: &str) -> Result<(), Diagnostic> {
        let path = format!("{prefix}{}", entry.key);
        let Some(value) = table.get(&entry.key) else {
            let keys =
                || table.as_object().into_iter().flat_map(|table| table.keys()).map(String::as_str);
            let help = match entry.key.as_str() {
                "count" => "`count` goes with `object`".to_owned(),
                "exists" => "`exists` goes with `instance`".to_owned(),
                key if table["vars"].get(key).is_some() => {
                    format!("did you mean {}?", quoted(&format!("vars.{key}")))
                }
                key => did_you_mean(key, keys())
                    .unwrap_or_else(|| format!("there is {}", listed(keys(), "and"))),
            };
            return Err(self
                .source
                .error(entry.key_span.clone(), format!("there is no value {}", quoted(&path)))
                .help(help));
        };
        self.value(&entry.value, value, &path)
    }

    fn value(&self, node: &Node, found: &Value, path: &str) -> Result<(), Diagnostic> {
        let holds = match (&node.data, found) {
            (Data::Table(entries), Value::Object(_)) if !entries.is_empty() => {
                return entries
                    .iter()
                    .try_for_each(|entry| self.entry(entry, found, &format!("{path}.")));
            }
            (Data::List(items), Value::Array(values)) if items.len() == values.len() => {
                let mut pairs = items.iter().zip(values).enumerate();
                return pairs.try_for_each(|(index, (item, value))| {
                    self.value(item, value, &format!("{path}[{index}]"))
                });
            }
            (Data::Bool(expected), Value::Bool(found)) => expected == found,
            (Data::Text(expected), Value::String(found)) => expected.eq_ignore_ascii_case(found),
            (_, Value::Number(found)) => {
                range(node).zip(found.as_f64()).is_some_and(|((least, most), found)| {
                    (least - TOLERANCE..=most + TOLERANCE).contains(&found)
                })
            }
            _ => false,
        };
        if holds {
            return Ok(());
        }
        let (expected, found) = (self.describe(node), printable(&found.to_string()));
        let message = format!(
            "after step {}, {}: expected {expected}, found {found}",
            self.step,
            quoted(path)
        );
        Err(self.source.error(node.span.clone(), message))
    }

    fn describe(&self, node: &Node) -> String {
        match (&node.data, range(node)) {
            (Data::Table(_), Some((least, f64::INFINITY))) => format!("at least {least}"),
            (Data::Table(_), Some((f64::NEG_INFINITY, most))) => format!("at most {most}"),
            (Data::Table(_), Some((least, most))) => format!("{least} to {most}"),
            _ => printable(self.source.text().get(node.span.clone()).unwrap_or_default()),
        }
    }
}

/// The numbers that a number, or a table of `min` and `max`, allows.
fn range(node: &Node) -> Option<(f64, f64)> {
    if let Some(number) = node.number() {
        return Some((number, number));
    }
    let end = |key, open| node.get(key).map_or(Some(open), Node::number);
    let is_range = node.entries().iter().all(|entry| entry.key == "min" || entry.key == "max");
    (is_range && !node.entries().is_empty())
        .then_some((end("min", f64::NEG_INFINITY)?, end("max", f64::INFINITY)?))
}
