//! The check of a tree that a certificate lists, with one path in memory.

use super::rows::{Assignment, Rows};
use crate::Violation;
use crate::violation::ensure;
use crate::work::Work;

/// Walks through the steps in prefix order.
pub(crate) struct StoredTree {
    rows: Rows,
    assignments: Vec<Assignment>,
    /// The variables decided on the way to this case.
    trail: Vec<usize>,
    /// For each case "kept" still to come, where it forks off the trail, and what it keeps.
    waiting: Vec<(usize, Vec<usize>)>,
    finished: bool,
}

impl StoredTree {
    pub fn new(rows: Rows, assignments: Vec<Assignment>) -> Self {
        Self { rows, assignments, trail: vec![], waiting: vec![], finished: false }
    }

    /// The bound that these weights prove for the solutions that agree with all that is decided.
    pub fn weigh(&self, denominator: u32, weights: &[u32], work: &mut Work) -> Result<u128, Violation> {
        Ok(self.weighted_sum(denominator, weights, work)?.div_ceil(denominator.into()))
    }

    /// The same before it is rounded up, times the denominator.
    pub fn weighted_sum(&self, denominator: u32, weights: &[u32], work: &mut Work) -> Result<u128, Violation> {
        ensure(denominator > 0 && weights.len() == self.rows.len(), || {
            "weights come one for each part, over a denominator above 0".into()
        })?;
        work.spend(self.rows.costs.len() as u128 * 2)?;
        let weights: Vec<(u32, u32)> = (0..).zip(weights.iter().copied()).filter(|row| row.1 > 0).collect();
        // The allowance of work is no more than the entries that a weighing may read.
        work.spend(weights.iter().map(|&(row, _)| self.rows.get(row as usize).0.len() as u128).sum())?;
        let total = self.rows.weigh(&self.assignments, denominator, &weights, &mut vec![]);
        Ok(total.max(0) as u128)
    }

    /// Enters the case where `variable` is removed. The other case keeps it, and its images under `symmetries`.
    ///
    /// The caller has shown that each symmetry is a permutation that maps solutions to solutions.
    pub fn split(&mut self, variable: usize, symmetries: &[&[u32]], work: &mut Work) -> Result<(), Violation> {
        self.ensure_unfinished()?;
        ensure(self.assignments[variable] == Assignment::Open, || "its cell is decided already".into())?;
        let mut kept = vec![variable];
        for images in symmetries {
            work.spend(self.rows.costs.len() as u128 * 4)?;
            let state = |variable: usize| (self.assignments[variable], self.rows.costs[variable]);
            let keeps = images.len() == self.rows.costs.len()
                && images.iter().enumerate().all(|(variable, &image)| state(variable) == state(image as usize));
            ensure(keeps, || "a mirror is no symmetry of the cells decided so far".into())?;
            kept.push(images[variable] as usize);
        }
        self.waiting.push((self.trail.len(), kept));
        self.assignments[variable] = Assignment::Removed;
        self.trail.push(variable);
        Ok(())
    }

    /// Verifies that the weights prove `bound` for this case, and moves on to the next.
    pub fn close(&mut self, denominator: u32, weights: &[u32], bound: u64, work: &mut Work) -> Result<(), Violation> {
        self.ensure_unfinished()?;
        let proved = self.weigh(denominator, weights, work)?;
        ensure(proved >= bound.into(), || format!("the weights prove {proved}, not {bound}"))?;
        let Some((depth, kept)) = self.waiting.pop() else {
            self.finished = true;
            return Ok(());
        };
        self.trail.drain(depth..).for_each(|variable| self.assignments[variable] = Assignment::Open);
        kept.iter().for_each(|&variable| self.assignments[variable] = Assignment::Kept);
        self.trail.extend(kept);
        Ok(())
    }

    /// Verifies that every case is closed.
    pub fn finish(self) -> Result<(), Violation> {
        ensure(self.finished, || "the branching ends before every case is settled".into())
    }

    fn ensure_unfinished(&self) -> Result<(), Violation> {
        ensure(!self.finished, || "steps follow the last case".into())
    }
}
