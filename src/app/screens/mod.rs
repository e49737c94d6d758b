//! The menus, one a file. They stack over the stage, and only the top one is shown.

mod briefing;
mod broken;
mod games;
mod options;
mod pause;
mod rebinding;
mod results;
mod rooms;
mod title;

pub use briefing::Briefing;
pub use broken::Broken;
pub use games::Games;
pub use pause::Pause;
pub use results::{Aid, Results, Verdict};
pub use rooms::Rooms;
pub use title::Title;

use super::Shared;
use super::controls::Navigation;
use super::ui::{self, Hint, Layout, VIEW};
use crate::draw::Canvas;
use crate::math::dvec2;
use crate::room::RoomPath;
use crate::world::Game;

/// The list in the side panel.
const SIDE_LIST: Layout = Layout { corner: dvec2(8.0, 48.0), row: dvec2(162.0, 16.0), rows: 12 };

/// A menu.
pub trait Screen {
    /// What it is called in the window's title.
    fn heading(&self) -> &str;

    /// Runs one step.
    fn update(&mut self, input: &Navigation, shared: &mut Shared) -> Option<Go>;

    /// Draws it over the stage.
    fn draw(&self, canvas: &mut Canvas, shared: &Shared);

    /// What should play behind it, when no room is being played.
    fn preview(&self) -> Preview<'_> {
        Preview::Unchanged
    }
}

/// What a menu wants behind it.
#[derive(Clone, Copy)]
pub enum Preview<'a> {
    Unchanged,
    /// The showcases of every game in turn.
    Tour,
    Room(&'a RoomPath),
}

/// Where a menu or the stage sends the player.
pub enum Go {
    /// On to another menu.
    To(Box<dyn Screen>),
    /// Back to the menu before, or to the stage.
    Back,
    /// Into a room, by way of its game's controls.
    Enter(RoomPath),
    /// Straight on into a room.
    Next(RoomPath),
    /// To a replay.
    Watch(RoomPath),
    Retry,
    /// From the room being played into the editor.
    Edit,
    /// Into the editor, with a game's starter room.
    NewRoom(Game),
    /// To the choice of rooms.
    Rooms,
    Quit,
}

impl Go {
    pub fn to(screen: impl Screen + 'static) -> Self {
        Self::To(Box::new(screen))
    }
}

/// The hints at the foot of the side panel.
fn side_hints(canvas: &mut Canvas, hints: impl IntoIterator<Item = Hint>) {
    ui::hints(canvas.reset(), dvec2(10.0, VIEW.y - 15.0), &Vec::from_iter(hints));
}
