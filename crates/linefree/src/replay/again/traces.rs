//! The number of a step in a trace, and the totals of one.

use linefree_model::queens::{TraceStep, TraceSummary};
use linefree_run::{Budget, Result};

use super::super::claim::Finding;
use super::twice::{recomputed, stopped};
use crate::queens::{Trace, trace};

/// The steps between two looks at the budget.
const STRIDE: u64 = 1 << 20;

pub fn step(claim: &TraceStep, budget: &Budget) -> Result<Finding> {
    let found = after(claim.problem.n, claim.step.saturating_sub(1), budget)?.next();
    Ok(match found.as_ref() == Some(claim) {
        true => recomputed("tracing the search".into()),
        false => Finding::False(format!("step {} of the search is not this: {claim}", claim.step)),
    })
}

pub fn summary(claim: &TraceSummary, budget: &Budget) -> Result<Finding> {
    let found = after(claim.problem.n, claim.steps, budget)?.summary();
    Ok(match found == *claim {
        true => recomputed("tracing the search".into()),
        false => Finding::False(format!("tracing again gives {}", found.to_string().replace('\n', "; "))),
    })
}

/// The trace after so many steps, or at its end if it has fewer.
fn after(n: usize, steps: u64, budget: &Budget) -> Result<Trace> {
    let (mut trace, mut left) = (trace(n)?, steps);
    while left > 0 {
        let stride = left.min(STRIDE);
        if budget.exhausted() {
            return stopped();
        } else if trace.nth(stride as usize - 1).is_none() {
            break;
        }
        left -= stride;
    }
    Ok(trace)
}
