//! The editor's picture in the manual.

use zfloor::internals::assets::encode_png;
use zfloor::internals::platform::Key;
use zfloor::internals::world::Renderer;
use zfloor::prelude::*;
use zfloor::{Harness, Size};

use super::user::User;
use crate::support::{project, registry, room};

const ROOM: &str = "towers/02-ferries";

#[test]
#[ignore = "writes docs/pictures/editor.png"]
fn draw_the_manuals_picture() {
    let world = Harness::open(registry(), ROOM);
    let is_ferry = |&id: &Id| world.object_name(id) == Some("platform");
    let ferry = world.instances(Target::ALL).find(is_ferry).unwrap();
    let mut user = User::new(&room(ROOM));
    user.sees("wins").point_at(world.body(ferry).centre()).click().press(&[Key::F]);
    for _ in 0..30 {
        user.hold(Key::Minus, User::frame);
    }
    let mut renderer = Renderer::default();
    let picture = user.editor.draw(&mut renderer, Size::scaled_view(2), |_| {});
    std::fs::write(project("docs/pictures/editor.png"), encode_png(picture)).unwrap();
}
