//! Catches the clicks that minifb drops on X11.
//!
//! minifb keeps only the latest state of each button, so a tap on a touchpad, whose press and
//! release arrive together, is never seen. Xlib lets a program see each event as it is decoded.
#![expect(unsafe_code, reason = "it calls Xlib, which is opened at run time")]

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

use libloading::Library;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use crate::platform::MouseButton;

/// The core protocol's number for a button press.
const BUTTON_PRESS: c_int = 4;

type Decoder = unsafe extern "C" fn(*mut c_void, *mut c_void, *mut u8) -> c_int;
type SetDecoder = unsafe extern "C" fn(*mut c_void, c_int, Decoder) -> Decoder;

static XLIB_DECODER: OnceLock<Decoder> = OnceLock::new();
/// A bit for each button pressed since it was last asked about.
static PRESSED: AtomicU8 = AtomicU8::new(0);

/// Starts noting the presses in `window`. `None` if it is not an X11 window.
pub(super) fn listen(window: &minifb::Window) -> Option<()> {
    let RawDisplayHandle::Xlib(handle) = window.display_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: the signature is Xlibint.h's, the display is open, and minifb keeps Xlib loaded for
    // as long as it is. No event is decoded before the decoder is stored, as this is its thread.
    unsafe {
        let xlib = Library::new("libX11.so.6").ok()?;
        let set_decoder = xlib.get::<SetDecoder>(b"XESetWireToEvent\0").ok()?;
        let decoder = set_decoder(handle.display?.as_ptr(), BUTTON_PRESS, note_press);
        XLIB_DECODER.get_or_init(|| decoder);
        // The stored decoder must outlive this window too.
        std::mem::forget(xlib);
    }
    Some(())
}

/// Whether `button` was pressed since the last call.
pub(super) fn take_press(button: MouseButton) -> bool {
    let bit = 1 << button as u8;
    PRESSED.fetch_and(!bit, Ordering::Relaxed) & bit != 0
}

unsafe extern "C" fn note_press(display: *mut c_void, event: *mut c_void, wire: *mut u8) -> c_int {
    // SAFETY: Xlib passes an event of 32 bytes, whose second is the button, counted from 1.
    unsafe {
        if let button @ 1..=3 = *wire.add(1) {
            PRESSED.fetch_or(1 << (button - 1), Ordering::Relaxed);
        }
        XLIB_DECODER.get().map_or(0, |decode| decode(display, event, wire))
    }
}
