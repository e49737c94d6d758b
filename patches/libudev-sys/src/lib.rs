//! The libudev functions that gilrs calls, looked up at run time.
//!
//! Where the library is absent every function fails in libudev's own way, with a null pointer or
//! a negative number, and gilrs reports that there are no gamepads.
#![allow(non_camel_case_types, clippy::missing_safety_doc)]

use std::ffi::{c_char, c_int, c_void};
use std::sync::LazyLock;

use libloading::Library;

pub type udev = c_void;
pub type udev_device = c_void;
pub type udev_enumerate = c_void;
pub type udev_list_entry = c_void;
pub type udev_monitor = c_void;

// SAFETY: loading libudev runs no initialiser that has preconditions.
static LIBRARY: LazyLock<Option<Library>> =
    LazyLock::new(|| unsafe { Library::new("libudev.so.1") }.ok());

/// What a function returns when it cannot be called.
trait Failure {
    const VALUE: Self;
}

impl<T> Failure for *mut T {
    const VALUE: Self = std::ptr::null_mut();
}

impl<T> Failure for *const T {
    const VALUE: Self = std::ptr::null();
}

impl Failure for c_int {
    const VALUE: Self = -1;
}

macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        pub unsafe fn $name($($argument: $type),*) -> $result {
            type Function = unsafe extern "C" fn($($type),*) -> $result;
            let name = concat!(stringify!($name), "\0").as_bytes();
            // SAFETY: the signature is that of libudev.h, and the caller keeps its rules.
            match LIBRARY.as_ref().and_then(|library| unsafe { library.get::<Function>(name) }.ok()) {
                Some(function) => unsafe { function($($argument),*) },
                None => Failure::VALUE,
            }
        }
    )*};
}

forward! {
    fn udev_device_get_action(udev_device: *mut udev_device) -> *const c_char;
    fn udev_device_get_devnode(udev_device: *mut udev_device) -> *const c_char;
    fn udev_device_get_properties_list_entry(udev_device: *mut udev_device) -> *mut udev_list_entry;
    fn udev_device_get_property_value(udev_device: *mut udev_device, key: *const c_char) -> *const c_char;
    fn udev_device_get_syspath(udev_device: *mut udev_device) -> *const c_char;
    fn udev_device_new_from_syspath(udev: *mut udev, syspath: *const c_char) -> *mut udev_device;
    fn udev_device_ref(udev_device: *mut udev_device) -> *mut udev_device;
    fn udev_device_unref(udev_device: *mut udev_device) -> *mut udev_device;
    fn udev_enumerate_add_match_property(udev_enumerate: *mut udev_enumerate, property: *const c_char, value: *const c_char) -> c_int;
    fn udev_enumerate_add_match_subsystem(udev_enumerate: *mut udev_enumerate, subsystem: *const c_char) -> c_int;
    fn udev_enumerate_get_list_entry(udev_enumerate: *mut udev_enumerate) -> *mut udev_list_entry;
    fn udev_enumerate_new(udev: *mut udev) -> *mut udev_enumerate;
    fn udev_enumerate_scan_devices(udev_enumerate: *mut udev_enumerate) -> c_int;
    fn udev_enumerate_unref(udev_enumerate: *mut udev_enumerate) -> *mut udev_enumerate;
    fn udev_list_entry_get_name(list_entry: *mut udev_list_entry) -> *const c_char;
    fn udev_list_entry_get_next(list_entry: *mut udev_list_entry) -> *mut udev_list_entry;
    fn udev_list_entry_get_value(list_entry: *mut udev_list_entry) -> *const c_char;
    fn udev_monitor_enable_receiving(udev_monitor: *mut udev_monitor) -> c_int;
    fn udev_monitor_filter_add_match_subsystem_devtype(udev_monitor: *mut udev_monitor, subsystem: *const c_char, devtype: *const c_char) -> c_int;
    fn udev_monitor_get_fd(udev_monitor: *mut udev_monitor) -> c_int;
    fn udev_monitor_new_from_netlink(udev: *mut udev, name: *const c_char) -> *mut udev_monitor;
    fn udev_monitor_receive_device(udev_monitor: *mut udev_monitor) -> *mut udev_device;
    fn udev_monitor_unref(udev_monitor: *mut udev_monitor) -> *mut udev_monitor;
    fn udev_new() -> *mut udev;
    fn udev_ref(udev: *mut udev) -> *mut udev;
    fn udev_unref(udev: *mut udev) -> *mut udev;
}
