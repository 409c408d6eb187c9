//! The devices of this machine.

use std::ffi::c_void;
use std::ptr;
use std::sync::Mutex;

use bytemuck::Pod;
use linefree_run::{Error, Result};
use opencl_sys as sys;
use opencl_sys::{cl_device_id, cl_device_info, cl_int, cl_uint};

use super::super::DeviceInfo;
use super::library::{Functions, platforms};
use super::{Failure, asked, asked_text, listed};
use crate::books::mark;

const WSL_ADVICE: &str = "WSL2 has no OpenCL for NVIDIA's cards, so run linefree on Windows itself";
const USUAL_ADVICE: &str = "A card needs its maker's OpenCL driver, and a container for NVIDIA needs `--gpus all`";

#[derive(Clone, Copy)]
pub(super) struct Handle {
    pub id: cl_device_id,
    pub functions: &'static Functions,
}

pub(in super::super) struct Found {
    pub info: DeviceInfo,
    pub(super) handle: Handle,
}

impl Handle {
    fn question(self, name: cl_device_info) -> impl Fn(usize, *mut c_void, *mut usize) -> cl_int {
        // SAFETY: the device is of this platform, and the askers have the room that they state.
        move |room, place, size| unsafe { call!(self.functions, clGetDeviceInfo(self.id, name, room, place, size)) }
    }

    pub fn property<T: Pod>(self, name: cl_device_info) -> Result<T, Failure> {
        asked(self.question(name))
    }

    fn describe(self, number: usize) -> Result<DeviceInfo, Failure> {
        let has_uuid = asked_text(self.question(sys::CL_DEVICE_EXTENSIONS))?.contains("cl_khr_device_uuid");
        let uuid = has_uuid.then(|| self.property(sys::CL_DEVICE_UUID_KHR).ok()).flatten();
        Ok(DeviceInfo {
            number,
            name: asked_text(self.question(sys::CL_DEVICE_NAME))?,
            driver: asked_text(self.question(sys::CL_DRIVER_VERSION))?,
            gpu: self.property::<u64>(sys::CL_DEVICE_TYPE)? & sys::CL_DEVICE_TYPE_GPU != 0,
            compute_units: self.property(sys::CL_DEVICE_MAX_COMPUTE_UNITS)?,
            memory_bytes: self.property(sys::CL_DEVICE_GLOBAL_MEM_SIZE)?,
            mark: mark::of(self.property::<cl_uint>(sys::CL_DEVICE_VENDOR_ID)?, uuid),
        })
    }
}

/// Every device of every driver, in the drivers' order.
pub(in super::super) fn all() -> Result<Vec<Found>> {
    // Drivers start up at the first call, and PoCL hides its device from a second thread meanwhile.
    static LISTING: Mutex<()> = Mutex::new(());
    let _alone = LISTING.lock();
    let advice = if std::env::var_os("WSL_DISTRO_NAME").is_some() { WSL_ADVICE } else { USUAL_ADVICE };
    let none = |reason: &str| Error::Device(format!("{reason}. {advice}"));
    let mut devices = vec![];
    for platform in platforms().map_err(none)? {
        // A driver whose card is absent is no reason to hide the others.
        // SAFETY: `listed` has room for as many as it asks for.
        let ids = listed(ptr::null_mut(), |room, ids, count| unsafe {
            call!(platform.functions, clGetDeviceIDs(platform.id, sys::CL_DEVICE_TYPE_ALL, room, ids, count))
        });
        for handle in ids.into_iter().map(|id| Handle { id, functions: &platform.functions }) {
            let number = devices.len();
            let silent = |failure| Error::Device(format!("device {number} does not answer: {failure}"));
            devices.push(Found { info: handle.describe(number).map_err(silent)?, handle });
        }
    }
    if devices.is_empty() { Err(none("no OpenCL driver has a device")) } else { Ok(devices) }
}
