//! The checker of weights, and of trees of cases that end in them. It knows no geometry.
//!
//! A covering problem has 0-1 variables with costs, and rows that each need some of their variables to be 1. Let D
//! be the denominator. Adding the rows with their weights gives
//!
//! ```text
//! D * cost of x  >=  sum of weight * need  +  sum over variables of (D * cost - load) * x
//! ```
//!
//! where a variable's load is the weight of the rows through it. The last sum is least when an undecided variable
//! is 1 exactly if it is overloaded. That makes any weights at all a valid bound; good ones come from a linear program.

use crate::Violation;
use crate::verdict::ensure;
use crate::work::Work;

/// What is decided of a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Assignment {
    Undecided,
    Removed,
    Kept,
}

/// At least `need` of these variables are removed. One that comes twice counts twice.
pub(crate) struct Row {
    pub variables: Vec<usize>,
    pub need: u64,
}

/// Walks through a tree of cases in prefix order, with one path in memory.
pub(crate) struct Cases {
    rows: Vec<Row>,
    costs: Vec<u32>,
    assignments: Vec<Assignment>,
    /// The variables decided on the way to this case.
    trail: Vec<usize>,
    /// For each case "kept" still to come, where it forks off the trail, and what it keeps.
    waiting: Vec<(usize, Vec<usize>)>,
    finished: bool,
}

impl Cases {
    pub fn new(rows: Vec<Row>, costs: Vec<u32>, assignments: Vec<Assignment>) -> Self {
        Self { rows, costs, assignments, trail: vec![], waiting: vec![], finished: false }
    }

    /// The bound that these weights prove for the solutions that agree with all that is decided.
    pub fn weigh(&self, denominator: u32, weights: &[u32], work: &mut Work) -> Result<u128, Violation> {
        ensure(denominator > 0 && weights.len() == self.rows.len(), || {
            "weights come one for each part, over a denominator above 0".into()
        })?;
        work.spend(self.costs.len() as u128 * 2)?;
        // The allowance of work keeps the rows' entries under 2^31, so a load is under 2^63.
        let (mut loads, mut total) = (vec![0_i64; self.costs.len()], 0_i128);
        for (row, &weight) in self.rows.iter().zip(weights).filter(|(_, weight)| **weight > 0) {
            work.spend(row.variables.len() as u128)?;
            total += i128::from(weight) * i128::from(row.need);
            row.variables.iter().for_each(|&variable| loads[variable] += i64::from(weight));
        }
        for ((assignment, &cost), load) in self.assignments.iter().zip(&self.costs).zip(loads) {
            let spare = i128::from(denominator) * i128::from(cost) - i128::from(load);
            total += match assignment {
                Assignment::Undecided => spare.min(0),
                Assignment::Removed => spare,
                Assignment::Kept => 0,
            };
        }
        Ok((total.max(0) as u128).div_ceil(denominator.into()))
    }

    /// Enters the case where `variable` is removed. The other case keeps it, and its images under `symmetries`.
    ///
    /// The caller has shown that each symmetry is a permutation that maps solutions to solutions.
    pub fn split(&mut self, variable: usize, symmetries: &[&[u32]], work: &mut Work) -> Result<(), Violation> {
        self.ensure_unfinished()?;
        ensure(self.assignments[variable] == Assignment::Undecided, || "its cell is decided already".into())?;
        let mut kept = vec![variable];
        for images in symmetries {
            work.spend(self.costs.len() as u128 * 4)?;
            let state = |variable: usize| (self.assignments[variable], self.costs[variable]);
            let keeps = images.len() == self.costs.len()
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
        self.trail.drain(depth..).for_each(|variable| self.assignments[variable] = Assignment::Undecided);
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
