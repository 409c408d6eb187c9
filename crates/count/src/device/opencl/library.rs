//! Finding the functions of OpenCL at run time.
//!
//! Programs usually call a *loader*, which passes each call on to a driver that a file has named. A container gets
//! NVIDIA's driver, but often neither the loader nor that file. So that driver is also opened by its own name. Every
//! object of a driver starts with the table of its functions (the extension `cl_khr_icd`).

use std::path::Path;
use std::ptr;
use std::sync::LazyLock;

use libloading::Library;
use opencl_sys::cl_function_types::*;
use opencl_sys::cl_icd::_cl_icd_dispatch;
use opencl_sys::{cl_int, cl_platform_id, cl_uint};

use super::listed;

const LOADER: &str = if cfg!(windows) {
    "OpenCL.dll"
} else if cfg!(target_os = "macos") {
    "/System/Library/Frameworks/OpenCL.framework/OpenCL"
} else {
    "libOpenCL.so.1"
};
const NVIDIA: &str = "libnvidia-opencl.so.1";

macro_rules! functions {
    ($($name:ident: $type:ty,)*) => {
        /// Those that we call. None is missing.
        #[derive(Clone, Copy)]
        #[allow(non_snake_case)]
        pub(super) struct Functions {
            $(pub $name: $type,)*
        }

        impl Functions {
            fn exported_by(loader: &Library) -> Option<Self> {
                // SAFETY: each name has its type in the specification.
                Some(Self { $($name: Some(unsafe { *loader.get(stringify!($name).as_bytes()).ok()? }),)* })
            }

            /// # Safety
            /// The platform must be that of a driver with `cl_khr_icd`.
            unsafe fn behind(platform: cl_platform_id) -> Option<Self> {
                // SAFETY: the table of any such driver has these entries, which are all of OpenCL 1.0.
                unsafe {
                    let table = *platform.cast::<*const _cl_icd_dispatch>();
                    Some(Self { $($name: Some((*table).$name?),)* })
                }
            }
        }
    };
}

functions! {
    clGetDeviceIDs: clGetDeviceIDs_t,
    clGetDeviceInfo: clGetDeviceInfo_t,
    clCreateContext: clCreateContext_t,
    clReleaseContext: clReleaseContext_t,
    clCreateProgramWithSource: clCreateProgramWithSource_t,
    clBuildProgram: clBuildProgram_t,
    clGetProgramBuildInfo: clGetProgramBuildInfo_t,
    clReleaseProgram: clReleaseProgram_t,
    clCreateKernel: clCreateKernel_t,
    clGetKernelWorkGroupInfo: clGetKernelWorkGroupInfo_t,
    clSetKernelArg: clSetKernelArg_t,
    clReleaseKernel: clReleaseKernel_t,
    clCreateCommandQueue: clCreateCommandQueue_t,
    clFlush: clFlush_t,
    clFinish: clFinish_t,
    clReleaseCommandQueue: clReleaseCommandQueue_t,
    clCreateBuffer: clCreateBuffer_t,
    clReleaseMemObject: clReleaseMemObject_t,
    clEnqueueWriteBuffer: clEnqueueWriteBuffer_t,
    clEnqueueReadBuffer: clEnqueueReadBuffer_t,
    clEnqueueNDRangeKernel: clEnqueueNDRangeKernel_t,
    clGetEventInfo: clGetEventInfo_t,
    clWaitForEvents: clWaitForEvents_t,
    clGetEventProfilingInfo: clGetEventProfilingInfo_t,
    clReleaseEvent: clReleaseEvent_t,
}

/// One driver.
#[derive(Clone, Copy)]
pub(super) struct Platform {
    pub id: cl_platform_id,
    pub functions: Functions,
}

// SAFETY: any thread may use a platform.
unsafe impl Send for Platform {}
// SAFETY: likewise.
unsafe impl Sync for Platform {}

type ListPlatforms = unsafe extern "C" fn(cl_uint, *mut cl_platform_id, *mut cl_uint) -> cl_int;

/// The drivers, or else why there is none.
pub(super) fn platforms() -> Result<&'static [Platform], &'static str> {
    static FOUND: LazyLock<Result<Vec<Platform>, &str>> = LazyLock::new(|| {
        let through_loader = through_loader();
        let mut platforms = through_loader.clone().unwrap_or_default();
        // Whoever names the drivers for the loader wants no others.
        if !std::env::var_os("OCL_ICD_VENDORS").is_some_and(|drivers| Path::new(&drivers).exists()) {
            let mut unlisted = of_nvidia().unwrap_or_default();
            unlisted.retain(|nvidia| platforms.iter().all(|known| known.id != nvidia.id));
            platforms.extend(unlisted);
        }
        match (platforms.is_empty(), through_loader) {
            (false, _) => Ok(platforms),
            (true, Some(_)) => Err("the OpenCL library finds no driver"),
            (true, None) if cfg!(target_os = "linux") => {
                Err("no OpenCL library is installed; on Debian and Ubuntu it is in ocl-icd-libopencl1")
            }
            (true, None) => Err("no OpenCL library is installed"),
        }
    });
    FOUND.as_deref().map_err(|&reason| reason)
}

/// A library stays open for good, since drivers start threads of their own.
fn open(name: &str) -> Option<&'static Library> {
    // SAFETY: these libraries are made to be opened at run time.
    Some(Box::leak(Box::new(unsafe { Library::new(name) }.ok()?)))
}

fn ids(list: ListPlatforms) -> Vec<cl_platform_id> {
    // SAFETY: `listed` has room for as many as it asks for.
    listed(ptr::null_mut(), |room, ids, count| unsafe { list(room, ids, count) })
}

fn through_loader() -> Option<Vec<Platform>> {
    let loader = open(LOADER)?;
    // SAFETY: this is its type in the specification.
    let (list, functions) = (unsafe { *loader.get(b"clGetPlatformIDs").ok()? }, Functions::exported_by(loader)?);
    Some(ids(list).into_iter().map(|id| Platform { id, functions }).collect())
}

fn of_nvidia() -> Option<Vec<Platform>> {
    let driver = open(NVIDIA)?;
    // SAFETY: these are the types in the specification, and a driver that has the second function has `cl_khr_icd`.
    unsafe {
        let address_of = *driver.get::<clGetExtensionFunctionAddress_t>(b"clGetExtensionFunctionAddress").ok()?;
        let list: Option<ListPlatforms> = std::mem::transmute(address_of?(c"clIcdGetPlatformIDsKHR".as_ptr()));
        ids(list?).into_iter().map(|id| Some(Platform { id, functions: Functions::behind(id)? })).collect()
    }
}
