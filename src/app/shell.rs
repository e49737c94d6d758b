//! The loop that joins an [`App`] to the window, the speaker and the file watcher.

use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::App;
use super::meter::Phase;
use super::ui::Icon;
use crate::assets::Sprites;
#[cfg(feature = "sound")]
use crate::platform::Speaker;
use crate::platform::{Pacer, Touched, Watched, Watcher, Window, WindowError};

/// Runs `app` until it quits or its window is closed. After a panic the attempt is saved.
pub(crate) fn run_in_window(app: &mut App) -> Result<(), WindowError> {
    let mut shell = Shell::open(app)?;
    panic::catch_unwind(AssertUnwindSafe(|| shell.run(app))).unwrap_or_else(|cause| {
        let message = match app.rescue() {
            Some(Ok(path)) => format!("The attempt that led here is saved as {}", path.display()),
            Some(Err(error)) => format!("The attempt that led here could not be saved: {error}"),
            None => "No room was being played.".to_owned(),
        };
        let practice = app.attempt().is_some_and(|attempt| attempt.is_practice());
        let caveat =
            if practice { "\nIt was practice, so its replay may go another way." } else { "" };
        writeln!(std::io::stderr(), "{message}{caveat}").ok();
        panic::resume_unwind(cause)
    })
}

/// A flag that Ctrl+C or closing the terminal raises, so that it loses no more than closing the window
/// does. A second one ends the program at once.
fn catch_interrupts() -> Arc<AtomicBool> {
    let raised = Arc::new(AtomicBool::new(false));
    for signal in [
        SIGINT,
        SIGTERM,
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ] {
        // Where they cannot be caught, they end the program as they always do.
        flag::register_conditional_default(signal, Arc::clone(&raised)).ok();
        flag::register(signal, Arc::clone(&raised)).ok();
    }
    raised
}

fn open_window(app: &App) -> Result<Window, WindowError> {
    let mut window = Window::open(&app.title(), app.settings().window_scale.get())?;
    let sprites = Sprites::built_in();
    if let Some(logo) = sprites.find("arcade_logo_z") {
        window.set_icon(sprites.get(logo).texture(0));
    }
    Ok(window)
}

struct Shell {
    window: Window,
    scale: u32,
    #[cfg(feature = "sound")]
    speaker: Option<Speaker>,
    watched: Option<Watched>,
    watcher: Option<Watcher>,
}

impl Shell {
    fn open(app: &App) -> Result<Self, WindowError> {
        let scale = app.settings().window_scale.get();
        Ok(Self {
            window: open_window(app)?,
            scale,
            #[cfg(feature = "sound")]
            speaker: Speaker::open(),
            watched: None,
            watcher: None,
        })
    }

    fn run(&mut self, app: &mut App) -> Result<(), WindowError> {
        self.show(app)?;
        let mut pacer = Pacer::new(Instant::now());
        let interrupted = catch_interrupts();
        while app.is_running() && self.window.is_open() && !interrupted.load(Ordering::Relaxed) {
            self.watch(app);
            self.window.wait(pacer.deadline())?;
            for _ in 0..pacer.take_steps(Instant::now()) {
                if app.is_running() {
                    app.step(&self.window.take_frame());
                    #[cfg(feature = "sound")]
                    self.play_sounds(app);
                }
            }
            self.show(app)?;
        }
        Ok(())
    }

    fn show(&mut self, app: &mut App) -> Result<(), WindowError> {
        // minifb cannot resize a window, so another size is another window.
        let scale = app.settings().window_scale.get();
        let reopen = std::mem::replace(&mut self.scale, scale) != scale;
        if reopen {
            self.window = open_window(app)?;
        }
        let viewport = self.window.fit(app.settings().detail.get());
        if app.is_still() && !reopen && viewport == self.window.viewport() {
            return Ok(());
        }
        self.window.set_title(&app.title());
        self.window.show_cursor(app.shows_cursor());
        let picture = app.draw(viewport.detail());
        let started = Instant::now();
        self.window.show(picture, viewport)?;
        app.meter.note(Phase::Window, started.elapsed());
        Ok(())
    }

    fn watch(&mut self, app: &mut App) {
        let saved = self.watcher.as_mut().and_then(Watcher::saved);
        if saved.is_some_and(|touched| touched == Touched::Sprites || !app.is_up_to_date()) {
            app.reload();
        }
        if app.watched() == self.watched.as_ref() {
            return;
        }
        self.watched = app.watched().cloned();
        self.watcher = self.watched.clone().and_then(|watched| {
            let warn = |error: &_| {
                let warning = format!("saving the room will not reload it: {error}");
                app.shared.notices.report(Icon::Warning, &warning);
            };
            Watcher::new(watched).inspect_err(warn).ok()
        });
        app.catch_up();
    }

    #[cfg(feature = "sound")]
    fn play_sounds(&self, app: &App) {
        let Some(mut mixer) = self.speaker.as_ref().map(Speaker::mixer) else { return };
        // Squared, since the ear hears ratios.
        let [effects, music] =
            [app.settings().effects_volume, app.settings().music_volume].map(|it| it.share());
        mixer.set_volumes(effects * effects, music * music);
        mixer.set_tune(app.tune());
        for played in app.sounds() {
            mixer.play(played.sound, played.pan, played.volume);
        }
    }
}
