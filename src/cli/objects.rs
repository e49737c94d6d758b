//! `zfloor objects`.

use std::io::{self, Write};
use std::sync::Arc;

use super::Failure;
use crate::diagnostic::{did_you_mean, quoted};
use crate::room::{Reference, object_schema, room_schema};
use crate::world::{ObjectInfo, Registry};

#[derive(clap::Args)]
pub(super) struct Args {
    /// One object, to show its properties
    name: Option<String>,
    /// Print a JSON Schema, with which text editors complete and check a room's keys
    #[arg(long)]
    schema: bool,
    /// Print the whole reference as Markdown
    #[arg(long, conflicts_with_all = ["name", "schema"])]
    markdown: bool,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> Result<(), Failure> {
    let object = args.name.as_deref().map(|name| find(name, registry)).transpose()?;
    let text = match object {
        Some(object) if args.schema => format!("{:#}\n", object_schema(object)),
        None if args.schema => format!("{:#}\n", room_schema(registry)),
        Some(object) => Reference::new(registry).page(object.name).unwrap_or_default(),
        None if args.markdown => Reference::new(registry).markdown(),
        None => Reference::new(registry).list(),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn find<'a>(name: &str, registry: &'a Registry) -> Result<&'a ObjectInfo, Failure> {
    registry.find(name).ok_or_else(|| {
        let meant = did_you_mean(name, registry.objects().iter().map(|object| object.name));
        let help = meant.as_deref().unwrap_or("`zfloor objects` lists them");
        Failure::message(format_args!("there is no object {}; {help}", quoted(name)))
    })
}
