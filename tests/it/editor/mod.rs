//! The room editor: its model on rooms of made-up objects, and the tool by mouse and keyboard.

mod files;
mod objects;
mod picture;
mod random;
mod text;
mod tool;
mod user;
