//! What plays behind the menus: a room's replay, or the room left to itself if it has none.

use std::sync::Arc;

use crate::app::library::shelves;
use crate::app::screens::Preview;
use crate::app::ui::{self, VIEW};
use crate::diagnostic::Diagnostics;
use crate::draw::{Canvas, Font, TextEdge};
use crate::math::{STEPS_PER_SECOND, dvec2, palette};
use crate::replay::{Replay, Script};
use crate::room::{Room, RoomPath};
use crate::world::{Registry, World};

/// Steps of each room on the title screen.
const TOUR_STEPS: u32 = 14 * STEPS_PER_SECOND;
/// Steps after which a room with no replay starts again.
const IDLE_STEPS: u32 = 30 * STEPS_PER_SECOND;
/// Steps that a choice must rest before its room is loaded, so that scrolling stays quick.
const REST_STEPS: u32 = 7;

/// A room that plays by itself.
pub struct Backdrop {
    registry: Arc<Registry>,
    show: Show,
    /// The title screen's rooms, the next one first.
    tour: Vec<RoomPath>,
    touring: bool,
    /// The room last asked for, and for how many steps.
    asked: Option<(RoomPath, u32)>,
    pub moved: bool,
}

struct Show {
    room: Room,
    seed: u32,
    script: Script,
    world: World,
}

impl Show {
    fn new(room: Room, seed: u32, script: Script) -> Self {
        Self { world: room.start(seed), room, seed, script }
    }

    fn idle(room: Room) -> Self {
        let seed = room.seed().unwrap_or(0);
        Self::new(room, seed, Script::default())
    }

    fn load(path: &RoomPath, registry: &Arc<Registry>) -> Option<Self> {
        Self::replay(path, registry).or_else(|| Room::load(path, registry).ok().map(Self::idle))
    }

    fn replay(path: &RoomPath, registry: &Arc<Registry>) -> Option<Self> {
        let Replay { room, seed, script, .. } = Replay::load(&path.replay()?, registry).ok()?;
        Some(Self::new(room, seed, script))
    }

    fn is_over(&self) -> bool {
        let length = if self.script.is_empty() { IDLE_STEPS } else { self.script.len() };
        self.world.steps() >= length.max(STEPS_PER_SECOND)
    }
}

impl Backdrop {
    /// The title screen's backdrop. With no room to show, it is an empty one.
    pub fn touring(registry: &Arc<Registry>) -> Result<Box<Self>, Diagnostics> {
        let mut tour = tour(registry);
        let show = match next_on_tour(&mut tour, registry) {
            Some(show) => show,
            None => Show::idle(Room::parse("", &RoomPath::from_file(""), registry)?),
        };
        Ok(Self::new(show, tour, registry))
    }

    /// A backdrop that starts with `room`.
    pub fn showing(room: &Room, registry: &Arc<Registry>) -> Box<Self> {
        let show = Show::replay(room.path(), registry).unwrap_or_else(|| Show::idle(room.clone()));
        Self::new(show, tour(registry), registry)
    }

    fn new(show: Show, tour: Vec<RoomPath>, registry: &Arc<Registry>) -> Box<Self> {
        let registry = Arc::clone(registry);
        Box::new(Self { registry, show, tour, touring: false, asked: None, moved: true })
    }

    pub fn world(&self) -> &World {
        &self.show.world
    }

    /// Runs a step. Returns whether it cut to another scene.
    pub fn step(&mut self, wanted: Preview) -> bool {
        self.moved = true;
        self.touring = matches!(wanted, Preview::Tour);
        let next = match wanted {
            Preview::Room(path) => self.rest_on(path),
            Preview::Tour if self.show.is_over() || self.show.world.steps() >= TOUR_STEPS => {
                self.asked = None;
                next_on_tour(&mut self.tour, &self.registry)
            }
            Preview::Tour | Preview::Unchanged => None,
        };
        let Show { room, seed, script, world } = &self.show;
        let again = || Show::new(room.clone(), *seed, script.clone());
        if let Some(next) = next.or_else(|| self.show.is_over().then(again)) {
            self.show = next;
            return true;
        }
        if world.fault().is_none() {
            let input = script.after(world.steps());
            self.show.world.step(input);
        }
        false
    }

    /// Says on the title screen what is playing.
    pub fn draw_caption(&self, canvas: &mut Canvas) {
        let Some(game) = self.show.room.game().filter(|_| self.touring) else { return };
        ui::shade(canvas, VIEW.y, -40.0);
        canvas.set_text_edge(TextEdge::Outline).set_color(game.color);
        canvas.text(dvec2(8.0, VIEW.y - 23.0), &game.title.to_uppercase());
        canvas.set_font(Font::Small).set_color(palette::PAPER);
        canvas.text(dvec2(8.0, VIEW.y - 11.0), self.show.room.title());
    }

    fn rest_on(&mut self, path: &RoomPath) -> Option<Show> {
        self.asked.take_if(|(asked, _)| asked != path);
        let (_, steps) = self.asked.get_or_insert_with(|| (path.clone(), 0));
        *steps = steps.saturating_add(1);
        let due = *steps == REST_STEPS && self.show.room.name() != path.name();
        due.then(|| Show::load(path, &self.registry))?
    }
}

/// Every game's showcases, dealt out so that the games take turns. A game that names none shows
/// its first room.
fn tour(registry: &Registry) -> Vec<RoomPath> {
    let mut turns = Vec::new();
    for shelf in shelves(registry) {
        let mut rooms: Vec<_> = shelf.game.showcase.iter().flat_map(RoomPath::find).collect();
        if rooms.is_empty() && (!shelf.game.name.is_empty() || turns.is_empty()) {
            rooms.extend(shelf.rooms.first().map(|room| room.path.clone()));
        }
        turns.extend(rooms.into_iter().enumerate());
    }
    turns.sort_by_key(|&(turn, _)| turn);
    turns.into_iter().map(|(_, room)| room).collect()
}

/// Takes the first room that loads, and moves it to the end. Those that do not load are dropped.
fn next_on_tour(tour: &mut Vec<RoomPath>, registry: &Arc<Registry>) -> Option<Show> {
    loop {
        if let Some(show) = Show::load(tour.first()?, registry) {
            tour.rotate_left(1);
            return Some(show);
        }
        tour.remove(0);
    }
}
