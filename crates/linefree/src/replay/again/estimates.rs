//! That a count lies in the interval of its estimate.

use linefree_model::{Estimate, Interval, Problem};
use linefree_run::{Budget, Result};

use super::super::claim::Finding;
use super::counts::whole;
use super::twice::{recomputed, stopped};
use crate::queens::{self, CountOptions, Split};

/// An estimate that has sampled everything is exact, but for this share.
const ROUNDING: f64 = 1e-9;

pub fn compute(claim: &Estimate, budget: &Budget) -> Result<Finding> {
    let Problem::Queens(problem) = &claim.problem else { return Ok(Finding::unchecked("no method counts this")) };
    let Interval { low, high, .. } = claim.solutions;
    // An estimate does not say of which split its shard is.
    let splits = if claim.shard.is_some() { &[Split::Second, Split::First][..] } else { &[Split::Second] };
    let mut first = None;
    for &split in splits {
        let mut options = CountOptions::default().with_split(split);
        options.shard = claim.shard;
        let again = queens::count(problem, &options, budget)?;
        let Some(count) = whole(&again).map(ToString::to_string) else { return stopped() };
        if count.parse().is_ok_and(|count: f64| low <= count * (1.0 + ROUNDING) && count * (1.0 - ROUNDING) <= high) {
            return Ok(recomputed(format!("the join, which gives {count}")));
        }
        first.get_or_insert(count);
    }
    Ok(Finding::False(format!(
        "the count is {}, which is not between {low:.0} and {high:.0}; about one honest estimate in twenty misses it too",
        first.unwrap_or_default()
    )))
}
