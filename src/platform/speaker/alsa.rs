//! Sound on Linux. ALSA is opened at run time, so that building needs no development package.
#![expect(unsafe_code, reason = "it calls ALSA, which is opened at run time")]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::{Arc, Mutex, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use libloading::Library;

use super::lock;
use crate::audio::Mixer;

/// Frames a second.
const RATE: u32 = 48_000;
/// Frames written at a time: 10 ms.
const CHUNK: usize = 480;
/// A little less than a chunk lasts, so that a device with a fast clock never runs dry.
const LEAST_CHUNK_TIME: Duration = Duration::from_micros(9_800);
const LATENCY: Duration = Duration::from_millis(50);

// From ALSA's pcm.h.
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Handle = *mut c_void;
type OnError = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, Handle);
type SetOnError = unsafe extern "C" fn(OnError) -> *const c_void;
type Open = unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int;
type SetParams = unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type Write = unsafe extern "C" fn(Handle, *const c_void, c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(Handle, c_int, c_int) -> c_int;
type Close = unsafe extern "C" fn(Handle) -> c_int;

pub(super) type Output = JoinHandle<Option<()>>;

/// The device is opened on its own thread too, as a sound server can be slow to answer.
pub(super) fn open() -> Option<(Arc<Mutex<Mixer>>, Output)> {
    let mixer = Arc::new(Mutex::new(Mixer::new(RATE)));
    let weak = Arc::downgrade(&mixer);
    let thread = std::thread::Builder::new().name("sound".into());
    Some((mixer, thread.spawn(move || play(&weak)).ok()?))
}

/// Plays until the mixer is dropped or the device fails.
fn play(mixer: &Weak<Mutex<Mixer>>) -> Option<()> {
    let device = Device::open()?;
    let mut samples = [0.0; CHUNK * 2];
    let mut due = Instant::now();
    loop {
        lock(&*mixer.upgrade()?).fill(&mut samples);
        device.write(&samples.map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le()))?;
        // A real device makes the write wait. One that does not, such as `null`, must not spin.
        let now = Instant::now();
        due = due.max(now.checked_sub(LATENCY * 2).unwrap_or(now)) + LEAST_CHUNK_TIME;
        std::thread::sleep(due.saturating_duration_since(now + LATENCY));
    }
}

struct Device {
    handle: Handle,
    write: Write,
    recover: Recover,
    close: Close,
}

impl Device {
    fn open() -> Option<Self> {
        // SAFETY: the signatures are those of ALSA's headers, and the library is never unloaded.
        unsafe {
            let alsa = Box::leak(Box::new(Library::new("libasound.so.2").ok()?));
            // Without a card ALSA explains itself at length on the terminal.
            if let Ok(set_on_error) = alsa.get::<SetOnError>(b"snd_lib_error_set_local\0") {
                set_on_error(ignore_error);
            }
            let open = *alsa.get::<Open>(b"snd_pcm_open\0").ok()?;
            let set_params = *alsa.get::<SetParams>(b"snd_pcm_set_params\0").ok()?;
            let write = *alsa.get::<Write>(b"snd_pcm_writei\0").ok()?;
            let recover = *alsa.get::<Recover>(b"snd_pcm_recover\0").ok()?;
            let close = *alsa.get::<Close>(b"snd_pcm_close\0").ok()?;

            let mut handle = std::ptr::null_mut();
            if open(&raw mut handle, c"default".as_ptr(), STREAM_PLAYBACK, 0) < 0 {
                return None;
            }
            let device = Self { handle, write, recover, close };
            let (channels, resample, latency) = (2, 1, LATENCY.as_micros() as c_uint);
            let (format, access) = (FORMAT_S16_LE, ACCESS_RW_INTERLEAVED);
            let status = set_params(handle, format, access, channels, RATE, resample, latency);
            (status >= 0).then_some(device)
        }
    }

    fn write(&self, mut samples: &[i16]) -> Option<()> {
        while !samples.is_empty() {
            let frames = (samples.len() / 2) as c_ulong;
            // SAFETY: the device is open, and `samples` holds that many stereo frames.
            let written = unsafe { (self.write)(self.handle, samples.as_ptr().cast(), frames) };
            if let Ok(written) = usize::try_from(written) {
                samples = samples.get(written * 2..)?;
                continue;
            }
            // SAFETY: the device is open. The last argument asks for silence on the terminal.
            if unsafe { (self.recover)(self.handle, written as c_int, 1) } < 0 {
                return None;
            }
        }
        Some(())
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.close)(self.handle) };
    }
}

extern "C" fn ignore_error(
    _file: *const c_char,
    _line: c_int,
    _function: *const c_char,
    _error: c_int,
    _format: *const c_char,
    _arguments: *mut c_void,
) {
}
