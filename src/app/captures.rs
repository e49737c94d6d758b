//! Screenshots, GIFs and saved attempts. Each is written on a thread, so that play goes on smoothly.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use super::ui::{Icon, Notices};
use crate::assets::encode_png;
use crate::math::STEPS_PER_SECOND;
use crate::raster::Picture;
use crate::replay::{Attempt, Recording};

const GIF_STEPS: u32 = 10 * STEPS_PER_SECOND;
const REPLAY: &str = "replay.toml";

/// The files being written.
pub struct Captures {
    folder: PathBuf,
    jobs: Vec<(&'static str, JoinHandle<io::Result<PathBuf>>)>,
    /// The name for a screenshot of the next picture.
    screenshot: Option<String>,
}

impl Captures {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, jobs: Vec::new(), screenshot: None }
    }

    /// Asks for the next picture that is [offered](Self::offer).
    pub fn screenshot(&mut self, of: Option<&Attempt>) {
        self.screenshot = Some(of.map_or("zfloor".into(), stem));
    }

    pub fn offer(&mut self, picture: &Picture) {
        if let Some(stem) = self.screenshot.take() {
            let picture = picture.clone();
            self.start("screenshot", stem, "png", move |path| {
                fs::write(path, encode_png(&picture))
            });
        }
    }

    pub fn replay(&mut self, attempt: &Attempt) {
        let attempt = attempt.clone();
        self.start("attempt", stem(&attempt), REPLAY, move |path| {
            let practice = || io::Error::other("it is practice, which no replay could repeat");
            attempt.recording().ok_or_else(practice)?.save(path).map(drop)
        });
    }

    pub fn gif(&mut self, attempt: &Attempt) {
        let attempt = attempt.clone();
        self.start("GIF", stem(&attempt), "gif", move |path| attempt.save_gif(path, GIF_STEPS));
    }

    /// Saves an attempt whose world may be half stepped, here or else among the temporary files.
    pub fn rescue(&self, attempt: &Attempt) -> io::Result<PathBuf> {
        let (room, seed, script) = (attempt.room(), attempt.seed(), attempt.script());
        let recording = Recording { room, seed, script, end: None };
        let save_in = |folder: &Path| {
            write_new(folder, &format!("crash-{}", stem(attempt)), REPLAY, |path| {
                recording.save(path).map(drop)
            })
        };
        save_in(&self.folder).or_else(|_| save_in(&std::env::temp_dir()))
    }

    /// Tells of the files that have been completed.
    pub fn report(&mut self, notices: &mut Notices) {
        self.jobs.extract_if(.., |(_, job)| job.is_finished()).for_each(|job| tell(job, notices));
    }

    /// Waits for every file.
    pub fn finish(&mut self, notices: &mut Notices) {
        self.jobs.drain(..).for_each(|job| tell(job, notices));
    }

    fn start(
        &mut self,
        what: &'static str,
        stem: String,
        extension: &'static str,
        write: impl FnOnce(&Path) -> io::Result<()> + Send + 'static,
    ) {
        let folder = self.folder.clone();
        self.jobs
            .push((what, std::thread::spawn(move || write_new(&folder, &stem, extension, write))));
    }
}

fn stem(attempt: &Attempt) -> String {
    attempt.room().path().stem()
}

fn tell((what, job): (&str, JoinHandle<io::Result<PathBuf>>), notices: &mut Notices) {
    match job.join().unwrap_or_else(|_| Err(io::Error::other("its thread panicked"))) {
        Ok(path) => notices.report(Icon::Tick, &format!("Saved the {what} as {}", path.display())),
        Err(error) => notices.report(Icon::Warning, &format!("cannot save the {what}: {error}")),
    }
}

/// Claims the first free name like `stem-1.png`, so that nothing is ever replaced, and fills it.
pub fn write_new(
    folder: &Path,
    stem: &str,
    extension: &str,
    write: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    for number in 1..u32::MAX {
        let path = folder.join(format!("{stem}-{number}.{extension}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            claimed => drop(claimed?),
        }
        return write(&path).inspect_err(|_| drop(fs::remove_file(&path))).map(|()| path);
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
