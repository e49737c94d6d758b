//! Room files: finding them, checking them and building a world from them.

mod path;

pub use path::RoomPath;
