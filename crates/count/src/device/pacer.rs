//! Cutting a kernel's work into launches that are short, since a desktop resets a card that is busy for two seconds.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use linefree_run::{Budget, Result};

use super::QUEUES;
use super::opencl::{Argument, Queue, Stage};

const LAUNCH: Duration = Duration::from_millis(100);
/// Work-groups differ, so a quick launch is not trusted further than this.
const MOST_GROWTH: f64 = 4.0;

/// A kernel with the queens of the quarter that it works on. Its work-groups take about equally long.
pub(super) type Kind = (Stage, u32);

#[derive(Default)]
struct Pace {
    work_groups: usize,
    launches: u64,
    busy: Duration,
    longest: Duration,
}

#[derive(Default)]
pub(super) struct Pacer(BTreeMap<Kind, Pace>);

impl Pacer {
    /// Runs a work-group for each item, unless the budget ends first. The kernel's first parameter is the first item
    /// of a launch, and `arguments` are the others.
    pub fn run(
        &mut self,
        queue: &Queue,
        kind: Kind,
        mut items: Range<usize>,
        threads: usize,
        arguments: &[Argument],
        budget: &Budget,
    ) -> Result<Option<()>> {
        let (pace, least) = (self.0.entry(kind).or_default(), queue.info.compute_units.max(1) as usize);
        while !items.is_empty() {
            if budget.exhausted() {
                return Ok(None);
            }
            // Even parts, so that no last launch leaves the device nearly idle.
            let work_groups = items.len().div_ceil(items.len().div_ceil(pace.work_groups.max(least)));
            let start = Instant::now();
            let took =
                queue.launch(kind.0, &[&[Argument::Word(items.start)], arguments].concat(), work_groups, threads)?;
            // Timers that run slow must not lead to long launches. Our wait has at most one launch of each queue.
            let growth = LAUNCH.div_duration_f64(took.max(start.elapsed() / QUEUES as u32)).min(MOST_GROWTH);
            let fitting = (work_groups as f64 * growth) as usize;
            pace.work_groups = if growth < MOST_GROWTH { fitting } else { fitting.max(pace.work_groups) };
            (pace.launches, pace.busy, pace.longest) = (pace.launches + 1, pace.busy + took, pace.longest.max(took));
            items.start += work_groups;
        }
        Ok(Some(()))
    }

    /// The launches of the first units say nothing about those of another board.
    pub fn reset(&mut self) {
        self.0.clear();
    }
}

impl Drop for Pacer {
    /// The profile that the benchmark of a card asks for.
    fn drop(&mut self) {
        for ((stage, queens), pace) in self.0.iter().filter(|_| std::env::var_os("LINEFREE_PROFILE").is_some()) {
            let (launches, busy, longest) = (pace.launches, pace.busy.as_secs_f64(), pace.longest.as_secs_f64());
            eprintln!("profile kernel={stage:?} queens={queens} launches={launches} seconds={busy} longest={longest}");
        }
    }
}
