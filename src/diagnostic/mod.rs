//! Reading the TOML files that people type, and explaining what is wrong with them.
//!
//! A [`Source`] is a file's text. It is parsed into a tree of `Node`s that remember where they were
//! written. A `Checker` walks that tree beside a `Shape`, which comes from a type's JSON Schema,
//! and notes every mistake as a [`Diagnostic`]. Only a tree that passed reaches serde.

mod checker;
mod document;
mod node;
mod parse;
mod pieces;
mod render;
mod report;
mod shape;
mod source;
mod syntax;
mod wording;

pub(crate) use checker::{Checker, Mention};
pub(crate) use document::{Document, FORMAT, read_toml};
pub(crate) use node::{Data, Entry, Node};
pub(crate) use parse::{Parsed, parse};
pub use report::{Diagnostic, Diagnostics, Severity};
pub(crate) use shape::{Field, Form, Named, Shape, schema_of};
pub(crate) use source::MAX_FILE_BYTES;
pub use source::{Source, Span};
pub(crate) use wording::{closest, did_you_mean, grouped, listed, plural, printable, quoted};
