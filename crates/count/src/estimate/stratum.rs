//! The units of one class that a shard takes, and the samples of them.

use std::ops::Range;
use std::time::Duration;

use fastrand::Rng;
use linefree_model::{Interval, Shard};

use super::sample::Sample;
use crate::split::Plan;
use crate::split::shards::{dealt, dealt_below};

pub(super) const MIN_SAMPLES: usize = 2;
/// With this many samples for each unit there is little more to learn.
const SAMPLES_FOR_A_UNIT: f64 = 200.0;
/// The samples of a class are drawn from at most this many of its units.
const CANDIDATES: u64 = 4096;

#[derive(Clone)]
pub(super) struct Stratum {
    units: f64,
    /// Evenly spread units, each with the effort of all up to it.
    candidates: Vec<(u64, f64)>,
    /// Where the last sample fell in that effort, from 0 to 1.
    position: f64,
    /// The share of the rows that a sample keeps.
    pub share: Option<f64>,
    /// Each scaled to a unit of the mean size.
    pub samples: Vec<Sample>,
    started: usize,
    spent: f64,
    seen: f64,
}

impl Stratum {
    pub fn new(plan: &Plan, class: &Range<u64>, shard: Shard, random: &mut Rng) -> Option<Self> {
        let first = dealt_below(shard, class.start);
        let units = Some(dealt_below(shard, class.end) - first).filter(|&units| units > 0)?;
        let (count, mut effort) = (units.min(CANDIDATES), 0.0);
        let candidate = |index: u64| {
            let unit = dealt(shard, first + random.u64(index * units / count..(index + 1) * units / count));
            effort += plan.effort(unit) as f64;
            (unit, effort)
        };
        let candidates = (0..count).map(candidate).collect();
        let (units, position) = (units as f64, random.f64());
        Some(Self { units, candidates, position, share: None, samples: vec![], started: 0, spent: 0.0, seen: 0.0 })
    }

    /// A unit, and the mean effort of a unit over its own. Steps of the golden ratio spread any number of draws evenly.
    pub fn draw(&mut self) -> (u64, f64) {
        (self.started, self.position) = (self.started + 1, (self.position + 0.618_033_988_749_895).fract());
        let all = self.candidates[self.candidates.len() - 1].1;
        let index = self.candidates.partition_point(|&(_, effort)| effort < self.position * all);
        let (unit, through) = self.candidates[index];
        let before = index.checked_sub(1).map_or(0.0, |before| self.candidates[before].1);
        (unit, all / self.candidates.len() as f64 / (through - before))
    }

    pub fn take_in(&mut self, sample: Sample, cost: Duration) {
        // A class that is nearly empty would otherwise be sampled thousands of times.
        self.spent += cost.max(Duration::from_millis(5)).as_secs_f64();
        self.seen += sample.seconds;
        self.samples.push(sample);
    }

    fn seconds(&self) -> f64 {
        self.units * self.seen / self.samples.len().max(1) as f64
    }
}

/// The stratum that most needs a sample: each gets a few, then time in proportion to its share of the run.
pub(super) fn neediest(strata: &[Stratum], late: bool) -> Option<usize> {
    let least = (0..strata.len()).min_by_key(|&index| strata[index].started);
    let floor = strata.iter().map(Stratum::seconds).sum::<f64>() / 50.0;
    let need = |index: &usize| (strata[*index].seconds() + floor) / strata[*index].spent.max(1e-9);
    let open = (0..strata.len())
        .filter(|&index| !late && (strata[index].started as f64) < SAMPLES_FOR_A_UNIT * strata[index].units);
    least
        .filter(|&index| strata[index].started < MIN_SAMPLES)
        .or_else(|| open.max_by(|a, b| need(a).total_cmp(&need(b))))
}

/// The sum over all units of a sampled value, with a 95% interval that is widened by the share `noise`.
pub(super) fn total(strata: &[Stratum], noise: f64, value: impl Fn(&Sample) -> f64) -> Interval {
    let (mut estimate, mut squared_margin) = (0.0, 0.0);
    for stratum in strata {
        let values: Vec<f64> = stratum.samples.iter().map(&value).collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        // Close to Student's t, from one degree of freedom up.
        let quantile = 1.96 + 2.4 / (count - 1.0) + 8.0 / (count - 1.0).powi(3);
        estimate += stratum.units * mean;
        squared_margin += (quantile * stratum.units).powi(2) * variance / count;
    }
    let margin = f64::hypot(squared_margin.sqrt(), noise * estimate);
    Interval { estimate, low: (estimate - margin).max(0.0), high: estimate + margin }
}
