//! Building the kernels, and giving a device its work.

use std::ffi::{CStr, c_void};
use std::fmt::Display;
use std::ptr::{self, null, null_mut};
use std::time::{Duration, Instant};

use bytemuck::Pod;
use linefree_run::{Error, Result};
use opencl_sys as sys;
use opencl_sys::{cl_event, cl_int};

use super::super::DeviceInfo;
use super::library::Functions;
use super::listing::{Found, Handle};
use super::{Failure, Held, asked, asked_text, checked};

/// Between two looks at some work, a thread sleeps for this share of its wait so far, within these bounds.
const SLEEP_SHARE: u32 = 16;
const SLEEPS: [Duration; 2] = [Duration::from_micros(20), Duration::from_millis(2)];

/// At a microsecond each, which is slow for a card, these take a third of a launch.
const TURNS: usize = 32_000;

fn explain(info: &DeviceInfo, failure: Failure) -> Error {
    let cause = match failure.0 {
        sys::CL_MEM_OBJECT_ALLOCATION_FAILURE | sys::CL_INVALID_BUFFER_SIZE | sys::CL_OUT_OF_HOST_MEMORY => {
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
    /// The turns of the search that a thread should take in one job. No launch can be shorter than its longest job.
    pub turns: usize,
}

/// The kernels, in the order of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in super::super) enum Stage {
    Place,
    Search,
    Multiply,
}

const KERNELS: [&CStr; 3] = [c"place", c"search", c"multiply"];

/// Words in a device's memory. It grows as needed, and then loses its contents.
#[derive(Default)]
pub(in super::super) struct Memory {
    buffer: Option<Held>,
    bytes: usize,
}

#[derive(Clone, Copy)]
pub(in super::super) enum Argument<'a> {
    Word(usize),
    Global(&'a Memory),
    /// So many bytes for each work-group.
    Local(usize),
}

/// One line of work to a device. Every call waits for its end.
pub(in super::super) struct Queue {
    pub info: DeviceInfo,
    pub limits: Limits,
    functions: &'static Functions,
    kernels: Vec<Held>,
    queue: Held,
    /// The queue keeps it alive.
    context: *mut c_void,
}

// SAFETY: as for `Held`.
unsafe impl Send for Queue {}

impl Queue {
    /// Builds the kernels, and opens `count` queues.
    pub fn open(Found { info, handle }: &Found, source: &str, count: usize) -> Result<Vec<Self>> {
        let (Handle { id, functions }, failed) = (*handle, |failure| explain(info, failure));
        // SAFETY: there is one device and one source, of the stated length.
        let (context, program) = unsafe {
            let context = |code| call!(functions, clCreateContext(null(), 1, &id, None, null_mut(), code));
            let context = Held::new(functions.clReleaseContext, context).map_err(failed)?;
            let (mut text, length) = (source.as_ptr().cast(), source.len());
            let program =
                |code| call!(functions, clCreateProgramWithSource(context.object, 1, &mut text, &length, code));
            let program = Held::new(functions.clReleaseProgram, program).map_err(failed)?;
            (context, program)
        };
        build(*handle, &program).map_err(|log| Error::Device(format!("the kernels do not build on {info}: {log}")))?;
        (0..count).map(|_| Self::new(info, *handle, &context, &program).map_err(failed)).collect()
    }

    fn new(info: &DeviceInfo, handle: Handle, context: &Held, program: &Held) -> Result<Self, Failure> {
        let Handle { id, functions } = handle;
        let mut limits = Limits {
            buffer_bytes: handle.property::<u64>(sys::CL_DEVICE_MAX_MEM_ALLOC_SIZE)? as usize,
            local_bytes: handle.property::<u64>(sys::CL_DEVICE_LOCAL_MEM_SIZE)? as usize,
            threads: handle.property(sys::CL_DEVICE_MAX_WORK_GROUP_SIZE)?,
            turns: TURNS,
        };
        let mut kernels = vec![];
        for name in KERNELS {
            // SAFETY: the name ends in a zero.
            let kernel = |code| unsafe { call!(functions, clCreateKernel(program.object, name.as_ptr(), code)) };
            let kernel = Held::new(functions.clReleaseKernel, kernel)?;
            // SAFETY: `asked` has the room that it states.
            let threads = asked(|room, place, size| unsafe {
                let name = sys::CL_KERNEL_WORK_GROUP_SIZE;
                call!(functions, clGetKernelWorkGroupInfo(kernel.object, id, name, room, place, size))
            })?;
            limits.threads = limits.threads.min(threads);
            kernels.push(kernel);
        }
        // SAFETY: the context is of this device.
        let queue = Held::new(functions.clReleaseCommandQueue, |code| unsafe {
            call!(functions, clCreateCommandQueue(context.object, id, sys::CL_QUEUE_PROFILING_ENABLE, code))
        })?;
        Ok(Self { info: info.clone(), limits, functions, kernels, queue, context: context.object })
    }

    fn check<T>(&self, outcome: Result<T, Failure>) -> Result<T> {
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
            let buffer = Held::new(self.functions.clReleaseMemObject, |code| unsafe {
                call!(self.functions, clCreateBuffer(self.context, sys::CL_MEM_READ_WRITE, bytes, null_mut(), code))
            });
            *memory = Memory { buffer: Some(self.check(buffer)?), bytes };
        }
        Ok(())
    }

    pub fn write<T: Pod>(&self, memory: &mut Memory, items: &[T]) -> Result<()> {
        let (bytes, from, queue) = (size_of_val(items), items.as_ptr().cast(), self.queue.object);
        self.reserve(memory, bytes)?;
        let Some(buffer) = memory.buffer.as_ref().filter(|_| bytes > 0) else { return Ok(()) };
        // SAFETY: the items outlive `finish`.
        let written = self.finish(|event| unsafe {
            call!(
                self.functions,
                clEnqueueWriteBuffer(queue, buffer.object, sys::CL_FALSE, 0, bytes, from, 0, null(), event)
            )
        });
        written.map(drop)
    }

    pub fn read<T: Pod>(&self, memory: &Memory, count: usize) -> Result<Vec<T>> {
        let mut items = vec![T::zeroed(); count];
        let (bytes, to, queue) = (count * size_of::<T>(), items.as_mut_ptr().cast(), self.queue.object);
        if let Some(buffer) = memory.buffer.as_ref().filter(|_| bytes > 0) {
            // SAFETY: the items outlive `finish`, and any bytes are a valid `T`.
            self.finish(|event| unsafe {
                call!(
                    self.functions,
                    clEnqueueReadBuffer(queue, buffer.object, sys::CL_FALSE, 0, bytes, to, 0, null(), event)
                )
            })?;
        }
        Ok(items)
    }

    /// Runs `work_groups` of `threads` each, and gives the time that they ran by the driver's timers. The arguments must
    /// be those of the kernel's source.
    pub fn launch(&self, stage: Stage, arguments: &[Argument], work_groups: usize, threads: usize) -> Result<Duration> {
        let (functions, queue, kernel) = (self.functions, self.queue.object, self.kernels[stage as usize].object);
        for (index, &argument) in (0..).zip(arguments) {
            let word: u32;
            let (bytes, value) = match argument {
                Argument::Word(value) => {
                    word = value.try_into().expect("buffers are limited");
                    (size_of::<u32>(), ptr::from_ref(&word).cast())
                }
                Argument::Global(memory) => {
                    let buffer = &memory.buffer.as_ref().expect("it was reserved").object;
                    (size_of_val(buffer), ptr::from_ref(buffer).cast())
                }
                Argument::Local(bytes) => (bytes, null()),
            };
            // SAFETY: the driver copies the value, and refuses one whose size does not fit the kernel's parameter.
            self.check(checked(unsafe { call!(functions, clSetKernelArg(kernel, index, bytes, value)) }))?;
        }
        let all = work_groups * threads;
        // SAFETY: there is one dimension and one size of each kind. The callers reserve all that the kernels index,
        // which the tests confirm under Oclgrind.
        let event = self.finish(|event| unsafe {
            call!(functions, clEnqueueNDRangeKernel(queue, kernel, 1, null(), &all, &threads, 0, null(), event))
        })?;
        let [start, end] = [sys::CL_PROFILING_COMMAND_START, sys::CL_PROFILING_COMMAND_END].map(|name| {
            // SAFETY: `asked` has the room that it states.
            self.check(asked::<u64>(|room, place, size| unsafe {
                call!(functions, clGetEventProfilingInfo(event.object, name, room, place, size))
            }))
        });
        Ok(Duration::from_nanos(end?.saturating_sub(start?)))
    }

    /// Enqueues a command and waits for its end. `enqueue` gets the place for its event.
    fn finish(&self, enqueue: impl FnOnce(*mut cl_event) -> cl_int) -> Result<Held> {
        let mut object = null_mut();
        self.check(checked(enqueue(&mut object)))?;
        let event = self.check(Held::new(self.functions.clReleaseEvent, |_| object))?;
        let ended = self.sleep_through(&event);
        if ended.is_err() {
            // SAFETY: the queue is alive. Whatever failed, the driver must be done with the caller's memory.
            unsafe { call!(self.functions, clFinish(self.queue.object)) };
        }
        self.check(ended).map(|()| event)
    }

    /// In a call that waits, NVIDIA's and Intel's drivers keep a core busy. So that is called only for an event that is over.
    fn sleep_through(&self, event: &Held) -> Result<(), Failure> {
        let (functions, start) = (self.functions, Instant::now());
        // SAFETY: the queue is alive.
        checked(unsafe { call!(functions, clFlush(self.queue.object)) })?;
        loop {
            // SAFETY: `asked` has the room that it states.
            let status: cl_int = asked(|room, place, size| unsafe {
                call!(
                    functions,
                    clGetEventInfo(event.object, sys::CL_EVENT_COMMAND_EXECUTION_STATUS, room, place, size)
                )
            })?;
            match status {
                ..sys::CL_COMPLETE => return Err(Failure(status)),
                // SAFETY: there is one event.
                sys::CL_COMPLETE => return checked(unsafe { call!(functions, clWaitForEvents(1, &event.object)) }),
                _ => std::thread::sleep((start.elapsed() / SLEEP_SHARE).clamp(SLEEPS[0], SLEEPS[1])),
            }
        }
    }
}

/// The error is the compiler's log, or the code if there is none.
fn build(Handle { id, functions }: Handle, program: &Held) -> Result<(), String> {
    let options = c"-cl-std=CL1.2".as_ptr();
    // SAFETY: there is one device, and the options end in a zero.
    let built = checked(unsafe { call!(functions, clBuildProgram(program.object, 1, &id, options, None, null_mut())) });
    built.map_err(|failure| {
        // SAFETY: `asked_text` has the room that it states.
        let log = asked_text(|room, place, size| unsafe {
            call!(functions, clGetProgramBuildInfo(program.object, id, sys::CL_PROGRAM_BUILD_LOG, room, place, size))
        });
        log.ok().filter(|log| !log.is_empty()).unwrap_or_else(|| failure.to_string())
    })
}
