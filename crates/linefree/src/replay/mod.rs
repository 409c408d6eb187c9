//! Checking what a result takes from a search, by searching again.
//!
//! A certificate may rest on a branch and bound that left no record. A *replay* grows such a tree anew, and each of its cases
//! goes through the checker, in integers. Nothing is stored, and the search is not trusted: a fault in it can make a
//! replay fail, but not pass. What has no cases, such as a sweep or a count, is computed again, by two methods where it can
//! be, and is then [`recomputed`](linefree_model::Verdict::recomputed), which is less than verified.
//!
//! ```
//! use linefree::read::Source;
//! use linefree::replay::{self, ReplayOptions};
//! use linefree::stones::{self, SolveOptions, StonesProblem};
//! use linefree::{Budget, Report};
//!
//! let (options, budget) = (SolveOptions::default().with_max_cases(0), Budget::default());
//! let answer = stones::solve(&StonesProblem::new("5x5x5".parse()?, 5)?, &options, &budget)?;
//! assert!(!answer.check()?.verified());
//!
//! let stored = Source::new("5x5x5.json", serde_json::to_string(&Report::from(answer)).unwrap());
//! assert!(replay::check(&stored, &ReplayOptions::default(), &budget)?.is_verified());
//! # Ok::<(), linefree::Error>(())
//! ```

mod again;
mod backlog;
mod cases;
mod claim;
mod errand;
mod inheritance;
mod ledger;
mod merge;
mod options;
mod shared_solve;
mod subject;

use linefree_model::{Shard, Verdict, Violation};
use linefree_read::Source;
use linefree_run::notebook::SharedNotebook;
use linefree_run::{Budget, Result};

use crate::check::{CheckOptions, Checked, Tally, inspect};

pub use errand::{Errand, Outcome, Worker};
pub use ledger::Ledger;
pub use merge::{is_replay, merge};
pub use options::ReplayOptions;
pub use shared_solve::SharedSolve;

/// Settles a file as [`check`](crate::check::check) does, but for as long as the budget allows.
///
/// A false bound ends in [`Violation::Better`]. If the budget ends first, the rest stays unchecked and
/// [`Checked::unfinished`] says how far it got.
pub fn check(results: &Source, options: &ReplayOptions, budget: &Budget) -> Result<Checked> {
    inspect(results, &CheckOptions::default())?.settle(options, budget)
}

/// Replays what the check of one result has left.
pub(crate) fn settle(verdict: Verdict, budget: &Budget) -> Result<Result<Verdict, Violation>> {
    let tally = Tally::gather(std::iter::once(Ok(Ok(verdict))))?;
    Ok(Ledger::new(tally, Shard::WHOLE, SharedNotebook::default(), budget)?.work_off(budget)?.outcome)
}
