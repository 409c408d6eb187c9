//! The calls into OpenCL, with errors that name the device. The driver is loaded at the first call.
#![allow(unsafe_code)]

use std::fmt::Display;
use std::ptr;
use std::sync::{Arc, Mutex};

use linefree_run::{Error, Result};
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_GPU, Device};
use opencl3::error_codes as codes;
use opencl3::error_codes::ClError;
use opencl3::kernel::Kernel;
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE, ClMem};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;

use super::DeviceInfo;

/// Every device of every driver, in the drivers' order.
pub(super) fn all() -> Result<Vec<(DeviceInfo, Device)>> {
    // Drivers start up at the first call, and PoCL hides its device from a second thread meanwhile.
    static LISTING: Mutex<()> = Mutex::new(());
    let _alone = LISTING.lock();
    let platforms = opencl3::platform::get_platforms().map_err(|failure| {
        Error::Device(match failure.0 {
            codes::DLOPEN_RUNTIME_LOAD_FAILED => "no OpenCL library is installed; it comes with a card's driver".into(),
            codes::CL_PLATFORM_NOT_FOUND_KHR => "the OpenCL library finds no driver".into(),
            _ => format!("the OpenCL library cannot list its drivers: {failure}"),
        })
    })?;
    // A driver whose card is absent is no reason to hide the others.
    let ids = platforms.iter().flat_map(|platform| platform.get_devices(CL_DEVICE_TYPE_ALL).unwrap_or_default());
    let describe = |(number, device): (usize, Device)| {
        let info = || {
            Ok::<_, ClError>(DeviceInfo {
                number,
                name: device.name()?.trim().into(),
                driver: device.driver_version()?.trim().into(),
                gpu: device.dev_type()? & CL_DEVICE_TYPE_GPU != 0,
                compute_units: device.max_compute_units()?,
                memory_bytes: device.global_mem_size()?,
            })
        };
        Ok((info().map_err(|failure| Error::Device(format!("device {number} does not answer: {failure}")))?, device))
    };
    let devices = ids.map(Device::new).enumerate().map(describe).collect::<Result<Vec<_>>>()?;
    if devices.is_empty() { Err(Error::Device("no OpenCL driver has a device".into())) } else { Ok(devices) }
}

fn explain(info: &DeviceInfo, failure: ClError) -> Error {
    let cause = match failure.0 {
        codes::CL_MEM_OBJECT_ALLOCATION_FAILURE | codes::CL_INVALID_BUFFER_SIZE | codes::CL_OUT_OF_HOST_MEMORY => {
            "has too little free memory"
        }
        _ => "failed or was lost",
    };
    Error::Device(format!("{info} {cause}: {failure}"))
}

/// What a device has room for.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub buffer_bytes: usize,
    pub local_bytes: usize,
    pub threads: usize,
}

/// The kernels, in the order of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Place,
    Search,
    Multiply,
}

const KERNELS: [&str; 3] = ["place", "search", "multiply"];

/// Words in a device's memory. It grows as needed, and then loses its contents.
#[derive(Default)]
pub(super) struct Memory {
    buffer: Option<Buffer<u8>>,
    bytes: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Argument<'a> {
    Word(usize),
    Global(&'a Memory),
    /// So many bytes for each work-group.
    Local(usize),
}

/// One line of work to a device. Every call waits for its end.
pub(super) struct Queue {
    pub info: DeviceInfo,
    pub limits: Limits,
    kernels: Vec<Kernel>,
    queue: CommandQueue,
    context: Arc<Context>,
}

impl Queue {
    /// Builds the kernels, and opens `count` queues.
    pub fn open(info: &DeviceInfo, device: Device, source: &str, count: usize) -> Result<Vec<Self>> {
        let context = Arc::new(Context::from_device(&device).map_err(|failure| explain(info, failure))?);
        let program = Program::create_and_build_from_source(&context, source, "-cl-std=CL1.2")
            .map_err(|log| Error::Device(format!("the kernels do not build on {info}: {}", log.trim_end())))?;
        let open = |_| {
            let kernels = KERNELS.iter().map(|name| Kernel::create(&program, name)).collect::<Result<Vec<_>, _>>()?;
            let mut threads = device.max_work_group_size()?;
            for kernel in &kernels {
                threads = threads.min(kernel.get_work_group_size(device.id())?);
            }
            let (buffer_bytes, local_bytes) =
                (device.max_mem_alloc_size()? as usize, device.local_mem_size()? as usize);
            let (limits, queue) =
                (Limits { buffer_bytes, local_bytes, threads }, CommandQueue::create_default(&context, 0)?);
            Ok(Self { info: info.clone(), limits, kernels, queue, context: context.clone() })
        };
        (0..count).map(open).collect::<Result<_, _>>().map_err(|failure| explain(info, failure))
    }

    fn check<T>(&self, outcome: Result<T, ClError>) -> Result<T> {
        outcome.map_err(|failure| explain(&self.info, failure))
    }

    pub fn lacks_memory(&self, need: impl Display) -> Error {
        Error::Device(format!("{} has too little memory: {need}", self.info))
    }

    pub fn reserve(&self, memory: &mut Memory, bytes: usize) -> Result<()> {
        if memory.buffer.is_none() || memory.bytes < bytes {
            if bytes > self.limits.buffer_bytes {
                let [needed, allowed] = [bytes, self.limits.buffer_bytes].map(|bytes| bytes / 1_000_000);
                return Err(self.lacks_memory(format_args!("a table takes {needed} MB, and it allows {allowed} MB")));
            }
            // The old one goes first, so that both never take room at once. No buffer may be empty.
            *memory = Memory::default();
            let bytes = bytes.max(size_of::<u64>());
            // SAFETY: no host pointer is passed.
            let buffer = unsafe { Buffer::create(&self.context, CL_MEM_READ_WRITE, bytes, ptr::null_mut()) };
            *memory = Memory { buffer: Some(self.check(buffer)?), bytes };
        }
        Ok(())
    }

    pub fn write<T: bytemuck::Pod>(&self, memory: &mut Memory, items: &[T]) -> Result<()> {
        self.reserve(memory, size_of_val(items))?;
        let Some(buffer) = memory.buffer.as_mut().filter(|_| !items.is_empty()) else { return Ok(()) };
        // SAFETY: the call blocks, so the bytes outlive it.
        let written =
            unsafe { self.queue.enqueue_write_buffer(buffer, CL_BLOCKING, 0, bytemuck::cast_slice(items), &[]) };
        self.check(written).map(drop)
    }

    pub fn read<T: bytemuck::Pod>(&self, memory: &Memory, count: usize) -> Result<Vec<T>> {
        let mut items = vec![T::zeroed(); count];
        if let Some(buffer) = memory.buffer.as_ref().filter(|_| count > 0) {
            let bytes = bytemuck::cast_slice_mut(&mut items);
            // SAFETY: the call blocks, so the bytes outlive it, and any bytes are a valid `T`.
            self.check(unsafe { self.queue.enqueue_read_buffer(buffer, CL_BLOCKING, 0, bytes, &[]) })?;
        }
        Ok(items)
    }

    /// Runs `work_groups` of `threads` each. The arguments must be those of the kernel's source.
    pub fn launch(&self, stage: Stage, arguments: &[Argument], work_groups: usize, threads: usize) -> Result<()> {
        let kernel = &self.kernels[stage as usize];
        for (index, argument) in (0..).zip(arguments) {
            // SAFETY: the driver copies each value, and refuses one whose size does not fit the kernel's parameter.
            self.check(unsafe {
                match *argument {
                    Argument::Word(word) => kernel.set_arg(index, &u32::try_from(word).expect("buffers are limited")),
                    Argument::Global(memory) => {
                        kernel.set_arg(index, &memory.buffer.as_ref().expect("it was reserved").get())
                    }
                    Argument::Local(bytes) => kernel.set_arg_local_buffer(index, bytes),
                }
            })?;
        }
        let all = work_groups * threads;
        // SAFETY: there is one dimension and one size of each kind. The callers reserve all that the kernels index,
        // which the tests confirm under Oclgrind.
        let launched = unsafe { self.queue.enqueue_nd_range_kernel(kernel.get(), 1, ptr::null(), &all, &threads, &[]) };
        self.check(launched.and_then(|event| event.wait()))
    }
}
