//! The open cases of one tree that nobody is working on.
//!
//! An errand takes some for a short time, and what it leaves of them comes back in smaller pieces. So no case is too large
//! for a checkpoint, and a few large ones soon become enough for every worker.

use std::time::Instant;

use linefree_model::cover::{Outline, Path};
use linefree_model::{Searched, Shard};
use linefree_run::Result;
use linefree_run::notebook::Notebook;

use super::errand::{Errand, Job};

/// The units of a tree that a shard takes, from the `top` that all shards share. They are dealt out in turn, since neighbours are alike.
pub fn units_of(top: &Outline, shard: Shard) -> Vec<Path> {
    top.open_cases(&[]).into_iter().skip(shard.part() as usize - 1).step_by(shard.parts() as usize).collect()
}

/// The share of these units that is closed.
pub fn share_closed(known: &Outline, units: &[Path]) -> f64 {
    let open: f64 = units.iter().map(|unit| 1.0 - known.at(unit).share_closed()).sum();
    1.0 - open / units.len().max(1) as f64
}

pub struct Backlog {
    pub name: String,
    pub claim: Searched,
    units: Vec<Path>,
    /// The next is last.
    open: Vec<Path>,
    began: Option<Instant>,
    /// The ticks of this run, and the share that was closed before it.
    pub spent: u64,
    inherited: f64,
}

impl Backlog {
    /// The units that a tree is cut into, at least.
    pub const UNITS: usize = 1024;
    /// The least and the most ticks of an errand.
    const TICKS: (f64, f64) = (1e8, 4e9);
    /// The same as parts of the time so far, since what is left is only an estimate.
    const SHARES: (f64, f64) = (1.0 / 64.0, 1.0);
    /// The most cases that travel to one of several workers.
    const MAX_CASES: usize = 128;

    /// The units are taken in random order, so that the first tell how long all will take.
    pub fn new(name: String, claim: Searched, mut units: Vec<Path>, notebook: &Notebook) -> Self {
        fastrand::Rng::with_seed(0).shuffle(&mut units);
        let known = notebook.cases(&name);
        let (open, inherited) = (still_open(known, &units), share_closed(known, &units));
        Self { name, claim, units, open, began: None, spent: 0, inherited }
    }

    /// An errand for one of this many workers, unless every open case is out.
    pub fn take(&mut self, workers: usize, notebook: &Notebook) -> Option<Errand> {
        let dealt = if workers > 1 { self.open.len().min(Self::MAX_CASES * workers) } else { self.open.len() };
        let next = self.open.split_off(self.open.len() - dealt);
        // Neighbours are of like size, so they are dealt out in turn.
        let mut cases = Vec::new();
        for (place, case) in next.into_iter().enumerate() {
            if place % workers == 0 { &mut cases } else { &mut self.open }.push(case);
        }
        if cases.is_empty() {
            return None;
        }
        // Errands shrink with what is left, so that all workers end together.
        let left = self.size(notebook) * (1.0 - self.share_closed(notebook));
        let elapsed = self.began.get_or_insert_with(Instant::now).elapsed().as_nanos() as f64;
        let ticks = (left / (2 * workers) as f64).clamp(elapsed * Self::SHARES.0, elapsed * Self::SHARES.1);
        let ticks = ticks.clamp(Self::TICKS.0, Self::TICKS.1) as u64;
        Some(Errand { name: self.name.clone(), job: Job::Cases { claim: self.claim.clone().into(), cases, ticks } })
    }

    /// Enters the outline that came of an errand, and takes back what is still open.
    pub fn record(&mut self, errand: &Errand, outline: &str, ticks: u64, notebook: &mut Notebook) -> Result<()> {
        notebook.add_cases(&self.name, outline.parse()?);
        if let Job::Cases { cases, .. } = &errand.job {
            self.open.extend(still_open(notebook.cases(&self.name), cases));
        }
        self.spent += ticks;
        Ok(())
    }

    pub fn share_closed(&self, notebook: &Notebook) -> f64 {
        share_closed(notebook.cases(&self.name), &self.units)
    }

    /// About the ticks of all its units, judged by this run.
    pub fn size(&self, notebook: &Notebook) -> f64 {
        let least_share = 0.25 / self.units.len().max(1) as f64;
        (self.spent + 1) as f64 / (self.share_closed(notebook) - self.inherited).max(least_share)
    }
}

fn still_open(known: &Outline, cases: &[Path]) -> Vec<Path> {
    cases.iter().flat_map(|case| known.open_cases(case).into_iter().rev()).collect()
}
