//! The calls into OpenCL, with errors that name the device. The drivers are loaded at the first call.
#![allow(unsafe_code)]

/// Calls a function of a platform.
macro_rules! call {
    ($functions:expr, $name:ident($($argument:expr),* $(,)?)) => {
        $functions.$name.expect("none is missing")($($argument),*)
    };
}

mod library;
mod listing;
mod queue;

use std::ffi::c_void;
use std::fmt;
use std::ptr;

use bytemuck::Pod;
use opencl_sys as sys;
use opencl_sys::{cl_int, cl_uint};

pub(super) use listing::{Found, all};
pub use queue::Limits;
pub(super) use queue::{Argument, Memory, Queue, Stage};

/// The code of a call that failed.
#[derive(Clone, Copy, Debug)]
struct Failure(cl_int);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.0 {
            sys::CL_DEVICE_NOT_AVAILABLE => "CL_DEVICE_NOT_AVAILABLE",
            sys::CL_MEM_OBJECT_ALLOCATION_FAILURE => "CL_MEM_OBJECT_ALLOCATION_FAILURE",
            sys::CL_OUT_OF_RESOURCES => "CL_OUT_OF_RESOURCES",
            sys::CL_OUT_OF_HOST_MEMORY => "CL_OUT_OF_HOST_MEMORY",
            sys::CL_INVALID_COMMAND_QUEUE => "CL_INVALID_COMMAND_QUEUE",
            code => return write!(f, "OpenCL error {code}"),
        };
        f.write_str(name)
    }
}

fn checked(code: cl_int) -> Result<(), Failure> {
    if code == sys::CL_SUCCESS { Ok(()) } else { Err(Failure(code)) }
}

/// Asks for a value of fixed size. The call gets the room in bytes, the place, and the place for the true size.
fn asked<T: Pod>(call: impl Fn(usize, *mut c_void, *mut usize) -> cl_int) -> Result<T, Failure> {
    let mut value = T::zeroed();
    checked(call(size_of::<T>(), ptr::from_mut(&mut value).cast(), ptr::null_mut())).map(|()| value)
}

/// Like [`asked`], for text.
fn asked_text(call: impl Fn(usize, *mut c_void, *mut usize) -> cl_int) -> Result<String, Failure> {
    let mut length = 0;
    checked(call(0, ptr::null_mut(), &mut length))?;
    let mut bytes = vec![0_u8; length];
    checked(call(length, bytes.as_mut_ptr().cast(), ptr::null_mut()))?;
    Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\0').trim().into())
}

/// Asks for a list, which is empty if the call fails. That gets the room, the place, and the place for the true length.
fn listed<T: Copy>(blank: T, call: impl Fn(cl_uint, *mut T, *mut cl_uint) -> cl_int) -> Vec<T> {
    let mut count = 0;
    let counted = checked(call(0, ptr::null_mut(), &mut count));
    let mut items = vec![blank; count as usize];
    counted.and_then(|()| checked(call(count, items.as_mut_ptr(), ptr::null_mut()))).map_or(vec![], |()| items)
}

/// An object of a driver, which is released with this.
struct Held {
    object: *mut c_void,
    release: unsafe extern "C" fn(*mut c_void) -> cl_int,
}

// SAFETY: any thread may use an object. Only setting a kernel's arguments is not for two at once, and each kernel has one.
unsafe impl Send for Held {}

impl Held {
    /// `create` gets the place for its code. `release` must be the function for what it gives.
    fn new(
        release: Option<unsafe extern "C" fn(*mut c_void) -> cl_int>,
        create: impl FnOnce(*mut cl_int) -> *mut c_void,
    ) -> Result<Self, Failure> {
        let mut code = sys::CL_SUCCESS;
        let object = create(&mut code);
        checked(code).map(|()| Self { object, release: release.expect("none is missing") })
    }
}

impl Drop for Held {
    /// A lost device fails here too, and by then the first failure has been told.
    fn drop(&mut self) {
        // SAFETY: we hold one reference to the object.
        unsafe { (self.release)(self.object) };
    }
}
