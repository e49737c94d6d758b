//! The window: pictures go in, and frames of [`Devices`] come out.

#[cfg(target_os = "linux")]
mod clicks;
mod keys;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use glam::uvec2;

use super::{Devices, MouseButton, Viewport};
use crate::math::{DVec2, VIEW_HEIGHT, VIEW_WIDTH, dvec2};
use crate::raster::{Picture, Texture};

/// How often the mouse is read while waiting, where that is the only way to see a short click.
const MOUSE_POLL: Duration = Duration::from_millis(4);
/// minifb does not repaint what another window uncovers, so a still picture is sent this often.
const REPAINT: Duration = Duration::from_millis(500);
const MOUSE_BUTTONS: [(minifb::MouseButton, MouseButton); 3] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Middle, MouseButton::Middle),
    (minifb::MouseButton::Right, MouseButton::Right),
];

/// The window could not be opened or drawn in.
#[derive(Debug, thiserror::Error)]
#[error(
    "cannot show a window: {0:?}\n\
     With no display, `zfloor run ROOM --shot picture.png` plays a room and saves a picture."
)]
pub struct WindowError(#[from] minifb::Error);

/// A resizable window, with the keyboard, the mouse and the gamepads.
pub struct Window {
    native: minifb::Window,
    devices: Rc<RefCell<Devices>>,
    #[cfg(feature = "gamepad")]
    pads: super::pads::Pads,
    /// Whether every click is reported, however short.
    sees_clicks: bool,
    viewport: Viewport,
    /// Windows repaints from this at any time, so it changes size only right before it is sent.
    pixels: Vec<u32>,
    sent_at: Instant,
    mouse: Option<DVec2>,
    active: bool,
    cursor_shown: bool,
    title: String,
}

impl Window {
    /// Opens a window of `scale` times the view's size.
    pub fn open(title: &str, scale: u32) -> Result<Self, WindowError> {
        let size = uvec2(VIEW_WIDTH, VIEW_HEIGHT) * scale;
        let options = minifb::WindowOptions {
            resize: true,
            scale_mode: minifb::ScaleMode::UpperLeft,
            ..Default::default()
        };
        let title = title.replace(char::is_control, " ");
        let mut native = minifb::Window::new(&title, size.x as usize, size.y as usize, options)?;
        // Its own pacing drifts.
        native.set_target_fps(0);
        let devices = Rc::default();
        native.set_input_callback(Box::new(keys::Listener(Rc::clone(&devices))));
        #[cfg(target_os = "linux")]
        let sees_clicks = clicks::listen(&native).is_some();
        #[cfg(not(target_os = "linux"))]
        let sees_clicks = false;
        Ok(Self {
            active: native.is_active(),
            native,
            devices,
            #[cfg(feature = "gamepad")]
            pads: super::pads::Pads::open(),
            sees_clicks,
            viewport: Viewport::new(size, 1),
            pixels: vec![0; size.element_product() as usize],
            sent_at: Instant::now(),
            mouse: None,
            cursor_shown: true,
            title,
        })
    }

    /// False once the player has closed it.
    pub fn is_open(&self) -> bool {
        self.native.is_open()
    }

    /// Where a picture of `detail` times the view's size would go now.
    pub fn fit(&self, detail: u32) -> Viewport {
        let (width, height) = self.native.get_size();
        Viewport::new(uvec2(width as u32, height as u32), detail)
    }

    /// Where the last picture went.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Shows a picture.
    pub fn show(&mut self, picture: &Picture, at: Viewport) -> Result<(), WindowError> {
        if at != self.viewport {
            self.viewport = at;
            self.pixels.clear();
            self.pixels.resize(at.window().as_usizevec2().element_product(), 0);
        }
        let size = uvec2(picture.size().width(), picture.size().height());
        at.blit(picture.pixels(), size, &mut self.pixels);
        self.send()
    }

    /// Sleeps until `deadline`, and takes in what the keyboard and the mouse did meanwhile.
    pub fn wait(&mut self, deadline: Instant) -> Result<(), WindowError> {
        if self.sent_at.elapsed() > REPAINT {
            self.send()?;
        }
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            std::thread::sleep(if self.sees_clicks { left } else { left.min(MOUSE_POLL) });
            self.native.update();
            self.read_native();
            if Instant::now() >= deadline {
                return Ok(());
            }
        }
    }

    /// What the devices did since the last call.
    pub fn take_frame(&mut self) -> Devices {
        let mut devices = self.devices.borrow_mut();
        #[cfg(feature = "gamepad")]
        self.pads.poll(&mut devices);
        devices.take_frame()
    }

    /// Shows or hides the system's mouse cursor.
    pub fn show_cursor(&mut self, shown: bool) {
        // Windows counts these calls, and X11 allocates for each.
        if std::mem::replace(&mut self.cursor_shown, shown) != shown {
            self.native.set_cursor_visibility(shown);
        }
    }

    /// Gives the window an icon, under X11 only: minifb panics on macOS, and wants a file on Windows.
    pub fn set_icon(&mut self, icon: &Texture) {
        if cfg!(target_os = "linux") {
            let (width, height) = (icon.width(), icon.height());
            let texels = (0..width * height).map(|index| icon.texel(index % width, index / width));
            let argb = texels.map(|(color, alpha)| u32::from(alpha) << 24 | color.to_hex());
            let words: Vec<u64> = [width, height].into_iter().chain(argb).map(u64::from).collect();
            self.native.set_icon(minifb::Icon::Buffer(words.as_ptr(), words.len() as u32));
        }
    }

    /// Names the window.
    pub fn set_title(&mut self, title: &str) {
        let title = title.replace(char::is_control, " ");
        if title != self.title {
            self.native.set_title(&title);
            self.title = title;
        }
    }

    fn send(&mut self) -> Result<(), WindowError> {
        let size = self.viewport.window().as_usizevec2();
        self.native.update_with_buffer(&self.pixels, size.x, size.y)?;
        self.sent_at = Instant::now();
        self.read_native();
        Ok(())
    }

    /// Follows every update, each of which forgets what the one before saw.
    fn read_native(&mut self) {
        // minifb asks where the mouse is before it reads the buttons, so a click may be newer.
        while self.read_buttons() {
            self.native.update();
        }
        self.read_pointer();
        self.read_focus();
    }

    /// Returns whether one was pressed.
    fn read_buttons(&mut self) -> bool {
        let mut devices = self.devices.borrow_mut();
        let presses = devices.presses().len();
        for (theirs, ours) in MOUSE_BUTTONS {
            #[cfg(target_os = "linux")]
            if clicks::take_press(ours) {
                devices.set(ours, false);
                devices.set(ours, true);
            }
            devices.set(ours, self.native.get_mouse_down(theirs));
        }
        // Only the sign means the same on every system.
        if let Some((_, turn)) = self.native.get_scroll_wheel().filter(|&(_, turn)| turn != 0.0) {
            devices.scroll(turn.signum() as i32);
        }
        devices.presses().len() > presses
    }

    fn read_pointer(&mut self) {
        let Some((x, y)) = self.native.get_mouse_pos(minifb::MouseMode::Pass) else { return };
        let mouse = dvec2(x.into(), y.into());
        let at = self.viewport.to_view(mouse);
        match self.mouse.replace(mouse) {
            Some(before) if before != mouse => self.devices.borrow_mut().move_pointer(at),
            _ => self.devices.borrow_mut().place_pointer(at),
        }
    }

    fn read_focus(&mut self) {
        let active = self.native.is_active();
        if std::mem::replace(&mut self.active, active) == active {
            return;
        }
        let mut devices = self.devices.borrow_mut();
        if cfg!(target_os = "macos") {
            // minifb has the answer inverted there, so only the change is trusted.
            devices.release_where(|control| !control.is_pad());
        } else {
            devices.set_focus(active);
        }
    }
}
