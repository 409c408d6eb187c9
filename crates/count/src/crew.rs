//! Who counts: the threads of the processor, and the queues of each device.

use linefree_model::Shard;
use linefree_run::threads::side_by_side;
use linefree_run::{Budget, Error, Result, Spending};

use crate::counter::Counter;
use crate::cpu::{LEAST_MEMORY, Team, USUAL_MEMORY};
use crate::device::{self, Device};
use crate::options::{CountOptions, simd_or_fastest};

/// The share of the memory that is planned for, since trees differ in size and the allocator keeps some.
const PLANNED_SHARE: f64 = 0.9;
/// With less, a thread's fixed tables leave no room, and thinner slices would cost time and save nothing.
const LEAST_PLANNED: usize = 8_000_000;

/// Counters of equal speed, each of which needs a thread.
pub struct Crew {
    /// That of the device, if it is not the processor.
    pub mark: Option<u32>,
    pub counters: Vec<Box<dyn Counter + Send>>,
}

/// As measured. The tables of other sides fit in what the program takes anyway.
fn least_memory(n: usize) -> usize {
    if n >= 30 && n.is_multiple_of(2) { 1000 << (n / 2) } else { 0 }
}

/// Starts and tests the devices. The processor's crew, if there is one, comes last.
pub(super) fn assemble(n: usize, options: &CountOptions, budget: &Budget) -> Result<Vec<Crew>> {
    budget.afford(least_memory(n), || format!("a count of n = {n}"))?;
    let simd = simd_or_fastest(options.simd)?;
    let devices = device::chosen(&options.devices)?;
    let with_processor = options.devices.is_empty() || options.devices.contains(&Device::Cpu);
    let (queues, threads) = (devices.len() * device::QUEUES, if with_processor { budget.threads() } else { 0 });
    let memory = budget.stated_memory().unwrap_or(budget.memory().max((queues + threads) * USUAL_MEMORY));
    let threads = threads.min((memory / LEAST_MEMORY).saturating_sub(queues).max(1));
    let each = LEAST_PLANNED.max((PLANNED_SHARE * memory as f64) as usize / (queues + threads));
    // A thread's tables take less room than its stack, so where room is short, it is the threads that are refused.
    side_by_side(|| (), (0..threads).map(|_| || ())).map_err(Error::Thread)?;
    let team = Team::new(simd, each, threads, options.shard.map_or(1, Shard::parts));
    let processor = || team.processor();
    let mut crews = vec![];
    for device in devices {
        let counters = device.start(processor, budget)?.into_iter().map(|queue| Box::new(queue) as _).collect();
        crews.push(Crew { mark: Some(device.mark()), counters });
    }
    if with_processor {
        crews.push(Crew { mark: None, counters: (0..threads).map(|_| Box::new(processor()) as _).collect() });
    }
    Ok(crews)
}

/// Runs `work` for each counter at once, with the number of its crew and the crew's mark.
pub(super) fn on_each_counter<T: Send>(
    crews: &mut [Crew],
    work: impl Fn(usize, Option<u32>, &mut dyn Counter) -> T + Sync,
) -> Result<Vec<T>> {
    let work = &work;
    let jobs = crews.iter_mut().enumerate().flat_map(|(number, Crew { mark, counters })| {
        let mark = *mark;
        counters.iter_mut().map(move |counter| move || work(number, mark, &mut **counter))
    });
    Ok(side_by_side(|| (), jobs).map_err(Error::Thread)?.1)
}
