//! Someone at the editor, with a mouse and a keyboard.

use std::time::{Duration, Instant};

use zfloor::internals::editor::{Editor, Request};
use zfloor::internals::platform::{Devices, Key, MouseButton};
use zfloor::internals::room::Room;
use zfloor::prelude::*;

/// How long to wait for another thread before calling it stuck.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct User {
    pub editor: Editor,
    pub devices: Devices,
    pub request: Option<Request>,
}

impl User {
    pub fn new(room: &Room) -> Self {
        Self { editor: Editor::new(room), devices: Devices::default(), request: None }
    }

    pub fn frame(&mut self) -> &mut Self {
        self.request = self.editor.update(&self.devices.take_frame()).or(self.request);
        self
    }

    pub fn text(&self) -> &str {
        self.editor.document().text()
    }

    /// The positions of what is selected.
    pub fn selected(&self) -> Vec<DVec3> {
        let document = self.editor.document();
        document.selection().iter().map(|piece| document.pieces()[piece.0].position).collect()
    }

    /// Presses some keys together.
    pub fn press(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().for_each(|&key| self.devices.tap(key));
        self.frame()
    }

    pub fn hold(&mut self, key: Key, meanwhile: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.devices.set(key, true);
        meanwhile(self).devices.set(key, false);
        self.frame()
    }

    pub fn enter(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|typed| self.devices.type_char(typed));
        self.frame().press(&[Key::Enter])
    }

    #[track_caller]
    pub fn point_at(&mut self, point: DVec3) -> &mut Self {
        self.devices.move_pointer(self.editor.project(point).expect("it is in view"));
        self.frame()
    }

    #[track_caller]
    pub fn point_at_words(&mut self, words: &str) -> &mut Self {
        let found = self.editor.words().filter(|(text, _)| *text == words).last().map(|(_, at)| at);
        self.devices
            .move_pointer(found.unwrap_or_else(|| panic!("no {words:?} in {}", self.screen())));
        self.frame()
    }

    pub fn click(&mut self) -> &mut Self {
        self.devices.tap(MouseButton::Left);
        self.frame()
    }

    #[track_caller]
    pub fn click_on(&mut self, words: &str) -> &mut Self {
        self.point_at_words(words).click()
    }

    #[track_caller]
    pub fn drag(&mut self, from: DVec3, to: DVec3) -> &mut Self {
        self.point_at(from).devices.set(MouseButton::Left, true);
        self.frame().point_at(to).devices.set(MouseButton::Left, false);
        self.frame()
    }

    /// All the text on the screen.
    pub fn screen(&self) -> String {
        self.editor.words().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
    }

    /// Waits until the screen says something.
    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        let start = Instant::now();
        while !self.frame().screen().contains(words) {
            let is_busy = ["being played", " s..."].iter().any(|sign| self.screen().contains(sign));
            assert!(is_busy && start.elapsed() < PATIENCE, "no {words:?} in {}", self.screen());
            std::thread::sleep(Duration::from_millis(5));
        }
        self
    }
}
