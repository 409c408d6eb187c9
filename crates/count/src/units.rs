//! Handing out units to all counters.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use linefree_model::queens::QueensProblem;
use linefree_run::{Budget, Cancel, Error, Result, Spending};

use crate::books::{Ledger, UnitCount};
use crate::crew::{self, Crew, on_each_counter};
use crate::options::{CountOptions, countable};
use crate::split::Plan;

/// Counts the units that `next` hands out from `books`, and gives each count to `finished`. The first failure stops
/// all counters, and every failure is returned, mismatches first.
fn work_through<Books: Send>(
    plan: &Plan,
    crews: &mut [Crew],
    budget: &Budget,
    books: &mut Books,
    next: impl Fn(&mut Books) -> Option<u64> + Sync,
    finished: impl Fn(&mut Books, UnitCount) -> Result<()> + Sync,
) -> Vec<Error> {
    let failed = Cancel::default();
    let budget = budget.clone().with_cancel(failed.clone());
    let books = Mutex::new(books);
    let lock = || books.lock().unwrap_or_else(PoisonError::into_inner);
    let outcomes = on_each_counter(crews, |_, device, counter| {
        let mut work = || {
            while !budget.exhausted() {
                let Some(unit) = next(&mut lock()) else { break };
                let Some(boards) = counter.count(plan, unit, &budget)? else { break };
                finished(&mut lock(), UnitCount { unit, boards, device })?;
            }
            Ok(())
        };
        work().inspect_err(|_| failed.cancel())
    });
    let outcomes = outcomes.unwrap_or_else(|refusal| vec![Err(refusal)]);
    let mut failures: Vec<Error> = outcomes.into_iter().filter_map(Result::err).collect();
    failures.sort_by_key(|failure| !matches!(failure, Error::Mismatch { .. }));
    failures
}

/// Counts what the books lack. A device that is found wrong has its records revoked.
pub fn complete(ledger: &mut Ledger, crews: &mut [Crew], budget: &Budget) -> Result<()> {
    budget.report(ledger.progress());
    let enter = |ledger: &mut Ledger, count| ledger.enter(count).map(|()| budget.report(ledger.progress()));
    let failures = work_through(&ledger.plan(), crews, budget, ledger, Ledger::next_unit, enter);
    for failure in &failures {
        ledger.revoke_for(failure)?;
    }
    failures.into_iter().next().map_or(Ok(()), Err)
}

/// Counts units for a [`Ledger`] that may be on another machine. It keeps its devices and its tables between calls.
///
/// ```
/// # use linefree_count::{CountOptions, Ledger, UnitCounter};
/// # use linefree_run::Budget;
/// let budget = Budget::default();
/// let mut ledger = Ledger::with_options(10, &CountOptions::default(), &budget)?;
/// let options = CountOptions::default().with_split(ledger.split());
/// let mut counter = UnitCounter::new(10, &options, &budget)?;
/// while let Some(unit) = ledger.next_unit() {
///     for count in counter.count(&[unit], &budget)? {
///         ledger.enter(count)?;
///     }
/// }
/// assert_eq!(ledger.finish()?.value(), Some(&724_u32.into()));
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub struct UnitCounter {
    plan: Arc<Plan>,
    crews: Vec<Crew>,
}

impl UnitCounter {
    /// Starts and tests the devices of the options, with the threads and the memory of the budget. The options' split
    /// must be that of the ledger.
    pub fn new(n: usize, options: &CountOptions, budget: &Budget) -> Result<Self> {
        options.validate(&QueensProblem::new(countable(n)?)?)?;
        let plan = Arc::new(Plan::new(n, options.split.unwrap_or_default()));
        Ok(Self { plan, crews: crew::assemble(n, options, budget)? })
    }

    /// The counts of these units, in any order. Some are missing if the budget ends first.
    pub fn count(&mut self, units: &[u64], budget: &Budget) -> Result<Vec<UnitCount>> {
        let Self { plan, crews } = self;
        if let Some(unit) = units.iter().find(|&&unit| unit >= plan.units()) {
            return Err(Error::Invalid(format!("n = {} has {} units, and no unit {unit}", plan.n, plan.units())));
        }
        let mut books = (units.iter().copied(), vec![]);
        let failures = work_through(
            plan,
            crews,
            budget,
            &mut books,
            |(waiting, _)| waiting.next(),
            |(_, counts), count| {
                counts.push(count);
                Ok(())
            },
        );
        failures.into_iter().next().map_or(Ok(books.1), Err)
    }
}

impl fmt::Debug for UnitCounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UnitCounter").field("n", &self.plan.n).field("split", &self.plan.split).finish_non_exhaustive()
    }
}
