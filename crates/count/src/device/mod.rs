//! Counting on OpenCL devices.
//!
//! A device finds every factor by the search, for which it has threads enough, and keeps placements, tallies and
//! tables in its own memory. Only one sum for each choice of rows comes back. The processor recounts some of these.

mod factors;
mod opencl;
mod pacer;
mod product;
mod ranks;
mod route;
mod worker;

use std::fmt;
use std::str::FromStr;

use linefree_run::options::Word;
use linefree_run::{Budget, Error, Result};
use serde::Serialize;

use crate::cpu::Processor;

pub use opencl::Limits;
use opencl::{Found, Queue};
pub use worker::Worker;

/// While one queue waits for the host, the others keep the device busy.
pub(super) const QUEUES: usize = 3;
pub const SOURCE: &str = include_str!("kernels.cl");

/// A choice of who counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The processor, with the budget's threads.
    Cpu,
    /// Every GPU that [`devices`] lists.
    Gpu,
    /// The device with this number in [`devices`].
    Numbered(usize),
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "cpu" => Ok(Self::Cpu),
            "gpu" => Ok(Self::Gpu),
            number => number.parse().map(Self::Numbered).map_err(|_| {
                Error::Invalid(format!("a device is cpu, gpu or a number from the list of devices, not `{name}`"))
            }),
        }
    }
}

impl Word for Device {}

/// An OpenCL device.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// Its place in the list, from 0.
    pub number: usize,
    /// What its driver calls it.
    pub name: String,
    /// The version of that driver.
    pub driver: String,
    /// Whether it is a graphics card, and not a processor or a simulator.
    pub gpu: bool,
    /// Its multiprocessors or cores.
    pub compute_units: u32,
    /// Its memory.
    pub memory_bytes: u64,
    #[serde(skip)]
    mark: u32,
}

impl fmt::Display for DeviceInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "device {} ({})", self.number, self.name)
    }
}

impl DeviceInfo {
    /// What its records carry in a checkpoint, so that they can be revoked. It depends on the card's UUID and its maker
    /// alone, and not on its number or its host.
    pub fn mark(&self) -> u32 {
        self.mark
    }
}

/// The OpenCL devices of this machine. If there is none, the error says why.
pub fn devices() -> Result<Vec<DeviceInfo>> {
    Ok(opencl::all()?.into_iter().map(|found| found.info).collect())
}

/// A device that was asked for, and exists.
pub(super) struct Chosen(Found);

/// The OpenCL devices among `wanted`, once each. The driver is not loaded if there is none.
pub(super) fn chosen(wanted: &[Device]) -> Result<Vec<Chosen>> {
    if wanted.iter().all(|&device| device == Device::Cpu) {
        return Ok(vec![]);
    }
    let all = opencl::all()?;
    let is = |device: Device, info: &DeviceInfo| {
        device == Device::Numbered(info.number) || device == Device::Gpu && info.gpu
    };
    let absent = |device: &&Device| **device != Device::Cpu && !all.iter().any(|found| is(**device, &found.info));
    if let Some(device) = wanted.iter().find(absent) {
        let missing = if let Device::Numbered(number) = device { format!("device {number}") } else { "GPU".into() };
        let listed: Vec<String> = all.iter().map(|found| found.info.to_string()).collect();
        return Err(Error::Device(format!("there is no {missing}, only {}", listed.join(" and "))));
    }
    let kept = all.into_iter().filter(|found| wanted.iter().any(|&device| is(device, &found.info)));
    Ok(kept.map(Chosen).collect())
}

impl Chosen {
    pub fn mark(&self) -> u32 {
        self.0.info.mark()
    }

    /// Builds the kernels and tests them. Each worker gets a processor for its recounts.
    pub fn start(&self, processor: impl Fn() -> Processor, budget: &Budget) -> Result<Vec<Worker>> {
        let mut random = fastrand::Rng::with_seed(budget.seed());
        let queues = Queue::open(&self.0, SOURCE, QUEUES)?.into_iter();
        let mut workers: Vec<_> = queues.map(|queue| Worker::new(queue, processor(), random.fork())).collect();
        workers[0].prove_itself(budget)?;
        Ok(workers)
    }
}

/// One queue on device 0 that runs these kernels and has not proved itself, for comparing with the processor.
pub fn untried_worker(source: &str, processor: Processor) -> Result<Worker> {
    let Chosen(found) = chosen(&[Device::Numbered(0)])?.remove(0);
    Ok(Worker::new(Queue::open(&found, source, 1)?.remove(0), processor, fastrand::Rng::with_seed(1)))
}
