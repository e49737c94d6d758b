//! Space, and the synthesiser.

mod audio;
